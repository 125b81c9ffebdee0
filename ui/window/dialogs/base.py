"""What all dialogs share: their frame, the order of the Tab key, and closing while the worker is still at work."""

import datetime as dt
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QScrollArea, QWidget

from core.assistant.api import Build, Context
from core.domain.errors import InvalidInput
from ui.window.dialogs.activity import ActivityBar
from ui.window.dialogs.parts import file_picker
from ui.window.theme import XL, L, M, S
from ui.window.widgets import Grow, Part, button, column, row, rule
from ui.window.worker import Worker

T = TypeVar("T")
PAGE_MARGINS = (XL, L + S // 2, XL, L)
FOOTER_HEIGHT = 104  # with room for a message
SCREEN_MARGIN = 48  # for the title bar


class Dialog(QDialog):
    changed = Signal()  # it has stored something

    def __init__(self, worker: Worker, title: str, size: QSize, parent: QWidget | None) -> None:
        super().__init__(parent)
        self.worker = worker
        self.activity = ActivityBar(worker)
        self.activity.ended.connect(self._after_work)
        self._closing: int | None = None
        self._main_buttons: list[QPushButton] = []
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle(title)
        self.setAccessibleName(title)
        self.fit(size)

    def today(self) -> dt.date:
        return self.worker.clock.now().date()

    def read(self, work: Callable[[Context], T], on_done: Callable[[T], object], key: str | None = None) -> None:
        """For work that stores nothing, which closing need not wait for."""
        self.worker.submit(work, on_done, self.activity.banner.show_error, owner=self, key=key)

    def fit(self, size: QSize) -> None:
        self.resize(size.boundedTo(self.screen().availableSize() - QSize(SCREEN_MARGIN, SCREEN_MARGIN)))

    def fit_to(self, body: QScrollArea) -> None:
        """As tall as the body needs, as far as the screen allows."""
        content = body.widget()
        assert content
        self.ensurePolished()
        needed = content.heightForWidth(self.width()) if content.hasHeightForWidth() else content.sizeHint().height()
        self.fit(QSize(self.width(), needed + FOOTER_HEIGHT))

    def lay_out(self, body: QWidget | QLayout, *footer: Part) -> None:
        """Messages and progress stand just above the buttons, so they show however the body is scrolled."""
        foot = column(self.activity, row(*footer), margins=(XL, S, XL, M + S // 2))
        self.setLayout(column(Grow(body), rule(), foot, spacing=0))

    def main_button(self, text: str, act: Callable[[], object]) -> QPushButton:
        """The one that Enter presses. It rests during long work."""
        main = button(text, lambda: self._press(act), "primary")
        self._main_buttons.append(main)
        main.setDefault(True)
        self.activity.waiting.connect(main.setDisabled)
        return main

    def attempt(self, act: Callable[[], object]) -> bool:
        """Tells whether it went well. If not, what was wrong with the input shows in place."""
        self.activity.banner.dismiss()
        try:
            act()
        except InvalidInput as error:
            self.activity.banner.show_error(error)
            return False
        return True

    def pick_path(self, title: str, kinds: str | None, chosen: Callable[[Path], object], save_as: str = "") -> None:
        file_picker(self, title, kinds, save_as).fileSelected.connect(lambda name: chosen(Path(name)))

    def done(self, result: int) -> None:
        """Work that is past stopping must still be heard of, so the dialog only hides until that is over."""
        if not self.activity.busy:
            super().done(result)
            return
        self._closing = result
        self.activity.cancel()
        self.hide()

    def closeEvent(self, event: QCloseEvent) -> None:
        super().closeEvent(event)
        if self.activity.busy:
            event.ignore()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the button that has the focus, if one has. Ctrl+Enter presses the main one from anywhere."""
        focused, entered = self.focusWidget(), event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        main = next((one for one in self._main_buttons if one.isVisible()), None)
        if entered and event.modifiers() & Qt.KeyboardModifier.ControlModifier and main:
            main.click()
        elif entered and isinstance(focused, QPushButton) and not focused.isCheckable():
            focused.click()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Qt goes by the order of creation, which is wrong once rows have been added or rebuilt."""
        stops = [widget for widget in _in_reading_order(self) if widget.focusPolicy() & Qt.FocusPolicy.TabFocus]
        for first, second in pairwise(stops):
            QWidget.setTabOrder(first, second)
        return super().focusNextPrevChild(forward)

    def _press(self, act: Callable[[], object]) -> None:
        if self.attempt(act):
            return
        if fault := next((widget for widget in _in_reading_order(self) if widget.property("invalid")), None):
            fault.setFocus()

    def _after_work(self, failed: bool) -> None:
        result, self._closing = self._closing, None
        if result is not None and failed:
            self.show()
        elif result is not None:
            super().done(result)


def _in_reading_order(part: QWidget | QLayout) -> Iterator[QWidget]:
    if isinstance(part, QLayout):
        for entry in filter(None, map(part.itemAt, range(part.count()))):
            if (inner := entry.widget() or entry.layout()) is not None:
                yield from _in_reading_order(inner)
    elif part.isVisible():
        yield part
        if (content := part.widget() if isinstance(part, QScrollArea) else part.layout()) is not None:
            yield from _in_reading_order(content)


class EditDialog(Dialog):
    edited = Signal(str, object)  # a label, and the `Build` of the edits to store

    def hand_over(self, label: str, build: Build) -> None:
        """Tries it first, so that a refusal shows here, with all that was typed still in place."""

        def accepted(_: object) -> None:
            self.edited.emit(label, build)
            self.accept()

        self.activity.run(lambda ctx: list(build(ctx, ctx.state)), accepted)
