"""Colours, type and spacing."""

from functools import cache

from PySide6.QtGui import QColor, QFont
from PySide6.QtWidgets import QApplication

from core.domain.resources import RESOURCES, read_table

XS, S, M, L, XL = 4, 8, 12, 16, 24
RADIUS = 6
ICONS = RESOURCES / "icons"
_dark = False
_parsed = cache(QColor)


@cache
def colours(dark: bool) -> dict[str, str]:
    shades = read_table("colours.toml")
    return {name: shade["dark" if dark else "light"] for name, shade in shades.items()}


def colour(name: str) -> QColor:
    """From resources/colours.toml. Ask while painting, as the theme can change. Shared: copy it before changing it."""
    return _parsed(colours(_dark)[name])


def is_dark() -> bool:
    return _dark


def set_dark(dark: bool) -> None:
    global _dark
    _dark = dark


def mixed(top: QColor, ground: QColor, share: float) -> QColor:
    pairs = zip(_channels(top), _channels(ground), strict=True)
    return QColor(*(round(over * share + under * (1 - share)) for over, under in pairs))


def faded(shade: QColor, opacity: float) -> QColor:
    return QColor(*_channels(shade), round(255 * opacity))


@cache
def font(scale: float = 1, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """Shared: copy it before changing it."""
    result = QApplication.font()
    result.setPointSizeF(result.pointSizeF() * scale)
    result.setWeight(weight)
    return result


def _channels(shade: QColor) -> tuple[int, int, int]:
    return shade.red(), shade.green(), shade.blue()
