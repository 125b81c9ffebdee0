"""Strokes that the hand-painted views share."""

from functools import lru_cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QTextLayout, QTextOption

from ui.window.icons import paint_glyph
from ui.window.theme import colour

_ONE_LINE = int(Qt.AlignmentFlag.AlignVCenter) | int(Qt.TextFlag.TextDontClip)  # as numbers: combining flags is slow
LEFT = _ONE_LINE | int(Qt.AlignmentFlag.AlignLeft)
RIGHT = _ONE_LINE | int(Qt.AlignmentFlag.AlignRight)
CENTRE = _ONE_LINE | int(Qt.AlignmentFlag.AlignHCenter)


def rounded(
    painter: QPainter,
    box: QRectF,
    fill: QColor | None,
    edge: QColor | None = None,
    *,
    radius: float = 5,
    width: float = 1,
    dashed: bool = False,
) -> None:
    pen = QPen(edge, width) if edge is not None else QPen(Qt.PenStyle.NoPen)
    if edge is not None:
        box = box.adjusted(width / 2, width / 2, -width / 2, -width / 2)
        if dashed:
            pen.setDashPattern([3, 2.5])
    painter.setPen(pen)
    painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
    painter.drawRoundedRect(box, radius, radius)


def write(painter: QPainter, box: QRectF, text: str, font: QFont, shade: QColor, align: int = LEFT) -> float:
    """One line, cut short with an ellipsis. Returns its width."""
    shown = _elided(text, font, box.width())
    painter.setFont(font)
    painter.setPen(shade)
    painter.drawText(box, align, shown)
    return text_width(shown, font)


@lru_cache(maxsize=4096)
def text_width(text: str, font: QFont) -> float:
    return QFontMetricsF(font).horizontalAdvance(text)


@lru_cache(maxsize=32)
def line_height(font: QFont) -> int:
    return round(QFontMetricsF(font).height())


def wrapped(text: str, font: QFont, width: float, most: int, indent: float = 0) -> tuple[str, ...]:
    """The last line takes all that is left, for `write` to cut short."""
    return _wrapped(" ".join(text.split()), font, int(width), most, int(indent))


def tick_box(painter: QPainter, box: QRectF, shade: QColor, ticked: bool, *, round_: bool = False) -> None:
    radius = box.width() / (2 if round_ else 4)
    rounded(painter, box, shade if ticked else None, shade, radius=radius, width=1.2)
    if ticked:
        paint_glyph(painter, "check", box.adjusted(1, 1, -1, -1), colour("surface"))


def pie(painter: QPainter, box: QRectF, shade: QColor, share: float) -> None:
    """A ring, filled clockwise from the top."""
    rounded(painter, box, None, shade, radius=box.width() / 2, width=1.6)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(shade)
    painter.drawPie(box.adjusted(3, 3, -3, -3), 90 * 16, -round(share * 360 * 16))


@lru_cache(maxsize=2048)
def _elided(text: str, font: QFont, width: float) -> str:
    return QFontMetricsF(font).elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, width + 1)


@lru_cache(maxsize=2048)
def _wrapped(text: str, font: QFont, width: int, most: int, indent: int) -> tuple[str, ...]:
    option = QTextOption()
    option.setWrapMode(QTextOption.WrapMode.WordWrap)
    layout, units = QTextLayout(text, font), text.encode("utf-16-le", "surrogatepass")  # Qt counts in UTF-16
    layout.setTextOption(option)
    layout.beginLayout()
    lines: list[str] = []
    while len(lines) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width - (0 if lines else indent))
        end = None if len(lines) == most - 1 else 2 * (line.textStart() + line.textLength())
        lines.append(units[2 * line.textStart() : end].decode("utf-16-le", "replace").strip())
    layout.endLayout()
    return tuple(lines)
