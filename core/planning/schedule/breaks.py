"""Stretches of effort without a break, and what it costs to make one too long."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from core.domain.problem import BREAK_MINUTES
from core.domain.time import Span
from core.planning.search.layout import Layout
from core.planning.search.space import Job

NO_BREAK = 100.0
NO_BREAK_MINUTE = 6.0  # past the limit, so that five hours cost as much as a deadline's last day
MEETINGS_WEIGHT = 0.4  # they change the pace, and the gaps between them may be all that there is
MEETINGS_MOST = 320.0  # less than a day's wait costs urgent work
_REST_SHARE = 18  # a break lasts at least this part of the stretch before it, which tells after a shift
_REACH = 6 * 60


class Stamina(NamedTuple):
    minutes: int  # at a stretch
    rest: int  # that end it


USUAL = Stamina(180, BREAK_MINUTES)
PHYSICAL = Stamina(120, 30)


class Stretches:
    """Those of one kind of effort."""

    def __init__(self, spans: Iterable[Span], stamina: Stamina) -> None:
        self._stamina = stamina
        self._runs: list[tuple[int, int, int]] = []  # start, end, and the end of the break after it
        for start, end in sorted(spans):
            if self._runs and start < self._runs[-1][2]:
                start, before, _ = self._runs.pop()
                end = max(end, before)
            self._runs.append((start, end, end + max(stamina.rest, (end - start) // _REST_SHARE)))

    def price(self, start: int, end: int) -> float:
        """Of a block, for what it adds to a stretch that is then too long."""
        first, last, allowed = start, end, max(self._stamina.minutes, end - start)
        for opens, closes, rested in self._runs:
            if start < rested and opens < end + self._stamina.rest:
                first, last = min(first, opens), max(last, closes)
                allowed = max(allowed, start - opens, closes - end)
        return NO_BREAK + NO_BREAK_MINUTE * (last - first - allowed) if last - first > allowed else 0.0

    def rested_starts(self, first: int, last: int) -> Iterator[int]:
        return (rested for _, _, rested in self._runs if first < rested <= last)

    def room(self, start: int, most: int) -> int:
        """The longest block from there, up to `most`, that makes no stretch too long."""
        limit, rest = self._stamina
        first = next((opens for opens, _, rested in self._runs if opens < start < rested), start)
        end = start + most if first == start else min(start + most, first + limit)
        for opens, closes, _ in self._runs:
            if start <= opens < end + rest and closes - first > limit:
                end = opens - rest
        return max(0, end - start)


class Breaks:
    """Around one day, for one job. What still claims its time counts as if it were there."""

    def __init__(self, layout: Layout, job: Job, day: Span) -> None:
        start, end, effort = day.start - _REACH, day.end + _REACH, job.task.effort
        near = range(bisect_right(layout.ends, start), bisect_left(layout.starts, end))
        held = [(owner.task, Span(layout.starts[n], layout.ends[n])) for n in near if (owner := layout.owners[n])]
        claimed = [(claim.task, claim.span) for claim in layout.space.claims.within(start, end) if claim.task]
        fixed = layout.space.problem.fixed_effort
        events = fixed[bisect_right(fixed, start, key=lambda span: span.end) : bisect_left(fixed, (end,))]
        tiring = [(task, span) for task, span in held + claimed if task.effort != "none"]
        self.busy_minutes = sum(  # what is only claimed may yet move
            max(0, min(span.end, day.end) - max(span.start, day.start))
            for span in (*events, *(span for task, span in held if task.effort != "none"))
        )
        self._own = [Stretches((span for _, span in tiring), USUAL)] if effort != "none" else []
        if effort == "physical":
            self._own.append(Stretches((span for task, span in tiring if task.effort == effort), PHYSICAL))
        self._all = [Stretches((*events, *(span for _, span in tiring)), USUAL)] if events and self._own else []

    def price(self, start: int, end: int, strain: float) -> float:
        """`strain` weighs the stretches that are too long only with their meetings."""
        cost = 0.0
        for stretches in self._own:
            cost += stretches.price(start, end)
        for stretches in self._all if strain else ():
            cost = max(cost, strain * min(MEETINGS_MOST, MEETINGS_WEIGHT * stretches.price(start, end)))
        return cost

    def rested_starts(self, first: int, last: int) -> Iterator[int]:
        return (start for stretches in self._own + self._all for start in stretches.rested_starts(first, last))

    def rooms(self, start: int, most: int) -> set[int]:
        """The lengths short of `most` at which a block from there ends in time for a break."""
        return {stretches.room(start, most) for stretches in self._own + self._all} - {0, most}
