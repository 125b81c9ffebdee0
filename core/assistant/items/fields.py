"""Reads and sets any field of an item or of the settings by name, for the command line."""

import datetime as dt
import json
import re
from collections.abc import Collection, Sequence
from dataclasses import fields
from typing import Any, get_origin, get_type_hints

from pydantic import TypeAdapter, ValidationError

from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import best_matches
from core.domain.settings import Settings, Shift
from core.domain.state import State
from core.domain.time import WEEKDAYS, Weekday

_MANAGED_SETTINGS = {"id", "welcomed", "hours", "model", "caldav_target"}  # these have commands of their own
_SHIFT = re.compile(r"(\w\w)(?:-(\w\w))?\s+(\d\d?)(?::(\d\d))?\s*[-–]\s*(\d\d?)(?::(\d\d))?")


def as_json(value: object) -> Any:
    return TypeAdapter(Any).dump_python(value, mode="json")


def editable(record: Item | Settings) -> list[str]:
    managed = {"id", "created", "done", "source"} if isinstance(record, Item) else _MANAGED_SETTINGS
    return [field.name for field in fields(record) if field.name not in managed]


def read_fields(record: Item | Settings, assignments: Sequence[str]) -> dict[str, Any]:
    """Each assignment is `field=value`. An empty value restores the default, and commas separate a list."""
    blank = Item(title="untitled") if isinstance(record, Item) else Settings()
    types, changes = get_type_hints(type(record)), {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        name = name.strip().replace("-", "_")
        if not equals or name not in editable(record):
            raise InvalidInput(f'"{assignment}" is not FIELD=VALUE with one of: {", ".join(editable(record))}.')
        changes[name] = _value(name, text, types[name]) if text or name == "title" else getattr(blank, name)
    return changes


def find_item(state: State, name: str) -> Item:
    """By id or by title."""
    if name in state.items:
        return state.items[name]
    found = best_matches(name, state.items.values(), lambda item: item.title)
    found = [item for item in found if not item.done] or found
    if not found:
        raise InvalidInput(f'Nothing is called "{name}". `dayloom items` lists the names.')
    if len(found) > 1:
        choices = ", ".join(f"{item.id} ({item.title})" for item in found[:6])
        raise InvalidInput(f'"{name}" could mean several items. Name one by its id: {choices}.')
    return found[0]


def read_shifts(texts: Collection[str]) -> tuple[Shift, ...]:
    """Each is like "MO-FR 9:00-17:30" or "SA 22-6"."""
    shifts: list[Shift] = []
    for text in texts:
        match = _SHIFT.fullmatch(text.strip().upper())
        try:
            if not match:
                raise ValueError(text)
            start, end = _clock(match[3], match[4]), _clock(match[5], match[6])
            shifts += [Shift(day, start, end) for day in _weekdays(match[1], match[2] or match[1])]
        except ValueError:
            raise InvalidInput(f'"{text}" is not a shift. Write it like "MO-FR 09:00-17:30".') from None
    return tuple(shifts)


def _weekdays(first: str, last: str) -> list[Weekday]:
    start = WEEKDAYS.index(first)
    return [WEEKDAYS[(start + n) % 7] for n in range((WEEKDAYS.index(last) - start) % 7 + 1)]


def _clock(hour: str, minute: str | None) -> dt.time:
    return dt.time(0 if hour == "24" else int(hour), int(minute or 0))


def _value(name: str, text: str, kind: Any) -> Any:
    try:
        typed: object = text
        if get_origin(kind) is tuple:
            parts = filter(str.strip, text.split(","))
            typed = [part.strip().upper() if name == "weekdays" else part.strip() for part in parts]
        elif get_origin(kind) is dict:
            typed = json.loads(text)
        elif re.fullmatch(r"\d:\d\d", text) and name != "title":
            typed = f"0{text}"
        value = TypeAdapter(kind).validate_python(typed)
    except ValidationError as error:
        raise InvalidInput(f'"{text}" does not suit {name}: {error.errors()[0]["msg"]}.') from None
    except ValueError:
        raise InvalidInput(f'{name} takes JSON, such as {{"home": {{"office": 20}}}}.') from None
    if isinstance(value, dt.time) and (value.tzinfo or value.second or value.microsecond):
        raise InvalidInput(f'"{text}" does not suit {name}. Write a local time like 17:30.')
    return value
