"""Days off, and every other rule that still stands."""

from functools import partial
from typing import Literal

from PySide6.QtWidgets import QWidget

from core.assistant.api import StandingRule, add_days_off, remove_rule, standing_rules
from core.domain.state import State
from ui.window import formats
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.country import CountryField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import DateField, TextField
from ui.window.dialogs.parts import Listing, entry, remover, section
from ui.window.dialogs.settings.page import Page
from ui.window.theme import M
from ui.window.widgets import column, frame

_NONE_YET = 'None yet. Add a day off, or type a rule in the window, such as "end my day by 8".'
_KEPT_AWAY: dict[Literal["work", "home", "everything"], str] = {
    "work": "No work",
    "home": "Away on business",
    "everything": "Nothing planned at all",
}
_GLYPHS = {
    "overrule": "calendar",
    "keep_free": "sun",
    "pin": "pin",
    "skip": "skip",
    "wish": "chat",
    "standby": "calendar",
}


class RulesPage(Page):
    title, glyph = "Days off and rules", "sun"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._listing = Listing(_NONE_YET, self._row)
        form = Form()
        self._first = form.bind("first", "First day off", DateField(dialog.today, "Such as Friday"))
        self._last = form.bind("last", "Last day off", DateField(dialog.today, "The same day"))
        self._label = TextField("Day off", "Name of the time off")
        self._of = ChoiceField(_KEPT_AWAY, "What stays away")
        form.add("From", self._first, "to", self._last, None)
        form.add("Name", self._label, self._of, self.adder(self._add, self._first, self._last, self._label))
        holidays = self.settings_form()
        hint = "No work is planned on them, and working days skip them."
        holidays.add_field("country", "Public holidays", CountryField(), None, hint=hint)
        self.lay_out(
            "Time that you keep free, and what else you have told Dayloom.",
            holidays,
            section("Take time off", frame(column(form, margins=M))),
            section("In force", self._listing),
        )

    def show_state(self, state: State) -> None:
        super().show_state(state)
        self._first.country = self._last.country = state.settings.country
        self._listing.show_rows(standing_rules(state, self.dialog.worker.clock.now()))

    def _row(self, standing: StandingRule) -> QWidget:
        remove = partial(self.remove, lambda ctx: remove_rule(ctx, standing), f"Removed: {standing.title}.")
        glyph = _GLYPHS.get(standing.rule.type, "clock")
        return entry(standing.title, formats.localised(standing.detail), remover(standing.title, remove), glyph=glyph)

    def _add(self) -> None:
        first = self._first.needed("Say which day you take off.")
        last, of = self._last.value() or first, self._of.value()
        label = self._label.value() or ("Day off" if first == last else "Days off")
        self.store(lambda ctx: add_days_off(ctx, label, first, last, of), lambda _: self._clear())

    def _clear(self) -> None:
        for field in (self._first, self._last, self._label):
            field.set_value(None)
