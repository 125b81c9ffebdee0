"""The models that a server offers."""

import json
from typing import Any

from core.domain.errors import ModelError
from core.domain.watch import Watch
from storage.llm.connection import exchange

_SECONDS = 5
_MAX_MODELS = 200


def list_models(url: str, watch: Watch) -> list[str] | None:
    from openai import APIStatusError, AsyncOpenAI

    def call(client: AsyncOpenAI) -> Any:
        client.max_retries = 0  # most often nothing listens there
        return client.models.with_raw_response.list()

    try:
        names = [model["id"] for model in json.loads(exchange(url, "", _SECONDS, watch, call))["data"] or []]
    except (ModelError, APIStatusError, ValueError, LookupError, TypeError, RecursionError):
        return None
    # The list does not say which models can chat, but those for embeddings say so in their names.
    usable = (name for name in names if isinstance(name, str) and name.isprintable() and "embed" not in name.lower())
    return list(dict.fromkeys(filter(None, usable)))[:_MAX_MODELS]
