"""A list of painted rows. It stays quick with hundreds of them, where a widget a row would not."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QFont, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from ui.window.icons import paint_glyph
from ui.window.painting import RIGHT, line_height, pie, rounded, tick_box, wrapped, write
from ui.window.theme import RADIUS, S, colour, font
from ui.window.widgets import Action, restyle, tooltip

Index = QModelIndex | QPersistentModelIndex
_INDENT = 32
_NOTE_LINES = 4


@dataclass(frozen=True, kw_only=True)
class ListRow:
    title: str = ""
    key: str = ""  # keeps the keyboard's place when the rows change
    heading: bool = False
    glyph: str = ""
    tone: str = "muted"  # of the glyph: a colour of the theme, or "#rrggbb"
    ticked: bool | None = None  # a box in place of the glyph
    share: float | None = None  # a pie in place of the glyph
    chosen: bool = False
    struck: bool = False
    aside: str = ""  # right of the title
    progress: tuple[int, int] | None = None  # dots left of the aside
    detail: str = ""
    detail_glyph: str = ""
    detail_tone: str = "muted"
    note: str = ""  # wraps
    tip: str = ""
    on_click: Action | None = None
    on_open: Action | None = None  # a double click; Enter prefers it to `on_click`
    on_tick: Action | None = None
    on_add: Action | None = None  # a plus at the right of a heading
    on_delete: Action | None = None
    on_menu: Callable[[QPoint], object] | None = None

    @property
    def looks(self) -> list[object]:
        return [value for name, value in vars(self).items() if not name.startswith("on_")]

    @property
    def words(self) -> str:
        return ", ".join(filter(None, [self.title, self.aside, self.detail, self.note, "done" * self.struck]))


def section(name: str, rows: Sequence[ListRow]) -> list[ListRow]:
    return [ListRow(title=name, heading=True), *rows] if rows else []


class RowList(QListView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.rows: Sequence[ListRow] = ()
        self._words = QStringListModel(self)  # for screen readers and type-ahead
        self.target: str | None = None  # the key of the row that something is dragged over
        self._pressed: ListRow | None = None
        self.setModel(self._words)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalScrollBar().setSingleStep(16)
        self.setAutoScroll(False)
        restyle(self, role="nav")

    def set_rows(self, rows: Sequence[ListRow]) -> None:
        if [row.looks for row in rows] == [row.looks for row in self.rows]:
            self.rows = rows
            return
        place, scrolled, old = self.currentIndex().row(), self.verticalScrollBar().value(), self._current()
        self.rows = rows
        self._words.setStringList([row.words for row in rows])
        if old and rows:
            same = (n for n, row in enumerate(rows) if old.key and row.key == old.key)
            self.setCurrentIndex(self._words.index(next(same, min(place, len(rows) - 1))))
        if scrolled:
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)

    def row_at(self, point: QPoint) -> ListRow | None:
        index = self.indexAt(point)
        return self.rows[index.row()] if index.isValid() else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        self.setCurrentIndex(self.indexAt(point))
        self._pressed = self.row_at(point) if event.button() == Qt.MouseButton.LeftButton else None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if not self._pressed:
            row = self.row_at(event.position().toPoint())
            self.viewport().setToolTip(tooltip(row.tip) if row else "")
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, x = self._pressed, None, event.position().x()
        if pressed and (row := self.row_at(event.position().toPoint())) and row.key == pressed.key:
            special = row.on_tick if x < _INDENT else row.on_add if x > self.viewport().width() - _INDENT else None
            _run(special or row.on_click)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        row = self.row_at(event.position().toPoint())
        if row and row.on_open and event.position().x() >= _INDENT:
            row.on_open()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (row := self._current()) and row.on_menu:
            row.on_menu(event.globalPos())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, key = self._current(), event.key()
        if row and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            _run(row.on_open or row.on_click)
        elif row and key == Qt.Key.Key_Space:
            _run(row.on_tick or row.on_click)
        elif row and key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            _run(row.on_delete)
        elif row and key in (Qt.Key.Key_Plus, Qt.Key.Key_Insert):
            _run(row.on_add)
        else:
            super().keyPressEvent(event)
            self.scrollTo(self.currentIndex())

    def _current(self) -> ListRow | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None


class _Delegate(QStyledItemDelegate):
    def __init__(self, view: RowList) -> None:
        super().__init__(view)
        self._view = view
        self._plain, self._small = font(), font(0.9)
        self._line, self._small_line = line_height(self._plain), line_height(self._small) + 1

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        row = self._view.rows[index.row()]
        if row.heading:
            return QSize(0, self._line + (22 if index.row() else 12))
        small_lines = bool(row.detail) + len(self._note(row))
        return QSize(0, self._line * bool(row.title) + small_lines * self._small_line + 11)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row, box = self._view.rows[index.row()], QRectF(option.rect)
        if row.heading and index.row():
            box.setTop(box.top() + 10)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        focused = option.state & QStyle.StateFlag.State_HasFocus and self._view.hasFocus()
        if row.key == self._view.target:
            rounded(painter, box, colour("accent_soft"), colour("accent"), radius=RADIUS, width=1.5)
        elif focused or row.chosen:
            rounded(painter, box, colour("accent_soft" if focused else "line"), radius=RADIUS)
        elif option.state & QStyle.StateFlag.State_MouseOver and (row.on_click or row.on_open):
            rounded(painter, box, colour("hover"), radius=RADIUS)
        (self._paint_heading if row.heading else self._paint_row)(painter, row, box)
        painter.restore()

    def _note(self, row: ListRow) -> tuple[str, ...]:
        width = self._view.width() - _indent(row) - 2 * S - 4  # the same with and without a scroll bar
        return wrapped(row.note, self._small, width, _NOTE_LINES) if row.note else ()

    def _paint_heading(self, painter: QPainter, row: ListRow, box: QRectF) -> None:
        line, middle = box.adjusted(S, 0, -S, 0), box.center().y()
        line.setLeft(
            line.left() + write(painter, line, row.title, font(0.95, QFont.Weight.DemiBold), colour("text")) + 6
        )
        line.setLeft(line.left() + write(painter, line, row.aside, self._small, colour("muted")) + 4)
        if row.glyph:
            paint_glyph(painter, row.glyph, QRectF(line.left(), middle - 6, 12, 12), colour("muted"))
        if row.on_add:
            paint_glyph(painter, "plus", QRectF(line.right() - 14, middle - 7, 14, 14), colour("muted"))

    def _paint_row(self, painter: QPainter, row: ListRow, box: QRectF) -> None:
        line = QRectF(box.left() + _indent(row), box.top() + 5, box.width() - _indent(row) - S, self._line)
        mark = QRectF(box.left() + S + 1, line.center().y() - 7, 14, 14)
        shade = QColor(row.tone) if row.tone.startswith("#") else colour(row.tone)
        if row.ticked is not None:
            tick_box(painter, mark, shade, row.ticked)
        elif row.share is not None:
            pie(painter, mark, shade, row.share)
        elif row.glyph:
            paint_glyph(painter, row.glyph, mark, shade)
        if row.title:
            self._paint_title(painter, row, QRectF(line))
            line.translate(0, self._line + 1)
        line.setHeight(self._small_line)
        if row.detail:
            if row.detail_glyph:
                glyph_box = QRectF(line.left(), line.center().y() - 6, 12, 12)
                paint_glyph(painter, row.detail_glyph, glyph_box, colour(row.detail_tone))
            text_box = line.adjusted(16 * bool(row.detail_glyph), 0, 0, 0)
            ink = colour("muted" if row.detail_tone == "good" else row.detail_tone)
            write(painter, text_box, row.detail, self._small, ink)
            line.translate(0, self._small_line)
        for text in self._note(row):
            write(painter, line, text, self._small, colour("muted"))
            line.translate(0, self._small_line)

    def _paint_title(self, painter: QPainter, row: ListRow, line: QRectF) -> None:
        if row.aside:
            line.setRight(line.right() - write(painter, line, row.aside, self._small, colour("muted"), RIGHT) - S)
        if row.progress:
            done, wanted = row.progress
            line.setRight(line.right() - 8 * wanted)
            for n in range(wanted):
                dot = QRectF(line.right() + 8 * n + 2, line.center().y() - 3, 6, 6)
                rounded(painter, dot, colour("good" if n < done else "border"), radius=3)
            line.setRight(line.right() - 4)
        face = QFont(self._plain)
        face.setStrikeOut(row.struck)
        write(painter, line, row.title, face, colour("muted" if row.struck else "text"))


def _indent(row: ListRow) -> int:
    return _INDENT if row.glyph or row.ticked is not None or row.share is not None else S


def _run(action: Action | None) -> None:
    if action:
        action()
