"""Asks which time zone to show beside the hours."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from core.domain.errors import InvalidInput
from ui.window.dialogs.fields.typed import ZoneField
from ui.window.widgets import button, column, hidden, label, named, row


class SecondZone(QWidget):
    def __init__(self, current: str, choose: Callable[[str | None], object]) -> None:
        super().__init__()
        self._choose = choose
        self._field = named(ZoneField("A city, such as New York"), "Second time zone")
        self._field.set_value(current or None)
        self._field.selectAll()
        self._field.returnPressed.connect(self._accept)
        self._advice = label("Its hours stand beside yours in the day and week views.", "small", wrap=True)
        off = button("Show none", lambda: choose(None))
        buttons = row(None, off if current else hidden(off), button("Show", self._accept, "primary"))
        self.setLayout(column(label("Second time zone", "heading"), self._field, self._advice, buttons))
        self.setFocusProxy(self._field)

    def _accept(self) -> None:
        try:
            self._choose(self._field.value())
        except InvalidInput as error:
            self._advice.setText(str(error))
