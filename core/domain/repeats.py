"""The days on which a habit or a task list's ToDo repeats, as dateutil's recurrence rules."""

import datetime as dt
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from core.domain.item import LAST, YEARS, Item, Recurrence
from core.domain.public_holidays import is_working_day
from core.domain.time import MIDNIGHT, ONE_DAY, WEEKDAYS, Weekday, each_day, weekday_of

if TYPE_CHECKING:
    from dateutil.rrule import rrule

WORKING_WEEK = WEEKDAYS[:5]
_SHORTEST_MONTH = 28


def repeat_days(habit: Item, begins: dt.date, first: dt.date, stop: dt.date, country: str | None) -> list[dt.date]:
    """Those from `first` up to `stop`, of a series that is counted from `begins`."""
    first = max(first, begins)
    days = list(each_day(first, stop))
    if habit.period and days:
        since, until = (dt.datetime.combine(day, MIDNIGHT) for day in (days[0], days[-1]))
        days = sorted({one.date() for rule in _rules(habit, begins) for one in rule.between(since, until, inc=True)})
        if _counts_working_days(habit):
            days = [day for day in days if _is_nth_working_day(day, habit.positions, country)]
    # As filters, since dateutil searches to the year 9999 for a rule that never comes true.
    return [day for day in days if _is_on(habit.weekdays, day) and (not habit.months or day.month in habit.months)]


def one_interval_after(habit: Item, day: dt.date) -> dt.date:
    from dateutil.relativedelta import relativedelta

    step: dict[str, Any] = {f"{habit.period or 'day'}s": habit.interval}
    later: dt.date = day + relativedelta(**step)
    return later


def days_after(recurs: Recurrence, day: dt.date) -> Iterator[dt.date]:
    """Those of its later repeats."""
    from dateutil.rrule import rrulestr

    last = recurs.last or dt.date(YEARS[-2], 1, 1)
    for moment in rrulestr(recurs.rule, dtstart=dt.datetime.combine(recurs.day, MIDNIGHT)):
        if moment.date() > last:
            return
        if moment.date() > day and moment.date() not in recurs.skipped:
            yield moment.date()


def repeated_on(todo: Item, recurs: Recurrence, day: dt.date) -> Item:
    """The open repeat of that day."""
    earliest, due = (None if days is None else day + days * ONE_DAY for days in (recurs.starts, recurs.due))
    recurs = recurs._replace(day=day, skipped=tuple(one for one in recurs.skipped if one > day))
    return replace(todo, recurs=recurs, earliest=earliest, due=due, date=None, done=None, percent_done=0)


def _is_on(weekdays: tuple[Weekday, ...], day: dt.date) -> bool:
    return not weekdays or weekday_of(day) in weekdays


def _counts_working_days(habit: Item) -> bool:
    by_month = habit.period in ("month", "year") and not habit.times_per_month
    return by_month and bool(habit.positions) and habit.weekdays == WORKING_WEEK


def _is_nth_working_day(day: dt.date, positions: tuple[int, ...], country: str | None) -> bool:
    days = _working_days(day.replace(day=1), country)
    return day in days and (days.index(day) + 1 in positions or days.index(day) - len(days) in positions)


@lru_cache
def _working_days(first: dt.date, country: str | None) -> list[dt.date]:
    month = (day for day in each_day(first, first + 31 * ONE_DAY) if day.month == first.month)
    return [day for day in month if is_working_day(day, country)]


def _rules(habit: Item, begins: dt.date) -> Iterator["rrule"]:
    from dateutil import rrule as r

    first_match = next(day for day in each_day(begins, begins + 7 * ONE_DAY) if _is_on(habit.weekdays, day))
    if habit.period == "day":
        yield r.rrule(r.DAILY, begins, habit.interval)
    elif habit.period == "week":
        any_day = habit.weekdays or habit.times_per_week or not habit.date
        yield r.rrule(r.WEEKLY, first_match, habit.interval, wkst=r.MO, byweekday=range(7) if any_day else None)
    else:
        for part in _days_in_month(habit, begins, first_match):
            if habit.period == "month":
                yield r.rrule(r.MONTHLY, begins, habit.interval, **part)
            else:
                for month in habit.months or [begins.month]:
                    yield r.rrule(r.YEARLY, begins, habit.interval, bymonth=month, **part)


def _days_in_month(habit: Item, begins: dt.date, first_match: dt.date) -> Iterator[dict[str, Any]]:
    """What the habit leaves out comes from its first day. A short month's last day stands in for those it lacks."""
    numbers = [WEEKDAYS.index(day) for day in habit.weekdays]
    if habit.times_per_month or _counts_working_days(habit):
        yield {"byweekday": range(7)}
    elif numbers and not habit.month_days:
        positions = [LAST if nth > 4 else nth for nth in habit.positions or [(first_match.day + 6) // 7]]
        yield from ({"byweekday": number, "bysetpos": positions} for number in numbers)
    else:
        for number in habit.month_days or [begins.day]:
            yield {"bymonthday": (number, LAST), "bysetpos": 1} if number > _SHORTEST_MONTH else {"bymonthday": number}
