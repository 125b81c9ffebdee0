"""Changes the item that the user named by its title or id."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from core.assistant.changes import Change, Committed, commit
from core.assistant.context import Context
from core.assistant.items.editing import amended, delete_item, finish_item, put_item, unworked_note
from core.assistant.items.fields import find_item, read_fields
from core.domain.item import Item
from core.domain.state import Edit, State


def edit_named(ctx: Context, name: str, assignments: Sequence[str]) -> Committed[Item]:
    def edit(state: State, item: Item) -> Iterable[Edit]:
        return put_item(ctx, state, amended(item, read_fields(item, assignments, ctx.today)))

    return _commit(ctx, "Edit", name, edit)


def finish_named(ctx: Context, name: str) -> Committed[Item]:
    before = ctx.store.load()
    done = _commit(ctx, "Finish", name, lambda state, item: finish_item(ctx, state, item))
    note = unworked_note(ctx, before, before.items.get(done.result.id, done.result))
    return replace(done, warnings=[note, *done.warnings]) if note else done


def delete_named(ctx: Context, name: str) -> Committed[Item]:
    return _commit(ctx, "Delete", name, delete_item)


def _commit(ctx: Context, verb: str, name: str, build: Callable[[State, Item], Iterable[Edit]]) -> Committed[Item]:
    def prepare(state: State) -> Change[Item]:
        item = find_item(state, name)
        edits = list(build(state, item))
        item = state.after(edits).items.get(item.id, item)
        return Change(f"{verb} {item.title}", edits, item)

    return commit(ctx, prepare)
