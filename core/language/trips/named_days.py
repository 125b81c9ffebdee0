"""Days that a request names without their numbers: "next Friday", "the last weekend of May", "Easter"."""

import datetime as dt
import re
from collections.abc import Iterator

from dateutil.easter import easter

from core.domain.time import ONE_DAY, each_day, monday_of
from core.language.trips.words import MONTH, MONTHS, WEEKDAY, Remaining

Period = tuple[dt.date, dt.date | None]  # the first day, and the last if the name gives one

NEAR = (
    r"\b(?:day after tomorrow|tomorrow|today|tonight|(?:in|(?=\w+ \w+ from (?:now|today))) ?(?P<count>\d{1,3}|a)"
    r" (?P<unit>day|week)s?\b(?: from (?:now|today))?"
    rf"|(?P<week_on>a week (?:on|from) )?(?P<next>next )?(?P<weekday>{WEEKDAY}"
    r"|weekend)\b(?P<after_next> after next)?(?: (?:of )?next week)?|next week\b)"
)
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_PART_OF_A_MONTH = (
    rf"\b(?:(?P<nth>[1-5])(?:st|nd|rd|th)|last|final) (?:(?P<count>[1-9]\d?) days|(?P<unit>weekend|week|day|{WEEKDAY}))"
    rf" (?:of|in) (?P<month>{MONTH})\b(?:,? (?P<year>20\d\d)\b)?"
)
_FEASTS = {
    "christmas eve": "december 24",
    "christmas day": "december 25",
    "boxing day": "december 26",
    "new year'?s eve": "december 31",
    "new year'?s day": "january 1",
    "valentine'?s day": "february 14",
    "halloween": "october 31",
}
_FROM_EASTER = {"good friday": -2, "easter saturday": -1, "easter sunday": 0, "easter monday": 1}
_UNKNOWN_WEEKEND = (
    rf"\b(?:{MONTH}|holiday|day|christmas|thanksgiving|some|any) weekend"
    rf"|weekend\b[^.;]*\b(?:(?:in|of|this|next) (?:{MONTH}|(?:the )?(?:summer|winter|spring|autumn|fall)|month)"
    r"|sometime)\b"
)


def with_feasts_as_dates(text: str, today: dt.date) -> str:
    for feast, date in _FEASTS.items():
        text = re.sub(rf"\b{feast}\b", date, text)
    for feast, offset in _FROM_EASTER.items():
        text = re.sub(rf"\b{feast}\b", str(_next_easter(today) + offset * ONE_DAY), text)
    return text


def take_period(text: Remaining, today: dt.date) -> Period | None:
    """The next one of that name that has not begun."""
    for match in text.take(_PART_OF_A_MONTH)[:1]:
        years = [int(match["year"])] if match["year"] else [today.year, today.year + 1]
        periods = [period for year in years for period in _part_of_month(match, year)]
        return next((period for period in periods if period[0] >= today or match["year"]), None)
    return None


def take_easter(text: Remaining, today: dt.date) -> Period | None:
    """From Good Friday to Easter Monday."""
    sunday = _next_easter(today)
    return (sunday - 2 * ONE_DAY, sunday + ONE_DAY) if text.take(r"\beaster\b(?: weekend)?") else None


def is_open_weekend(text: str) -> bool:
    """Whether "weekend" stands for one that only the user knows, as in "a weekend in May"."""
    return bool(re.search(_UNKNOWN_WEEKEND, text))


def near_day(match: re.Match[str], today: dt.date, earliest: dt.date) -> dt.date:
    if match["count"]:
        return today + int(match["count"].replace("a", "1")) * (7 if match["unit"] == "week" else 1) * ONE_DAY
    if not match["weekday"]:
        ahead = {"day after tomorrow": 2, "tomorrow": 1, "next week": 7 - today.weekday()}
        return today + ahead.get(match[0], 0) * ONE_DAY
    weekday = _WEEKDAYS.index(match["weekday"].replace("weekend", "sat")[:3])
    if earliest == today and (match["next"] or "next week" in match.string):
        return monday_of(today) + (7 + weekday) * ONE_DAY
    return earliest + ((weekday - earliest.weekday()) % 7 + 7 * bool(match["week_on"] or match["after_next"])) * ONE_DAY


def _next_easter(today: dt.date) -> dt.date:
    sundays: list[dt.date] = [easter(today.year), easter(today.year + 1)]
    return next(sunday for sunday in sundays if sunday > today)


def _part_of_month(match: re.Match[str], year: int) -> Iterator[Period]:
    first = dt.date(year, MONTHS.index(match["month"][:3]) + 1, 1)
    days = [day for day in each_day(first, first + 31 * ONE_DAY) if day.month == first.month]
    unit, index = match["unit"] or "days", int(match["nth"] or 0) - 1
    if unit in ("day", "days", "week"):
        length = int(match["count"] or (7 if unit == "week" else 1))
        part = days[index * length :][:length] if index >= 0 else days[-length:]
        yield from [(part[0], None if unit == "day" else part[-1])] if part else []
        return
    weekday = _WEEKDAYS.index(unit.replace("weekend", "sat")[:3])
    for day in [day for day in days if day.weekday() == weekday][index:][:1]:
        yield day, day + ONE_DAY if unit == "weekend" else None
