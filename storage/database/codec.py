"""Typed values to JSON and back."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from core.domain.errors import InvalidInput, StorageError


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def encode(value: object) -> str:
    try:
        return _adapter(Any).dump_json(value).decode()
    except ValueError:  # a lone surrogate, which is how Python keeps bytes that were not text
        raise InvalidInput("That text has bytes that are not characters. Type or save it as UTF-8.") from None


def decode(text: str, kind: Any) -> Any:
    try:
        return _adapter(kind).validate_json(text)
    except ValidationError as error:
        first = error.errors()[0]
        where = ".".join(map(str, first["loc"])) or "the top"
        raise StorageError(f"Stored data is not in Dayloom's format (at {where}: {first['msg']}).") from None
