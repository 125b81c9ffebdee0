"""What both fakes share: HTTP, an authorisation server that insists on PKCE, a user's browser, and faults."""

import base64
import hashlib
import itertools
import json
import secrets
import threading
import urllib.request
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from core.domain.account import Registration

USER = "ada@example.org"


class Request(NamedTuple):
    method: str
    path: str
    query: dict
    headers: object
    body: object


class Refusal(Exception):
    def __init__(self, status, code, headers=None):
        self.status, self.code, self.headers = status, code, headers or {}


class FakeProvider:
    """`faults` are functions of a request. Each in turn raises a `Refusal`, or returns "drop" to lose the reply."""

    kind: str
    client: Registration
    redirect_host: str
    page_size = 2

    def __init__(self):
        self.user = USER
        self.calendars, self.events = {}, {}  # events by calendar and id
        self.faults, self.requests, self.asked, self.violations = [], [], [], []
        self.answer = None  # what the browser brings back in place of a code
        self.unticked = set()
        self.codes, self.refresh_tokens, self.access_tokens = {}, {}, {}
        self.numbers = itertools.count(1)
        self._lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.fake = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        self.main = self.add_calendar("Calendar", main=True)

    def stand_in(self, api, monkeypatch):
        """Serves until the test ends, in place of every address of the provider."""
        names = [name for name in ("authorize_url", "token_url", "revoke_url") if getattr(api.authority, name)]
        moved = {name: self.url + urlsplit(getattr(api.authority, name)).path for name in names}
        self.prefix = urlsplit(api.base).path
        monkeypatch.setattr(api, "authority", replace(api.authority, **moved))
        monkeypatch.setattr(api, "base", self.url + self.prefix)
        monkeypatch.setattr("storage.calendars.rest.FIRST_WAIT_SECONDS", 0.001)
        monkeypatch.setattr("webbrowser.open", self.browse)
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()
        yield self
        self._server.shutdown()
        self._server.server_close()
        assert not self.violations

    def browse(self, address):
        """The user, who signs in at once."""
        assert address.startswith(self.url)
        threading.Thread(target=lambda: urllib.request.urlopen(address).close(), daemon=True).start()
        return True

    def lapse(self):
        self.refresh_tokens.clear()
        self.access_tokens.clear()

    def fail(self, times, *refusal, method=None):
        def fault(request):
            if method not in (None, request.method):
                return self.faults.insert(0, fault)
            if refusal:
                raise Refusal(*refusal)
            return "drop"

        self.faults += [fault] * times

    def serve(self, request):
        with self._lock:
            try:
                if request.path.startswith(self.prefix):
                    return self._api(request._replace(path=request.path.removeprefix(self.prefix)))
                ends = {
                    "auth": self._authorize,
                    "authorize": self._authorize,
                    "token": self._token,
                    "revoke": self._revoke,
                }
                return ends[request.path.rpartition("/")[2]](request)
            except Refusal as refusal:
                return refusal.status, self.error(refusal), refusal.headers
            except Exception as violation:
                self.violations.append((request.method, request.path, repr(violation)))
                return 400, {}, {}

    def _api(self, request):
        self.requests.append(request)
        if not (scopes := self.access_tokens.get(request.headers.get("Authorization", "").removeprefix("Bearer "))):
            raise Refusal(401, "InvalidAuthenticationToken")
        dropped = self.faults and self.faults.pop(0)(request)
        reply = self.route(request, scopes)
        return None if dropped else (204 if reply is None else 200, reply, {})

    def _authorize(self, request):
        query = request.query
        self.asked.append(query)
        assert (query["response_type"], query["code_challenge_method"]) == ("code", "S256")
        assert urlsplit(query["redirect_uri"]).hostname == self.redirect_host
        self.codes[code := secrets.token_hex()] = query
        answer = {"state": query["state"], **(self.answer or {"code": code})}
        return 302, None, {"Location": f"{query['redirect_uri']}?{urlencode(answer)}"}

    def _token(self, request):
        form = request.body
        if (form["client_id"], form.get("client_secret")) != (self.client.id, self.client.secret):
            return 401, {"error": "invalid_client", "error_description": "Unauthorized"}, {}
        if form["grant_type"] == "authorization_code":
            query = self.codes.pop(form["code"])
            proof = base64.urlsafe_b64encode(hashlib.sha256(form["code_verifier"].encode()).digest())
            assert (proof.rstrip(b"=").decode(), form["redirect_uri"]) == (
                query["code_challenge"],
                query["redirect_uri"],
            )
            scopes, lasting = set(query["scope"].split()) - self.unticked - {"offline_access"}, self.is_offline(query)
        elif scopes := self.refresh_tokens.get(form["refresh_token"]):
            lasting = self.rotates
        else:
            return 400, {"error": "invalid_grant", "error_description": "Token has been expired or revoked."}, {}
        token = {"access_token": secrets.token_hex(), "token_type": "Bearer", "expires_in": 3599}
        self.access_tokens[token["access_token"]] = scopes
        if lasting:
            token["refresh_token"] = secrets.token_hex(self.refresh_bytes)
            self.refresh_tokens[token["refresh_token"]] = scopes
        return 200, token | {"scope": " ".join(scopes)}, {}

    def _revoke(self, request):
        if request.body["token"] in self.refresh_tokens:
            self.lapse()
        return 200, {}, {}

    def events_of(self, calendar):
        if calendar not in self.calendars:
            raise Refusal(404, "notFound")
        return self.events.setdefault(calendar, {})


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        data = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = (json.loads(data) if "json" in self.headers["Content-Type"] else dict(parse_qsl(data))) if data else None
        parts = urlsplit(self.path)
        request = Request(self.command, parts.path, dict(parse_qsl(parts.query)), self.headers, body)
        if served := self.server.fake.serve(request):
            status, reply, headers = served
            content = b"" if reply is None else json.dumps(reply).encode()
            self.send_response(status)
            for name, value in {"Content-Type": "application/json", "Content-Length": len(content), **headers}.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(content)

    do_POST = do_PATCH = do_DELETE = do_GET

    def log_message(self, *_):
        pass
