"""Reads what a model's server sent. Whatever is not a whole, usable answer is a `ModelError`."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any, TypeVar

from core.domain.errors import CutOff, ModelError

T = TypeVar("T")

MAX_REPLY_BYTES = 1_000_000
_MAX_JSON_STARTS = 50
_SURROGATES = re.compile("[\ud800-\udfff]")
_STRUCTURAL = re.compile("missing|literal|enum|union_tag|extra|_type|(int|float|bool)_parsing")  # pydantic's names
_NO_THOUGHTS = re.compile(r"^\s*(<think>\s*)?</think>")  # what a model writes when it is asked not to think
_NOT_AN_API = "The model's address answered with something other than a chat reply. Check that it ends in /v1."


class Refused(ModelError):
    """The server's own error. Its words may name a parameter that it lacks."""

    def __init__(self, status: int, body: object) -> None:
        super().__init__(f"The model's server failed (HTTP {status}).")
        self.status, self.body = status, body


class OffSchema(ModelError):
    """A server that held the model to the schema could not have sent this."""


def read_completion(body: bytes, limit: int = 0, structured: bool = False) -> str:
    """`limit` is the number of tokens that the reply was allowed."""
    if len(body) > MAX_REPLY_BYTES:
        raise ModelError("The model's reply was far too long. Choose another model.")
    try:
        reply = json.loads(body)
        if error := reply.get("error") or reply["choices"][0].get("error"):  # gateways send it with status 200
            code = error.get("code") if isinstance(error, dict) else None
            raise Refused(code if isinstance(code, int) else 200, error)
        choice = reply["choices"][0]
        ending, message = choice.get("finish_reason"), choice["message"]
        content = message.get("content") or ""
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        thoughts = message.get("reasoning_content") or message.get("reasoning")
        if structured and ending != "length" and not content.strip():  # LM Studio files the JSON under thoughts
            content = thoughts or ""
        content = _SURROGATES.sub("\ufffd", content)
        text = _without_thoughts(content)
        if message.get("refusal") or ending == "content_filter":
            raise ModelError("The model refused to answer. Reword the request, or choose another model.")
        if ending == "length":
            shown = bool((thoughts or "").strip()) or "think>" in _NO_THOUGHTS.sub("", content)
            raise CutOff(text, while_thinking=shown or _thought_unseen(content, reply.get("usage") or {}, limit))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError(_NOT_AN_API) from None
    if not text:
        raise ModelError("The model's reply was empty. Try again, or choose another model.")
    return text


def read_structured(text: str, shape: type[T]) -> T:
    """The first JSON object of that shape, whatever fences or chatter surround it."""
    from pydantic import TypeAdapter, ValidationError

    adapter, failure = TypeAdapter(shape), ModelError if text.startswith("{") else OffSchema
    for candidate in _json_objects(text):
        try:
            return adapter.validate_json(candidate)
        except ValidationError as error:
            if any(_STRUCTURAL.search(fault["type"]) for fault in error.errors()):
                failure = OffSchema
    raise failure("The model's reply was not in the form asked for. Try again, or choose another model.")


def _thought_unseen(content: str, usage: dict[str, Any], limit: int) -> bool:
    """Whether the limit went on something other than the text. If not, the model ran on, and more would not help."""
    if (usage.get("completion_tokens_details") or {}).get("reasoning_tokens"):
        return True
    return len(content.encode()) < limit or usage.get("completion_tokens", limit) < 0.9 * limit


def _without_thoughts(content: str) -> str:
    return content.rpartition("</think>")[2].partition("<think>")[0].strip()


def _json_objects(text: str) -> Iterator[str]:
    decoder, end = json.JSONDecoder(), 0
    for brace in islice(re.finditer(r"\{", text), _MAX_JSON_STARTS):
        if brace.start() < end:
            continue
        try:
            _, end = decoder.raw_decode(text, brace.start())
        except (ValueError, RecursionError):
            continue
        yield text[brace.start() : end]
