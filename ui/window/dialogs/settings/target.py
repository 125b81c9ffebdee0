"""Chooses the account's calendar that the plan is written to."""

from urllib.parse import urlsplit

from PySide6.QtCore import QSize, Signal

from core.assistant.api import choose_target
from core.domain.state import State
from ui.window.dialogs.account import AccountForm
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.parts import heading
from ui.window.theme import L
from ui.window.widgets import button, column, scrolling


class TargetDialog(Dialog):
    chosen = Signal(list)  # warnings

    def __init__(self, state: State, parent: Dialog) -> None:
        super().__init__(parent.worker, "Send the plan to a calendar", QSize(600, 520), parent)
        self._account = AccountForm(self.activity, for_writing=True)
        self._account.stage_changed.connect(self._name_button)
        accounts = [(one.location, one.username) for one in state.sources.values() if one.in_account]
        if target := state.settings.caldav_target:
            accounts.insert(0, (target.url, target.username))
        for url, username in accounts[:1]:
            self._account.server.set_value(_parent_of(url))
            self._account.username.set_value(username)
        title = heading(self.windowTitle(), "Dayloom adds its blocks there, and changes nothing else in it.")
        body = column(title, self._account, None, spacing=L, margins=PAGE_MARGINS)
        self._main = self.main_button("Find calendars", self._go)
        self.lay_out(scrolling(body), None, button("Cancel", self.reject), self._main)
        self._account.server.setFocus()

    def _name_button(self) -> None:
        self._main.setText("Write to it" if self._account.discovered else "Find calendars")

    def _go(self) -> None:
        if not self._account.discovered:
            self._account.discover()
            return
        target, login = self._account.chosen()[0], self._account.login()
        self.activity.run(lambda ctx: choose_target(ctx, target, login.password), self._finish, "Writing the plan…")

    def _finish(self, warnings: list[str]) -> None:
        self.chosen.emit(warnings)
        self.accept()


def _parent_of(calendar_url: str) -> str:
    """Where the account's other calendars are."""
    parts = urlsplit(calendar_url)
    return parts._replace(path=parts.path.rstrip("/").rpartition("/")[0] + "/").geturl()
