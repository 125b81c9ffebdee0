"""Adds a calendar to read: a subscription, a file, a folder or an account."""

from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QLayout, QWidget

from core.assistant.api import Context, ImportResult, connect_account, import_source
from core.domain.account import PROVIDERS
from core.domain.remote import is_address
from core.domain.text import counted, listed
from ui.window.dialogs.account import ACCOUNT_KINDS, AccountForm, AccountPage
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.choices import Segments
from ui.window.dialogs.fields.typed import TextField
from ui.window.dialogs.parts import heading, hints, note
from ui.window.dialogs.sign_in import SignInForm
from ui.window.dialogs.words import CALENDAR_FILES
from ui.window.theme import L
from ui.window.widgets import button, column, holder, named, row, scrolling
from ui.window.worker import Worker

_WAYS = {"feed": "Address", "file": "File or folder"} | ACCOUNT_KINDS
_ADDRESS_HINTS = {
    "Google Calendar": "Settings › your calendar › Integrate calendar › Secret address in iCal format",
    "Outlook": "Settings › Calendar › Shared calendars › Publish a calendar › the ICS link",
    "Apple iCloud": "Share the calendar › Public Calendar › Copy Link. CalDAV keeps it private.",
}
_FILE_HINTS = {
    "Google Calendar": "Settings › Import & export › Export. The zip can be added as it is.",
    "Outlook": "File › Save Calendar",
    "Apple Calendar": "File › Export › Export…",
}


class AddCalendarDialog(Dialog):
    added = Signal(str, list)  # what came in, in words, and warnings about it

    def __init__(self, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Add a calendar", QSize(660, 600), parent)
        self._way = named(Segments(_WAYS, ("link", "file", "cloud", "cloud", "cloud")), "From")
        self._way.set_value("feed")
        self._way.committed.connect(self._change_way)
        self._address, self._path = TextField("https://… or webcal://…", "Address"), TextField("calendar.ics", "Path")
        self._accounts: dict[str, AccountPage] = {
            **{kind: SignInForm(self.activity, kind, for_writing=False) for kind in PROVIDERS},
            "caldav": AccountForm(self.activity, for_writing=False),
        }
        for account in self._accounts.values():
            account.stage_changed.connect(self._name_button)
        self._pages = {"feed": holder(self._feed_page()), "file": holder(self._file_page()), **self._accounts}
        title = heading("Add a calendar", "Dayloom plans around its meetings, and never changes them.")
        body = column(title, row(self._way, None), *self._pages.values(), None, spacing=L, margins=PAGE_MARGINS)
        self._main, self._cancel = self.main_button("Add", self._go), button("Cancel", self.reject)
        self.lay_out(scrolling(body), None, self._cancel, self._main)
        self.activity.waiting.connect(self._way.setDisabled)
        self._change_way()

    def _feed_page(self) -> QLayout:
        remark = note("It stays current by itself. Keep the address secret: whoever has it can read the calendar.")
        return column(self._address, remark, hints("Where to find the address", _ADDRESS_HINTS))

    def _file_page(self) -> QLayout:
        file = button("File…", lambda: self.pick_path("Choose a calendar", CALENDAR_FILES, self._picked), glyph="file")
        folder = button("Folder…", lambda: self.pick_path("Choose a folder", None, self._picked), glyph="folder")
        remark = note(
            "An .ics file, a zip of them, or a folder such as a vdir. Or tasks: a Todoist CSV,"
            " a Taskwarrior export, a todo.txt or a Markdown checklist. It is read again when it changes."
        )
        return column(row(self._path, file, folder), remark, hints("How to export one", _FILE_HINTS))

    def _change_way(self) -> None:
        way, focused = self._way.value(), self.focusWidget()
        for name, page in self._pages.items():
            page.setVisible(name == way)
        self.activity.banner.dismiss()
        self._name_button()
        if not focused or not self._way.isAncestorOf(focused):  # arrow keys stay on the ways
            if way in self._accounts:
                self._accounts[way].focus_first()
            else:
                (self._address if way == "feed" else self._path).setFocus()

    def _name_button(self) -> None:
        account = self._accounts.get(self._way.value())
        self._main.setText(account.first_step if account and not account.discovered else "Add")

    def _picked(self, path: Path) -> None:
        self._path.set_value(str(path))
        self.attempt(self._go)

    def _go(self) -> None:
        if self._way.value() == "feed":
            address = self._address.needed("Paste the calendar's address.").strip('"')
            is_path = address.startswith(("~", "/")) or PureWindowsPath(address).is_absolute()
            self._import(address if is_path or is_address(address) else f"webcal://{address}")
        elif self._way.value() == "file":
            self._import(self._path.needed("Choose a file or a folder.").strip('"'))  # Windows copies paths in quotes
        elif not (account := self._accounts[self._way.value()]).discovered:
            account.discover()
        else:
            calendars, password = account.chosen(), account.password()
            self._read(lambda ctx: connect_account(ctx, calendars, password), in_steps=len(calendars) > 1)

    def _import(self, location: str) -> None:
        self._read(lambda ctx: [import_source(ctx, location)])

    def _read(self, work: Callable[[Context], list[ImportResult]], in_steps: bool = False) -> None:
        """Work in steps may have stored some calendars before it fails."""
        self.activity.run(work, self._finish, "Reading…", (lambda _: self.changed.emit()) if in_steps else None)

    def _finish(self, results: list[ImportResult]) -> None:
        events, todos = sum(one.source.events for one in results), sum(len(one.source.todos) for one in results)
        amounts = listed([counted(events, "event"), *([counted(todos, "ToDo")] if todos else [])])
        summary = f"Added {listed([one.source.name for one in results])}, with {amounts}."
        warnings = [warning for one in results for warning in one.source.warnings]
        self.changed.emit()
        self.added.emit(summary, warnings)
        if warnings and self.isVisible() and not isinstance(self.parent(), Dialog):  # a dialog says it itself
            self.activity.report(summary, warnings)
            self._cancel.setText("Close")
            self._cancel.setFocus()
        else:
            self.accept()
