"""Calendars on a CalDAV server: finding them, reading the entries whose ETags have changed, and writing to one."""

import hashlib
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from typing import Any
from urllib.parse import urljoin, urlsplit
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from core.domain.entry import UID_SUFFIX, Entry, EntryChanged, EntryRefused
from core.domain.errors import OutletError, SourceError
from core.domain.remote import RemoteCalendar
from core.domain.source import Source
from core.domain.watch import Watch
from core.ports import Calendar, Found, Secrets, TimeSource
from storage.calendars import dav, ics, web
from storage.calendars.backend import Backend, Document, Download, check_count, check_size, digest
from storage.calendars.dav import Reply, Resources, Session, find_all, name_of, text

# A server that rewrites what it stores sends no ETag (RFC 4791 5.3.4). This one matches none, so the entry is read.
UNKNOWN_ETAG = '"unknown"'
_BATCH = 200
_GONE = (404, 410)
_CHANGED = 412
_REFUSED = (400, 403, 409, 413, 415, 422, 423, 500)  # after a listing that worked, these concern the one entry
_WRITING = ("D:all", "D:write", "D:write-content", "D:bind")
_COMMON = "<D:resourcetype/><D:displayname/><D:current-user-principal/><D:current-user-privilege-set/>"
_LISTING = f"<D:prop>{_COMMON}<D:getetag/><L:notice/></D:prop>"
_DESCRIPTION = f"<D:prop>{_COMMON}<D:owner/><C:supported-calendar-component-set/><C:schedule-calendar-transp/></D:prop>"
# Cyrus drops the connection when a calendar's properties are asked of its root.
_SIGNPOSTS = "<D:prop><D:resourcetype/><D:current-user-principal/><C:calendar-home-set/></D:prop>"
_ADDRESSES = "<D:prop><C:calendar-user-address-set/></D:prop>"
_OWN_ENTRIES = (
    '<D:prop><C:calendar-data/></D:prop><C:filter><C:comp-filter name="VCALENDAR"><C:comp-filter name="VEVENT">'
    f'<C:prop-filter name="UID"><C:text-match>{UID_SUFFIX}</C:text-match></C:prop-filter>'
    "</C:comp-filter></C:comp-filter></C:filter>"
)


class CalDav(Backend):
    def __init__(self, secrets: Secrets, clock: TimeSource) -> None:
        super().__init__(secrets, clock)
        self._held: dict[str, dict[tuple[str, str], bytes]] = {}  # compressed; by source, then by name and ETag

    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        url, user = source.location, source.username or ""
        with closing(Session(url, user, self.password)) as session:
            resources = dav.resources(session.ask("D:propfind", _LISTING))
        if not (calendars := _calendars_among(resources, user)):
            raise SourceError("There is no longer a calendar at its address. Connect the account again.")
        etags = {path: etag for path, etag in _etags(resources).items() if not _id_of(name_of(path))}
        check_count(len(etags))
        current = digest(ascii(sorted(etags.items())).encode())
        if current == fingerprint:
            return Download(current, ())
        addresses = _addresses(resources, url, user, self.password(url, user))
        return Download(current, self._documents(source.id, session, etags, watch), calendars[0].name, addresses)

    def discover(self, url: str, username: str, password: str) -> list[RemoteCalendar]:
        """`url` may be the server's, the account's or one calendar's."""
        refusals = []
        for start in dict.fromkeys([url, urljoin(url, "/.well-known/caldav")]):  # RFC 6764
            try:
                if found := _calendars_from(start, username, password):
                    return found
                refusals.append(SourceError(f"The account has no calendars at {web.host_of(url)}. Create one there."))
            except SourceError as error:
                refusals.append(error)
        telling = [one for one in refusals if isinstance(one, dav.Moved | dav.LoginRefused)]  # a root may be public
        raise telling[-1] if telling else refusals[0]

    def open(self, target: RemoteCalendar) -> AbstractContextManager[Calendar]:
        session = Session(target.url.rstrip("/") + "/", target.username, self.password)
        return closing(Collection(target, session, self._clock))

    def _documents(self, key: str, session: Session, etags: dict[str, str], watch: Watch) -> Iterator[Document]:
        """Asks only for those that this process has not seen under their ETags."""
        members, before = {name_of(path): etag for path, etag in etags.items()}, self._held.get(key, {})
        held = {member: before[member] for member in members.items() if member in before and member[1]}
        missing = sorted(path for path, etag in etags.items() if (name_of(path), etag) not in held)
        for name, data in _fetched(session, missing, watch):
            held[name, members.get(name, "")] = zlib.compress(data, 1)
        self._held[key], size = held, 0
        for (name, _), packed in sorted(held.items()):
            check_size(size := size + len(data := zlib.decompress(packed)))
            yield Document(name, data)


