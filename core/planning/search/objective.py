"""What makes a valid plan a good one, as costs. A block's cost is what it adds to the plan around it."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable
from functools import lru_cache

from core.domain.time import Span, union
from core.planning.search.layout import Layout, Opening
from core.planning.search.space import Blocks, Job

DAY = 1440
ODD_START = 300.0  # outside the good starts, plus ODD_MINUTE for each minute outside
ODD_MINUTE = 0.5
OFF_IDEAL_MINUTE = 0.12
IDEAL_REACH = 180  # an evening ideal says nothing about which morning hour is best
LATE = 1500.0  # past the deadline
LAST_MINUTE = 40.0  # ending right at the deadline; it fades over SLACK_MINUTES, or less if time is short
SLACK_MINUTES = 240
URGENCY = 70.0  # for using up all the time until the deadline
DELAY_A_DAY = 4.0  # for an hour's ToDo
LATE_IN_THE_DAY = 0.01  # a minute, where no ideal start is near
LOAD = 0.0012  # for each minute, times the minutes that the day already holds
EXTRA_PART = 22.0
BREATHER = 10  # minutes that end a stretch of work
LONG_STRETCH = 120
STRETCH_MINUTE = 0.2
SLIVER = 3.0  # a hole too short to use
SLIVER_MINUTES = 25
GROUP_BONUS = 45.0
ALIKE_BONUS = 2.0
SERIES_NEIGHBOUR = 90.0  # on consecutive days; it falls with the square of the distance
TRAVEL_MINUTE = 0.3
MOVED_HOUR = 2.0  # a job that must move stays near, up to MOVED_FAR
MOVED_FAR = 25.0
MOVED_PART = 120.0  # for each part of a split job that does not stay
_MOST_TARGETS = 8
_UNTIDY = [0.0 if minute == 0 else 1.5 if minute == 15 else 9.0 if minute % 5 == 0 else 30.0 for minute in range(30)]

Pricer = Callable[[int, int], float]
"""From a block's start and end to its cost."""


