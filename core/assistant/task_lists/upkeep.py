"""What task lists add to a change of a ToDo: its next repeat, the share that is done, and a new one's list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.assistant.context import Context
from core.assistant.items.editing import done_minutes, finish_item
from core.domain.item import Item, new_id
from core.domain.repeats import days_after, repeated_on
from core.domain.rule import Credit
from core.domain.state import Edit, Put, Remove, State


def list_upkeep(ctx: Context, before: State, after: State) -> list[Edit]:
    edits: list[Edit] = []
    for todo in after.items.values():
        if (old := before.items.get(todo.id)) is not todo and todo.kind == "todo":
            edits += _next_repeat(ctx, after, todo) if todo.done else _progress(ctx, after, old, todo)
            edits += _listed(ctx, before, after, todo) if not old else ()
    return edits


def next_repeats(ctx: Context, state: State, edits: Sequence[Edit]) -> list[Edit]:
    """What ticking repeating ToDos will bring, for a plan that is made before the ticks are stored."""
    ticked = [one.record.id for one in edits if isinstance(one.record, Item) and one.record.recurs and one.record.done]
    if not ticked:
        return []
    after = state.after(edits)
    todos = filter(None, map(after.items.get, dict.fromkeys(ticked)))
    return [edit for todo in todos for edit in _next_repeat(ctx, after, todo)]


def put_aside(ctx: Context, state: State, todo: Item) -> list[Edit]:
    """Keeps the repeat that is over, with its parts and the work on it, as a finished ToDo of its own.

    The ToDo keeps its id, and so whatever the user gave it, for the next repeat.
    """
    family = [todo, *state.descendants(todo)]
    ids = {one.id: new_id() for one in family}
    finishes = [edit for one in family if not one.done for edit in finish_item(ctx, state, one)]
    edits = [edit for edit in finishes if not isinstance(edit.record, Item)]
    for one in family:
        parent, done = ids.get(one.parent or "", one.parent), one.done or ctx.today
        edits.append(Put(replace(one, id=ids[one.id], parent=parent, done=done, recurs=None, source=None)))
    for block in state.after(edits).blocks.values():
        if key := ids.get(block.item):
            edits.append(Put(replace(block, item=key, task=key)) if block.span.start < ctx.minute else Remove(block))
    credits = (credit for credit in state.rules_of(Credit) if credit.item in ids)
    return [*edits, *(Put(replace(one, item=ids[one.item], task=ids[one.item])) for one in credits)]


def _listed(ctx: Context, before: State, after: State, todo: Item) -> Iterator[Edit]:
    """A new ToDo belongs to the list that takes them, and a new subtask to its parent's if that goes both ways."""
    if todo.source or todo.done or todo.created != ctx.today:
        return
    older = next((one for one in after.ancestors(todo) if one.id in before.items), None)
    for source in after.sources.values():
        if (source.two_way and older.source == source.id) if older else source.takes_new:
            yield Put(replace(todo, source=source.id))


def _next_repeat(ctx: Context, state: State, todo: Item) -> Iterator[Edit]:
    """A late tick also counts for the repeats that have been missed."""
    if todo.recurs and todo.done and (day := next(days_after(todo.recurs, max(todo.recurs.day, todo.done)), None)):
        yield from put_aside(ctx, state, todo)
        yield Put(repeated_on(todo, todo.recurs, day))
        yield from (Put(replace(part, done=None)) for part in state.descendants(todo))


def _progress(ctx: Context, state: State, old: Item | None, todo: Item) -> Iterator[Edit]:
    """The share that the list calls done counts as worked, as far as ticked blocks do not cover it."""
    was = (old.percent_done, old.min_minutes) if old and not old.done else (0, None)
    if (was[0] or todo.percent_done) and was != (todo.percent_done, todo.min_minutes):
        earlier = [one for one in state.rules_of(Credit) if one.item == todo.id and one.id.startswith("percent-")]
        worked = done_minutes(state, todo) - sum(one.minutes for one in earlier)
        yield from map(Remove, earlier)
        if (minutes := (todo.min_minutes or 0) * todo.percent_done // 100 - worked) > 0:
            yield Put(Credit(id=f"percent-{new_id()}", item=todo.id, task=todo.id, day=ctx.today, minutes=minutes))
