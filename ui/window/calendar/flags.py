"""Deadline flags. Each deadline always has its own: where rows run out, the last ones share a row."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from core.domain.item import Item
from ui.window import formats
from ui.window.icons import paint_glyph
from ui.window.painting import rounded, write
from ui.window.theme import colour, font

IN_A_ROW = 5
_ROOM_FOR_A_TITLE = 48


class Flag(NamedTuple):
    item: Item
    at_risk: bool
    place: int = 0  # in its row
    of: int = 1

    @property
    def standing(self) -> str:
        time = f" at {formats.clock(self.item.due_time)}" if self.item.due_time else ""
        return f"Due{time}" + (", and at risk" if self.at_risk else "")

    @property
    def tone(self) -> str:
        return "danger" if self.at_risk else "warning"

    @property
    def glyph(self) -> str:
        return "warning" if self.at_risk else "flag"

    def within(self, row: QRectF) -> QRectF:
        step = (row.width() + 2) / self.of
        return QRectF(row.left() + self.place * step, row.top(), max(step - 2, 1), row.height())


def flag_rows(deadlines: Sequence[Item], at_risk: Collection[str], most: int) -> list[list[Flag]]:
    """Those at risk come first, and so keep their titles longest."""
    left, rows = sorted(deadlines, key=lambda todo: todo.id not in at_risk), []
    for later in reversed(range(min(most, len(left)))):
        count = max(1, len(left) - later * max(IN_A_ROW, len(left) // (later + 1)))
        rows.append([Flag(todo, todo.id in at_risk, n, count) for n, todo in enumerate(left[:count])])
        left = left[count:]
    return rows


def paint_flag(painter: QPainter, flag: Flag, box: QRectF) -> None:
    titled, size = box.width() >= _ROOM_FOR_A_TITLE, min(12, box.width())
    left = box.left() + 5 if titled else box.center().x() - size / 2
    rounded(painter, box, colour(f"{flag.tone}_soft"))
    paint_glyph(painter, flag.glyph, QRectF(left, box.center().y() - size / 2, size, size), colour(flag.tone))
    if titled:
        write(painter, box.adjusted(21, 0, -3, 0), flag.item.title, font(0.88, QFont.Weight.Medium), colour(flag.tone))
