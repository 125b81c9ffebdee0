"""Headings, notes and lists, so that all dialogs look alike."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QFrame, QLabel, QLayout, QPushButton, QWidget

from ui.window.theme import XS, L, M, S
from ui.window.widgets import ElidedLabel, Part, button, clear, column, frame, glyph_label, label, row, rule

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


def holder(layout: QLayout) -> QFrame:
    """A layout as one widget, to show, hide or disable as a whole."""
    return frame(layout, "clear")


def entry(title: str, detail: str | QWidget, *actions: QWidget, glyph: str = "", tone: str = "muted") -> QWidget:
    """One row of a `Listing`."""
    below = [note(detail)] if isinstance(detail, str) and detail else [detail] if isinstance(detail, QWidget) else []
    words = column(ElidedLabel(title), *below, spacing=1)
    layout = row(*([glyph_label(glyph, tone)] if glyph else []), words, *actions, spacing=M, margins=(M, S, S, S))
    layout.setStretchFactor(words, 1)
    return holder(layout)


def remover(what: str, act: Callable[[], object]) -> QPushButton:
    return button("", act, "flat", glyph="trash", tip=f"Remove {what}")


def named(action: QPushButton, name: str) -> QPushButton:
    """For a button whose text is the same in every row."""
    action.setAccessibleName(name)
    return action


def copier(what: str, text: Callable[[], str]) -> QPushButton:
    return named(button("Copy", lambda: QApplication.clipboard().setText(text())), f"Copy {what}")


class Listing(QFrame):
    """A card of rows. They are given as builders, so that a long list is built only as far as it is shown."""

    def __init__(self, when_empty: str, at_once: int = ROWS_AT_ONCE) -> None:
        super().__init__()
        self._when_empty, self._at_once, self._shown = when_empty, at_once, at_once
        self._builders: Sequence[Callable[[], QWidget]] = ()
        self._rows = column(spacing=0)
        self.setLayout(self._rows)
        self.setProperty("role", "card")

    def show_rows(self, builders: Sequence[Callable[[], QWidget]]) -> None:
        self._builders = builders
        if (focused := QApplication.focusWidget()) and self.isAncestorOf(focused):
            self.setFocus()  # so that Tab goes on from here
        clear(self._rows)
        if not builders:
            empty = label(self._when_empty, "muted", wrap=True)
            empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._rows.addLayout(row(empty, margins=L))
        self._add(0)

    def _add(self, first: int) -> None:
        for number, build in enumerate(self._builders[first : self._shown], first):
            if number:
                self._rows.addWidget(rule())
            self._rows.addWidget(build())
        if (rest := len(self._builders) - self._shown) > 0:
            more = button(f"Show {min(rest, self._at_once)} more", role="link")
            more.clicked.connect(lambda: self._show_more(more))
            self._rows.addWidget(more)

    def _show_more(self, more: QPushButton) -> None:
        more.hide()
        self._shown += self._at_once
        self._add(self._shown - self._at_once)
