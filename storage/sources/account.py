"""Calendars on a CalDAV server: finding them, and reading one when its ETags have changed."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote, urljoin, urlsplit
from xml.sax.saxutils import escape

from core.domain.errors import SourceError
from core.domain.remote import RemoteCalendar
from core.domain.watch import Watch
from storage import dav
from storage.calendars import web as network
from storage.calendars.backend import Document, Download, check_count, check_size, digest

if TYPE_CHECKING:
    from caldav.davclient import DAVClient

_BATCH = 200
_NAMESPACES = {"D": "DAV:", "C": "urn:ietf:params:xml:ns:caldav"}
_DECLARATIONS = " ".join(f'xmlns:{prefix}="{name}"' for prefix, name in _NAMESPACES.items())
_DESCRIPTION = (
    "<D:resourcetype/><D:displayname/><D:current-user-principal/><C:calendar-home-set/>"
    "<C:supported-calendar-component-set/>"
)


def discover(url: str, username: str, password: str) -> list[RemoteCalendar]:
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
        refusal = SourceError(f"The account has no calendars at {network.host_of(url)}. Create one there first.")
    raise refusal


def _calendars_from(url: str, username: str, password: str) -> list[RemoteCalendar]:
    def describe(address: str, depth: int) -> list[tuple[str, Any]]:
        with dav.connect(address, username, password) as client:  # iCloud keeps the calendars on another host
            return _properties(client, address, _DESCRIPTION, depth)

    def follow(resources: list[tuple[str, Any]], link: str) -> list[str]:
        targets = [urljoin(base, href.text or "") for base, one in resources for href in _all(one, f"{link}/D:href")]
        return [target for target in targets if urlsplit(target).scheme in ("https", urlsplit(url).scheme)]

    here = describe(url, 0)
    if found := _calendars_among(here):
        return found
    homes = follow(here, "C:calendar-home-set")
    if not homes and (principals := follow(here, "D:current-user-principal")):
        homes = follow(describe(principals[0], 0), "C:calendar-home-set")
    found = [calendar for home in homes or [url] for calendar in _calendars_among(describe(home, 1))]
    return sorted(found, key=lambda calendar: calendar.name.casefold())


def _calendars_among(resources: list[tuple[str, Any]]) -> list[RemoteCalendar]:
    found = []
    for url, resource in resources:
        kinds = {kind.get("name") for kind in _all(resource, "C:supported-calendar-component-set/C:comp")}
        if _all(resource, "D:resourcetype/C:calendar") and kinds != {"VJOURNAL"}:
            name = _text(resource, "D:displayname") or unquote(url.rstrip("/").rpartition("/")[2])
            found.append(RemoteCalendar(url=url, name=name, takes_events=not kinds or "VEVENT" in kinds))
    return found


def read_calendar(url: str, username: str, password: str, watch: Watch) -> Download:
    with dav.connect(url, username, password) as client:
        resources = _properties(client, url, "<D:resourcetype/><D:displayname/><D:getetag/>", 1)
    if not (calendars := _calendars_among(resources)):
        raise SourceError("There is no longer a calendar at its address. Connect the account again.")
    etags = {
        urlsplit(address).path: _text(resource, "D:getetag")
        for address, resource in resources
        if not _all(resource, "D:resourcetype/D:collection")
    }
    check_count(len(etags))
    documents = _entries(url, username, password, sorted(etags), watch)
    return Download(digest(ascii(sorted(etags.items())).encode()), documents, calendars[0].name)


def _entries(url: str, username: str, password: str, paths: list[str], watch: Watch) -> Iterator[Document]:
    size = 0
    with dav.connect(url, username, password) as client:
        for done in range(0, len(paths), _BATCH):
            watch.check()
            wanted = "".join(f"<D:href>{escape(path)}</D:href>" for path in paths[done : done + _BATCH])
            query = f"<C:calendar-multiget {_DECLARATIONS}><D:prop><C:calendar-data/></D:prop>{wanted}"
            for address, resource in _ask(client, "REPORT", url, query + "</C:calendar-multiget>", 1):
                statuses = "".join(one.text or "" for one in _all(resource, "D:status"))
                if (data := _text(resource, "C:calendar-data").encode()) or " 404" not in statuses:  # deleted since
                    check_size(size := size + len(data))
                    yield Document(unquote(address.rpartition("/")[2]), data)


def _properties(client: "DAVClient", url: str, names: str, depth: int) -> list[tuple[str, Any]]:
    return _ask(client, "PROPFIND", url, f"<D:propfind {_DECLARATIONS}><D:prop>{names}</D:prop></D:propfind>", depth)


def _ask(client: "DAVClient", method: str, url: str, body: str, depth: int) -> list[tuple[str, Any]]:
    """Each resource's address and its `response` element."""
    reply = client.request(url, method, f'<?xml version="1.0" encoding="utf-8"?>{body}', {"Depth": str(depth)})
    if reply.status >= 400:
        raise SourceError(network.explain_status(reply.status, url))
    if reply.status != 207 or reply.tree is None:
        raise ValueError("not a multistatus")
    base = str(reply.redirected_to or url)
    return [(urljoin(base, _text(resource, "D:href")), resource) for resource in _all(reply.tree, "D:response")]


def _all(element: Any, path: str) -> list[Any]:
    return list(element.iterfind(f".//{path}", _NAMESPACES))


def _text(element: Any, path: str) -> str:
    return str(element.findtext(f".//{path}", "", _NAMESPACES)).strip()
