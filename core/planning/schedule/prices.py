"""What a session of work costs at a given time, on the scale of the search's objective."""

from bisect import bisect_right
from math import inf

from core.domain.problem import Claim, Problem, Task
from core.domain.time import Span
from core.planning.search.layout import Layout, Opening
from core.planning.search.objective import DAY, LATE, Objective, Pricer
from core.planning.search.space import Job

# Moving a block that was planned before, be it the job's own or one that is in its way
FIRM_MOVE = 300.0  # today and tomorrow
FIRM_OPTIONAL_MOVE = 120.0
FIRM_ARRIVAL = 30.0  # from a later day into one of those
LATER_MOVE = 15.0
LATER_OPTIONAL_MOVE = 5.0
WORK_MOVE = 40.0  # for a habit, which would rather move work than take an odd time
YIELDED = 0.95  # the share of an optional block's price that urgent work is spared
CONTESTED = 200.0  # time in which another job is short of its deadline

# Waiting, for each day
URGENT_DELAY = 480.0
CARRIED_DELAY = 60.0
DELAY = 4.0
DEADLINE_DELAY = 200.0  # divided by the days until the deadline
LAST_DAYS = (160.0, 60.0, 20.0)  # for working on the last day that is open before the deadline, and those before it

SESSION_MINUTES = 120
SCRAP = 360.0  # times the square of the share that a session lacks of its usual length
SHORT_SESSION_MINUTES = 60
SHORT_SESSION = 500.0  # more than a day's wait, however urgent
PACE_MARGIN = 3.0  # work with a deadline goes this much faster than it must, for meetings and lost hours will come
FULL_PACE = 6 * 60  # the most that one job gets of a day, unless it needs more
OPTIONAL_PACE = 4 * 60
OVER_PACE_MINUTE = 1.5
AIR_MINUTES = 60  # of a job's hours stay free each day
AIR_MINUTE = 0.3
SMALL_MINUTES = 45
LONG_GAP_MINUTES = 90
LONG_GAP = 25.0  # for a small job that uses one up
OVER_ALLOWANCE = 600.0


def move_price(problem: Problem, task: Task, span: Span) -> float:
    if span.start < (problem.firm_until or 0):
        return FIRM_OPTIONAL_MOVE if task.optional else FIRM_MOVE
    return LATER_OPTIONAL_MOVE if task.optional else LATER_MOVE


def claims_of(problem: Problem, task: Task, spans: tuple[Span, ...]) -> list[Claim]:
    return [Claim(span, move_price(problem, task, span), task.optional) for span in spans]


def scrap_price(minutes: int, usual: int) -> float:
    return SCRAP * max(0.0, 1 - minutes / usual) ** 2 + SHORT_SESSION * (minutes < min(usual, SHORT_SESSION_MINUTES))


def due_of(job: Job) -> int:
    """When it has to be done, for whatever reason."""
    return min(job.hopeful.end, job.task.deadline or job.hopeful.end)


class Prices:
    """For one job. `urgent` is whether the session in hand comes first in time."""

    def __init__(self, objective: Objective, job: Job) -> None:
        self._objective, self._layout, self._job = objective, objective.layout, job
        space, task = self._layout.space, job.task
        self._now = space.problem.horizon.start
        self._deadline = task.deadline if (task.deadline or 0) > self._now else None
        left = max(1, due_of(job) - max(self._now, job.release))
        self._days = sorted({space.day(room.start) for room in job.rooms.spans if room.start < due_of(job)})
        hurried = task.kind == "todo" and not task.optional
        self._rate = (DELAY + hurried * DEADLINE_DELAY * DAY / max(DAY, left)) / DAY
        self._pace = _pace(job, len(self._days)) if job.chunk else inf

    def delay(self, start: int, urgent: bool) -> float:
        """Rises with time, so no later session costs less."""
        hurry = URGENT_DELAY if self._job.task.urgent else CARRIED_DELAY * urgent
        return (self._rate + hurry / DAY) * (start - self._now)

    def pricer(self, opening: Opening, usual: int, urgent: bool, is_new: bool) -> Pricer:
        """Infinite where an optional job may not go. A block that is not new stays even if its day has filled up."""
        job, task, layout = self._job, self._job.task, self._layout
        day = layout.space.day_span(layout.space.day(opening[0]))
        if is_full(layout, job, day) and task.optional:
            return lambda start, end: inf
        base = OVER_ALLOWANCE * is_full(layout, job, day)
        if is_new and usual <= SMALL_MINUTES and opening[2] - opening[0] >= LONG_GAP_MINUTES:
            base += LONG_GAP
        free = sum(span.minutes for span in layout.free_spans(job, 1, day))
        own, optional, others = _minutes_of_day(layout, job, day)
        room = inf
        if task.optional and is_new and own + optional + others:  # the backlog leaves as much free as it takes
            room = min(free - AIR_MINUTES, (free - own - optional) / 2, self._pace - own)
        around, wishes = self._objective.pricer(job, opening, share=0), self._objective.wishes(job)

        gap, claims = layout.space.gap, layout.space.claims.within(opening[0], opening[2]) if urgent else ()

        def price(start: int, end: int) -> float:
            minutes = end - start
            if minutes > room:
                return inf
            cost = base + around(start, end) + self.delay(start, urgent) + self._lateness(end)
            cost -= YIELDED * sum(c.price for c in claims if c.yields and c.span.overlaps(Span(start - gap, end + gap)))
            if is_new:  # these shift from day to day, which is no reason to move
                cost += AIR_MINUTE * min(minutes, max(0, AIR_MINUTES - free + minutes))
                cost += OVER_PACE_MINUTE * min(minutes, max(0, own + minutes - self._pace))
            return cost + (scrap_price(minutes, usual) if job.chunk else wishes.length_cost(minutes))

        return price

    def _lateness(self, end: int) -> float:
        if self._deadline is None:
            return 0.0
        if end > self._deadline:
            return LATE + (end - self._deadline) / 10
        spare_days = len(self._days) - bisect_right(self._days, self._layout.space.day(end - 1))
        return LAST_DAYS[spare_days] if spare_days < len(LAST_DAYS) and not self._job.task.optional else 0.0


def is_full(layout: Layout, job: Job, day: Span) -> bool:
    """Whether the day has as many blocks as the job's allowance lets it have."""
    group = job.task.allowance
    if (limit := layout.space.allowances.get((group, day.start))) is None:
        return False
    return sum(other.task.allowance == group for other, _ in layout.blocks_in(day)) >= limit


def _minutes_of_day(layout: Layout, job: Job, day: Span) -> tuple[int, int, int]:
    """Of the job itself; and, in its hours, of other optional jobs and of the other ToDos."""
    own = optional = others = 0
    for other, span in layout.blocks_in(day):
        if other is job:
            own += span.minutes
        elif other.task.kind == "todo" and job.rooms.holds(span):
            optional += span.minutes * other.task.optional
            others += span.minutes * (not other.task.optional)
    return own, optional, others


def _pace(job: Job, open_days: int) -> float:
    """The minutes a day that are right for it: even for a quota, and well ahead of a deadline."""
    task, needed = job.task, job.ideal / max(1, open_days)
    if task.optional and task.deadline:  # beyond the horizon; five days in seven are taken to be open
        needed = job.ideal * 7 / 5 * DAY / (task.deadline - job.release)
    elif task.optional or task.urgent:
        return OPTIONAL_PACE if task.optional else FULL_PACE
    ahead = min(FULL_PACE, PACE_MARGIN * needed) if task.kind == "todo" else 0
    return max(needed, ahead, SESSION_MINUTES, job.chunk)
