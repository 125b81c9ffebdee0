"""Driving the window as a person would."""

import datetime as dt

from PySide6.QtCore import QCoreApplication, QEvent, QMimeData, QPoint, QPointF, QRectF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QLineEdit, QWidget

from core.domain.time import to_minute, to_moment
from tests.support.doubles import BERLIN
from tests.support.other_app import own_times

LEFT = Qt.MouseButton.LeftButton


def settle(qtbot, worker):
    """Waits until the worker has answered every job, and those that the answers started."""
    for _ in range(2):
        QCoreApplication.processEvents()
        qtbot.waitUntil(lambda: worker.idle, timeout=90_000)
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def find(parent, name, kind=QWidget):
    """The visible widget with this accessible name, or the button with this text."""
    shown = [widget for widget in parent.findChildren(kind) if widget.isVisibleTo(parent)]
    for widget in shown:
        if name in (widget.accessibleName(), widget.text() if isinstance(widget, QAbstractButton) else None):
            return widget
    raise AssertionError(
        f"No {name!r} among {[widget.accessibleName() for widget in shown if widget.accessibleName()]}"
    )


def click(parent, name):
    QTest.mouseClick(find(parent, name, QAbstractButton), LEFT)


def texts(parent):
    """All that the visible labels say, one a line."""
    return "\n".join(label.text() for label in parent.findChildren(QLabel) if label.isVisibleTo(parent))


class Person:
    """At the whole window. Every step is made of real events, and waits for its outcome."""

    def __init__(self, qtbot, application):
        self.qtbot, self.application, self.window = qtbot, application, application.window
        self.grid, self.line = self.window.calendar.grid, self.window.toolbar.line
        application.show()
        qtbot.waitUntil(lambda: application.controller is not None, timeout=90_000)
        self.controller = application.controller
        self.session, self.panels = self.controller.session, self.controller.panels
        self.todos = self.controller.tasks.view
        self.wait()
        self.focus(self.window)

    def wait(self):
        settle(self.qtbot, self.application.workers)

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=60_000)
        self.wait()

    def focus(self, window):
        window.activateWindow()
        self.until(window.isActiveWindow)

    def press(self, *chords):
        for chord in chords:
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(chord))
            self.wait()

    def type(self, text):
        """What an input method sends, since key events cannot carry every script."""
        if text.isascii():
            QTest.keyClicks(QApplication.focusWidget(), text)
        else:
            event = QInputMethodEvent()
            event.setCommitString(text)
            QApplication.sendEvent(QApplication.focusWidget(), event)
        self.wait()

    def enter(self, *lines):
        for line in lines:
            self.press("Ctrl+K")
            self.type(line)
            self.press("Return")

    def click(self, name, within=None):
        click(within or self.window, name)
        self.wait()

    def click_at(self, widget, point, double=False):
        (QTest.mouseDClick if double else QTest.mouseClick)(widget, LEFT, pos=point)
        self.wait()

    def choose(self, text):
        """From the menu that is open."""
        menu = QApplication.activePopupWidget()
        action = next(action for action in menu.actions() if action.text() == text)
        self.click_at(menu, menu.actionGeometry(action).center())

    def tiles(self, title):
        return [one.tile for one in self.grid.placed if one.tile.title == title]

    def box(self, tile):
        self.window.calendar.reveal(tile.span)
        return self.grid.find_tile(tile.key).box.toRect()

    def open(self, tile):
        self.click_at(self.grid, self.box(tile).center())
        return self.window.popover

    def point(self, moment):
        axis, minute = self.grid.axis, minute_of(moment)
        column = axis.column_of(minute)
        x = self.grid.column_box(column).center().x()
        return QPoint(round(x), round(self.grid.y_of(axis.position(column, minute))) + 1)

    def drag(self, start, end, *, widget=None, release=True):
        widget = widget or self.grid
        QTest.mousePress(widget, LEFT, pos=start)
        for point in ((start + end) / 2, end):
            QTest.mouseMove(widget, point)
        self.wait()
        if release:
            QTest.mouseRelease(widget, LEFT, pos=end)
            self.wait()

    def drag_tile(self, tile, moment, **how):
        grip = self.box(tile).center()
        self.drag(grip, self.point(moment) + QPoint(0, grip.y() - self.box(tile).top()), **how)

    def row(self, title, rows=None):
        rows = rows or self.window.sidebar.lists
        return next(row for row in rows.rows if row.title == title)

    def row_box(self, title, rows=None):
        rows = rows or self.window.sidebar.lists
        index = rows.model().index(rows.rows.index(self.row(title, rows)))
        rows.scrollTo(index)
        return rows.visualRect(index)

    def open_list(self, title):
        self.click_at(self.window.sidebar.lists.viewport(), self.row_box(title).center())

    def outline(self):
        """The task view's rows: headings in brackets, and a dash for each level of a subtask."""
        rows, captions = self.todos.rows, self.todos.captions
        return ["-" * row.depth + row.todo.item.title if row.todo else f"[{captions.heading(row)[0]}]" for row in rows]

    def todo(self, title):
        """What its row in the task view tells a screen reader, after the title."""
        return self._todo_index(title).data().removeprefix(f"{title}, ")

    def todo_box(self, title, part=None):
        self.todos.scrollTo(index := self._todo_index(title))
        box = self.todos.visualRect(index)
        return self.todos.delegate.parts(self.todos.rows[index.row()], QRectF(box))[part].toRect() if part else box

    def click_todo(self, title, part=None, held=Qt.KeyboardModifier.NoModifier):
        QTest.mouseClick(self.todos.viewport(), LEFT, held, self.todo_box(title, part).center())
        self.wait()

    def _todo_index(self, title):
        return self.todos.tasks.index([name.lstrip("-") for name in self.outline()].index(title))

    def drop(self, path):
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path))])
        for kind in (QDragEnterEvent, QDropEvent):
            event = kind(QPointF(500, 300), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
            QApplication.sendEvent(self.window, event)
        self.wait()

    def dialog(self):
        self.until(QApplication.activeModalWidget)
        dialog = QApplication.activeModalWidget()
        self.focus(dialog)
        return dialog

    def name_file(self, path):
        """In the file dialog that is open."""
        self.dialog().findChild(QLineEdit, "fileNameEdit").setFocus()
        self.press("Ctrl+A")
        self.type(str(path))
        if popup := QApplication.activePopupWidget():
            popup.close()
        self.press("Return")
        self.focus(self.window)


def minute_of(moment):
    return to_minute(dt.datetime.fromisoformat(moment).replace(tzinfo=BERLIN))


def when(span):
    return f"{to_moment(span.start, BERLIN):%a %H:%M}-{to_moment(span.end, BERLIN):%H:%M}"


def stored(ctx, title):
    """When its applied blocks are."""
    blocks = sorted(ctx.store.load().blocks.values(), key=lambda block: block.span)
    return [when(block.span) for block in blocks if block.title == title]


def item(ctx, title):
    return next((one for one in ctx.store.load().items.values() if one.title == title), None)


def written(home):
    """What the local calendar holds."""
    return own_times(*(path.read_bytes() for path in home.calendar.glob("*.ics")))
