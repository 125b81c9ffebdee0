"""The month that drops down from a date field."""

import datetime as dt
from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QFrame, QWidget

from ui.window.sidebar.month import Month
from ui.window.theme import XS, S
from ui.window.widgets import column, frame

_WIDTH = 230


def pop_up_month(field: QWidget, day: dt.date, today: dt.date, pick: Callable[[dt.date], object]) -> None:
    popup, month = QFrame(field, Qt.WindowType.Popup), Month(today)
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    month.show_days([day], today)
    month.chosen.connect(pick)
    month.chosen.connect(popup.close)
    popup.setLayout(column(frame(column(month, margins=S), "popup")))
    popup.setGeometry(_beside(field, popup.sizeHint().height()))
    month.setFocus()
    popup.show()


def _beside(field: QWidget, height: int) -> QRect:
    """Below it, or above where the screen ends."""
    box = QRect(field.mapToGlobal(QPoint(0, field.height() + XS)), QSize(_WIDTH, height))
    screen = field.screen().availableGeometry()
    if box.bottom() > screen.bottom():
        box.moveBottom(box.top() - field.height() - 2 * XS)
    box.moveRight(min(box.right(), screen.right()))
    return box
