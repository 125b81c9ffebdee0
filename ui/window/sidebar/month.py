"""A small month, for jumping."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.domain.item import YEARS
from core.domain.time import ONE_DAY
from ui.window import formats
from ui.window.calendar.ranges import month_after
from ui.window.icons import paint_glyph
from ui.window.painting import CENTRE, line_height, rounded, write
from ui.window.theme import S, colour, font

_WEEKS = 6
_STEPS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -7, Qt.Key.Key_Down: 7}


class Month(QWidget):
    chosen = Signal(object)

    def __init__(self, today: dt.date) -> None:
        super().__init__()
        self._today = self._cursor = today
        self._shown: Sequence[dt.date] = ()
        self._row = line_height(font()) + 7
        self.setFixedHeight(self._row * (_WEEKS + 2) + 2)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName("Month")

    def show_days(self, shown: Sequence[dt.date], today: dt.date) -> None:
        if (shown, today) == (self._shown, self._today):
            return
        if shown != self._shown:
            self._cursor = today if today in shown else shown[len(shown) // 2]
        self._shown, self._today = shown, today
        self.update()

    def box_of(self, day: dt.date) -> QRectF:
        week, weekday = divmod((day - self._first()).days, 7)
        return self._cell(weekday, week + 2)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            title = QRectF(S, 0, self.width(), self._row)
            write(painter, title, f"{self._cursor:%B %Y}", font(0.95, QFont.Weight.DemiBold), colour("text"))
            for column, glyph in ((5, "left"), (6, "right")):
                middle = self._cell(column, 0).center()
                paint_glyph(painter, glyph, QRectF(middle.x() - 7, middle.y() - 7, 14, 14), colour("muted"))
            for column, name in enumerate(formats.weekdays()):
                write(painter, self._cell(column, 1), name[0], font(0.82), colour("muted"), CENTRE)
            first = self._first()
            cells = {first + n * ONE_DAY: self._cell(n % 7, n // 7 + 2) for n in range(7 * _WEEKS)}
            for _, week in groupby((day for day in self._shown if day in cells), formats.week_start):
                shown = [cells[day] for day in week]
                rounded(painter, shown[0].united(shown[-1]), colour("accent_soft"), radius=self._row / 2)
            for day, cell in cells.items():
                self._paint_day(painter, day, cell)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        column, row = min(int(event.position().x() * 7 / self.width()), 6), int(event.position().y() // self._row)
        if row == 0 and column >= 5:
            self._turn(-1 if column == 5 else 1)
        elif 2 <= row < _WEEKS + 2:
            self.chosen.emit(self._first() + (7 * (row - 2) + column) * ONE_DAY)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = Qt.Key(event.key())
        if key in _STEPS:
            self._move_to(self._cursor + _STEPS[key] * ONE_DAY)
        elif key in (Qt.Key.Key_PageUp, Qt.Key.Key_PageDown):
            self._turn(-1 if key == Qt.Key.Key_PageUp else 1)
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.chosen.emit(self._cursor)
        else:
            event.ignore()

    def _first(self) -> dt.date:
        return formats.week_start(self._cursor.replace(day=1))

    def _cell(self, column: int, row: int) -> QRectF:
        return QRectF(column * self.width() / 7, row * self._row + 1, self.width() / 7, self._row)

    def _turn(self, months: int) -> None:
        self._move_to(month_after(self._cursor, months))

    def _move_to(self, day: dt.date) -> None:
        if day.year in YEARS:
            self._cursor = day
            self.setAccessibleDescription(formats.long_day(day))
            self.update()

    def _paint_day(self, painter: QPainter, day: dt.date, cell: QRectF) -> None:
        tone = "text" if day.month == self._cursor.month else "faint"
        disc = QRectF(cell.center().x() - self._row / 2, cell.top(), self._row, self._row)
        if day == self._today:
            rounded(painter, disc, colour("accent"), radius=self._row / 2)
        if day == self._cursor and self.hasFocus():
            rounded(painter, disc, None, colour("text"), radius=self._row / 2, width=1.5)
        write(painter, cell, str(day.day), font(0.88), colour("on_accent" if day == self._today else tone), CENTRE)
