"""The calendar in each of its views: hours under a header, a month, or an agenda."""

import datetime as dt
from collections.abc import Sequence

from PySide6.QtCore import QPoint, QRect, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QScrollArea, QStackedLayout, QWidget

from core.domain.overview import DaySummary, Overview, Tile
from core.domain.time import Span
from ui.window.calendar.agenda import AgendaSheet
from ui.window.calendar.axis import Axis
from ui.window.calendar.grid import Grid
from ui.window.calendar.header import Header
from ui.window.calendar.month import MonthSheet
from ui.window.calendar.ranges import View
from ui.window.calendar.sheet import Sheet
from ui.window.widgets import column, holder, named, scrolling

HOUR_HEIGHTS = range(32, 161)
ZOOM_STEP = 8
_MORNING = 7 * 60 + 30
_SIGNALS = ("opened", "commanded", "menu_wanted", "moved", "shifted", "deadline_opened", "day_chosen", "touched")


class CalendarView(QWidget):
    scrolled = Signal()
    resized = Signal()
    # Whichever view they come from:
    opened = Signal(object)  # a tile, for its details
    commanded = Signal(str, object)  # a verb and a tile
    menu_wanted = Signal(object, QPoint)
    moved = Signal(object, object)  # a tile and its new span
    shifted = Signal(object, int)  # an all-day event, or a ToDo's deadline, and by how many days
    deadline_opened = Signal(object)  # a ToDo or a project
    day_chosen = Signal(object)
    touched = Signal()

    def __init__(self, axis: Axis) -> None:
        super().__init__()
        self.grid, self.month, self.agenda = Grid(axis), MonthSheet(), AgendaSheet()
        self.header = Header(self.grid)
        self.sheet: Sheet | None = None  # while it is shown in place of the hours
        self._days = axis.days
        self._area, self._list = self._scrolling(self.grid, "Hours"), self._scrolling(self.agenda, "Agenda")
        self._bar = self._area.verticalScrollBar()
        self._was_shown = False
        self._pages = QStackedLayout(self)
        for page in (holder(column(self.header, self._area, spacing=0)), self.month, self._list):
            self._pages.addWidget(page)
        self._wire()

    def show_empty(self, view: View, days: tuple[dt.date, ...], zone: dt.tzinfo) -> None:
        focused = self.isAncestorOf(self.window().focusWidget() or self.window())
        sheets: list[Sheet | None] = [None, self.month, self.agenda]
        page = {"month": 1, "agenda": 2}.get(view, 0)
        self._days, self.sheet = days, sheets[page]
        self._show(zone, (), ())
        self._pages.setCurrentIndex(page)
        self._list.verticalScrollBar().setValue(0)
        if self.focusProxy() is not (shown := self.sheet or self.grid):
            self.setFocusProxy(shown)
            if focused:
                shown.setFocus()

    def show_overview(self, overview: Overview) -> None:
        if tuple(day.date for day in overview.days) == self._days:
            self._show(overview.zone, overview.days, overview.tiles)

    def show_ghosts(self, tiles: Sequence[Tile]) -> None:
        """Where the words being typed would land."""
        self.grid.ghosts = [tile for tile in tiles if not tile.all_day]
        self.month.ghosts = self.agenda.ghosts = tiles
        self.sheet.arrange() if self.sheet else self.grid.update()

    def show_risks(self, todos: frozenset[str]) -> None:
        self.header.at_risk = self.month.at_risk = self.agenda.at_risk = todos
        (self.sheet or self.header).arrange()

    def show_second_zone(self, zone: dt.tzinfo | None) -> None:
        self.grid.second_zone = zone
        self.grid.arrange()
        self.header.update()

    def set_now(self, minute: int, today: dt.date) -> None:
        self.grid.now = self.month.now = self.agenda.now = minute
        self.header.today = self.month.today = self.agenda.today = today
        for part in (self.grid, self.header, self.month, self.agenda):
            part.update()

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
        self._list.verticalScrollBar().setValue(0)

    def reveal(self, span: Span, clear_of: int = 0) -> None:
        """`clear_of` is how much of the view's top something else covers."""
        if self.sheet is self.agenda:
            spots = (one for one in self.agenda.spots if isinstance(one.thing, Tile) and one.thing.span == span)
            for spot in list(spots)[:1]:
                _bring_in(self._list, spot.box.toRect().adjusted(0, -max(30, clear_of), 0, 60))
        elif not self.sheet:
            for box in self.grid.boxes_of(Tile(key="", title="", kind="event", span=span))[:1]:
                _bring_in(self._area, box.toRect().adjusted(0, -max(30, clear_of - self.header.height()), 0, 60))

    def select(self, tile: Tile) -> None:
        if self.sheet:
            self.sheet.select(self.sheet.spot_of(tile))
        elif not tile.all_day:
            self.reveal(tile.span)
            self.grid.select(tile.key)

    def area_of(self, tile: Tile) -> QRect:
        """Where it is in the window, or else where the part is that has no room for it."""
        part: QWidget = self.sheet or (self.header if tile.all_day else self.grid)
        if self.sheet:
            box = (spot := self.sheet.spot_of(tile)) and spot.box
        else:
            box = self.header.box_of(tile) if tile.all_day else (one := self.grid.find_tile(tile.key)) and one.box
        return (box.toRect() if box else part.rect()).translated(part.mapTo(self.window(), QPoint()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.resized.emit()

    def showEvent(self, event: QShowEvent) -> None:
        self._scroll_at_first()

    def _scroll_at_first(self) -> None:
        if not self._was_shown and self.grid.isVisible():
            self._was_shown = True
            self.scroll_to_now()

    def _show(self, zone: dt.tzinfo, days: Sequence[DaySummary], tiles: Sequence[Tile]) -> None:
        axis = self.grid.axis
        if self.sheet:
            self.sheet.show_days(self._days, zone, days, tiles)
            self.grid.show_days(axis if zone == axis.zone else Axis(axis.days, zone), (), ())
        else:
            same = (self._days, zone) == (axis.days, axis.zone)
            self.grid.show_days(axis if same else Axis(self._days, zone), days, tiles)
            self.header.show_days(days, tiles)

    def _scrolling(self, part: Grid | Sheet, name: str) -> QScrollArea:
        area = scrolling(part)
        area.setObjectName("hours")
        named(area.verticalScrollBar(), name).valueChanged.connect(lambda: self.scrolled.emit())
        part.wants_visible.connect(lambda box: _bring_in(area, box))
        return area

    def _wire(self) -> None:
        self.grid.zoomed.connect(self.zoom)
        self._pages.currentChanged.connect(self._scroll_at_first)
        for part in (self.grid, self.header, self.month, self.agenda):
            for name in _SIGNALS:
                if signal := getattr(part, name, None):
                    signal.connect(getattr(self, name))


def _bring_in(area: QScrollArea, box: QRect) -> None:
    bar, lowest = area.verticalScrollBar(), box.bottom() + 4 - area.viewport().height()
    bar.setValue(min(max(bar.value(), lowest), box.top() - 4))
