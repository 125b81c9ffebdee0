"""One VEVENT after repair, and the form in which a series of them is stored."""

import datetime as dt
import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from storage.ical.rules import Rule
from storage.ical.values import Length, Moment


class VEvent(NamedTuple):
    title: str
    start: Moment
    end: Moment | Length
    busy: bool
    place: str = ""
    out_of_office: bool = False
    cancelled: bool = False
    declined: tuple[str, ...] = ()  # who did; the user's addresses can change after the import
    sequence: int = 0
    replaces: Moment | None = None  # RECURRENCE-ID
    onwards: bool = False  # RANGE=THISANDFUTURE
    rules: tuple[Rule, ...] = ()
    excluding_rules: tuple[Rule, ...] = ()
    added: tuple[tuple[Moment, Moment | Length | None], ...] = ()  # RDATE, with its own end if it has one
    removed: tuple[Moment, ...] = ()  # EXDATE

    @property
    def rough_days(self) -> float:
        """Its length, give or take the difference between zones."""
        return days_between(self.start, self.end)


def days_between(start: Moment, end: Moment | Length) -> float:
    if isinstance(end, Length):
        return end.days + end.seconds / 86400
    return (end.wall - start.wall).total_seconds() / 86400


_ENCODER = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=dt.datetime.isoformat)


def pack(uid: str, entries: Sequence[VEvent]) -> str:
    return _ENCODER.encode([uid, *entries])


def unpack(payload: str) -> tuple[str, list[VEvent]]:
    uid, *rows = json.loads(payload)
    return uid, [_typed(VEvent(*row)) for row in rows]


def _typed(raw: Any) -> VEvent:
    entry: VEvent = raw._replace(
        start=_moment(raw.start),
        end=_end(raw.end),
        declined=tuple(raw.declined),
        replaces=raw.replaces and _moment(raw.replaces),
        rules=_rules(raw.rules),
        excluding_rules=_rules(raw.excluding_rules),
        added=tuple((_moment(start), end and _end(end)) for start, end in raw.added),
        removed=tuple(map(_moment, raw.removed)),
    )
    return entry


def _moment(pair: list[str]) -> Moment:
    return Moment(dt.datetime.fromisoformat(pair[0]), pair[1])


def _end(pair: list[Any]) -> Moment | Length:
    return _moment(pair) if isinstance(pair[0], str) else Length(*pair)


def _rules(rows: list[Any]) -> tuple[Rule, ...]:
    return tuple(Rule(pattern, until and dt.datetime.fromisoformat(until)) for pattern, until in rows)
