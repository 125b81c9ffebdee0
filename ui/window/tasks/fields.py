"""The fields that are edited in place: how each is shown as text, and read back."""

import datetime as dt
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from core.assistant import api
from core.domain.item import Item
from core.domain.time import length_text
from ui.window import formats


class InlineField(NamedTuple):
    name: str
    hint: str
    glyph: str
    text: Callable[[Sequence[Item]], str]
    read: Callable[[str, dt.date, str | None], object]  # given today and the country; raises InvalidInput


def shared_tags(todos: Sequence[Item]) -> list[str]:
    return [tag for tag in todos[0].tags if all(tag in todo.tags for todo in todos)]


def _shared(text: Callable[[Item], str]) -> Callable[[Sequence[Item]], str]:
    return lambda todos: texts.pop() if len(texts := set(map(text, todos))) == 1 else ""


def _day_text(day: dt.date | None) -> str:
    return f"{formats.short_day(day)} {day.year}" if day else ""


def _read_day(text: str, today: dt.date, country: str | None) -> dt.date | None:
    return api.read_date(text, today, country) if text else None


FIELDS = {
    "title": InlineField("Title", "", "", _shared(lambda todo: todo.title), lambda text, *_: Item(title=text).title),
    "date": InlineField(
        "Day", "Day, such as Friday", "calendar", _shared(lambda todo: _day_text(todo.date)), _read_day
    ),
    "due": InlineField(
        "Deadline", "Deadline, such as Friday", "flag", _shared(lambda todo: _day_text(todo.due)), _read_day
    ),
    "length": InlineField(
        "Length",
        "Length, such as 45 min",
        "clock",
        _shared(lambda todo: length_text(todo.min_minutes) if todo.min_minutes else ""),
        lambda text, *_: api.read_length(text) if text else None,
    ),
    "tags": InlineField(
        "Tags",
        "Tags, with spaces between",
        "tag",
        lambda todos: " ".join(f"#{tag}" for tag in shared_tags(todos)),
        lambda text, *_: re.findall(r"[^#,\s]+", text),
    ),
}
