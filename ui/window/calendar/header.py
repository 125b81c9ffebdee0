"""Above the hours: each day's name and load, then all-day events and deadline flags."""

import datetime as dt
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.domain.item import Item
from core.domain.overview import DaySummary, Tile
from core.domain.project import Project
from core.domain.time import Span, length_text, to_moment
from ui.window.calendar.arrange import lanes
from ui.window.calendar.canvas import Canvas, scale_width
from ui.window.calendar.flags import Flag, flag_rows, paint_flag
from ui.window.calendar.tiles import description, paint_selection, paint_tile, title_font
from ui.window.icons import paint_glyph
from ui.window.painting import CENTRE, RIGHT, line_height, rounded, text_width, write
from ui.window.theme import S, colour, font
from ui.window.widgets import tooltip

FOLDED_ROWS, MOST_ROWS = 3, 9  # of all-day events
FLAG_ROWS = 3
FULL = 0.9


class _Strip(NamedTuple):
    thing: Tile | Flag | int  # an all-day event, a deadline, or how many events are hidden
    columns: Span
    row: int

    @property
    def item(self) -> Item | Project | None:
        """What a drag moves."""
        if isinstance(self.thing, Flag):
            return self.thing.owner
        return None if isinstance(self.thing, int) else self.thing.item


