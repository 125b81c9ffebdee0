"""What the window shows of some days. Immutable, so it may cross threads."""

from __future__ import annotations

import datetime as dt
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

if TYPE_CHECKING:  # the window imports this before its first paint
    from zoneinfo import ZoneInfo

    from core.domain.block import Block
    from core.domain.item import Item, Kind
    from core.domain.project import Project
    from core.domain.source import Occurrence, Source
    from core.domain.state import State
    from core.domain.time import Span

TileChange = Literal["", "new", "moved", "leaving"]
FORGOTTEN_MINUTES = 45
JOIN_MINUTES = 5


@dataclass(frozen=True, kw_only=True)
class Tile:
    """One thing in the calendar: a meeting, one of the user's events, or a block."""

    key: str  # the same from one overview to the next
    title: str
    kind: Kind
    span: Span
    all_day: bool = False
    busy: bool = True
    place: str | None = None
    source: Source | None = None  # of an imported meeting
    event: Occurrence | None = None
    item: Item | None = None
    block: Block | None = None
    project: Project | None = None
    pinned: bool = False
    clashes: tuple[str, ...] = ()  # of a pinned block or one at a fixed time: the titles of what it overlaps
    part: str = ""  # such as "1/2" of a split ToDo
    change: TileChange = ""  # what the preview does to it; "leaving" marks the place that it gives up

    @property
    def done(self) -> bool:
        return self.block is not None and self.block.status == "done"

    @property
    def tentative(self) -> bool:
        return self.event is not None and self.event.tentative and not self.not_going

    @property
    def not_going(self) -> bool:
        """Declined in its calendar, or here. It takes no room from the others."""
        return self.event is not None and self.event.not_going

    @property
    def link(self) -> str | None:
        return self.event.link if self.event else None

    @property
    def movable(self) -> bool:
        return self.item is not None and not self.all_day and not self.done and self.change != "leaving"

    @property
    def tickable(self) -> bool:
        return self.block is not None and self.item is not None and not self.change


@dataclass(frozen=True, kw_only=True)
class DaySummary:
    date: dt.date
    working: tuple[Span, ...]
    booked_minutes: int  # of the working hours, or of the waking hours on a day without work
    open_minutes: int
    deadlines: tuple[Project | Item, ...]
    kept_free: tuple[tuple[str, Span], ...]


@dataclass(frozen=True, kw_only=True)
class Overview:
    state: State  # as stored, without a preview's edits
    zone: ZoneInfo
    today: dt.date
    days: tuple[DaySummary, ...]
    tiles: tuple[Tile, ...]
    coming: tuple[Tile, ...]  # the timed ones of today and tomorrow as applied, whichever days are shown
    plan_stop: dt.date  # the first day that is not planned
    undo_label: str | None
    redo_label: str | None

    def current(self, now: int) -> Tile | None:
        """What the user is doing. A started block stays current until it is finished.

        Once it has run over, it gives way to a meeting, and after a while, as forgotten, to the next block too.
        """
        running = [
            tile
            for tile in self.coming
            if _is_open(tile) and tile.span.start <= now and (now < tile.span.end or _is_started(tile))
        ]

        def claim(tile: Tile) -> tuple[int, int]:
            if now < tile.span.end:
                return 4 if _is_started(tile) else 1 if tile.block else 3, tile.span.start
            return 2 if now < tile.span.end + FORGOTTEN_MINUTES else 0, tile.span.start

        return max(running, key=claim, default=None)

    def upcoming(self, now: int) -> list[Tile]:
        return [tile for tile in self.coming if _is_open(tile) and tile.span.start > now]

    def call(self, now: int) -> Tile | None:
        """The meeting that Join means: one about to start, even while another runs, or else the latest that runs."""
        calls = [tile for tile in self.coming if tile.link and tile.busy and now < tile.span.end]
        soon = [tile for tile in calls if now < tile.span.start <= now + JOIN_MINUTES]
        return next(iter(soon or [tile for tile in reversed(calls) if tile.span.start <= now]), None)


def _is_open(tile: Tile) -> bool:
    return tile.tickable and tile.block.status in ("planned", "started") if tile.block else tile.busy


def _is_started(tile: Tile) -> bool:
    return tile.block is not None and tile.block.status == "started"
