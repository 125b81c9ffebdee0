"""What Google's and Microsoft's backends share: the sign-in, reading a range of days, and writing under ETags."""

import datetime as dt
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from typing import ClassVar
from urllib.parse import quote, unquote
from zoneinfo import ZoneInfo

from core.domain.account import ICAL_ROUTE, Access, Account, Registration
from core.domain.entry import Entry, EntryChanged, EntryRefused
from core.domain.errors import OutletError, SourceError
from core.domain.item import YEARS
from core.domain.remote import RemoteCalendar
from core.domain.source import Source
from core.domain.watch import Watch
from core.ports import Calendar, Found, Secrets, TimeSource
from storage.calendars import ics, web
from storage.calendars.backend import Backend, Document, Download, digest
from storage.calendars.meeting import Meeting, as_ical
from storage.calendars.oauth import Authority, Tokens, ask_consent
from storage.calendars.rest import Connection, Json, Reply

OWN_NAME = "Dayloom"
DAYS_BACK, DAYS_AHEAD = 35, 370
MAX_EVENTS = 50_000
MAX_PAGES = 1000
GONE = (404, 410)
_OWN = "dayloom"
_CHANGED = 412
_REFUSED = (400, 403, 409, 413, 422)


class CalendarGone(SourceError):
    """The account has no such calendar, or no longer."""


class Api(ABC):
    """One account's calendars in a provider's REST interface. Calendars and events go by the provider's ids."""

    authority: ClassVar[Authority]
    base: ClassVar[str]
    headers: ClassVar[dict[str, str]] = {}

    def __init__(self, connection: Connection, username: str) -> None:
        self.connection, self.username = connection, username
        self.send = connection.send

    @abstractmethod
    def owner(self) -> str:
        """The address of who is signed in."""

    @abstractmethod
    def calendars(self) -> list[RemoteCalendar]:
        """Dayloom's own is among them once it has been made."""

    @abstractmethod
    def make_calendar(self, zone: ZoneInfo) -> str: ...

    @abstractmethod
    def versions(self, calendar: str, first: str, stop: str) -> list[tuple[str, str]]:
        """The id and ETag of each occurrence between two instants: a small part of what `meetings` loads."""

    @abstractmethod
    def meetings(self, calendar: str, first: str, stop: str) -> Iterator[Meeting]: ...

    @abstractmethod
    def entries(self, calendar: str) -> dict[str, tuple[str, str]]:
        """The event's id and ETag for each of Dayloom's entries."""

    @abstractmethod
    def get(self, calendar: str, event: str) -> Reply: ...

    @abstractmethod
    def create(self, calendar: str, entry: Entry, mark: str) -> Reply: ...

    @abstractmethod
    def update(self, calendar: str, event: str, entry: Entry, mark: str, etag: str) -> Reply: ...

    @abstractmethod
    def delete(self, calendar: str, event: str, etag: str) -> Reply: ...

    @abstractmethod
    def etag_of(self, event: Json) -> str: ...

    @abstractmethod
    def found(self, entry_id: str, event: Json) -> Found:
        """Raises `KeyError` or `ValueError` for an event that makes no sense."""

    @abstractmethod
    def _turn(self, page: Json, path: str, query: Json | None) -> tuple[list[Json], str | None, Json | None]:
        """A page's items, and the path and query of the next one."""

    def listing(self, path: str, query: Json | None) -> Iterator[Json]:
        count = 0
        for _ in range(MAX_PAGES):
            items, following, query = self._turn(self.checked(self.send("GET", path, query)), path, query)
            if (count := count + len(items)) > MAX_EVENTS:
                break
            yield from items
            if not following:
                return
            path = following
        raise SourceError(f"It has more than the limit of {MAX_EVENTS:,} events or {MAX_PAGES:,} pages.")

    def checked(self, reply: Reply) -> Json:
        name = self.authority.name
        if reply.ok:
            return reply.body
        if reply.status in GONE:
            raise CalendarGone(f"{name} has no such calendar ({reply.complaint}). Choose another.")
        if reply.reason == "accessNotConfigured":
            raise SourceError("The Google Calendar API is not enabled in the client's project. Enable it there first.")
        if reply.status in (401, 403):
            raise SourceError(
                f"{name} denied access ({reply.complaint}). Check your rights to the calendar, or sign in again."
                f" An administrator may have to allow it. {ICAL_ROUTE}"
            )
        raise SourceError(f"{name} refused the request ({reply.complaint}).")

    def url_of(self, calendar: str) -> str:
        return f"{self.base}calendars/{segment(calendar)}"

    @property
    def own_url(self) -> str:
        """Stands for Dayloom's own calendar, which gets a new id whenever it is made."""
        return f"{self.base}{_OWN}/{segment(self.username)}"

    def calendar_at(self, url: str) -> str:
        """Only the id is taken from a stored address, so that no stored value decides where a token goes."""
        folder, _, name = url.rpartition("/")
        if not folder.endswith(_OWN):
            return unquote(name)
        if own := sorted(one.url for one in self.calendars() if one.role == "own"):
            return self.calendar_at(own[0])
        raise CalendarGone("Dayloom has not made its calendar yet.")


