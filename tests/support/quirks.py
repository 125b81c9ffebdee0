"""Stands before a real CalDAV server, to give it another server's habits."""

import http.client
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Request(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes


class Quirks:
    """`answer(request)` returns `(status, headers, body)`. Until a test replaces it, it is `forward`."""

    def __init__(self, server):
        self.answer, self.requests, self._port = self.forward, [], server.port
        quirks = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                request = Request(self.command, self.path, dict(self.headers), body)
                if signed := "Authorization" in self.headers:
                    quirks.requests.append(request)
                status, headers, body = (quirks.answer if signed else quirks.forward)(request)
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(body)}).items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(body)

            do_GET = do_PUT = do_DELETE = do_PROPFIND = do_PROPPATCH = do_REPORT = do_MKCALENDAR = handle_any

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/"

    def forward(self, request):
        connection = http.client.HTTPConnection("127.0.0.1", self._port)
        headers = {name: value for name, value in request.headers.items() if name != "Accept-Encoding"}
        connection.request(request.method, request.path, request.body, headers)
        with connection.getresponse() as reply:
            kept = ("Content-Type", "ETag", "WWW-Authenticate", "Location")
            return reply.status, {name: reply.headers[name] for name in kept if name in reply.headers}, reply.read()

    def rewrite(self, change):
        """Passes the body of every reply through `change`."""

        def answer(request):
            status, headers, body = self.forward(request)
            return status, headers, change(body.decode()).encode()

        self.answer = answer

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
