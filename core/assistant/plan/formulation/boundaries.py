"""Work keeps to working hours, and personal things keep out of them."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from core.assistant.plan.formulation.closures import Closures
from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.sense import Guess
from core.domain.settings import Shift
from core.domain.time import ALWAYS, DAY_MINUTES, ONE_DAY, Span, clock_span, difference, each_day, union, weekday_of

SHORT_ERRAND_MINUTES = 30
_LUNCH_BREAK = (dt.time(12), dt.time(14))
_EDGE_MINUTES = 60


def spans_of(shifts: Iterable[Shift], days: Iterable[dt.date], zone: dt.tzinfo) -> list[Span]:
    """The shifts that begin on those days."""
    named = [(weekday_of(day), day) for day in days]
    return union(clock_span(day, s.start, s.end, zone) for s in shifts for name, day in named if name == s.weekday)


class Boundaries:
    def __init__(self, situation: Situation, closures: Closures) -> None:
        self._situation, self._closures = situation, closures
        self._settings, self._zone = situation.state.settings, situation.zone

    def at_work(self, days: Sequence[dt.date]) -> list[Span]:
        """The job's hours, but for time off."""
        return difference(self._job(days), list(self._closures.without_work(days)))

    def for_work(self, days: Sequence[dt.date]) -> list[Span]:
        return spans_of(self._settings.hours_for("work"), days, self._zone)

    def for_personal(self, guess: Guess, days: Sequence[dt.date], minutes: int) -> Iterator[list[Span]]:
        """From the widest to the narrowest. Each holds only if it leaves room."""
        at_work = self.at_work([days[0] - ONE_DAY, *days]) if days else []
        if guess.boundary == "office":
            if minutes > SHORT_ERRAND_MINUTES and at_work:
                yield difference([Span(start, end + minutes) for start, end in self._starts(guess, days)], at_work)
        elif guess.boundary == "lunch":
            yield difference([ALWAYS], difference(at_work, self._lunches(days)))
        else:
            yield difference([ALWAYS], at_work)
            time_off = difference(self._job(days), at_work)
            yield union([*spans_of(self._settings.hours_for("personal"), days, self._zone), *time_off])

    def least_disturbing(self, guess: Guess, days: Sequence[dt.date], minutes: int) -> list[Span]:
        """The usual starts of what needs an open office: at lunchtime, at an edge of the job, or outside it."""
        cores = [Span(start + _EDGE_MINUTES, end - _EDGE_MINUTES) for start, end in self.at_work(days)]
        cores = difference([core for core in cores if core.minutes > 0], self._lunches(days))
        open_days = [day for day in days if day.weekday() < 5 or not guess.business_days]
        return difference(self._starts(guess, open_days), [Span(start - minutes + 1, end) for start, end in cores])

    def names_its_time(self, item: Item, days: Sequence[dt.date]) -> bool:
        """The user said when, in a way that may lie outside working hours. A deadline does not say when."""
        clocks = (item.not_before, item.not_after, item.end, None if item.due else item.due_time)
        if item.part_of_day or any(clock is not None for clock in clocks):
            return True
        if any(wait.most is not None for wait in item.waits):
            return True
        if item.each:  # a few minutes before an early meeting, but not two hours
            same_day = not item.next_day and all(wait.least < DAY_MINUTES for wait in item.waits)
            return same_day and (bool(item.waits) or (item.min_minutes or 0) <= _EDGE_MINUTES // 2)
        if any(name.casefold() == "work" or self._situation.advisor(name).ideal_start for name in item.names):
            return True  # "after dinner"
        if item.kind == "habit":
            return bool(item.weekdays) or len(days) == 1
        if item.earliest and item.due:  # "this weekend"
            return not self.for_work(
                list(each_day(item.earliest, min(item.due, item.earliest + 6 * ONE_DAY) + ONE_DAY))
            )
        return list(days) == [item.date]

    def outgrows_the_week(self, item: Item) -> bool:
        """It repeats on more days than have working hours."""
        return (item.times_per_week or 0) > len({shift.weekday for shift in self._settings.hours_for("work")})

    def _job(self, days: Sequence[dt.date]) -> list[Span]:
        return spans_of(self._settings.job_hours, days, self._zone)

    def _lunches(self, days: Sequence[dt.date]) -> list[Span]:
        return [clock_span(day, *_LUNCH_BREAK, self._zone) for day in days]

    def _starts(self, guess: Guess, days: Sequence[dt.date]) -> list[Span]:
        return union(clock_span(day, *clocks, self._zone) for day in days for clocks in guess.starts)
