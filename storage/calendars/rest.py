"""JSON over HTTP with an access token: renews it, and waits out throttling and passing faults."""

import random
import time
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import quote, urlencode

from core.domain.errors import ServerBusy, SourceError
from core.domain.watch import Watch
from storage.calendars import web

if TYPE_CHECKING:
    import httpx2

FIRST_WAIT_SECONDS = 1.0
MAX_WAIT_SECONDS = 15  # for one request; a longer wait is left to a later run
MAX_TRIES = 4
_THROTTLED = ("rateLimitExceeded", "userRateLimitExceeded", "quotaExceeded", "dailyLimitExceeded")  # Google's 403s

Json = dict[str, Any]


class Reply(NamedTuple):
    status: int
    body: Json
    repeated: bool  # an earlier try may have taken effect

    @property
    def ok(self) -> bool:
        return self.status < 300

    @property
    def reason(self) -> str:
        """Google's and Microsoft's code for an error."""
        return str((self._error.get("errors") or [{}])[0].get("reason") or self._error.get("code", ""))

    @property
    def complaint(self) -> str:
        words = " ".join(str(self._error.get("message", "")).split())[:300]
        return f"HTTP {self.status}: {words}" if words else f"HTTP {self.status}"

    @property
    def _error(self) -> Json:
        return error if isinstance(error := self.body.get("error"), dict) else {}


class Connection:
    """It opens on first use. A failure of the network or of the whole service is a `SourceError`."""

    def __init__(self, base: str, headers: Mapping[str, str], token: Callable[[str | None], str], watch: Watch) -> None:
        """`token` gives an access token, and is told the one that was refused."""
        self._base, self._headers, self._token, self._watch = base, headers, token, watch
        self._client: httpx2.Client | None = None
        self._bearer: str | None = None

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def send(
        self,
        method: str,
        path: str,
        query: Json | None = None,
        body: Json | None = None,
        etag: str | None = None,
        once: bool = False,
    ) -> Reply:
        """With `once` it is not repeated if it may have taken effect."""
        waited, tries, repeated, renewed = 0.0, 0, False, False
        while True:
            self._watch.check()
            tries += 1
            response = self._request(method, path, query, body, etag, may_drop=tries < MAX_TRIES and not once)
            if response is None:
                repeated = True
                continue
            reply = Reply(response.status_code, self._body(response), repeated)
            if reply.status == 401 and not renewed:
                self._bearer, renewed = self._token(self._bearer), True
                continue
            if reply.status != 429 and reply.status < 500 and reply.reason not in _THROTTLED:
                return reply
            repeated |= reply.status >= 500
            wait = _retry_after(response) or FIRST_WAIT_SECONDS * 2 ** (tries - 1) * random.uniform(1, 1.25)
            if tries >= MAX_TRIES or (once and repeated) or (waited := waited + wait) > MAX_WAIT_SECONDS:
                raise ServerBusy(web.explain_status(max(reply.status, 429), self._base), wait)
            self._sleep(wait)

    def path_of(self, link: str) -> str:
        """Of a link in a reply. The token goes to no other server."""
        if not link.startswith(self._base):
            raise SourceError(web.explain_nonsense(self._base))
        return link.removeprefix(self._base)

    def _request(
        self, method: str, path: str, query: Json | None, body: Json | None, etag: str | None, may_drop: bool
    ) -> "httpx2.Response | None":
        """None if the connection dropped before the reply."""
        import httpx2

        self._bearer = self._bearer or self._token(None)
        self._client = self._client or httpx2.Client(timeout=web.TIMEOUT_SECONDS, verify=web.tls())
        headers = {**self._headers, "Authorization": f"Bearer {self._bearer}"} | ({"If-Match": etag} if etag else {})
        # OData has no "+" for a space, which is what the client would send.
        url = self._base + path + (f"?{urlencode(query, safe='$', quote_via=quote)}" if query else "")
        try:
            return self._client.request(method, url, json=body, headers=headers)
        except httpx2.HTTPError as error:
            if may_drop and isinstance(error, httpx2.RemoteProtocolError | httpx2.ReadError):
                return None
            raise web.failure(error, self._base) from None

    def _body(self, response: "httpx2.Response") -> Json:
        try:
            body = response.json()
        except ValueError:
            body = None
        if isinstance(body, dict):
            return body
        if response.status_code < 400 and response.status_code != 204:  # such as a hotel's login page
            raise SourceError(web.explain_nonsense(self._base))
        return {}

    def _sleep(self, seconds: float) -> None:
        until = time.monotonic() + seconds
        while (left := until - time.monotonic()) > 0:
            self._watch.check()
            time.sleep(min(left, 0.1))


def _retry_after(response: "httpx2.Response") -> float:
    try:
        return max(0.0, float(response.headers.get("Retry-After", "")))
    except ValueError:
        return 0
