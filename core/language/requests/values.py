"""What the user can ask for. Names are as typed: the assistant resolves and validates them."""

import datetime as dt
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.domain.item import Area, Item, Period, Priority, Wait
from core.domain.sense import ClockRange
from core.domain.settings import Job
from core.domain.source import Verdict
from core.domain.time import MIDNIGHT, Weekday


@dataclass(frozen=True)
class Target:
    """An item or meeting: "tomorrow's gym", "the 2pm call". With nothing set, the one last spoken of."""

    name: str = ""
    day: dt.date | None = None
    clock: dt.time | None = None
    last: dt.date | None = None  # of several days
    within: ClockRange | None = None

    @property
    def days(self) -> "Days | None":
        return Days(self.day, self.last or self.day) if self.day else None


@dataclass(frozen=True)
class Days:
    first: dt.date
    last: dt.date  # inclusive

    @classmethod
    def of(cls, day: dt.date) -> "Days":
        return cls(day, day)

    def __contains__(self, day: dt.date) -> bool:
        return self.first <= day <= self.last


@dataclass(frozen=True)
class Add:
    items: tuple[Item, ...]
    unused: tuple[str, ...] = ()  # words of time, repeat, count or condition that stand in their titles

    @property
    def marked(self) -> bool:
        """By a word such as "someday" or "urgent"."""
        return any(item.someday or item.priority == "high" for item in self.items)


@dataclass(frozen=True)
class Reschedule:
    target: Target
    days: Days | None = None
    start: dt.time | None = None
    end: dt.time | None = None
    either_half: bool = False  # "to 7" does not say am or pm
    by_minutes: int | None = None  # negative: earlier
    within: ClockRange | None = None
    after: Target | None = None
    before: Target | None = None
    wait: Wait | None = None  # from `after` or `before`; it has no name yet
    always: bool = False  # "should come after": a habit keeps that order on every day
    each: bool = False  # every time that this happens
    beside: Target | None = None  # on the same day as this
    direction: Literal["earlier", "later"] | None = None  # when it does not say how far


@dataclass(frozen=True)
class ForAll:
    """Moves or skips everything of a kind that is planned at some time."""

    kind: str  # "tasks", "habits", "low", a category such as "calls", or "" for anything
    days: Days | None = None  # None: whenever it is planned
    within: ClockRange | None = None
    move: Reschedule | None = None  # its target is ignored; None skips them


@dataclass(frozen=True)
class Resize:
    target: Target
    minutes: int | None = None
    by_minutes: int | None = None
    factor: float | None = None
    end: dt.time | None = None


@dataclass(frozen=True)
class Swap:
    target: Target
    other: Target


@dataclass(frozen=True)
class Split:
    target: Target
    parts: int | None = None
    minutes: int | None = None  # of each part
    different_days: bool = False
    days: Days | None = None  # within which the parts lie


@dataclass(frozen=True)
class Omit:
    """Leaves something out on some days and keeps it otherwise."""

    target: Target
    days: Days | None = None  # None: its next day
    weekdays: tuple[Weekday, ...] = ()  # only these among the days; without days, from now on


@dataclass(frozen=True)
class Restore:
    """Takes back a skip, or plans what was for someday."""

    target: Target


@dataclass(frozen=True)
class Shelve:
    """Keeps a ToDo for someday, off the calendar."""

    target: Target


@dataclass(frozen=True)
class Attend:
    """How an event counts, whatever its calendar says."""

    target: Target
    how: Verdict | None = None  # None: as its calendar says
    series: bool = False  # said of every time


@dataclass(frozen=True)
class Quit:
    """The user no longer goes to it."""

    target: Target


@dataclass(frozen=True)
class SetArea:
    target: Target
    area: Area


@dataclass(frozen=True)
class Lock:
    target: Target
    locked: bool = True


@dataclass(frozen=True)
class Finish:
    target: Target
    minutes: int | None = None  # how long it took
    done: bool = True  # False opens it again


@dataclass(frozen=True)
class EndSession:
    """Today's work on it is over, and the rest is for other days."""

    target: Target | None = None  # None: what was last under way
    worked: bool = True  # False does not say that any work was done: "no more of it today"


