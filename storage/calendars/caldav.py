"""Calendars on a CalDAV server: finding them, reading one when its ETags have changed, and writing to one."""

import hashlib
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import quote, unquote, urljoin, urlsplit
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from core.domain.entry import Entry, EntryChanged, EntryRefused
from core.domain.errors import OutletError, SourceError
from core.domain.remote import RemoteCalendar
from core.domain.source import Source
from core.domain.watch import Watch
from core.ports import Calendar, Found, Secrets, TimeSource
from storage.calendars import ics, web
from storage.calendars.backend import Backend, Document, Download, check_count, check_size, digest

if TYPE_CHECKING:
    from caldav.davclient import DAVClient
    from caldav.response import DAVResponse

# A server that rewrites what it stores sends no ETag (RFC 4791 5.3.4). This one matches none, so the entry is read.
UNKNOWN_ETAG = '"unknown"'
PAUSE_SECONDS = 300
_BATCH = 200
_GONE = (404, 410)
_CHANGED = 412
_REFUSED = (400, 409, 413, 415, 422)
_NOT_CALDAV = "{} did not answer as a CalDAV server does. Check the address and your connection."
_NAMESPACES = {"D": "DAV:", "C": "urn:ietf:params:xml:ns:caldav", "L": "urn:dayloom"}
_ROOTS = {
    "PROPFIND": "D:propfind",
    "PROPPATCH": "D:propertyupdate",
    "REPORT": "C:calendar-multiget",
    "MKCALENDAR": "C:mkcalendar",
}
_LISTING = "<D:prop><D:resourcetype/><D:displayname/><D:getetag/><L:notice/></D:prop>"
_DESCRIPTION = (
    "<D:prop><D:resourcetype/><D:displayname/><D:current-user-principal/><C:calendar-home-set/>"
    "<C:supported-calendar-component-set/></D:prop>"
)

Resources = dict[str, Any]
"""The `response` elements of a reply, by their addresses."""


class CalDav(Backend):
    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        super().__init__(secrets, clock)
        self.paused: dict[str, tuple[float, str]] = {}  # until when and why, by the calendar's address

    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        url, user = source.location, source.username or ""
        with closing(_Session(url, user, self.password)) as session:
            resources = session.resources(session.ask("PROPFIND", _LISTING))
        if not (calendars := _calendars_among(resources, user)):
            raise SourceError("There is no longer a calendar at its address. Connect the account again.")
        etags = _etags(resources)
        check_count(len(etags))
        documents = _documents(session, sorted(etags), watch)
        return Download(digest(ascii(sorted(etags.items())).encode()), documents, calendars[0].name)

    def discover(self, url: str, username: str, password: str) -> list[RemoteCalendar]:
        """`url` may be the server's, the account's or one calendar's."""
        for start in dict.fromkeys([url, urljoin(url, "/.well-known/caldav")]):  # RFC 6764
            try:
                found = _calendars_from(start, username, password)
            except SourceError as error:
                if start == url:
                    refusal = error
                    continue
                raise refusal from None
            if found:
                return found
            refusal = SourceError(f"The account has no calendars at {web.host_of(url)}. Create one there first.")
        raise refusal

    def open(self, target: RemoteCalendar) -> AbstractContextManager[Calendar]:
        return closing(Collection(target, self))


