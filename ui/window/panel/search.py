"""Finds habits, ToDos and meetings."""

import datetime as dt
from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from core.assistant.api import Matches
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.time import Span, day_of
from ui.window import formats
from ui.window.calendar.tiles import KIND_GLYPHS, KIND_NAMES, hue_of, when_text
from ui.window.rows import ListRow, RowList, section
from ui.window.theme import XS, M, S
from ui.window.widgets import column, named


class SearchPage(QWidget):
    def __init__(self, show_item: Callable[[Item], object], reveal: Callable[[str, Span], object]) -> None:
        super().__init__()
        self._show_item, self._reveal = show_item, reveal
        self.field = named(QLineEdit(placeholderText="Search"), "Words to search for")
        self.field.returnPressed.connect(self._choose_first)
        self.list = RowList("Search results")
        self.setLayout(column(column(self.field, margins=(M, M, M, 0)), column(self.list, margins=(S, 0, XS, 0))))

    def showEvent(self, event: QShowEvent) -> None:
        self.field.setClearButtonEnabled(True)  # not at start-up, because Qt is slow to find its icon

    def show_matches(self, matches: Matches, zone: dt.tzinfo, today: dt.date) -> None:
        rows = [
            *section("ToDos and habits", [self._item_row(item) for item in matches.items]),
            *section("Coming up", [self._tile_row(tile, zone, today) for tile in matches.coming]),
            *section("Past", [self._tile_row(tile, zone, today) for tile in matches.past]),
        ]
        scope = "Search covers your ToDos and habits, and meetings within a year of today."
        self.list.set_rows(rows or [ListRow(title="Nothing found" if self.field.text().strip() else "", note=scope)])

    def _item_row(self, item: Item) -> ListRow:
        when = (
            f"done {formats.short_day(item.done)}" if item.done else item.due and f"due {formats.short_day(item.due)}"
        )
        return ListRow(
            title=item.title,
            key=item.id,
            glyph=KIND_GLYPHS[item.kind],
            struck=item.done is not None,
            detail=KIND_NAMES[item.kind] + (f" · {when}" if when else ""),
            tip=item.title,
            on_click=partial(self._show_item, item),
        )

    def _tile_row(self, tile: Tile, zone: dt.tzinfo, today: dt.date) -> ListRow:
        year = day_of(tile.span.start, zone).year
        return ListRow(
            title=tile.title,
            key=tile.key,
            glyph="calendar",
            tone=hue_of(tile).name(),
            detail=when_text(tile, zone) + (f" · {year}" if year != today.year else ""),
            tip=tile.title,
            on_click=partial(self._reveal, tile.key, tile.span),
        )

    def _choose_first(self) -> None:
        if first := next((row.on_click for row in self.list.rows if row.on_click), None):
            first()