@dataclass(frozen=True)
class Progress:
    """Part of it is done."""

    target: Target
    minutes: int | None = None  # worked today
    share: float | None = None  # of the whole
    left: int | None = None  # minutes


@dataclass(frozen=True)
class Missed:
    """Its time came, and it was not done."""

    target: Target


@dataclass(frozen=True)
class Delete:
    target: Target
    once: bool = False  # "cancel": a habit loses one occurrence only


class Rhythm(NamedTuple):
    """What a repeat may have beside its period, by an item's names."""

    month_days: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    times_per_month: int | None = None
    after_done: bool = False


@dataclass(frozen=True)
class Update:
    """Sets the fields that are not None."""

    target: Target
    title: str | None = None
    priority: Priority | None = None
    weekdays: tuple[Weekday, ...] | None = None
    more_weekdays: tuple[Weekday, ...] = ()
    times_per_week: int | None = None
    every: tuple[Period, int] | None = None
    rhythm: Rhythm | None = None
    days_with: tuple[str, ...] | None = None
    days_without: tuple[str, ...] | None = None
    until: dt.date | None = None  # a habit's last day
    start: dt.time | None = None  # of every occurrence
    either_half: bool = False
    within: ClockRange | None = None  # midnight leaves that side as it is
    due: dt.date | None = None
    due_time: dt.time | None = None
    due_by_days: int | None = None
    no_due: bool = False


@dataclass(frozen=True)
class NewProject:
    name: str
    area: Area | None = None
    due: dt.date | None = None


@dataclass(frozen=True)
class Refile:
    """Puts it under the ToDo or in the project `other`, or in `project`. With neither, it takes it out."""

    target: Target
    other: Target | None = None
    project: str | None = None  # said to be one, so the words are a request even if there is none


@dataclass(frozen=True)
class AddPart:
    target: Target
    item: Item


@dataclass(frozen=True)
class Tag:
    target: Target
    tags: tuple[str, ...]  # to remove, none means all
    remove: bool = False


@dataclass(frozen=True)
class SetGap:
    minutes: int


@dataclass(frozen=True)
class SetBuffer:
    before: int | None = None
    after: int | None = None
    target: Target | None = None  # None: every meeting


@dataclass(frozen=True)
class SetCap:
    minutes: int | None  # of focus work a day; None lifts the cap
    days: Days | None = None  # None: every day


@dataclass(frozen=True)
class SetLimit:
    todos: int | None = None  # a day; None lifts the limit
    days: Days | None = None  # None: every day


@dataclass(frozen=True)
class LighterPlan:
    """Fewer ToDos a day from now on, by a number that the user left open."""

    wanted: bool = True  # False turns the offer down


@dataclass(frozen=True)
class SetHours:
    """Working hours."""

    start: dt.time | None = None
    end: dt.time | None = None
    weekdays: tuple[Weekday, ...] = ()  # empty: the days that have hours now


@dataclass(frozen=True)
class WorkLate:
    """Work that is due or urgent may go on after working hours, and on the days off among these days."""

    days: Days | None = None  # None: as little overtime as makes it fit
    until: dt.time | None = None
    target: Target | None = None  # without days: the only ToDo that it is for


@dataclass(frozen=True)
class SetJob:
    job: Job


@dataclass(frozen=True)
class StayLocal:
    """The zone that the user is in becomes the home zone."""


@dataclass(frozen=True)
class Reinstate:
    """Takes back days off or away."""

    days: Days | None = None  # None: the next ones
    of: Literal["work", "home"] = "work"


@dataclass(frozen=True)
class Clear:
    """Keeps time free: a day off, an early end, a sick day."""

    days: Days | None = None  # None: from today on
    weekdays: tuple[Weekday, ...] = ()
    start: dt.time = MIDNIGHT
    end: dt.time = MIDNIGHT
    of: Literal["work", "home", "everything"] = "everything"  # "home": away on business
    spared: tuple[Target, ...] = ()
    pull_earlier: bool = False  # what it displaces goes to earlier days
    unwell: bool = False  # meals, medicine and sleep go on


@dataclass(frozen=True)
class Late:
    minutes: int | None = None
    cause: str = ""  # the name of the meeting or block that runs over


@dataclass(frozen=True)
class Lighten:
    days: Days


@dataclass(frozen=True)
class Meals:
    days: Days | None = None  # None: every day