class Header(QWidget):
    day_chosen = Signal(object)
    opened = Signal(object)  # a tile
    deadline_opened = Signal(object)  # a ToDo or a project
    shifted = Signal(object, int)  # an event, or a ToDo's deadline, and by how many days

    def __init__(self, canvas: Canvas) -> None:
        super().__init__()
        self.today = dt.date.min
        self.at_risk: frozenset[str] = frozenset()
        self._canvas = canvas
        self._days: Sequence[DaySummary] = ()
        self._tiles: Sequence[Tile] = ()
        self._strips: list[_Strip] = []
        self._unfolded = False
        self._cursor = 0
        self._held: tuple[_Strip, int] | None = None  # with the column that it was taken in
        self._shift = 0
        self._row = line_height(title_font()) + 7
        self._names = line_height(font()) + 32
        self.setAccessibleName("All-day events and deadlines")
        self.setMouseTracking(True)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.arrange()

    def show_days(self, days: Sequence[DaySummary], tiles: Sequence[Tile]) -> None:
        self._days, self._tiles = days, [tile for tile in tiles if tile.all_day]
        self.arrange()

    def box_of(self, thing: Tile | Item | Project | int) -> QRectF | None:
        return next((self._box(strip) for strip in self._strips if thing in (strip.thing, strip.item)), None)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), colour("surface"))
            painter.fillRect(QRectF(0, self.height() - 1, self.width(), 1), colour("border"))
            for column in range(len(self._canvas.axis.days)):
                painter.fillRect(
                    QRectF(self._canvas.column_box(column).left(), self._names - S, 1, self.height()), colour("line")
                )
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for column, day in enumerate(self._canvas.axis.days):
                self._paint_name(painter, column, day)
            for column, load in enumerate(self._days):
                self._paint_load(painter, column, load)
            self._paint_zones(painter)
            for strip in self._strips:
                self._paint_strip(painter, strip)
            if self._held and self._shift:
                self._paint_draft(painter, self._held[0])
            if self._unfolded:
                paint_glyph(
                    painter, "up", QRectF(self._canvas.gutter / 2 - 8, self.height() - 22, 16, 16), colour("muted")
                )
            if self.hasFocus() and self._strips:
                paint_selection(painter, self._box(self._strips[self._cursor]))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        strip = self._strip_at(event.position()) if event.button() == Qt.MouseButton.LeftButton else None
        self._held = (strip, self._canvas.column_at(event.position().x())) if strip and strip.item else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._held and (shift := self._canvas.column_at(event.position().x()) - self._held[1]) != self._shift:
            self._shift = shift
            self.update()
        live = self._strip_at(event.position()) or self._column_at(event.position()) is not None
        self.setCursor(Qt.CursorShape.PointingHandCursor if live else Qt.CursorShape.ArrowCursor)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, shift, self._held, self._shift = self._held, self._shift, None, 0
        if held and shift:
            self.shifted.emit(held[0].item, shift)
            self.update()
        elif strip := self._strip_at(event.position()):
            self._open(strip)
        elif (column := self._column_at(event.position())) is not None:
            self.day_chosen.emit(self._canvas.axis.days[column])
        elif self._unfolded:
            self._unfolded = False
            self.arrange()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}
        step = steps.get(Qt.Key(event.key())) if self._strips else None
        if step and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            if item := self._strips[self._cursor].item:
                self.shifted.emit(item, step)
        elif step:
            self._cursor = (self._cursor + step) % len(self._strips)
            self.setAccessibleDescription(self._words(self._strips[self._cursor]))
            self.update()
        elif self._strips and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self._open(self._strips[self._cursor])
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            QToolTip.showText(event.globalPos(), tooltip(self._tip_at(QPointF(event.pos()))), self)
            return True
        return super().event(event)

    def _tip_at(self, point: QPointF) -> str:
        if strip := self._strip_at(point):
            return self._words(strip)
        column = self._column_at(point)
        return load_text(self._days[column]) if column is not None and self._days else ""

    def arrange(self) -> None:
        strips = self._event_strips()
        for column, day in enumerate(self._days):
            below = max((one.row + 1 for one in strips if column in range(*one.columns)), default=0)
            rows = enumerate(flag_rows(day.deadlines, self.at_risk, FLAG_ROWS), below)
            strips += [_Strip(flag, Span(column, column + 1), row) for row, flags in rows for flag in flags]
        chosen = {strip.item.id for strip in self._strips[self._cursor :][:1] if strip.item}
        self._strips = sorted(strips, key=lambda strip: (strip.columns.start, strip.row))
        self._cursor = next((n for n, strip in enumerate(self._strips) if strip.item and strip.item.id in chosen), 0)
        self.setFixedHeight(self._names + self._row * max([1, *(strip.row + 1 for strip in strips)]) + 3)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus if strips else Qt.FocusPolicy.NoFocus)
        self.update()

    def _event_strips(self) -> list[_Strip]:
        events = []
        for tile in self._tiles:
            if columns := [n for n, day in enumerate(self._canvas.axis.spans) if day.overlaps(tile.span)]:
                events.append((tile, Span(columns[0], columns[-1] + 1)))
        placed = lanes([columns for _, columns in events])
        strips = [_Strip(*event, lane.first) for event, lane in zip(events, placed, strict=True)]
        most = MOST_ROWS if self._unfolded else FOLDED_ROWS
        if all(strip.row < most for strip in strips):
            return strips
        hidden = Counter(n for strip in strips if strip.row >= most - 1 for n in range(*strip.columns))
        counts = [_Strip(count, Span(n, n + 1), most - 1) for n, count in hidden.items()]
        return [*(strip for strip in strips if strip.row < most - 1), *counts]

    def _box(self, strip: _Strip) -> QRectF:
        left = self._canvas.column_box(strip.columns.start).left() + 2
        right = self._canvas.column_box(strip.columns.end - 1).right() - 2
        box = QRectF(left, self._names + strip.row * self._row, right - left, self._row - 2)
        return strip.thing.within(box) if isinstance(strip.thing, Flag) else box

    def _strip_at(self, point: QPointF) -> _Strip | None:
        return next((strip for strip in self._strips if self._box(strip).contains(point)), None)

    def _column_at(self, point: QPointF) -> int | None:
        return (
            self._canvas.column_at(point.x()) if point.y() < self._names and point.x() >= self._canvas.gutter else None
        )

    def _open(self, strip: _Strip) -> None:
        if isinstance(strip.thing, Tile):
            self.opened.emit(strip.thing)
        elif isinstance(strip.thing, Flag):
            self.deadline_opened.emit(strip.thing.owner)
        else:
            self._unfolded = not self._unfolded
            self.arrange()

    def _words(self, strip: _Strip) -> str:
        if isinstance(strip.thing, Tile):
            return description(strip.thing, self._canvas.axis.zone)
        if isinstance(strip.thing, int):
            return f"{strip.thing} more"
        return f"{strip.thing.title}\n{strip.thing.standing}"

    def _paint_zones(self, painter: QPainter) -> None:
        """Above each scale, as its days call the zone."""
        canvas, axis = self._canvas, self._canvas.axis
        if not canvas.second_zone:
            return
        for column in canvas.second_scales:
            box = canvas.second_scale_box(column, self._names - 12)
            names = [(box, canvas.second_zone, "accent_text"), (box.translated(scale_width(), 0), axis.zone, "muted")]
            for place, zone, tone in names[: 1 if column else 2]:
                name = to_moment(axis.spans[column].end - 1, zone).tzname() or ""
                write(painter, place, name, font(0.8, QFont.Weight.DemiBold), colour(tone), RIGHT)

    def _paint_name(self, painter: QPainter, column: int, day: dt.date) -> None:
        box, plain, strong = self._canvas.column_box(column), font(0.95), font(1.02, QFont.Weight.DemiBold)
        name = f"{day:%a}" if self._canvas.axis.days[1:] else f"{day:%A}"
        size, pad = line_height(font()) + 7, S if box.width() > 76 else 4
        line = QRectF(box.left() + pad, S, box.width() - pad, size)
        width = write(painter, line, name, plain, colour("accent_text" if day == self.today else "muted"))
        number = QRectF(line.left() + width + 4, line.top(), size, size)
        if day == self.today:
            rounded(painter, number, colour("accent"), radius=size / 2)
        ink = "on_accent" if day == self.today else "muted" if day < self.today else "text"
        write(painter, number, str(day.day), strong, colour(ink), CENTRE)

    def _paint_load(self, painter: QPainter, column: int, day: DaySummary) -> None:
        box, share = self._canvas.column_box(column), day.booked_minutes / max(day.open_minutes, 1)
        pad = S if box.width() > 76 else 4
        track = QRectF(box.left() + pad, self._names - 11, min(box.width() - 2 * pad, 240), 3)
        paint_load(painter, track, day, self.today)
        words, small = load_text(day), font(0.88)
        if box.width() > track.width() + text_width(words, small) + 4 * S:
            write(
                painter, QRectF(track.right() + 2 * S, track.top() - 9, box.width(), 20), words, small, colour("muted")
            )
        elif share >= FULL and day.date >= self.today and box.width() > 90:
            paint_glyph(painter, "warning", QRectF(track.right() - 13, S + 5, 13, 13), colour("warning"))

    def _paint_draft(self, painter: QPainter, strip: _Strip) -> None:
        start, end = (edge + self._shift for edge in strip.columns)
        draft = strip._replace(columns=Span(max(start, 0), min(end, len(self._canvas.axis.days))))
        self._paint_strip(painter, draft)
        paint_selection(painter, self._box(draft))

    def _paint_strip(self, painter: QPainter, strip: _Strip) -> None:
        box, thing = self._box(strip), strip.thing
        if isinstance(thing, Tile):
            paint_tile(painter, thing, box, self._canvas.axis.zone, dimmed=thing.span.end <= self._canvas.now)
        elif isinstance(thing, Flag):
            paint_flag(painter, thing, box)
        else:
            write(painter, box.adjusted(5, 0, 0, 0), f"{thing} more", font(0.88), colour("muted"))


def paint_load(painter: QPainter, track: QRectF, day: DaySummary, today: dt.date) -> None:
    share = day.booked_minutes / max(day.open_minutes, 1)
    tone = "faint" if day.date < today else "warning" if share >= FULL else "accent"
    rounded(painter, track, colour("hover"), radius=1.5)
    rounded(painter, QRectF(track.left(), track.top(), track.width() * share, 3), colour(tone), radius=1.5)


def load_text(day: DaySummary) -> str:
    kind = "working" if day.working else "waking"
    return f"{length_text(day.booked_minutes)} booked of {length_text(day.open_minutes)} of {kind} time"
