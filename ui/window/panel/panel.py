"""The panel's frame: its tabs, and Apply and Discard for as long as there is a preview."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction, QFocusEvent
from PySide6.QtWidgets import QFrame, QStackedWidget, QWidget

from ui.window.actions import keys_text
from ui.window.theme import XS, M, S
from ui.window.widgets import button, closer, column, hidden, holder, restyle, row, rule

WIDTH = 320


class Panel(QFrame):
    toggled = Signal()

    def __init__(self, commands: dict[str, QAction], pages: dict[str, QWidget]) -> None:
        super().__init__()
        self._pages = QStackedWidget()
        self._tabs = {page: hidden(button(name, partial(self.open, page), "tab")) for name, page in pages.items()}
        for page in self._tabs:
            self._pages.addWidget(page)
        self._close = closer("Close the panel", self.dismiss)
        self.apply = button("Apply", commands["apply"].trigger, "primary", tip=keys_text("apply"))
        discard = button("Discard", commands["discard"].trigger, tip=keys_text("discard"))
        self._decision = hidden(holder(column(rule(), row(self.apply, discard, margins=M), spacing=0)))
        top = row(*self._tabs.values(), None, self._close, spacing=0, margins=(S, XS, S, 0))
        self.setLayout(column(top, rule(), self._pages, self._decision, spacing=0, margins=(1, 0, 0, 0)))
        self.setObjectName("panel")
        self.setFixedWidth(WIDTH)
        self.hide()

    @property
    def page(self) -> QWidget | None:
        return None if self.isHidden() else self._pages.currentWidget()

    def withdraw(self, page: QWidget) -> None:
        """The panel closes with its last tab."""
        self._tabs[page].hide()
        left = [other for other, tab in self._tabs.items() if not tab.isHidden()]
        if not left:
            self._set_open(False)
        elif self.page is page:
            self.open(left[-1])

    def open(self, page: QWidget) -> None:
        for other, tab in self._tabs.items():
            restyle(tab, chosen=other is page)
        self._tabs[page].show()
        self._pages.setCurrentWidget(page)
        self._set_open(True)

    def dismiss(self) -> None:
        """A preview keeps it open, because that waits for a decision."""
        if self._decision.isHidden():
            self._set_open(False)
            for tab in self._tabs.values():
                tab.hide()

    def ask_for_decision(self, asking: bool) -> None:
        self._decision.setVisible(asking)
        self._close.setVisible(not asking)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if page := self.page:
            self._tabs[page].setFocus()

    def _set_open(self, wanted: bool) -> None:
        if wanted == self.isHidden():
            self.setVisible(wanted)
            self.toggled.emit()
