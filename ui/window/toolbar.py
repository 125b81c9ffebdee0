"""The top of the window: where in time, the command line, and the main commands."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QMenu, QPushButton

from ui.window.actions import COMMANDS, VIEW_MENU, fill_menu, keys_text
from ui.window.command_line import CommandLine
from ui.window.theme import XS, M, S
from ui.window.widgets import ButtonRole, button, row, tooltip


class Toolbar(QFrame):
    def __init__(self, actions: dict[str, QAction]) -> None:
        super().__init__()
        self._actions = actions
        self.buttons: dict[str, QPushButton] = {}
        self.line = CommandLine()
        self.line.setMaximumWidth(620)
        self.menu_button = button("", role="flat", glyph="menu", tip="Menu")
        sidebar = row(self._button("sidebar"), self._button("tasks"), spacing=0)
        steps = row(self._button("earlier"), self._button("today", "", named=True), self._button("later"), spacing=2)
        self.title = self._button("jump", named=True)
        self.title.setObjectName("range")
        self.title.setAccessibleDescription("Go to a date")
        self.views = button("", self._offer_views, glyph="down", tip="Change the view")
        self.views.setAccessibleName("View")
        self.views.setLayoutDirection(Qt.LayoutDirection.RightToLeft)  # puts the arrow after the name
        plan = self._button("plan", "", named=True)
        tools = row(*map(self._button, ("undo", "redo", "search")), self.menu_button, spacing=0)
        layout = row(sidebar, steps, self.title, None, self.line, None, self.views, plan, tools, margins=(S, S, M, S))
        layout.setStretchFactor(self.line, 20)
        self.setLayout(layout)

    def show_menu(self, menu: QMenu) -> None:
        """It opens leftwards, and so stays over the window."""
        corner = self.menu_button.rect().bottomRight() + QPoint(-menu.sizeHint().width(), XS)
        menu.popup(self.menu_button.mapToGlobal(corner))

    def show_range(self, text: str, view: str) -> None:
        self.title.setText(text)
        self.views.setText(COMMANDS[view].text + "\N{THIN SPACE} ")

    def show_history(self, undo: str | None, redo: str | None) -> None:
        for name, step in (("undo", undo), ("redo", redo)):
            self.buttons[name].setEnabled(step is not None)
            self.buttons[name].setToolTip(tooltip(f"{COMMANDS[name].text}: {step} ({keys_text(name)})" if step else ""))

    def _offer_views(self) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        fill_menu(menu, self._actions, VIEW_MENU)
        menu.popup(self.views.mapToGlobal(self.views.rect().bottomLeft() + QPoint(0, XS)))

    def _button(self, name: str, role: ButtonRole = "flat", *, named: bool = False) -> QPushButton:
        command = COMMANDS[name]
        made = button(command.text * named, self._actions[name].trigger, role, glyph=command.glyph, tip=command.text)
        made.setToolTip(tooltip(f"{command.text} ({keys_text(name)})"))
        self.buttons[name] = made
        return made
