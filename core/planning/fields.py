"""Typed access to one JSON object. Every error names the object and the field. Null counts as absent."""

import datetime as dt
import json

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import Span, to_minute

_MOST_MINUTES = 10_000_000


class Fields:
    def __init__(self, document: object, name: str, zone: dt.tzinfo) -> None:
        if not isinstance(document, dict):
            raise InvalidInput(f"{name.capitalize()} must be a JSON object, not {_shown(document)}.")
        self._values = document
        self._name = name
        self._zone = zone

    def named(self, name: str) -> "Fields":
        return Fields(self._values, name, self._zone)

    def error(self, field: str, complaint: str) -> InvalidInput:
        return InvalidInput(f'In {self._name}, "{field}" {complaint}.')

    def text(self, field: str) -> str:
        if (value := self.optional_text(field)) is None:
            raise self.error(field, "is missing")
        return value

    def optional_text(self, field: str) -> str | None:
        value = self._values.get(field)
        if value is not None and not isinstance(value, str):
            raise self._wrong(field, "text", value)
        return value

    def texts(self, field: str) -> tuple[str, ...]:
        values = self._list(field)
        if not all(isinstance(value, str) for value in values):
            raise self._wrong(field, "a list of ids", values)
        return tuple(map(str, values))

    def choice(self, field: str, options: tuple[str, ...], default: str) -> str:
        value = self.optional_text(field)
        if value is not None and value not in options:
            raise self._wrong(field, f"one of {', '.join(options)}", value)
        return value or default

    def flag(self, field: str) -> bool:
        value = self._values.get(field)
        if value is not None and not isinstance(value, bool):
            raise self._wrong(field, "true or false", value)
        return bool(value)

    def integer(self, field: str) -> int | None:
        value = self._values.get(field)
        if isinstance(value, float) and value.is_integer():
            return int(value)
        if value is not None and type(value) is not int:
            raise self._wrong(field, "a whole number", value)
        return value

    def minutes(self, field: str, least: int = 1) -> int | None:
        value = self.integer(field)
        if value is not None and not least <= value <= _MOST_MINUTES:
            raise self._wrong(field, f"from {least} to {_MOST_MINUTES:,} minutes", value)
        return value

    def table(self, field: str) -> dict[str, dict[str, int]]:
        rows, table = self._child(field), {}
        for key in rows._values:
            row = rows._child(key).named(f'"{field}" from "{key}"')
            table[key] = {column: row.minutes(column, least=0) or 0 for column in row._values}
        return table

    def objects(self, field: str, required: bool = False) -> list["Fields"]:
        if required and self._values.get(field) is None:
            raise self.error(field, "is missing")
        return [Fields(value, f'entry {n} of "{field}"', self._zone) for n, value in enumerate(self._list(field), 1)]

    def optional_time(self, field: str) -> int | None:
        value = self._values.get(field)
        return None if value is None else self._minute(field, value)

    def times(self, field: str) -> tuple[int, ...]:
        return tuple(self._minute(field, value) for value in self._list(field))

    def span(self, start: str, end: str, may_be_empty: bool = False) -> Span:
        span = Span(self._minute(start, self.text(start)), self._minute(end, self.text(end)))
        if span.minutes < (0 if may_be_empty else 1):
            raise self.error(end, f'({self.text(end)}) must be after "{start}" ({self.text(start)})')
        return span

    def spans(self, field: str) -> tuple[Span, ...] | None:
        spans = []
        for pair in self._list(field):
            if not isinstance(pair, list) or len(pair) != 2:
                raise self._wrong(field, "a list of [start, end] pairs", pair)
            spans.append(Span(self._minute(field, pair[0]), self._minute(field, pair[1])))
            if spans[-1].minutes < 0:
                raise self.error(field, f"has an end ({pair[1]}) before its start ({pair[0]})")
        return None if self._values.get(field) is None else tuple(spans)

    def _child(self, field: str) -> "Fields":
        value = self._values.get(field)
        return Fields({} if value is None else value, f'"{field}"', self._zone)

    def _list(self, field: str) -> list[object]:
        value = self._values.get(field)
        if value is not None and not isinstance(value, list):
            raise self._wrong(field, "a list", value)
        return value or []

    def _minute(self, field: str, value: object) -> int:
        try:
            moment = dt.datetime.fromisoformat(value) if isinstance(value, str) else None
        except ValueError:
            moment = None
        if moment is None or moment.year not in YEARS:
            raise self._wrong(field, f"a time like 2027-03-08T09:30, in the years {YEARS[0]} to {YEARS[-1]}", value)
        return to_minute(moment if moment.tzinfo else moment.replace(tzinfo=self._zone))

    def _wrong(self, field: str, expected: str, value: object) -> InvalidInput:
        return self.error(field, f"must be {expected}, not {_shown(value)}")


def _shown(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else f"{text[:37]}..."
