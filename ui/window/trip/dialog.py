"""Asks for a trip and a shortlist, shows the result, and puts it on the calendar."""

from dataclasses import asdict
from pathlib import Path

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLayout, QWidget

from core.assistant import api
from core.assistant.api import Context, SavedForm, save_form, saved_form
from core.domain.errors import DayloomError
from core.domain.trip import Trip, TripEngine, TripRequest
from core.domain.trip_options import CellFault
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.choices import ChoiceField, Segments
from ui.window.dialogs.fields.typed import NotesField
from ui.window.dialogs.parts import note
from ui.window.theme import S
from ui.window.trip.request_form import RequestForm
from ui.window.trip.result import result_view
from ui.window.trip.shortlist_table import Rows, ShortlistTable
from ui.window.widgets import Grow, button, column, holder, label, named, refill, row
from ui.window.worker import Worker

SIZE = QSize(920, 680)
_ENGINES: dict[TripEngine, str] = {
    "backtrack": "Built-in agents",
    "backtrack-llm": "Built-in agents, my model picks",
    "backtrack-paper": "My model alone, as every agent",
}


class TripDialog(Dialog):
    def __init__(self, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Plan a trip", SIZE, parent)
        self.trip: Trip | None = None
        self._words_in_form = ""
        self._way = named(Segments({"words": "In words", "form": "As a form"}), "Request")
        self._way.committed.connect(self._switch_way)
        self._words = named(NotesField(), "The trip in words")
        self._words.setPlaceholderText("Two of us from Berlin to Prague, 14 to 16 May, €900, no flights, with our dog")
        self._form = RequestForm(self.today)
        self._table = ShortlistTable()
        self._table.pasted.connect(self._paste)
        self._engine = ChoiceField(_ENGINES, "Planner")
        self._has_model = False
        self._saved: SavedForm | None = None  # as stored; None until that is known
        self._asking, self._shown = holder(self._asking_page()), column()
        self._result = holder(self._shown)
        self._back = button("Back", self._ask_again, glyph="left")
        self._close = button("Cancel", self.reject)
        self._plan_button = self.main_button("Plan the trip", self._plan)
        self._apply_button = self.main_button("Put on the calendar", self._apply)
        footer = (self._back, self._engine, None, self._close, self._plan_button, self._apply_button)
        self.lay_out(column(self._asking, self._result, margins=PAGE_MARGINS), *footer)
        self._show_way("words")
        self._show_page(None)
        self._words.setFocus()
        self.read(_opening, lambda found: self._resume(*found))

    def done(self, result: int) -> None:
        form = SavedForm(self._words.value(), tuple(map(tuple, self._table.rows())))
        if form != (self._saved or SavedForm()):
            self._saved = form
            self.worker.submit(lambda ctx: save_form(ctx, form))
        super().done(result)

    def open_shortlist(self, path: Path) -> None:
        self.activity.run(lambda _: api.rows_in_file(path), self._replace_rows, f"Reading {path.name}…")

    def _resume(self, form: SavedForm, has_model: bool) -> None:
        self._saved, self._has_model = form, has_model
        self._engine.setVisible(has_model and not self.trip)
        if not self._words.value():
            self._words.set_value(form.words)
            self._words.selectAll()
        if not self._table.rows():
            self._table.sheet.reset(form.rows)

    def _asking_page(self) -> QLayout:
        kinds = "Shortlists (*.csv *.tsv *.txt *.json);;All files (*)"
        tools = (
            button("Open…", lambda: self.pick_path("Open a shortlist", kinds, self.open_shortlist), glyph="folder"),
            button("Paste", self._table.paste),
            button("Remove rows", self._table.remove_rows),
            button("Try the sample", self._load_sample, "link"),
        )
        return column(
            row(label("Plan a trip", "title"), None, self._way),
            self._words,
            self._form,
            row(label("Your shortlist", "strong"), None, *tools, margins=(0, S, 0, 0)),
            Grow(self._table),
            note("The rides, lodgings, restaurants and sights to choose from. Only names and prices are required."),
        )

    def _show_way(self, way: str) -> None:
        self._way.set_value(way)
        self._words.setVisible(way == "words")
        self._form.setVisible(way == "form")

    def _switch_way(self) -> None:
        """New words fill the form, which shows how they were understood."""
        self._show_way(self._way.value())
        words, rows = self._words.value().strip(), self._table.rows()
        if self._way.value() != "form" or words in ("", self._words_in_form):
            return
        self._words_in_form = words
        self.activity.run(lambda ctx: api.understood(ctx, words, rows), self._form.fill)

    def _show_page(self, trip: Trip | None) -> None:
        self.trip = trip
        refill(self._shown, *([result_view(trip, self._plan_changed)] if trip else []))
        for widget in (self._asking, self._plan_button):
            widget.setVisible(not trip)
        for widget in (self._result, self._back):
            widget.setVisible(bool(trip))
        self._engine.setVisible(self._has_model and not trip)
        self._apply_button.setVisible(bool(trip and trip.itinerary))
        self._plan_button.setDefault(not trip)
        self._apply_button.setDefault(bool(trip and trip.itinerary))
        (self._back if trip else self._table).setFocus()

    def _ask_again(self) -> None:
        self.activity.cancel()
        self.activity.banner.dismiss()
        self._show_page(None)

    def _replace_rows(self, rows: Rows) -> None:
        before = self._table.rows()
        self._table.sheet.reset(rows)
        self.activity.banner.dismiss()  # it spoke of the rows before
        if before:
            keep = ("Keep both", lambda: self._table.sheet.reset([*before, *self._table.rows()]))
            self.activity.banner.say("This replaced the rows that were here.", "info", keep)

    def _load_sample(self) -> None:
        def show(sample: tuple[str, Rows]) -> None:
            self._replace_rows(sample[1])
            if not self._words.value().strip():
                self._words.set_value(sample[0])
                self._switch_way()

        self.activity.run(lambda _: (api.SAMPLE_REQUEST, api.write_rows(api.sample_shortlist())), show)

    def _paste(self, text: str) -> None:
        """A table with a header adds its options. Bare cells go where the cursor is, as in a spreadsheet."""

        def work(ctx: Context) -> tuple[Rows, bool]:
            cells = api.pasted_cells(text)
            return (api.write_rows(api.read_shortlist(text)), True) if cells is None else (cells, False)

        def show(pasted: tuple[Rows, bool]) -> None:
            rows, whole = pasted
            (self._table.append if whole else self._table.write_here)(rows)

        self.activity.banner.dismiss()
        if text.strip():
            self.activity.run(work, show)
        else:
            self.activity.banner.say("There is nothing to paste. Copy rows in a spreadsheet first.")

    def _plan(self) -> None:
        self._table.setFocus()  # ends the editing of a cell
        self._submit(self._words.value() if self._way.value() == "words" else self._form.request())

    def _plan_changed(self, request: TripRequest) -> None:
        self._form.fill(asdict(request))
        self._words_in_form = self._words.value().strip()
        self._show_way("form")
        self._submit(request)

    def _submit(self, asked: str | TripRequest) -> None:
        rows, engine = self._table.rows(), self._engine.value()

        def work(ctx: Context) -> Trip:
            return api.plan_trip(ctx, asked, api.read_rows(rows), engine)

        self.activity.run(work, self._show_page, "Planning the trip…", self._point_at_fault)

    def _point_at_fault(self, error: DayloomError) -> None:
        if isinstance(error, CellFault):
            self._table.point_at(error.row - 1, error.column)

    def _apply(self) -> None:
        trip = self.trip
        assert trip
        self.activity.run(lambda ctx: api.apply_trip(ctx, trip), self._applied, "Putting the trip on the calendar…")

    def _applied(self, warnings: list[str]) -> None:
        self.changed.emit()
        if not warnings:
            self.accept()
            return
        self.activity.report("The trip is on the calendar.", warnings)
        self._apply_button.hide()
        self._close.setText("Close")
        self._close.setAccessibleName("Close")


def _opening(ctx: Context) -> tuple[SavedForm, bool]:
    return saved_form(ctx), ctx.model_settings(ctx.state.settings) is not None
