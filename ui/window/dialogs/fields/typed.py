"""Fields that are typed into. Empty means "not said", which leaves room for a placeholder."""

import datetime as dt
from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from PySide6.QtCore import Qt, QTimeZone, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit, QPlainTextEdit

from core.assistant import api
from core.domain.errors import InvalidInput
from core.domain.time import ONE_DAY, clock_at, length_text, minute_of
from ui.window import formats
from ui.window.dialogs.fields.month import pop_up_month
from ui.window.dialogs.fields.reading import read_clock, read_day
from ui.window.icons import set_glyph
from ui.window.widgets import restyle

T = TypeVar("T")
STEP_MINUTES = 15
_STEPS = {Qt.Key.Key_Up.value: 1, Qt.Key.Key_Down.value: -1}


class TypedField(QLineEdit, Generic[T]):
    committed = Signal()

    def __init__(self, placeholder: str = "", *, required: bool = False, widest: str = "") -> None:
        super().__init__()
        self._required = required
        self._given: tuple[str, T | None] = ("", None)
        self.setPlaceholderText(placeholder)
        if widest:
            self.setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, (widest, placeholder))) + 26)
        self.textEdited.connect(lambda: restyle(self, invalid=False))
        self.editingFinished.connect(self._finish)

    def value(self) -> T | None:
        shown, given = self._given
        text = self.text().strip()
        try:
            if self._required and not text:
                raise InvalidInput("This cannot be empty.")
            return given if self.text() == shown else self._read(text) if text else None
        except InvalidInput as error:
            raise self.refusal(f"{self.accessibleName()}: {error}") from None

    def needed(self, message: str) -> T:
        if (value := self.value()) is not None:
            return value
        self.setFocus()
        raise self.refusal(message)

    def typed(self) -> T | None:
        """The value so far. What cannot be read yet is None, and is not marked."""
        try:
            return self._given[1] if self.text() == self._given[0] else self._read(self.text().strip())
        except InvalidInput:
            return None

    def refusal(self, message: str) -> InvalidInput:
        """Marks the field, and gives the error to raise."""
        restyle(self, invalid=True)
        return InvalidInput(message)

    def set_value(self, value: T | None) -> None:
        text = "" if value is None else self._write(value)
        self._given = (text, value)  # before, for those who listen to the text
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(0)
        self._given = (self.text(), value)  # a line may not hold all of it
        restyle(self, invalid=False)

    def suggest(self, words: Iterable[str]) -> None:
        completer = QCompleter(sorted(set(words), key=str.casefold), self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.setCompleter(completer)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        stepped = self._step(self.typed(), _STEPS[event.key()]) if event.key() in _STEPS else None
        if stepped is None:
            super().keyPressEvent(event)
        else:
            self.selectAll()
            self.insert(self._write(stepped))  # as if typed, so that leaving the field commits it

    def _read(self, text: str) -> T:
        raise NotImplementedError

    def _write(self, value: T) -> str:
        return str(value)

    def _step(self, value: T | None, direction: int) -> T | None:
        """What the Up or Down key makes of the value."""
        return None

    def _finish(self) -> None:
        if self.text() == self._given[0]:
            return
        try:
            self.set_value(self.value())
        except InvalidInput:
            restyle(self, invalid=bool(self.text()))
        self.committed.emit()


class TextField(TypedField[str]):
    def __init__(self, placeholder: str = "", name: str = "", known: Iterable[str] | None = None) -> None:
        super().__init__(placeholder)
        self.setAccessibleName(name)
        if known is not None:
            self.suggest(known)

    def _read(self, text: str) -> str:
        return text


class ZoneField(TextField):
    def __init__(self, placeholder: str) -> None:
        self._names = [name.toStdString() for name in QTimeZone.availableTimeZoneIds()]
        super().__init__(placeholder, known=self._names)

    def _read(self, text: str) -> str:
        """Its city alone names a zone."""
        ending = "/" + text.casefold().replace(" ", "_")
        return min((name for name in self._names if f"/{name.casefold()}".endswith(ending)), key=len, default=text)


class SecretField(TextField):
    def __init__(self, placeholder: str, name: str) -> None:
        super().__init__(placeholder, name)
        self.setEchoMode(QLineEdit.EchoMode.Password)

    def value(self) -> str | None:
        return self.text() or None  # spaces can be part of a password


class TimeField(TypedField[dt.time]):
    def __init__(self, placeholder: str = "", *, required: bool = False) -> None:
        super().__init__(placeholder, required=required, widest=formats.clock(dt.time(22, 30)) + " ")
        self.near = dt.time(13, 30)  # on a 12-hour clock it decides what "5" means, until the field holds a time

    def _read(self, text: str) -> dt.time:
        return read_clock(text, (self._given[1] or self.near) if formats.twelve_hours() else None)

    def _write(self, value: dt.time) -> str:
        return formats.clock(value)

    def _step(self, value: dt.time | None, direction: int) -> dt.time:
        return dt.time(9) if value is None else clock_at(minute_of(value) + direction * STEP_MINUTES)


class LengthField(TypedField[int]):
    """In minutes."""

    def __init__(self, placeholder: str = "", *, empty: int | None = None, widest: str = "10 h 30 min") -> None:
        super().__init__(placeholder, widest=widest)
        self._empty = empty

    def value(self) -> int | None:
        minutes = super().value()
        return self._empty if minutes is None else minutes

    def _read(self, text: str) -> int:
        return api.read_length(text)

    def _write(self, value: int) -> str:
        return "" if value == self._empty else length_text(value)

    def _step(self, value: int | None, direction: int) -> int:
        return max(5, (value or 0) + direction * 5)


class NumberField(TypedField[int]):
    def __init__(self, least: int, most: int, placeholder: str = "", *, required: bool = True) -> None:
        super().__init__(placeholder, required=required, widest=f"{most}0")
        self._range = range(least, most + 1)

    def _read(self, text: str) -> int:
        if text.isdecimal() and len(text) < 10 and int(text) in self._range:
            return int(text)
        raise InvalidInput(f"Type a whole number from {self._range[0]} to {self._range[-1]}.")

    def _step(self, value: int | None, direction: int) -> int:
        return min(max((value or 0) + direction, self._range[0]), self._range[-1])


class DateField(TypedField[dt.date]):
    """Alt+Down, or its icon, opens a month to pick from."""

    def __init__(self, today: Callable[[], dt.date], placeholder: str = "", country: str | None = None) -> None:
        super().__init__(placeholder, widest="Wed 30 May 2027 –––")
        self._today = today
        self.country = country  # whose holidays and working days count
        pick = QAction("Pick a date", self)
        set_glyph(pick, "calendar")
        pick.triggered.connect(self._open_month)
        self.addAction(pick, QLineEdit.ActionPosition.TrailingPosition)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._open_month()
        else:
            super().keyPressEvent(event)

    def _read(self, text: str) -> dt.date:
        return read_day(text, self._today(), self.country)

    def _write(self, value: dt.date) -> str:
        return f"{formats.short_day(value)} {value.year}"

    def _step(self, value: dt.date | None, direction: int) -> dt.date:
        return value + direction * ONE_DAY if value else self._today()

    def _open_month(self) -> None:
        pop_up_month(self, self.typed() or self._today(), self._today(), self._pick)

    def _pick(self, day: dt.date) -> None:
        self.set_value(day)
        self.committed.emit()


class NotesField(QPlainTextEdit):
    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setTabChangesFocus(True)
        self.document().setDocumentMargin(2)
        self.setFixedHeight(3 * self.fontMetrics().lineSpacing() + 20)

    def value(self) -> str:
        return self.toPlainText()

    def set_value(self, value: str) -> None:
        self.setPlainText(value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.committed.emit()
