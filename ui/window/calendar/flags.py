"""Deadline flags. Each deadline always has its own: where rows run out, the last ones share a row."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from core.domain.item import Item
from core.domain.project import Project
from ui.window import formats
from ui.window.icons import paint_glyph
from ui.window.painting import rounded, write
from ui.window.theme import colour, font

IN_A_ROW = 5
_ROOM_FOR_A_TITLE = 48


class Flag(NamedTuple):
    owner: Item | Project
    at_risk: bool
    place: int = 0  # in its row
    of: int = 1

    @property
    def title(self) -> str:
        return self.owner.name if isinstance(self.owner, Project) else self.owner.title

    @property
    def standing(self) -> str:
        risk = ", and at risk" if self.at_risk else ""
        if isinstance(self.owner, Project):
            return f"The project is due{risk}"
        return f"Due at {formats.clock(self.owner.due_time)}{risk}" if self.owner.due_time else f"Due{risk}"

    @property
    def tone(self) -> str:
        return "danger" if self.at_risk else "warning"

    @property
    def glyph(self) -> str:
        return "warning" if self.at_risk else "flag"

    def within(self, row: QRectF) -> QRectF:
        step = (row.width() + 2) / self.of
        return QRectF(row.left() + self.place * step, row.top(), max(step - 2, 1), row.height())


def flag_rows(deadlines: Sequence[Item | Project], at_risk: Collection[str], most: int) -> list[list[Flag]]:
    """Those at risk come first, and so keep their titles longest."""
    left, rows = sorted(deadlines, key=lambda one: one.id not in at_risk), []
    for later in reversed(range(min(most, len(left)))):
        count = max(1, len(left) - later * max(IN_A_ROW, len(left) // (later + 1)))
        rows.append([Flag(one, one.id in at_risk, n, count) for n, one in enumerate(left[:count])])
        left = left[count:]
    return rows


def paint_flag(painter: QPainter, flag: Flag, box: QRectF) -> None:
    titled, size = box.width() >= _ROOM_FOR_A_TITLE, min(12, box.width())
    left = box.left() + 5 if titled else box.center().x() - size / 2
    rounded(painter, box, colour(f"{flag.tone}_soft"))
    paint_glyph(painter, flag.glyph, QRectF(left, box.center().y() - size / 2, size, size), colour(flag.tone))
    if titled:
        write(painter, box.adjusted(21, 0, -3, 0), flag.title, font(0.88, QFont.Weight.Medium), colour(flag.tone))
