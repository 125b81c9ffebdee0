"""The column left of the calendar."""

import datetime as dt

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.window.rows import RowList
from ui.window.sidebar.month import Month
from ui.window.sidebar.now_card import NowCard
from ui.window.theme import M, S
from ui.window.widgets import button, column, restyle

ROOM_FOR_THE_MONTH = 720  # below this the lists need the height, and the month stays one click away in the toolbar


class Sidebar(QWidget):
    def __init__(self, today: dt.date) -> None:
        super().__init__()
        self.now = NowCard()
        self.will_not_fit = button("Will not fit", glyph="warning", role="danger")
        self.catch_up = button("Catch up", glyph="sun", role="link")
        self.waiting = button("Review", glyph="sparkle", role="link")
        self.lists = RowList("ToDos, habits and calendars")
        self.month = Month(today)
        for alert, role in ((self.will_not_fit, "danger"), (self.catch_up, "info"), (self.waiting, "info")):
            restyle(alert, alert=role)
            alert.hide()
        top = column(self.now, self.will_not_fit, self.catch_up, self.waiting, margins=(M, M, M, 0))
        self.setLayout(
            column(top, column(self.lists, margins=(S, 0, S - 4, 0)), column(self.month, margins=(S, 0, S, 0)))
        )
        self.setMinimumWidth(260)
        self.setMaximumWidth(420)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.month.setVisible(self.height() >= ROOM_FOR_THE_MONTH)
