"""A language model behind the OpenAI API: OpenAI itself, Ollama, LM Studio or llama.cpp."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from core.domain.errors import CutOff
from core.domain.settings import ModelSettings
from core.domain.watch import Watch
from core.ports import MODEL_QUIRKS, Message, Store
from storage.llm.connection import exchange
from storage.llm.failures import lasting_cause, rejection
from storage.llm.quirks import Quirks
from storage.llm.replies import OffSchema, Refused, read_completion, read_structured

T = TypeVar("T")

log = logging.getLogger(__name__)


class OpenAIModel:
    """Adapts its requests to the server. What has worked is kept in the store's notes, for later jobs."""

    def __init__(self, settings: ModelSettings, key: str | None, watch: Watch, store: Store | None = None) -> None:
        self.name = settings.name
        self.calls = 0
        self._settings = settings
        self._key = (key or "").strip()
        self._watch = watch
        self._store = store
        self._note = f"{settings.name} at {settings.url}"
        self._quirks = (store.notes(MODEL_QUIRKS, Quirks) if store else {}).get(self._note, Quirks())

    def text(self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str] = ()) -> str:
        reply = self._complete(messages, max_tokens, stop, None, str)
        for mark in stop:  # for servers that lack or ignore `stop`
            reply = reply.partition(mark)[0]
        return reply

    def structured(self, messages: Sequence[Message], shape: type[T], max_tokens: int) -> T:
        from openai import pydantic_function_tool

        schema = pydantic_function_tool(shape)["function"]["parameters"]  # type: ignore[arg-type]
        return self._complete(messages, max_tokens, (), schema, lambda text: read_structured(text, shape))

    def _complete(
        self,
        messages: Sequence[Message],
        max_tokens: int,
        stop: Sequence[str],
        schema: object,
        read: Callable[[str], T],
    ) -> T:
        self.calls += 1
        quirks = self._quirks
        while True:  # each further round has given something up, so there are few
            request = quirks.request(messages, max_tokens, stop, schema)
            try:
                answer = read(read_completion(self._send(request), quirks.limit(max_tokens), bool(schema)))
            except Refused as no:
                plainer = None if lasting_cause(no.body) else quirks.after_refusal(no.status, str(no.body), request)
                if not plainer:
                    raise rejection(no.status, no.body, self._key) from None
                quirks = plainer
            except CutOff as cut:
                if quirks.thinks or not cut.while_thinking:
                    raise
                quirks = replace(quirks, thinks=True)
            except OffSchema:
                quirks = replace(quirks, ignores_schema=True)
                if quirks.request(messages, max_tokens, stop, schema) == request:  # it has seen the schema
                    raise
            else:
                self._keep(quirks)
                return answer

    def _keep(self, quirks: Quirks) -> None:
        if quirks != self._quirks:
            log.info("The model's server has these quirks: %s", quirks)
            self._quirks = quirks
            if self._store:
                self._store.write_notes(MODEL_QUIRKS, {self._note: quirks})

    def _send(self, request: dict[str, Any]) -> bytes:
        from openai import APIStatusError, AsyncOpenAI

        def call(client: AsyncOpenAI) -> Any:
            create = client.chat.completions.with_raw_response.create
            return create(model=self.name, messages=request["messages"], extra_body=request)

        try:
            return exchange(self._settings.url, self._key, self._settings.timeout_seconds, self._watch, call)
        except APIStatusError as error:
            raise Refused(error.status_code, error.body) from None
