"""What was last typed into the trip dialog, so that closing it loses no shortlist."""

from dataclasses import dataclass

from core.assistant.context import Context

_TOPIC, _KEY = "trip-draft", "last"


@dataclass(frozen=True)
class SavedForm:
    words: str = ""
    rows: tuple[tuple[str, ...], ...] = ()


def saved_form(ctx: Context) -> SavedForm:
    return ctx.store.notes(_TOPIC, SavedForm).get(_KEY, SavedForm())


def save_form(ctx: Context, form: SavedForm) -> None:
    ctx.store.write_notes(_TOPIC, {_KEY: form})
