"""An item's least and greatest length, as one sentence: "1 h, exactly", "30 min up to 45 min"."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.typed import LengthField
from ui.window.widgets import row


class LengthRangeField(QWidget):
    committed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.first, self._second = LengthField("Leave it to Dayloom", widest="1 h 30 min (assumed)"), LengthField()
        self._how = ChoiceField({"exact": "exactly", "least": "or more", "most": "or less", "range": "up to"})
        self.setLayout(row(self.first, self._how, self._second, None))
        self.first.textChanged.connect(self._show_parts)
        self._how.committed.connect(self._show_parts)
        for part in (self.first, self._how, self._second):
            part.committed.connect(self.committed)

    def setAccessibleName(self, name: str, /) -> None:
        self.first.setAccessibleName(name)
        self._how.setAccessibleName(f"{name} is meant")
        self._second.setAccessibleName(f"Greatest {name.lower()}")

    def value(self) -> tuple[int | None, int | None]:
        first, how = self.first.value(), self._how.value()
        if first is None or how == "exact":
            return first, first
        return (None, first) if how == "most" else (first, self._second.value() if how == "range" else None)

    def set_value(self, value: tuple[int | None, int | None]) -> None:
        least, most = value
        how = "exact" if least == most else "most" if least is None else "least" if most is None else "range"
        self._how.set_value(how)
        self.first.set_value(least or most)
        self._second.set_value(most if how == "range" else None)
        self._show_parts()

    def _show_parts(self) -> None:
        self._how.setVisible(bool(self.first.text()))
        self._second.setVisible(bool(self.first.text()) and self._how.value() == "range")
