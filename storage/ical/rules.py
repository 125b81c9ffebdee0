"""Repeat rules, repaired and checked so that expanding one always ends soon. All times are wall-clock times."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from core.model.item import YEARS
from storage.ical.values import DATE, FLOATING, Moment, Unreadable, read_moment, shifted

MAX_PER_DAY = 300  # a little more than every five minutes
MAX_BURST = 1000  # a denser rule is read if it ends within so many repeats
_MAX_COUNTED = 20_000  # a rule that counts further is taken as endless
_DAY = 86400
_SECONDS = {"SECONDLY": 1, "MINUTELY": 60, "HOURLY": 3600, "DAILY": _DAY, "WEEKLY": 7 * _DAY}
_PERIODS = {**_SECONDS, "MONTHLY": 30 * _DAY, "YEARLY": 365 * _DAY}
_RANGES = {
    "BYSECOND": (0, 59),
    "BYMINUTE": (0, 59),
    "BYHOUR": (0, 23),
    "BYMONTH": (1, 12),
    "BYMONTHDAY": (-31, 31),
    "BYYEARDAY": (-366, 366),
    "BYWEEKNO": (-53, 53),
    "BYSETPOS": (-366, 366),
}
_TIMES = {"BYHOUR": 3600, "BYMINUTE": 60, "BYSECOND": 1}
_PART = re.compile(r"\b([A-Z]++)=([^;]*)")
_WEEKDAY = re.compile(r"([+-]?\d\d?)?(MO|TU|WE|TH|FR|SA|SU)[A-Z]*", re.A)


class Rule(NamedTuple):
    pattern: str  # an RRULE without COUNT and UNTIL
    until: Moment | None  # the last start; a COUNT has become this too

    @property
    def parts(self) -> dict[str, str]:
        return dict(_PART.findall(self.pattern))

    @property
    def per_day(self) -> float:
        """About how often it repeats; never much too low."""
        parts = self.parts
        period, listed = _PERIODS[parts["FREQ"]], {name: value.count(",") + 1 for name, value in parts.items()}
        rate = _DAY / period / int(parts["INTERVAL"])
        for name, unit in _TIMES.items():
            if name in parts:
                rate *= listed[name] / (1 if unit < period else 24 if name == "BYHOUR" else 60)
        if period == 7 * _DAY:
            return rate * listed.get("BYDAY", 1)
        several_days = period > _DAY and any(name.startswith("BY") and name not in _TIMES for name in parts)
        return rate * period / _DAY if several_days and "," in self.pattern else rate

    def starts(self, start: dt.datetime) -> Iterator[dt.datetime]:
        """Without regard to `until`."""
        from dateutil.rrule import rrulestr

        return iter(rrulestr(self.pattern, dtstart=start))

    def start_near(self, start: dt.datetime, wanted: dt.datetime) -> dt.datetime:
        """A later start, a whole period before `wanted`, from which the rule gives the same repeats."""
        parts = self.parts
        if parts["FREQ"] not in _SECONDS:
            return start
        step = _SECONDS[parts["FREQ"]] * int(parts["INTERVAL"])
        return start + dt.timedelta(seconds=step * max(0, int((wanted - start).total_seconds()) // step - 1))


def read_rule(text: str, start: Moment) -> Rule | None:
    """None if it adds nothing to its first start. Raises `Unreadable` if it is malformed or too dense."""
    found = dict(_PART.findall(re.sub(r"[\s\\]", "", text.upper())))
    try:
        pattern = _pattern(found, all_day=start.zone == DATE)
        count = max(0, int(found.get("COUNT") or 0))  # some programs write 0 or -1 for "no end"
        rule = Rule(pattern, read_moment(found["UNTIL"]) if found.get("UNTIL") else None)
        if rule.until and rule.until.wall.year > YEARS[-1]:
            rule = Rule(pattern, None)
        if _is_brief(rule, start.wall, count) or rule.per_day <= MAX_PER_DAY:
            return _counted(rule, start.wall, count) if _ever_matches(rule, start.wall) else None
    except (ValueError, LookupError, OverflowError):
        raise Unreadable(f'its repeat rule "{text[:80]}" cannot be followed') from None
    raise Unreadable(f"it repeats more often than the limit of {MAX_PER_DAY} times a day")


def _pattern(found: dict[str, str], all_day: bool) -> str:
    """The known parts alone, in one spelling. Raises ValueError or KeyError for one that is out of range."""
    frequency, interval = found["FREQ"], int(found.get("INTERVAL") or 1)
    period = _PERIODS[frequency]
    if not 1 <= interval <= 1_000_000 or found.get("RSCALE", "GREGORIAN") != "GREGORIAN":
        raise ValueError(interval)
    parts = {"FREQ": frequency, "INTERVAL": str(interval)}
    for name, (low, high) in _RANGES.items():
        if found.get(name) and not (all_day and name in _TIMES):  # RFC 5545 3.3.10: ignored for dates
            numbers = sorted({int(number) for number in found[name].split(",") if number})
            if numbers[0] < low or numbers[-1] > high or (low < 0 and 0 in numbers):
                raise ValueError(name)
            parts[name] = ",".join(map(str, numbers))
    if found.get("BYDAY"):
        most = 0 if frequency in _SECONDS else 5 if frequency == "MONTHLY" or "BYMONTH" in parts else 53
        parts["BYDAY"] = ",".join(sorted({_weekday(day, most) for day in found["BYDAY"].split(",") if day}))
    if week_start := _WEEKDAY.fullmatch(found.get("WKST", "")):
        parts["WKST"] = week_start[2]
    filters = [name for name in parts if name.startswith("BY")]
    if (frequency == "SECONDLY" and filters) or (period < _DAY and "BYSETPOS" in filters):
        raise ValueError("finding a match could take millions of steps")
    return ";".join(f"{name}={value}" for name, value in parts.items())


def _weekday(text: str, most: int) -> str:
    """`most` is the greatest ordinal, as in "2TU", that can match; with 0, ordinals mean nothing."""
    if not (found := _WEEKDAY.fullmatch(text)):
        raise ValueError(text)
    ordinal = int(found[1] or 0) if most else 0
    if abs(ordinal) > most:
        raise ValueError(text)
    return f"{ordinal or ''}{found[2]}"


def _is_brief(rule: Rule, start: dt.datetime, count: int) -> bool:
    if rule.per_day > _DAY / 60 and rule.parts["FREQ"] != "SECONDLY":  # a day of it is built before it is counted
        return False
    if 0 < count <= MAX_BURST:
        return True
    if rule.until is None:
        return False
    end = rule.until.wall + dt.timedelta(days=rule.until.zone == DATE)
    return (end - start).total_seconds() / _DAY * rule.per_day <= MAX_BURST


def _ever_matches(rule: Rule, start: dt.datetime) -> bool:
    """dateutil looks for a match until the year 9999, so the search starts in a like year shortly before that."""
    parts = rule.parts
    filters = {name for name in parts if name.startswith("BY")}
    if not filters or (filters == {"BYDAY"} and parts["FREQ"] == "WEEKLY"):
        return True
    if _PERIODS[parts["FREQ"]] < _DAY:
        late = start + dt.timedelta(weeks=(dt.datetime(9998, 12, 31) - start).days // 7)
    else:
        late = start.replace(year=_like_year(start.year))
    return _matches_from(rule.pattern, late)


@lru_cache(maxsize=1024)
def _matches_from(pattern: str, start: dt.datetime) -> bool:
    try:
        return next(Rule(pattern, None).starts(start), None) is not None
    except ValueError:  # the interval never meets the listed hours, or the last week runs into the year 10000
        return False


def _like_year(year: int) -> int:
    """One with the same weekdays and leap days, from which a whole cycle of 28 years remains."""

    def shape(one: int) -> tuple[int, bool, int]:
        return dt.date(one, 1, 1).weekday(), calendar.isleap(one), one % 4

    likes = (late for late in range(9944, 9972) if shape(late) == shape(year))
    return next(likes, 9944)


def _counted(rule: Rule, start: dt.datetime, count: int) -> Rule:
    """Turns a count into a last start. RFC 5545 3.3.10: the first start counts, whether or not it fits the rule."""
    if not 0 < count <= _MAX_COUNTED:
        return rule
    last = start
    for last in islice((one for one in rule.starts(start) if one > start), count - 1):
        if last.year > YEARS[-1] or (rule.until and shifted(rule.until.wall, dt.timedelta(days=1)) < last):
            return rule
    if rule.until and rule.until.zone != DATE and rule.until.wall < last:
        return rule
    if rule.until and rule.until.wall.date() < last.date():
        return rule
    return Rule(rule.pattern, Moment(last, FLOATING))
