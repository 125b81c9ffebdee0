"""The grammar's request types as JSON: a compact schema for a model, and a reader that checks what it sends."""

import datetime as dt
import inspect
import re
from collections.abc import Collection, Iterable
from functools import cache, partial, reduce
from operator import or_
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, PlainValidator, WithJsonSchema, create_model
from pydantic.alias_generators import to_snake

from core.domain.errors import InvalidInput
from core.domain.item import MAX_MINUTES, MAX_TITLE_LENGTH, MAX_WAIT_DAYS, YEARS
from core.domain.resources import read_table
from core.domain.time import DAY_MINUTES
from core.language.requests.values import Days, Request

MOST_ENTRIES = 100  # of a list
MOST_DAYS = 366
_LONGEST_NOTES = 20_000
_SIGNED = ("by_minutes", "due_by_days", "month_days", "positions")
_WORDING = read_table("prompts/changes.toml")
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f]")
_UNSAID = {"title", "default", "discriminator", "additionalProperties", "minimum", "maximum", "maxLength", "maxItems"}

DESCRIBED: tuple[type, ...] = tuple(kind for kind in get_args(Request) if kind.__name__ in _WORDING)


def _day(text: object) -> dt.date:
    if not isinstance(text, str) or not re.fullmatch(r"\d{4}-\d\d-\d\d", text) or int(text[:4]) not in YEARS:
        raise ValueError(f"write a date like 2027-03-08, in the years {YEARS[0]} to {YEARS[-1]}")
    return dt.date.fromisoformat(text)


def _clock(text: object) -> dt.time:
    if not isinstance(text, str) or not (match := re.fullmatch(r"(\d\d?):(\d\d)(?::00)?", text)):
        raise ValueError("write a local time like 17:30")
    return dt.time(0) if match.groups() == ("24", "00") else dt.time(int(match[1]), int(match[2]))


def _text(text: str, lines: bool) -> str:
    if _CONTROLS.search(text):
        raise ValueError("it holds a control character")
    return text if lines else " ".join(text.split())


Day = Annotated[dt.date, PlainValidator(_day), WithJsonSchema({"type": "string", "format": "date"})]
Clock = Annotated[dt.time, PlainValidator(_clock), WithJsonSchema({"type": "string", "pattern": r"^\d\d:\d\d$"})]


def request_type(kinds: Iterable[type] = DESCRIBED) -> Any:
    """An annotation for pydantic, which reads {"type": "set_area", ...} into the grammar's own request."""
    return Annotated[reduce(or_, (_record(kind, tagged=True) for kind in kinds)), Field(discriminator="type")]


def compact_schema(model: type[BaseModel]) -> dict[str, Any]:
    """Without what costs a model tokens and tells it little. The limits are still checked, and named when passed."""
    schema: dict[str, Any] = _compact(model.model_json_schema())
    return schema


def _compact(node: Any) -> Any:
    if isinstance(node, list):
        return [_compact(one) for one in node]
    if not isinstance(node, dict):
        return node
    found: dict[str, Any] = {}
    for key, value in node.items():
        if key in ("properties", "$defs"):
            found[key] = {name: _compact(one) for name, one in value.items()}
        elif key in ("anyOf", "oneOf"):
            choices = [_compact(one) for one in value if one != {"type": "null"}]
            found |= {"anyOf": choices} if choices[1:] else choices[0]
        elif key == "prefixItems":  # several models' servers refuse an array without `items`
            found["items"] = {"anyOf": _compact(value)}
        elif key not in _UNSAID:
            found[key] = _compact(value)
    return found


@cache
def _record(kind: type, tagged: bool = False) -> Any:
    """For a dataclass or a named tuple. A field that is absent or null keeps the type's own default."""
    wording, hints = _WORDING.get(kind.__name__, {}), get_type_hints(kind)
    fields: dict[str, Any] = {"type": (Literal[to_snake(kind.__name__)], ...)} if tagged else {}
    for name, parameter in inspect.signature(kind).parameters.items():
        if name in wording.get("hidden", ()):
            continue
        shape = _shape(hints[name], name)
        said = {"description": wording.get("fields", {}).get(name), "alias": wording.get("renamed", {}).get(name)}
        lacks_default = parameter.default is parameter.empty and name not in wording.get("defaults", {})
        if lacks_default or name in wording.get("required", ()):
            fields[name] = (shape, Field(**said))
        else:
            fields[name] = (shape | None, Field(wording.get("defaults", {}).get(name), **said))
    model = create_model(kind.__name__, __config__=ConfigDict(extra="forbid"), __doc__=wording.get("about"), **fields)
    return Annotated[model, AfterValidator(partial(_built, kind))]


def build(kind: type, given: dict[str, Any]) -> Any:
    """A request from values that are read already. They get the same checks as those that arrive as JSON."""
    try:
        if "direction" not in given:  # which only words can give
            _check_together(_WORDING.get(kind.__name__, {}), given.keys())
    except ValueError as fault:
        raise InvalidInput(f"That does not add up: {fault}.") from None
    if any(isinstance(days, Days) and (days.last - days.first).days >= MOST_DAYS for days in given.values()):
        raise InvalidInput(f"That is more than {MOST_DAYS} days.")
    if any(isinstance(number, int) and abs(number) > MAX_MINUTES for number in given.values()):
        raise InvalidInput(f"That is more than {MAX_MINUTES // 60} hours.")
    return kind(**given)


def _built(kind: type, read: BaseModel) -> object:
    given = {name: value for name, value in read if value is not None and name != "type"}
    _check_together(_WORDING.get(kind.__name__, {}), given.keys())
    try:
        value = kind(**given)
    except InvalidInput as fault:
        raise ValueError(str(fault)) from None
    if isinstance(value, Days) and not 0 <= (value.last - value.first).days < MOST_DAYS:
        raise ValueError(f"last must be first or a later day, for at most {MOST_DAYS} days in all")
    return value


def _check_together(wording: dict[str, Any], given: Collection[str]) -> None:
    if (some := wording.get("some_of")) and not any(name in given for name in some):
        raise ValueError(f"give one of: {', '.join(some)}")
    for names in wording.get("apart", ()):
        if len(both := [name for name in names if name in given]) > 1:
            raise ValueError(f"give only one of: {', '.join(both)}")
    for name, other in wording.get("needs", {}).items():
        if name in given and other not in given:
            raise ValueError(f"{name} needs {other} too")


def _shape(hint: Any, name: str) -> Any:
    origin, parts = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return reduce(or_, (_shape(part, name) for part in parts if part is not NoneType))
    if origin is tuple and parts[-1] is ...:
        return Annotated[GenericAlias(tuple, (_shape(parts[0], name), ...)), Field(max_length=MOST_ENTRIES)]
    if origin is tuple:
        return GenericAlias(tuple, tuple(_shape(part, name) for part in parts))
    if origin is Literal:
        return hint
    if hint in (int, float):
        most = MAX_WAIT_DAYS * DAY_MINUTES if name in ("least", "most") else MAX_MINUTES
        return Annotated[hint, Field(strict=True, ge=-most if name in _SIGNED else 0, le=most)]
    if hint is str:
        longest = _LONGEST_NOTES if name == "notes" else MAX_TITLE_LENGTH
        return Annotated[str, Field(max_length=longest), AfterValidator(partial(_text, lines=name == "notes"))]
    return {bool: bool, dt.date: Day, dt.time: Clock}.get(hint) or _record(hint)
