"""From stored series to the occurrences on some days. Results are cached, as the window asks again and again."""

import datetime as dt
import json
import logging
from collections.abc import Iterator, Sequence
from functools import lru_cache
from zoneinfo import ZoneInfo

from core.domain.source import Occurrence, Snapshot
from storage.ical.repeats import Repeats
from storage.ical.series import reach
from storage.ical.values import DATE, Length, Moment, shifted
from storage.ical.vevent import VEvent, unpack
from storage.ical.zones import Clocks

_ZONE_MARGIN = dt.timedelta(hours=27)

log = logging.getLogger(__name__)


def occurrences(
    snapshot: Snapshot, first: dt.date, stop: dt.date, zone: ZoneInfo, addresses: Sequence[str]
) -> list[Occurrence]:
    mine = frozenset(address.strip().lower().removeprefix("mailto:") for address in addresses)
    found: list[Occurrence] = []
    for series in snapshot.series:
        if series.first <= stop and (series.last is None or first <= series.last):
            try:
                found += _occurrences(series.payload, snapshot.shared, first, stop, zone, mine)
            except (ValueError, LookupError, OverflowError):  # one series must not hide the others
                log.exception("A series that starts about %s could not be expanded", series.first)
    return sorted(found, key=lambda one: one.span(zone))


@lru_cache(maxsize=4096)
def _occurrences(
    payload: str, shared: str, first: dt.date, stop: dt.date, zone: ZoneInfo, mine: frozenset[str]
) -> tuple[Occurrence, ...]:
    series = _parsed(payload, shared, zone)
    opens, closes = (dt.datetime.combine(day, dt.time.min) for day in (first, stop))
    return tuple(_occurrence(series, *instance, mine) for instance in series.between(opens, closes))


def _occurrence(series: "_Series", start: dt.date, end: dt.date, entry: VEvent, mine: frozenset[str]) -> Occurrence:
    replies = {entry.reply, *(guest.reply for guest in entry.guests if guest.address in mine)}
    declined = "declined" in replies or not mine.isdisjoint(entry.declined)
    return Occurrence(
        uid=series.uid,
        title=entry.title,
        start=start,
        end=end,
        busy=entry.busy and not declined,
        out_of_office=entry.out_of_office and not declined,
        place=entry.place or None,
        repeats=series.repeats,
        tentative="tentative" in replies and not declined,
        declined=declined,
        link=entry.link,
        notes=entry.notes,
        organiser=entry.organiser,
        guests=entry.guests,
    )


class _Series:
    def __init__(self, payload: str, clocks: Clocks) -> None:
        self.uid, entries = unpack(payload)
        self._clocks = clocks
        self._reach = dt.timedelta(days=reach(entries)) + _ZONE_MARGIN
        self._singles, self._repeats = entries, None
        master, *overrides = entries
        overrides = [_with_details(entry, master) for entry in overrides]
        if not master.replaces and (overrides or master.rules or master.added or master.removed):
            self._repeats = Repeats(master, overrides, clocks)
            self._singles = self._repeats.singles()
        self.repeats = bool(self._repeats or overrides)
        self._moves = any(entry.onwards for entry in overrides)

    def between(self, opens: dt.datetime, closes: dt.datetime) -> Iterator[tuple[dt.date, dt.date, VEvent]]:
        """Start and end of the instances that overlap those midnights on the viewer's clock."""
        last = shifted(closes, self._reach if self._moves else _ZONE_MARGIN)
        instances = [(entry.start, entry) for entry in self._singles if entry.start.wall <= last]
        if self._repeats:
            instances += self._repeats.between(shifted(opens, -self._reach), last)
        viewer = self._clocks.viewer
        begin, finish = (self._clocks.instant(Moment(wall, DATE)) for wall in (opens, closes))
        for moment, entry in instances:
            if entry.cancelled:
                continue
            if entry.start.zone == DATE:
                day = moment.wall.date()
                if day < closes.date() and (end_day := day + dt.timedelta(days=entry.rough_days)) > opens.date():
                    yield day, end_day, entry
                continue
            if moment.zone == DATE:  # an all-day series that has a time from some instance on
                moment = Moment(dt.datetime.combine(moment.wall, entry.start.wall.time()), entry.start.zone)
            start, end = self._clocks.instant(moment), self._end(moment, entry)
            if start < finish and (end > begin or start >= begin):
                yield start.astimezone(viewer), end.astimezone(viewer), entry

    def _end(self, start: Moment, entry: VEvent) -> dt.datetime:
        """RFC 5545 3.8.5.3: with a DTEND, every instance lasts exactly as long as the first."""
        instant = self._clocks.instant
        if isinstance(entry.end, Length):
            days_later = Moment(start.wall + dt.timedelta(days=entry.end.days), start.zone)
            return instant(days_later) + dt.timedelta(seconds=entry.end.seconds)
        length = instant(entry.end) - instant(entry.start)
        if length <= dt.timedelta(0):  # it may start in the hour that the clock skips
            length = max(dt.timedelta(0), entry.end.wall - entry.start.wall) * (entry.end.zone == entry.start.zone)
        return instant(start) + length


def _with_details(override: VEvent, master: VEvent) -> VEvent:
    """Some programs write only the new time of a moved instance. One that says anything more stands for itself."""
    if master.replaces or override.notes or override.link or override.place not in ("", master.place):
        return override
    organiser = override.organiser or master.organiser
    guests = override.guests or tuple(guest._replace(reply="") for guest in master.guests)  # to another time
    return override._replace(notes=master.notes, link=master.link, organiser=organiser, guests=guests)


@lru_cache(maxsize=4096)
def _parsed(payload: str, shared: str, zone: ZoneInfo) -> _Series:
    return _Series(payload, _clocks(shared, zone))


@lru_cache(maxsize=32)
def _clocks(shared: str, zone: ZoneInfo) -> Clocks:
    return Clocks(json.loads(shared or "{}"), zone)
