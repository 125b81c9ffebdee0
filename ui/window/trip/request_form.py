"""The trip request as a form."""

import datetime as dt
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from PySide6.QtWidgets import QLayout

from core.assistant.api import read_amount
from core.domain.trip import MAX_CITIES, MAX_PEOPLE, ROOM_NAMES, TripRequest
from core.domain.trip_options import HOUSE_RULES, MODE_NAMES
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import DateField, NumberField, TextField, TypedField
from ui.window.theme import M
from ui.window.widgets import row

T = TypeVar("T")
_WITHOUT_A_FIELD = ("currency", "avoided_cuisines", "preferred", "stays")


class AmountField(TypedField[Decimal]):
    def _read(self, text: str) -> Decimal:
        return read_amount(text)

    def _write(self, value: Decimal) -> str:
        return f"{value:.2f}".removesuffix(".00")


class RequestForm(Form):
    def __init__(self, today: Callable[[], dt.date]) -> None:
        super().__init__()
        self._carried: dict[str, Any] = {}
        self._origin = TextField("City", "From")
        self._where = TextField("Cities with commas between, or a region", "To")
        self._cities = self.bind("cities", "Number of cities", NumberField(1, MAX_CITIES, "any", required=False))
        self._first = self.bind("first", "Leave on", DateField(today))
        self._last = self.bind("last", "Return on", DateField(today))
        self._people = self.bind("people", "People", NumberField(1, MAX_PEOPLE))
        self._budget = self.bind("budget", "Budget", AmountField("no limit", widest="1000000.00"))
        rooms = {None: "Any room"} | {wish: name.capitalize() for wish, name in ROOM_NAMES.items()}
        self._room = ChoiceField(rooms, "Room")
        self._cuisines = TextField("Cuisines to try, with commas between", "Cuisines")
        self._rules = {rule: SwitchField(rule.capitalize()) for rule in HOUSE_RULES}
        self._modes = {mode: SwitchField(name.capitalize()) for mode, name in MODE_NAMES.items() if mode != "other"}
        self._people.set_value(1)
        self.add("From", self._origin, "to", self._where, self._cities, "cities")
        self.add("Dates", self._first, "to", self._last, None, self._people, "people, for", self._budget, "in all")
        self.add("Wishes", self._room, self._cuisines)
        self.add("Must allow", _switches(self._rules))
        self.add("Without", _switches(self._modes))

    def request(self) -> TripRequest:
        origin = self._origin.needed("Say which city the trip starts from.")
        destinations = _names(self._where.needed("Say where the trip goes."))
        return TripRequest(
            origin=origin,
            destinations=destinations,
            city_count=self._cities.value(),
            first=_needed(self._first, "Say on which day you leave."),
            last=_needed(self._last, "Say on which day you return."),
            people=self._people.value() or 1,
            budget=self._budget.value(),
            room=self._room.value(),
            cuisines=_names(self._cuisines.text()),
            must_allow=_ticked(self._rules),
            refused=_ticked(self._modes),
            **self._carried,
        )

    def fill(self, fields: Mapping[str, Any]) -> None:
        """From some or all fields of a `TripRequest`."""
        self._carried = {name: fields[name] for name in _WITHOUT_A_FIELD if name in fields}
        self._origin.set_value(fields.get("origin"))
        self._where.set_value(", ".join(fields.get("destinations", ())) or fields.get("region"))
        self._cities.set_value(fields.get("city_count"))
        self._first.set_value(fields.get("first"))
        self._last.set_value(fields.get("last"))
        self._people.set_value(fields.get("people", 1))
        self._budget.set_value(fields.get("budget"))
        self._room.set_value(fields.get("room"))
        self._cuisines.set_value(", ".join(fields.get("cuisines", ())))
        for rule, switch in self._rules.items():
            switch.set_value(rule in fields.get("must_allow", ()))
        for mode, switch in self._modes.items():
            switch.set_value(mode in fields.get("refused", ()))


def _switches(switches: Mapping[Any, SwitchField]) -> QLayout:
    return row(*switches.values(), None, spacing=M)


def _ticked(switches: Mapping[T, SwitchField]) -> tuple[T, ...]:
    return tuple(key for key, switch in switches.items() if switch.value())


def _names(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split(","))))


def _needed(field: DateField, message: str) -> dt.date:
    if day := field.value():
        return day
    field.setFocus()
    raise field.refusal(message)
