"""Small parts that every view is built from. Whatever text they are given stays plain text."""

import html
from collections.abc import Callable
from typing import Literal, TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ui.window.icons import SIZE, set_glyph
from ui.window.theme import M, S

Box = TypeVar("Box", bound=QBoxLayout)
Part = QWidget | QLayout | None  # None stretches
Margins = int | tuple[int, int, int, int]
TextRole = Literal["", "title", "heading", "strong", "section", "muted", "small"]
ButtonRole = Literal["", "primary", "danger", "flat", "link", "chip"]
Level = Literal["danger", "warning", "info", "good"]

_LEVEL_GLYPHS = {
    "danger": ("error", "danger"),
    "warning": ("warning", "warning"),
    "info": ("info", "accent_text"),
    "good": ("done", "good"),
}


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is markup, so this makes markup that shows `text` as it is."""
    wrapping = "pre-wrap" if max(map(len, text.split("\n"))) > 60 else "pre"
    return f'<p style="white-space:{wrapping}">{html.escape(text)}</p>' if text else ""


def announce(widget: QWidget, words: str) -> None:
    """To a screen reader."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))


def unmnemonic(text: str) -> str:
    """For buttons, tabs and menus, which would take "&" for a shortcut."""
    return text.replace("&", "&&")


def restyle(widget: QWidget, **properties: object) -> None:
    """Sets properties that the style sheet reads: `role`, `tone`, `compact` or `invalid`."""
    changed = {name: value for name, value in properties.items() if widget.property(name) != value}
    for name, value in changed.items():
        widget.setProperty(name, value)
    if changed and widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def label(text: str = "", role: TextRole = "", *, wrap: bool = False, tone: str = "") -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    if wrap:
        result.setWordWrap(True)
        result.setMinimumWidth(1)  # or one long word would widen its whole panel
    restyle(result, role=role, tone=tone)
    return result


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widen its layout."""

    def __init__(self, text: str = "", role: TextRole = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        restyle(self, role=role)

    def setText(self, text: str) -> None:
        super().setText(" ".join(text.split()))
        self.setToolTip(tooltip(text))

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.contentsRect()
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), shown)


def glyph_label(name: str, tone: str = "muted") -> QLabel:
    result = QLabel()
    result.setFixedSize(SIZE, SIZE + 2)
    set_glyph(result, name, tone)
    return result


def button(
    text: str, on_click: Callable[[], object] | None = None, role: ButtonRole = "", *, glyph: str = "", tip: str = ""
) -> QPushButton:
    """Without text it shows only the glyph, and `tip` is its accessible name."""
    result = QPushButton(unmnemonic(text))
    result.setAutoDefault(False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAccessibleName("" if text else tip)
    result.setToolTip(tooltip(tip))
    restyle(result, role=role, bare=not text)
    if glyph:
        tones = {"primary": "on_accent", "danger": "danger", "link": "accent_text"}
        set_glyph(result, glyph, tones.get(role, "muted"))
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def row(*parts: Part, spacing: int = S, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = S, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def beside(glyph: QLabel, text: QLabel) -> QHBoxLayout:
    """The glyph stays level with the first line."""
    layout = row(glyph, text)
    layout.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
    return layout


def frame(layout: QLayout, role: Literal["card", "popup", "clear"] | Level = "card") -> QFrame:
    result = QFrame()
    result.setLayout(layout)
    restyle(result, role=role)
    return result


def rule() -> QFrame:
    result = QFrame()
    restyle(result, role="rule")
    return result


def scrolling(layout: QLayout) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(frame(layout, "clear"))
    return area


def clear(layout: QLayout) -> None:
    while entry := layout.takeAt(0):
        if widget := entry.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := entry.layout():
            clear(inner)
            inner.deleteLater()


class Banner(QFrame):
    """A message in place. Hidden while it has nothing to say."""

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self._glyph, self._text, self._actions = glyph_label("info"), label(wrap=True), row()
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        layout = row(self._glyph, self._text, self._actions, margins=(M, S, S, S))
        layout.setStretchFactor(self._text, 1)
        if closable:
            dismiss = button("", self.dismiss, "flat", glyph="close", tip="Dismiss")
            restyle(dismiss, compact=True)
            layout.addWidget(dismiss)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def show_error(self, error: Exception | str) -> None:
        self.say(str(error), "danger")

    def say(self, text: str, level: Level = "info", *actions: tuple[str, Callable[[], object]]) -> None:
        self._text.setText(text)
        self.setAccessibleName(text)
        set_glyph(self._glyph, *_LEVEL_GLYPHS[level])
        restyle(self, role=level)
        clear(self._actions)
        for name, act in actions:
            offer = button(name, self.dismiss)
            offer.clicked.connect(lambda _=False, act=act: act())
            restyle(offer, compact=True)
            self._actions.addWidget(offer)
        self.setVisible(bool(text))

    def dismiss(self) -> None:
        self._text.clear()
        self.hide()


def _filled(layout: Box, parts: tuple[Part, ...], spacing: int, margins: Margins) -> Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)
    return layout
