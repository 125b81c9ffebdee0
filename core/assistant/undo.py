"""Takes the last change back, or makes it again, in the calendars too."""

from collections.abc import Callable
from dataclasses import dataclass

from core.assistant.calendars.publish import check_writable, publish
from core.assistant.changes import change
from core.assistant.context import Context
from core.assistant.task_lists.merge import merged_todos
from core.domain.state import Edit, State


@dataclass(frozen=True)
class Step:
    label: str | None  # None: there was nothing to undo or redo
    warnings: list[str]


def last_step(ctx: Context) -> str | None:
    """The label of what `undo` would take back."""
    return ctx.store.undo_labels()[0]


def undo(ctx: Context) -> Step:
    return _travel(ctx, ctx.store.undo)


def redo(ctx: Context) -> Step:
    return _travel(ctx, ctx.store.redo)


def _travel(ctx: Context, step: Callable[[], str | None]) -> Step:
    check_writable(ctx)
    sources = ctx.store.load().sources
    if not (label := step()):
        return Step(None, [])

    def orphans(ctx: Context, state: State) -> list[Edit]:
        """A refresh is no step, so the ToDos that it brought would outlive their calendar."""
        gone = (source for key, source in sources.items() if key not in state.sources)
        return [edit for source in gone for edit in merged_todos(ctx, state, source)]

    change(ctx, None, orphans)
    return Step(label, publish(ctx))
