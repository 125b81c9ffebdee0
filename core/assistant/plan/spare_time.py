"""The time that a ToDo could still use before its deadline, and that no equally pressing work needs.

Sets of minutes are the bits of an integer, counted from now, as each ToDo is compared with every other.
"""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

from core.assistant.plan.proposal import Proposal
from core.domain.problem import Task
from core.domain.time import ALWAYS, ONE_DAY, Span, day_of, day_span, difference, each_day


@dataclass(frozen=True)
class Spare:
    minutes: int  # if negative, so much is missing
    needed: int  # by the ToDo, and by what it waits for
    rivals: int  # what other work needs of the same time
    days_after: int  # its planned end, on which it could still be worked on


class SpareTime:
    def __init__(self, proposal: Proposal) -> None:
        self._problem = problem = proposal.formulation.problem
        self._spans, self._now = proposal.plan.spans, problem.horizon.start
        self._tasks = {task.id: task for task in problem.tasks}
        self._held = {key: self._bits(self._spans.get(key, ())) for key in self._tasks}
        self._waits = {(lag.first, lag.second): lag.least for lag in problem.lags}
        self._events = {one.id: one.span for one in problem.fixed}
        gap = problem.gap_minutes
        self._fixed = [
            Span(one.span.start - max(gap, one.before), one.span.end + max(gap, one.after)) for one in problem.fixed
        ]
        self._todos = sorted(
            (task for task in problem.tasks if task.kind == "todo" and self._held[task.id] and not task.optional),
            key=lambda task: task.deadline or ALWAYS.end,
        )
        self._room, self._ready, self._due = cache(self._find_room), cache(self._find_ready), cache(self._find_due)
        self._usable, self._stuck = cache(self._find_usable), cache(self._find_stuck)

    def of(self, key: str, deadline: int, end: int) -> Spare:
        task = self._tasks[key]
        room = self._usable(key) & self._bits([Span(self._now, deadline)])
        chain = self._earlier(task)
        related = frozenset(chain | {other.id for other in self._todos if key in other.after + other.needs})
        own, held = task.min_minutes or 0, (self._held[key] & room).bit_count()
        # It is counted among its rivals and taken off again, so that ToDos with one deadline share the work.
        taken = max(0, self._stuck(room, task.rank, related, False) - held * (not task.optional))
        minutes = room.bit_count() - taken - own
        if task.focus and self._problem.caps:
            focused = max(0, self._stuck(room, task.rank, related, True) - held * (not task.optional))
            minutes = min(minutes, self._within_caps(room) - focused - own)
        needed = own + sum(self._tasks[other].min_minutes or 0 for other in chain)
        return Spare(minutes, needed, taken, self._days_after(room, end))

    def _find_stuck(self, room: int, rank: int, related: frozenset[str], only_focus: bool) -> int:
        """The minutes that ToDos of this rank or more hold in the room, less those that they could have elsewhere."""
        rivals = [task for task in self._todos if task.rank >= rank and task.id not in related]
        rivals = [task for task in rivals if task.focus or not only_focus]
        taken = 0
        for other in rivals:
            taken |= self._held[other.id]
        stuck = moved = elsewhere = 0
        unused = ~(room | taken)
        for other in rivals:
            if held := self._held[other.id] & room:
                inside, free = held.bit_count(), self._usable(other.id) & unused
                elsewhere |= free
                leaving = min(inside, free.bit_count(), elsewhere.bit_count() - moved) if free else 0
                stuck, moved = stuck + inside - leaving, moved + leaving
        return stuck

    def _find_usable(self, key: str) -> int:
        """Its room within its order, and up to its deadline."""
        end = min(self._due(key), self._tasks[key].deadline or ALWAYS.end)
        return self._room(key) & self._bits([Span(self._ready(key), end)])

    def _find_room(self, key: str) -> int:
        """Its hours, without meetings, the habits that outrank it, and gaps that are too short for it."""
        task = self._tasks[key]
        habits = (other for other in self._problem.tasks if other.kind == "habit" and other.rank >= task.rank)
        busy = [*self._fixed, *(span for habit in habits for span in self._spans.get(habit.id, ()))]
        free = difference([self._problem.horizon] if task.windows is None else task.windows, busy)
        return self._bits(span for span in free if span.minutes >= task.shortest_block) | self._held[key]

    def _find_ready(self, key: str) -> int:
        """When all that it waits for could be over."""
        task, events = self._tasks[key], self._events
        waits = ((first, least) for (first, second), least in self._waits.items() if second == key)
        ready = max([self._now, *(events[first].end + least for first, least in waits if first in events)])
        for other in task.after + task.needs:
            room = self._room(other) & self._bits([Span(self._ready(other), self._problem.horizon.end)])
            end = self._now + _nth(room, self._tasks[other].min_minutes or 0)
            end = day_span(day_of(end - 1, self._problem.zone), self._problem.zone).end if task.next_day else end
            ready = max(ready, end + self._waits.get((other, key), 0))
        return ready

    def _find_due(self, key: str) -> int:
        """When it must be over, for what follows it to keep its own deadline."""
        waits = ((second, least) for (first, second), least in self._waits.items() if first == key)
        starts = (self._events[second].start - least for second, least in waits if second in self._events)
        due = min([self._problem.horizon.end, *starts])
        for other in self._todos:
            if key in other.after + other.needs:
                room = self._room(other.id) & self._bits([Span(self._now, self._due(other.id))])
                start = self._now + _nth(room, room.bit_count() - (other.min_minutes or 0) + 1) - 1
                due = min(due, start - self._waits.get((key, other.id), 0))
        return due

    def _earlier(self, task: Task) -> set[str]:
        found = list(task.after + task.needs)
        for key in found:
            found += [more for more in self._tasks[key].after + self._tasks[key].needs if more not in found]
        return {key for key in found if self._tasks[key].kind == "todo"}

    def _within_caps(self, room: int) -> int:
        minutes = room.bit_count()
        for cap in self._problem.caps:
            used = sum(one.span.minutes for one in self._problem.fixed if one.focus and cap.span.contains(one.span))
            minutes -= max(0, (room & self._bits([cap.span])).bit_count() - max(0, cap.minutes - used))
        return minutes

    def _days_after(self, room: int, end: int) -> int:
        zone = self._problem.zone
        days = each_day(day_of(end - 1, zone) + ONE_DAY, day_of(self._now + room.bit_length(), zone) + ONE_DAY)
        return sum(bool(room & self._bits([day_span(day, zone)])) for day in days)

    def _bits(self, spans: Iterable[Span]) -> int:
        bits = 0
        for span in spans:
            start, end = max(span.start, self._now), min(span.end, self._problem.horizon.end)
            bits |= ((1 << end - start) - 1) << start - self._now if start < end else 0
        return bits


def _nth(bits: int, count: int) -> int:
    """How many of the lowest bits hold `count` minutes; all of them if there are fewer."""
    return bisect_left(range(bits.bit_length()), count, key=lambda n: (bits & (1 << n) - 1).bit_count())
