"""Buttons whose words may be long or many."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QVBoxLayout, QWidget

from ui.window.painting import wrapped
from ui.window.theme import XS
from ui.window.widgets import button, column, row, unmnemonic


def flowing(parts: Sequence[QWidget], width: int) -> QVBoxLayout:
    """In as many rows as `width` calls for."""
    rows: list[list[QWidget]] = []
    left = 0
    for part in parts:
        part.ensurePolished()
        if (needed := part.sizeHint().width() + XS) > left:
            rows.append([])
            left = width + XS
        rows[-1].append(part)
        left -= needed
    return column(*(row(*line, None, spacing=XS) for line in rows), spacing=XS)


def choice(text: str, on_click: Callable[[], object], width: int) -> QPushButton:
    """A button as wide as its column, whose words wrap."""
    made = button(text, on_click, "choice")
    lines = wrapped(text, made.font(), width - 40, 3)
    last = made.fontMetrics().elidedText(lines[-1], Qt.TextElideMode.ElideRight, width - 40)
    made.setText(unmnemonic("\n".join([*lines[:-1], last])))
    return made
