"""On which days a habit is due."""

import calendar
import datetime as dt
import re
import zlib
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from core.domain.item import Item
from core.domain.repeats import repeat_days
from core.domain.time import ONE_DAY, clock_span, to_moment, zone_named

_OCCURRENCE_ID = re.compile(r"-(\d{8})$")


def occurrence_id(habit: Item, day: dt.date) -> str:
    return f"{habit.id}-{day:%Y%m%d}"


def anchored_id(habit: Item, anchor: str, day: dt.date) -> str:
    """It stays while the event moves within its day, whatever happens to the others."""
    return f"{habit.id}-{zlib.crc32(anchor.encode(errors='replace')):x}-{day:%Y%m%d}"


def weekly_id(habit: Item, monday: dt.date, number: int) -> str:
    return f"{occurrence_id(habit, monday)}w{number}"


def occurrence_day(task_id: str) -> dt.date | None:
    """The inverse of `occurrence_id`."""
    match = _OCCURRENCE_ID.search(task_id)
    return dt.date.fromisoformat(match[1]) if match else None


def is_weekly(habit: Item) -> bool:
    """Whether the planner chooses its days."""
    if habit.each or habit.after_done:
        return False
    if habit.times_per_week:
        return habit.times_per_week < (len(habit.weekdays) or 7)
    return habit.period == "week" and not habit.weekdays and not habit.date


def has_own_days(habit: Item) -> bool:
    """Whether its rule alone says on which days it is due."""
    depends = habit.each or habit.after_done or habit.times_per_month or habit.days_with or habit.days_without
    return not (depends or is_weekly(habit))


def days_of(habit: Item, first: dt.date, stop: dt.date, country: str | None = None) -> list[dt.date]:
    """The days on which it is due or, for a weekly habit, on which it may be. The country counts working days."""
    ends = habit.until or habit.due
    return repeat_days(habit, begins(habit, first), first, min(stop, ends + ONE_DAY) if ends else stop, country)


def times_in_week(habit: Item, monday: dt.date) -> int:
    """A weekly habit that begins or ends in midweek asks for its share of that week."""
    days = len(days_of(habit, monday, monday + 7 * ONE_DAY))
    if not is_weekly(habit):
        return days
    times, ends = habit.times_per_week or 1, habit.until or habit.due
    if ends and monday <= begins(habit, monday) <= ends < monday + 7 * ONE_DAY:  # "three times this week"
        return min(times, days)
    return int(times * days / (len(habit.weekdays) or 7) + 0.5)


def begins(habit: Item, otherwise: dt.date) -> dt.date:
    return habit.date or habit.earliest or habit.created or otherwise


def month_shares(habit: Item, first: dt.date, stop: dt.date) -> Iterator[list[dt.date]]:
    """For so many times a month: the equal parts of each month, whole, as the days in them on which it may be."""
    times = habit.times_per_month or 1
    days = days_of(habit, first.replace(day=1), stop + 31 * ONE_DAY)

    def share(day: dt.date) -> tuple[int, int]:
        return day.month, (day.day - 1) * times // calendar.monthrange(day.year, day.month)[1]

    parts = (list(part) for _, part in groupby(days, share))
    return (part for part in parts if part[-1] >= first and part[0] < stop)


def on_local_clock(
    habit: Item, first: dt.date, stop: dt.date, zone: dt.tzinfo, country: str | None
) -> list[tuple[dt.date, Item]]:
    """Its days here, each with the habit as the clock here has it. Two zones change their clocks on different days."""
    if not habit.zone or habit.start is None:
        return [(day, habit) for day in days_of(habit, first, stop, country)]
    own, found = zone_named(habit.zone), []
    for day in days_of(habit, first - 2 * ONE_DAY, stop + 2 * ONE_DAY, country):
        span = clock_span(day, habit.start, habit.end or habit.start, own)
        start, end = (to_moment(minute, zone) for minute in span)
        if first <= start.date() < stop:
            local = replace(habit, start=start.time(), end=habit.end and end.time(), zone=None)
            found.append((start.date(), local))
    return found
