"""Requests to a CalDAV server, and the parts of its replies."""

import re
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, unquote, urljoin, urlsplit

from core.domain.errors import ServerBusy, SourceError
from core.domain.remote import is_loopback
from storage.calendars import web

if TYPE_CHECKING:
    from caldav.davclient import DAVClient

MAX_WAIT_SECONDS = 5  # in all, in one session, for a server that asks to be tried again
REDIRECTS = (301, 302, 303, 307, 308)
_NAMESPACES = {"D": "DAV:", "C": "urn:ietf:params:xml:ns:caldav", "L": "urn:dayloom"}
_METHODS = {
    "D:propfind": "PROPFIND",
    "D:propertyupdate": "PROPPATCH",
    "C:calendar-multiget": "REPORT",
    "C:calendar-query": "REPORT",
    "C:mkcalendar": "MKCALENDAR",
}

Resources = dict[str, Any]
"""The `response` elements of a reply, by their addresses."""


class Reply(NamedTuple):
    status: int
    url: str  # after redirects
    headers: Mapping[str, str] = {}
    raw: str = ""
    tree: Any = None


class Moved(SourceError):
    """To another server, which gets the password only once the user has named it."""


class LoginRefused(SourceError):
    """The user name or the password is wrong."""


class Session:
    """A connection that opens on first use. Whatever the server or the network does wrong is a `SourceError`."""

    def __init__(self, url: str, username: str, password: Callable[[str, str], str]) -> None:
        self.url, self._username, self._password = url, username, password
        self._client: DAVClient | None = None
        self._waited = 0.0

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def send(self, method: str, name: str, body: str, headers: dict[str, str]) -> Reply:
        """To the member of that name, or with no name to the collection."""
        from caldav.davclient import DAVClient
        from caldav.lib.error import DAVError, RateLimitError

        url = self.url + quote(name)
        try:
            self._client = self._client or DAVClient(
                self.url,
                username=self._username,
                password=self._password(self.url, self._username),
                timeout=web.TIMEOUT_SECONDS,
                enable_rfc6764=False,  # only the named server is contacted: no discovery through DNS
                rate_limit_handle=False,
            )
            reply = self._client.request(url, method, body, headers)
        except RateLimitError as error:
            self._wait(error.retry_after_seconds, error.status or 429)
            return self.send(method, name, body, headers)
        except DAVError as error:
            if error.status == 401 and self._turn_to_basic():
                return self.send(method, name, body, headers)
            return Reply(error.status or 0, url)
        except OSError as error:
            raise web.failure(error, self.url) from None
        except (SyntaxError, ValueError, AssertionError):  # how the library meets a reply that is not WebDAV's XML
            return Reply(0, url)
        status = reply.status
        if method == "PROPFIND" and reply.tree is not None and _statuses(reply.tree) == [404]:  # as Xandikos says it
            status = 404
        return Reply(status, str(reply.redirected_to or url), reply.headers, reply.raw, reply.tree)

    def ask(self, root: str, content: str, depth: int = 1) -> Reply:
        """`root` is the request's outermost element, such as D:propfind."""
        prefixes = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
        body = f'<?xml version="1.0" encoding="utf-8"?><{root} {prefixes}>{content}</{root}>'
        headers = {"Content-Type": "application/xml; charset=utf-8", "Depth": str(depth)}
        return self.send(_METHODS[root], "", body, headers)

    def _turn_to_basic(self) -> bool:
        """Cyrus offers Digest too, which the library prefers and it then refuses. Basic needs a private connection."""
        parts = urlsplit(self.url)
        private = parts.scheme == "https" or is_loopback(parts.hostname or "")
        if not (private and self._client and "Digest" in type(self._client.auth).__name__):
            return False
        self._client.auth_type = "basic"
        self._client.build_auth_object()
        return True

    def _wait(self, seconds: float | None, status: int) -> None:
        seconds = web.PAUSE_SECONDS if seconds is None else max(seconds, 1)
        if self._waited + seconds > MAX_WAIT_SECONDS:
            raise ServerBusy(web.explain_status(status, self.url), seconds) from None
        self._waited += seconds
        time.sleep(seconds)


def checked(reply: Reply) -> Reply:
    if not 200 <= reply.status < 300:
        raise refusal(reply)
    return reply


def resources(reply: Reply) -> Resources:
    if reply.status != 207 or reply.tree is None:
        raise refusal(reply)
    if 507 in _statuses(reply.tree):
        raise SourceError(f"{web.host_of(reply.url)} cut its list of entries short. Move old ones to another calendar.")
    return {urljoin(reply.url, text(one, "D:href")): one for one in find_all(reply.tree, "D:response")}


def refusal(reply: Reply) -> SourceError:
    host = web.host_of(reply.url)
    if reply.status in REDIRECTS and (location := reply.headers.get("Location")):
        there = urlsplit(urljoin(reply.url, location))
        if there.scheme in ("https", urlsplit(reply.url).scheme) and there[:2] != urlsplit(reply.url)[:2]:
            address = there._replace(netloc=there.netloc.rpartition("@")[2], query="", fragment="").geturl()
            return Moved(f"{host} redirects to {address}. If you trust that server, connect with that address.")
    if reply.status >= 400:
        return (LoginRefused if reply.status == 401 else SourceError)(web.explain_status(reply.status, reply.url))
    return SourceError(f"{host} did not answer as a CalDAV server does. Check the address and your connection.")


def name_of(url: str) -> str:
    return unquote(url.rstrip("/").rpartition("/")[2])


def find_all(element: Any, path: str) -> list[Any]:
    return list(element.iterfind(f".//{path}", _NAMESPACES))


def text(element: Any, path: str) -> str:
    return str(element.findtext(f".//{path}", "", _NAMESPACES)).strip()


def _statuses(tree: Any) -> list[int]:
    """Of each resource as a whole. One that has properties instead counts as 200."""
    lines = (one.findtext("D:status", "", _NAMESPACES) for one in find_all(tree, "D:response"))
    return [int(found[0]) if (found := re.search(r"\b\d{3}\b", line)) else 200 for line in lines]
