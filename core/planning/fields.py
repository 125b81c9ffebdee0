"""The fields of a problem in JSON. Null counts as absent, and unknown fields are ignored."""

import datetime as dt
import json
from contextlib import suppress
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    GetPydanticSchema,
    ValidationError,
    ValidationInfo,
    model_validator,
)

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import Span, to_minute

_EXPECTED = {
    "string_type": "text",
    "bool_type": "true or false",
    "int_type": "a whole number",
    "list_type": "a list",
    "dict_type": "a JSON object",
    "model_type": "a JSON object",
    "literal_error": "{expected}",
    "greater_than_equal": "at least {ge}",
    "less_than_equal": "at most {le:,}",
    "value_error": "{error}",
}


def _minute(value: Any, info: ValidationInfo) -> int:
    with suppress(TypeError, ValueError):
        if (moment := dt.datetime.fromisoformat(value)).year in YEARS:
            return to_minute(moment if moment.tzinfo else moment.replace(tzinfo=info.context))
    raise ValueError(f"a time like 2027-03-08T09:30, in the years {YEARS[0]} to {YEARS[-1]}")


def _span(pair: list[int]) -> Span:
    if len(pair) != 2 or pair[1] < pair[0]:
        raise ValueError("a [start, end] pair whose end is not before its start")
    return Span(*pair)


def _ending(least: int, expected: str) -> AfterValidator:
    def check(end: int, info: ValidationInfo) -> int:
        if "start" in info.data and end - info.data["start"] < least:
            raise ValueError(expected)
        return end

    return AfterValidator(check)


Whole = Annotated[int, BeforeValidator(lambda n: int(n) if isinstance(n, float) and n.is_integer() else n)]
Minutes = Annotated[Whole, Field(ge=0, le=10_000_000)]
PositiveMinutes = Annotated[Whole, Field(ge=1, le=10_000_000)]
Time = Annotated[int, BeforeValidator(_minute)]
Pair = Annotated[Span, GetPydanticSchema(lambda _, schema: schema(list[Time])), AfterValidator(_span)]


class Fields(BaseModel, strict=True):
    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, given: object) -> object:
        return {key: value for key, value in given.items() if value is not None} if isinstance(given, dict) else given


class StartEnd(Fields):
    start: Time
    end: Annotated[Time, _ending(0, 'at or after "start"')]


class FromTo(Fields):
    start: Time = Field(alias="from")
    end: Annotated[Time, _ending(1, 'after "from"')] = Field(alias="to")


class ItemFields(Fields):
    id: str
    title: str = ""
    kind: Literal["event", "habit", "todo"] = "todo"
    place: str | None = None
    focus: bool = False
    after: list[str] = []
    needs: list[str] = []


class EventFields(ItemFields, StartEnd):
    before_minutes: Minutes = 0
    after_minutes: Minutes = 0


class WaitFields(Fields):
    after: str | None = None
    before: str | None = None
    min_minutes: Minutes = 0
    max_minutes: Minutes | None = None

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if (self.after is None) == (self.before is None):
            raise ValueError('an object with either "after" or "before"')
        if self.max_minutes is not None and self.max_minutes < self.min_minutes:
            raise ValueError('a wait whose "max_minutes" is at least its "min_minutes"')
        return self


class TaskFields(ItemFields):
    waits: list[WaitFields] = []
    rank: Whole | None = None
    min_minutes: Minutes = 0
    max_minutes: PositiveMinutes | None = None
    windows: list[Pair] | None = None
    chunk_minutes: PositiveMinutes | None = None
    one_block_a_day: bool = False
    next_day: bool = False
    series: str | None = None
    ideal_minutes: PositiveMinutes | None = None
    good_starts: list[Pair] = []
    ideal_starts: list[Time] = []
    deadline: Time | None = None
    group: str | None = None


class PriorityField(Fields):
    """Read only where there is no `rank`."""

    priority: Literal["low", "normal", "high"] = "normal"


class CapFields(FromTo):
    minutes: Minutes


class BlockFields(StartEnd):
    item: str


class ZoneField(Fields):
    """Read first, as the times are local to it."""

    zone: str


class ProblemFields(FromTo):
    id: str = ""
    items: list[dict[str, Any]]
    gap_minutes: Minutes = 0
    travel_minutes: dict[str, dict[str, Minutes | None] | None] = {}
    origin: str | None = None
    caps: list[CapFields] = []
    previous: list[BlockFields] = []


F = TypeVar("F", bound=Fields)


def validated(kind: type[F], document: object, name: str, zone: dt.tzinfo = dt.UTC) -> F:
    """Or an error that names the object, the field and the value."""
    try:
        return kind.model_validate(document, context=zone)
    except ValidationError as error:
        fault = error.errors()[0]
    path = " of ".join(f"entry {step + 1}" if isinstance(step, int) else f'"{step}"' for step in fault["loc"][::-1])
    subject = f"In {name}, {path}" if path else name.capitalize()
    if fault["type"] == "missing":
        raise InvalidInput(f"{subject} is missing.")
    expected = _EXPECTED.get(fault["type"], "valid").format_map(fault.get("ctx", {}))
    shown = json.dumps(fault["input"], ensure_ascii=False)
    raise InvalidInput(f"{subject} must be {expected}, not {shown if len(shown) <= 44 else shown[:41] + '...'}.")
