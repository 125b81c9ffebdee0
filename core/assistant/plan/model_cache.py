"""The model as re-planning uses it, which happens often: old questions are not asked again, nor is a dead model."""

import hashlib
import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from core.assistant.context import Context
from core.domain.errors import CutOff, ModelError
from core.domain.state import State
from core.ports import LanguageModel, Message

T = TypeVar("T")

REST_MINUTES = 30
_OUTAGES = "model-outages"
_REPLIES = "model-replies"
_REPLIES_KEPT = 60


@dataclass(frozen=True)
class _Outage:
    minute: int
    cause: str


@dataclass(frozen=True)
class _Reply:
    minute: int
    text: str
    cut_off: bool = False


class _RestedModel:
    """After a failure it rests: each call fails at once, for the same reason."""

    def __init__(self, ctx: Context, model: LanguageModel, server: str) -> None:
        self.name = model.name
        self.calls = 0
        self._ctx = ctx
        self._model = model
        self._server = server

    def text(self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str] = ()) -> str:
        def ask() -> _Reply:
            try:
                return _Reply(self._ctx.minute, self._model.text(messages, max_tokens, stop))
            except CutOff as cut:  # part of a plan is still an answer
                return _Reply(self._ctx.minute, cut.text, cut_off=True)

        reply = self._reply(messages, ask)
        if reply.cut_off:
            raise CutOff(reply.text)
        return reply.text

    def structured(self, messages: Sequence[Message], shape: type[T], max_tokens: int) -> T:
        from pydantic import TypeAdapter

        adapter = TypeAdapter(shape)

        def ask() -> _Reply:
            answer = self._model.structured(messages, shape, max_tokens)
            return _Reply(self._ctx.minute, adapter.dump_json(answer).decode())

        return adapter.validate_json(self._reply(messages, ask).text)

    def _reply(self, messages: Sequence[Message], ask: Callable[[], _Reply]) -> _Reply:
        store = self._ctx.store
        key = hashlib.sha256(json.dumps([self._server, messages]).encode()).hexdigest()
        kept = store.notes(_REPLIES, _Reply)
        if key in kept:
            return kept[key]
        outage = store.notes(_OUTAGES, _Outage).get(self._server)
        if outage and 0 <= self._ctx.minute - outage.minute < REST_MINUTES:
            raise ModelError(outage.cause)
        self.calls += 1
        try:
            reply = ask()
        except ModelError as error:
            store.write_notes(_OUTAGES, {self._server: _Outage(self._ctx.minute, str(error))})
            raise
        oldest = sorted(kept, key=lambda old: -kept[old].minute)[_REPLIES_KEPT:]
        store.write_notes(_REPLIES, {**dict.fromkeys(oldest), key: reply})
        return reply


def rested_model(ctx: Context, state: State) -> LanguageModel | None:
    settings, model = ctx.model_settings(state.settings), ctx.model(state.settings)
    return _RestedModel(ctx, model, f"{settings.name} at {settings.url}") if settings and model else None


def end_rests(ctx: Context) -> None:
    ctx.store.write_notes(_OUTAGES, dict.fromkeys(ctx.store.notes(_OUTAGES, _Outage)))


def forget_replies(ctx: Context) -> None:
    ctx.store.write_notes(_REPLIES, dict.fromkeys(ctx.store.notes(_REPLIES, _Reply)))
