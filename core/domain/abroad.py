"""The clock that a traveller's plan goes by."""

import datetime as dt
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from core.domain.time import MIDNIGHT


@dataclass(frozen=True)
class Abroad(dt.tzinfo):
    """The local clock, which is set to the one at home when the day `back` begins.

    As when summer time ends or begins, that repeats the last hours of the day before, or skips the first of `back`.
    """

    local: ZoneInfo
    home: ZoneInfo
    back: dt.date

    def utcoffset(self, moment: dt.datetime | None) -> dt.timedelta | None:
        if moment is None:
            return None
        wall = moment.replace(tzinfo=None)
        if wall == dt.datetime.combine(self.back, MIDNIGHT):  # the days must not overlap
            return min(wall.replace(tzinfo=zone).utcoffset() or dt.timedelta() for zone in (self.local, self.home))
        repeated = wall.fold and wall.replace(tzinfo=self.home) >= self._change
        return (self.home if wall.date() >= self.back or repeated else self.local).utcoffset(wall)

    def fromutc(self, moment: dt.datetime) -> dt.datetime:
        instant = moment.replace(tzinfo=dt.UTC)
        if instant < self._change:
            return instant.astimezone(self.local).replace(tzinfo=self)
        there = instant.astimezone(self.home)
        return there.replace(tzinfo=self, fold=1 if there.date() < self.back else there.fold)

    def dst(self, moment: dt.datetime | None) -> None:
        return None

    def tzname(self, moment: dt.datetime | None) -> str:
        return (self.home if moment and moment.date() >= self.back else self.local).key

    @property
    def _change(self) -> dt.datetime:
        return dt.datetime.combine(self.back, MIDNIGHT, self.local)


def shown(zone: dt.tzinfo) -> dt.tzinfo:
    """The clock that times are told in: the local one, as in the calendar, whichever the day is planned by."""
    return zone.local if isinstance(zone, Abroad) else zone
