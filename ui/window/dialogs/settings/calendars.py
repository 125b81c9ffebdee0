"""The calendars that Dayloom reads, and the user's own addresses."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core.assistant.api import RefreshResult, accounts, edit_source, refresh_sources, remove_source, sign_out
from core.domain.account import PROVIDERS, Account, access_text
from core.domain.state import State
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.base import Dialog
from ui.window.dialogs.fields.names import NamesField
from ui.window.dialogs.parts import Listing, entry, note, placeholder, section
from ui.window.dialogs.settings.page import Page
from ui.window.dialogs.settings.source_card import SourceCard
from ui.window.dialogs.sign_in import SignInDialog
from ui.window.widgets import button, clear, column, frame, hidden, holder, named, row


class CalendarsPage(Page):
    title, glyph = "Calendars", "calendar"

    def __init__(self, dialog: Dialog) -> None:
        super().__init__(dialog)
        self._cards: dict[str, SourceCard] = {}
        self._slot = column()
        self._none = frame(placeholder("No calendar yet. Add one, and Dayloom plans around its meetings."))
        self._refresh_all = button("Refresh all", self._refresh, glyph="refresh")
        self._accounts = Listing("", self._account_row)
        self._accounts_section = hidden(holder(section("Accounts", self._accounts)))
        form = self.settings_form()
        form.add_line(form.bind("addresses", "Your e-mail addresses", NamesField("me@example.org, then Enter")))
        self.lay_out(
            "Where your meetings come from. One that does not block your time is only shown.",
            row(button("Add a calendar…", self._add, glyph="plus"), self._refresh_all, None),
            column(self._none, self._slot),
            self._accounts_section,
            section(
                "Your e-mail addresses", note("With these, meetings that you declined leave their time free."), form
            ),
        )

    def show_state(self, state: State) -> None:
        super().show_state(state)
        if self._cards.keys() != state.sources.keys():
            clear(self._slot)
            in_order = sorted(state.sources.values(), key=lambda source: source.name.casefold())
            self._cards = {source.id: self._add_card(source.id) for source in in_order}
        for key, card in self._cards.items():
            card.show_source(state.sources[key], self.dialog.worker.clock.now())
        self._none.setVisible(not state.sources)
        self._refresh_all.setVisible(bool(state.sources))
        self.read(accounts, self._show_accounts)

    def _show_accounts(self, found: list[Account]) -> None:
        self._accounts.show_rows(found)
        self._accounts_section.setVisible(bool(found))

    def _account_row(self, account: Account) -> QWidget:
        who = f"{account.username} at {PROVIDERS[account.kind]}"
        again = named(button("Sign in again…", partial(self._sign_in, account)), f"Sign in as {who}")
        out = named(button("Sign out", partial(self._ask_sign_out, account)), f"Sign out {who}")
        return entry(who, f"Dayloom {access_text(account.access)}.", again, out, glyph="cloud")

    def _sign_in(self, account: Account) -> None:
        dialog = SignInDialog(account, self.dialog)
        dialog.changed.connect(self.stored)
        dialog.renewed.connect(self.activity.report)
        dialog.open()

    def _ask_sign_out(self, account: Account) -> None:
        def leave() -> None:
            report = partial(self.activity.report, f"Signed out of {account.username}.")
            self.store(lambda ctx: sign_out(ctx, account), report, "Signing out…")

        question = f"Dayloom will stop reading the calendars of {account.username}, and take the plan out of them."
        self.activity.ask(question, "Sign out", leave)

    def _edit(self, key: str, changes: dict[str, Any]) -> None:
        typed: dict[str, Any] = {name: "" if value is None else value for name, value in changes.items()}
        self.store(partial(edit_source, source_id=key, **typed))

    def _add_card(self, key: str) -> SourceCard:
        card = SourceCard(partial(self._refresh, key), partial(self._remove, key))
        self.watch(card.form, partial(self._edit, key))
        self._slot.addWidget(card)
        return card

    def _add(self) -> None:
        dialog = AddCalendarDialog(self.dialog.worker, self.dialog)
        dialog.changed.connect(self.stored)
        dialog.added.connect(self.activity.report)
        dialog.open()

    def _refresh(self, key: str | None = None) -> None:
        self.store(lambda ctx: refresh_sources(ctx, key), self._refreshed, "Refreshing…")

    def _refreshed(self, result: RefreshResult) -> None:
        if not result.errors:  # those show on their cards
            self.activity.report("Refreshed." if result.changed else "Refreshed. Nothing has changed.")

    def _remove(self, key: str) -> None:
        self.remove(lambda ctx: remove_source(ctx, key), f"Removed the calendar {self.state.sources[key].name}.")
