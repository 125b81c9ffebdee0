"""English questions about where the time went. Their days lie in the past, unlike all others."""

import datetime as dt

from core.domain.time import ONE_DAY, monday_of
from core.language.engine.parser import Table, same
from core.language.requests.pieces import Here
from core.language.requests.values import Days, TimeSpent
from core.language.values.days import LAST, Day


def _week(here: Here, back: int) -> Days:
    monday = monday_of(here.today) - 7 * back * ONE_DAY
    return Days(monday, monday + 6 * ONE_DAY)


def _month(here: Here, back: int) -> Days:
    return Days(*(here.date(Day(months=-back, number=number)) for number in (1, LAST)))


def _weekday(here: Here, weekday: int, least: int = 0) -> dt.date:
    return here.today - ((here.today.weekday() - weekday - least) % 7 + least) * ONE_DAY


def _date(here: Here, day: Day) -> dt.date:
    """The latest that fits."""
    fitting = (day.on(here.today - weeks * 7 * ONE_DAY) for weeks in range(54 if day.months is None else 0))
    return next((one for one in fitting if one <= here.today), here.date(day))


def _up_to_today(here: Here, first: dt.date) -> Days | None:
    return Days(first, here.today) if first <= here.today else None


def _last_days(here: Here, count: int) -> Days | None:
    return _up_to_today(here, here.date(Day(days=1 - count)))


def _spent(subject: str, days: Days | None) -> TimeSpent:
    return TimeSpent(subject, days)


TABLE: Table = {
    "PAST_DAY": {
        "HERE today": lambda here: here.today,
        "HERE yesterday": lambda here: here.today - ONE_DAY,
        "HERE [this] WEEKDAY": _weekday,
        "HERE last WEEKDAY": lambda here, weekday: _weekday(here, weekday, 1),
        "HERE MONTH_DAY": _date,
    },
    "WEEKS_BACK": {"(this|the|my) week": 0, "(last|previous) week": 1, "the week before last": 2},
    "SOME_PAST_DAYS": {
        "HERE WEEKS_BACK": _week,
        "HERE COUNT (week|weeks) ago": _week,
        "HERE this month": lambda here: _month(here, 0),
        "HERE (last|previous) month": lambda here: _month(here, 1),
        "HERE MONTH": lambda here, month: _month(here, (here.today.month - month) % 12),
        "HERE this year": lambda here: _up_to_today(here, here.today.replace(month=1, day=1)),
        "HERE [the] (last|past) DAY_COUNT": _last_days,
        "HERE (the last|[the] past) week": lambda here: _last_days(here, 7),
        "HERE (the last|[the] past) month": lambda here: _last_days(here, 30),
        "HERE since PAST_DAY": _up_to_today,
        "PAST_DAY": Days.of,
    },
    "PAST_DAYS": {"[on|in|over|during|for] SOME_PAST_DAYS [<in_all>] | <in_all> SOME_PAST_DAYS": same},
    "SPENT_ON": {
        "[<the>] <meetings>": "meetings",
        "[<the>] <all_todos>": "todos",
        "[<the>] UNDATED_NAME project | [<the>] project UNDATED_NAME": same,
        "<the> UNDATED_NAME": same,
        "UNDATED_NAME": same,
    },
    "UNDATED_NAME": {"HERE (!((PAST_DAYS|<in_all>) <finished>|<finished>) TOKEN)+": Here.words},
    "REQUEST": {
        """<how_long> <i_spent> [<in_all>] <spent_on> SPENT_ON [PAST_DAYS|<in_all>] |
        <time_spent> <spent_on> SPENT_ON [PAST_DAYS|<in_all>] |
        <how_long> (of|in) &<meetings> SPENT_ON (did i have|have i had|were there) [PAST_DAYS]""": _spent,
        "<how_long> <i_spent> PAST_DAYS <spent_on> SPENT_ON": lambda days, subject: TimeSpent(subject, days),
        "<how_long> (did i work|have i worked) [PAST_DAYS]": lambda days: TimeSpent("work", days),
        "<where_time_went> [PAST_DAYS]": lambda days: TimeSpent("", days),
    },
}
