"""Days as rows of text, without a scale of hours: what the month and the agenda share."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip, QWidget

from core.domain.overview import DaySummary, Tile
from core.domain.time import day_span
from ui.window import formats
from ui.window.calendar.flags import Flag
from ui.window.calendar.grid import ARROWS, KEY_COMMANDS
from ui.window.calendar.header import load_text
from ui.window.calendar.tiles import description, paint_selection
from ui.window.theme import colour
from ui.window.widgets import announce, tooltip


class Spot(NamedTuple):
    thing: Tile | Flag | int | None  # a number counts what has no room, and None is the day's name
    day: dt.date
    box: QRectF
    mark: QRectF | None = None  # a click on it ticks the tile off

    @property
    def key(self) -> tuple[dt.date, str]:
        """The same from one overview to the next."""
        thing = self.thing
        name = thing.key if isinstance(thing, Tile) else thing.owner.id if isinstance(thing, Flag) else bool(thing)
        return self.day, str(name)


class Sheet(QWidget):
    opened = Signal(object)  # a tile, for its details
    commanded = Signal(str, object)  # a verb and a tile
    menu_wanted = Signal(object, QPoint)
    deadline_opened = Signal(object)  # a ToDo or a project
    day_chosen = Signal(object)
    touched = Signal()
    wants_visible = Signal(QRect)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.days: Sequence[dt.date] = ()
        self.zone: dt.tzinfo = dt.UTC
        self.now, self.today = 0, dt.date.min
        self.at_risk: frozenset[str] = frozenset()
        self.ghosts: Sequence[Tile] = ()  # where the words being typed would land
        self.spots: list[Spot] = []
        self._summaries: dict[dt.date, DaySummary] = {}
        self._tiles: Sequence[Tile] = ()
        self._chosen: tuple[dt.date, str] | None = None
        self._hovered: Spot | None = None
        self._pressed: Spot | None = None
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def selected(self) -> Spot | None:
        return next((spot for spot in self.spots if spot.key == self._chosen), None)

    def show_days(
        self, days: Sequence[dt.date], zone: dt.tzinfo, summaries: Sequence[DaySummary], tiles: Sequence[Tile]
    ) -> None:
        self.days, self.zone, self._tiles = days, zone, tiles
        self._summaries = {summary.date: summary for summary in summaries}
        self.arrange()

    def arrange(self) -> None:
        self.spots, self._hovered = list(self._lay_out()), None
        self.update()

    def spot_of(self, tile: Tile) -> Spot | None:
        """Of a tile that lasts for days, the selected one if there is one. Else whatever stands for it."""
        own = [spot for spot in self.spots if isinstance(spot.thing, Tile) and spot.thing.key == tile.key]
        days = (spot for spot in self.spots if day_span(spot.day, self.zone).end > tile.span.start)
        return min(own, key=lambda spot: spot.key != self._chosen) if own else next(days, None)

    def select(self, spot: Spot | None) -> None:
        self._chosen = spot.key if spot else None
        if spot:
            self.setAccessibleDescription(words := self._words(spot).replace("\n", ", "))
            announce(self, words)
            self.wants_visible.emit(spot.box.toRect())
        self.update()

    def carry(self, pointer: QPoint | None) -> dt.date | None:
        """The day under ToDos that are being dragged from the list; None ends the drag."""
        point = None if pointer is None else self.mapFromGlobal(pointer)
        day = self._day_at(QPointF(point)) if point is not None and self.visibleRegion().contains(point) else None
        self._mark_day(day)
        return day

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("surface"))
            self._paint_ground(painter)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spot in self.spots:
                if spot.box.intersects(event.rect()):
                    self._paint_spot(painter, spot, spot is self._hovered)
            if (chosen := self.selected) and (self.hasFocus() or isinstance(chosen.thing, Tile)):
                paint_selection(painter, chosen.box.adjusted(1, 1, -1, -1))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.touched.emit()
        under = self._spot_at(event.position())
        self._pressed = under if event.button() == Qt.MouseButton.LeftButton else None
        self.select(under)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._hover(self._spot_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed, under = self._pressed, None, self._spot_at(event.position())
        if not (pressed and under and under.key == pressed.key):
            return
        if _on_mark(under, event.position()):
            self.commanded.emit("tick", under.thing)
        else:
            self._open(under)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        under = self._spot_at(event.position())
        if under and isinstance(under.thing, Tile) and not _on_mark(under, event.position()):
            self.commanded.emit("edit", under.thing)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_key = event.reason() == QContextMenuEvent.Reason.Keyboard
        under = self.selected if by_key else self._spot_at(QPointF(event.pos()))
        if under and isinstance(under.thing, Tile):
            point = self.mapToGlobal(under.box.center().toPoint()) if by_key else event.globalPos()
            self.menu_wanted.emit(under.thing, point)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen = Qt.Key(event.key()), self.selected
        if key in ARROWS and self.spots:
            self.touched.emit()
            chosen = chosen or (self._name_of(self._chosen[0]) if self._chosen else None)  # if it has gone since
            self.select(self._beside(chosen, *ARROWS[key]) if chosen else self._name_of(self.today) or self.spots[0])
        elif chosen and key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._open(chosen)
        elif chosen and isinstance(chosen.thing, Tile) and key in KEY_COMMANDS:
            self.commanded.emit(KEY_COMMANDS[key], chosen.thing)
        else:
            event.ignore()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            under = self._spot_at(QPointF(event.pos()))
            QToolTip.showText(event.globalPos(), tooltip(self._words(under)) if under else "", self)
            return True
        return super().event(event)

    def _lay_out(self) -> Iterator[Spot]:
        """Day by day, each beginning with its name."""
        raise NotImplementedError

    def _paint_spot(self, painter: QPainter, spot: Spot, hovered: bool) -> None:
        raise NotImplementedError

    def _paint_ground(self, painter: QPainter) -> None:
        raise NotImplementedError

    def _tiles_on(self, day: dt.date) -> list[Tile]:
        opens, closes = day_span(day, self.zone)
        every = (*self._tiles, *self.ghosts)
        here = [tile for tile in every if opens <= tile.span.start < closes or tile.span.start < opens < tile.span.end]
        return sorted(here, key=lambda tile: (not tile.all_day, tile.span.start))

    def _beside(self, spot: Spot, across: int, down: int) -> Spot:
        """Left and right go from day to day, up and down through all that the days hold."""
        if across:
            return self._name_of(spot.day + dt.timedelta(across)) or spot
        return self.spots[min(max(self.spots.index(spot) + down, 0), len(self.spots) - 1)]

    def _name_of(self, day: dt.date) -> Spot | None:
        return next((spot for spot in self.spots if spot.day == day), None)

    def _spot_at(self, point: QPointF) -> Spot | None:
        return next((spot for spot in self.spots if spot.box.contains(point)), None)

    def _day_at(self, point: QPointF) -> dt.date | None:
        return next((spot.day for spot in self.spots if spot.box.bottom() >= point.y()), None)

    def _mark_day(self, day: dt.date | None) -> None:
        self._hover(self._name_of(day) if day else None)

    def _hover(self, spot: Spot | None) -> None:
        if spot is not self._hovered:
            for one in filter(None, (spot, self._hovered)):
                self.update(one.box.toAlignedRect())
            self._hovered = spot
            self.setCursor(Qt.CursorShape.PointingHandCursor if spot else Qt.CursorShape.ArrowCursor)

    def _open(self, spot: Spot) -> None:
        if isinstance(spot.thing, Tile):
            self.opened.emit(spot.thing)
        elif isinstance(spot.thing, Flag):
            self.deadline_opened.emit(spot.thing.owner)
        else:
            self.day_chosen.emit(spot.day)

    def _words(self, spot: Spot) -> str:
        if isinstance(spot.thing, Tile):
            return description(spot.thing, self.zone)
        if isinstance(spot.thing, Flag):
            return f"{spot.thing.title}\n{spot.thing.standing}"
        summary = self._summaries.get(spot.day)
        more = f"{spot.thing} more" if spot.thing else load_text(summary) if summary else ""
        return f"{formats.long_day(spot.day)}\n{more}".strip()


def _on_mark(spot: Spot, point: QPointF) -> bool:
    tickable = isinstance(spot.thing, Tile) and spot.thing.tickable
    return tickable and spot.mark is not None and spot.mark.adjusted(-3, -3, 3, 3).contains(point)
