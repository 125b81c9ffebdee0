"""Chooses the account's calendar that the plan is written to."""

from urllib.parse import urlsplit

from PySide6.QtCore import QSize, Signal

from core.assistant.api import choose_target
from core.domain.account import PROVIDERS
from core.domain.settings import Privacy
from core.domain.state import State
from ui.window.dialogs.account import ACCOUNT_KINDS, AccountForm, AccountPage
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.choices import Segments, SwitchField
from ui.window.dialogs.parts import heading, note, section
from ui.window.dialogs.settings.privacy import BUSY_ONLY, FLEXIBLE_HINT, FREE_UNTIL_NEEDED
from ui.window.dialogs.sign_in import SignInForm
from ui.window.theme import L
from ui.window.widgets import Part, button, column, holder, named, row, scrolling


class TargetDialog(Dialog):
    chosen = Signal(list)  # warnings

    def __init__(self, state: State, parent: Dialog, kind: str | None = None) -> None:
        """Without a `kind` it opens with that of the account in use."""
        super().__init__(parent.worker, "Send the plan to a calendar", QSize(620, 580), parent)
        caldav = AccountForm(self.activity, for_writing=True)
        self._pages: dict[str, AccountPage] = {
            one: SignInForm(self.activity, one, for_writing=True) for one in PROVIDERS
        }
        self._pages["caldav"] = caldav
        accounts = [(one.kind, one.location, one.username) for one in state.sources.values() if one.in_account]
        if target := state.settings.caldav_target:
            accounts.insert(0, (target.kind, target.url, target.username))
        for _, url, username in [one for one in accounts if one[0] == "caldav"][:1]:
            caldav.server.set_value(_parent_of(url))
            caldav.username.set_value(username)
        self._way = named(Segments(ACCOUNT_KINDS), "To")
        self._way.set_value(kind or (accounts[0][0] if accounts else "caldav"))
        self._busy_only, self._free = SwitchField(BUSY_ONLY), SwitchField(FREE_UNTIL_NEEDED)
        self._busy_only.set_value("account" in state.settings.busy_only)
        self._free.set_value("account" in state.settings.free_until_needed)
        self._privacy = holder(section("What others see", self._busy_only, self._free, note(FLEXIBLE_HINT)))
        title = heading(self.windowTitle(), "Dayloom adds its blocks there, and changes nothing else in it.")
        parts: list[Part] = [title, row(self._way, None), *self._pages.values(), self._privacy]
        self._main = self.main_button("Find calendars", self._go)
        body = scrolling(column(*parts, None, spacing=L, margins=PAGE_MARGINS))
        self.lay_out(body, None, button("Cancel", self.reject), self._main)
        for page in self._pages.values():
            page.stage_changed.connect(self._show_stage)
        self._way.committed.connect(self._change_way)
        self.activity.waiting.connect(self._way.setDisabled)
        self._change_way()
        self._account.focus_first()

    @property
    def _account(self) -> AccountPage:
        return self._pages[self._way.value()]

    def _change_way(self) -> None:
        for page in self._pages.values():
            page.setVisible(page is self._account)
        self.activity.banner.dismiss()
        self._show_stage()

    def _show_stage(self) -> None:
        self._privacy.setVisible(self._account.discovered)
        self._main.setText("Write to it" if self._account.discovered else self._account.first_step)

    def _go(self) -> None:
        if not self._account.discovered:
            self._account.discover()
            return
        target, password = self._account.chosen()[0], self._account.password()
        prepare, privacy = self._account.preparing(target), Privacy(self._busy_only.value(), self._free.value())
        self.activity.run(
            lambda ctx: prepare(ctx) + choose_target(ctx, target, password, privacy), self._finish, "Writing the plan…"
        )

    def _finish(self, warnings: list[str]) -> None:
        self.chosen.emit(warnings)
        self.accept()


def _parent_of(calendar_url: str) -> str:
    """Where the account's other calendars are."""
    parts = urlsplit(calendar_url)
    return parts._replace(path=parts.path.rstrip("/").rpartition("/")[0] + "/").geturl()
