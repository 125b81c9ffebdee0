"""Fields for a range: of lengths, or from one time of day to another, which may be after midnight."""

import datetime as dt

from PySide6.QtWidgets import QLabel

from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, clock_at, minute_of, minutes_between
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.form import Composite
from ui.window.dialogs.fields.typed import LengthField, TimeField
from ui.window.theme import XS
from ui.window.widgets import hidden, label, named, row


class LengthRangeField(Composite):
    """The least and the greatest as one sentence: "1 h, exactly", "30 min up to 45 min"."""

    def __init__(self) -> None:
        super().__init__()
        self._first, self._second = LengthField("Leave it to Dayloom", widest="1 h 30 min (assumed)"), LengthField()
        self._how = ChoiceField({"exact": "exactly", "least": "or more", "most": "or less", "range": "up to"})
        names = {self._first: "{}", self._how: "{} is meant", self._second: "Greatest length"}
        self._first.textChanged.connect(self._show_parts)
        self._how.committed.connect(self._show_parts)
        self.compose(row(*names, None), names)

    def setPlaceholderText(self, text: str) -> None:
        self._first.setPlaceholderText(text)

    def value(self) -> tuple[int | None, int | None]:
        first, how = self._first.value(), self._how.value()
        if first is None or how == "exact":
            return first, first
        return (None, first) if how == "most" else (first, self._second.value() if how == "range" else None)

    def set_value(self, value: tuple[int | None, int | None]) -> None:
        least, most = value
        how = "exact" if least == most else "most" if least is None else "least" if most is None else "range"
        self._how.set_value(how)
        self._first.set_value(least or most)
        self._second.set_value(most if how == "range" else None)
        self._show_parts()

    def _show_parts(self) -> None:
        self._how.setVisible(bool(self._first.text()))
        self._second.setVisible(bool(self._first.text()) and self._how.value() == "range")


class ClockRangeField(Composite):
    def __init__(self) -> None:
        super().__init__()
        self._start, self._end = TimeField(required=True), TimeField(required=True)
        line = row(self._start, "–", self._end, overnight_mark(self._start, self._end), spacing=XS)
        self.compose(line, {self._start: "{} from", self._end: "{} until"})
        self.setFocusProxy(self._start)

    def value(self) -> ClockRange:
        return ClockRange(self._start.value() or MIDNIGHT, self._end.value() or MIDNIGHT)

    def set_value(self, value: ClockRange) -> None:
        self._start.set_value(value.start)
        self._end.set_value(value.end)


def overnight_mark(start: TimeField, end: TimeField) -> QLabel:
    """Shows while the end is on the next day."""
    mark = hidden(named(label("+1", "small", tone="accent_text"), "on the next day"))
    mark.setToolTip("It ends on the next day")

    def follow() -> None:
        first, last = start.typed(), end.typed()
        mark.setVisible(first is not None and last is not None and MIDNIGHT < last <= first)
        if first is not None:
            end.near = clock_at(minute_of(first) + 6 * 60)

    for field in (start, end):
        field.textChanged.connect(follow)
    return mark


def keep_length(start: TimeField, end: TimeField) -> None:
    """A new start moves the end along, until the user types an end."""
    former: dt.time | None = None
    tied = True

    def remember() -> None:
        nonlocal former
        former = start.typed() or former

    def move() -> None:
        first, last = start.typed(), end.typed()
        if tied and former and first and last:
            end.set_value(clock_at(minute_of(first) + minutes_between(former, last)))

    def untie() -> None:
        nonlocal tied
        tied = False

    start.textEdited.connect(move)  # Qt sends it before `textChanged`
    start.textChanged.connect(remember)
    end.textEdited.connect(untie)
