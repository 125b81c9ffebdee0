"""Small parts that every view is built from. Whatever text they are given stays plain text."""

import html
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Literal, NamedTuple, TypeVar

from PySide6.QtCore import QPoint, QSize, Qt
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QIcon, QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from ui.window.icons import SIZE, set_glyph
from ui.window.painting import wrapped
from ui.window.theme import XS, M, S


class Grow(NamedTuple):
    """A part that takes the spare room of its row or column."""

    part: QWidget | QLayout


Box = TypeVar("Box", bound=QBoxLayout)
Widget = TypeVar("Widget", bound=QWidget)
Part = QWidget | QLayout | Grow | str | None  # a text is a muted word between the others, and None stretches
Action = Callable[[], object]
Offer = tuple[str, Action]
Margins = int | tuple[int, int, int, int]
TextRole = Literal["", "title", "heading", "strong", "section", "muted", "small"]
ButtonRole = Literal["", "primary", "danger", "flat", "link", "chip", "choice", "tab"]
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


def named(widget: Widget, name: str) -> Widget:
    """For screen readers."""
    widget.setAccessibleName(name)
    return widget


def hidden(widget: Widget) -> Widget:
    widget.hide()
    return widget


def label(text: str = "", role: TextRole = "", *, wrap: bool = False, tone: str = "") -> QLabel:
    result = QLabel()
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setText(text)
    if wrap:
        result.setWordWrap(True)
        result.setMinimumWidth(1)  # or one long word would widen its whole panel
    restyle(result, role=role, tone=tone)
    return result


def selectable(text: str = "") -> QLabel:
    result = label(text, wrap=True)
    result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return result


class ElidedLabel(QLabel):
    """One line that ends in an ellipsis rather than widen its layout."""

    def __init__(self, text: str = "", role: TextRole = "", tone: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        restyle(self, role=role, tone=tone)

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
    text: str, on_click: Action | None = None, role: ButtonRole = "", *, glyph: str = "", tip: str = "", **style: object
) -> QPushButton:
    """Without text it shows only the glyph, and `tip` is its accessible name. `style` is as for `restyle`."""
    result = QPushButton(unmnemonic(text))
    result.setAutoDefault(False)
    result.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    result.setAccessibleName("" if text else tip)
    result.setToolTip(tooltip(tip))
    restyle(result, role=role, bare=not text, **style)
    if glyph:
        tones = {"primary": "on_accent", "danger": "danger", "link": "accent_text"}
        set_glyph(result, glyph, tones.get(role, "muted"))
    if on_click:
        result.clicked.connect(lambda: on_click())
    return result


def closer(tip: str, act: Action) -> QPushButton:
    return button("", act, "flat", glyph="close", tip=tip, compact=True)


def offer_buttons(offers: Iterable[Offer], close: Action, role: ButtonRole = "", **style: Any) -> Iterator[QPushButton]:
    """Each closes the message that it stands in before it acts, as that may bring the next message."""
    for name, act in offers:
        made = button(name, close, role, **style)
        made.clicked.connect(lambda _=False, act=act: act())
        yield made


def pop_up(parent: QWidget, point: QPoint, entries: Iterable[tuple[QIcon, str, Action]]) -> None:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for entry in entries:
        menu.addAction(*entry)
    menu.popup(point)


def row(*parts: Part, spacing: int = S, margins: Margins = 0) -> QHBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margins)


def column(*parts: Part, spacing: int = S, margins: Margins = 0) -> QVBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margins)


def beside(glyph: QLabel, text: QWidget) -> QHBoxLayout:
    """The glyph stays level with the first line."""
    layout = row(glyph, text)
    layout.setAlignment(glyph, Qt.AlignmentFlag.AlignTop)
    return layout


def frame(layout: QLayout, role: Literal["card", "popup", "segments", "clear"] | Level = "card") -> QFrame:
    result = QFrame()
    result.setLayout(layout)
    restyle(result, role=role)
    return result


def holder(layout: QLayout) -> QFrame:
    """A layout as one widget, to show, hide or disable as a whole."""
    return frame(layout, "clear")


def rule() -> QFrame:
    result = QFrame()
    restyle(result, role="rule")
    return result


def scrolling(content: QLayout | QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setWidget(content if isinstance(content, QWidget) else holder(content))
    return area


def put(layout: QBoxLayout, *parts: Part) -> None:
    for entry in parts:
        part, stretch = (entry.part, 1) if isinstance(entry, Grow) else (entry, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(label(part, "muted") if isinstance(part, str) else part, stretch)


def refill(layout: QBoxLayout, *parts: Part) -> None:
    clear(layout)
    put(layout, *parts)


def clear(layout: QLayout) -> None:
    while entry := layout.takeAt(0):
        if widget := entry.widget():
            widget.hide()
            widget.deleteLater()
        elif inner := entry.layout():
            clear(inner)
            inner.deleteLater()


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


class Banner(QFrame):
    """A message in place. Hidden while it has nothing to say."""

    def __init__(self, *, closable: bool = False) -> None:
        super().__init__()
        self._glyph, self._text, self._actions = glyph_label("info"), selectable(), row()
        layout = row(self._glyph, Grow(self._text), self._actions, margins=(M, S, S, S))
        if closable:
            put(layout, closer("Dismiss", self.dismiss))
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()

    def text(self) -> str:
        return self._text.text()

    def show_error(self, error: Exception | str) -> None:
        self.say(str(error), "danger")

    def say(self, text: str, level: Level = "info", *offers: Offer) -> None:
        self._text.setText(text)
        self.setAccessibleName(text)
        set_glyph(self._glyph, *_LEVEL_GLYPHS[level])
        restyle(self, role=level)
        refill(self._actions, *offer_buttons(offers, self.dismiss, compact=True))
        self.setVisible(bool(text))

    def dismiss(self) -> None:
        self._text.clear()
        self.hide()


def _filled(layout: Box, parts: tuple[Part, ...], spacing: int, margins: Margins) -> Box:
    layout.setSpacing(spacing)
    layout.setContentsMargins(*((margins,) * 4 if isinstance(margins, int) else margins))
    put(layout, *parts)
    return layout
