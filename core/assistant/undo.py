"""Takes the last change back, or makes it again, in the calendars too."""

from collections.abc import Callable
from dataclasses import dataclass

from core.assistant.calendars.publish import check_writable, publish
from core.assistant.calendars.todos import merged_todos
from core.assistant.context import Context


@dataclass(frozen=True)
class Step:
    label: str | None  # None: there was nothing to undo or redo
    warnings: list[str]


def undo(ctx: Context) -> Step:
    return _travel(ctx, ctx.store.undo)


def redo(ctx: Context) -> Step:
    return _travel(ctx, ctx.store.redo)


def _travel(ctx: Context, step: Callable[[], str | None]) -> Step:
    check_writable(ctx)
    sources = ctx.store.load().sources
    if not (label := step()):
        return Step(None, [])
    state = ctx.store.load()
    for key in sources.keys() - state.sources.keys():  # a refresh is no step, so the ToDos that it brought remain
        ctx.store.commit(merged_todos(state, sources[key], (), ctx.today), None)
    return Step(label, publish(ctx))
