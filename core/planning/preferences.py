"""Turns common sense about titles into preferences, which never cost a task its place."""

import datetime as dt
from dataclasses import replace
from functools import cache, partial

from core.domain.problem import Problem, Task
from core.domain.sense import Advisor, ClockRange, Guess
from core.domain.time import ONE_DAY, Span, clock_span, day_of, each_day, minute_at

_WAKING_HOURS = ClockRange(dt.time(8), dt.time(21))
_SATURDAY = 5


def with_preferences(problem: Problem, advisor: Advisor) -> Problem:
    """Fills in what each task lacks and changes nothing else, so doing it twice does no harm."""
    guess_for = cache(advisor)
    day_at = cache(lambda minute: day_of(minute, problem.zone))

    starts_for = cache(partial(_starts, zone=problem.zone))

    def filled(task: Task) -> Task:
        good, ideal = task.good_starts, task.ideal_starts
        if not ideal and task.windows != ():
            windows = task.windows or (problem.horizon,)
            opens = max(problem.horizon.start, min(windows).start)
            closes = min(problem.horizon.end, max(window.end for window in windows))
            usual, ideal = starts_for(guess_for(task.title), day_at(opens), day_at(closes))
            if good and good is not usual:
                ideal = tuple(start for start in ideal if any(span.start <= start <= span.end for span in good))
            good = good or usual
        minutes = task.ideal_minutes or _ideal_minutes(task, guess_for(task.title))
        return replace(task, ideal_minutes=minutes, good_starts=good, ideal_starts=ideal)

    return replace(problem, tasks=tuple(map(filled, problem.tasks)))


def _ideal_minutes(task: Task, guess: Guess) -> int:
    least, most = task.min_minutes, task.max_minutes
    if least is not None and most is not None and (guess.basis == "default" or guess.minutes <= least):
        middle = (least + most) // 2  # whoever names a range does not expect its lower end every time
        return next((tidy for step in (15, 5) if (tidy := middle - middle % step) > least), least)
    return min(max(guess.minutes, least or 1), most or max(guess.minutes, least or 1))


def _starts(guess: Guess, first: dt.date, last: dt.date, zone: dt.tzinfo) -> tuple[tuple[Span, ...], tuple[int, ...]]:
    ranges = guess.starts or (guess.window or _WAKING_HOURS,)
    if any(end <= start for start, end in ranges):
        first -= ONE_DAY  # last night's range reaches into this day
    days = list(each_day(first, last + ONE_DAY))
    if guess.business_days:
        days = [day for day in days if day.weekday() < _SATURDAY] or days
    good = tuple(sorted(clock_span(day, start, end, zone) for day in days for start, end in ranges))
    if guess.ideal_start is not None:
        return good, tuple(minute_at(day, guess.ideal_start, zone) for day in days)
    if len(ranges) > 1:  # the first range is the best
        return good, tuple(sum(clock_span(day, *ranges[0], zone)) // 2 for day in days)
    return good, ()