class _Session:
    """A connection that opens on first use. Whatever the server or the network does wrong is a `SourceError`."""

    def __init__(self, url: str, username: str, password: Callable[[str, str], str]) -> None:
        self.url, self._username, self._password = url, username, password
        self._client: DAVClient | None = None

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def send(self, method: str, name: str, body: str, headers: dict[str, str]) -> "DAVResponse":
        from caldav.davclient import DAVClient
        from caldav.lib.error import DAVError, RateLimitError

        try:
            self._client = self._client or DAVClient(
                self.url,
                username=self._username,
                password=self._password(self.url, self._username),
                timeout=web.TIMEOUT_SECONDS,
                enable_rfc6764=False,  # only the named server is contacted: no discovery through DNS
                rate_limit_handle=False,
            )
            return self._client.request(self.url + quote(name), method, body, headers)
        except DAVError as error:
            raise self._refusal(429 if isinstance(error, RateLimitError) else error.status or 0) from None
        except OSError as error:
            raise SourceError(web.explain_failure(error, self.url)) from None
        except (SyntaxError, ValueError, AssertionError):  # how the library meets a reply that is not WebDAV's XML
            raise self._refusal(0) from None

    def ask(self, method: str, content: str, depth: int = 1) -> "DAVResponse":
        prefixes = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
        body = f'<?xml version="1.0" encoding="utf-8"?><{_ROOTS[method]} {prefixes}>{content}</{_ROOTS[method]}>'
        return self.send(method, "", body, {"Content-Type": "application/xml; charset=utf-8", "Depth": str(depth)})

    def resources(self, reply: "DAVResponse") -> Resources:
        if reply.status != 207 or reply.tree is None:
            raise self._refusal(reply.status)
        base = str(reply.redirected_to or self.url)
        return {urljoin(base, _text(resource, "D:href")): resource for resource in _all(reply.tree, "D:response")}

    def _refusal(self, status: int) -> SourceError:
        other = _NOT_CALDAV.format(web.host_of(self.url))
        return SourceError(web.explain_status(status, self.url) if status >= 400 else other)


class Collection:
    shared = True
    notice = ""

    def __init__(self, target: RemoteCalendar, backend: CalDav) -> None:
        self._url = target.url.rstrip("/") + "/"
        self.name = f'the calendar "{target.name or web.host_of(target.url)}"'
        self.key = f"caldav-{hashlib.sha256(self._url.encode()).hexdigest()[:16]}"
        self._title = target.name or "Dayloom"
        self._paused = backend.paused
        self._session = _Session(self._url, target.username, backend.password)
        self._gone = False

    def close(self) -> None:
        self._session.close()

    def etags(self) -> dict[str, str] | None:
        with self._connected() as session:
            reply = session.ask("PROPFIND", _LISTING)
            self._gone = reply.status in _GONE
            if self._gone:
                return None
            if not (resources := session.resources(reply)):  # even an empty calendar lists itself
                raise OutletError(_NOT_CALDAV.format(web.host_of(self._url)))
        self.notice = "".join(_text(resource, "L:notice") for resource in resources.values())
        etags = {ics.id_of_file(_name_of(path)): etag for path, etag in _etags(resources).items()}
        return {entry_id: etag for entry_id, etag in etags.items() if entry_id and etag}

    def read(self, entry_id: str, zone: ZoneInfo) -> Found | None:
        return ics.examine(entry_id, self._checked(self._send("GET", entry_id, "", {})).raw.encode(), zone)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._gone:
            with self._connected() as session:
                self._checked(session.ask("MKCALENDAR", _setting("D:displayname", self._title), 0))
            self._gone = False
        yield

    def write(self, entry: Entry, etag: str | None, mark: str) -> str:
        condition = {"If-Match": etag} if etag else {"If-None-Match": "*"}
        headers = {"Content-Type": "text/calendar; charset=utf-8", **condition}
        reply = self._send("PUT", entry.id, ics.render(entry, mark).decode(), headers)
        if reply.status in _REFUSED:
            raise EntryRefused(f'The server refused "{entry.title}" for {self.name} (HTTP {reply.status}).')
        return str(self._checked(reply).headers.get("ETag") or UNKNOWN_ETAG)

    def delete(self, entry_id: str, etag: str) -> None:
        if (reply := self._send("DELETE", entry_id, "", {"If-Match": etag})).status not in _GONE:
            self._checked(reply)

    def leave_notice(self, notice: str) -> None:
        with suppress(OutletError), self._connected() as session:  # a server need not keep properties of ours
            session.ask("PROPPATCH", _setting("L:notice", notice), 0)

    def _send(self, method: str, entry_id: str, body: str, headers: dict[str, str]) -> "DAVResponse":
        with self._connected() as session:
            reply = session.send(method, ics.file_name(entry_id), body, headers)
        if reply.status == _CHANGED:
            raise EntryChanged(entry_id)
        return reply

    def _checked(self, reply: "DAVResponse") -> "DAVResponse":
        if reply.status >= 300:
            raise OutletError(web.explain_status(reply.status, self._url))
        return reply

    @contextmanager
    def _connected(self) -> Iterator[_Session]:
        """After a timeout it fails at once for a while: a silent server would hold up every change."""
        began, (until, cause) = time.monotonic(), self._paused.get(self._url, (0, ""))
        if began < until:
            raise OutletError(cause)
        try:
            yield self._session
        except SourceError as error:
            if time.monotonic() - began >= web.TIMEOUT_SECONDS:
                self._paused[self._url] = time.monotonic() + PAUSE_SECONDS, str(error)
            raise OutletError(str(error)) from None


