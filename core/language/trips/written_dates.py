"""Dates that a request writes out, in words or numbers, and the days of the calendar that they stand for."""

import datetime as dt
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

from core.domain.errors import InvalidInput
from core.domain.time import ONE_DAY, day_text
from core.domain.trip import MAX_DAYS
from core.language.trips.words import MONTH, MONTHS, WEEKDAY, Remaining
from core.language.values.money import CURRENCY

_USUAL_LENGTH = 7 * ONE_DAY  # "30th to 2nd" crosses a month's end, and "18th to 16th" is a slip

_UNIT = (
    rf"[ -]?(?:days?\b|nights?\b|weeks?\b|people|persons?|adults?|kids|child|cit[iy]|of us|travell?ers?|pax"
    rf"|{CURRENCY}(?! ?\d))"
)
_TH = r"(?:st|nd|rd|th)"
_START = r"(?<![\w$€£¥])(?<!\d[.,:])"
_M = rf"(?P<month>{MONTH})(?![a-z])\.?"
_YEAR = rf"(?:(?:,? (?:of |in )?|[,-])(?P<year>20\d\d|'\d\d)(?!\d|[.,]\d|{_UNIT}| budget(?! of|:| is| ?\W?\d)))?"
_UNTIL = (
    r"(?: ?[-/] ?| (?:to|through(?: to)?|thru|until|till?|and) "
    rf"|(?:, ?\d\d?{_TH}?)+,? (?:and )?)(?:{WEEKDAY},? )?(?:the )?"
)


def _day(name: str) -> str:
    return rf"(?P<{name}>\d\d?)(?:{_TH}\b|\b(?![.,:]\d\d\d?\b|{_UNIT}))"


_NAMED = (
    rf"{_START}{_day('day')}(?:{_UNTIL}{_day('until')})? of {_M}{_YEAR}",
    rf"{_START}{_day('day')}-{_M}(?! \d\d?(?:{_TH})?\b(?!{_UNIT})){_YEAR}",
    rf"\b(?<!\d(?:st|nd|rd|th) ){_M} ?(?:the )?{_day('day')}(?:{_UNTIL}{_day('until')}(?!\.? ?{MONTH}\b))?"
    rf"(?!\.? {MONTH}\b(?! \d)){_YEAR}",
    rf"{_START}(?P<day>\d\d?)(?:{_TH}|\.)?(?:{_UNTIL}(?P<until>\d\d?)(?:{_TH}|\.)?)? ?{_M}{_YEAR}",
)
_ISO = rf"{_START}(?P<year>(?:19|2[01])\d\d)[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)(?!\d)"
_DAYS_OF_A_MONTH = (  # "14.-16.5.", "14-16/05"
    rf"{_START}(?<![-/])(?P<day>\d\d?)\.? ?- ?(?P<until>\d\d?)[./](?P<month>0?[1-9]|1[0-2])\b"
    r"(?:[./](?P<year>(?:20)?\d\d)\b)?(?![/\d])"
)
_NUMERIC = (
    rf"{_START}(?P<a>\d\d?)(?P<mark>[/.-])(?P<b>\d\d?)(?P=mark)(?P<year>(?:19|2[01])?\d\d)(?![\d/]|\.\d)",
    rf"{_START}(?P<a>\d\d?)(?P<mark>/|\.(?=\d\d?\.(?:\W|$)))(?P<b>\d\d?)(?![\d/]"
    rf"|{_UNIT})(?:-(?P<until>\d\d?)(?![\d/.]))?{_YEAR}",
)
_BARE = rf"{_START}(?P<day>\d\d?){_TH}\b(?! (?:day|night|time|trip|visit|class|city|stop|birthday|\w* ?anniversary))"


class Written(NamedTuple):
    at: int
    day: int
    month: int | None = None
    year: int | None = None
    numeric: str = ""  # as typed, if day and month may be the other way round


def take_written(text: Remaining) -> list[Written]:
    found = [*_take_numeric(text), *_take_named(text)]
    found += [Written(m.start(), int(m["day"]), None, _year(m)) for m in text.take(_BARE + _YEAR) if _is_date(m)]
    return sorted(found, key=lambda date: date.at)


def _take_numeric(text: Remaining) -> list[Written]:
    found = [Written(m.start(), int(m["day"]), int(m["month"]), int(m["year"])) for m in text.take(_ISO)]
    for m in text.take(_DAYS_OF_A_MONTH):
        found += [Written(m.start(), int(m["day"])), Written(m.end(), int(m["until"]), int(m["month"]), _year(m))]
    month_first = re.search(r"\b(?:0?\d|1[0-2])\.(?:1[3-9]|[23]\d)\.20\d\d", text.text)  # points mostly mean day first
    for pattern in _NUMERIC:
        for m in text.take(pattern):
            day_first = m["mark"] == "." and not month_first
            day, month = (int(m["a"]), int(m["b"])) if day_first else (int(m["b"]), int(m["a"]))
            found.append(Written(m.start(), day, month, _year(m), "" if m["mark"] == "." else m[0]))
            found += [Written(m.end(), int(until)) for until in [m.groupdict().get("until")] if until]
    return found