def segment(name: str) -> str:
    return quote(name, safe="")


class ProviderBackend(Backend):
    api: ClassVar[type[Api]]

    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        super().__init__(secrets, clock)
        self._tokens = Tokens(self.api.authority, secrets)

    def scopes(self, access: frozenset[Access]) -> list[str]:
        """The fewest that give that access. Writing anywhere includes reading."""
        needed = access - {"read"} if "write" in access else access
        return sorted({scope for one in needed for scope in self.api.authority.scopes[one]})

    def sign_in(
        self, wanted: Account, registration: Registration, show: Callable[[str], object], watch: Watch
    ) -> Account:
        scopes = self.scopes(wanted.access)
        consent = ask_consent(self.api.authority, registration, scopes, wanted.username, show, watch)
        with self._connected("", watch, lambda _: consent.access_token) as api:
            username = api.owner().lower()
        self._tokens.keep(username, consent.grant, consent.access_token)
        return Account(wanted.kind, username, consent.access | wanted.access)

    def sign_out(self, username: str) -> None:
        self._tokens.forget(username)

    def discover(self, url: str, username: str, password: str) -> list[RemoteCalendar]:
        """Dayloom's own comes first, whether it has been made or not."""
        with self._connected(username, Watch()) as api:
            found = api.calendars()
        name = next((one.name for one in found if one.role == "own"), OWN_NAME)
        own = RemoteCalendar(kind=self.api.authority.kind, url=api.own_url, username=username, name=name, role="own")
        others = (one for one in found if one.role != "own")
        return [own, *sorted(others, key=lambda one: (one.role != "main", one.role == "shared", one.name.casefold()))]

    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        """The range of days moves daily, so it is listed afresh rather than followed with a sync token."""
        today = self._clock.now().date()
        first, stop = (f"{today + dt.timedelta(days)}T00:00:00Z" for days in (-DAYS_BACK, DAYS_AHEAD))
        username = source.username or ""

        def documents() -> Iterator[Document]:
            with self._connected(username, watch) as api:
                yield Document(None, as_ical(api.meetings(calendar, first, stop)))

        with self._connected(username, watch) as api:
            calendar = api.calendar_at(source.location)
            return Download(digest(ascii(sorted(api.versions(calendar, first, stop))).encode()), documents())

    def open(self, target: RemoteCalendar) -> AbstractContextManager[Calendar]:
        return closing(ProviderCalendar(target, self._api(target.username, Watch()), self._clock))

    def _api(self, username: str, watch: Watch, token: Callable[[str | None], str] | None = None) -> Api:
        token = token or partial(self._tokens.access_token, username)
        return self.api(Connection(self.api.base, self.api.headers, token, watch), username)

    @contextmanager
    def _connected(
        self, username: str, watch: Watch, token: Callable[[str | None], str] | None = None
    ) -> Iterator[Api]:
        api = self._api(username, watch, token)
        with closing(api.connection), _understood(api):
            yield api