class Collection:
    shared = True
    notice = ""

    def __init__(self, target: RemoteCalendar, session: Session, clock: TimeSource) -> None:
        self.name = f'the calendar "{target.name or web.host_of(target.url)}"'
        self.key = f"caldav-{hashlib.sha256(session.url.encode()).hexdigest()[:16]}"
        self._title = target.name or "Dayloom"
        self._session, self._clock = session, clock
        self._names: dict[str, str] = {}  # by id, as the server listed them
        self._gone = self._read_only = False

    def close(self) -> None:
        self._session.close()

    def etags(self) -> dict[str, str] | None:
        with _as_outlet():
            reply = self._session.ask("D:propfind", _LISTING)
            self._gone, self._names = reply.status in _GONE, {}
            if self._gone:
                return None
            if not (resources := dav.resources(reply)):  # even an empty calendar lists itself
                raise dav.refusal(reply)
            members = {name_of(path): etag for path, etag in _etags(resources).items() if etag}
            self._names = {entry_id: name for name in sorted(members) if (entry_id := _id_of(name))}
            if members and not self._names:
                self._names = {entry_id: name for entry_id, name in self._renamed() if name in members}
        self.notice = "".join(text(resource, "L:notice") for resource in resources.values())
        self._read_only = any(_is_calendar(one) and _is_read_only(one) for one in resources.values())
        return {entry_id: members[name] for entry_id, name in self._names.items()}

    def read(self, entry_id: str, zone: ZoneInfo) -> Found | None:
        with _as_outlet():
            return ics.examine(entry_id, dav.checked(self._send("GET", entry_id)).raw.encode(), zone)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._read_only:
            raise OutletError(f"You may only read {self.name}. Choose another, or ask its owner for the right to edit.")
        if self._gone:
            with _as_outlet():
                dav.checked(self._session.ask("C:mkcalendar", _setting("D:displayname", self._title), 0))
            self._gone = False
        yield

    def write(self, entry: Entry, etag: str | None, mark: str) -> str:
        condition = {"If-Match": etag} if etag else {"If-None-Match": "*"}
        headers = {"Content-Type": "text/calendar; charset=utf-8", **condition}
        with _as_outlet():
            before = self._send("GET", entry.id).raw.encode() if etag else b""
            body = ics.render(entry, mark, self._clock.now(), before).decode()
            reply = self._send("PUT", entry.id, body, headers)
            if reply.status in dav.REDIRECTS:  # Zimbra takes no other name, and may point to a port of its own
                self._names[entry.id] = ics.uid_of(entry.id) + ics.FILE_SUFFIX
                reply = self._send("PUT", entry.id, body, headers)
            if etag and reply.status in _GONE:
                raise EntryChanged(entry.id)
            if reply.status in _REFUSED:
                raise EntryRefused(f'The server refused "{entry.title}" for {self.name} (HTTP {reply.status}).')
            return str(dav.checked(reply).headers.get("ETag") or UNKNOWN_ETAG)

    def delete(self, entry_id: str, etag: str) -> None:
        with _as_outlet():
            reply = self._send("DELETE", entry_id, "", {"If-Match": etag})
            if reply.status in _REFUSED:
                found = ics.examine(entry_id, self._send("GET", entry_id).raw.encode(), self._clock.zone())
                what = f'"{found.entry.title}"' if found and found.entry else "an entry"
                raise EntryRefused(
                    f"The server refused to remove {what} from {self.name} (HTTP {reply.status})."
                    " If the calendar has a trash bin, empty it."
                )
            if reply.status not in _GONE:
                dav.checked(reply)

    def leave_notice(self, notice: str) -> None:
        with suppress(SourceError):  # a server need not keep properties of ours
            self._session.ask("D:propertyupdate", _setting("L:notice", notice), 0)

    def _send(self, method: str, entry_id: str, body: str = "", headers: dict[str, str] | None = None) -> Reply:
        reply = self._session.send(method, self._names.get(entry_id) or ics.file_name(entry_id), body, headers or {})
        if reply.status == _CHANGED:
            raise EntryChanged(entry_id)
        return reply

    def _renamed(self) -> Iterator[tuple[str, str]]:
        """Ids and names of Dayloom's entries on a server that makes up names of its own."""
        reply = self._session.ask("C:calendar-query", _OWN_ENTRIES)
        if reply.status in (400, 403, 405, 412, 415, 422, 500, 501):  # it cannot search
            return
        for url, resource in dav.resources(reply).items():
            if entry_id := ics.id_in(text(resource, "C:calendar-data").encode()):
                yield entry_id, name_of(url)


@contextmanager
def _as_outlet() -> Iterator[None]:
    try:
        yield
    except SourceError as error:
        raise error if isinstance(error, OutletError) else OutletError(str(error)) from None


