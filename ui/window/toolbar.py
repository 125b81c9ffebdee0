"""The top of the window: where in time, the command line, and the main commands."""

from PySide6.QtCore import QPoint
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from ui.window.actions import COMMANDS, keys_text
from ui.window.command_line import CommandLine
from ui.window.theme import XS, M, S
from ui.window.widgets import ButtonRole, button, frame, restyle, row, tooltip


class Toolbar(QFrame):
    def __init__(self, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self.buttons: dict[str, QPushButton] = {}
        self.line = CommandLine()
        self.line.setMaximumWidth(620)
        self.menu_button = button("", role="flat", glyph="menu", tip="Menu")
        sidebar = self._button("sidebar")
        steps = row(self._button("earlier"), self._button("today", "", named=True), self._button("later"), spacing=2)
        self.title = self._button("jump", named=True)
        self.title.setObjectName("range")
        self.title.setAccessibleDescription("Go to a date")
        day, week = (self._button(name, named=True) for name in ("day", "week"))
        views = frame(row(day, week, spacing=0, margins=2), "segments")
        plan = self._button("plan", "", named=True)
        tools = row(*map(self._button, ("undo", "redo", "search")), self.menu_button, spacing=0)
        layout = row(sidebar, steps, self.title, None, self.line, None, views, plan, tools, margins=(S, S, M, S))
        layout.setStretchFactor(self.line, 20)
        self.setLayout(layout)

    def show_menu(self, menu: QMenu) -> None:
        """It opens leftwards, and so stays over the window."""
        corner = self.menu_button.rect().bottomRight() + QPoint(-menu.sizeHint().width(), XS)
        menu.popup(self.menu_button.mapToGlobal(corner))

    def show_range(self, text: str, week: bool) -> None:
        self.title.setText(text)
        restyle(self.buttons["week"], chosen=week)
        restyle(self.buttons["day"], chosen=not week)

    def show_history(self, undo: str | None, redo: str | None) -> None:
        for name, step in (("undo", undo), ("redo", redo)):
            self.buttons[name].setEnabled(step is not None)
            self.buttons[name].setToolTip(tooltip(f"{COMMANDS[name].text}: {step} ({keys_text(name)})" if step else ""))

    def _button(self, name: str, role: ButtonRole = "flat", *, named: bool = False) -> QPushButton:
        command = COMMANDS[name]
        made = button(command.text * named, self._actions[name].trigger, role, glyph=command.glyph, tip=command.text)
        made.setToolTip(tooltip(f"{command.text} ({keys_text(name)})"))
        self.buttons[name] = made
        return made
