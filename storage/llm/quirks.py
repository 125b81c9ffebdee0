"""What a server has shown that it lacks, and the request that suits it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from core.ports import Message

THINKING_TOKENS = 4000  # a model that cannot stop thinking spends its limit on thoughts before it writes a word
_FORMATS = ("json_schema", "json_object", None)  # from the strictest to what every server has
_FORMAT_WORDS = ("response_format", "json_schema", "json_object", "schema", "grammar", "structured", "json mode")
# Ollama and hosted models take the first; vLLM and older llama.cpp only the second.
_NO_THINKING = {"reasoning_effort": "none", "chat_template_kwargs": {"enable_thinking": False}}
_OPTIONAL = ("chat_template_kwargs", "reasoning_effort", "temperature", "max_tokens", "max_completion_tokens", "stop")


@dataclass(frozen=True)
class Quirks:
    lacks: tuple[str, ...] = ()  # parameters and formats
    thinks: bool = False  # even when it is asked not to
    ignores_schema: bool = False  # without a complaint

    def request(
        self, messages: Sequence[Message], max_tokens: int, stop: Sequence[str], schema: object
    ) -> dict[str, Any]:
        limit = "max_completion_tokens" if "max_tokens" in self.lacks else "max_tokens"
        options = {
            "temperature": None if self.thinks else 0,  # at 0, thoughts go round in circles
            limit: self.limit(max_tokens),
            "stop": list(stop) or None,
            **_NO_THINKING,
        }
        request: dict[str, Any] = {k: v for k, v in options.items() if v is not None and k not in self.lacks}
        turns = [message._asdict() for message in messages]
        if schema:
            form = next(form for form in _FORMATS if form not in self.lacks)
            if form == "json_schema":
                described = {"name": "reply", "strict": True, "schema": schema}
                request["response_format"] = {"type": form, "json_schema": described}
            elif form:
                request["response_format"] = {"type": form}
            if form != "json_schema" or self.ignores_schema:
                turns[0]["content"] += f"\nReply with one JSON object of this schema: {json.dumps(schema)}"
        return {"messages": turns, **request}

    def limit(self, max_tokens: int) -> int:
        return max_tokens + self.thinks * THINKING_TOKENS

    def after_refusal(self, status: int, complaint: str, request: dict[str, Any]) -> "Quirks | None":
        """With one more optional part of the request given up. None if that cannot help."""
        if status not in (400, 422, 500, 501):
            return None
        complaint, form = complaint.lower(), request.get("response_format", {}).get("type")
        switches = [name for name in _NO_THINKING if name in request]
        for name in _OPTIONAL:
            if name in request and name in complaint and (status < 500 or name in switches):
                return replace(self, lacks=(*self.lacks, name), thinks=self.thinks or name == "max_tokens")
        if switches and ("thinking" in complaint or "reasoning" in complaint):
            return replace(self, lacks=(*self.lacks, switches[0]))
        # Servers word their complaints in many ways, so any bad request is tried again in a plainer form.
        if form and (status < 500 or any(word in complaint for word in _FORMAT_WORDS)):
            return replace(self, lacks=(*self.lacks, form))
        if switches and status < 500:  # so the formats were not at fault, and get another chance
            return replace(self, lacks=(*(name for name in self.lacks if name not in _FORMATS), *switches))
        return None
