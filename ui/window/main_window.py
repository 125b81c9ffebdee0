"""The window's frame and which days it shows. It needs no data, so it is on screen before the database is open."""

from __future__ import annotations

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QByteArray, QEvent, QPoint, QRect, QSettings, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QMouseEvent, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSplitter, QWidget

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.time import WEEKDAYS, to_minute, zone_named
from ui.window.actions import make_actions
from ui.window.calendar.axis import Axis
from ui.window.calendar.ranges import VIEWS, Range, View, WorkWeek
from ui.window.calendar.view import CalendarView
from ui.window.overlays import Popover, Toast
from ui.window.right_of_way import right_of_way
from ui.window.sidebar.month import Month
from ui.window.sidebar.sidebar import Sidebar
from ui.window.status_bar import StatusBar
from ui.window.tasks.column import TASKS_WIDTH, TaskColumn
from ui.window.toolbar import Toolbar
from ui.window.widgets import Banner, Grow, column, holder, row, rule

if TYPE_CHECKING:
    from core.assistant.api import TimeSource
    from core.domain.settings import Shift

SIDEBAR_WIDTH = 272
ROOM_FOR_A_WEEK, ROOM_FOR_A_DAY = 648, 340  # the columns beside the calendar give way before it gets less


def window_settings(home: Path) -> QSettings:
    return QSettings(str(home / "window.ini"), QSettings.Format.IniFormat)


