"""Under the command line: what Enter would do with the words so far."""

import datetime as dt
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QPushButton, QWidget

from core.assistant.api import LineReading, Placement, describe_item
from core.domain.reading import Reading
from core.domain.text import counted
from ui.window import formats
from ui.window.calendar.tiles import KIND_GLYPHS, KIND_NAMES, when_text
from ui.window.command_line import CommandLine, Range
from ui.window.flow import flowing
from ui.window.overlays import SHADOW, Floating
from ui.window.theme import M
from ui.window.widgets import ElidedLabel, button, clear, glyph_label, label, put, restyle, row, rule

LEAST_WIDTH = 440
EXAMPLES = (
    ("box", "write report 3 h by Friday"),
    ("repeat", "gym 3 times a week for 1 h"),
    ("calendar", "dentist Thursday at 3pm"),
    ("chat", "move lunch to 1pm"),
    ("chat", "what's next?"),
)


class ReadingCard(Floating):
    def __init__(self, window: QWidget, line: CommandLine) -> None:
        super().__init__(window)
        self._line = line
        self._chips: list[QPushButton] = []
        self._placement = ElidedLabel()

    def show_examples(self) -> None:
        self._begin()
        self.body.addWidget(label("Try something like", "section"))
        put(self.body, *(row(glyph_label(glyph), label(example), None) for glyph, example in EXAMPLES))
        self._finish("Paste a list to add one item a line.")

    def show_error(self, error: Exception) -> None:
        self._begin()
        self._add_error(str(error))
        self._finish("Nothing was added. Change the words, or press Esc.")

    def show_reading(self, typed: LineReading) -> None:
        self._begin()
        if typed.lines > 1:
            self._add_list(typed)
            self._finish(f"Enter adds {counted(typed.lines, 'item')}, one a line")
        elif typed.is_request:
            self.body.addLayout(row(glyph_label("chat", "accent_text"), label("Ask Dayloom", "strong"), None))
            self._finish("Enter asks  ·  Shift+Enter adds it as an item instead")
        else:
            self._add_reading(typed.readings[0])
            self._finish(
                "Enter adds  ·  Shift+Enter asks instead" + "  ·  a click makes a chip literal" * bool(self._chips)
            )

    def show_placement(self, placement: Placement, zone: dt.tzinfo) -> None:
        if not placement.tiles:
            text = f"Will not fit. {placement.reason}" if placement.reason else "It lies beyond the planned days."
        else:
            more = f" and {len(placement.tiles) - 1} more" if placement.tiles[1:] else ""
            moves = f" · moves {counted(placement.displaced, 'other block')}" if placement.displaced else ""
            text = f"Lands {when_text(placement.tiles[0], zone)}{more}{moves}"
        self._placement.setText(text)
        restyle(self._placement, tone="warning" if placement.reason else "")

    def focus_chips(self) -> None:
        if self._chips:
            self._chips[0].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._line.setFocus()

    @property
    def _width(self) -> int:
        return max(self._line.width(), LEAST_WIDTH)

    def _begin(self) -> None:
        if any(chip.hasFocus() for chip in self._chips):
            self._line.setFocus()
        clear(self.body)
        self._chips, self._placement = [], ElidedLabel("Finding a time…", "muted")

    def _finish(self, hint: str) -> None:
        put(self.body, rule(), label(hint, "small", wrap=True))
        self.fit(self._width)
        corner = self._line.mapTo(self.window(), self._line.rect().bottomLeft())
        self.move(corner.x() - SHADOW, corner.y() + 2)

    def _add_error(self, text: str) -> None:
        self.body.addLayout(row(glyph_label("error", "danger"), label(text, wrap=True, tone="danger")))

    def _add_reading(self, reading: Reading) -> None:
        if item := reading.item:
            mark, kind = glyph_label(KIND_GLYPHS[item.kind], "accent_text"), label(KIND_NAMES[item.kind], "muted")
            put(self.body, row(mark, ElidedLabel(item.title, "strong"), None, kind))
        else:
            self._add_error(reading.error or "")
        for chip in reading.chips:
            self._add_chip(formats.localised(chip.label), (chip.start, chip.end), literal=False)
        for start, end in self._line.literal:
            self._add_chip(f"“{reading.text[start:end]}”", (start, end), literal=True)
        self.body.addLayout(flowing(self._chips, self._width - 2 * M))
        if reading.item:
            self.body.addLayout(row(glyph_label("arrow"), self._placement))

    def _add_chip(self, text: str, words: Range, *, literal: bool) -> None:
        tip = "Read these words for their meaning again" if literal else "Keep these words in the title instead"
        toggle = partial(self._line.toggle_literal, words)
        self._chips.append(button(text[:48], toggle, "chip", tip=tip, tone="" if literal else "accent"))

    def _add_list(self, typed: LineReading) -> None:
        for reading in typed.readings:
            if reading.item:
                words = formats.localised(describe_item(reading.item))
                self.body.addLayout(row(glyph_label(KIND_GLYPHS[reading.item.kind]), ElidedLabel(words)))
            else:
                self.body.addLayout(row(glyph_label("error", "danger"), ElidedLabel(reading.error or "")))
        if rest := typed.lines - len(typed.readings):
            self.body.addWidget(label(f"and {rest} more", "muted"))
