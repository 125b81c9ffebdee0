"""The kinds of request that a model chooses from, and for each a form that is generated from its request type."""

import datetime as dt
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from types import GenericAlias, NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

from pydantic import BeforeValidator, Field, WithJsonSchema, create_model

from core.domain.item import Item
from core.domain.resources import read_table
from core.domain.sense import ClockRange
from core.language.prompts import opening
from core.language.requests import values
from core.language.requests.pieces import Timing
from core.ports import Message

MOST_KINDS = 3  # in one sentence
MOST_OF_A_KIND = 4
MOST_TODOS = 9  # with their parent, as many changes as a reply lists one by one
ADD, MOVE, LOOK, STEPS, PASTED, NONE = "add", "move", "look_first", "steps", "todos_from_text", "none"
FOCUS = "focus"  # stands for all demanding work
SOMEONE_ELSE = "someone else"  # a small model cannot leave their tasks out, but it can mark them
NEW_FIELDS = ("item", "items")  # hold new items
_STEP_LENGTHS = ("15 minutes", "30 minutes", "1 hour", "2 hours", "4 hours", "8 hours")  # of work, not of waiting
_COUNTS = ("parts", "todos")

Role = Literal["item", "items", "when", "length", "count", "choice", "text", "new", "todos"]


class Blank(NamedTuple):
    """One answer in a form. A single phrase gives all of a request's days and clocks."""

    role: Role
    fields: tuple[str, ...] = ()  # of the request
    choices: tuple[str, ...] = ()


_NEW_ITEM = {"title": Blank("text"), "when": Blank("when"), "length": Blank("length")}
_OWN_FORMS = {
    LOOK: {"at": Blank("choice", choices=("agenda", "item", "why", "what_if")), "item": Blank("item")}
    | {"when": Blank("when"), "length": Blank("length")},
    STEPS: {"title": Blank("text"), "when": Blank("when"), "steps": Blank("todos")},
}


@dataclass(frozen=True)
class Kind:
    """An entry of resources/prompts/requests.toml, which explains the fields."""

    name: str
    about: str = ""
    example: str = ""
    filled: Sequence[str] = ()
    type: str = ""
    asks: Sequence[str] = ()
    optional: Sequence[str] = ()
    sets: Mapping[str, Any] = field(default_factory=dict)
    of: Sequence[str] = ("todo", "habit", "event")
    cue: str = ""
    of_what_is_planned: bool = False

    @cached_property
    def hints(self) -> dict[str, Any]:
        return {name: _plain(hint) for name, hint in get_type_hints(getattr(values, self.type)).items()}

    @cached_property
    def form(self) -> dict[str, Blank]:
        form = dict(_OWN_FORMS.get(self.name, {}))
        for asked in self.asks:
            name, _, label = asked.partition(" as ")
            blank = Blank("when", (name,)) if name == "target.day" else _blank(name, self.hints[name])
            label = label or {"target": "item"}.get(name) or {"when": "when", "length": "length"}.get(blank.role, name)
            if blank.role == "new":
                form |= {key: one._replace(fields=(name,)) for key, one in _NEW_ITEM.items()}
            else:
                form[label] = blank._replace(fields=(*form.get(label, blank._replace(fields=())).fields, name))
        return form

    @property
    def sample(self) -> str:
        """The form as its example fills it, or else with what belongs in each blank."""
        hints = ["|".join(blank.choices) or f"<{blank.role}>" for blank in self.form.values()]
        filled = {self.name: [dict(zip(self.form, self.filled or hints, strict=True))]}
        return json.dumps(filled, separators=(",", ":"), ensure_ascii=False)


def _plain(hint: Any) -> Any:
    is_union = get_origin(hint) in (Union, UnionType)
    return next(part for part in get_args(hint) if part is not NoneType) if is_union else hint


def _blank(name: str, hint: Any) -> Blank:
    if hint is values.Target or name == "subject":
        return Blank("item")
    if hint in (Item, tuple[Item, ...]):
        return Blank("new")
    if name == "names":
        return Blank("items")
    if name in Timing.__annotations__ or hint in (values.Days, dt.date, dt.time, ClockRange, values.Reschedule):
        return Blank("when")
    if hint is int:
        return Blank("count" if name in _COUNTS else "length")
    return Blank("choice", choices=get_args(hint)) if get_origin(hint) is Literal else Blank("text")


@cache
def kinds() -> dict[str, Kind]:
    return {name: Kind(name, **entry) for name, entry in read_table("prompts/requests.toml").items()}


@cache
def menu() -> tuple[Message, ...]:
    """It never changes, so a server reads it once. A strong model can name a kind that it is not offered."""
    system, *examples = opening("requests")
    return (Message("system", system.content.format(kinds=", ".join(kinds()))), *examples)


def _text(choices: Sequence[str] = ()) -> Any:
    """Choices guide a server that keeps to the schema. What others send is read leniently, and checked later."""
    schema = {"type": "string"} | ({"enum": list(choices)} if choices else {})
    return Annotated[str, BeforeValidator(_as_text), WithJsonSchema(schema)]


def _as_text(value: object) -> object:
    return "" if value is None else str(value) if isinstance(value, int | float) else value


def _list(of: Any, most: int) -> Any:
    as_list = BeforeValidator(lambda value: value[:most] if isinstance(value, list) else [value] if value else [])
    return Annotated[GenericAlias(list, (of,)), as_list, Field(json_schema_extra={"maxItems": most})]


def _record(name: str, shapes: Mapping[str, Any], required: bool = False) -> Any:
    def absent(shape: Any) -> Any:
        return Field() if required else Field(default_factory=str if get_args(shape)[0] is str else list)

    fields: dict[str, Any] = {key: (shape, absent(shape)) for key, shape in shapes.items()}
    return create_model(name, **fields)


def plain_shape() -> Any:
    return _record("Plain", {"plain": _text()})


def choice_shape(offered: Sequence[str], most: int) -> Any:
    limits = Field(json_schema_extra={"minItems": 1, "maxItems": most})
    return create_model("Choice", kinds=(_list(_text(offered), MOST_KINDS), limits))


def todos_shape() -> Any:
    todo = _record("ToDo", {"title": _text(), "who": _text(("I", SOMEONE_ELSE)), "due": _text(), "length": _text()})
    return _record("ToDos", {"todos": _list(todo, MOST_TODOS)}, required=True)


def forms_shape(chosen: Sequence[Kind], titles: Sequence[str], offered: Callable[[Kind, Blank], Sequence[str]]) -> Any:
    """For each kind a list of filled forms, which may stay empty. A blank takes what is `offered`, if any is."""

    def shape(kind: Kind, label: str) -> Any:
        blank = kind.form[label]
        choices, is_optional = list(offered(kind, blank)), label in kind.optional
        if blank.role == "todos":
            return _list(_record("Step", {"title": _text(), "length": _text(_STEP_LENGTHS)}), MOST_TODOS)
        if blank.role == "items":
            return _list(_text(titles), MOST_OF_A_KIND)
        if blank.role == "item":
            return _text([*(choices or titles), *[""] * is_optional])
        is_plain = len(chosen) == 1 and len(choices) == 1 and blank.role in ("when", "length", "count")
        return _text([*choices, *[""] * (is_optional and not is_plain)])

    def forms(kind: Kind) -> Any:
        form = _record(kind.name, {label: shape(kind, label) for label in kind.form})
        return _list(form, 1 if kind.name == STEPS else MOST_OF_A_KIND)

    return _record("Forms", {kind.name: forms(kind) for kind in chosen}, required=True)
