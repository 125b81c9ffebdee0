"""Changes the item that the user named by its title or id."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from math import inf

from core.assistant.changes import Change, Committed, commit
from core.assistant.context import Context
from core.assistant.items.editing import amended, delete_item, finish_item, put_item, reopen_item, unworked_note
from core.assistant.items.fields import find_item, find_project, read_fields
from core.assistant.items.filing import refiling
from core.domain.errors import InvalidInput
from core.domain.item import Item, Wait
from core.domain.names import best_matches
from core.domain.project import label_key
from core.domain.state import Edit, State


def listed_items(state: State, project: str | None, tag: str | None, parent: str | None) -> list[Item]:
    """Those that pass each filter which is given. A ToDo's parts follow it."""
    chosen, above = project and find_project(state, project), parent and find_item(state, parent)
    places = {key: place for place, key in enumerate(state.items)}

    def passes(item: Item) -> bool:
        tagged = not tag or label_key(tag) in map(label_key, state.inherited(item).tags)
        return (
            tagged
            and (not chosen or state.project_of(item) == chosen)
            and (not above or above in state.ancestors(item))
        )

    def order(item: Item) -> tuple[object, ...]:
        line = [*reversed(state.ancestors(item)), item]
        top, *parts = ((inf if one.rank is None else one.rank, places[one.id]) for one in line)
        return item.kind, top[0], str(line[0].date), line[0].title, top[1], parts

    return sorted(filter(passes, state.items.values()), key=order)


def edit_named(ctx: Context, name: str, assignments: Sequence[str]) -> Committed[Item]:
    def edit(state: State, item: Item) -> Iterable[Edit]:
        changes = read_fields(item, assignments, ctx.today, ctx.state.settings.country)
        if changes.get("project"):
            changes["project"] = find_project(state, changes["project"]).id
        if changes.get("parent"):
            changes["parent"] = find_item(state, changes["parent"]).id
        if "parent" in changes and changes.get("kind", item.kind) != "todo":
            raise InvalidInput(f'Only a ToDo can be a subtask, and "{item.title}" is not one.')
        edited = amended(item, refiling(state, item, changes))
        if "waits" in changes:
            edited = replace(edited, waits=tuple(_named(wait, edited) for wait in edited.waits))
        return put_item(ctx, state, edited)

    return _commit(ctx, "Edit", name, edit)


def finish_named(ctx: Context, name: str) -> Committed[Item]:
    before = ctx.store.load()
    done = _commit(ctx, "Finish", name, lambda state, item: finish_item(ctx, state, item))
    note = unworked_note(ctx, before, before.items.get(done.result.id, done.result))
    return replace(done, warnings=[note, *done.warnings]) if note else done


def reopen_named(ctx: Context, name: str) -> Committed[Item]:
    return _commit(ctx, "Reopen", name, lambda state, item: reopen_item(state, item) if item.done else [])


def delete_named(ctx: Context, name: str) -> Committed[Item]:
    return _commit(ctx, "Delete", name, delete_item)


def _commit(ctx: Context, verb: str, name: str, build: Callable[[State, Item], Iterable[Edit]]) -> Committed[Item]:
    def prepare(state: State) -> Change[Item]:
        item = find_item(state, name)
        edits = list(build(state, item))
        item = state.after(edits).items.get(item.id, item)
        return Change(f"{verb} {item.title}", edits, item)

    return commit(ctx, prepare)


def _named(wait: Wait, item: Item) -> Wait:
    """With its name as the item's order has it. Beside a single order it needs none."""
    names = best_matches(wait.name, item.names, str) if wait.name else list(item.names)
    if len(names) != 1:
        known = f"one of: {', '.join(item.names)}" if item.names else "what you set with after=NAME or before=NAME"
        raise InvalidInput(f'Write a wait as "NAME: {wait.text}", where NAME is {known}.')
    return wait._replace(name=names[0])
