"""The panel's frame: its tabs, and Apply and Discard for as long as there is a preview."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QStackedWidget, QTabBar, QWidget

from ui.window.actions import keys_text
from ui.window.theme import XS, M, S
from ui.window.widgets import button, column, frame, restyle, row, rule

WIDTH = 320


class Panel(QFrame):
    toggled = Signal()

    def __init__(self, commands: dict[str, QAction]) -> None:
        super().__init__()
        self._tabs, self._pages = QTabBar(expanding=False, usesScrollButtons=False), QStackedWidget()
        self._tabs.setAccessibleName("Panel")
        self._tabs.currentChanged.connect(self._pages.setCurrentIndex)
        self._close = button("", self.dismiss, "flat", glyph="close", tip="Close the panel")
        restyle(self._close, compact=True)
        self.apply = button("Apply", commands["apply"].trigger, "primary", tip=keys_text("apply"))
        discard = button("Discard", commands["discard"].trigger, tip=keys_text("discard"))
        self._decision = frame(column(rule(), row(self.apply, discard, margins=M), spacing=0), "clear")
        self._decision.hide()
        top = row(self._tabs, None, self._close, spacing=0, margins=(S, XS, S, 0))
        self.setLayout(column(top, rule(), self._pages, self._decision, spacing=0, margins=(1, 0, 0, 0)))
        self.setObjectName("panel")
        self.setFixedWidth(WIDTH)
        self.setFocusProxy(self._tabs)
        self.hide()

    @property
    def page(self) -> QWidget | None:
        return None if self.isHidden() else self._pages.currentWidget()

    def add_page(self, page: QWidget, name: str) -> None:
        self._pages.addWidget(page)
        self._tabs.setTabVisible(self._tabs.addTab(name), False)

    def offer(self, page: QWidget, offered: bool) -> None:
        """Whether it has a tab. The panel closes with its last one."""
        self._tabs.setTabVisible(self._pages.indexOf(page), offered)
        shown = [n for n in range(self._tabs.count()) if self._tabs.isTabVisible(n)]
        if not shown:
            self._set_open(False)
        elif self._pages.currentIndex() not in shown:
            self._choose(shown[0])

    def open(self, page: QWidget) -> None:
        self._tabs.setTabVisible(self._pages.indexOf(page), True)
        self._choose(self._pages.indexOf(page))
        self._set_open(True)

    def dismiss(self) -> None:
        """A preview keeps it open, because that waits for a decision."""
        if self._decision.isHidden():
            for n in range(self._tabs.count()):
                self._tabs.setTabVisible(n, False)
            self._set_open(False)

    def ask_for_decision(self, asking: bool) -> None:
        self._decision.setVisible(asking)
        self._close.setVisible(not asking)

    def _choose(self, index: int) -> None:
        self._tabs.setCurrentIndex(index)
        self._pages.setCurrentIndex(index)

    def _set_open(self, wanted: bool) -> None:
        if wanted == self.isHidden():
            self.setVisible(wanted)
            self.toggled.emit()
