"""Events, habits and ToDos: what the user said, and nothing that the planner assumes."""

import datetime as dt
import uuid
from dataclasses import dataclass, field
from math import isfinite
from typing import Literal, NamedTuple

from core.domain.errors import InvalidInput
from core.domain.text import counted
from core.domain.time import DAY_MINUTES, WEEKDAYS, Weekday, length_text

Kind = Literal["event", "habit", "todo"]
Priority = Literal["high", "normal", "low"]
Area = Literal["work", "personal"]
Period = Literal["day", "week", "month", "year"]
PartOfDay = Literal["morning", "afternoon", "evening", "night"]

AREAS: tuple[Area, ...] = ("work", "personal")
PARTS_OF_DAY: dict[PartOfDay, tuple[dt.time, dt.time]] = {
    "morning": (dt.time(5), dt.time(12)),
    "afternoon": (dt.time(12), dt.time(18)),
    "evening": (dt.time(17), dt.time(23, 30)),
    "night": (dt.time(19), dt.time(0)),
}

MAX_TITLE_LENGTH = 1000
MAX_MINUTES = 1000 * 60
MAX_WAIT_DAYS = 366
MAX_INTERVAL = 999
MAX_TIMES_A_MONTH = 15
LAST = -1  # as a day's number or a position: the last of its month
YEARS = range(1900, 2200)


def new_id() -> str:
    return uuid.uuid4().hex[:12]


class Link(NamedTuple):
    name: str  # as it stands in `after`, `before` or `needs`
    item: str  # the id of the one item that it means


