"""Colours, type and spacing. Light or dark, as the system is."""

from dataclasses import asdict, dataclass
from functools import cache
from pathlib import Path
from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from core.domain.resources import RESOURCES

XS, S, M, L, XL = 4, 8, 12, 16, 24
RADIUS = 6
ICONS = RESOURCES / "icons"
LEAST_POINTS = 9.75
APPEARANCES = {"system": None, "light": False, "dark": True}  # as `apply_theme` takes them


@dataclass(frozen=True, kw_only=True)
class Colours:
    window: str  # side panels and dialogs
    surface: str  # the calendar, cards and inputs
    hover: str
    line: str
    border: str
    text: str
    muted: str
    faint: str  # disabled things only: too pale to read at length
    accent: str  # as a fill, under `on_accent`
    accent_text: str
    accent_soft: str
    on_accent: str
    good: str
    good_soft: str
    warning: str
    warning_soft: str
    danger: str
    danger_soft: str


LIGHT = Colours(
    window="#f7f7f9",
    surface="#ffffff",
    hover="#ececf1",
    line="#e8e8ee",
    border="#d4d5de",
    text="#1c1d26",
    muted="#646777",
    faint="#a4a6b3",
    accent="#5753d8",
    accent_text="#4d49c9",
    accent_soft="#ecebfd",
    on_accent="#ffffff",
    good="#14795a",
    good_soft="#dff4ea",
    warning="#9a5b00",
    warning_soft="#fdf2da",
    danger="#c5303f",
    danger_soft="#fde9ea",
)
DARK = Colours(
    window="#16171c",
    surface="#1e1f26",
    hover="#2b2c36",
    line="#2b2c35",
    border="#3e404d",
    text="#ececf2",
    muted="#a0a3b3",
    faint="#626574",
    accent="#6561e6",
    accent_text="#aeabff",
    accent_soft="#2b2a52",
    on_accent="#ffffff",
    good="#62d2a8",
    good_soft="#1b3831",
    warning="#efbb60",
    warning_soft="#392f1c",
    danger="#ff8d95",
    danger_soft="#41232a",
)
_dark: bool | None = None  # until the theme is first applied


def colours() -> Colours:
    return DARK if is_dark() else LIGHT


def colour(name: str) -> QColor:
    """A field of `Colours`. Ask while painting, because the theme can change. Shared: copy it before changing it."""
    return _parsed(getattr(colours(), name))


def is_dark() -> bool:
    return _dark is True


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


def apply_theme(dark: bool | None = None) -> None:
    """None follows the system."""
    from ui.window.icons import retint

    global _dark
    app = _app()
    if dark is None:
        dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if _dark is None:
        app.setStyle("Fusion")
        app.setFont(_base_font())
    elif _dark == dark:
        return
    _dark = dark
    points = app.font().pointSizeF()
    sizes = {"small": f"{points * 0.9:.1f}pt", "large": f"{points * 1.12:.1f}pt", "huge": f"{points * 1.45:.1f}pt"}
    app.setPalette(_palette())
    app.setStyleSheet(_style_sheet().substitute(asdict(colours()) | sizes, icons=ICONS.as_posix()))
    for widget in app.allWidgets():
        retint(widget)


def _app() -> QApplication:
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    return app


@cache
def _parsed(code: str) -> QColor:
    return QColor(code)


def _channels(shade: QColor) -> tuple[int, int, int]:
    return shade.red(), shade.green(), shade.blue()


@cache
def _style_sheet() -> Template:
    return Template(Path(RESOURCES, "window.qss").read_text(encoding="utf-8"))


def _base_font() -> QFont:
    base = QApplication.font()
    if QFontInfo(base).family() == "DejaVu Sans":  # the wide fallback of a desktop that chose no font
        narrower = (name for name in ("Inter", "Noto Sans", "Cantarell") if QFontDatabase.hasFamily(name))
        base.setFamily(next(narrower, base.family()))
    base.setPointSizeF(max(base.pointSizeF(), LEAST_POINTS))
    return base


def _palette() -> QPalette:
    role, palette = QPalette.ColorRole, QPalette(colour("window"))
    roles = {
        "window": [role.Window, role.AlternateBase],
        "surface": [role.Base, role.Button, role.ToolTipBase],
        "text": [role.WindowText, role.Text, role.ButtonText, role.ToolTipText],
        "muted": [role.PlaceholderText],
        "accent": [role.Highlight, role.Accent],
        "accent_text": [role.Link],
        "on_accent": [role.HighlightedText],
    }
    for name, painted in roles.items():
        for one in painted:
            palette.setColor(one, colour(name))
    for one in roles["text"]:
        palette.setColor(QPalette.ColorGroup.Disabled, one, colour("faint"))
    return palette
