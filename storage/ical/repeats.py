"""The instances of a repeating event, from recurring-ical-events.

The library is given wall-clock times alone, all in the event's own zone. With zones it confuses instances that are
an offset apart, and lets lengths drift across a clock change.
"""

import datetime as dt
from collections.abc import Iterator

from storage.ical.rules import RepeatRule
from storage.ical.series import per_day
from storage.ical.values import DATE, UTC, Moment, shifted
from storage.ical.vevent import VEvent
from storage.ical.zones import Clocks

_DAY = dt.timedelta(days=1)
_BROWSING = dt.timedelta(weeks=5)


class Repeats:
    """A master and the entries that replace some of its instances. A slot is a start as the master has it."""

    def __init__(self, master: VEvent, overrides: list[VEvent], clocks: Clocks) -> None:
        self._master, self._clocks = master, clocks
        self._start = master.start.wall
        self._known: tuple[dt.datetime, dt.datetime, list[tuple[Moment, VEvent]]] | None = None
        self._all_day = master.start.zone == DATE
        self._removed = {self._slot(moment) for moment in master.removed}
        self._removed_days = {moment.wall.date() for moment in master.removed if moment.zone == DATE}
        newest_last = sorted(overrides, key=lambda entry: entry.sequence)
        self._overrides = {self._slot(entry.replaces): entry for entry in newest_last if entry.replaces}
        self._added = {self._slot(start) for start, end in master.added if not end}
        self._periods = {self._slot(start): master._replace(start=start, end=end) for start, end in master.added if end}

    def singles(self) -> list[VEvent]:
        """The instances that have times of their own."""
        return [
            entry
            for slot, entry in (self._periods | self._overrides).items()
            if not self._is_removed(slot) and not self._is_outdated(slot, entry)
        ]

    def between(self, first: dt.datetime, last: dt.datetime) -> list[tuple[Moment, VEvent]]:
        """The other instances, each with the entry that describes it. `first` and `last` allow for its reach."""
        known_first, known_last, instances = self._known or (last, first, [])
        if not self._known or first < known_first or known_last < last:
            # A second question comes from a window that is being browsed, and more will follow.
            ahead = _BROWSING / max(1, per_day([self._master])) if self._known else dt.timedelta(0)
            span = shifted(first, -ahead), shifted(last, ahead)
            self._known = *span, (instances := self._instances(*span))
        return [(start, entry) for start, entry in instances if first <= start.wall <= last]

    def _instances(self, first: dt.datetime, last: dt.datetime) -> list[tuple[Moment, VEvent]]:
        onwards = {slot: entry for slot, entry in self._overrides.items() if entry.onwards}
        found: dict[dt.datetime, VEvent] = {}
        for rule in self._master.rules or [None]:
            found.update(self._expand(rule, onwards, first, last))
        if self._all_day:  # an hourly rule still gives a day only once
            found = {dt.datetime.combine(wall, dt.time.min): entry for wall, entry in found.items()}
        return [(Moment(wall, self._master.start.zone), entry) for wall, entry in found.items()]

    def _expand(
        self, rule: RepeatRule | None, onwards: dict[dt.datetime, VEvent], first: dt.datetime, last: dt.datetime
    ) -> Iterator[tuple[dt.datetime, VEvent]]:
        import recurring_ical_events
        from icalendar import Calendar, Event, vRecur

        master = Event(UID="")
        master.add("DTSTART", rule.start_near(self._start, first) if rule else self._start)
        if rule:
            master.add("RRULE", vRecur.from_ical(rule.pattern) | ({"UNTIL": [rule.until]} if rule.until else {}))
        if added := [slot for slot in self._added if first <= slot <= last]:
            master.add("RDATE", added)
        master.add("EXDATE", self._taken(first, last))
        master.add("EXDATE", [day for day in self._removed_days if first.date() <= day <= last.date()])
        calendar = Calendar()
        calendar.add_component(master)
        entries = [self._master, *onwards.values()]
        for number, (slot, entry) in enumerate(onwards.items(), start=1):
            change = Event({"UID": "", "X-ENTRY": number})
            change.add("DTSTART", self._slot(entry.start))
            change.add("RECURRENCE-ID", slot, {"RANGE": "THISANDFUTURE"})
            calendar.add_component(change)
        for event in recurring_ical_events.of(calendar).between(first, last):
            if first <= event["RECURRENCE-ID"].dt <= last:
                yield event["DTSTART"].dt, entries[event.get("X-ENTRY", 0)]

    def _taken(self, first: dt.datetime, last: dt.datetime) -> list[dt.datetime]:
        slots = [*self._removed, *self._overrides, *self._periods]
        for rule in self._master.excluding_rules:
            slots += self._starts(rule, first, last)
        return [slot for slot in slots if first <= slot <= last]

    def _starts(self, rule: RepeatRule, first: dt.datetime, last: dt.datetime) -> Iterator[dt.datetime]:
        return RepeatRule(rule.pattern, min(last, rule.until or last)).starts(rule.start_near(self._start, first))

    def _is_removed(self, slot: dt.datetime) -> bool:
        return slot in self._removed or slot.date() in self._removed_days

    def _is_outdated(self, slot: dt.datetime, entry: VEvent) -> bool:
        """Its series was cancelled since, or it is an earlier version of the series, kept for a slot that is gone."""
        master = self._master
        if entry.sequence >= master.sequence:
            return False
        if master.cancelled or not (entry.rules or entry.added or entry.removed):
            return master.cancelled
        return slot != self._start and not any(slot in self._starts(rule, slot, slot) for rule in master.rules)

    def _slot(self, moment: Moment) -> dt.datetime:
        """Programs mix dates, floating times and zones freely among EXDATE, RDATE and RECURRENCE-ID."""
        if self._all_day:
            # Exchange names a day by its local midnight, in UTC too: east of Greenwich that is on the day before.
            next_day = moment.zone == UTC and moment.wall.time() > dt.time(12)
            return dt.datetime.combine(moment.wall.date() + next_day * _DAY, dt.time.min)
        if moment.zone == DATE:
            return dt.datetime.combine(moment.wall.date(), self._start.time())
        return self._clocks.wall_in(moment, self._master.start.zone)
