"""Dresses the whole application in the theme, light or dark."""

from string import Template

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontDatabase, QFontInfo, QPalette
from PySide6.QtWidgets import QApplication

from core.domain.resources import RESOURCES
from ui.window.icons import retint
from ui.window.theme import ICONS, colour, colours, is_dark, set_dark

LEAST_POINTS = 9.75
APPEARANCES = {"system": None, "light": False, "dark": True}  # as `apply_theme` takes them


def apply_theme(dark: bool | None = None) -> None:
    """None follows the system."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    if dark is None:
        dark = app.styleHints().colorScheme() == Qt.ColorScheme.Dark
    if not app.styleSheet():
        app.setStyle("Fusion")
        app.setFont(_base_font())
    elif is_dark() == dark:
        return
    set_dark(dark)
    points = app.font().pointSizeF()
    sizes = {"small": f"{points * 0.9:.1f}pt", "large": f"{points * 1.12:.1f}pt", "huge": f"{points * 1.45:.1f}pt"}
    app.setPalette(_palette())
    sheet = Template((RESOURCES / "window.qss").read_text(encoding="utf-8"))
    app.setStyleSheet(sheet.substitute(colours(dark) | sizes, icons=ICONS.as_posix()))
    for widget in app.allWidgets():
        retint(widget)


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
