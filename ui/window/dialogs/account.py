"""Finding an account's calendars and choosing among them, and the login to a CalDAV account."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QAbstractButton, QCheckBox, QRadioButton, QWidget

from core.assistant.api import Context, discover_calendars
from core.domain.account import PROVIDERS
from core.domain.errors import InvalidInput
from core.domain.remote import RemoteCalendar
from ui.window.dialogs.activity import ActivityBar
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import SecretField, TextField
from ui.window.dialogs.parts import hints, section
from ui.window.widgets import clear, column, hidden, holder, named, unmnemonic

ACCOUNT_KINDS = {str(kind): name for kind, name in PROVIDERS.items()} | {"caldav": "CalDAV account"}
_HINTS = {
    "Apple iCloud": "caldav.icloud.com, with an app-specific password from account.apple.com",
    "Nextcloud": "Your server's address, followed by /remote.php/dav",
}
_ROLES = {"own": " (a separate one, which colleagues do not see)", "main": " (the main one, which colleagues see)"}


class AccountPage(QWidget):
    """For writing, one calendar is chosen among those that take the plan. For reading, any number."""

    stage_changed = Signal()
    _hints: QWidget  # gives way to the calendars

    def __init__(self, activity: ActivityBar, *, for_writing: bool) -> None:
        super().__init__()
        self._activity, self._for_writing = activity, for_writing
        self._found: dict[QAbstractButton, RemoteCalendar] = {}
        self._choices = column()
        self._result = hidden(holder(section("Write to" if for_writing else "Calendars to read", self._choices)))
        activity.waiting.connect(self.setDisabled)

    @property
    def discovered(self) -> bool:
        return bool(self._found)

    @property
    def first_step(self) -> str:
        """Names the button that calls `discover`."""
        return "Find calendars"

    def focus_first(self) -> None:
        raise NotImplementedError

    def discover(self) -> None:
        raise NotImplementedError

    def password(self) -> str | None:
        """None: the one in the keyring, if the account has one."""
        return None

    def preparing(self, target: RemoteCalendar) -> Callable[[Context], list[str]]:
        """What the worker must do before it writes there. That returns warnings."""
        return lambda _: []

    def chosen(self) -> list[RemoteCalendar]:
        if calendars := [calendar for choice, calendar in self._found.items() if choice.isChecked()]:
            return calendars
        raise InvalidInput("Choose a calendar.")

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
            remark = _ROLES.get(calendar.role, "") if self._for_writing else "" if calendar.takes_events else " (ToDos)"
            choice = named(kind(unmnemonic(calendar.name + remark)), calendar.name)
            choice.setChecked(not self._for_writing or len(calendars) == 1 or calendar.role == "own")
            choice.setMinimumWidth(1)
            self._choices.addWidget(choice)
            self._found[choice] = calendar
        self._result.setVisible(bool(calendars))
        self._hints.setVisible(not calendars)
        self.stage_changed.emit()


class AccountForm(AccountPage):
    def __init__(self, activity: ActivityBar, *, for_writing: bool) -> None:
        super().__init__(activity, for_writing=for_writing)
        self.server, self.username = TextField("caldav.example.org", "Server"), TextField(name="User name")
        self._password = SecretField("Kept in your system's keyring", "Password")
        form = Form()
        for field in (self.server, self.username, self._password):
            form.add(field.accessibleName(), field)
            field.textEdited.connect(lambda: self._show([]))
        self._hints = hints("Which server", _HINTS)
        self.setLayout(column(form, self._hints, self._result))

    def focus_first(self) -> None:
        self.server.setFocus()

    def password(self) -> str | None:
        return self._password.value()

    def discover(self) -> None:
        server = self.server.needed("Type the server's address.")
        login = self.username.needed("Type the account's user name."), self.password()
        self._activity.run(lambda ctx: discover_calendars(ctx, server, *login), self._offer, "Looking for calendars…")
