"""What follows from any change of items, whichever way it was made."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from core.assistant.calendars.agenda import events_called
from core.assistant.context import Context
from core.assistant.items.subtasks import in_step
from core.assistant.task_lists.upkeep import list_upkeep
from core.domain.item import Item
from core.domain.links import with_links
from core.domain.rule import Credit
from core.domain.source import Source
from core.domain.state import Edit, Put, Remove, State


def upkeep(ctx: Context, state: State, edits: Sequence[Edit]) -> list[Edit]:
    if not any(isinstance(edit.record, Item) for edit in edits):
        return []
    after = state.after(edits)
    estimates = list(_estimates(state, after, ctx.minute))
    after = after.after(estimates)
    family = in_step(ctx, state, after, listed={e.record.id for e in edits if isinstance(e.record, Source)})
    after = after.after(family)
    family += (followed := list_upkeep(ctx, state, after))
    after = after.after(followed)
    finishes = list(_finishes(ctx, state, after))
    after = after.after(finishes)
    return [*estimates, *family, *finishes, *_links(ctx, after), *_blocks(state, after, ctx.minute)]


def _estimates(before: State, after: State, now: int) -> Iterator[Edit]:
    """A ToDo whose length changes after work on it has begun keeps its first estimate, to learn overruns from."""
    for todo in after.items.values():
        old = before.items.get(todo.id, todo)
        if todo.kind == "todo" and old.min_minutes not in (None, todo.min_minutes) and not todo.first_minutes:
            own = (block for block in after.blocks.values() if block.item == todo.id and block.status != "missed")
            if any(block.span.start <= now for block in own) or any(c.item == todo.id for c in after.rules_of(Credit)):
                yield Put(replace(todo, first_minutes=old.min_minutes))


def _finishes(ctx: Context, before: State, after: State) -> Iterator[Edit]:
    awaited = {item.link_of(wait.name) for item in after.items.values() for wait in item.waits}
    awaited |= {item.id for item in after.items.values() if any(wait.name in item.before for wait in item.waits)}
    for todo in after.items.values():
        if todo.id in awaited and todo.done != before.items.get(todo.id, todo).done:
            yield Put(replace(todo, done_minute=ctx.minute if todo.done == ctx.today else None))


def _links(ctx: Context, state: State) -> Iterator[Edit]:
    @cache
    def meetings(name: str) -> set[str]:
        return {event.title for event in events_called(ctx, state, name) if event.source}

    for item in state.items.values():
        if not item.done and (linked := with_links(item, state.items, meetings)) is not item:
            yield Put(linked)


def _blocks(before: State, after: State, now: int) -> Iterator[Edit]:
    """An item's coming blocks take its new title, and go when it is deleted or done, without waiting for a plan."""
    for block in after.blocks.values():
        if block.span.end > now and (item := after.items.get(block.item)) != before.items.get(block.item):
            if (item is None or item.done or item.kind == "event") and block.span.start >= now:
                yield Remove(block)
            elif item and item.title != block.title:
                yield Put(replace(block, title=item.title))
