"""Clock times, dates and lengths as people type them into a field. Each reader raises `InvalidInput`."""

import datetime as dt
import re
import unicodedata

from PySide6.QtCore import QDate, QLocale

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import ONE_DAY

_CLOCK = re.compile(r"(?P<hour>\d{1,2}?)(?:\s*[:.h時시]\s*)?(?P<minute>\d{2})?\s*[分분]?")
_LENGTH = re.compile(
    r"(?:(?P<hours>\d{1,6}(?:[.,]\d{1,2})?)\s*(?::|h(?:ours?|rs?)?|時間|시간)\s*)?"
    r"(?:(?P<minutes>\d{1,6})\s*(?:m(?:in(?:ute)?s?)?|分|분)?)?"
)
_WEEKDAY = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]* ")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_NAMED_MONTH_FORMATS = ("d MMM", "MMM d", "d MMMM", "MMMM d")


def read_clock(text: str, near: dt.time | None = None) -> dt.time:
    """Such as "9", "930", "9:30", "5.30 pm", "24:00", and the locale's own words for the halves of the day.

    With `near`, a time that could be in either half is in the one that brings it nearer.
    """
    digits, half = _without_half_of_day(_folded(text))
    match = _CLOCK.fullmatch(digits)
    hour, minute = (int(match["hour"]), int(match["minute"] or 0)) if match else (99, 0)
    if minute > 59 or (hour, minute) > ((24, 0) if half is None else (12, 59)):
        raise InvalidInput(f'"{text}" is not a time of day. Type one such as 9:30 or 5 pm.')
    if near and half is None and hour <= 12 and not digits.startswith("0"):
        away = ((hour % 12 - near.hour) * 60 + minute - near.minute) % (24 * 60)
        half = 12 if 6 * 60 <= away <= 18 * 60 else 0
    return dt.time(hour % 24 if half is None else hour % 12 + half, minute)


def read_length(text: str) -> int:
    """In minutes: "90", "1:30", "1.5 h", "1 h 30 min"."""
    match = _LENGTH.fullmatch(_folded(text))
    if not match or not (match["hours"] or match["minutes"]):
        raise InvalidInput(f'"{text}" is not a length. Type one such as 45 min or 1.5 h.')
    return round(float((match["hours"] or "0").replace(",", ".")) * 60) + int(match["minutes"] or 0)


def read_day(text: str, today: dt.date) -> dt.date:
    """Such as "tomorrow", "fri", "12 March", ISO, or numbers in the locale's order. No year means the next such day."""
    words = " ".join(_folded(text).replace(",", " ").split())
    day = _named_day(words, today) or _written_day(words, today)
    if not day or day.year not in YEARS:
        raise InvalidInput(f'"{text}" is not a date. Type one such as tomorrow, Fri or {today}, or pick it.')
    return day


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold().strip()


def _without_half_of_day(text: str) -> tuple[str, int | None]:
    locale = QLocale()
    for hours, names in ((0, (locale.amText(), "a.m.", "am", "a")), (12, (locale.pmText(), "p.m.", "pm", "p"))):
        for name in map(_folded, names):
            if (rest := text.removeprefix(name).removesuffix(name).strip()) != text and rest[:1].isdigit():
                return rest, hours
    return text, None


def _named_day(words: str, today: dt.date) -> dt.date | None:
    if words in _NEAR_DAYS:
        return today + _NEAR_DAYS[words] * ONE_DAY
    for day in (today + n * ONE_DAY for n in range(7)):
        for locale in (QLocale(), QLocale.c()):
            name = _folded(locale.dayName(day.isoweekday()))
            if name.startswith(words) and len(words) >= min(len(name), 3):
                return day
    return None


def _written_day(words: str, today: dt.date) -> dt.date | None:
    if re.fullmatch(r"[\d\s./年月日년월일-]+", words):
        return _numbered_day(re.findall(r"\d+", words), today)
    words = _WEEKDAY.sub("", words)  # it may be left over from the date that the field held before
    for with_year in (words, f"{words} {today.year}", f"{words} {today.year + 1}"):
        for locale in (QLocale(), QLocale.c()):
            for pattern in _NAMED_MONTH_FORMATS:
                found = locale.toDate(with_year, f"{pattern} yyyy")
                if found.isValid() and (with_year == words or _python_date(found) >= today):
                    return _python_date(found)
    return None


def _numbered_day(numbers: list[str], today: dt.date) -> dt.date | None:
    pattern = QLocale().dateFormat(QLocale.FormatType.ShortFormat)
    order = "yMd" if numbers and len(numbers[0]) == 4 else "".join(dict.fromkeys(re.findall("[yMd]", pattern)))
    if len(numbers) not in (2, 3) or max(map(len, numbers)) > 4:
        return None
    parts = dict(zip(order if len(numbers) == 3 else order.replace("y", ""), map(int, numbers), strict=False))
    years = [parts["y"] + 2000 * (parts["y"] < 100)] if "y" in parts else [today.year, today.year + 1]
    days = [_python_date(day) for year in years if (day := QDate(year, parts["M"], parts["d"])).isValid()]
    return next((day for day in days if "y" in parts or day >= today), None)


def _python_date(day: QDate) -> dt.date:
    return dt.date(day.year(), day.month(), day.day())
