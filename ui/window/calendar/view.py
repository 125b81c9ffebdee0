"""The header and the scrolling hours, as one view of a day or a week."""

import datetime as dt

from PySide6.QtCore import QRect, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from core.domain.overview import Overview, Tile
from core.domain.time import Span
from ui.window.calendar.axis import Axis
from ui.window.calendar.grid import Grid
from ui.window.calendar.header import Header
from ui.window.widgets import column, named, scrolling

HOUR_HEIGHTS = range(32, 161)
ZOOM_STEP = 8
_MORNING = 7 * 60 + 30


class CalendarView(QWidget):
    scrolled = Signal()
    resized = Signal()

    def __init__(self, axis: Axis) -> None:
        super().__init__()
        self.grid = Grid(axis)
        self.header = Header(self.grid)
        self._area = scrolling(self.grid)
        self._area.setObjectName("hours")
        self._bar = named(self._area.verticalScrollBar(), "Hours")
        self._bar.valueChanged.connect(lambda: self.scrolled.emit())
        self._was_shown = False
        self.grid.wants_visible.connect(self._bring_in)
        self.grid.zoomed.connect(self.zoom)
        self.setLayout(column(self.header, self._area, spacing=0))

    def show_empty(self, axis: Axis) -> None:
        self.grid.show_days(axis, (), ())
        self.header.show_days((), ())

    def show_overview(self, overview: Overview) -> None:
        days, axis = tuple(day.date for day in overview.days), self.grid.axis
        if (days, overview.zone) != (axis.days, axis.zone):
            axis = Axis(days, overview.zone)
        self.grid.show_days(axis, overview.days, overview.tiles)
        self.header.show_days(overview.days, overview.tiles)

    def set_now(self, minute: int, today: dt.date) -> None:
        self.grid.now, self.header.today = minute, today
        self.grid.update()
        self.header.update()

    def zoom(self, steps: int) -> None:
        middle = (self._bar.value() + self._bar.pageStep() / 2) / self.grid.hour_height
        self.set_hour_height(self.grid.hour_height + steps * ZOOM_STEP)
        self._bar.setValue(round(middle * self.grid.hour_height - self._bar.pageStep() / 2))

    def set_hour_height(self, pixels: int) -> None:
        self.grid.hour_height = min(max(pixels, HOUR_HEIGHTS[0]), HOUR_HEIGHTS[-1])
        self.grid.arrange()

    def scroll_to_now(self) -> None:
        """Shows the day from the morning, as long as that keeps the coming hours in view."""
        axis, top = self.grid.axis, self.grid.y_of(_MORNING)
        if (today := axis.column_of(self.grid.now)) is not None:
            now, hour = self.grid.y_of(axis.position(today, self.grid.now)), self.grid.hour_height
            top = min(max(top, now + 4 * hour - self._area.viewport().height()), now - hour / 2)
        self._bar.setValue(round(top))

    def reveal(self, span: Span, clear_of: int = 0) -> None:
        """`clear_of` is how much of the view's top something else covers."""
        for box in self.grid.boxes_of(Tile(key="", title="", kind="event", span=span))[:1]:
            self._bring_in(box.toRect().adjusted(0, -max(30, clear_of - self.header.height()), 0, 60))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def showEvent(self, event: QShowEvent) -> None:
        if not self._was_shown:
            self._was_shown = True
            self.scroll_to_now()

    def _bring_in(self, box: QRect) -> None:
        lowest = box.bottom() + 4 - self._area.viewport().height()
        self._bar.setValue(min(max(self._bar.value(), lowest), box.top() - 4))
