"""Takes the last change back, or makes it again, in the calendars too."""

from dataclasses import dataclass

from core.assistant.context import Context
from core.assistant.publish import check_writable, publish


@dataclass(frozen=True)
class Step:
    label: str | None  # None: there was nothing to undo or redo
    warnings: list[str]


def undo(ctx: Context) -> Step:
    check_writable(ctx)
    label = ctx.store.undo()
    return Step(label, publish(ctx) if label else [])


def redo(ctx: Context) -> Step:
    check_writable(ctx)
    label = ctx.store.redo()
    return Step(label, publish(ctx) if label else [])
