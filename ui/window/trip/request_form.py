"""The trip request as a form."""

import datetime as dt
from collections.abc import Callable, Mapping
from decimal import Decimal
from typing import Any

from core.assistant.api import read_amount
from core.domain.trip import MAX_CITIES, MAX_PEOPLE, ROOM_NAMES, TripRequest
from core.domain.trip_options import HOUSE_RULES, MODE_NAMES
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField, TicksField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import DateField, NumberField, TextField, TypedField
from ui.window.theme import M

_WITH_COMMAS = ("destinations", "cuisines")
_WITHOUT_A_FIELD = ("currency", "avoided_cuisines", "preferred", "stays")


class AmountField(TypedField[Decimal]):
    def _read(self, text: str) -> Decimal:
        return read_amount(text)

    def _write(self, value: Decimal) -> str:
        return f"{value:.2f}".removesuffix(".00")


class RequestForm(Form):
    """Its keys are the fields of a `TripRequest`."""

    def __init__(self, today: Callable[[], dt.date]) -> None:
        super().__init__()
        self._carried: dict[str, Any] = {}
        self._origin = self.bind("origin", "From", TextField("City"))
        self._where = self.bind("destinations", "To", TextField("Cities with commas between, or a region"))
        cities = self.bind("city_count", "Number of cities", NumberField(1, MAX_CITIES, "any", required=False))
        self._first = self.bind("first", "Leave on", DateField(today))
        self._last = self.bind("last", "Return on", DateField(today))
        people = self.bind("people", "People", NumberField(1, MAX_PEOPLE))
        budget = self.bind("budget", "Budget", AmountField("no limit", widest="1000000.00"))
        rooms = {None: "Any room"} | {wish: name.capitalize() for wish, name in ROOM_NAMES.items()}
        cuisines = self.bind("cuisines", "Cuisines", TextField("Cuisines to try, with commas between"))
        rules = {rule: SwitchField(rule.capitalize()) for rule in HOUSE_RULES}
        modes = {mode: SwitchField(name.capitalize()) for mode, name in MODE_NAMES.items() if mode != "other"}
        self.add("From", self._origin, "to", self._where, cities, "cities")
        self.add("Dates", self._first, "to", self._last, None, people, "people, for", budget, "in all")
        self.add_field("room", "Wishes", ChoiceField(rooms), cuisines, name="Room")
        self.add_field("must_allow", "Must allow", TicksField(rules, M))
        self.add_field("refused", "Without", TicksField(modes, M))
        self.fill({})

    def request(self) -> TripRequest:
        self._origin.needed("Say which city the trip starts from.")
        self._where.needed("Say where the trip goes.")
        self._first.needed("Say on which day you leave.")
        self._last.needed("Say on which day you return.")
        values = self.values()
        values |= {key: tuple(filter(None, map(str.strip, (values[key] or "").split(",")))) for key in _WITH_COMMAS}
        return TripRequest(**values | self._carried)

    def fill(self, fields: Mapping[str, Any]) -> None:
        """From some or all fields of a `TripRequest`."""
        self._carried = {name: fields[name] for name in _WITHOUT_A_FIELD if name in fields}
        values = {"people": 1, "must_allow": (), "refused": (), **fields}
        values |= {key: ", ".join(fields.get(key, ())) or None for key in _WITH_COMMAS}
        values["destinations"] = values["destinations"] or fields.get("region") or None
        for key, field in self.fields.items():
            field.set_value(values.get(str(key)))
