"""A bar for each project and for the meetings: solid for time spent, pale for what is still to come."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from core.assistant.api import Share
from core.domain.source import CALENDAR_COLOURS
from core.domain.time import length_text
from ui.window.calendar.tiles import HABITS, OWN_EVENTS
from ui.window.painting import CENTRE, RIGHT, line_height, rounded, write
from ui.window.theme import M, S, colour, faded, font

_BAR = 6
_SHADES = {"meeting": CALENDAR_COLOURS["Blue"], "habit": HABITS, "event": OWN_EVENTS}


class ShareBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._shares: Sequence[Share] | None = None
        self._line = line_height(font()) + 3
        self.setAccessibleName("Hours by project")

    def show_shares(self, shares: Sequence[Share]) -> None:
        self._shares = shares
        self.setAccessibleDescription("\n".join(f"{share.name}: {_amount(share)}" for share in shares))
        self.setMinimumHeight(max(0, len(shares) * (self._line + _BAR + S) - S))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._shares == []:
                write(
                    painter, QRectF(self.rect()), "No time is on record for this week.", font(), colour("muted"), CENTRE
                )
            most = max((share.done_minutes + share.ahead_minutes for share in self._shares or ()), default=1)
            for number, share in enumerate(self._shares or ()):
                line = QRectF(0, number * (self._line + _BAR + S), self.width(), self._line)
                used = write(painter, line, _amount(share), font(0.9), colour("muted"), RIGHT)
                write(painter, line.adjusted(0, 0, -used - M, 0), share.name, font(), colour("text"))
                shade, whole = _shade(share), share.done_minutes + share.ahead_minutes
                for minutes, fill in ((whole, faded(shade, 0.28)), (share.done_minutes, shade)):
                    rounded(painter, QRectF(0, line.bottom(), self.width() * minutes / most, _BAR), fill, radius=3)


def _shade(share: Share) -> QColor:
    name = share.project.colour if share.project else _SHADES.get(share.kind)
    return QColor(name) if name else colour("accent_text")


def _amount(share: Share) -> str:
    done, ahead = length_text(share.done_minutes), f"{length_text(share.ahead_minutes)} to come"
    return " · ".join([done] * bool(share.done_minutes) + [ahead] * bool(share.ahead_minutes))
