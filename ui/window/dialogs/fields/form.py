"""Lays out labelled fields, and knows which of them the user has changed."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any, ClassVar, Protocol, TypeVar, cast

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLayout, QWidget

from core.domain.errors import InvalidInput
from ui.window.dialogs.parts import note
from ui.window.theme import XS, M, S
from ui.window.widgets import Part, column, holder, label, row

LINE_HEIGHT = 30
Key = str | tuple[str, ...]


class Field(Protocol):
    committed: ClassVar[Signal]  # the user has finished a change

    def value(self) -> Any:
        """Raises `InvalidInput` if what is typed cannot be read."""

    def set_value(self, value: Any) -> None: ...

    def setAccessibleName(self, name: str, /) -> None: ...


F = TypeVar("F", bound=Field)


class Composite(QWidget):
    """A field that is made of others."""

    committed = Signal()

    def compose(self, layout: QLayout, parts: Mapping[Any, str]) -> None:
        """Each part comes with its accessible name, in which "{}" stands for the name of the whole."""
        self._parts = parts
        self.setLayout(layout)
        for part in parts:
            part.committed.connect(self.committed)

    def setAccessibleName(self, name: str, /) -> None:
        for part, pattern in self._parts.items():
            part.setAccessibleName(pattern.format(name))


class Form(QWidget):
    committed = Signal()

    def __init__(self, caption_width: int = 0) -> None:
        super().__init__()
        self.fields: dict[Key, Field] = {}
        self._loaded: dict[Key, Any] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(M)
        self._grid.setVerticalSpacing(S)
        self._grid.setColumnMinimumWidth(0, caption_width)
        self._grid.setColumnStretch(1, 1)

    def bind(self, key: Key, name: str, field: F) -> F:
        """A field with several keys has a tuple for its value."""
        self.fields[key] = field
        field.setAccessibleName(name)
        field.committed.connect(self.committed)  # type: ignore[call-overload]
        return field

    def add(self, caption: str, *parts: Part, hint: str = "") -> tuple[QWidget, QWidget]:
        """One row. Gives its two halves, to show or hide it."""
        line = row(*parts)
        content = holder(column(line, note(hint), spacing=XS, margins=(0, 0, 0, S)) if hint else line)
        title = label(caption)
        title.setFixedHeight(max(LINE_HEIGHT, title.sizeHint().height()))
        if not hint:
            content.setMinimumHeight(LINE_HEIGHT)
        number = self._grid.rowCount()
        self._grid.addWidget(title, number, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(content, number, 1)
        return title, content

    def add_field(self, key: Key, caption: str, field: F, *rest: Part, hint: str = "", name: str = "") -> F:
        """A row that begins with a field, which has the caption for its name unless it is given another."""
        self.add(caption, cast(QWidget, self.bind(key, name or caption, field)), *rest, hint=hint)
        return field

    def add_line(self, *parts: Part) -> None:
        """A row without a caption, across the whole width."""
        self._grid.addLayout(row(*parts), self._grid.rowCount(), 0, 1, 2)

    def load(self, values: Mapping[str, Any]) -> None:
        """Fields that the user has changed since the last load keep what they hold."""
        for key, field in self.fields.items():
            if key not in self._loaded or not self._is_changed(key):
                field.set_value(values[key] if isinstance(key, str) else tuple(values[name] for name in key))
                self._loaded[key] = field.value()

    def changes(self) -> dict[str, Any]:
        """Judged by what a field held once loaded, so a value that it cannot show exactly still stays as it is."""
        return self._by_name({key: self.fields[key].value() for key in self.fields if self._is_changed(key)})

    def values(self) -> dict[str, Any]:
        return self._by_name({key: field.value() for key, field in self.fields.items()})

    def take_changes(self) -> dict[str, Any]:
        """Those that can be read. From now on they count as loaded."""
        taken = {}
        for key in filter(self._is_changed, self.fields):
            with suppress(InvalidInput):
                taken[key] = self._loaded[key] = self.fields[key].value()
        return self._by_name(taken)

    @staticmethod
    def _by_name(values: Mapping[Key, Any]) -> dict[str, Any]:
        named: dict[str, Any] = {}
        for key, value in values.items():
            named |= {key: value} if isinstance(key, str) else dict(zip(key, value, strict=True))
        return named

    def _is_changed(self, key: Key) -> bool:
        try:
            return bool(self.fields[key].value() != self._loaded[key])
        except InvalidInput:
            return True
