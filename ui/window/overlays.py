"""What floats over the window: a popover beside a thing, and a toast that says what just happened."""

from PySide6.QtCore import QPoint, QRect, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QVBoxLayout, QWidget

from ui.window.painting import rounded
from ui.window.theme import L, M, S, colour, is_dark
from ui.window.widgets import ElidedLabel, Offer, announce, clear, column, glyph_label, offer_buttons, refill, row

SHADOW = 12
TOAST_SECONDS = 7


class Floating(QWidget):
    """A card with a shadow. It is a child of the window, not a window, so it takes no grab and needs no compositor."""

    def __init__(self, parent: QWidget, padding: int = M) -> None:
        super().__init__(parent)
        self.body: QVBoxLayout = column(margins=SHADOW + padding)
        self.setLayout(self.body)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.hide()

    def fit(self, width: int) -> None:
        for child in self.findChildren(QWidget):
            if not child.testAttribute(Qt.WidgetAttribute.WA_WState_ExplicitShowHide):
                child.show()  # a layout would do so only later, and until then it counts as taking no room
        self.show()
        self.body.invalidate()
        self.body.activate()
        width += 2 * SHADOW
        wraps = self.body.hasHeightForWidth()
        self.setFixedSize(width, self.body.totalHeightForWidth(width) if wraps else self.body.sizeHint().height())
        self.raise_()

    def paintEvent(self, event: QPaintEvent) -> None:
        card = QRectF(self.rect()).adjusted(SHADOW, SHADOW, -SHADOW, -SHADOW)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spread in range(1, SHADOW - 2):
                shade = QColor(0, 0, 20, (3 if spread < 5 else 2) * (3 if is_dark() else 1))
                rounded(painter, card.adjusted(-spread, 3 - spread, spread, 3 + spread), shade, radius=10 + spread)
            rounded(painter, card, colour("surface"), colour("border"), radius=10)


class Popover(Floating):
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, L)
        self.content: QWidget | None = None
        self._anchor = QRect()
        self._width = 0
        self._below = False
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._follow_focus)

    def present(self, content: QWidget, anchor: QRect, width: int = 340, *, below: bool = False) -> None:
        """`anchor` is in the parent's coordinates."""
        self.dismiss()
        self.content, self._anchor, self._width, self._below = content, anchor, width, below
        self.body.addWidget(content)
        content.show()
        self.place()

    def place(self) -> None:
        """Beside the anchor if there is room, over the empty end of a wide one, or else below or above it."""
        if not (self.content and (parent := self.parentWidget())):
            return
        self.fit(self._width)
        anchor, room, reach = self._anchor, parent.rect(), SHADOW - S + 2
        corner = QPoint(anchor.right() - reach, anchor.top() - SHADOW)
        if corner.x() + self.width() > room.right():
            corner.setX(anchor.left() - self.width() + reach)
        if anchor.width() > 1.5 * self.width() and not self._below:
            corner.setX(anchor.right() - self.width())
        elif self._below or corner.x() < 0 or anchor.width() > self.width():
            below = anchor.bottom() + self.height() < room.bottom()
            y = anchor.bottom() - reach if below else anchor.top() - self.height() + reach
            corner = QPoint(max(0, min(anchor.left() - SHADOW, room.right() - self.width())), y)
        self.move(corner.x(), max(0, min(corner.y(), room.bottom() - self.height())))

    def dismiss(self) -> None:
        if self.content:
            self.content = None
            self.closed.emit()
            self.hide()
            clear(self.body)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()

    def _follow_focus(self, _: QWidget | None, focused: QWidget | None) -> None:
        if focused and focused.window() is self.window() and not self.isAncestorOf(focused):
            self.dismiss()


class Toast(Floating):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, S)
        self.text = ""
        self._timer = QTimer(self, singleShot=True, interval=TOAST_SECONDS * 1000)
        self._timer.timeout.connect(lambda: self._timer.start() if self.underMouse() else self.hide())

    def say(self, text: str, *offers: Offer, glyph: str = "done") -> None:
        self.text = text
        mark = glyph_label(glyph, "good" if glyph == "done" else "accent_text")
        refill(self.body, row(mark, ElidedLabel(text), *offer_buttons(offers, self.hide, "link"), margins=(4, 0, 4, 0)))
        self.fit(self.width())
        self.place()
        self._timer.start()
        announce(self, text)

    def place(self) -> None:
        if not self.isHidden() and (parent := self.parentWidget()):
            self.fit(min(self.body.sizeHint().width() - 2 * SHADOW + 2, parent.width() - 4 * SHADOW))
            self.move((parent.width() - self.width()) // 2, parent.height() - self.height() - S)
