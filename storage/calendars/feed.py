"""A calendar subscription over HTTP, asked for only if it has changed."""

import base64
import http.client
import json
import ssl
import time
import zlib
from contextlib import closing
from urllib.parse import quote, urljoin, urlsplit
from urllib.request import HTTPHandler, HTTPSHandler, OpenerDirector, ProxyHandler, Request

import truststore

from core.domain.errors import SourceError
from core.domain.watch import Watch
from storage.calendars import backend as download
from storage.calendars import web as network
from storage.calendars.backend import Download, check_size, digest
from storage.calendars.file import documents_in

MAX_REDIRECTS = 8
MAX_SECONDS = 180
_CUT_OFF = "The download was cut off. Try again."


def read_feed(url: str, login: tuple[str, str] | None, fingerprint: str | None, watch: Watch) -> Download:
    """The fingerprint holds the content's digest and the server's validators."""
    content, etag, modified = json.loads(fingerprint) if fingerprint else (None, None, None)
    headers = {
        "User-Agent": "Dayloom",
        "Accept": "text/calendar, */*;q=0.5",
        "Accept-Encoding": "gzip",
        "If-None-Match": etag,
        "If-Modified-Since": modified,
    }
    try:
        with closing(_follow(url, {name: value for name, value in headers.items() if value}, login)) as reply:
            if reply.status == 304 and fingerprint:
                return Download(fingerprint, ())
            if reply.status not in (200, 203, 204):
                raise SourceError(_refusal(reply.status, url, login))
            data = _body(reply, watch)
    except (http.client.IncompleteRead, zlib.error):
        raise SourceError(_CUT_OFF) from None
    except (ValueError, http.client.InvalidURL):
        raise SourceError("The address is not valid. Copy it again from the calendar's sharing settings.") from None
    except (OSError, http.client.HTTPException) as error:
        raise SourceError(network.explain_failure(error, url)) from None
    validators = [digest(data), reply.getheader("ETag"), reply.getheader("Last-Modified")]
    if fingerprint and validators[0] == content:  # some servers stamp every reply anew
        return Download(fingerprint, ())
    return Download(json.dumps(validators), documents_in(data))


def _follow(url: str, headers: dict[str, str], login: tuple[str, str] | None) -> http.client.HTTPResponse:
    opener = OpenerDirector()
    for handler in (
        ProxyHandler(),
        HTTPHandler(),
        HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)),
    ):
        opener.add_handler(handler)
    home = urlsplit(url).netloc
    for _ in range(MAX_REDIRECTS + 1):
        parts = urlsplit(url)
        path, query = (quote(part, safe="%/:=&?~+!$,;'@()*[]") for part in (parts.path, parts.query))
        request = Request(parts._replace(path=path, query=query, fragment="").geturl(), headers=headers)
        if login and parts.netloc == home:  # the password goes to no other server
            request.add_header("Authorization", "Basic " + base64.b64encode(":".join(login).encode()).decode())
        reply: http.client.HTTPResponse = opener.open(request, timeout=network.TIMEOUT_SECONDS)
        if reply.status not in (301, 302, 303, 307, 308) or not (target := reply.getheader("Location")):
            return reply
        reply.close()
        url = urljoin(url, target.replace("webcal://", f"{parts.scheme}://", 1))
        if urlsplit(url).scheme not in ("https", parts.scheme):
            raise SourceError("It redirects to an address that is not secure. Ask for the calendar's https address.")
    raise SourceError("It redirects in a circle, perhaps to a login page. Use the calendar's secret iCal address.")


def _refusal(status: int, url: str, login: tuple[str, str] | None) -> str:
    if status in (401, 403) and not login:
        return "It needs a login. Use the calendar's secret iCal address, or write it as https://USER:PASSWORD@HOST/…"
    return network.explain_status(status, url)


def _body(reply: http.client.HTTPResponse, watch: Watch) -> bytes:
    check_size(reply.length or 0)
    deadline, data = time.monotonic() + MAX_SECONDS, bytearray()
    while chunk := reply.read1(1 << 16):
        watch.check()
        data += chunk
        check_size(len(data))
        if time.monotonic() > deadline:
            raise TimeoutError
    if reply.length:
        raise SourceError(_CUT_OFF)
    if not data.startswith(b"\x1f\x8b"):
        return bytes(data)
    gzip = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    plain = gzip.decompress(data, download.MAX_BYTES + 1)
    check_size(len(plain))
    if not gzip.eof:
        raise SourceError(_CUT_OFF)
    return plain
