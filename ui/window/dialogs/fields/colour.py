"""One of a few named colours."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap

from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.painting import rounded


class ColourField(ChoiceField):
    def __init__(self, names: Mapping[str, str]) -> None:
        super().__init__(names)
        for number, shade in enumerate(names):
            self.setItemIcon(number, dot(shade))

    def set_value(self, value: str) -> None:
        super().set_value(value)
        self.setItemIcon(self.currentIndex(), dot(value))  # it may be none of those on offer


def dot(shade: str) -> QIcon:
    pixmap = QPixmap(64, 64)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rounded(painter, QRectF(4, 4, 56, 56), QColor(shade), radius=28)
    return QIcon(pixmap)
