"""Rows whose selection, cursor and place on screen outlast any change of the list."""

from collections.abc import Collection, Sequence
from itertools import groupby

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from core.assistant.api import ListedTodo, OutlineRow
from ui.window.tasks.model import TaskModel

_Flag = QItemSelectionModel.SelectionFlag


class OutlineView(QTableView):
    """A table of one column, because it alone lays out rows of several heights without asking about each."""

    selected = Signal()

    def __init__(self, model: TaskModel) -> None:
        super().__init__()
        self.tasks = model
        model.setParent(self)
        self.setModel(self.tasks)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().setMinimumSectionSize(1)
        self.horizontalHeader().hide()
        self.verticalHeader().hide()
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)

    def row_heights(self) -> tuple[int, int]:
        """Of a heading, and of a ToDo."""
        raise NotImplementedError

    @property
    def rows(self) -> Sequence[OutlineRow]:
        return self.tasks.rows

    @property
    def current(self) -> OutlineRow | None:
        return self.rows[self.currentIndex().row()] if self.currentIndex().isValid() else None

    @property
    def chosen(self) -> list[ListedTodo]:
        """The selected ToDos, from the top."""
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = sorted({place for span in spans for place in range(span.top(), span.bottom() + 1)})
        return [todo for place in places if (todo := self.rows[place].todo)]

    def show_rows(self, rows: Sequence[OutlineRow], *, afresh: bool = False) -> None:
        """The selection and what is on screen stay. When the cursor's row goes, the one in its place takes over."""
        if not afresh and [row.key for row in rows] == [row.key for row in self.rows]:
            self.tasks.set_rows(rows)
        else:
            with QSignalBlocker(self):
                self._rearrange(rows, afresh)
        self.selected.emit()

    def select(self, keys: Collection[str]) -> None:
        selection, places = QItemSelection(), sorted(self.tasks.places[key] for key in keys if key in self.tasks.places)
        for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]):
            span = [place for _, place in run]
            selection.select(self.tasks.index(span[0]), self.tasks.index(span[-1]))
        self.selectionModel().select(selection, _Flag.ClearAndSelect)

    def go_to(self, key: str) -> None:
        if (index := self.tasks.index_of(key)).isValid():
            self.setCurrentIndex(index)  # which is also where Shift extends the selection from
            self.selectionModel().select(index, _Flag.ClearAndSelect)
            self.scrollTo(index)

    def select_first(self) -> None:
        """Unless something is selected."""
        if not self.chosen:
            self.go_to(next((row.key for row in self.rows if row.todo), ""))

    def step_past(self, todos: Collection[ListedTodo]) -> None:
        """To the next open ToDo, or else the one before, so that the cursor does not follow these out of sight."""
        leaving = {key for todo in todos for key in (todo.item.id, *todo.parts)}
        place = self.currentIndex().row()
        others = (row for row in [*self.rows[place:], *reversed(self.rows[:place])] if row.key not in leaving)
        if leaving:
            self.go_to(next((row.key for row in others if row.todo and not row.todo.item.done), ""))

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self.selected.emit()

    def updateGeometries(self) -> None:
        super().updateGeometries()
        self.verticalScrollBar().setSingleStep(16)

    def moveCursor(self, action: QAbstractItemView.CursorAction, held: Qt.KeyboardModifier) -> QModelIndex:
        """Home and End would go to the ends of a table's row."""
        ends = {self.CursorAction.MoveHome: 0, self.CursorAction.MoveEnd: len(self.rows) - 1}
        return self.tasks.index(ends[action]) if action in ends else super().moveCursor(action, held)

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands here, and the filter searches."""

    def _rearrange(self, rows: Sequence[OutlineRow], afresh: bool) -> None:
        chosen, cursor, place = [todo.item.id for todo in self.chosen], self.current, self.currentIndex().row()
        anchors, bar = self._on_screen(), self.verticalScrollBar()
        scrolled, (heading_height, todo_height) = bar.value(), self.row_heights()
        self.selectionModel().clearSelection()  # Qt would follow each selected row singly
        self._size_headings(self.verticalHeader().defaultSectionSize())
        self.tasks.set_rows(rows)
        self.verticalHeader().setDefaultSectionSize(todo_height)
        self._size_headings(heading_height)
        self.updateGeometries()
        if afresh:
            self.selectionModel().clear()
            bar.setValue(0)
            return
        if cursor and rows and cursor.key not in self.tasks.places:
            near = [*rows[place:], *reversed(rows[:place])]
            heir = next((row for row in near if row.todo and row.section == cursor.section), near[0]).key
            self.selectionModel().setCurrentIndex(self.tasks.index_of(heir), _Flag.NoUpdate)
            chosen = [key for key in chosen if key in self.tasks.places] or [heir] * bool(chosen)
        self.select(chosen)
        # The middle one, as a single row that went elsewhere must not take the view along.
        places = self.tasks.places
        shifts = sorted(self.rowViewportPosition(places[key]) - y for key, y in anchors if key in places)
        if shifts and scrolled:
            bar.setValue(bar.value() + shifts[len(shifts) // 2])

    def _size_headings(self, height: int) -> None:
        for place, row in enumerate(self.rows):
            if not row.todo:
                self.setRowHeight(place, height)

    def _on_screen(self) -> list[tuple[str, int]]:
        first, last = self.rowAt(0), self.rowAt(self.viewport().height() - 1)
        places = range(first, len(self.rows) if last < 0 else last + 1) if first >= 0 else ()
        return [(self.rows[place].key, self.rowViewportPosition(place)) for place in places]
