"""Times to offer for a meeting, as text for an e-mail."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from core.assistant.api import USUAL_MEETING_MINUTES, FreeTimes, free_times
from core.domain.errors import DayloomError
from core.domain.time import ONE_DAY
from ui.window import formats
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import DateField, LengthField, ZoneField
from ui.window.widgets import Grow, button, column, label, named
from ui.window.worker import Worker

_MEANING = "Flexible blocks would make way, and no deadline would suffer."


class FreeTimesDialog(Dialog):
    def __init__(self, worker: Worker, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Find a time", QSize(580, 480), parent)
        form = Form()
        self._length = form.bind("minutes", "Length", LengthField())
        self._first = form.bind("first", "First day", DateField(self.today))
        self._last = form.bind("last", "Last day", DateField(self.today))
        self._place = form.bind("place", "Their time zone", ZoneField("The same as yours, or a city such as New York"))
        form.add("Length", self._length, None)
        form.add("Days", self._first, "to", self._last, None)
        form.add("Their time zone", self._place)
        self._length.set_value(USUAL_MEETING_MINUTES)
        self._first.set_value(self.today())
        self._last.set_value(self.today() + 6 * ONE_DAY)
        self._text = named(QPlainTextEdit(tabChangesFocus=True), "Free times")
        self._remark = label("", "small", wrap=True)
        self._asked: object = None
        self._looking = self._copy_when_found = False
        body = column(form, Grow(self._text), self._remark, margins=PAGE_MARGINS)
        self.lay_out(body, None, button("Close", self.reject), self.main_button("Copy", self._copy))
        form.committed.connect(lambda: self.attempt(self._look))
        self._look()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter in a field shows its times, which should be seen before they are copied."""
        plain_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        plain_enter &= not event.modifiers() & Qt.KeyboardModifier.ControlModifier
        if not (plain_enter and isinstance(self.focusWidget(), QLineEdit)):
            super().keyPressEvent(event)

    def _look(self) -> None:
        first = self._first.value() or self.today()
        stop = (self._last.value() or first) + ONE_DAY
        asked = first, stop, self._length.value() or USUAL_MEETING_MINUTES, self._place.value()
        if asked != self._asked:
            self._asked, self._looking = asked, True
            self._text.clear()
            self._text.setPlaceholderText("Looking…")
            self.worker.submit(lambda ctx: free_times(ctx, *asked), self._show, self._fail, owner=self, key="free")

    def _show(self, found: FreeTimes) -> None:
        self._looking = False
        self._text.setPlainText(formats.localised(found.text))
        self._text.setPlaceholderText("None of your working hours can be spared on these days.")
        self._remark.setText(formats.localised(f"{_MEANING} {found.remark}") if found.slots else "")
        if self._copy_when_found:
            self._copy()

    def _fail(self, error: DayloomError) -> None:
        self._asked, self._looking, self._copy_when_found = None, False, False
        self._text.setPlaceholderText("")
        self._remark.clear()
        self.activity.banner.show_error(error)

    def _copy(self) -> None:
        self._look()
        self._copy_when_found = self._looking
        if text := self._text.toPlainText():
            QGuiApplication.clipboard().setText(text)
            self.accept()
