"""A block or one of the user's own events, as calendars show it."""

import datetime as dt
from typing import Literal, NamedTuple

from core.domain.errors import OutletError
from core.domain.item import Kind

UID_SUFFIX = "@dayloom.local"
UID_PREFIX = "da1l00m"  # where the provider ends the UID; Google allows no letter past v


class Entry(NamedTuple):
    """Times are in UTC. All-day entries have dates, with an exclusive end."""

    id: str
    kind: Kind
    title: str
    start: dt.datetime | dt.date
    end: dt.datetime | dt.date
    busy: bool = True
    place: str = ""
    notes: str = ""
    mark: Literal["", "done", "missed"] = ""
    reminder_minutes: int | None = None


class EntryChanged(OutletError):
    """Another app changed the entry after Dayloom last looked at it."""


class EntryRefused(OutletError):
    """The calendar will not take this one entry. It may still take others."""
