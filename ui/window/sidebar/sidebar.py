"""The column left of the calendar."""

from __future__ import annotations

import datetime as dt
from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.window.sidebar.month import Month
from ui.window.sidebar.now_card import NowCard
from ui.window.theme import XS, M, S
from ui.window.widgets import Grow, button, column, hidden, holder, row, rule

if TYPE_CHECKING:
    from ui.window.rows import RowList

ROOM_FOR_THE_MONTH = 720  # below this the lists need the height, and the month stays one click away in the toolbar


class Sidebar(QWidget):
    def __init__(self, today: dt.date) -> None:
        super().__init__()
        self.now = NowCard()
        self.will_not_fit = hidden(button("Will not fit", glyph="warning", role="danger", alert="danger"))
        self.catch_up = hidden(button("Catch up", glyph="sun", role="link", alert="info"))
        self.lighter = button("Plan lighter", glyph="minus", role="link", alert="info")
        self.not_lighter = button("", role="flat", glyph="close", tip="Do not plan lighter")
        self.offer = hidden(holder(row(Grow(self.lighter), self.not_lighter, spacing=XS)))
        self.waiting = hidden(button("Review suggested changes", glyph="sparkle", role="link", alert="info"))
        self.month = Month(today)
        top = column(self.now, self.will_not_fit, self.catch_up, self.offer, self.waiting, margins=(M, M, M, XS))
        self._foot = holder(column(rule(), column(self.month, margins=(S, 0, S, XS)), spacing=XS))
        self._middle = column(margins=(S, 0, XS, 0))
        self._middle.addStretch()
        self.setLayout(column(top, Grow(self._middle), self._foot, spacing=XS))
        self.setMinimumWidth(260)
        self.setMaximumWidth(420)

    @cached_property
    def lists(self) -> RowList:
        """Made when there is something to list, because Qt's item views are slow to load."""
        from ui.window.rows import RowList

        lists = RowList("Lists, projects, habits and calendars")
        self._middle.insertWidget(0, lists, 1)
        self.setTabOrder(self.waiting, lists)
        return lists

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._foot.setVisible(self.height() >= ROOM_FOR_THE_MONTH)