def _take_named(text: Remaining) -> list[Written]:
    found = []
    for pattern in _NAMED:
        for m in text.take(pattern):
            month, until = MONTHS.index(m["month"][:3]) + 1, m.groupdict().get("until")
            month_first = m.start("month") < m.start("day")
            found.append(Written(m.start(), int(m["day"]), month if month_first or not until else None, _year(m)))
            found += [Written(m.start("until"), int(until), None if month_first else month, _year(m))] if until else []
    return found


def _is_date(bare: re.Match[str]) -> bool:
    before, after = bare.string[: bare.start()], bare.string[bare.end() :]
    cue = (
        r"(?:\b(?:the|on|from|to|until|till?|through|thru|back|home|and|(?:leav|depart|return|start)\w*"
        rf"|{WEEKDAY}) |- ?)$"
    )
    return bool(re.search(cue, before) or re.match(rf"{_UNTIL}\d\d?{_TH}", after))


def _year(match: re.Match[str]) -> int | None:
    if not match["year"]:
        return None
    year = int(match["year"].lstrip("'"))
    return year + 2000 * (year < 100)


def with_month(written: list[Written], text: Remaining) -> list[Written]:
    """The first and last date, with a month or year that stands apart: "in March 2027, from the 3rd to the 5th"."""
    ends = [written[0], written[-1]][: len(written)]
    if not any(date.month for date in ends):
        for apart in text.take(rf"\b(?:(?<=in )|(?!may (?:be|i|we|have|need|want)\b)){_M}{_YEAR}")[:1]:
            ends[0] = ends[0]._replace(month=MONTHS.index(apart["month"][:3]) + 1, year=ends[0].year or _year(apart))
    if not any(date.year for date in ends):
        for apart in text.take(rf"\b(?:in|year|year is) (?P<year>20\d\d)\b(?!{_UNIT})")[:1]:
            ends[0] = ends[0]._replace(year=_year(apart))
    return ends


def settle(ends: list[Written], today: dt.date, ride_days: Collection[dt.date], length: int | None) -> list[dt.date]:
    readings = [ends]
    if any(date.numeric for date in ends):
        readings.append([d._replace(day=d.month or 0, month=d.day) if d.numeric else d for d in ends])
    found = [days for reading in readings if (days := _calendar_days(reading, today, ride_days))]
    for fits in (
        lambda days: 0 <= (days[-1] - days[0]).days < MAX_DAYS - 3,
        lambda days: days[0] in ride_days,
        lambda days: (days[-1] - days[0]).days + 1 == length,
    ):
        found = list(filter(fits, found)) or found
    if not found:
        raise InvalidInput("One of the trip's dates is not in the calendar. Write them like 16 to 18 March 2027.")
    if found[0] != found[-1]:
        either = " or ".join(day_text(days[0]) for days in found)
        raise InvalidInput(f'"{ends[0].numeric or ends[-1].numeric}" could be {either}. Write the month as a word.')
    return found[0]


def _calendar_days(ends: list[Written], today: dt.date, ride_days: Collection[dt.date]) -> list[dt.date]:
    """What one date leaves out comes from the other, so that the trip is short and does not lie in the past."""
    anchor = max(ends, key=lambda date: (date.month is not None, date.year is not None))
    year = anchor.year or next((date.year for date in ends if date.year), None)
    years = [year] if year else sorted({today.year, today.year + 1, *(day.year for day in ride_days)})
    possible = list(_matching(anchor, years))
    if not possible:
        return []
    known = min(possible, key=lambda day: (day not in ride_days, day < today, abs(day - today)))
    if len(ends) == 1:
        return [known]
    forward = anchor is ends[0]
    other = ends[forward]
    stated = other.year and other.month
    nearby = _matching(other, [other.year] if other.year and stated else range(known.year - 1, known.year + 2))
    partner = min(nearby, key=lambda day: abs(day - known - (1 if forward else -1) * _USUAL_LENGTH), default=None)
    return [] if partner is None else [known, partner] if forward else [partner, known]


def _matching(date: Written, years: Collection[int]) -> Iterator[dt.date]:
    for year in years:
        for month in range(1, 13) if date.month is None else [date.month]:
            with suppress(ValueError):
                yield dt.date(year, month, date.day)
