"""Tiles as ready-made pictures. Setting text is slow, and a full week has hundreds of tiles."""

import datetime as dt
import time
from typing import NamedTuple

from PySide6.QtCore import QObject, QRectF, Qt, QTimer
from PySide6.QtGui import QPainter, QPixmap
from PySide6.QtWidgets import QWidget

from core.domain.overview import Tile
from ui.window.calendar.tiles import hue_of, paint_tile, verdict_of
from ui.window.theme import is_dark

SLICE_SECONDS = 0.008  # for making pictures; then input gets its turn
MOST_PIXELS = 12_000_000


class Wanted(NamedTuple):
    tile: Tile
    width: float
    height: float
    dimmed: bool
    hovered: bool

    @property
    def key(self) -> tuple[object, ...]:
        tile = self.tile
        looks = (tile.title, tile.kind, tile.span, tile.busy, tile.place, tile.pinned, tile.part, tile.change)
        marks = (bool(tile.clashes), verdict_of(tile), tile.tentative)
        return (*looks, *marks, hue_of(tile).rgb(), tile.block and tile.block.status, *self[1:])


class Pictures(QObject):
    def __init__(self, canvas: QWidget) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self._made: dict[tuple[object, ...], QPixmap] = {}
        self._missing: dict[tuple[object, ...], Wanted] = {}
        self._pixels = 0
        self._density, self._dark = 1.0, False
        self._zone: dt.tzinfo = dt.UTC
        self._next_slice = QTimer(self, singleShot=True, interval=1)
        self._next_slice.timeout.connect(self._continue)

    def of(self, wanted: list[Wanted], zone: dt.tzinfo) -> list[QPixmap | None]:
        """Those that there is no time for now are made soon, and then the canvas is painted again."""
        setting, keys = (self._canvas.devicePixelRatioF(), zone, is_dark()), [one.key for one in wanted]
        if setting != (self._density, self._zone, self._dark):
            self._made.clear()
            self._density, self._zone, self._dark = setting
        if self._pixels > MOST_PIXELS and not self._next_slice.isActive():
            self._made, self._pixels = {key: self._made[key] for key in keys if key in self._made}, 0
        self._missing = {key: one for key, one in zip(keys, wanted, strict=True) if key not in self._made}
        self._make_some()
        return [self._made.get(key) for key in keys]

    def _continue(self) -> None:
        self._make_some()
        if not self._missing:
            self._canvas.update()

    def _make_some(self) -> None:
        stop = time.perf_counter() + SLICE_SECONDS
        while self._missing and time.perf_counter() < stop:
            key, wanted = self._missing.popitem()
            self._made[key] = self._make(wanted)
        if self._missing:
            self._next_slice.start()

    def _make(self, wanted: Wanted) -> QPixmap:
        box = QRectF(0, 0, wanted.width, wanted.height)
        picture = QPixmap((box.size() * self._density).toSize())
        picture.setDevicePixelRatio(self._density)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_tile(painter, wanted.tile, box, self._zone, dimmed=wanted.dimmed, hovered=wanted.hovered)
        self._pixels += picture.width() * picture.height()
        return picture
