"""The app's icon, and line glyphs in the theme's colours."""

from functools import cache

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QAction, QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel, QWidget

from core.domain.resources import read_table
from ui.window.theme import ICONS, colour

SIZE = 16
_GAP = 4  # Qt leaves almost none between a button's icon and its text


def app_icon() -> QIcon:
    return QIcon(str(ICONS / "dayloom.svg"))


def icon(name: str, tone: str = "muted", gap: int = 0) -> QIcon:
    """`name` is in resources/icons/glyphs.toml, and `tone` in resources/colours.toml."""
    result = QIcon(_pixmap(name, colour(tone).name(), SIZE, _density(), gap))
    result.addPixmap(_pixmap(name, colour("faint").name(), SIZE, _density(), gap), QIcon.Mode.Disabled)
    return result


def paint_glyph(painter: QPainter, name: str, box: QRectF, shade: QColor) -> None:
    pixmap = _pixmap(name, shade.name(), round(box.width()), painter.device().devicePixelRatioF())
    painter.drawPixmap(box.topLeft().toPoint(), pixmap)


def set_glyph(target: QAbstractButton | QLabel | QAction, name: str, tone: str = "muted") -> None:
    """Like setting `icon(name, tone)`, but it follows a change of theme."""
    target.setProperty("glyph", f"{name} {tone}")
    if isinstance(target, QLabel):
        target.setPixmap(_pixmap(name, colour(tone).name(), SIZE, _density()))
    elif isinstance(target, QAbstractButton) and target.text():
        target.setIcon(icon(name, tone, _GAP))
        target.setIconSize(QSize(SIZE + _GAP, SIZE))
    else:
        target.setIcon(icon(name, tone))


def retint(widget: QWidget) -> None:
    for target in (widget, *widget.actions()):
        if isinstance(target, QAbstractButton | QLabel | QAction) and (glyph := target.property("glyph")):
            set_glyph(target, *glyph.split())


def _density() -> float:
    return max((screen.devicePixelRatio() for screen in QApplication.screens()), default=1)


@cache
def _paths() -> dict[str, str]:
    return read_table(ICONS / "glyphs.toml")


@cache
def _pixmap(name: str, shade: str, size: int, density: float, gap: int = 0) -> QPixmap:
    drawing = (
        f'<svg viewBox="0 0 16 16"><path d="{_paths()[name]}" fill="none" stroke="{shade}" stroke-width="1.5"'
        ' stroke-linecap="round" stroke-linejoin="round"/></svg>'
    )
    pixmap = QPixmap(round((size + gap) * density), round(size * density))
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(drawing.encode()).render(painter, QRectF(0, 0, size * density, size * density))
    pixmap.setDevicePixelRatio(density)
    return pixmap
