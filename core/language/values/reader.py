"""Reads a whole string, such as a field, a cell or an argument, as one value.

`read_*` raises `InvalidInput`. `parse_*` gives what was written, or None, for callers that settle it themselves.
"""

import datetime as dt
from contextlib import suppress
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import Weekday, minutes_between, weekdays
from core.language.values.clocks import Clock
from core.language.values.days import Day
from core.language.values.locale import DateOrder, date_order

_LONGEST = 100


def read_date(text: str, today: dt.date, country: str | None = None) -> dt.date:
    """Such as "next friday", "12 March", ISO, or digits in the locale's order. No year means the next such day."""
    with suppress(ValueError):
        if (exact := dt.date.fromisoformat(text)).year in YEARS:
            return exact
    with suppress(InvalidInput):
        if day := parse_date(text, date_order()):
            return day.on(today, country)
    examples = f"Type one such as tomorrow, Fri or {today}."
    raise InvalidInput(f'"{text}" is not a date from {YEARS[0]} to {YEARS[-1]}. {examples}')


def read_clock(text: str, near: dt.time | None = None) -> dt.time:
    """Such as "9", "930" or "5.30 pm". Without am or pm it is on the 24-hour clock, or the nearer to `near`."""
    if not (clock := parse_clock(text)):
        raise InvalidInput(f'"{text}" is not a time of day. Type one such as 9:30 or 5 pm.')
    if near is None:
        return clock.as_written()
    both = clock.within("pm").time(), clock.within("am").time()
    return min(both, key=lambda time: min(minutes_between(near, time), minutes_between(time, near)))


def read_length(text: str) -> int:
    """In minutes: "90", "1:30", "1.5 h", "half an hour"."""
    minutes: int | None = _whole("LENGTH_ALONE", text)
    if minutes is None:
        raise InvalidInput(f'"{text}" is not a length. Type one such as 45 min or 1.5 h.')
    return minutes


def read_weekdays(text: str) -> tuple[Weekday, ...]:
    if not (numbers := _whole("WEEKDAYS_ALONE", text)):
        raise InvalidInput(f'"{text}" names no weekdays. Type some such as MO,WE or mon-fri.')
    return weekdays(numbers)


def parse_date(text: str, order: DateOrder | None = None) -> Day | None:
    day: Day | None = _whole("DAY_ALONE", text, order)
    return day


def parse_clock(text: str) -> Clock | None:
    clock: Clock | None = _whole("CLOCK_ALONE", text)
    return clock if clock and clock.exists else None


def _whole(rule: str, text: str, order: DateOrder | None = None) -> Any:
    from core.language.values.alone import whole  # an ISO date is spared the grammar

    return whole(rule, text, order) if len(text) <= _LONGEST else None
