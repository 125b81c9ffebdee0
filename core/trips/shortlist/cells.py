"""Single values of a shortlist. Each reader gives None for what it cannot read."""

import datetime as dt
import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from core.domain.errors import InvalidInput
from core.domain.resources import read_table
from core.domain.time import DAY_MINUTES, clock_at
from core.domain.trip_options import HouseRule, Mode, Room
from core.language.values.reader import parse_clock, parse_date, read_length

OptionKind = Mode | Literal["lodging", "restaurant", "sight"]
_SPREADSHEET_EPOCH = dt.date(1899, 12, 30)
_SECONDS_OR_NEXT_DAY = re.compile(r"(?<=\d:\d\d):\d\d(?:\.0+)?|\(?\+\d\)?$")
MAX_RIDE_MINUTES = 7 * DAY_MINUTES
WORDS = read_table("trips/shortlist.toml")
_KINDS: dict[OptionKind, str] = WORDS["kinds"]
_RULES: dict[HouseRule, str] = WORDS["rules"]
_ROOMS: dict[Room, str] = WORDS["rooms"]


def without_controls(text: str) -> str:
    """Colour codes and the like, which a terminal would obey."""
    return re.sub(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f]", "", text)


def kinds_in(text: str) -> list[OptionKind]:
    return [kind for kind, words in _KINDS.items() if re.search(rf"\b(?:{words})(?:e?s)?\b", text, re.I)]


def room_of(text: str) -> Room | None:
    return next((room for room, words in _ROOMS.items() if re.search(words, text, re.I)), None)


def forbidden_by(rules: str) -> tuple[HouseRule, ...]:
    """Reads "No pets or parties & smoking allowed", "non-smoking", "adults only"."""
    bans, banning = [], False
    for part in re.split(r"[,;&/.|\n]|\band\b|\bbut\b", rules.lower().replace("adults only", "no children")):
        if re.search(r"\b(?:no|non|not|forbidden|prohibited|banned)\b|-free", part):
            banning = True
        elif re.search(r"allowed|welcome|\bok\b|friendly|permitted|\byes\b", part):
            banning = False
        bans += [part] * banning
    return tuple(rule for rule, words in _RULES.items() if re.search(rf"\b(?:{words})\b", " ".join(bans)))


@lru_cache(maxsize=4096)  # a timetable repeats its values
def clock_of(text: str) -> dt.time | None:
    if re.fullmatch(r"0[.,]\d{3,}", text):  # a spreadsheet's share of a day
        return clock_at(min(DAY_MINUTES - 1, round(DAY_MINUTES * float(text.replace(",", ".")))))
    if not (clock := parse_clock(_SECONDS_OR_NEXT_DAY.sub("", text.strip()))):
        return None
    if clock.hour == 24:  # 24:00 keeps the ride on its date
        return None if clock.minute else dt.time(23, 59)
    return clock.as_written()


@lru_cache(maxsize=4096)
def minutes_of(text: str) -> int | None:
    """A bare number could be hours or minutes."""
    with suppress(InvalidInput):
        if not text.strip().isdigit() and 1 <= (minutes := read_length(text)) <= MAX_RIDE_MINUTES:
            return minutes
    return None


@lru_cache(maxsize=4096)
def dates_of(text: str) -> dict[str, dt.date]:
    """Each possible reading, by the order of its numbers: "dmy", "mdy", or "" where no order is in question.

    The locale has no say, since the table may have been written anywhere.
    """
    if re.fullmatch(r"[4-7]\d{4}", text.strip()):
        return {"": _SPREADSHEET_EPOCH + dt.timedelta(days=int(text))}
    day = parse_date(re.sub(r"(?i)[ t]00:00(?::00)?(?:\.0+)?z?$|(?<=\d)(?:st|nd|rd|th)", " ", text.strip()))
    if not day or not day.year:
        return {}
    readings = {"": day}
    if day.swappable:
        readings = {"dmy": day.in_order("dmy"), "mdy": day.in_order("mdy")}
    elif first := re.search(r"(?<!\d)(\d\d?)[-/.] ?\d\d?[-/.] ?\d\d", text):
        readings = {"dmy" if int(first[1]) == day.number else "mdy": day}
    with suppress(InvalidInput):
        return {order: reading.on(_SPREADSHEET_EPOCH) for order, reading in readings.items()}
    return {}
