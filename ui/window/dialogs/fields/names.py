"""A list of names, any of which may hold a comma."""

from collections.abc import Iterable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.window.dialogs.fields.typed import TextField
from ui.window.theme import XS, S
from ui.window.widgets import ElidedLabel, Grow, closer, column, frame, row


class NamesField(QWidget):
    """Enter adds what is typed. What is typed and not yet added counts too."""

    committed = Signal()

    def __init__(self, placeholder: str, known: Iterable[str] = ()) -> None:
        super().__init__()
        self._names: tuple[str, ...] = ()
        self._pills: dict[str, QWidget] = {}
        self._input, self._added = TextField(placeholder, known=known), column(spacing=XS)
        self.setLayout(column(self._input, self._added, spacing=XS))

    def setAccessibleName(self, name: str, /) -> None:
        self._input.setAccessibleName(name)

    def value(self) -> tuple[str, ...]:
        typed = self._input.value()
        return (*self._names, typed) if typed and typed not in self._names else self._names

    def set_value(self, value: Sequence[str]) -> None:
        self._input.set_value(None)
        self._show(tuple(value))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self._input.value():
            self.set_value(self.value())
            self.committed.emit()
        else:
            super().keyPressEvent(event)

    def _show(self, names: tuple[str, ...]) -> None:
        """A name that stays keeps its row, and so what is typed beside it."""
        self._names = names
        for name in self._pills.keys() - set(names):
            pill = self._pills.pop(name)
            self._added.removeWidget(pill)
            pill.hide()
            pill.deleteLater()
            self._forget(name)
        for place, name in enumerate(dict.fromkeys(names)):
            if name not in self._pills:
                remove = closer(f"Remove {name}", partial(self._remove, name))
                parts = row(Grow(ElidedLabel(name)), *self._beside(name), remove, margins=(S + 2, 1, 2, 1))
                self._pills[name] = frame(parts, "info")
                self._added.insertWidget(place, self._pills[name])

    def _beside(self, name: str) -> list[QWidget]:
        return []

    def _forget(self, name: str) -> None:
        """Its row is gone."""

    def _remove(self, name: str) -> None:
        self._input.setFocus()
        self._show(tuple(other for other in self._names if other != name))
        self.committed.emit()