class ProviderCalendar:
    shared = True
    notice = ""

    def __init__(self, target: RemoteCalendar, api: Api, clock: TimeSource) -> None:
        self.name = f'the calendar "{target.name}" at {api.authority.name}'
        self.key = f"{target.kind}-{digest(target.url.encode())[:16]}"
        self._api, self._clock = api, clock
        self._target, self._id = target, ""
        self._events: dict[str, str] | None = None  # the provider's ids by ours; None until the calendar is seen

    def close(self) -> None:
        self._api.connection.close()

    def etags(self) -> dict[str, str] | None:
        self._events = None
        with self._outlet():
            try:
                self._id = self._api.calendar_at(self._target.url)
                entries = self._api.entries(self._id)
            except CalendarGone:
                return None
        self._events = {key: event for key, (event, _) in entries.items()}
        return {key: etag for key, (_, etag) in entries.items()}

    def read(self, entry_id: str, zone: ZoneInfo) -> Found | None:
        with self._outlet():
            event = self._current(entry_id)
        return self._found(entry_id, event) if event else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._events is None and self.etags() is None:
            if self._target.role != "own":
                raise OutletError(f"The account no longer has {self.name}. Choose another.")
            with self._outlet():
                self._id, self._events = self._api.make_calendar(self._clock.zone()), {}
        yield

    def write(self, entry: Entry, etag: str | None, mark: str) -> str:
        entry = entry._replace(title=ics.plain(entry.title), place=ics.plain(entry.place), notes=ics.plain(entry.notes))
        with self._outlet():
            event = self._known().get(entry.id)
            if bool(event) != bool(etag):
                raise EntryChanged(entry.id)
            if event and etag:
                reply = self._conditional(entry.id, etag, partial(self._api.update, self._id, event, entry, mark))
            else:
                reply = self._api.create(self._id, entry, mark)
            if reply.status == _CHANGED or (event and reply.status in GONE):
                # If only the answer to the first try was lost, the change that is in the way is this very one.
                current = reply.repeated and self._current(entry.id)
                if not current or self._found(entry.id, current) != Found(_as_read(entry), writer=mark):
                    raise EntryChanged(entry.id)
                return self._api.etag_of(current)
            body = self._accepted(reply, f'"{entry.title}"')
            self._known()[entry.id] = body["id"]
            return self._api.etag_of(body)

    def delete(self, entry_id: str, etag: str) -> None:
        with self._outlet():
            if event := self._known().get(entry_id):
                reply = self._conditional(entry_id, etag, partial(self._api.delete, self._id, event))
                if reply.status == _CHANGED:
                    if (current := self._current(entry_id)) and not self._found(entry_id, current).cancelled:
                        raise EntryChanged(entry_id)
                elif reply.status not in GONE:
                    self._accepted(reply, "to remove an entry")
                del self._known()[entry_id]

    def leave_notice(self, notice: str) -> None:
        """Google has no place for it that the user does not see."""

    def _known(self) -> dict[str, str]:
        if self._events is None:
            self.etags()
        return {} if self._events is None else self._events

    def _current(self, entry_id: str) -> Json | None:
        if not (event := self._known().get(entry_id)):
            return None
        reply = self._api.get(self._id, event)
        return None if reply.status in GONE else self._api.checked(reply)

    def _conditional(self, entry_id: str, etag: str, change: Callable[[str], Reply]) -> Reply:
        """Exchange can report a conflict with its own work on an event that has not changed."""
        reply = change(etag)
        if reply.status == _CHANGED and (current := self._current(entry_id)) and self._api.etag_of(current) == etag:
            return change(etag)
        return reply

    def _accepted(self, reply: Reply, what: str) -> Json:
        if reply.status in _REFUSED:
            raise EntryRefused(f"{self._api.authority.name} refused {what} for {self.name} ({reply.complaint}).")
        return self._api.checked(reply)

    def _found(self, entry_id: str, event: Json) -> Found:
        try:
            found = self._api.found(entry_id, event)
            if (entry := found.entry) and (entry.end < entry.start or not _in_years([entry.start, entry.end])):
                return Found(None)
        except (KeyError, ValueError, TypeError, OverflowError):
            return Found(None)
        return found

    @contextmanager
    def _outlet(self) -> Iterator[None]:
        try:
            with _understood(self._api):
                yield
        except SourceError as error:
            raise error if isinstance(error, OutletError) else OutletError(str(error)) from None


@contextmanager
def _understood(api: Api) -> Iterator[None]:
    try:
        yield
    except (KeyError, TypeError, AttributeError, StopIteration):
        raise SourceError(web.explain_nonsense(api.base)) from None


def _as_read(entry: Entry) -> Entry:
    return entry._replace(mark="", reminder_minutes=None)


def _in_years(moments: Iterable[dt.date]) -> bool:
    return all(moment.year in YEARS for moment in moments)
