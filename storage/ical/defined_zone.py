"""A time zone that only its file defines. Unlike icalendar's, it is tied to no name and quick from 1601 on."""

import datetime as dt
from bisect import bisect_right
from itertools import islice
from typing import NamedTuple

from storage.ical.rules import RepeatRule, read_rule
from storage.ical.scan import Component
from storage.ical.values import FLOATING, UTC, Moment, Unreadable, read_moment, read_offset, shifted

_FIRST_YEAR = 1970  # rules are followed from here; Outlook starts them in 1601
_LAST_YEAR = 2250
_MAX_RULES = 200


class Observance(NamedTuple):
    """A STANDARD or DAYLIGHT part in plain values, as it is stored. Times are on the clock before the change."""

    before: int
    after: int
    onsets: list[str]  # the first is where the rule starts
    pattern: str | None
    until: str | None


def read_observances(zone: Component) -> list[Observance]:
    """Raises `Unreadable` unless the whole definition can be followed."""
    parts = [part for part in zone.children if part.kind in ("STANDARD", "DAYLIGHT")]
    if not parts or sum(bool(part.first("RRULE")) for part in parts) > _MAX_RULES:
        raise Unreadable("it has no usable definition")
    if len(offsets := {read_offset(part.value("TZOFFSETTO")) for part in parts}) == 1:
        offset = offsets.pop()  # the rules of a zone without summer time do not matter, and can be nonsense
        return [Observance(offset, offset, [dt.datetime(_FIRST_YEAR, 1, 1).isoformat()], None, None)]
    return [_observance(part) for part in parts]


def _observance(part: Component) -> Observance:
    after = read_offset(part.value("TZOFFSETTO"))
    before = read_offset(part.value("TZOFFSETFROM")) if part.first("TZOFFSETFROM") else after

    def local(moment: Moment) -> dt.datetime:
        return moment.wall + dt.timedelta(seconds=before if moment.zone == UTC else 0)

    start = Moment(read_moment(part.value("DTSTART") or "16010101").wall, FLOATING)
    dates = [read_moment(text.partition("/")[0]) for line in part.all("RDATE") for text in line.value.split(",")]
    onsets = [local(moment).isoformat() for moment in [start, *dates]]
    if not (rule := read_rule(part.value("RRULE"), start, local) if part.first("RRULE") else None):
        return Observance(before, after, onsets, None, None)
    years = [onset.year for onset in islice(rule.starts(start.wall), 12)]
    if len(years) > 2 * len(set(years)):
        raise Unreadable("its clocks change too often")
    until = (rule.until + dt.timedelta(days=1)).isoformat() if rule.until else None  # programs disagree on its zone
    return Observance(before, after, onsets, rule.pattern, until)


class _Changes(NamedTuple):
    year: int  # complete up to here
    walls: list[dt.datetime]
    instants: list[dt.datetime]
    offsets: list[dt.timedelta]  # one more than the changes: the first holds before them


class DefinedZone(dt.tzinfo):
    """RFC 5545 3.3.5: a time that the clock skips or shows twice has the offset from before the change."""

    def __init__(self, observances: list[Observance]) -> None:
        self._observances = observances
        self._changes = _Changes(0, [], [], [])

    def utcoffset(self, moment: dt.datetime | None) -> dt.timedelta | None:
        if moment is None:
            return None
        changes = self._through(moment.year)
        return changes.offsets[bisect_right(changes.walls, moment.replace(tzinfo=None))]

    def fromutc(self, moment: dt.datetime) -> dt.datetime:
        changes = self._through(moment.year)
        return moment + changes.offsets[bisect_right(changes.instants, moment.replace(tzinfo=None))]

    def dst(self, moment: dt.datetime | None) -> None:
        return None

    def tzname(self, moment: dt.datetime | None) -> None:
        return None

    def _through(self, year: int) -> _Changes:
        if self._changes.year < min(year + 1, _LAST_YEAR):
            self._changes = self._list_changes(min(max(year, _FIRST_YEAR) + 20, _LAST_YEAR))
        return self._changes

    def _list_changes(self, year: int) -> _Changes:
        changes = sorted(
            (shifted(onset, dt.timedelta(seconds=-part.before)), onset, part.before, part.after)
            for part in self._observances
            for onset in _onsets(part, dt.datetime(year, 12, 31))
        )
        return _Changes(
            year,
            [shifted(onset, dt.timedelta(seconds=max(0, after - before))) for _, onset, before, after in changes],
            [change[0] for change in changes],
            [dt.timedelta(seconds=offset) for offset in [changes[0][2], *(change[3] for change in changes)]],
        )


def _onsets(part: Observance, last: dt.datetime) -> list[dt.datetime]:
    onsets = [dt.datetime.fromisoformat(text) for text in part.onsets]
    if part.pattern:
        start, end = onsets[0], min(last, dt.datetime.fromisoformat(part.until) if part.until else last)
        rule = RepeatRule(part.pattern, end)
        onsets += rule.starts(rule.start_near(start, min(end, dt.datetime(_FIRST_YEAR, 1, 1))))
    return onsets
