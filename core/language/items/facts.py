"""What a phrase can say. The tables of all languages build their meanings from these.

A phrase's meaning is a dictionary. Most keys are an item's fields, with a `Day` or `Clock` as the value. The others:

    days            a `Stretch` within which it happens         range, window   two clocks: exactly then, or in between
    through         a `Stretch` that it fills                   last_day        "until Friday", whatever that comes to
    lasts_days      "for three days"                            last_clock      "until 5pm", likewise
    in_minutes      it starts so long from now                  all_day, kind   what sort of item it is
    not_weekdays    "except Sunday"                             fault           it asks for what no item can hold
    date_of_event   "Friday's": the date, if it has a start     clock_zone      the zone that its clocks are in
    times_a_day     how many items there must be                quota           its length is that of a whole week
    ends            the day and the clock at which an event of several days ends
    in_a_row        its weekdays may be just the coming ones
    apiece          its length is that of each of the things that the title counts
    unread          it says when, in a way that must not be read in part: "every other school night"
    lasts_months    beside lasts_days: "for three months"
    again           further facts, each of which makes one more item: "at 8am and 8pm"
    link, link_back the words after, or before, the phrase name another item; the value is the field
    wait            beside a link: the `Wait`, still without its name
    every_time      beside a link: the item is due once for each such thing

and marks that say how the phrase is to be treated:

    keep            its words stay in the title
    hosts_range     bare hours may follow it, as they may follow a day: "shift 9-17"
    follows_day     it counts only directly after a phrase that names a day
    follows_clock   it counts only directly after a phrase that names a time
    follows_reminder  it counts only after "reminder" or "alarm": "for six", which after "table" is no time
    adjective       before a title word it counts only at the start: "daily walk", but not "read the daily news"
    weak            it counts only if nothing else says the same
"""

from collections.abc import Collection, Iterable
from typing import Any

from core.domain.item import PartOfDay, Period
from core.domain.time import WEEKDAYS, weekdays
from core.language.values.clocks import NOON, Clock
from core.language.values.days import Day

Facts = dict[str, Any]

MARKS = frozenset({"keep", "hosts_range", "follows_day", "follows_clock", "follows_reminder", "adjective", "weak"})
TITLE_WORDS: Facts = {"keep": True}
FILLER: Facts = {}
DAILY: Facts = {"weekdays": WEEKDAYS}
HIGH: Facts = {"priority": "high"}
LOW: Facts = {"priority": "low"}
SOMEDAY: Facts = {"someday": True}
LUNCHTIME: Facts = {"window": (NOON, Clock(14, full=True))}
TOO_OFTEN: Facts = {"fault": "That is too often for one line. Name each time, such as: meds daily at 8am, 2pm and 8pm."}


def on_weekdays(numbers: Iterable[int]) -> Facts:
    return {"weekdays": weekdays(numbers)}


def on_several(numbers: Collection[int]) -> Facts | None:
    """One weekday by itself is a date."""
    return on_weekdays(numbers) if len(set(numbers)) > 1 else None


def except_on(numbers: Iterable[int]) -> Facts:
    return {"not_weekdays": weekdays(numbers)}


def every(period: Period, interval: int | None = None) -> Facts:
    if interval in (None, 1) and period in ("day", "week"):
        return DAILY if period == "day" else {"times_per_week": 1}
    return {"period": period, "interval": 1 if interval is None else interval}


def in_parts(*parts: PartOfDay) -> Facts:
    """Every day, once in each of these parts of it."""
    first, *others = ({"part_of_day": part} for part in parts)
    return DAILY | first | ({"again": tuple(others)} if others else {})


def times_a_day(times: int) -> Facts:
    spread = {1: DAILY, 2: in_parts("morning", "evening"), 3: in_parts("morning", "afternoon", "evening")}
    return spread.get(times, DAILY | TOO_OFTEN) | ({"times_a_day": times} if times > 1 else {})


def exactly(minutes: int) -> Facts:
    return {"min_minutes": minutes, "max_minutes": minutes}


def between(least: int, most: int) -> Facts:
    return {"min_minutes": least, "max_minutes": most}


def due(day: Day, clock: Clock | None = None) -> Facts:
    return {"due": day, "due_time": clock} if clock else {"due": day}


def fact(key: str) -> Any:
    """An action that gives its one value this key."""
    return lambda value: {key: value}
