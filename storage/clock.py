"""The system's clock and zone, unless the user names others."""

import datetime as dt
import time
from zoneinfo import ZoneInfo

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import zone_named

ZONE_RECHECK_SECONDS = 30


class SystemClock:
    """With `now` it stands still at that time, which makes a run repeatable."""

    def __init__(self, now: str | None = None, zone: str | None = None) -> None:
        self._chosen_zone = zone_named(zone) if zone is not None else None
        self._system_zone: tuple[float, ZoneInfo] | None = None
        self._now = self._parse(now) if now is not None else None

    def zone(self) -> ZoneInfo:
        if self._chosen_zone:
            return self._chosen_zone
        if not self._system_zone or abs(time.time() - self._system_zone[0]) > ZONE_RECHECK_SECONDS:
            self._system_zone = (time.time(), _system_zone())
        return self._system_zone[1]

    def now(self) -> dt.datetime:
        return (self._now or dt.datetime.now(dt.UTC)).astimezone(self.zone())

    def _parse(self, text: str) -> dt.datetime:
        try:
            moment = dt.datetime.fromisoformat(text)
        except ValueError:
            moment = None
        if moment is None or moment.year not in YEARS:
            raise InvalidInput(f'"{text}" is not a time. Write it like 2027-03-08T07:00.')
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone())).astimezone(dt.UTC)


def _system_zone() -> ZoneInfo:
    import tzlocal

    try:
        tzlocal.reload_localzone()
        return tzlocal.get_localzone()
    except (LookupError, ValueError, OSError) as error:
        raise InvalidInput(f"The system's time zone is unclear ({error}). Name one with --zone.") from None