class MainWindow(QWidget):
    painted = Signal()  # for the first time
    range_changed = Signal()
    resized = Signal()
    activated = Signal()
    escaped = Signal()
    closed = Signal()
    dropped = Signal(list)  # paths or addresses

    def __init__(self, clock: TimeSource, settings: QSettings) -> None:
        super().__init__()
        self._next_turn = QTimer(self, singleShot=True, interval=1)
        self._next_turn.timeout.connect(self._repaint)
        self.clock, self.settings = clock, settings
        view: View = next((one for one in VIEWS if one == settings.value("view")), "week")
        self.range = Range(view, clock.now().date())
        self._came_from: View = "week"  # the view that a day was opened from
        self._sidebar_wanted = settings.value("sidebar") != "hidden"
        self._panel: QWidget | None = None
        self._was_painted = False
        self.commands = make_actions(self)
        self.toolbar = Toolbar(self.commands)
        self.sidebar = Sidebar(self.day)
        self.tasks = TaskColumn(settings)
        self.banner = Banner(closable=True)
        self.calendar = CalendarView(Axis(self.days, clock.zone()))
        self.status = StatusBar()
        self._lay_out()
        self.toast, self.popover = Toast(self.calendar), Popover(self)
        self._wire()
        self._restore()
        self._show_range()
        self.calendar.setFocus()

    @property
    def day(self) -> dt.date:
        return self.range.day

    @property
    def days(self) -> tuple[dt.date, ...]:
        return self.range.days

    def go_to(self, day: dt.date, view: View | None = None) -> None:
        if day.year in YEARS:
            self._change_range(self.range._replace(day=day, view=view or self.range.view))

    def bring_in(self, day: dt.date) -> None:
        """Like `go_to`, but the days stay as they are if it is among them."""
        if day not in self.days or self.range._replace(day=day).days == self.days:
            self.go_to(day)

    def follow_hours(self, shifts: Sequence[Shift]) -> None:
        work = WorkWeek.around({WEEKDAYS.index(shift.weekday) for shift in shifts})
        self._change_range(self.range._replace(work=work))

    def set_second_zone(self, name: str | None) -> None:
        self.calendar.show_second_zone(zone_named(name) if name else None)
        self.settings.setValue("second-zone", name or "")

    def follow_clock(self) -> None:
        now = self.clock.now()
        self.calendar.set_now(to_minute(now), now.date())
        self.sidebar.month.show_days(self.days, now.date())

    def add_panel(self, panel: QWidget) -> None:
        self._panel = panel
        self._middle.addWidget(panel)

    def fit_sides(self) -> None:
        panel = self._panel.minimumWidth() if self._panel and not self._panel.isHidden() else 0
        room = self.width() - panel - (ROOM_FOR_A_DAY if self.range.view in ("day", "agenda") else ROOM_FOR_A_WEEK)
        self._show_sides(*self.tasks.share(room, SIDEBAR_WIDTH * self._sidebar_wanted))

    def area_of(self, widget: QWidget, box: QRect | None = None) -> QRect:
        return (box or widget.rect()).translated(widget.mapTo(self, QPoint()))

    def bring_forward(self) -> None:
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()

    def remember(self) -> None:
        self.settings.setValue("geometry", self.saveGeometry())
        self.settings.setValue("three-columns", self._columns.saveState())
        self.settings.setValue("view", self.range.view)
        self.settings.setValue("sidebar", "shown" if self._sidebar_wanted else "hidden")
        self.settings.setValue("hour", self.calendar.grid.hour_height)
        self.settings.sync()

    def event(self, event: QEvent) -> bool:
        """A repaint gets a turn of its own, so that input is heard between it and the work that called for it."""
        if event.type() == QEvent.Type.UpdateRequest:
            if not self._next_turn.isActive():
                self._next_turn.start()
            return True
        if event.type() == QEvent.Type.LayoutRequest:
            with right_of_way():
                return super().event(event)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._was_painted:
            self._was_painted = True
            self.painted.emit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.popover.dismiss()
        self.fit_sides()
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.remember()
        self.closed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.popover.dismiss()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Escape:
            event.ignore()
        elif self.popover.content:
            self.popover.dismiss()
        elif self.banner.text():
            self.banner.dismiss()
        else:
            self.escaped.emit()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls():
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, the file manager would delete the file
        event.accept()
        self.dropped.emit([url.toLocalFile() or url.toString() for url in event.mimeData().urls()])

    def _repaint(self) -> None:
        with right_of_way():
            super().event(QEvent(QEvent.Type.UpdateRequest))

    def _lay_out(self) -> None:
        self.banner.setObjectName("notice")
        self._middle = row(Grow(column(self.banner, self.calendar, spacing=0)), spacing=0)
        self._columns = QSplitter(childrenCollapsible=False, handleWidth=1)
        self._columns.addWidget(self.sidebar)
        self._columns.addWidget(self.tasks)
        self._columns.addWidget(holder(self._middle))
        self._columns.setStretchFactor(2, 1)
        self._columns.setSizes([SIDEBAR_WIDTH, TASKS_WIDTH, 1000])
        self.setLayout(column(self.toolbar, rule(), Grow(self._columns), rule(), self.status, spacing=0))
        self.setWindowTitle("Dayloom")
        self.setMinimumSize(960, 560)
        self.setAcceptDrops(True)

    def _wire(self) -> None:
        handlers = {
            "today": self._go_to_today,
            "earlier": lambda: self.go_to(self.range.stepped(-1)),
            "later": lambda: self.go_to(self.range.stepped(1)),
            "jump": self._offer_month,
            "second_zone": self._offer_second_zone,
            "zoom_in": lambda: self.calendar.zoom(1),
            "zoom_out": lambda: self.calendar.zoom(-1),
            "sidebar": self._toggle_sidebar,
            "next_part": self._focus_next_part,
            "type": lambda: self.toolbar.line.setFocus(Qt.FocusReason.ShortcutFocusReason),
        }
        for name, handler in handlers.items():
            self.commands[name].triggered.connect(handler)
        for view in VIEWS:
            self.commands[view].triggered.connect(lambda _=False, view=view: self.go_to(self.day, view))
        self.sidebar.month.chosen.connect(self.go_to)
        self.calendar.day_chosen.connect(self._open_day)
        self.calendar.touched.connect(self.popover.dismiss)
        self.calendar.scrolled.connect(self.popover.dismiss)
        self.calendar.resized.connect(self.toast.place)
        self.popover.closed.connect(self._take_focus_back)

    def _restore(self) -> None:
        geometry, columns, hour = (self.settings.value(name) for name in ("geometry", "three-columns", "hour"))
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(min(1400, room.width()), min(900, room.height() - 30))
        if isinstance(columns, QByteArray):
            self._columns.restoreState(columns)
        if str(hour).isdecimal():
            self.calendar.set_hour_height(int(str(hour)))
        with suppress(InvalidInput):  # the file names a zone that this system lacks
            self.set_second_zone(str(self.settings.value("second-zone", "")))

    def _change_range(self, wanted: Range) -> None:
        before, self.range = self.range, wanted
        if (wanted.view, wanted.days) != (before.view, before.days):
            self.popover.dismiss()
            self._show_range()
            self.range_changed.emit()

    def _open_day(self, day: dt.date) -> None:
        """From a day, its name leads back."""
        if self.range.view == "day":
            self.go_to(day, self._came_from)
        else:
            self._came_from = self.range.view
            self.go_to(day, "day")

    def _show_range(self) -> None:
        self.calendar.show_empty(self.range.view, self.days, self.clock.zone())
        self.toolbar.show_range(self.range.title(self.clock.now().date()), self.range.view)
        self.follow_clock()
        self.fit_sides()

    def _go_to_today(self) -> None:
        self.go_to(self.clock.now().date())
        self.calendar.scroll_to_now()

    def _offer_month(self) -> None:
        month = Month(self.day)
        month.show_days(self.days, self.clock.now().date())
        month.chosen.connect(self.go_to)
        month.chosen.connect(self.popover.dismiss)
        self.popover.present(month, self.area_of(self.toolbar.title), 264, below=True)
        month.setFocus()

    def _offer_second_zone(self) -> None:
        from ui.window.calendar.second_zone import SecondZone  # its field is slow to load

        def choose(name: str | None) -> None:
            self.set_second_zone(name)
            self.popover.dismiss()
            if name and self.calendar.sheet:
                self.go_to(self.day, "week")

        card = SecondZone(str(self.calendar.grid.second_zone or ""), choose)
        self.popover.present(card, self.area_of(self.toolbar.views), below=True)
        card.setFocus()

    def _toggle_sidebar(self) -> None:
        self._sidebar_wanted = self.sidebar.isHidden()
        self.tasks.want(self.tasks.wanted, first=False)
        if self._sidebar_wanted and self.tasks.in_use:
            self.calendar.setFocus()
        self.fit_sides()
        self._show_sides(self._sidebar_wanted, not self.tasks.isHidden())

    def _show_sides(self, sidebar: bool, tasks: bool) -> None:
        self.sidebar.setVisible(sidebar)
        self.tasks.setVisible(tasks)
        self.tasks.fitted.emit(self._sidebar_wanted and not sidebar)

    def _focus_next_part(self) -> None:
        parts = [self.toolbar.line, self.sidebar.lists, self.tasks, self.calendar, self._panel]
        shown, focused = [part for part in parts if part and part.isVisible()], self.focusWidget()
        at = next(
            (n for n, part in enumerate(shown) if focused and (part is focused or part.isAncestorOf(focused))), -1
        )
        shown[(at + 1) % len(shown)].setFocus(Qt.FocusReason.TabFocusReason)

    def _take_focus_back(self) -> None:
        if (focused := self.focusWidget()) and self.popover.isAncestorOf(focused):
            self.calendar.setFocus()
