"""English questions about where the time went. Their days lie in the past, unlike all others."""

import datetime as dt

from core.domain.time import ONE_DAY, monday_of
from core.language.requests.pieces import Here
from core.language.requests.values import Days
from core.language.values.days import LAST, Day


def past_week(here: Here, back: int) -> Days:
    monday = monday_of(here.today) - 7 * back * ONE_DAY
    return Days(monday, monday + 6 * ONE_DAY)


def months_ago(here: Here, back: int) -> Days:
    return Days(*(here.date(Day(months=-back, number=number)) for number in (1, LAST)))


def past_weekday(here: Here, weekday: int, least: int = 0) -> dt.date:
    return here.today - ((here.today.weekday() - weekday - least) % 7 + least) * ONE_DAY


def past_date(here: Here, day: Day) -> dt.date:
    """The latest that fits."""
    fitting = (day.on(here.today - weeks * 7 * ONE_DAY) for weeks in range(54 if day.months is None else 0))
    return next((one for one in fitting if one <= here.today), here.date(day))


def up_to_today(here: Here, first: dt.date) -> Days | None:
    return Days(first, here.today) if first <= here.today else None


def last_days(here: Here, count: int) -> Days | None:
    return up_to_today(here, here.date(Day(days=1 - count)))


def days_ago(here: Here, count: int) -> dt.date:
    return here.today - count * ONE_DAY


def past_month(here: Here, month: int) -> Days:
    return months_ago(here, (here.today.month - month) % 12)


def this_year(here: Here) -> Days:
    return Days(here.today.replace(month=1, day=1), here.today)
