"""The `CalendarReader` port. Every command builds one, so what it needs is imported when it is used."""

import datetime as dt
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from zoneinfo import ZoneInfo

from core.domain.account import Account, Registration
from core.domain.errors import InvalidInput, SourceError
from core.domain.remote import RemoteCalendar
from core.domain.source import Occurrence, Snapshot, Source, SourceKind
from core.domain.watch import Watch
from core.ports import Fetched, Secrets, TimeSource
from storage.calendars.backend import Backends

# Raise it when the same bytes would be read differently, so that every source is read again.
_VERSION = "4:"


class SourceReader:
    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        self._backends = Backends(secrets, clock)

    def fetch(self, source: Source, zone: ZoneInfo, watch: Watch) -> Fetched | None:
        from storage.ical.copy import Copy
        from storage.ical.scan import calendars

        travelled = any(todo.zone not in (None, str(zone)) for todo in source.todos)  # shown by the local clock
        known = source.fingerprint if source.snapshot and not travelled else None
        known = known.removeprefix(_VERSION) if known and known.startswith(_VERSION) else None
        download = self._backends[source.kind].download(source, known, watch)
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
            copy.add(texts, name)
        if faults and not good:
            raise SourceError(faults[0])
        return replace(copy.finish(_VERSION + download.fingerprint, download.name), addresses=download.addresses)

    def task_file(self, source: Source) -> bytes | None:
        from storage.calendars.file import unless_calendar

        return unless_calendar(Path(source.location))

    def occurrences(
        self, snapshot: Snapshot, first: dt.date, stop: dt.date, zone: ZoneInfo, addresses: Sequence[str]
    ) -> list[Occurrence]:
        from storage.ical.expand import occurrences

        return occurrences(snapshot, first, stop, zone, addresses)

    def zone_called(self, name: str) -> dt.tzinfo:
        from storage.ical.zone_names import guess_zone
        from storage.ical.zones import Clocks

        if key := guess_zone(name[:200]) or guess_zone(name[:200].casefold().removesuffix(" time").replace("_", " ")):
            return Clocks({}, dt.UTC).zone_of(key)
        raise InvalidInput(f'"{name[:80]}" is not a known time zone. Give one such as New York or UTC+2.')

    def discover(self, kind: SourceKind, url: str, username: str, password: str) -> list[RemoteCalendar]:
        return self._backends[kind].discover(url, username, password)

    def sign_in(
        self, wanted: Account, registration: Registration, show: Callable[[str], object], watch: Watch
    ) -> Account:
        return self._backends[wanted.kind].sign_in(wanted, registration, show, watch)

    def sign_out(self, account: Account) -> None:
        self._backends[account.kind].sign_out(account.username)
