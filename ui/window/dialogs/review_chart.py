"""Planned against done, as a pair of bars a day."""

import datetime as dt
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QFont, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from core.assistant.api import DayReview
from core.domain.time import length_text
from ui.window import formats
from ui.window.painting import CENTRE, RIGHT, rounded, text_width, write
from ui.window.theme import XS, M, S, colour, font, mixed
from ui.window.widgets import tooltip

_AXIS_WIDTH, _LINE, _WIDEST_BAR, _GRID_LINES = 36, 20, 22, 4


class ReviewChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._days: Sequence[DayReview] = ()
        self._today = dt.date.min
        self.setAccessibleName("Planned against done")
        self.setMinimumSize(340, 190)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_days(self, days: Sequence[DayReview], today: dt.date) -> None:
        self._days, self._today = days, today
        self.setAccessibleDescription("\n".join(map(_in_words, days)))
        self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        under = [day for n, day in enumerate(self._days) if self._column(n).contains(event.position())]
        self.setToolTip(tooltip(_in_words(under[0])) if under else "")

    def paintEvent(self, event: QPaintEvent) -> None:
        most = max((day.planned_minutes for day in self._days), default=0)
        hours_a_line = max(1, -(-most // (60 * _GRID_LINES)))
        with QPainter(self) as painter:
            self._paint_grid(painter, hours_a_line)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_legend(painter)
            for number, day in enumerate(self._days):
                self._paint_day(painter, self._column(number), day, hours_a_line * 60 * _GRID_LINES)
            if self._days and not most:
                gap = self._plot().adjusted(0, 0, 0, -self._plot().height() / _GRID_LINES)  # between two lines
                write(painter, gap, "Nothing is planned in this week.", font(), colour("muted"), CENTRE)

    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_AXIS_WIDTH, _LINE + M, 0, -_LINE - XS)

    def _column(self, number: int) -> QRectF:
        plot = self._plot()
        width = plot.width() / len(self._days)
        return QRectF(plot.left() + number * width, plot.top(), width, plot.height())

    def _paint_grid(self, painter: QPainter, hours_a_line: int) -> None:
        plot = self._plot()
        for line in range(_GRID_LINES + 1):
            y = round(plot.bottom() - plot.height() * line / _GRID_LINES)
            painter.setPen(colour("line" if line else "border"))
            painter.drawLine(QLineF(plot.left(), y, plot.right(), y))
            box = QRectF(0, y - _LINE / 2, _AXIS_WIDTH - S, _LINE)
            write(painter, box, f"{line * hours_a_line} h", font(0.9), colour("muted"), RIGHT)

    def _paint_legend(self, painter: QPainter) -> None:
        right = float(self.width())
        for name, shade in reversed(_shades().items()):
            right -= round(text_width(name, font(0.9))) + 2
            write(painter, QRectF(right, 0, self.width(), _LINE), name, font(0.9), colour("muted"))
            rounded(painter, QRectF(right - 16, 5, 10, 10), shade, radius=3)
            right -= 16 + M

    def _paint_day(self, painter: QPainter, column: QRectF, day: DayReview, top_minutes: int) -> None:
        width = min(_WIDEST_BAR, column.width() / 2 - S)
        lefts = (column.center().x() - width - 1, column.center().x() + 1)
        for left, minutes, shade in zip(
            lefts, (day.planned_minutes, day.done_minutes), _shades().values(), strict=True
        ):
            if minutes:
                height = max(3, column.height() * minutes / top_minutes)
                rounded(painter, QRectF(left, column.bottom() - height, width, height), shade, radius=3)
        is_today = day.day == self._today
        face = font(0.9, QFont.Weight.DemiBold if is_today else QFont.Weight.Normal)
        below = QRectF(column.left(), column.bottom() + XS, column.width(), _LINE)
        write(
            painter, below, f"{day.day:%a} {day.day.day}", face, colour("accent_text" if is_today else "muted"), CENTRE
        )


def _shades() -> dict[str, QColor]:
    return {"Planned": mixed(colour("muted"), colour("surface"), 0.35), "Done": colour("accent")}


def _in_words(day: DayReview) -> str:
    done, planned = length_text(day.done_minutes), length_text(day.planned_minutes)
    return f"{formats.long_day(day.day)}: {done} done of {planned} planned"
