"""Travel times between places."""

from functools import partial

from PySide6.QtWidgets import QWidget

from core.assistant.api import journeys, set_travel
from core.domain.state import State
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import LengthField, TextField
from ui.window.dialogs.parts import Listing, entry, note, remover, section
from ui.window.dialogs.settings.page import Page
from ui.window.dialogs.words import known_places
from ui.window.theme import M
from ui.window.widgets import column, frame, named, row

Way = tuple[str, str]


class PlacesPage(Page):
    title, glyph = "Places", "place"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._minutes: dict[Way, int] = {}
        self._rows: dict[Way, Form] = {}
        self._listing = Listing("No travel times yet.", self._row)
        self._start, self._end = TextField("Home", "From place"), TextField("Office", "To place")
        self._length = named(LengthField("How long?"), "Travel time")
        add = self.adder(self._add, self._start, self._end, self._length)
        line = row(self._start, "to", self._end, self._length, add)
        remark = note("The way back takes as long, unless you give it a time of its own.")
        self.lay_out(
            "Dayloom leaves time to get from one place to the next. Give an item its place in its editor;"
            " meetings bring their own.",
            section("Add a travel time", frame(column(line, remark, margins=M))),
            section("Travel times", self._listing),
        )

    def show_state(self, state: State) -> None:
        self._minutes = {(start, end): length for start, end, length in journeys(state.settings)}
        if list(self._minutes) != self._listing.values:
            self._rows = {}
            self._listing.show_rows(list(self._minutes))
            for field in (self._start, self._end):
                field.suggest(known_places(state))
        for way, form in self._rows.items():
            form.load({"minutes": self._minutes[way]})

    def _row(self, way: Way) -> QWidget:
        name, form = " to ".join(way), Form()
        form.add_line(form.bind("minutes", name, LengthField("None", empty=0)))
        form.load({"minutes": self._minutes[way]})
        form.setFixedWidth(form.sizeHint().width())
        self._rows[way] = self.watch(form, lambda new: self.store(lambda ctx: set_travel(ctx, *way, new["minutes"])))
        remove = partial(self.remove, lambda ctx: set_travel(ctx, *way, None), f"Removed the way from {name}.")
        return entry(name, "", form, remover(name, remove), glyph="place")

    def _add(self) -> None:
        start, end = (field.needed("Name both places.") for field in (self._start, self._end))
        minutes = self._length.needed("Say how long it takes, such as 20 min.")
        self.store(lambda ctx: set_travel(ctx, start, end, minutes), lambda _: self._clear())

    def _clear(self) -> None:
        for field in (self._start, self._end, self._length):
            field.set_value(None)
        self._start.setFocus()
