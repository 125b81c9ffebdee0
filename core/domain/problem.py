"""What a planner is asked to solve. All times are minutes since the epoch."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from core.domain.abroad import shown
from core.domain.time import Span, union, wait_text

BREAK_MINUTES = 10
Effort = Literal["none", "usual", "physical"]  # what takes none is a break from the others


@dataclass(frozen=True, kw_only=True, slots=True)
class Fixed:
    """An event, or a block that must not move. Fixed things may overlap each other."""

    id: str
    title: str
    span: Span
    place: str | None = None
    before: int = 0  # minutes that tasks leave free around it; the larger of this and the gap counts
    after: int = 0
    focus: bool = False  # counts towards the caps
    effort: Effort = "usual"


@dataclass(frozen=True, kw_only=True, slots=True)
class Task:
    """A ToDo or one occurrence of a habit. Unless it is `partial`, it is placed whole or not at all."""

    id: str
    title: str
    kind: Literal["habit", "todo"] = "todo"
    rank: int = 1  # one more task of a higher rank outweighs any number of lower ones; low 0, normal 1, high 2

    # Hard rules
    min_minutes: int | None = None
    max_minutes: int | None = None
    windows: tuple[Span, ...] | None = None  # each block lies inside one; None: the horizon
    chunk_minutes: int | None = None
    longest_minutes: int | None = None  # of a block, and then its blocks are `BREAK_MINUTES` apart
    partial: bool = False  # if it cannot all fit, it gets the time that there is
    optional: bool = False  # it takes only the time that the others leave, and may wait
    open_ended: bool = False  # nothing is due by the horizon's end, so what does not fit waits too
    allowance: str | None = None  # the group of `Problem.allowances` that its blocks count towards
    one_block_a_day: bool = False
    after: tuple[str, ...] = ()
    needs: tuple[str, ...] = ()
    next_day: bool = False  # starts on the day after the one on which the last of `after` and `needs` ends
    series: str | None = None  # tasks of one series start on different days, and prefer to be spread out
    place: str | None = None
    focus: bool = False

    # Preferences: they never cost a task its place
    ideal_minutes: int | None = None
    good_starts: tuple[Span, ...] = ()  # both ends are good starts; empty: any start is as good
    ideal_starts: tuple[int, ...] = ()  # the nearest one counts
    deadline: int | None = None  # done early, with slack before it
    deadline_for: str | None = None  # the title of what sets that deadline, where the user did not
    urgent: bool = False  # first in time, at the price of moving others
    carried_minutes: int = 0  # so much of it was missed or displaced, and is urgent
    group: str | None = None  # back to back with the others of its group
    effort: Effort = "usual"
    reserve: tuple[Span, ...] = ()  # the part of its windows that it takes only if its deadline is pressing
    behind: str | None = None  # an equal that the user put first: it chooses first, and should start first
    next_step: bool = False  # of the same work as that one, which should also end first

    @property
    def shortest_block(self) -> int:
        least = self.min_minutes or 1
        return min(least, self.chunk_minutes or least)


class Lag(NamedTuple):
    """If both are placed, the minutes from the last end of `first` to the first start of `second`. Others may use them.

    One of the two may be a fixed thing. If both are tasks, `second` has `first` in its `after` or `needs` as well.
    """

    first: str
    second: str
    least: int = 0
    most: int | None = None

    @property
    def text(self) -> str:
        if self.most is None:
            return f"at least {wait_text(self.least)}"
        if self.most == self.least:
            return f"exactly {wait_text(self.least)}"
        return f"{wait_text(self.least)} to {wait_text(self.most)}" if self.least else f"at most {wait_text(self.most)}"


@dataclass(frozen=True, slots=True)
class Cap:
    """Focus blocks that start within `span` last at most `minutes` together. Caps' spans do not overlap."""

    span: Span
    minutes: int


@dataclass(frozen=True, slots=True)
class Allowance:
    """How many blocks of a group may start on a day. It binds the optional tasks of the group."""

    group: str
    day: Span
    blocks: int


class Claim(NamedTuple):
    span: Span
    price: float  # for a block that overlaps it
    task: Task | None = None  # whose block it is


@dataclass(frozen=True, kw_only=True)
class Problem:
    zone: dt.tzinfo
    horizon: Span
    id: str = ""
    fixed: tuple[Fixed, ...] = ()
    tasks: tuple[Task, ...] = ()
    lags: tuple[Lag, ...] = ()  # at most one for each pair
    gap_minutes: int = 0
    travel_minutes: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    origin: str | None = None
    caps: tuple[Cap, ...] = ()
    allowances: tuple[Allowance, ...] = ()
    strict_allowances: bool = False  # required tasks too keep to them, unless that costs a deadline
    claims: tuple[Claim, ...] = ()
    previous: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)  # by task id
    # With it, the problem is a person's week: each move has a price, which is high up to this minute. Without it,
    # the aim is the most tasks and then the fewest moves, and `partial`, `optional` and urgency have no effect.
    firm_until: int | None = None
    held_until: int | None = None  # something runs over until then, and pushes back the blocks of `previous`
    wishes: tuple[str, ...] = ()  # in the user's words, oldest first; only the llmplan engines read them

    @property
    def shown_zone(self) -> dt.tzinfo:
        return shown(self.zone)

    @cached_property
    def fixed_effort(self) -> list[Span]:
        """The time of the fixed things that are no break."""
        return union(thing.span for thing in self.fixed if thing.effort != "none")

    @cached_property
    def titles(self) -> dict[str, str]:
        """Of the fixed things and the tasks, by id."""
        return {thing.id: thing.title for thing in self.fixed} | {task.id: task.title for task in self.tasks}
