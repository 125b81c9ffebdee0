"""What the pages of the settings share. A change is stored as soon as it is made."""

from collections.abc import Callable
from typing import Any, ClassVar, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget
from shiboken6 import isValid

from core.assistant.api import Context, change_settings, last_step, undo
from core.domain.errors import StaleState
from core.domain.state import State
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.parts import heading
from ui.window.theme import M
from ui.window.widgets import Part, button, column

T = TypeVar("T")
CAPTION_WIDTH = 150


class Page(QWidget):
    title: ClassVar[str]
    glyph: ClassVar[str]
    stored = Signal()

    def __init__(self, dialog: Dialog) -> None:
        super().__init__()
        self.dialog = dialog
        self.activity, self.read = dialog.activity, dialog.read
        self.state = State()  # as last shown
        self._settings: Form | None = None
        self._forms: dict[Form, Callable[[dict[Any, Any]], object]] = {}

    def lay_out(self, explanation: str, *parts: Part) -> None:
        self.setLayout(column(heading(self.title, explanation), *parts, None, spacing=M, margins=PAGE_MARGINS))

    def watch(self, form: Form, store: Callable[[dict[Any, Any]], object]) -> Form:
        """`store` gets each change that the user makes in it."""
        form.committed.connect(self.save_in_place)
        self._forms[form] = store
        return form

    def settings_form(self) -> Form:
        """Its fields are bound to the names of settings."""
        self._settings = self.watch(Form(CAPTION_WIDTH), self._change_settings)
        return self._settings

    def adder(self, add: Callable[[], object], *fields: QLineEdit) -> QPushButton:
        """An Add button, which Enter in any of the fields presses too."""
        result = button("Add", lambda: self.dialog.attempt(add), glyph="plus")
        for field in fields:
            field.returnPressed.connect(result.click)
        return result

    def show_state(self, state: State) -> None:
        """Called when the page comes into view and after every change, so it must keep what is being typed."""
        self.state = state
        if self._settings:
            self._settings.load(vars(state.settings))

    def save(self) -> None:
        """Stores what can be read, then raises `InvalidInput` for what cannot."""
        self._forms = {form: store for form, store in self._forms.items() if isValid(form)}  # rows come and go
        for form, store in self._forms.items():
            if changes := form.take_changes():
                store(changes)
        for form in self._forms:
            form.changes()

    def save_in_place(self) -> None:
        self.dialog.attempt(self.save)

    def store(
        self, work: Callable[[Context], T], on_done: Callable[[T], object] | None = None, doing: str | None = None
    ) -> None:
        def done(result: T) -> None:
            self.stored.emit()
            if on_done:
                on_done(result)

        self.activity.run(work, done, doing)

    def remove(self, work: Callable[[Context], Any], said: str) -> None:
        """Asks nothing first, and offers to take it back."""

        def removed(ctx: Context) -> str | None:
            work(ctx)
            return last_step(ctx)

        self.save_in_place()
        self.store(removed, lambda step: self.activity.banner.say(said, "good", ("Undo", lambda: self._undo(step))))

    def _change_settings(self, changes: dict[str, Any]) -> None:
        self.store(lambda ctx: change_settings(ctx, changes), self.activity.warn)

    def _undo(self, step: str | None) -> None:
        def taken_back(ctx: Context) -> list[str]:
            if last_step(ctx) != step:
                raise StaleState("Something else has changed since. Use Undo in the main window, step by step.")
            return undo(ctx).warnings

        self.store(taken_back, self.activity.warn)