@dataclass(frozen=True)
class Breaks:
    """Some rest in a day, of a length that the user left open."""


@dataclass(frozen=True)
class Batch:
    """Plans things of one kind, such as "errands", or the named ones, back to back."""

    names: tuple[str, ...]
    days: Days | None = None


@dataclass(frozen=True)
class IfCancelled:
    """If the event `target` is cancelled, the item `other` gets its time."""

    target: Target
    other: Target


@dataclass(frozen=True)
class Prefer:
    subject: str  # a title, a category, or "focus" for all demanding work
    starts: ClockRange | None = None
    minutes: int | None = None


@dataclass(frozen=True)
class Avoid:
    """A preference for any other part of the day."""

    subject: str  # as in `Prefer`
    starts: ClockRange


@dataclass(frozen=True)
class Forget:
    subject: str


@dataclass(frozen=True)
class MoreOf:
    """A wish for a habit, such as more "exercise"."""

    activity: str


@dataclass(frozen=True)
class Replan:
    days: Days
    fresh: bool = False


@dataclass(frozen=True)
class Undo:
    redo: bool = False


@dataclass(frozen=True)
class Question:
    topic: Literal[
        "next",
        "rest",
        "agenda",
        "free",
        "load",
        "deadlines",
        "due",
        "drop",
        "catch_up",
        "unplaced",
        "waiting",
        "progress",
        "memory",
        "help",
    ]
    days: Days | None = None
    minutes: int | None = None  # "next" within so much time
    within: ClockRange | None = None  # "free" then; one that ends at midnight may be just a start


@dataclass(frozen=True)
class Lookup:
    """What there is that fits a description."""

    target: Target
    topic: str = ""  # those words of its name that are more than a word for items, such as "meetings"
    count: bool = False
    whether: bool = False


@dataclass(frozen=True)
class Why:
    target: Target


@dataclass(frozen=True)
class When:
    target: Target
    deadline: bool = False  # when it is due, too


@dataclass(frozen=True)
class OnTrack:
    """How much of it is left, and whether that fits in time."""

    target: Target


@dataclass(frozen=True)
class TimeSpent:
    subject: str = ""  # a project, tag, area or title, or "meetings"; empty asks about all
    days: Days | None = None  # None: this week


@dataclass(frozen=True)
class WhatFollows:
    target: Target


NAMELESS = "new work"  # the title of hours that were given no name


@dataclass(frozen=True)
class CanFit:
    item: Item
    words: str = ""  # that would add it
    soonest: bool = False  # the question is when, not whether


@dataclass(frozen=True)
class FindTime:
    """Times to offer for a meeting."""

    minutes: int | None = None
    days: Days | None = None
    weekdays: tuple[Weekday, ...] = ()
    within: ClockRange | None = None
    place: str | None = None  # names the other person's zone, which `within` is in too


@dataclass(frozen=True)
class InZone:
    """The times that were just found, on another clock."""

    place: str


@dataclass(frozen=True)
class CanFinish:
    """Whether a ToDo could be done by then; without a day, how soon."""

    target: Target
    due: dt.date | None = None
    due_time: dt.time | None = None


Inquiry = FindTime | InZone | Question | Lookup | Why | When | OnTrack | TimeSpent | WhatFollows | CanFit | CanFinish
_Edit = Reschedule | Resize | Omit | Shelve | SetArea | Lock | Delete | Update
ItemRequest = _Edit | Swap | Split | Restore
ForEachName = _Edit | Attend | Finish | Missed | When | Refile | Tag
FilingRequest = NewProject | Refile | AddPart | Tag
EventRequest = Attend | Quit | IfCancelled
ProgressReport = Finish | EndSession | Progress | Missed
Setting = SetGap | SetBuffer | SetCap | SetLimit | LighterPlan | SetHours | SetJob | StayLocal
DayRequest = Setting | Clear | Reinstate | Late | WorkLate | Lighten | Breaks | Batch | ForAll | Replan
Request = (
    Inquiry
    | ItemRequest
    | FilingRequest
    | EventRequest
    | ProgressReport
    | DayRequest
    | Add
    | Meals
    | MoreOf
    | Prefer
    | Avoid
    | Forget
    | Undo
)
