"""The calendar's hours under the mouse and the keyboard: select, move, resize and create."""

from dataclasses import dataclass, replace
from typing import Literal

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.time import ONE_DAY, Span, to_minute, to_moment
from ui.window.calendar.axis import Axis
from ui.window.calendar.canvas import Canvas, Placed
from ui.window.calendar.tiles import description, mark_box
from ui.window.widgets import announce, tooltip

SNAP = 15
NEW_EVENT_MINUTES = 60
_EDGE = 6
Grip = Literal["body", "top", "bottom", "empty"]
Key = Qt.Key
ARROWS = {Key.Key_Up: (0, -1), Key.Key_Down: (0, 1), Key.Key_Left: (-1, 0), Key.Key_Right: (1, 0)}
KEY_COMMANDS = {
    Key.Key_Space: "tick",
    Key.Key_Delete: "skip",
    Key.Key_Backspace: "skip",
    Key.Key_P: "pin",
    Key.Key_E: "edit",
}


@dataclass(frozen=True)
class _Press:
    tile: Tile
    grip: Grip
    point: QPointF
    minute: int


class Grid(Canvas):
    opened = Signal(object)  # a tile, for its details
    commanded = Signal(str, object)  # a verb and a tile
    menu_wanted = Signal(object, QPoint)
    lifted = Signal(object)  # a tile that is about to move: the times allowed to it are wanted
    moved = Signal(object, object)  # a tile and its new span
    created = Signal(object)  # a span
    todo_placed = Signal(object, object)  # an item and a span
    touched = Signal()
    wants_visible = Signal(QRect)
    zoomed = Signal(int)

    def __init__(self, axis: Axis) -> None:
        super().__init__(axis)
        self._press: _Press | None = None
        self._nudging = False
        self._pointer = QPoint()  # on the screen, during a drag
        self._autoscroll = QTimer(self, interval=30)
        self._autoscroll.timeout.connect(self._scroll_along)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName("Calendar")

    @property
    def dragging(self) -> bool:
        return self._autoscroll.isActive() or self._nudging

    def select(self, key: str | None) -> None:
        self.selected = key
        if found := self.find_tile(key):
            self._announce(found.tile)
        self.update()

    def drop_draft(self) -> None:
        self.draft, self.allowed, self._press, self._nudging = None, (), None, False
        self._autoscroll.stop()
        self.update()

    def carry(self, todo: Item, minutes: int, pointer: QPoint) -> None:
        """A ToDo is being dragged from the list."""
        point = self.mapFromGlobal(pointer)
        if not self.visibleRegion().boundingRect().contains(point) or point.x() < self.gutter:
            self.drop_draft()
            return
        start, first = _snapped(self.minute_at(QPointF(point)) - SNAP // 2), self.draft is None
        self.draft = Tile(key="", title=todo.title, kind="todo", span=Span(start, start + minutes), item=todo)
        if first:
            self.lifted.emit(self.draft)
        self.update()

    def put_down(self) -> None:
        if self.draft and self.draft.item:
            self.todo_placed.emit(self.draft.item, self.draft.span)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()
        self.drop_draft()
        point, minute = event.position(), self.minute_at(event.position())
        under = self.placed_at(point)
        self.select(under.tile.key if under else None)
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if under:
            self._press = _Press(under.tile, self._grip(under, point), point, minute)
        elif point.x() >= self.gutter:
            self._press = _Press(_blank(minute // SNAP * SNAP, SNAP), "empty", point, minute)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        press, self._pointer = self._press, event.globalPosition().toPoint()
        if not press:
            self._hover(event.position())
            return
        far = (event.position() - press.point).manhattanLength() >= QApplication.startDragDistance() / 2
        if not self.dragging and far and (press.grip == "empty" or press.tile.movable):
            self._autoscroll.start()
            self.lifted.emit(press.tile)
        if self.dragging:
            self._drag_to(event.position())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        press, self._press = self._press, None
        self._autoscroll.stop()
        if not press:
            return
        if self.draft and press.grip == "empty":
            self.created.emit(self.draft.span)
        elif self.draft:
            self._commit(press.tile)
        elif (under := self.placed_at(event.position())) and under.tile.key == press.tile.key:
            if _on_mark(under, event.position()):
                self.commanded.emit("tick", under.tile)
            else:
                self.opened.emit(under.tile)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if under := self.placed_at(event.position()):
            if not _on_mark(under, event.position()):
                self.commanded.emit("edit", under.tile)
        elif event.position().x() >= self.gutter:
            self._create(self.minute_at(event.position()) // 30 * 30)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if under := self.find_tile(self.selected) if by_key else self.placed_at(QPointF(event.pos())):
            point = self.mapToGlobal(under.box.center().toPoint()) if by_key else event.globalPos()
            self.menu_wanted.emit(under.tile, point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(QPointF(-1, -1))

    def focusOutEvent(self, event: QFocusEvent) -> None:
        if self._nudging:
            self.drop_draft()

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.walk(0, 0)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.modifiers() & Qt.KeyboardModifier.ControlModifier and event.angleDelta().y():
            self.zoomed.emit(1 if event.angleDelta().y() > 0 else -1)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            under = None if self.draft else self.placed_at(QPointF(event.pos()))
            words = description(under.tile, self.axis.zone, self.second_zone) if under else ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, held, chosen = Key(event.key()), event.modifiers(), self.find_tile(self.selected)
        moving, resizing = (bool(held & one) for one in (held.AltModifier, held.ShiftModifier))
        if key == Key.Key_Escape and self.draft:
            self.drop_draft()
        elif key in ARROWS and chosen and (moving or resizing or self._nudging):
            self._nudge(chosen.tile, *ARROWS[key], resizing)
        elif key in ARROWS:
            self.walk(*ARROWS[key])
        elif key in (Key.Key_Return, Key.Key_Enter) and chosen:
            self._commit(chosen.tile) if self._nudging else self.opened.emit(chosen.tile)
        elif key in KEY_COMMANDS and chosen and not self.draft:
            self.commanded.emit(KEY_COMMANDS[key], chosen.tile)
        elif key == Key.Key_N:
            shown = self.axis.column_of(self.now) is not None
            start = self.now + SNAP // 2 if shown else self.axis.minute(0, 9 * 60)
            self._create(_snapped(chosen.tile.span.end if chosen else start))
        else:
            event.ignore()

    def walk(self, across: int, down: int) -> None:
        """Selects the next tile in that direction, or the one nearest to now if none is selected."""
        order = sorted(self.placed, key=lambda one: (one.column, one.box.top(), one.box.left()))
        order = list({one.tile.key: one for one in order if one.tile.change != "leaving"}.values())
        if not order:
            return
        chosen = next((one for one in order if one.tile.key == self.selected), None)
        if not chosen:
            chosen = next((one for one in order if one.tile.span.end > self.now), order[0])
        elif across:
            column, top = chosen.column, chosen.box.top()
            beyond = [one for one in order if (one.column - column) * across > 0]
            chosen = min(beyond, key=lambda one: (abs(one.column - column), abs(one.box.top() - top)), default=chosen)
        else:
            chosen = order[min(max(order.index(chosen) + down, 0), len(order) - 1)]
        self.touched.emit()
        self.select(chosen.tile.key)
        self.wants_visible.emit(chosen.box.toRect())

    def _create(self, start: int) -> None:
        self.draft = _blank(start, NEW_EVENT_MINUTES)
        for box in self.boxes_of(self.draft)[:1]:
            self.wants_visible.emit(box.toRect())
        self.update()
        self.created.emit(self.draft.span)

    def _commit(self, tile: Tile) -> None:
        """The draft stays on show until the new plan arrives."""
        self._nudging, self.allowed = False, ()
        if self.draft and self.draft.span != tile.span:
            self.moved.emit(tile, self.draft.span)
        else:
            self.drop_draft()
        self.update()

    def _nudge(self, tile: Tile, across: int, down: int, resizing: bool) -> None:
        if not tile.movable:
            return
        span = self.draft.span if self.draft and self._nudging else tile.span
        if resizing:
            span = Span(span.start, max(span.end + down * SNAP, span.start + min(SNAP, span.minutes)))
        else:
            start = to_minute(to_moment(span.start, self.axis.zone) + across * ONE_DAY) if across else span.start
            span = Span(start + down * SNAP, start + down * SNAP + span.minutes)
        if self.axis.column_of(span.start) is None:
            return
        self.draft = replace(tile, span=span)
        if not self._nudging:
            self._nudging = True
            self.touched.emit()
            self.lifted.emit(tile)
        self._announce(self.draft)
        self.wants_visible.emit(self.boxes_of(self.draft)[0].toRect())
        self.update()

    def _drag_to(self, point: QPointF) -> None:
        if not (press := self._press):
            return
        start, end = press.tile.span
        if press.grip == "body":
            shift = self.minute_at(point) - press.minute
            start = start if abs(shift) < SNAP / 2 else _snapped(start + shift)
            span = Span(start, start + press.tile.span.minutes)
        else:
            minute = self.minute_at(QPointF(press.point.x(), point.y()))
            if press.grip == "empty":
                span = Span(min(start, minute // SNAP * SNAP), max(end, _snapped(minute)))
            elif press.grip == "top":
                span = Span(min(_snapped(minute), end - SNAP), end)
            else:
                span = Span(start, max(_snapped(minute), start + SNAP))
        if not self.draft or self.draft.span != span:
            self.draft = replace(press.tile, span=span)
            self.update()

    def _scroll_along(self) -> None:
        point, shown = self.mapFromGlobal(self._pointer), self.visibleRegion().boundingRect()
        if point.y() < shown.top() + _EDGE or point.y() > shown.bottom() - _EDGE:
            y = shown.top() - 12 if point.y() < shown.center().y() else shown.bottom() + 12
            self.wants_visible.emit(QRect(0, y, 0, 0))
            self._drag_to(QPointF(self.mapFromGlobal(self._pointer)))

    def _grip(self, under: Placed, point: QPointF) -> Grip:
        tile, day, edge = under.tile, self.axis.spans[under.column], min(_EDGE, under.box.height() / 4)
        if not tile.movable or _on_mark(under, point):
            return "body"
        if point.y() >= under.box.bottom() - edge and tile.span.end <= day.end:
            return "bottom"
        return "top" if point.y() <= under.box.top() + edge / 2 and tile.span.start >= day.start else "body"

    def _hover(self, point: QPointF) -> None:
        under, shape = self.placed_at(point), Qt.CursorShape.ArrowCursor
        if under and self._grip(under, point) != "body":
            shape = Qt.CursorShape.SizeVerCursor
        elif under:
            grabbable = under.tile.movable and not _on_mark(under, point)
            shape = Qt.CursorShape.OpenHandCursor if grabbable else Qt.CursorShape.PointingHandCursor
        self.setCursor(shape)
        if (key := under.tile.key if under else None) != self.hovered:
            for one in self.placed:
                if one.tile.key in (key, self.hovered):
                    self.update(one.box.toAlignedRect())
            self.hovered = key

    def _announce(self, tile: Tile) -> None:
        words = description(tile, self.axis.zone).replace("\n", ", ")
        self.setAccessibleDescription(words)
        announce(self, words)


def _snapped(minute: int) -> int:
    return round(minute / SNAP) * SNAP


def _blank(start: int, minutes: int) -> Tile:
    return Tile(key="", title="New", kind="event", span=Span(start, start + minutes), change="new")


def _on_mark(under: Placed, point: QPointF) -> bool:
    mark = mark_box(under.tile, under.box)
    return under.tile.tickable and mark is not None and mark.adjusted(-3, -3, 3, 3).contains(point)
