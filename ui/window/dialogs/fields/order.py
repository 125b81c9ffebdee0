"""What an item comes after and before, each name with its wait."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.assistant import api
from core.domain.item import Wait
from ui.window.dialogs.fields.choices import SwitchField
from ui.window.dialogs.fields.names import NamesField
from ui.window.dialogs.fields.typed import TypedField

KEYS = ("after", "needs", "before", "waits", "each")
Order = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...], tuple[Wait, ...], str | None]


class WaitField(TypedField[Wait]):
    def __init__(self, name: str) -> None:
        super().__init__("Any wait", widest="about 1 h 30 min")
        self.setAccessibleName(f"Wait for {name}")
        self.setToolTip("Such as 2 h, 1-2 h, at least 3 days, within 30 min, or right.")

    def _read(self, text: str) -> Wait:
        return api.read_wait(text)

    def _write(self, value: Wait) -> str:
        return value.text


class LinksField(NamesField):
    def __init__(self, placeholder: str, known: Iterable[str], repeats: bool) -> None:
        super().__init__(placeholder, known)
        self._repeats = repeats
        self.waits: dict[str, WaitField] = {}
        self.each: dict[str, SwitchField] = {}

    def _beside(self, name: str) -> list[QWidget]:
        self.waits[name] = wait = WaitField(name)
        self.each[name] = each = SwitchField("Each time")
        each.setAccessibleName(f"Each time for {name}")
        each.setToolTip("It is due once for every event of this name.")
        each.clicked.connect(lambda: self._only(each))
        wait.setMinimumHeight(wait.sizeHint().height())
        wait.committed.connect(self.committed)
        each.committed.connect(self.committed)
        return [wait, each] if self._repeats else [wait]

    def _only(self, chosen: SwitchField) -> None:
        for one in self.each.values():
            one.set_value(one is chosen and chosen.value())

    def _forget(self, name: str) -> None:
        del self.waits[name], self.each[name]


class OrderField(QObject):
    """One value in three rows, since the waits of all are one list."""

    committed = Signal()

    def __init__(self, known: Sequence[str], repeats: bool, parent: QWidget) -> None:
        super().__init__(parent)
        anything = "A ToDo, a habit or a meeting"
        hints = {"After": anything, "Waits for": "What must be planned or done first", "Before": anything}
        self.rows = {caption: LinksField(hint, known, repeats) for caption, hint in hints.items()}
        for field in self.rows.values():
            field.committed.connect(self.committed)

    def setAccessibleName(self, _: str, /) -> None:
        for caption, field in self.rows.items():
            field.setAccessibleName(caption)

    def value(self) -> Order:
        rows = self.rows.values()
        after, needs, before = (field.value() for field in rows)
        typed = ((name, one.value()) for field in rows for name, one in field.waits.items())
        each = (name for field in rows for name, switch in field.each.items() if switch.value())
        return after, needs, before, tuple(wait._replace(name=name) for name, wait in typed if wait), next(each, None)

    def set_value(self, value: Order) -> None:
        waits = {wait.name: wait for wait in value[3]}
        for field, names in zip(self.rows.values(), value[:3], strict=True):
            field.set_value(names)
            for name in field.waits:
                field.waits[name].set_value(waits.get(name))
                field.each[name].set_value(name == value[4])
