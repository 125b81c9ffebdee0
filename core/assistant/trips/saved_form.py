"""What was last typed into the trip dialog, so that closing it loses no shortlist."""

from dataclasses import dataclass

from core.assistant.context import Context

_TOPIC, _KEY = "trip-draft", "last"


@dataclass(frozen=True)
class Draft:
    words: str = ""
    rows: tuple[tuple[str, ...], ...] = ()


def last_draft(ctx: Context) -> Draft:
    return ctx.store.notes(_TOPIC, Draft).get(_KEY, Draft())


def keep_draft(ctx: Context, draft: Draft) -> None:
    ctx.store.write_notes(_TOPIC, {_KEY: draft})
