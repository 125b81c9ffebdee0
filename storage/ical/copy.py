"""Gathers the documents of one source into a snapshot, its ToDos and its warnings."""

import datetime as dt
import hashlib
import json
import time
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate

from core.domain.entry import UID_PREFIX, UID_SUFFIX
from core.domain.errors import SourceError
from core.domain.source import Series, Snapshot, Source
from core.domain.text import counted, short_digest
from core.domain.watch import Watch
from core.ports import Fetched
from storage.ical import scan, series
from storage.ical.events import Origin, read_event, title_of
from storage.ical.todo_list import TodoList, Version
from storage.ical.values import Unreadable
from storage.ical.zones import CalendarZones, Clocks, Definitions

MAX_ENTRIES = 250_000
MAX_REPEATS_A_DAY = 2000
MAX_RULE_SECONDS = 15  # of processor time for one source
MAX_WARNINGS = 50
_NEARLY_ALL = 0.75


class Copy:
    """Call `add` for each document, then `finish`. Both raise `SourceError` past a limit."""

    def __init__(self, source: Source, zone: dt.tzinfo, watch: Watch) -> None:
        self._source, self._watch = source, watch
        self._definitions: Definitions = {}
        self._clocks = Clocks(self._definitions, zone)
        self._events: dict[str, list[series.Revision]] = defaultdict(list)
        self._todos = TodoList(source.id)
        self._warnings: dict[str, None] = {}
        self._names: dict[str, None] = {}
        self._read = self._own = 0
        self._rule_seconds = 0.0
        self._left_out = ""  # the warning for an event that could not be read

    def warn(self, message: str) -> None:
        self._warnings[message] = None

    def add(self, calendars: list[str], document: str | None = None) -> None:
        for calendar in calendars:
            origin, name = origin_of(calendar, self._definitions, self._clocks)
            self._names[name] = None
            for component in scan.components(calendar):
                if component.kind in ("VEVENT", "VTODO"):
                    self._add_component(component, origin, document)
            for unknown in origin.zones.unknown:
                self.warn(f'The time zone "{unknown}" is unknown, so its times are read as local times.')

    def finish(self, fingerprint: str, name: str | None) -> Fetched:
        regular = self._regular()
        found = self._series()
        todos = tuple(self._todos.read(self._checking, self.warn))
        if self._left_out and self._source.events and not found and not todos:
            raise SourceError(f"None of its events can be used. {self._left_out}")
        if self._own and not self._source.in_account:
            self.warn(f"Left out {counted(self._own, 'event')} that Dayloom wrote itself: its plan is not a meeting.")
        if not self._read:
            self.warn("The calendar has no events or ToDos.")
        warnings = list(self._warnings)
        if len(warnings) > MAX_WARNINGS:
            warnings[MAX_WARNINGS:] = [f"There were {counted(len(warnings) - MAX_WARNINGS, 'more warning')}."]
        shared = json.dumps(self._definitions, sort_keys=True)
        digest = hashlib.sha256(shared.encode())
        for payload in sorted(one.payload for one in found):
            digest.update(payload.encode())
        return Fetched(
            snapshot=Snapshot(id=digest.hexdigest()[:32], shared=shared, series=tuple(found)),
            fingerprint=fingerprint,
            name=name or (next(iter(self._names)) if len(self._names) == 1 else None) or None,
            events=len(found),
            todos=todos,
            entries=self._todos.documents if self._source.in_account else {},
            warnings=tuple(warnings),
            regular=regular,
        )

    def _add_component(self, component: scan.Component, origin: Origin, document: str | None) -> None:
        self._watch.check()
        self._read += 1
        if self._read > MAX_ENTRIES:
            raise SourceError(f"It has more than the limit of {MAX_ENTRIES:,} entries. Export a shorter period.")
        uid = component.text("UID")
        if uid.lower().endswith(UID_SUFFIX) or uid.startswith(UID_PREFIX) or component.first("X-DAYLOOM-KIND"):
            self._own += 1
            return
        uid = uid or short_digest(*(component.value(name) for name in ("SUMMARY", "DTSTART", "DTEND", "DUE", "RRULE")))
        stamp = component.value("LAST-MODIFIED") or component.value("DTSTAMP")
        if component.kind == "VTODO":
            self._todos.add(Version(component, origin, stamp, document), uid)
        elif component.first("RRULE"):
            with self._checking():
                self._add_event(component, uid, stamp, origin)
        else:
            self._add_event(component, uid, stamp, origin)

    @contextmanager
    def _checking(self) -> Iterator[None]:
        """Around the work on a repeat rule."""
        self._watch.check()
        began = time.thread_time()
        yield
        self._rule_seconds += time.thread_time() - began
        if self._rule_seconds > MAX_RULE_SECONDS:
            raise SourceError("Its repeat rules take too long to check. Export fewer repeating events.")

    def _add_event(self, event: scan.Component, uid: str, stamp: str, origin: Origin) -> None:
        try:
            entry = read_event(event, origin, lambda fault: self.warn(_about(event, fault)))
            self._events[uid].append(series.Revision(entry, stamp))
        except Unreadable as fault:
            if event.value("STATUS").upper() != "CANCELLED":
                self._left_out = _about(event, f"was left out: {fault}")
                self.warn(self._left_out)

    def _regular(self) -> str | None:
        """Only a hint at who the user is: it may be a colleague's calendar, or the boss may be in every meeting."""
        if any("@" in name for name in self._names):
            return None
        meetings = [entry for revisions in self._events.values() for entry, _ in revisions if entry.guests]
        counts = Counter(guest.address for entry in meetings for guest in entry.guests if guest.address)
        declining = {guest.address for entry in meetings for guest in entry.guests if guest.reply == "declined"}
        often = [one for one, count in counts.most_common(2) if count >= _NEARLY_ALL * len(meetings)]
        return often[0] if len(often) == 1 and often[0] in declining else None

    def _series(self) -> list[Series]:
        found: list[Series] = []
        rate_changes: dict[dt.date, float] = defaultdict(float)
        while self._events:  # emptied on the way, which halves the peak of memory
            self._watch.check()
            uid, revisions = self._events.popitem()
            groups = series.split(revisions)
            if doubt := series.doubt(revisions, groups):
                self.warn(doubt)
            for entries in groups:
                if all(entry.cancelled for entry in entries):
                    continue
                try:
                    found.append(one := series.bounded(uid, entries))
                except Unreadable as fault:
                    self.warn(f'"{entries[0].title[:80]}" was left out: {fault}.')
                    continue
                if rate := series.per_day(entries):
                    rate_changes[one.first] += rate
                    rate_changes[one.last or dt.date.max] -= rate
        if max(accumulate(rate_changes[day] for day in sorted(rate_changes)), default=0) > MAX_REPEATS_A_DAY:
            raise SourceError(f"Its events repeat more than the limit of {MAX_REPEATS_A_DAY:,} times a day. Split it.")
        return found[::-1]


def origin_of(calendar: str, definitions: Definitions, clocks: Clocks) -> tuple[Origin, str]:
    """With the calendar's name."""
    headers = scan.headers(calendar)
    name = " ".join(headers.get("X-WR-CALNAME", "").split())
    zones = CalendarZones(scan.zone_components(calendar), headers.get("X-WR-TIMEZONE", ""), definitions)
    cancels, product = headers.get("METHOD", "").upper() == "CANCEL", headers.get("PRODID", "").lower()
    return Origin(zones, clocks, name.lower(), cancels, product), name


def _about(component: scan.Component, fault: str) -> str:
    start = component.value("DTSTART")[:8]
    day = f" of {start[:4]}-{start[4:6]}-{start[6:]}" if len(start) == 8 and start.isdigit() else ""
    return f'"{title_of(component)[:80]}"{day} {fault}.'
