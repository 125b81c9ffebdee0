"""Reads what a model's server sent. Whatever is not a whole, usable answer is a `ModelError`."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import TypeVar

from core.domain.errors import CutOff, ModelError

T = TypeVar("T")

MAX_REPLY_BYTES = 1_000_000
_MAX_JSON_STARTS = 50
_SURROGATES = re.compile("[\ud800-\udfff]")
_NOT_AN_API = "The model's address answered with something other than a chat reply. Check that it ends in /v1."


def read_completion(body: bytes) -> str:
    if len(body) > MAX_REPLY_BYTES:
        raise ModelError("The model's reply was far too long. Choose another model.")
    try:
        choice = json.loads(body)["choices"][0]
        ending, content, refusal = choice.get("finish_reason"), *map(choice["message"].get, ("content", "refusal"))
        if isinstance(content, list):
            content = "".join(part["text"] for part in content if part["type"] == "text")
        text = _without_thoughts(_SURROGATES.sub("\ufffd", content or ""))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise ModelError(_NOT_AN_API) from None
    if refusal or ending == "content_filter":
        raise ModelError("The model refused to answer. Reword the request, or choose another model.")
    if ending == "length":
        raise CutOff(text)
    if not text:
        raise ModelError("The model's reply was empty. Try again, or choose another model.")
    return text


def read_structured(text: str, shape: type[T]) -> T:
    """The first JSON object of that shape, whatever fences or chatter surround it."""
    from pydantic import TypeAdapter

    adapter = TypeAdapter(shape)
    for candidate in _json_objects(text):
        try:
            return adapter.validate_json(candidate)
        except ValueError:
            continue
    raise ModelError("The model's reply was not in the form asked for. Try again, or choose another model.")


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
