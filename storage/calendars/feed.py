"""A calendar subscription over HTTP, asked for only if it has changed."""

import json
import re
import time
from urllib.parse import urlsplit

import httpx2

from core.domain.errors import SourceError
from core.domain.source import Source
from core.domain.watch import Watch
from storage.calendars import web
from storage.calendars.backend import Backend, Download, check_size, digest
from storage.calendars.file import documents_in
from storage.ical.scan import WEB_PAGE, is_web_page

MAX_REDIRECTS = 8
MAX_SECONDS = 180
AGENT = "Dayloom"
BROWSER_AGENT = "Mozilla/5.0 (Linux) Chrome/139 Dayloom"  # Microsoft 365 refuses an agent that is no browser's
_HEADERS = {"Accept": "text/calendar, */*;q=0.5", "Accept-Encoding": "gzip"}
_STAMP = re.compile(rb"\nDTSTAMP:\d{8}T\d{6}Z")  # Google and Outlook put the time of the request there
_LOGIN = "It needs a login. Use the calendar's secret iCal address, or write it as https://USER:PASSWORD@HOST/…"
_CIRCLE = "It redirects in a circle, perhaps to a login page. Use the calendar's secret iCal address."


class _TurnedAway(SourceError):
    """In a way that another user agent might not be."""


class Feed(Backend):
    def download(self, source: Source, fingerprint: str | None, watch: Watch) -> Download:
        """Some servers admit only browsers, and others set them a puzzle. Outlook's paths begin with /owa/."""
        outlook = urlsplit(source.location).path.lower().startswith("/owa/")
        first, second = (BROWSER_AGENT, AGENT) if outlook else (AGENT, BROWSER_AGENT)
        try:
            return self._download(source, fingerprint, watch, first)
        except _TurnedAway:
            return self._download(source, fingerprint, watch, second)

    def _download(self, source: Source, fingerprint: str | None, watch: Watch, agent: str) -> Download:
        """The fingerprint holds the content's digest and the server's validators."""
        url, user = source.location, source.username
        login = (user, self.password(url, user)) if user else None
        content, etag, modified = json.loads(fingerprint) if fingerprint else (None, None, None)
        known = {"User-Agent": agent, "If-None-Match": etag, "If-Modified-Since": modified}
        headers = httpx2.Headers({name: value for name, value in (_HEADERS | known).items() if value}, "latin-1")
        try:
            with (
                httpx2.Client(max_redirects=MAX_REDIRECTS, event_hooks={"response": [_check_redirect]}) as client,
                client.stream(
                    "GET", url, headers=headers, auth=login, timeout=web.TIMEOUT_SECONDS, follow_redirects=True
                ) as reply,
            ):
                if (status := reply.status_code) == 304 and fingerprint:
                    return Download(fingerprint, ())
                if status not in (200, 203, 204):
                    cause = _LOGIN if status in (401, 403) and not login else web.explain_status(status, url)
                    raise _TurnedAway(cause) if status in (403, 500) else SourceError(cause)
                data = _body(reply, watch)
        except httpx2.TooManyRedirects:
            raise SourceError(_CIRCLE) from None
        except (httpx2.RemoteProtocolError, httpx2.DecodingError):
            raise SourceError("The download was cut off. Try again.") from None
        except (httpx2.InvalidURL, ValueError):
            raise SourceError("The address is not valid. Copy it again from the calendar's sharing settings.") from None
        except (httpx2.HTTPError, OSError) as error:
            raise SourceError(web.explain_failure(error, url)) from None
        if is_web_page(data[:1000].decode(errors="replace")):
            raise _TurnedAway(WEB_PAGE)
        reply.headers.encoding = "latin-1"  # so that the same bytes go back
        validators = [digest(_STAMP.sub(b"", data)), reply.headers.get("ETag"), reply.headers.get("Last-Modified")]
        if fingerprint and validators[0] == content:  # some servers stamp every reply anew
            return Download(fingerprint, ())
        return Download(json.dumps(validators), documents_in(data))


def _check_redirect(reply: httpx2.Response) -> None:
    if reply.has_redirect_location:
        scheme = reply.url.scheme
        target = reply.headers["Location"] = reply.headers["Location"].replace("webcal://", f"{scheme}://", 1)
        if urlsplit(target).scheme not in ("", "https", scheme):
            raise SourceError("It redirects to an address that is not secure. Ask for the calendar's https address.")
        reply.close()  # the client would read a redirect's body, however large
        reply.stream, reply.is_closed = httpx2.ByteStream(b""), False


def _body(reply: httpx2.Response, watch: Watch) -> bytes:
    check_size(int(reply.headers.get("Content-Length", 0)))
    deadline, data = time.monotonic() + MAX_SECONDS, bytearray()
    for chunk in reply.iter_bytes():
        watch.check()
        data += chunk
        check_size(len(data))
        if time.monotonic() > deadline:
            raise TimeoutError
    return bytes(data)
