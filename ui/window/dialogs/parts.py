"""Headings, notes, lists and the file picker, so that all dialogs look alike."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFileDialog, QFrame, QLabel, QLayout, QPushButton, QWidget

from ui.window.theme import XS, L, M, S
from ui.window.widgets import (
    ElidedLabel,
    Grow,
    Part,
    button,
    clear,
    column,
    frame,
    glyph_label,
    holder,
    label,
    named,
    row,
    rule,
)

T = TypeVar("T")
ROWS_AT_ONCE = 10  # building more would hold up the window


def heading(title: str, explanation: str = "") -> QLayout:
    return column(label(title, "title"), *([label(explanation, "muted", wrap=True)] if explanation else []), spacing=XS)


def section(title: str, *parts: Part, beside: QWidget | None = None) -> QLayout:
    return column(row(label(title, "strong"), None, *([beside] if beside else [])), *parts, margins=(0, S, 0, 0))


def note(text: str = "", tone: str = "") -> QLabel:
    return label(text, "small", wrap=True, tone=tone)


def hints(title: str, by_provider: Mapping[str, str]) -> QWidget:
    lines = [column(label(name), note(hint), spacing=0) for name, hint in by_provider.items()]
    card = frame(column(label(title, "section"), *lines, margins=M))
    return holder(column(card, margins=(0, S, 0, 0)))


def entry(title: str, detail: str | QWidget, *actions: QWidget, glyph: str = "", tone: str = "muted") -> QWidget:
    """One row of a `Listing`."""
    below = [note(detail)] if isinstance(detail, str) and detail else [detail] if isinstance(detail, QWidget) else []
    words = column(ElidedLabel(title), *below, spacing=1)
    mark = [glyph_label(glyph, tone)] if glyph else []
    return holder(row(*mark, Grow(words), *actions, spacing=M, margins=(M, S, S, S)))


def remover(what: str, act: Callable[[], object]) -> QPushButton:
    return button("", act, "flat", glyph="trash", tip=f"Remove {what}")


def copier(what: str, text: Callable[[], str]) -> QPushButton:
    return named(button("Copy", lambda: QApplication.clipboard().setText(text())), f"Copy {what}")


def file_picker(parent: QWidget, title: str, kinds: str | None, save_as: str = "", many: bool = False) -> QFileDialog:
    """Already open. Without `kinds` it asks for a folder, and with `save_as` for a file to write."""
    picker, modes = QFileDialog(parent, title, str(Path.home()), kinds or ""), QFileDialog.FileMode
    picker.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if save_as:
        picker.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        picker.setDefaultSuffix(Path(save_as).suffix)
        picker.selectFile(save_as)
    else:
        picker.setFileMode(modes.ExistingFiles if many else modes.ExistingFile if kinds else modes.Directory)
    picker.open()
    return picker


def placeholder(text: str) -> QLayout:
    """For a card that has nothing to list."""
    empty = label(text, "muted", wrap=True)
    empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return row(empty, margins=L)


class Listing(QFrame, Generic[T]):
    """A card with a row for each value. It is built only as far as it is shown, and again only if the values change."""

    def __init__(self, when_empty: str, build: Callable[[T], QWidget], at_once: int = ROWS_AT_ONCE) -> None:
        super().__init__()
        self._when_empty, self._build = when_empty, build
        self._at_once = self._shown = at_once
        self.values: list[T] | None = None
        self._rows = column(spacing=0)
        self.setLayout(self._rows)
        self.setProperty("role", "card")

    def show_rows(self, values: list[T]) -> None:
        if values == self.values:
            return
        self.values = values
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            self.setFocus()  # so that Tab goes on from here
        clear(self._rows)
        if not values:
            self._rows.addLayout(placeholder(self._when_empty))
        self._add(values, 0)

    def _add(self, values: list[T], first: int) -> None:
        for number, value in enumerate(values[first : self._shown], first):
            if number:
                self._rows.addWidget(rule())
            self._rows.addWidget(self._build(value))
        if (rest := len(values) - self._shown) > 0:
            more = button(f"Show {min(rest, self._at_once)} more", role="link")
            more.clicked.connect(more.hide)
            more.clicked.connect(lambda: self._show_more(values))
            self._rows.addWidget(more)

    def _show_more(self, values: list[T]) -> None:
        self._shown += self._at_once
        self._add(values, self._shown - self._at_once)
