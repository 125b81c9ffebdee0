"""What common sense assumes about an activity, and what Dayloom remembers of the user."""

import datetime as dt
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from core.domain.item import AREAS, Area, Item, new_id


class ClockRange(NamedTuple):
    """Part of a day. An `end` that is not after `start` is on the next day."""

    start: dt.time
    end: dt.time


Boundary = Literal["firm", "lunch", "office", "none"]
"""How an activity keeps to its area's hours: always, but for the lunch break, but for an office's hours, or not."""


@dataclass(frozen=True, kw_only=True)
class Guess:
    """Never a rule by itself: the user's words always come first."""

    minutes: int  # the usual length
    least_minutes: int
    most_minutes: int
    starts: tuple[ClockRange, ...] = ()  # sensible start times, the best range first; empty: any
    ideal_start: dt.time | None = None
    window: ClockRange | None = None  # outside it the activity would be absurd; set only when confident
    area: Area = "work"
    area_basis: Literal["words", "default", "model", "memory"] = "default"
    boundary: Boundary = "firm"
    business_days: bool = False  # depends on an office that is closed at weekends
    closed_on_sundays: bool = False  # a counter or a practice
    focus: bool = False
    category: str = "other"
    basis: Literal["known", "inferred", "default", "model", "memory"] = "default"


Advisor = Callable[[str], Guess]
"""From a title to a guess. It always answers, at once."""


def area_of(item: Item, guess: Guess) -> Area:
    """As stated, else as its named hours imply, else as assumed."""
    return item.area or next((area for area in AREAS if area == item.hours), guess.area)


@dataclass(frozen=True, kw_only=True)
class Memory:
    """A stated preference, or one observation of what the user did."""

    subject: str  # a title, or a category of `Guess`, or "focus" for all demanding work
    basis: Literal["stated", "moved", "took", "area"]
    day: dt.date
    starts: ClockRange | None = None
    minutes: int | None = None
    area: Area | None = None
    id: str = field(default_factory=new_id)
