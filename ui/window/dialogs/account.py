"""Signing in to a CalDAV account to see which calendars it has."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QWidget

from core.assistant.api import discover_calendars
from core.domain.errors import InvalidInput
from core.domain.remote import RemoteCalendar
from ui.window.dialogs.activity import ActivityBar
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import SecretField, TextField
from ui.window.dialogs.parts import hints, section
from ui.window.widgets import clear, column, hidden, holder, named, unmnemonic

_HINTS = {
    "Apple iCloud": "caldav.icloud.com, with an app-specific password from account.apple.com",
    "Nextcloud": "Your server's address, followed by /remote.php/dav",
    "Google and Outlook": "They take no CalDAV password, and can only be read, by their address.",
}


class Login(NamedTuple):
    username: str
    password: str | None  # None: the one in the keyring


class AccountForm(QWidget):
    stage_changed = Signal()

    def __init__(self, activity: ActivityBar, *, for_writing: bool) -> None:
        """For writing, one calendar is chosen among those that take events. For reading, any number."""
        super().__init__()
        self._activity, self._for_writing = activity, for_writing
        self._found: dict[QAbstractButton, RemoteCalendar] = {}
        self.server, self.username = TextField("caldav.example.org", "Server"), TextField(name="User name")
        self._password = SecretField("Kept in your system's keyring", "Password")
        form = Form()
        for field in (self.server, self.username, self._password):
            form.add(field.accessibleName(), field)
            field.textEdited.connect(lambda: self._show([]))
        self._hints, self._choices = hints("Which server", _HINTS), column()
        self._result = hidden(holder(section("Write to" if for_writing else "Calendars to read", self._choices)))
        self.setLayout(column(form, self._hints, self._result))
        activity.waiting.connect(self.setDisabled)

    @property
    def discovered(self) -> bool:
        return bool(self._found)

    def login(self) -> Login:
        return Login(self.username.needed("Type the account's user name."), self._password.value())

    def chosen(self) -> list[RemoteCalendar]:
        if calendars := [calendar for choice, calendar in self._found.items() if choice.isChecked()]:
            return calendars
        raise InvalidInput("Choose a calendar.")

    def discover(self) -> None:
        server, login = self.server.needed("Type the server's address."), self.login()
        self._activity.run(lambda ctx: discover_calendars(ctx, server, *login), self._offer, "Looking for calendars…")

    def _offer(self, calendars: list[RemoteCalendar]) -> None:
        usable = [calendar for calendar in calendars if calendar.takes_plan or not self._for_writing]
        self._show(usable)
        if usable:
            next(iter(self._found)).setFocus()
        else:
            self._activity.banner.say("The account has no calendar for events that you may edit.", "warning")

    def _show(self, calendars: list[RemoteCalendar]) -> None:
        kind: Callable[[str], QAbstractButton] = QRadioButton if self._for_writing else QCheckBox
        clear(self._choices)
        self._found = {}
        for calendar in calendars:
            choice = named(
                kind(unmnemonic(calendar.name + ("" if calendar.takes_events else " (ToDos)"))), calendar.name
            )
            choice.setChecked(not self._for_writing or len(calendars) == 1)
            choice.setMinimumWidth(1)
            self._choices.addWidget(choice)
            self._found[choice] = calendar
        self._result.setVisible(bool(calendars))
        self._hints.setVisible(not calendars)
        self.stage_changed.emit()