class Wait(NamedTuple):
    """Minutes from the end of the earlier thing to the start of the later one. The person is free meanwhile."""

    name: str  # as it stands in `after`, `before` or `needs`
    least: int = 0
    most: int | None = None
    about: bool = False  # a plain "2 hours after": `least` minutes, or a little more

    @property
    def text(self) -> str:
        """What stands before "after" or "before"."""
        in_days = not self.least % DAY_MINUTES and not (self.most or 0) % DAY_MINUTES
        least, most = (
            counted(minutes // DAY_MINUTES, "day") if in_days and minutes else length_text(minutes)
            for minutes in (self.least, self.most or 0)
        )
        if self.about:
            return f"about {least}" if self.least else "right"
        if self.most is None:
            return f"at least {least}"
        if self.least == self.most:
            return f"exactly {least}"
        return f"{least} to {most}" if self.least else f"at most {most}"


class Recurrence(NamedTuple):
    """How a ToDo from a task list comes back once it is ticked. The ToDo itself is the repeat that is open."""

    rule: str  # an RRULE of whole days, without COUNT and UNTIL
    day: dt.date  # on which the rule has this repeat, wherever the ToDo has been moved
    last: dt.date | None = None
    skipped: tuple[dt.date, ...] = ()
    starts: int | None = None  # days from `day` to each repeat's start
    due: int | None = None  # and to its deadline


@dataclass(frozen=True, kw_only=True)
class Item:
    """Only the title is required. An event happens once; what the user repeats is a habit, even at a fixed time."""

    title: str
    kind: Kind = "todo"
    id: str = field(default_factory=new_id)
    priority: Priority | None = None
    area: Area | None = None
    someday: bool = False  # kept off the calendar
    notes: str = ""
    place: str | None = None

    date: dt.date | None = None  # on that day; a habit's first day
    earliest: dt.date | None = None  # not before that day
    earliest_time: dt.time | None = None  # on the day `earliest`
    until: dt.date | None = None  # the last day of a habit, or of an event of several days
    due: dt.date | None = None
    due_time: dt.time | None = None
    soft_due: bool = False  # may be missed to keep a hard deadline

    start: dt.time | None = None  # an event without one lasts all day
    end: dt.time | None = None  # on the next day when it is before `start`
    not_before: dt.time | None = None
    not_after: dt.time | None = None
    part_of_day: PartOfDay | None = None
    hours: str | None = None  # a name in `Settings.hours`; replaces the times that common sense would allow

    min_minutes: int | None = None
    max_minutes: int | None = None
    first_minutes: int | None = None  # its least length when work on it began, if that has changed since
    chunk_minutes: int | None = None  # may be split into blocks of at least this length
    one_block_a_day: bool = False

    after: tuple[str, ...] = ()  # other items' or meetings' titles, as typed
    before: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()  # like `after`, and it waits until they are planned or done
    links: tuple[Link, ...] = ()  # the other names mean meetings, times of day, or several items
    waits: tuple[Wait, ...] = ()
    next_day: bool = False  # on the day after what it follows
    group: str | None = None  # items of one group are planned back to back
    parent: str | None = None  # the id of the item that it is part of, and is deleted with
    project: str | None = None  # the id of its project; a subtask is in its parent's
    tags: tuple[str, ...] = ()
    rank: float | None = None  # the user's order among ToDos: the lowest first, and those without one last

    weekdays: tuple[Weekday, ...] = ()
    times_per_week: int | None = None
    period: Period | None = None  # repeats every `interval` periods, counted from `date`, else from `created`
    interval: int = 1
    month_days: tuple[int, ...] = ()  # of a month or year; LAST is the month's last
    positions: tuple[int, ...] = ()  # which such weekdays of the month; with Monday to Friday, which working days
    months: tuple[int, ...] = ()  # only in these
    times_per_month: int | None = None
    after_done: bool = False  # the interval counts from when it was last done
    each: str | None = None  # a name in `after` or `before`: it is due once for each time that this happens
    days_with: tuple[str, ...] = ()  # only on days with an event or habit of each of these names
    days_without: tuple[str, ...] = ()
    recurs: Recurrence | None = None

    focus: bool | None = None  # counts towards the daily cap; None leaves it to common sense
    busy: bool | None = None  # events only; by default a timed one is busy and an all-day one is free
    zone: str | None = None  # of an event, a habit's fixed time or a ToDo's deadline: it keeps that clock abroad

    created: dt.date | None = None
    done: dt.date | None = None
    done_minute: int | None = None  # when it was ticked off, if something waits for it
    percent_done: int = 0  # by its task list
    source: str | None = None  # the id of the calendar that brought it

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise InvalidInput(fault)

    @property
    def names(self) -> tuple[str, ...]:
        return (*self.after, *self.needs, *self.before)

    def link_of(self, name: str) -> str | None:
        return dict(self.links).get(name)

    def wait_for(self, name: str) -> Wait | None:
        """What is due before or after each of something lies right beside it, unless a wait was given."""
        usual = Wait(name, about=True) if name == self.each and not self.next_day else None
        return next((wait for wait in self.waits if wait.name == name), usual)

    def _fault(self) -> str | None:
        name = f'"{self.title}"'
        lengths = [n for n in (self.min_minutes, self.max_minutes, self.chunk_minutes) if n is not None]
        days = [day for day in (self.date, self.earliest, self.until, self.due) if day]
        first_day = self.date or self.earliest
        if not self.title.strip():
            return "An item needs a title. Say what it is, such as: call the bank tomorrow."
        if len(self.title) > MAX_TITLE_LENGTH:
            return f"A title can have at most {MAX_TITLE_LENGTH} characters. Put the rest in the notes."
        if any(not 0 < n <= MAX_MINUTES for n in lengths):
            return f"{name} needs a length between 1 minute and {MAX_MINUTES // 60} hours."
        if self.min_minutes and self.max_minutes and self.min_minutes > self.max_minutes:
            return f"The least length of {name} is more than its greatest. Swap them."
        if any(not 0 <= wait.least <= (wait.least if wait.most is None else wait.most) for wait in self.waits):
            return f"The least wait of {name} is more than its greatest. Swap them."
        if any(max(wait.least, wait.most or 0) > MAX_WAIT_DAYS * 24 * 60 for wait in self.waits):
            return f"{name} can wait at most {MAX_WAIT_DAYS} days for something else."
        if any(day.year not in YEARS for day in days):
            return f"{name} needs dates between the years {YEARS[0]} and {YEARS[-1]}."
        if first_day and self.until and self.until < first_day:
            return f"{name} ends before it starts. Check its dates."
        if first_day and self.due and self.due < first_day:
            return f"{name} is due before it can start. Check its dates."
        return self._repeat_fault(name)

    def _repeat_fault(self, name: str) -> str | None:
        if self.times_per_week is not None and not 1 <= self.times_per_week <= 7:
            return f"{name} can repeat 1 to 7 times a week."
        if self.rank is not None and not isfinite(self.rank):
            return f"The rank of {name} must be a number."
        if self.interval < 1:
            return f"{name} needs a repeat interval of at least 1."
        if self.after_done and self.interval > MAX_INTERVAL:
            return f"{name} needs a repeat interval of at most {MAX_INTERVAL}."
        if self.times_per_month is not None and not 1 <= self.times_per_month <= MAX_TIMES_A_MONTH:
            return f"{name} can repeat 1 to {MAX_TIMES_A_MONTH} times a month. Say how often a week instead."
        if any(not 1 <= number <= 31 and not -7 <= number <= LAST for number in self.month_days):
            return f"{name} needs days of the month from 1 to 31, or the last."
        most = 20 if self.weekdays == WEEKDAYS[:5] else 5
        if any(not 1 <= nth <= most and not -4 <= nth <= LAST for nth in self.positions):
            return f"{name} can be on the first to the {most}th such day of a month, or the last."
        if self.positions and not self.weekdays:
            return f"{name} needs a weekday, such as: the last Friday of every month."
        if any(not 1 <= month <= 12 for month in self.months):
            return f"{name} needs months from 1 to 12."
        return None
