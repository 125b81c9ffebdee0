"""Catches the browser when it comes back from a sign-in (RFC 8252 7.3)."""

import secrets
import time
from http.server import BaseHTTPRequestHandler
from queue import SimpleQueue
from socketserver import ThreadingTCPServer
from urllib.parse import parse_qsl, urlsplit

from core.domain.watch import Watch

PATIENCE_SECONDS = 300.0
_PAGE = (
    '<!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Dayloom</title>'
    '<p style="font: 1.2rem system-ui; margin: 20vh 2rem; text-align: center">{}</p>'
)


class Redirect(ThreadingTCPServer):
    """It has threads because browsers open connections on which they send nothing."""

    daemon_threads = True
    timeout = 0.02

    def __init__(self) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.port = self.server_address[1]
        self.state = secrets.token_urlsafe(24)
        self.answers: SimpleQueue[dict[str, str]] = SimpleQueue()

    def wait(self, watch: Watch) -> dict[str, str] | None:
        """The query of the provider's answer. None if the browser does not come back."""
        deadline = time.monotonic() + PATIENCE_SECONDS
        while self.answers.empty():
            watch.check()
            if time.monotonic() > deadline:
                return None
            self.handle_request()
        return self.answers.get()

    def handle_error(self, request: object, client_address: object) -> None:
        """A browser that hangs up is no fault."""


class _Handler(BaseHTTPRequestHandler):
    server: Redirect
    timeout = 10

    def do_GET(self) -> None:
        query = dict(parse_qsl(urlsplit(self.path).query))
        if query.get("state") != self.server.state:
            self._reply(400, "This page does not belong to the sign-in that Dayloom is waiting for.")
            return
        try:
            outcome = "You can close this tab" if "code" in query else "The sign-in failed. Close this tab"
            self._reply(200, f"{outcome} and go back to Dayloom.")
        finally:
            self.server.answers.put(query)

    def log_message(self, format: str, *args: object) -> None:
        """The address holds the code."""

    def _reply(self, status: int, text: str) -> None:
        page = _PAGE.format(text).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Content-Length", str(len(page)))
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(page)
