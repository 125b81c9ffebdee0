"""The `CalendarReader` port. Every command builds one, so what it needs is imported when it is used."""

import datetime as dt
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from core.domain.errors import SourceError
from core.domain.remote import RemoteCalendar
from core.domain.source import Occurrence, Snapshot, Source
from core.domain.watch import Watch
from core.ports import Fetched, Secrets

if TYPE_CHECKING:
    from storage.calendars.backend import Download

# Raise it when the same bytes would be read differently, so that every source is read again.
_VERSION = "1:"


class SourceReader:
    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets

    def fetch(self, source: Source, zone: ZoneInfo, watch: Watch) -> Fetched | None:
        from storage.ical.copy import Copy
        from storage.ical.scan import calendars

        known = source.fingerprint if source.snapshot else None
        known = known.removeprefix(_VERSION) if known and known.startswith(_VERSION) else None
        download = self._download(source, known, watch)
        if download.fingerprint == known:
            return None
        copy, faults, good = Copy(source, zone, watch), [], 0
        for name, data in download.documents:
            try:
                texts = calendars(data)
            except SourceError as error:
                faults.append(f"{name}: {error}" if name else str(error))
                copy.warn(f"{name} was left out. {error}")
                continue
            good += 1
            copy.add(texts)
        if faults and not good:
            raise SourceError(faults[0])
        return copy.finish(_VERSION + download.fingerprint, download.name)

    def occurrences(
        self, snapshot: Snapshot, first: dt.date, stop: dt.date, zone: ZoneInfo, addresses: Sequence[str]
    ) -> list[Occurrence]:
        from storage.ical.expand import occurrences

        return occurrences(snapshot, first, stop, zone, addresses)

    def discover(self, url: str, username: str, password: str) -> list[RemoteCalendar]:
        from storage.sources.account import discover

        return discover(url, username, password)

    def _download(self, source: Source, fingerprint: str | None, watch: Watch) -> "Download":
        from storage.calendars.file import read_file, read_folder
        from storage.dav import stored_password

        if source.kind in ("file", "folder"):
            return (read_file if source.kind == "file" else read_folder)(Path(source.location))
        user = source.username or ""
        password = stored_password(self._secrets, source.location, user) if user else ""
        if source.kind == "feed":
            from storage.calendars.feed import read_feed

            return read_feed(source.location, (user, password) if user else None, fingerprint, watch)
        from storage.sources.account import read_calendar

        return read_calendar(source.location, user, password, watch)