def _id_of(name: str) -> str | None:
    """Some servers and apps rename an entry after its UID."""
    return ics.id_of_uid(name.removesuffix(ics.FILE_SUFFIX)) or ics.id_of_file(name)


def _describe(url: str, username: str, password: str, wanted: str, depth: int = 0) -> Resources:
    with closing(Session(url, username, lambda *_: password)) as session:  # iCloud's calendars are on another host
        return dav.resources(session.ask("D:propfind", wanted, depth))


def _links(found: Resources, to: str, start: str) -> list[str]:
    """Those that are no less secure than the address that the user gave."""
    links = [urljoin(base, href.text or "") for base, one in found.items() for href in find_all(one, f"{to}/D:href")]
    return [link for link in links if urlsplit(link).scheme in ("https", urlsplit(start).scheme)]


def _calendars_from(url: str, username: str, password: str) -> list[RemoteCalendar]:
    here = _describe(url, username, password, _SIGNPOSTS)
    if any(map(_is_calendar, here.values())):
        return _calendars_among(_describe(url, username, password, _DESCRIPTION), username)
    homes = _links(here, "C:calendar-home-set", url)
    if not homes and (principals := _links(here, "D:current-user-principal", url)):
        homes = _links(_describe(principals[0], username, password, _SIGNPOSTS), "C:calendar-home-set", url)
    listings = (_describe(home, username, password, _DESCRIPTION, 1) for home in homes or [url])
    found = [calendar for listing in listings for calendar in _calendars_among(listing, username)]
    return sorted(found, key=lambda calendar: calendar.name.casefold())


def _addresses(listing: Resources, url: str, username: str, password: str) -> tuple[str, ...] | None:
    """Those under which the account is invited (RFC 6638 2.4.1). None if the server does not say."""
    with suppress(SourceError):
        for principal in _links(listing, "D:current-user-principal", url)[:1]:
            found = _describe(principal, username, password, _ADDRESSES).values()
            links = (href.text or "" for one in found for href in find_all(one, "C:calendar-user-address-set/D:href"))
            return tuple(sorted({link.strip()[7:].lower() for link in links if link.strip()[:7].lower() == "mailto:"}))
    return None


def _calendars_among(resources: Resources, username: str) -> list[RemoteCalendar]:
    found = []
    for url, resource in resources.items():
        kinds = {kind.get("name") for kind in find_all(resource, "C:supported-calendar-component-set/C:comp")}
        if _is_calendar(resource) and kinds != {"VJOURNAL"}:
            owner, me = (text(resource, f"D:{who}/D:href").rstrip("/") for who in ("owner", "current-user-principal"))
            theirs = _is_read_only(resource) or bool(owner and me and name_of(owner) != name_of(me))
            calendar = RemoteCalendar(
                kind="caldav",
                url=url,
                username=username,
                name=text(resource, "D:displayname") or name_of(url),
                takes_events=not kinds or "VEVENT" in kinds,
                role="shared" if _is_read_only(resource) else "",
                blocks_time=not (theirs and find_all(resource, "C:schedule-calendar-transp/C:transparent")),
            )
            found.append(calendar)
    return found


def _is_calendar(resource: Any) -> bool:
    return bool(find_all(resource, "D:resourcetype/C:calendar"))


def _is_read_only(resource: Any) -> bool:
    """A server need not list privileges."""
    listed = "D:current-user-privilege-set/D:privilege"
    return bool(find_all(resource, listed)) and not any(find_all(resource, f"{listed}/{one}") for one in _WRITING)


def _etags(resources: Resources) -> dict[str, str]:
    """Of a calendar's members, by path."""
    members = {url: one for url, one in resources.items() if not find_all(one, "D:resourcetype/D:collection")}
    return {urlsplit(url).path: text(one, "D:getetag") for url, one in members.items()}


def _fetched(session: Session, paths: list[str], watch: Watch) -> Iterator[tuple[str, bytes]]:
    size = 0
    with closing(session):
        for done in range(0, len(paths), _BATCH):
            watch.check()
            wanted = "".join(f"<D:href>{escape(path)}</D:href>" for path in paths[done : done + _BATCH])
            reply = session.ask("C:calendar-multiget", f"<D:prop><C:calendar-data/></D:prop>{wanted}")
            for address, resource in dav.resources(reply).items():
                statuses = "".join(one.text or "" for one in find_all(resource, "D:status"))
                if (data := text(resource, "C:calendar-data").encode()) or " 404" not in statuses:  # deleted since
                    check_size(size := size + len(data))
                    yield name_of(address), data


def _setting(name: str, value: str) -> str:
    return f"<D:set><D:prop><{name}>{escape(value)}</{name}></D:prop></D:set>"
