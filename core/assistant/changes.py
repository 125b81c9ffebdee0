"""The one door for every change: it checks, commits, retries, records the undo step and publishes."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from core.assistant.calendars.publish import check_writable, publish
from core.assistant.context import Context
from core.assistant.items.upkeep import upkeep
from core.domain.block import Block
from core.domain.errors import StaleState
from core.domain.item import Item
from core.domain.settings import Settings
from core.domain.source import Snapshot
from core.domain.state import Edit, State

T = TypeVar("T")
Build = Callable[[Context, State], Iterable[Edit]]
Calendars = Literal["none", "local", "all"]

ATTEMPTS = 12  # an attempt fails only because another change got in, so this many at once are all stored


@dataclass(frozen=True)
class Change(Generic[T]):
    label: str | None  # of the undo step; None for bookkeeping, which undo passes over
    edits: Iterable[Edit]
    result: T  # for the caller
    snapshots: Sequence[Snapshot] = ()


@dataclass(frozen=True)
class Committed(Generic[T]):
    label: str | None
    edits: tuple[Edit, ...]  # empty if they changed nothing
    result: T
    warnings: list[str]


def commit(
    ctx: Context, prepare: Callable[[State], Change[T]], *, join: bool = False, calendars: Calendars | None = None
) -> Committed[T]:
    """Stores what `prepare` makes of the current state. If another change gets in first, `prepare` runs again.

    With `join` it shares the last undo step, if that has the same label. Unless `calendars` says which to write,
    all are written if the change can show in them.
    """
    for _ in range(ATTEMPTS):
        state = ctx.store.load()
        wanted = prepare(state)
        edits = tuple(wanted.edits)
        edits += tuple(upkeep(ctx, state, edits))
        written = calendars or ("all" if any(_shows(state, edit) for edit in edits) else "none")
        if written != "none":
            check_writable(ctx)
        try:
            stored = bool(edits) and ctx.store.commit(
                edits, wanted.label, revision=state.revision, snapshots=wanted.snapshots, join=join
            )
        except StaleState:
            continue
        warnings = [] if written == "none" else publish(ctx, remote=written == "all")
        return Committed(wanted.label, edits if stored else (), wanted.result, warnings)
    raise StaleState("Something else kept changing the plan, so nothing was stored. Try again.")


def change(ctx: Context, label: str | None, build: Build) -> list[str]:
    """`commit`, for edits with nothing more to tell. Returns warnings."""
    return commit(ctx, lambda state: Change(label, build(ctx, state), None)).warnings


def _shows(state: State, edit: Edit) -> bool:
    record = edit.record
    if state.settings.free_until_needed:  # a meeting, a rule or other hours can take a flexible block's room
        return True
    if isinstance(record, Item) and (source := state.sources.get(record.source or "")) and source.two_way:
        return True
    if isinstance(record, Item):
        return "event" in (record.kind, state.items.get(record.id, record).kind)
    if isinstance(record, Settings):
        shown = ("reminder_minutes", "caldav_target", "busy_only", "free_until_needed")
        return any(getattr(record, name) != getattr(state.settings, name) for name in shown)
    return isinstance(record, Block)
