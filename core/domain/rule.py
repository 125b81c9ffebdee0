"""Standing instructions to the planner that belong to no single field of an item."""

import datetime as dt
from dataclasses import dataclass, field
from typing import Literal

from core.domain.item import new_id
from core.domain.source import Verdict
from core.domain.time import MIDNIGHT, Span, Weekday, weekday_of


@dataclass(frozen=True, kw_only=True)
class Pin:
    """One block stays exactly here. It has the block's id, so pinning again replaces it."""

    id: str
    item: str
    task: str
    span: Span
    type: Literal["pin"] = "pin"


@dataclass(frozen=True, kw_only=True)
class Skip:
    """Not on this day. A habit of fixed days loses that occurrence; anything else moves to another day."""

    item: str
    day: dt.date
    id: str = field(default_factory=new_id)
    type: Literal["skip"] = "skip"


@dataclass(frozen=True, kw_only=True)
class KeepFree:
    """A stretch of each matching day without work, without what needs one at home, or without any habit or ToDo."""

    label: str
    first: dt.date
    last: dt.date | None = None  # None: from `first` on
    weekdays: tuple[Weekday, ...] = ()  # empty: every day
    start: dt.time = MIDNIGHT
    end: dt.time = MIDNIGHT
    of: Literal["work", "home", "everything"] = "everything"
    spared: tuple[str, ...] = ()  # ids of items that may still be planned then
    delay: bool = False  # the user is held up, so what was to begin in it has not
    parent: str | None = None  # the id of the item that it is part of, and is deleted with
    id: str = field(default_factory=new_id)
    type: Literal["keep_free"] = "keep_free"

    def holds_on(self, day: dt.date) -> bool:
        return self.first <= day <= (self.last or day) and (not self.weekdays or weekday_of(day) in self.weekdays)


@dataclass(frozen=True, kw_only=True)
class FocusCap:
    """Replaces the daily cap on focus work for one day."""

    day: dt.date
    minutes: int
    id: str = field(default_factory=new_id)
    type: Literal["focus_cap"] = "focus_cap"


@dataclass(frozen=True, kw_only=True)
class Overtime:
    """Extra time for one item, beyond its hours."""

    item: str
    span: Span
    id: str = field(default_factory=new_id)
    type: Literal["overtime"] = "overtime"


@dataclass(frozen=True, kw_only=True)
class Buffer:
    """Free minutes around the events of this title, imported ones too."""

    title: str
    before: int
    after: int
    id: str = field(default_factory=new_id)
    type: Literal["buffer"] = "buffer"


@dataclass(frozen=True, kw_only=True)
class Standby:
    """If the event of this title no longer takes `span`, the item gets that time."""

    title: str
    span: Span
    item: str
    id: str = field(default_factory=new_id)
    type: Literal["standby"] = "standby"


@dataclass(frozen=True, kw_only=True)
class Release:
    """Until the next plan is applied, these blocks may move even where they could stay."""

    items: tuple[str, ...] = ()  # empty: all items
    day: dt.date | None = None  # None: on every day
    id: str = field(default_factory=new_id)
    type: Literal["release"] = "release"


@dataclass(frozen=True, kw_only=True)
class Credit:
    """Work that was done ahead of its block, so that the block's time is free again."""

    item: str
    task: str
    day: dt.date
    minutes: int
    id: str = field(default_factory=new_id)
    type: Literal["credit"] = "credit"


@dataclass(frozen=True, kw_only=True)
class Wish:
    """A request about one day in the user's own words, which the llmplan engines pass to the model."""

    day: dt.date
    text: str
    turn: int
    id: str = field(default_factory=new_id)
    type: Literal["wish"] = "wish"


@dataclass(frozen=True, kw_only=True)
class Overrule:
    """The user's word on an imported event. An occurrence that is moved to another time counts again."""

    source: str | None
    uid: str
    title: str
    how: Verdict | None  # None: this occurrence counts, though its series does not
    occurrence: str | None = None  # its start, in UTC unless it is a date; None: the whole series
    first: dt.date
    last: dt.date | None = None
    id: str = field(default_factory=new_id)
    type: Literal["overrule"] = "overrule"


Rule = Overrule | Wish | Credit | Pin | Skip | KeepFree | FocusCap | Overtime | Buffer | Standby | Release
