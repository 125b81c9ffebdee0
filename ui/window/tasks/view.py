"""The list under the mouse and the keys: what a click or a key means, the editor, and the start of a drag."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QEvent, QItemSelectionModel, QPoint, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QFocusEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QToolTip

from core.assistant.api import OutlineRow
from ui.window.painting import CENTRE, line_height, rounded, wrapped, write
from ui.window.tasks.captions import Captions
from ui.window.tasks.delegate import TaskDelegate
from ui.window.tasks.keys import verb_for
from ui.window.tasks.model import TaskModel
from ui.window.tasks.outline_view import OutlineView
from ui.window.theme import RADIUS, XL, S, colour, font
from ui.window.widgets import tooltip

_Flag = QItemSelectionModel.SelectionFlag
_EDGE = 24  # a drag this near the top or the bottom scrolls


class Drop(NamedTuple):
    row: OutlineRow
    side: Literal["before", "into", "after"]


class TaskView(OutlineView):
    commanded = Signal(str)  # a verb for the selection
    ticked = Signal(object)  # one ToDo, whatever is selected
    toggled = Signal(str)  # the key of a row to fold or unfold
    menu_wanted = Signal(QPoint)
    carried = Signal(QPoint)  # the selection is being dragged; the pointer on the screen
    put_down = Signal()
    abandoned = Signal()

    def __init__(self, captions: Captions) -> None:
        super().__init__(TaskModel(captions.words))
        self.captions, self.advice = captions, ""  # the advice shows while it is empty
        self.delegate = TaskDelegate(self, captions)
        self.setItemDelegate(self.delegate)
        self.drop: Drop | None = None
        self._pressed: QPoint | None = None
        self._pointer: QPoint | None = None  # during a drag
        self._scroller = QTimer(self, interval=30)
        self._scroller.timeout.connect(self._scroll_at_edge)
        self.setMouseTracking(True)
        self.setAccessibleName("ToDos")

    def row_heights(self) -> tuple[int, int]:
        return self.delegate.heading_height, self.delegate.row_height

    def edit_field(self, name: str) -> None:
        """In the cursor's row. A title is that row's alone, and any other field is set for the whole selection."""
        if not (chosen := self.chosen):
            return
        shown = self.current.todo if self.current and self.current.todo in chosen else chosen[0]
        index = self.tasks.index_of(shown.item.id)
        self.selectionModel().setCurrentIndex(index, _Flag.NoUpdate)
        self.delegate.editing = (name, [shown] if name == "title" else chosen)
        self.scrollTo(index)
        self.edit(index)

    def drop_at(self, pointer: QPoint) -> Drop | None:
        point = self.viewport().mapFromGlobal(pointer)
        if not (self.rows and self.viewport().rect().contains(point)):
            return None
        place = self.rowAt(point.y())
        row = self.rows[place]  # below the last row, that one
        share = (point.y() - self.rowViewportPosition(place)) / self.rowHeight(place) if place >= 0 else 1
        if not row.todo or 0.3 < share < 0.7:
            return Drop(row, "into")
        if share >= 0.7 and row.folded is False:
            return Drop(self.rows[place + 1], "before")
        return Drop(row, "before" if share <= 0.3 else "after")

    def show_drop(self, drop: Drop | None) -> None:
        if drop != self.drop:
            self.drop = drop
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if not self.rows:
                line = QRectF(XL, 2 * XL, self.viewport().width() - 2 * XL, line_height(font()) + 2)
                for text in wrapped(self.advice, font(), line.width(), 5):
                    write(painter, line, text, font(), colour("muted"), CENTRE)
                    line.translate(0, line.height())
            elif self.drop:
                self._paint_drop(painter, self.drop)

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            row, part = self._part_at(event.pos())
            words = self.captions.tip(row.todo, part) if row and row.todo else ""
            QToolTip.showText(event.globalPos(), tooltip(words), self)
            return True
        return super().viewportEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason):
            self.select_first()
        super().focusInEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, left = event.position().toPoint(), event.button() == Qt.MouseButton.LeftButton
        row, part = self._part_at(point)
        self._pressed = None
        if left and row and part == "fold":
            self.toggled.emit(row.key)
        elif left and row and part == "tick" and not event.modifiers():
            self.ticked.emit(row.todo)
        elif row and row.todo and not event.modifiers():
            # A press within the selection keeps it, for a drag or a menu.
            kept = self.selectionModel().isSelected(self.indexAt(point))
            if not kept:
                super().mousePressEvent(event)
            self.selectionModel().setCurrentIndex(self.indexAt(point), _Flag.NoUpdate)
            self._pressed = point if left else None
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not event.buttons():
            super().mouseMoveEvent(event)
        elif self._pressed is not None:
            far = (event.position().toPoint() - self._pressed).manhattanLength() >= QApplication.startDragDistance()
            if far or self._pointer is not None:
                self._pointer = event.globalPosition().toPoint()
                self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
                if not self._scroller.isActive():
                    self._scroller.start()
                self.carried.emit(self._pointer)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, carried = self._pressed, self._pointer is not None
        self._let_go()
        row, part = self._part_at(event.position().toPoint())
        if carried:
            self.put_down.emit()
        elif pressed is not None and row and part == "menu":
            self.menu_wanted.emit(event.globalPosition().toPoint())
        elif pressed is not None and row:
            self.go_to(row.key)
            if part in ("show", "length"):
                self.commanded.emit(part)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row, part = self._part_at(event.position().toPoint())
        if row and not part and event.button() == Qt.MouseButton.LeftButton:
            self.go_to(row.key)
            self.commanded.emit("title")

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        if self.chosen:
            self.menu_wanted.emit(self.menu_point() if by_key else event.globalPos())

    def menu_point(self) -> QPoint:
        return self.viewport().mapToGlobal(self.visualRect(self.currentIndex()).bottomLeft() + QPoint(2 * XL, 0))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, verb = self.current, verb_for(event)
        if self.state() == QAbstractItemView.State.EditingState:
            return  # what the editor passed on, such as its Enter
        if self._pointer is not None:
            if event.key() == Qt.Key.Key_Escape:
                self._let_go()
                self.abandoned.emit()
        elif row and verb in ("fold", "unfold"):
            self._fold(row, verb == "fold")
        elif row and not row.todo and verb in ("tick", "title") and not self.chosen:
            self.toggled.emit(row.key)
        elif event.key() == Qt.Key.Key_Escape and len(self.chosen) > 1:
            self.select([row.key] if row else [])
        elif verb:
            self.commanded.emit(verb)
        else:
            super().keyPressEvent(event)
            if self.current is not row:
                self.scrollTo(self.currentIndex())

    def _fold(self, row: OutlineRow, wanted: bool) -> None:
        if row.folded is (not wanted):
            self.toggled.emit(row.key)
        elif wanted and row.todo:
            above = reversed(self.rows[: self.currentIndex().row()])
            self.go_to(next((one.key for one in above if not one.todo or one.depth < row.depth), row.key))

    def _part_at(self, point: QPoint) -> tuple[OutlineRow | None, str]:
        if not (index := self.indexAt(point)).isValid():
            return None, ""
        row = self.rows[index.row()]
        parts = self.delegate.parts(row, QRectF(self.visualRect(index)))
        return row, next((name for name, box in parts.items() if box.contains(point)), "")

    def _paint_drop(self, painter: QPainter, drop: Drop) -> None:
        box = QRectF(self.visualRect(self.tasks.index_of(drop.row.key)))
        if drop.side == "into":
            rounded(painter, box, None, colour("accent"), radius=RADIUS, width=1.5)
        else:
            y, left = max(1, box.top()) if drop.side == "before" else box.bottom(), self.delegate.indent(drop.row)
            rounded(painter, QRectF(left, y - 1, box.width() - left - S, 2), colour("accent"), radius=1)

    def _scroll_at_edge(self) -> None:
        if self._pointer is None:
            return
        point, area, bar = (
            self.viewport().mapFromGlobal(self._pointer),
            self.viewport().rect(),
            self.verticalScrollBar(),
        )
        if area.contains(point) and (step := (point.y() > area.bottom() - _EDGE) - (point.y() < _EDGE)):
            bar.setValue(bar.value() + 12 * step)
            self.carried.emit(self._pointer)

    def _let_go(self) -> None:
        self._pressed = self._pointer = None
        self._scroller.stop()
        self.viewport().unsetCursor()
