"""Gives each time its zone. A name holds only within its own calendar, so it is resolved on import to a key.

A key is a standard name such as "Europe/Berlin", seconds east of UTC such as "+3600", or "#" and the digest of a
definition that is stored with the snapshot.
"""

import datetime as dt
import hashlib
import json
from collections.abc import Iterable
from functools import lru_cache
from zoneinfo import ZoneInfo

from storage.ical.defined_zone import DefinedZone, Observance, read_observances
from storage.ical.scan import Component, Line, unescape
from storage.ical.values import DATE, FLOATING, Moment, Unreadable, read_moment
from storage.ical.zone_names import guess_zone, standard_zone

Definitions = dict[str, str]


class CalendarZones:
    """The zones of one VCALENDAR. The definitions that it uses are added to `definitions`."""

    def __init__(self, components: Iterable[Component], default: str, definitions: Definitions) -> None:
        self._components = {_plain(line.value).casefold(): zone for zone in components for line in zone.all("TZID")}
        self._definitions = definitions
        self._keys: dict[str, str] = {}
        self._default = (self._resolve(default) if default else None) or FLOATING
        self.unknown: list[str] = []

    def start(self, line: Line) -> Moment:
        """Like `moment`, but a time without a zone is in the calendar's X-WR-TIMEZONE, if it has one."""
        moment = self.moment(line)
        return Moment(moment.wall, self._default) if moment.zone == FLOATING else moment

    def moment(self, line: Line) -> Moment:
        line = mended(line)
        moment = read_moment(line.value)
        if "DATE" in line.parameters and line.parameter("VALUE") == "DATE" and moment.wall.time() == dt.time.min:
            return Moment(moment.wall, DATE)
        if moment.zone != FLOATING:  # RFC 5545 3.2.19: a TZID applies to neither a date nor UTC
            return moment
        if (key := self._keys.get(line.parameters)) is None:
            name = _plain(line.parameter("TZID"))
            if not (key := self._resolve(name) if name else None) and name:
                self.unknown.append(name)
            key = self._keys[line.parameters] = key or FLOATING
        return Moment(moment.wall, key)

    def _resolve(self, name: str) -> str | None:
        """The database is more current than a file's copy of a standard zone; a file knows its other zones best."""
        return standard_zone(name) or self._defined(name) or guess_zone(name)

    def _defined(self, name: str) -> str | None:
        if not (component := self._components.get(name.casefold())):
            return None
        try:
            definition = json.dumps(read_observances(component))
        except Unreadable:
            return None
        key = "#" + hashlib.sha256(definition.encode()).hexdigest()[:12]
        self._definitions[key] = definition
        return key


def _plain(name: str) -> str:
    return unescape(name).strip('"').strip()[:200]


def mended(line: Line) -> Line:
    """Exchange leaves "TZID=(UTC+01:00) Berlin" unquoted, so that its colon seems to start the value."""
    rest, colon, value = line.value.rpartition(":")
    if colon and value[:8].isdigit() and "TZID" in line.parameters.upper():
        return Line(f"{line.parameters}:{rest}", value)
    return line


class Clocks:
    """Turns stored times into instants, for a viewer whose own zone serves for dates and floating times."""

    def __init__(self, definitions: Definitions, viewer: dt.tzinfo) -> None:
        self._definitions = definitions
        self.viewer = viewer

    def zone_of(self, key: str) -> dt.tzinfo:
        if key in (DATE, FLOATING):
            return self.viewer
        if key[0] == "#":
            return _defined_zone(self._definitions[key])
        return dt.timezone(dt.timedelta(seconds=int(key))) if key[0] in "+-" else ZoneInfo(key)

    def instant(self, moment: Moment) -> dt.datetime:
        return moment.wall.replace(tzinfo=self.zone_of(moment.zone)).astimezone(dt.UTC)

    def wall_in(self, moment: Moment, key: str) -> dt.datetime:
        """A floating time is taken to be in that zone already."""
        if moment.zone in (key, FLOATING, DATE):
            return moment.wall
        return self.instant(moment).astimezone(self.zone_of(key)).replace(tzinfo=None, fold=0)


@lru_cache(maxsize=64)
def _defined_zone(definition: str) -> DefinedZone:
    return DefinedZone([Observance(*part) for part in json.loads(definition)])
