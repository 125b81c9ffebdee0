"""From one time of day to another, which may be after midnight."""

import datetime as dt

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLabel, QWidget

from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, clock_at, minute_of, minutes_between
from ui.window.dialogs.fields.typed import TimeField
from ui.window.theme import XS
from ui.window.widgets import label, row


class ClockRangeField(QWidget):
    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._start, self._end = TimeField(required=True), TimeField(required=True)
        mark = overnight_mark(self._start, self._end)
        self.setLayout(row(self._start, label("–", "muted"), self._end, mark, spacing=XS))
        self.setFocusProxy(self._start)
        for part in (self._start, self._end):
            part.committed.connect(self.committed)

    def setAccessibleName(self, name: str, /) -> None:
        self._start.setAccessibleName(f"{name} from")
        self._end.setAccessibleName(f"{name} until")

    def value(self) -> ClockRange:
        return ClockRange(self._start.value() or MIDNIGHT, self._end.value() or MIDNIGHT)

    def set_value(self, value: ClockRange) -> None:
        self._start.set_value(value.start)
        self._end.set_value(value.end)


def overnight_mark(start: TimeField, end: TimeField) -> QLabel:
    """Shows while the end is on the next day."""
    mark = label("+1", "small", tone="accent_text")
    mark.setToolTip("It ends on the next day")
    mark.setAccessibleName("on the next day")
    mark.hide()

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
