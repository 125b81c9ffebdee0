"""A language model behind the OpenAI API: OpenAI itself, Ollama, LM Studio or llama.cpp."""

import asyncio
import json
import logging
from collections.abc import Sequence
from typing import Any, TypeVar
from urllib.parse import urlsplit

from core.domain.errors import CutOff, ModelError
from core.domain.settings import ModelSettings
from core.domain.watch import Watch
from core.ports import Message
from storage.llm.replies import read_completion, read_structured

T = TypeVar("T")

_CONNECT_SECONDS = 10
_CANCEL_POLL_SECONDS = 0.05
_THINKING_TOKENS = 4000  # a reasoning model spends its limit on thoughts before it writes a word
_FORMATS = ("json_schema", "json_object", None)  # from the strictest to what every server has
_FORMAT_WORDS = ("response_format", "json_schema", "json_object", "schema", "grammar", "structured", "json mode")
_REMEDIES = {
    401: "did not accept the key. Set the right one in the model settings",
    403: "does not let this key use the model. Check the key and the model's name",
    404: "knows no such model or address. Check the model's name, and that the address ends in /v1",
    429: "is over its rate limit or quota. Try again later",
}

log = logging.getLogger(__name__)


class OpenAIModel:
    """Learns from the server's complaints which parameters it lacks, and leaves them out from then on."""

    def __init__(self, settings: ModelSettings, key: str | None, watch: Watch) -> None:
        self.name = settings.name
        self.calls = 0
        self._settings = settings
        self._key = (key or "").strip()
        self._watch = watch
        self._unsupported: set[str] = set()
        self._thinks = False

    def text(self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str] = ()) -> str:
        reply = self._complete(messages, max_tokens, stop, None)
        for mark in stop:  # for servers that lack or ignore `stop`
            reply = reply.partition(mark)[0]
        return reply

    def structured(self, messages: Sequence[Message], shape: type[T], max_tokens: int) -> T:
        from openai import pydantic_function_tool

        schema = pydantic_function_tool(shape)["function"]["parameters"]  # type: ignore[arg-type]
        return read_structured(self._complete(messages, max_tokens, (), schema), shape)

    def _complete(self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str], schema: object) -> str:
        from openai import APIStatusError

        self.calls += 1
        while True:  # each further round has given up a parameter, so there are few
            self._watch.check()
            request = self._request(messages, max_tokens, stop, schema)
            try:
                return read_completion(asyncio.run(self._send_watched(request)))
            except APIStatusError as error:
                if not (culprit := _culprit(error.status_code, str(error.body).lower(), request)):
                    raise self._rejection(error.status_code, error.body) from None
                log.info("The model's server lacks %s", culprit)
                self._unsupported.add(culprit)
                self._thinks |= culprit == "max_tokens"
            except CutOff as cut:
                if self._thinks or not cut.while_thinking:
                    raise
                self._thinks = True

    def _request(
        self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str], schema: object
    ) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self._unsupported else "max_tokens"
        options = {"temperature": 0, limit: max_tokens + self._thinks * _THINKING_TOKENS, "stop": list(stop) or None}
        request: dict[str, Any] = {k: v for k, v in options.items() if v is not None and k not in self._unsupported}
        turns = [message._asdict() for message in messages]
        if schema:
            form = next(form for form in _FORMATS if form not in self._unsupported)
            if form == "json_schema":
                described = {"name": "reply", "strict": True, "schema": schema}
                request["response_format"] = {"type": form, "json_schema": described}
            else:
                turns[0]["content"] += f"\nReply with one JSON object of this schema: {json.dumps(schema)}"
                request |= {"response_format": {"type": form}} if form else {}
        return {"model": self.name, "messages": turns, **request}

    async def _send_watched(self, request: dict[str, Any]) -> bytes:
        """Cancelling closes the connection, which also stops a local server's work."""
        sending = asyncio.ensure_future(self._send(request))
        while not sending.done():
            await asyncio.wait([sending], timeout=_CANCEL_POLL_SECONDS)
            if not sending.done():
                self._watch.check()
        return sending.result()

    async def _send(self, request: dict[str, Any]) -> bytes:
        import openai

        seconds = self._settings.timeout_seconds
        if not (self._key.isascii() and self._key.isprintable()):
            raise ModelError("The model's key has characters that no key has. Paste it again.")
        try:
            client = openai.AsyncOpenAI(
                base_url=self._settings.url,
                api_key=self._key or "none",
                timeout=openai.Timeout(None, connect=_CONNECT_SECONDS),
                max_retries=1,
            )
            # One limit for the whole call: a server that sends a byte now and then would outlast a read timeout.
            async with client, asyncio.timeout(seconds):
                return bytes((await client.chat.completions.with_raw_response.create(**request)).content)
        except TimeoutError:
            raise ModelError(f"The model did not answer within {seconds} s. Allow it longer in the settings.") from None
        except openai.APIStatusError:
            raise  # its words may name a parameter that the server lacks
        except Exception as error:  # a malformed address fails in several libraries, each in its own way
            log.info("The model is unreachable: %s", type(error.__cause__ or error).__name__)
            raise ModelError(
                f"Cannot reach the model at {self._host()}. Check its address, and that it runs."
            ) from None

    def _rejection(self, status: int, body: object) -> ModelError:
        said = body.get("message", "") if isinstance(body, dict) else body
        said = " ".join(str(said or "").split())
        if self._key:
            said = said.replace(self._key, "…")
        quoted = f": {said[:160].rstrip('.')}" if said and not said.startswith("<") else ""
        remedy = _REMEDIES.get(status, f"failed{quoted}. Try again, or choose another model")
        return ModelError(f"The model's server (HTTP {status}) {remedy}.")

    def _host(self) -> str:
        try:
            return urlsplit(self._settings.url).netloc.rpartition("@")[2] or "its address"
        except ValueError:
            return "its address"


def _culprit(status: int, complaint: str, request: dict[str, Any]) -> str | None:
    """The optional part of the request to do without."""
    if status not in (400, 422, 500, 501):
        return None
    for name in ("temperature", "max_tokens", "max_completion_tokens", "stop"):
        if name in request and name in complaint and status < 500:
            return name
    # Servers word this complaint in many ways, so any bad request is tried again with a plainer format.
    about_format = status < 500 or any(word in complaint for word in _FORMAT_WORDS)
    return request["response_format"]["type"] if about_format and "response_format" in request else None