class JobPreferences:
    """One job's preferences, and the costs that depend on nothing else."""

    def __init__(self, job: Job, layout: Layout) -> None:
        task, space = job.task, layout.space
        hull = job.rooms.hull
        self._midnight = space.midnights[1]
        self._opens = hull.start
        self._home = layout.homes[job][0].start if job in layout.homes else None
        self._ideal_minutes = job.ideal
        self._space = space
        self._ideals = sorted(task.ideal_starts)
        self._good_starts, self._good_ends = _edges(task.good_starts)
        self._deadline = task.deadline
        self._slack = max(1, min(SLACK_MINUTES, ((task.deadline or 0) - hull.start) // 4))
        self._delay = 0.0
        if task.kind == "todo" or task.deadline is not None:
            importance = 2.4 * space.standing.get(task.rank, 0.5)
            self._delay = DELAY_A_DAY * importance * (0.5 + min(job.ideal, 240) / 120) / DAY
            if self._deadline is not None:
                self._delay += URGENCY * (0.6 + importance / 2) / max(DAY, self._deadline - hull.start)
        self._costs: dict[int, float] = {}

    def delay(self, start: int) -> float:
        """Rises with time, so no later start costs less."""
        return self._delay * (start - self._opens)

    def targets(self, first: int, last: int) -> list[int]:
        """The starts between two moments that come nearest to what is wished."""
        found = []
        for points in (self._ideals, self._good_starts, self._good_ends):
            index = bisect_left(points, first)
            found += points[index : min(index + _MOST_TARGETS, bisect_right(points, last))]
        if self._home is not None and first <= self._home <= last:
            found.append(self._home)
        return found

    def oddness(self, start: int) -> int:
        """Minutes from the nearest good start."""
        starts, ends = self._good_starts, self._good_ends
        if not starts:
            return 0
        index = bisect_right(starts, start)
        since = max(0, start - ends[index - 1]) if index else DAY
        return min(since, starts[index] - start if index < len(starts) else DAY, DAY)

    def start_cost(self, start: int) -> float:
        cost = self._costs.get(start)
        if cost is None:
            cost = _UNTIDY[(start - self._midnight) % 30]
            if odd := self.oddness(start):
                cost += ODD_START + ODD_MINUTE * odd
            off = DAY
            if ideals := self._ideals:
                index = bisect_left(ideals, start)
                off = min(
                    ideals[index] - start if index < len(ideals) else DAY, start - ideals[index - 1] if index else DAY
                )
                cost += OFF_IDEAL_MINUTE * min(off, IDEAL_REACH)
            if off > IDEAL_REACH and (ideals or self._delay):
                cost += LATE_IN_THE_DAY * (start - self._space.midnights[self._space.day(start)])
            if self._home is not None:
                cost += min(MOVED_FAR, MOVED_HOUR * abs(start - self._home) / 60)
            self._costs[start] = cost
        return cost

    def timing_cost(self, start: int, end: int) -> float:
        cost = self._delay * (start - self._opens)
        if self._deadline is not None and (slack := self._deadline - end) < self._slack:
            cost += LATE - slack / 10 if slack < 0 else LAST_MINUTE * (1 - slack / self._slack)
        return cost

    def length_cost(self, minutes: int) -> float:
        """Rises ever faster, so that several tasks give a little before one gives a lot."""
        short = 1 - minutes / self._ideal_minutes
        if short <= 0:
            return -20 * short
        return 50 * short + 200 * short**2 + 1500 * max(0.0, short - 0.5) + (10 if minutes % 5 else 0)

    def tidy(self, minute: int, step: int) -> int:
        """The first multiple of `step` on the local clock that is not earlier."""
        return minute + (self._midnight - minute) % step


class Objective:
    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        self._wishes: dict[Job, JobPreferences] = {}
        self.recent: dict[int, int] = {}  # by sort, where a job was last given a place
        self._groups: dict[str | None, list[Job]] = defaultdict(list)
        for job in layout.space.jobs:
            if job.task.group is not None:
                self._groups[job.task.group].append(job)

    def group_of(self, job: Job) -> list[Job]:
        return self._groups[job.task.group]

    def wishes(self, job: Job) -> JobPreferences:
        if job not in self._wishes:
            self._wishes[job] = JobPreferences(job, self.layout)
        return self._wishes[job]

    def cost(self, job: Job, blocks: Blocks) -> float:
        """Of a job that is not on the timeline, if it took these blocks."""
        layout = self.layout
        total = sum(end - start for start, end in blocks)
        cost = self.wishes(job).length_cost(total) + EXTRA_PART * (len(blocks) - 1)
        if len(home := layout.homes.get(job, ())) > 1:
            cost += MOVED_PART * sum(span not in blocks for span in home)
        for start, end in blocks:
            opening = start, start, end, end - start, bisect_left(layout.starts, start)
            cost += self.pricer(job, opening, (end - start) / total)(start, end)
        return cost

    def pricer(
        self, job: Job, opening: Opening, share: float = 1.0, strain: float = 1.0, polite: bool = True
    ) -> Pricer:
        """Prices blocks in one opening.

        `share` is their part of the job, `strain` weighs long stretches, and claims count only if it is `polite`.
        """
        layout, task, wishes = self.layout, job.task, self.wishes(job)
        first, index = opening[0], opening[4]
        layout.work += 6
        gap, works = layout.space.gap, task.kind == "todo"
        before_end, after_start = layout.ends[index - 1], layout.starts[index]
        pull_before, pull_after = _pull(job, layout.owners[index - 1]), _pull(job, layout.owners[index])
        run_before, run_after = (self._run(index - 1, -1), self._run(index, 1)) if works else (0, 0)
        base = self._series_cost(job, first) * share if job.series else 0.0
        if layout.route and task.place is not None:
            base += TRAVEL_MINUTE * layout.route.detour(task.place, first)
        if works or job.series:  # by the ideal length: a full day is no reason to cut a task short
            base += LOAD * layout.load[layout.space.day(first)] * job.ideal * share
        claims = layout.space.claims.within(first, opening[2]) if polite and layout.space.claims else ()
        start_cost, timing_cost = wishes.start_cost, wishes.timing_cost

        def price(start: int, end: int) -> float:
            stretch = end - start
            cost = base + start_cost(start) + share * timing_cost(start, end)
            for hole, pull, run in (
                (start - before_end, pull_before, run_before),
                (after_start - end, pull_after, run_after),
            ):
                if hole < BREATHER:
                    stretch += run
                    if run > LONG_STRETCH:
                        cost -= strain * _strain(run)
                if hole < gap + 5:
                    cost -= pull
                elif gap + BREATHER <= hole < gap + SLIVER_MINUTES and run < LONG_STRETCH - 30:
                    cost += SLIVER
            for (opens, closes), fee, _ in claims:
                if opens - gap < end and start < closes + gap:
                    cost += fee
            if works and stretch > LONG_STRETCH:
                cost += strain * _strain(stretch)
            return cost

        return price

    def _run(self, index: int, step: int) -> int:
        """Minutes of work without a breather, from one block on. A habit counts as a break."""
        starts, ends, owners = self.layout.starts, self.layout.ends, self.layout.owners
        minutes = 0
        while minutes < 3 * LONG_STRETCH and 0 < index < len(starts) - 1:
            owner = owners[index]
            if owner and owner.task.kind == "habit":
                break
            minutes += ends[index] - starts[index]
            if (starts[index + 1] - ends[index] if step > 0 else starts[index] - ends[index - 1]) >= BREATHER:
                break
            index += step
        return minutes

    def _series_cost(self, job: Job, start: int) -> float:
        day = self.layout.space.day(start)
        return sum(SERIES_NEIGHBOUR / (day - other) ** 2 for other in self.layout.series_days(job) if other != day)


def _strain(minutes: int) -> float:
    over = minutes - LONG_STRETCH
    return STRETCH_MINUTE * over * (1 + over / 240)


def _pull(job: Job, neighbour: Job | None) -> float:
    """What it is worth to sit right beside the neighbour: it saves a switch."""
    if neighbour is None or neighbour is job:
        return 0.0
    task, other = job.task, neighbour.task
    if task.group is not None and task.group == other.group:
        return GROUP_BONUS
    return ALIKE_BONUS if task.kind == other.kind and task.focus == other.focus else 0.0


@lru_cache(maxsize=256)  # tasks of one kind share theirs, which over a long horizon are many
def _edges(good_starts: tuple[Span, ...]) -> tuple[list[int], list[int]]:
    merged = union(Span(start, end + 1) for start, end in good_starts)  # a single good minute must survive
    return [span.start for span in merged], [span.end - 1 for span in merged]
