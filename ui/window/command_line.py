"""The line for adding and asking. It marks the words that were recognised, and keeps those made literal."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QFocusEvent, QFontMetricsF, QInputMethodEvent, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit

from core.domain.reading import Chip
from ui.window.actions import keys_text
from ui.window.icons import paint_glyph
from ui.window.painting import CENTRE, rounded, text_width, write
from ui.window.theme import colour, faded, font, is_dark

Range = tuple[int, int]
MOST_CHARACTERS = 500_000  # Qt's own limit would cut a long pasted list short in silence


class CommandLine(QLineEdit):
    changed = Signal()
    entered = Signal(bool)  # true: take it the other way, as an item instead of a request or the reverse
    escaped = Signal()
    stepped_down = Signal()
    focus_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.literal: list[Range] = []
        self._chips: Sequence[Chip] = ()
        self._unused: Sequence[Range] = ()
        self._known = ""
        self._composing = False
        self.setObjectName("line")
        self.setAccessibleName("Add or ask")
        self.setPlaceholderText("Add or ask anything…")
        self.setMaxLength(MOST_CHARACTERS)
        self.setTextMargins(20, 0, 0, 0)
        self.textChanged.connect(self._follow)

    def mark(self, chips: Sequence[Chip], unused: Sequence[Range] = ()) -> None:
        self._chips, self._unused = chips, unused
        self.update()

    def toggle_literal(self, words: Range) -> None:
        self.literal = sorted(set(self.literal) ^ {words})
        self.changed.emit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not self._composing and self.text().strip():
                self.entered.emit(bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        elif event.key() == Qt.Key.Key_Escape and not self._composing:
            self.escaped.emit()
        elif event.key() == Qt.Key.Key_Down and not self._composing:
            self.stepped_down.emit()
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and not self.text():
            return False  # with nothing to edit, Ctrl+Z and the like belong to the window
        return super().event(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._report(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._composing = False
        self._report(event)

    def _report(self, event: QFocusEvent) -> None:
        if event.reason() != Qt.FocusReason.PopupFocusReason:  # a menu only borrows the focus
            self.focus_changed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_glyph(painter, "plus", QRectF(10, self.height() / 2 - 7, 14, 14), colour("muted"))
            if not self.text() and not self.hasFocus() and self.width() > 250:
                keys, small = keys_text("type"), font(0.82)
                width = text_width(keys, small) + 12
                cap = QRectF(self.width() - width - 6, 6, width, self.height() - 12)
                rounded(painter, cap, colour("hover"), radius=4)
                write(painter, cap, keys, small, colour("muted"), CENTRE)
            elif not self._composing and not self.text().isspace():
                self._paint_chips(painter)

    def _paint_chips(self, painter: QPainter) -> None:
        text, advance = self.text(), QFontMetricsF(self.font()).horizontalAdvance
        origin = self.cursorRect().center().x() + 1 - advance(text, self.cursorPosition())
        painter.setClipRect(self.rect().adjusted(28, 0, -6, 0))
        marks = {(chip.start, chip.end): "accent" for chip in self._chips} | dict.fromkeys(self._unused, "warning")
        for words, tone in marks.items():
            left, right = (origin + advance(text[:at]) for at in words)
            tint = faded(colour(tone), 0.3 if is_dark() else 0.17)
            rounded(painter, QRectF(left - 1, 5, right - left + 2, self.height() - 10), tint, radius=4)

    def _follow(self, text: str) -> None:
        """Literal words stay literal while the text around them is edited."""
        old, self._known = self._known, text
        head = _shared_start(old, text)
        tail = _shared_start(old[head:][::-1], text[head:][::-1])
        shift = len(text) - len(old)
        before = [(start, end) for start, end in self.literal if end <= head]
        after = [(start + shift, end + shift) for start, end in self.literal if start >= len(old) - tail]
        self.literal = before + after
        self._chips = [chip for chip in self._chips if chip.end <= head]
        self._unused = [words for words in self._unused if words[1] <= head]
        self.changed.emit()


def _shared_start(one: str, other: str) -> int:
    differences = (n for n, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differences, min(len(one), len(other)))
