"""The month that drops down from a date field."""

import datetime as dt

from PySide6.QtCore import QPoint, QRect, Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from ui.window.sidebar.month import Month
from ui.window.theme import XS, S
from ui.window.widgets import column, frame

_WIDTH = 230


class MonthPopup(QFrame):
    picked = Signal(object)

    def __init__(self, field: QWidget, day: dt.date, today: dt.date) -> None:
        super().__init__(field, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        month = Month(today)
        month.show_days([day], today)
        month.chosen.connect(self.picked)
        month.chosen.connect(self.close)
        self.setLayout(column(frame(column(month, margins=S), "popup")))
        self.setGeometry(_beside(field, self.sizeHint().height()))
        month.setFocus()


def _beside(field: QWidget, height: int) -> QRect:
    """Below it, or above where the screen ends."""
    box = QRect(field.mapToGlobal(QPoint(0, field.height() + XS)), field.size())
    box.setWidth(_WIDTH)
    box.setHeight(height)
    screen = field.screen().availableGeometry()
    if box.bottom() > screen.bottom():
        box.moveBottom(box.top() - field.height() - 2 * XS)
    box.moveRight(min(box.right(), screen.right()))
    return box
