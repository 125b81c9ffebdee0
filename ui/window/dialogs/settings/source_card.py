"""One calendar that Dayloom reads: its name, its colour, whether it blocks time, and how the last read went."""

import datetime as dt
from collections.abc import Callable

from PySide6.QtWidgets import QFrame

from core.assistant.api import MAX_NAME_LENGTH, place_of
from core.domain.source import CALENDAR_COLOURS, Source
from core.domain.text import counted
from ui.window import formats
from ui.window.dialogs.fields.choices import SwitchField
from ui.window.dialogs.fields.colour import ColourField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import TextField
from ui.window.dialogs.parts import note, remover
from ui.window.theme import XS, L, M, S
from ui.window.widgets import Banner, ElidedLabel, Grow, button, column, hidden, holder, restyle, row

_KINDS = {"feed": "Subscription", "caldav": "CalDAV"}
_WARNINGS_SHOWN = 20


class SourceCard(QFrame):
    def __init__(self, refresh: Callable[[], object], remove: Callable[[], object]) -> None:
        super().__init__()
        self.form = Form()
        self._colour = self.form.bind(
            "colour", "Colour", ColourField({shade: name for name, shade in CALENDAR_COLOURS.items()})
        )
        self._name = self.form.bind("name", "Name", TextField())
        self._name.setMaxLength(MAX_NAME_LENGTH)
        self._blocks = self.form.bind("blocks_time", "Blocks my time", SwitchField("Blocks my time"))
        self._refresh, self._remove = button("", refresh, "flat", glyph="refresh", tip="Refresh"), remover("it", remove)
        self.form.add_line(self._colour, self._name, self._blocks, row(self._refresh, self._remove, spacing=0))
        self._two_way = self.form.bind("two_way", "Ticks go both ways", SwitchField("Ticks go both ways"))
        self._takes_new = self.form.bind("takes_new", "Add new ToDos here", SwitchField("Add new ToDos here"))
        self._switches = holder(row(self._two_way, self._takes_new, None, spacing=L))
        self._status, self._error, self._warnings = ElidedLabel(role="small"), Banner(), note(tone="warning")
        self._toggle = button("", lambda: self._warnings.setVisible(self._warnings.isHidden()), "link", glyph="warning")
        restyle(self._toggle, bare=False)
        status = row(Grow(self._status), self._toggle)
        parts = (self.form, self._switches, status, self._error, hidden(self._warnings))
        self.setLayout(column(*parts, spacing=XS + 2, margins=(M, M, S, S)))
        restyle(self, role="card")

    def show_source(self, source: Source, now: dt.datetime) -> None:
        self.form.load(vars(source) | {"colour": source.shown_colour})
        names = {self._colour: "Colour of {}", self._name: "Name of {}", self._blocks: "{} blocks my time"}
        names |= {self._two_way: "Ticks go both ways with {}", self._takes_new: "Add new ToDos to {}"}
        for widget, name in (names | {self._refresh: "Refresh {}", self._remove: "Remove {}"}).items():
            widget.setAccessibleName(name.format(source.name))
        facts = [
            f"Read {formats.ago(source.last_success, now)}" if source.last_success else "Never read",
            source.contents,
            f"{source.format or _KINDS.get(source.kind, source.kind.title())}: {place_of(source)}",
        ]
        self._status.setText(" · ".join(facts))
        is_list = bool(source.todos or source.two_way or not source.events)
        self._switches.setVisible(source.may_go_both_ways and is_list)
        self._blocks.setVisible(not source.format)
        self._error.show_error(source.last_error or "")
        self._toggle.setText(counted(len(source.warnings), "warning"))
        self._toggle.setAccessibleName(f"Warnings of {source.name}")
        self._toggle.setVisible(bool(source.warnings))
        self._warnings.setText("\n".join(source.warnings[:_WARNINGS_SHOWN]))
        if not source.warnings:
            self._warnings.hide()
