"""From one time of day to another, which may be after midnight."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from core.model.errors import InvalidInput
from core.model.sense import ClockRange
from core.model.time import MIDNIGHT
from ui.window.dialogs.fields.typed import TimeField
from ui.window.theme import XS
from ui.window.widgets import label, row


class ClockRangeField(QWidget):
    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._start, self._end = TimeField(required=True), TimeField(required=True)
        self._overnight = label("+1", "small", tone="accent_text")
        self._overnight.setToolTip("It ends on the next day")
        self._overnight.setAccessibleName("on the next day")
        self.setLayout(row(self._start, label("–", "muted"), self._end, self._overnight, spacing=XS))
        self.setFocusProxy(self._start)
        for part in (self._start, self._end):
            part.committed.connect(self._mark_overnight)
            part.committed.connect(self.committed)

    def setAccessibleName(self, name: str, /) -> None:
        self._start.setAccessibleName(f"{name} from")
        self._end.setAccessibleName(f"{name} until")

    def value(self) -> ClockRange:
        return ClockRange(self._start.value() or MIDNIGHT, self._end.value() or MIDNIGHT)

    def set_value(self, value: ClockRange) -> None:
        self._start.set_value(value.start)
        self._end.set_value(value.end)
        self._mark_overnight()

    def _mark_overnight(self) -> None:
        try:
            start, end = self.value()
        except InvalidInput:
            return
        self._overnight.setVisible(MIDNIGHT < end <= start)
