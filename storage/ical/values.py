"""Dates, times and lengths, in RFC 5545's spelling and in those that programs write instead."""

import datetime as dt
import re
from typing import NamedTuple

DATE = "date"
FLOATING = ""
UTC = "UTC"
_YEARS = range(4, 8997)  # leap years, with room for arithmetic beyond them

_USUAL_TIME = re.compile(r"[12]\d{7}T\d{6}Z?", re.A)
_MOMENT = re.compile(
    r"(\d{4})-?(\d\d)-?(\d\d)(?:[T ]?(\d\d):?(\d\d)(?::?(\d\d)(?:\.\d+)?)?|T)?(Z*|[+-]\d\d(?::?\d\d)?)", re.I | re.A
)
_LENGTH = re.compile(r"\+?P?T?(?:(\d{1,5})W)?(?:(\d{1,6})D)?T?(?:(\d{1,7})H)?(?:(\d{1,9})M)?(?:(\d{1,10})S)?", re.A)
_OFFSET = re.compile(r"([+-]?)(\d\d?):?(\d\d)?:?(\d\d)?", re.A)


class Unreadable(ValueError):
    """Its text completes the sentence "... was left out: "."""


class Moment(NamedTuple):
    wall: dt.datetime  # what a clock in the zone shows; midnight for a date
    zone: str  # DATE, FLOATING, or a key for `Clocks.zone_of`


class Length(NamedTuple):
    """RFC 5545 3.3.6: days follow the clock through its changes, seconds do not."""

    days: int
    seconds: int


def read_moment(text: str) -> Moment:
    if _USUAL_TIME.fullmatch(text):  # nearly every value of a large file
        try:
            return Moment(dt.datetime.fromisoformat(text[:15]), UTC if text[15:] else FLOATING)
        except ValueError:
            pass
    if not (found := _MOMENT.fullmatch(text.strip())):
        raise Unreadable(f'"{text[:40]}" is not a date')
    year, month, day, hour, minute, second, suffix = found.groups()
    try:
        # Some programs write the years 0 and 9999 for "always" and "never", 24:00 for midnight, and leap seconds.
        wall = dt.datetime(min(max(int(year), _YEARS[0]), _YEARS[-1]), int(month), int(day))
        if hour is None:
            return Moment(wall, DATE)
        if hour == "24" and minute == "00":
            wall += dt.timedelta(days=1)
        else:
            wall = wall.replace(hour=int(hour), minute=int(minute), second=min(int(second or 0), 59))
    except ValueError:
        raise Unreadable(f'"{text[:40]}" is not a date') from None
    if suffix[:1] in ("+", "-"):
        return Moment(wall, offset_key(read_offset(suffix)))
    return Moment(wall, UTC if suffix else FLOATING)


def read_length(text: str) -> Length:
    if text.startswith("-") and re.search("[1-9]", text):
        raise Unreadable("it ends before it starts")
    if not (found := _LENGTH.fullmatch(text.upper().lstrip("-"))) or not any(found.groups()):
        raise Unreadable(f'"{text[:40]}" is not a length')
    weeks, days, hours, minutes, seconds = (int(number or 0) for number in found.groups())
    return Length(7 * weeks + days, 3600 * hours + 60 * minutes + seconds)


def read_offset(text: str) -> int:
    """Seconds east of UTC."""
    if not (found := _OFFSET.fullmatch(text.strip())):
        raise Unreadable(f'"{text[:40]}" is not an offset from UTC')
    seconds = 3600 * int(found[2]) + 60 * int(found[3] or 0) + int(found[4] or 0)
    if seconds >= 24 * 3600:
        raise Unreadable(f'"{text[:40]}" is not an offset from UTC')
    return -seconds if found[1] == "-" else seconds


def offset_key(seconds: int) -> str:
    return f"{seconds:+d}"


def shifted(wall: dt.datetime, by: dt.timedelta) -> dt.datetime:
    """Stops at the ends of the calendar instead of overflowing."""
    try:
        return wall + by
    except OverflowError:
        return dt.datetime.max if by > dt.timedelta(0) else dt.datetime.min
