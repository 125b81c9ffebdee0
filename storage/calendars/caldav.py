"""A calendar on a CalDAV server."""

import hashlib
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import TYPE_CHECKING
from urllib.parse import quote, unquote
from xml.sax.saxutils import escape
from zoneinfo import ZoneInfo

from core.domain.entry import Entry, EntryChanged, EntryRefused
from core.domain.errors import OutletError
from core.domain.settings import CalDavTarget
from core.ports import Found, Secrets
from storage import dav
from storage.calendars import ics
from storage.calendars import web as network
from storage.outlets.naming import file_name, id_of_file

if TYPE_CHECKING:
    from caldav.davclient import DAVClient
    from caldav.response import DAVResponse

# A server that rewrites what it stores sends no ETag (RFC 4791 5.3.4). This one matches none, so the entry is read.
UNKNOWN_ETAG = '"unknown"'
PAUSE_SECONDS = 300
_GONE = (404, 410)
_CHANGED = 412
_REFUSED = (400, 409, 413, 415, 422)
_XML = {"Content-Type": "application/xml; charset=utf-8"}
_LIST = '<propfind xmlns="DAV:"><prop><getetag/><notice xmlns="urn:dayloom"/></prop></propfind>'
_NOTICE = (
    '<propertyupdate xmlns="DAV:"><set><prop><notice xmlns="urn:dayloom">{}</notice></prop></set></propertyupdate>'
)
_CREATE = (
    '<C:mkcalendar xmlns="DAV:" xmlns:C="urn:ietf:params:xml:ns:caldav">'
    "<set><prop><displayname>{}</displayname></prop></set></C:mkcalendar>"
)


class Pause:
    """A server that does not answer would otherwise hold up every change for a whole timeout."""

    def __init__(self) -> None:
        self._until = 0.0
        self._cause = ""

    @contextmanager
    def after_timeouts(self) -> Iterator[None]:
        began = time.monotonic()
        if began < self._until:
            raise OutletError(self._cause)
        try:
            yield
        except OutletError as error:
            if time.monotonic() - began >= network.TIMEOUT_SECONDS:
                self._until, self._cause = time.monotonic() + PAUSE_SECONDS, str(error)
            raise


class Collection:
    shared = True
    notice = ""

    def __init__(self, target: CalDavTarget, secrets: Secrets, pause: Pause) -> None:
        self._target = target
        self._secrets = secrets
        self._pause = pause
        self._url = target.url.rstrip("/") + "/"
        self.name = f'the calendar "{target.name or network.host_of(target.url)}"'
        self.key = f"caldav-{hashlib.sha256(self._url.encode()).hexdigest()[:16]}"
        self._connection = ExitStack()
        self._client: DAVClient | None = None
        self._gone = False

    def close(self) -> None:
        self._connection.close()

    def etags(self) -> dict[str, str] | None:
        with self._connected() as client:
            reply = client.request(self._url, "PROPFIND", _LIST, {**_XML, "Depth": "1"})
            self._gone = reply.status in _GONE
            if self._gone:
                return None
            members = self._checked(reply).parse_propfind()
        if not members:  # even an empty calendar lists itself, so this is something else, such as a login page
            raise OutletError(f"{network.host_of(self._url)} did not answer with a calendar. Check the connection.")
        self.notice = "".join(str(member.properties.get("{urn:dayloom}notice") or "") for member in members)
        etags = {id_of_file(unquote(m.href).rpartition("/")[2]): m.properties.get("{DAV:}getetag") for m in members}
        return {entry_id: etag for entry_id, etag in etags.items() if entry_id and etag}

    def read(self, entry_id: str, zone: ZoneInfo) -> Found | None:
        return ics.examine(entry_id, self._checked(self._send("GET", entry_id)).raw.encode(), zone)

    @contextmanager
    def writing(self) -> Iterator[None]:
        if self._gone:
            with self._connected() as client:
                body = _CREATE.format(escape(self._target.name or "Dayloom"))
                self._checked(client.request(self._url, "MKCALENDAR", body, _XML))
            self._gone = False
        yield

    def write(self, entry: Entry, etag: str | None, mark: str) -> str:
        condition = {"If-Match": etag} if etag else {"If-None-Match": "*"}
        headers = {"Content-Type": "text/calendar; charset=utf-8", **condition}
        reply = self._send("PUT", entry.id, ics.render(entry, mark).decode(), headers)
        if reply.status == _CHANGED:
            raise EntryChanged(entry.id)
        if reply.status in _REFUSED:
            raise EntryRefused(f'The server refused "{entry.title}" for {self.name} (HTTP {reply.status}).')
        return str(self._checked(reply).headers.get("ETag") or UNKNOWN_ETAG)

    def delete(self, entry_id: str, etag: str) -> None:
        reply = self._send("DELETE", entry_id, headers={"If-Match": etag})
        if reply.status == _CHANGED:
            raise EntryChanged(entry_id)
        if reply.status not in _GONE:
            self._checked(reply)

    def leave_notice(self, notice: str) -> None:
        with suppress(OutletError), self._connected() as client:  # a server need not keep properties of ours
            client.request(self._url, "PROPPATCH", _NOTICE.format(notice), _XML)

    def _send(self, method: str, entry_id: str, body: str = "", headers: dict[str, str] | None = None) -> "DAVResponse":
        with self._connected() as client:
            return client.request(self._url + quote(file_name(entry_id)), method, body, headers or {})

    def _checked(self, reply: "DAVResponse") -> "DAVResponse":
        if reply.status >= 300:
            raise OutletError(network.explain_status(reply.status, self._url))
        return reply

    @contextmanager
    def _connected(self) -> Iterator["DAVClient"]:
        """The connection stays open from call to call. A failure closes it, which also puts the failure in words."""
        with self._pause.after_timeouts(), self._connection as connection:
            client, self._client = self._client, None
            if client is None:
                url, username = self._url, self._target.username
                password = dav.stored_password(self._secrets, url, username, OutletError)
                client = connection.enter_context(dav.connect(url, username, password, OutletError))
            yield client
            self._client, self._connection = client, connection.pop_all()
