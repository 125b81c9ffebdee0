"""An OpenAI-compatible server on loopback that answers from a script."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from core.assistant.settings.model import PRESETS
from core.domain.settings import ModelSettings
from core.domain.watch import Watch
from storage.llm.client import OpenAIModel


@dataclass(frozen=True)
class Reply:
    body: str = ""
    status: int = 200
    content_type: str = "application/json"
    hangs: bool = False


def completion(content, finish_reason="stop", refusal=None, usage=None, **more):
    message = {"role": "assistant", "content": content, "refusal": refusal, **more}
    choice = {"index": 0, "message": message, "finish_reason": finish_reason}
    return Reply(json.dumps({"choices": [choice], "usage": usage}))


def error(status, message="Something went wrong"):
    return Reply(json.dumps({"error": {"message": message}}), status)


HANG = Reply(hangs=True)
HTML = Reply("<html><body>Please log in</body></html>", content_type="text/html")
FAILURES = {
    "401": error(401),
    "429": error(429),
    "500": error(500),
    "refusal": completion(None, refusal="I cannot help with that."),
    "cut off": completion('{"activities": [{"title": "Zor', finish_reason="length"),
    "html": HTML,
    "chatter": completion("As a language model, I love calendars."),
}


class ModelServer:
    """Use it in a `with`. `requests` holds the JSON bodies that it received, and `keys` their bearer keys."""

    def __init__(self):
        self.requests, self.keys, self.headers = [], [], []
        self.listing = error(404)
        self._script = deque([error(500, "The script is empty")])
        self._closing = threading.Event()
        self._http = ThreadingHTTPServer(("127.0.0.1", 0), self._handler())
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=[0.01], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def say(self, *replies):
        """Sets the script; its last entry repeats.

        An entry is text, a dict (sent as JSON text), a `Reply`, or a function from the request's body to one of these.
        """
        self._script = deque(replies)

    def settings(self, timeout_seconds=30):
        return ModelSettings(url=self.url, name="scripted", timeout_seconds=timeout_seconds)

    def model(self, key=None, watch=None, timeout_seconds=30):
        return OpenAIModel(self.settings(timeout_seconds), key, watch or Watch())

    def switch_on(self, monkeypatch):
        """Makes it the model of `ctx` and `cli`."""
        monkeypatch.setenv("DAYLOOM_LLM_URL", self.url)
        monkeypatch.setenv("DAYLOOM_LLM_MODEL", "scripted")

    def pose_as(self, monkeypatch, preset, *models):
        """Takes a preset's place, so that no test looks at the real port."""
        monkeypatch.setitem(PRESETS, preset, PRESETS[preset]._replace(url=self.url))
        self.listing = Reply(json.dumps({"data": [{"id": name} for name in models] or None}))

    def _answer(self, request):
        reply = self._script.popleft() if len(self._script) > 1 else self._script[0]
        reply = reply(request) if callable(reply) else reply
        if not isinstance(reply, Reply):
            reply = completion(reply if isinstance(reply, str) else json.dumps(reply))
        if reply.hangs:
            self._closing.wait()
        return reply

    def _handler(self):
        server = self

        class Handler(BaseHTTPRequestHandler):
            def do_POST(self):
                request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
                server.requests.append(request)
                server.headers.append(str(self.headers))
                server.keys.append(self.headers.get("Authorization", "").removeprefix("Bearer "))
                self._send(server._answer(request))

            def do_GET(self):
                server.headers.append(str(self.headers))
                self._send(server.listing if self.path == "/v1/models" else error(404))

            def _send(self, reply):
                body = reply.body.encode()
                with suppress(ConnectionError):  # the client may have given up
                    self.send_response(reply.status)
                    self.send_header("Content-Type", reply.content_type)
                    self.send_header("Content-Length", str(len(body)))
                    self.send_header("Retry-After-Ms", "1")
                    self.end_headers()
                    self.wfile.write(body)

            def log_message(self, *_):
                pass

        return Handler
