"""Public holidays and working days. A country is an ISO code, perhaps with a region: DE or DE-BY.

The `holidays` library is loaded only once a country is set or a holiday is named.
"""

import datetime as dt
import re
from collections.abc import Mapping
from functools import cache
from typing import TYPE_CHECKING

from core.domain.errors import InvalidInput
from core.domain.time import ONE_DAY

if TYPE_CHECKING:
    from holidays import HolidayBase

# Many countries keep these, each on a day of its own, so one country's date cannot stand in for another's.
_LOCAL = frozenset({"Father's Day", "Independence Day", "Labor Day", "Mother's Day"})


@cache
def countries() -> Mapping[str, str]:
    """Their names, by code."""
    from holidays.registry import COUNTRIES

    return {code: re.sub("(?<=[a-z])(?=[A-Z])", " ", name) for name, code, *_ in COUNTRIES.values()}


def regions(country: str) -> Mapping[str, str]:
    """The names of those with holidays of their own, by code."""
    calendar = _calendar(country)
    names = {code: name for name, code in reversed(calendar.subdivisions_aliases.items())}
    return {code: names.get(code, code) for code in calendar.subdivisions}


def country_code(typed: str) -> str:
    """Of such as "de-by", "Germany" or "Germany, Bayern"."""
    country, region = (part.strip() for part in [*re.split("[-,]", typed, maxsplit=1), ""][:2])
    if not (code := _code("GB" if country.upper() == "UK" else country, countries())):
        raise InvalidInput(f'No holidays are known for "{typed}". Give a country such as Japan, US or DE-BY.')
    if not region:
        return code
    if not (part := _code(region, regions(code))):
        choices = ", ".join(regions(code)) or "none"
        raise InvalidInput(f'{countries()[code]} has no region "{region}". Its regions are: {choices}.')
    return f"{code}-{part}"


def holiday_on(day: dt.date, country: str | None) -> str | None:
    """The name of the public holiday. Without a country there are none."""
    return _days_off(country, day.year).get(day) if country else None


def is_working_day(day: dt.date, country: str | None) -> bool:
    return day.weekday() < 5 and not holiday_on(day, country)


def plus_working_days(day: dt.date, count: int, country: str | None) -> dt.date:
    step = ONE_DAY if count > 0 else -ONE_DAY
    for _ in range(abs(count)):
        day += step
        while not is_working_day(day, country):
            day += step
    return day


def next_holiday(name: str, origin: str, since: dt.date, country: str | None) -> dt.date:
    """By the library's English name: in the user's country if that keeps it, or else in the country `origin`."""
    for where in [country] if country and name in _LOCAL else filter(None, (country, origin)):
        days = _calendar(where, (since.year, since.year + 1), observed=False, festive=True).get_named(name, "iexact")
        firsts = [day for day in days if day >= since and day - ONE_DAY not in days]
        if firsts:
            return min(firsts)
    raise InvalidInput(f"Dayloom does not know when {name} is{f' in {country}' if country else ''}. Give the date.")


def _code(typed: str, names: Mapping[str, str]) -> str | None:
    return next((code for code, name in names.items() if typed.casefold() in (code.casefold(), name.casefold())), None)


@cache
def _days_off(country: str, year: int) -> Mapping[dt.date, str]:
    return dict(_calendar(country, (year,)))


@cache
def _calendar(code: str, years: tuple[int, ...] = (), *, observed: bool = True, festive: bool = False) -> "HolidayBase":
    """`observed` adds the weekdays that make up for a holiday at a weekend, and `festive` the days that are not off."""
    from holidays import country_holidays

    country, _, region = code.partition("-")
    categories = _calendar(country).supported_categories if festive else None
    try:
        return country_holidays(
            country, region or None, years, expand=False, observed=observed, language="en_US", categories=categories
        )
    except NotImplementedError:
        raise InvalidInput(f'No holidays are known for "{code}". Choose another country in the settings.') from None
