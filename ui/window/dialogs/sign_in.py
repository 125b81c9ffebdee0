"""Signing in to Google or Microsoft through the browser, to see which calendars the account has."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QApplication

from core.assistant import api
from core.assistant.api import Context
from core.domain.account import PROVIDERS, Access, Account, Provider, Registration
from core.domain.errors import DayloomError
from core.domain.remote import RemoteCalendar
from ui.window.dialogs.account import AccountPage
from ui.window.dialogs.activity import ActivityBar
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import SecretField, TextField
from ui.window.dialogs.parts import heading, hints, note
from ui.window.links import open_link
from ui.window.theme import L
from ui.window.widgets import button, column, hidden, holder, row, scrolling

_CAPTION_WIDTH = 100
_CONSOLES = {"google": "https://console.cloud.google.com/", "microsoft": "https://entra.microsoft.com/"}
_STEPS = {
    "google": {
        "1. Make a project": "In the Google Cloud console. Enable the Google Calendar API for it.",
        "2. Publish it": "Google Auth Platform › Audience › Publish app. In testing, a sign-in lasts a week.",
        "3. Create a client": "Clients › Create client › Desktop app. Paste its ID and secret above.",
    },
    "microsoft": {
        "1. Register an app": "Entra admin center › App registrations › New registration, for any kind of account.",
        "2. Give it a redirect URI": "Public client/native (mobile & desktop), with the address http://localhost",
        "3. Paste its client ID above": "At work, an administrator may have to allow it.",
    },
}


class SignInForm(AccountPage):
    _address_ready = Signal(str)  # from the worker's thread

    def __init__(self, activity: ActivityBar, kind: Provider, *, for_writing: bool, username: str = "") -> None:
        super().__init__(activity, for_writing=for_writing)
        self._kind, self._username, self._loaded = kind, username, False
        self._access: Access = "write_own" if for_writing else "read"
        self._stored, self._failed = Registration(id=""), False
        self._who = ChoiceField({Account(kind, ""): "Another account…"}, "Account")
        self._id = TextField("….apps.googleusercontent.com" if kind == "google" else "Application (client) ID")
        self._secret = SecretField("Kept in your system's keyring", "")
        self._tenant = TextField("Only for a client of one organisation")
        who, client = Form(_CAPTION_WIDTH), Form(_CAPTION_WIDTH)
        who.add("Account", self._who, None)
        client.add_field("id", "Client ID", self._id)
        if kind == "google":
            client.add_field("secret", "Client secret", self._secret)
        else:
            client.add_field("tenant", "Tenant", self._tenant)
        console = button(f"Open {PROVIDERS[kind]}'s console", lambda: open_link(_CONSOLES[kind]), "link", glyph="link")
        steps = hints(f"Register Dayloom with {PROVIDERS[kind]}, once", _STEPS[kind])
        self._who_row, self._client = hidden(who), holder(column(client, steps, row(console, None)))
        self._change = button("Use another client…", lambda: self._show_client(True), "link")
        about = note("You sign in in your browser, and Dayloom never sees your password.")
        self._hints = holder(column(about, self._client, row(hidden(self._change), None)))
        self.setLayout(column(self._who_row, self._hints, self._result))
        self._who.committed.connect(lambda: self._show([]))
        self._address_ready.connect(self._open_browser)

    @property
    def first_step(self) -> str:
        signed_in = self._who.value().may(self._access) and not self._failed
        return "Find calendars" if signed_in else f"Sign in to {PROVIDERS[self._kind]}"

    def focus_first(self) -> None:
        (self._id if self._who_row.isHidden() else self._who).setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        """Not sooner, since a locked keyring asks for its password."""
        super().showEvent(event)
        if not self._loaded:
            self._loaded, kind = True, self._kind
            self._activity.run(lambda ctx: (api.registration(ctx, kind), api.accounts(ctx, kind)), self._load)

    def discover(self) -> None:
        kind, for_writing, sign_in = self._kind, self._for_writing, self.signing_in(self._access)

        def work(ctx: Context) -> tuple[Registration, list[Account], list[RemoteCalendar]]:
            found = api.calendars_of(ctx, account := sign_in(ctx), for_writing)
            return api.registration(ctx, kind), sorted(api.accounts(ctx, kind), key=account.__ne__), found

        def offer(result: tuple[Registration, list[Account], list[RemoteCalendar]]) -> None:
            self._username = ""
            self._activity.banner.dismiss()
            self._load(result[:2])
            self._offer(result[2])

        self._activity.run(work, offer, "Looking for calendars…", self._after_failure)

    def signing_in(self, access: Access | None) -> Callable[[Context], Account]:
        """The worker's part. Without `access`, or after a failure, it goes through the browser in any case."""
        kind, account, show = self._kind, self._who.value(), self._address_ready.emit
        if not self._id.value():
            self._show_client(True)
        secret = (self._secret.value() or "").strip() or None
        client = Registration(id=self._id.needed("Paste the client's ID."), secret=secret, tenant=self._tenant.value())
        changed = client != self._stored
        afresh = changed or self._failed

        def work(ctx: Context) -> Account:
            if changed:
                api.register_client(ctx, kind, client)
            if access and not afresh:
                return api.with_access(ctx, account, access, show)
            return api.sign_in(ctx, account, access, show)

        return work

    def preparing(self, target: RemoteCalendar) -> Callable[[Context], list[str]]:
        account, show = self._who.value(), self._address_ready.emit
        return lambda ctx: api.allow_writing(ctx, account, target, show)

    def _load(self, known: tuple[Registration, list[Account]]) -> None:
        client, accounts = known
        self._stored, self._failed = client, False
        if client.id:
            for field, value in ((self._id, client.id), (self._secret, client.secret), (self._tenant, client.tenant)):
                field.set_value(value)
        accounts = [one for one in accounts if self._username in ("", one.username)]
        another = {} if self._username and accounts else {Account(self._kind, ""): "Another account…"}
        self._who.offer({one: one.username for one in accounts} | another)
        self._who_row.setVisible(bool(accounts))
        self._show_client(not client.id or (self._kind == "google" and not client.secret))
        self.stage_changed.emit()

    def _show_client(self, shown: bool) -> None:
        self._client.setVisible(shown)
        self._change.setVisible(not shown)

    def _after_failure(self, error: DayloomError) -> None:
        """The sign-in may have lapsed, so the next try renews it."""
        self._failed = True
        self.stage_changed.emit()

    def _open_browser(self, address: str) -> None:
        said = "Go on in your browser." if open_link(address) else "No browser opened. Paste the link into one."
        offer = ("Copy the link", lambda: QApplication.clipboard().setText(address))
        self._activity.banner.say(f"{said} If it asks for an administrator, use the iCal address.", "info", offer)


class SignInDialog(Dialog):
    """Renews an account's sign-in."""

    renewed = Signal(str, list)  # in words, and warnings

    def __init__(self, account: Account, parent: Dialog) -> None:
        super().__init__(parent.worker, f"Sign in to {PROVIDERS[account.kind]}", QSize(600, 360), parent)
        self._form = SignInForm(self.activity, account.kind, for_writing=False, username=account.username)
        title = heading(self.windowTitle(), "Afterwards Dayloom reads and writes what it has missed.")
        body = scrolling(column(title, self._form, None, spacing=L, margins=PAGE_MARGINS))
        self.lay_out(body, None, button("Cancel", self.reject), self.main_button("Sign in", self._go))

    def _go(self) -> None:
        sign_in = self._form.signing_in(None)

        def work(ctx: Context) -> tuple[Account, list[str]]:
            account = sign_in(ctx)
            return account, api.catch_up_with(ctx, account)

        self.activity.run(work, self._finish, "Signing in…")

    def _finish(self, result: tuple[Account, list[str]]) -> None:
        self.changed.emit()
        self.renewed.emit(f"Signed in as {result[0].username}.", result[1])
        self.accept()