def _calendars_from(url: str, username: str, password: str) -> list[RemoteCalendar]:
    def describe(address: str, depth: int) -> Resources:
        with closing(_Session(address, username, lambda *_: password)) as session:  # iCloud's are on another host
            return session.resources(session.ask("PROPFIND", _DESCRIPTION, depth))

    def follow(found: Resources, to: str) -> list[str]:
        targets = [urljoin(base, href.text or "") for base, one in found.items() for href in _all(one, f"{to}/D:href")]
        return [target for target in targets if urlsplit(target).scheme in ("https", urlsplit(url).scheme)]

    here = describe(url, 0)
    if found := _calendars_among(here, username):
        return found
    homes = follow(here, "C:calendar-home-set")
    if not homes and (principals := follow(here, "D:current-user-principal")):
        homes = follow(describe(principals[0], 0), "C:calendar-home-set")
    found = [calendar for home in homes or [url] for calendar in _calendars_among(describe(home, 1), username)]
    return sorted(found, key=lambda calendar: calendar.name.casefold())


def _calendars_among(resources: Resources, username: str) -> list[RemoteCalendar]:
    found = []
    for url, resource in resources.items():
        kinds = {kind.get("name") for kind in _all(resource, "C:supported-calendar-component-set/C:comp")}
        if _all(resource, "D:resourcetype/C:calendar") and kinds != {"VJOURNAL"}:
            name, events = _text(resource, "D:displayname") or _name_of(url), not kinds or "VEVENT" in kinds
            found.append(RemoteCalendar(kind="caldav", url=url, username=username, name=name, takes_events=events))
    return found


def _etags(resources: Resources) -> dict[str, str]:
    """Of a calendar's members, by path."""
    members = {url: one for url, one in resources.items() if not _all(one, "D:resourcetype/D:collection")}
    return {urlsplit(url).path: _text(one, "D:getetag") for url, one in members.items()}


def _documents(session: _Session, paths: list[str], watch: Watch) -> Iterator[Document]:
    size = 0
    with closing(session):
        for done in range(0, len(paths), _BATCH):
            watch.check()
            wanted = "".join(f"<D:href>{escape(path)}</D:href>" for path in paths[done : done + _BATCH])
            reply = session.ask("REPORT", f"<D:prop><C:calendar-data/></D:prop>{wanted}")
            for address, resource in session.resources(reply).items():
                statuses = "".join(one.text or "" for one in _all(resource, "D:status"))
                if (data := _text(resource, "C:calendar-data").encode()) or " 404" not in statuses:  # deleted since
                    check_size(size := size + len(data))
                    yield Document(_name_of(address), data)


def _setting(name: str, value: str) -> str:
    return f"<D:set><D:prop><{name}>{escape(value)}</{name}></D:prop></D:set>"


def _name_of(url: str) -> str:
    return unquote(url.rstrip("/").rpartition("/")[2])


def _all(element: Any, path: str) -> list[Any]:
    return list(element.iterfind(f".//{path}", _NAMESPACES))


def _text(element: Any, path: str) -> str:
    return str(element.findtext(f".//{path}", "", _NAMESPACES)).strip()
