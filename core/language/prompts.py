"""The prompts in resources/prompts/, and how users' text enters them."""

import json
import re
from functools import cache

from core.domain.resources import RESOURCES
from core.ports import Message

MAX_TITLE_CHARACTERS = 80


@cache
def opening(name: str) -> tuple[Message, ...]:
    """A prompt's instructions and worked examples. They never change and come first, so servers can cache them."""
    text = (RESOURCES / "prompts" / f"{name}.txt").read_text(encoding="utf-8")
    system, *turns = (part.strip() for part in re.split(r"^## (?:user|assistant)$", text, flags=re.MULTILINE))
    examples = (Message("assistant" if n % 2 else "user", turn) for n, turn in enumerate(turns))
    return (Message("system", system), *examples)


def shown(text: str, limit: int = MAX_TITLE_CHARACTERS) -> str:
    """One short line, without the marks that chat templates use to change the speaker."""
    plain = "".join(c if c.isprintable() and c not in "<>|" else " " for c in text)
    return " ".join(plain.split())[:limit].strip()


def quoted(title: str) -> str:
    return json.dumps(shown(title), ensure_ascii=False)
