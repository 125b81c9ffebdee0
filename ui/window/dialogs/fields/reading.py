"""A field also takes the locale's own words for months, weekdays and halves of the day, which only Qt knows."""

import calendar
import datetime as dt
import re
from collections.abc import Mapping
from contextlib import suppress

from PySide6.QtCore import QLocale

from core.assistant import api
from core.domain.errors import InvalidInput

_LENGTHS = (QLocale.FormatType.LongFormat, QLocale.FormatType.ShortFormat)


def read_clock(text: str, near: dt.time | None = None) -> dt.time:
    with suppress(InvalidInput):
        return api.read_clock(_in_english(text, {QLocale().amText(): "am", QLocale().pmText(): "pm"}), near)
    return api.read_clock(text, near)


def read_day(text: str, today: dt.date, country: str | None = None) -> dt.date:
    try:
        return api.read_date(text, today, country)
    except InvalidInput:
        with suppress(InvalidInput):
            return api.read_date(_day_in_english(text), today, country)
        raise


def _day_in_english(text: str) -> str:
    local, english = QLocale(), QLocale.c()
    first, _, rest = text.casefold().strip().partition(" ")
    for n in range(1, 8):
        names = [name.casefold() for name in (local.dayName(n), english.dayName(n), calendar.day_abbr[n - 1])]
        if any(first == name or (first[2:] and name.startswith(first.rstrip(".,"))) for name in names):
            text = rest or english.dayName(n)  # beside a date it says nothing more
    months = {local.monthName(n, length): english.monthName(n) for n in range(1, 13) for length in _LENGTHS}
    return _in_english(text, months | {calendar.month_abbr[n]: english.monthName(n) for n in range(1, 13)})


def _in_english(text: str, words: Mapping[str, str]) -> str:
    for word in sorted(words, key=len, reverse=True):
        pattern = r"\s*".join(map(re.escape, word.rstrip(".").split()))
        text, found = re.subn(rf"(?<![^\W\d]){pattern}\.?(?![^\W\d])", f" {words[word]} ", text, flags=re.IGNORECASE)
        if found:
            break
    return text
