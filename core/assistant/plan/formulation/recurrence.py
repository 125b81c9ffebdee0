"""On which days a habit is due."""

import calendar
import datetime as dt
import re

from core.domain.item import Item
from core.domain.time import ONE_DAY, each_day, monday_of, weekday_of

_OCCURRENCE_ID = re.compile(r"-(\d{8})$")


def occurrence_id(habit: Item, day: dt.date) -> str:
    return f"{habit.id}-{day:%Y%m%d}"


def weekly_id(habit: Item, monday: dt.date, number: int) -> str:
    return f"{occurrence_id(habit, monday)}w{number}"


def occurrence_day(task_id: str) -> dt.date | None:
    """The inverse of `occurrence_id`."""
    match = _OCCURRENCE_ID.search(task_id)
    return dt.date.fromisoformat(match[1]) if match else None


def is_weekly(habit: Item) -> bool:
    """Whether the planner chooses its days."""
    if habit.times_per_week:
        return habit.times_per_week < (len(habit.weekdays) or 7)
    return habit.period == "week" and not habit.weekdays and not habit.date


def days_of(habit: Item, first: dt.date, stop: dt.date) -> list[dt.date]:
    """The days on which it is due or, for a weekly habit, on which it may be."""
    begins, ends = _begins(habit, first), habit.until or habit.due
    days = each_day(max(first, begins), min(stop, ends + ONE_DAY) if ends else stop)
    return [day for day in days if _repeats_on(habit, begins, day)]


def times_in_week(habit: Item, monday: dt.date) -> int:
    """A weekly habit that begins or ends in midweek asks for its share of that week."""
    days = len(days_of(habit, monday, monday + 7 * ONE_DAY))
    if not is_weekly(habit):
        return days
    times, ends = habit.times_per_week or 1, habit.until or habit.due
    if ends and monday <= _begins(habit, monday) <= ends < monday + 7 * ONE_DAY:  # "three times this week"
        return min(times, days)
    return int(times * days / (len(habit.weekdays) or 7) + 0.5)


def _begins(habit: Item, otherwise: dt.date) -> dt.date:
    return habit.date or habit.earliest or habit.created or otherwise


def _repeats_on(habit: Item, begins: dt.date, day: dt.date) -> bool:
    if habit.weekdays and weekday_of(day) not in habit.weekdays:
        return False
    if habit.period == "day":
        return (day - begins).days % habit.interval == 0
    if habit.period == "week":
        any_day = habit.weekdays or habit.times_per_week or not habit.date
        in_week = (monday_of(day) - monday_of(_first_match(habit, begins))).days // 7 % habit.interval == 0
        return in_week and (bool(any_day) or day.weekday() == begins.weekday())
    if habit.period in ("month", "year"):
        months = (day.year - begins.year) * 12 + day.month - begins.month
        in_month = months % (habit.interval * (12 if habit.period == "year" else 1)) == 0
        return in_month and _same_day_of_month(habit, begins, day)
    return True


def _first_match(habit: Item, begins: dt.date) -> dt.date:
    week = each_day(begins, begins + 7 * ONE_DAY)
    return next(day for day in week if not habit.weekdays or weekday_of(day) in habit.weekdays)


def _same_day_of_month(habit: Item, begins: dt.date, day: dt.date) -> bool:
    """The 31st means a shorter month's last day. With weekdays, "the second Tuesday" is meant; a fifth is the last."""
    last = calendar.monthrange(day.year, day.month)[1]
    if not habit.weekdays:
        return day.day == min(begins.day, last)
    ordinal = (_first_match(habit, begins).day - 1) // 7
    return (day.day - 1) // 7 == ordinal or (ordinal == 4 and day.day + 7 > last)
