"""Paints the hours of some days with their tiles, and knows what lies where."""

import datetime as dt
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from core.domain.overview import DaySummary, Tile
from core.domain.time import Span, difference, union
from ui.window import formats
from ui.window.calendar.arrange import Lane, lanes, legible
from ui.window.calendar.axis import Axis
from ui.window.calendar.pictures import Pictures, Wanted
from ui.window.calendar.tiles import paint_selection, paint_tile, title_font
from ui.window.painting import CENTRE, RIGHT, line_height, rounded, text_width, write
from ui.window.theme import S, colour, faded, font, is_dark, mixed

FREE_EDGE = 7  # right of the tiles, so that a drag can start on a full day too
_SLIVER = Lane(1, 0, 1)


class Placed(NamedTuple):
    tile: Tile
    column: int
    box: QRectF
    bare: bool = False  # only its outline is painted


class _Slot(NamedTuple):
    """A tile's place, whatever the width."""

    column: int
    tile: Tile
    extent: Span
    lane: Lane
    bare: bool = False


def scale_width() -> int:
    return round(text_width("10:00 am" if formats.twelve_hours() else "00:00", font(0.84))) + 2 * S + 2


class Canvas(QWidget):
    def __init__(self, axis: Axis) -> None:
        super().__init__()
        self.axis = axis
        self.now = 0
        self.hour_height = 4 * line_height(title_font()) + 4
        self.placed: list[Placed] = []
        self.selected: str | None = None
        self.hovered: str | None = None
        self.ghosts: Sequence[Tile] = ()  # where the words being typed would land
        self.draft: Tile | None = None  # what is being dragged, at its new time
        self.allowed: Sequence[Span] = ()  # for the draft; empty where that is not known
        self.second_zone: dt.tzinfo | None = None
        self.second_scales: dict[int, dict[int, dt.time]] = {}  # each stands left of its column
        self._pictures = Pictures(self)
        self._arranged: list[_Slot] = []
        self._columns: list[Span] = []  # in pixels
        self._days: Sequence[DaySummary] = ()
        self._tiles: Sequence[Tile] = ()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.arrange()

    @property
    def gutter(self) -> int:
        return self._columns[0].start

    def show_days(self, axis: Axis, days: Sequence[DaySummary], tiles: Iterable[Tile]) -> None:
        timed = [tile for tile in tiles if not tile.all_day]
        if (axis, days, timed) != (self.axis, self._days, self._tiles):
            self.axis, self._days, self._tiles = axis, days, timed
            self.arrange()

    def arrange(self) -> None:
        front = self._slots([tile for tile in self._tiles if tile.change != "leaving" and not tile.not_going])
        behind = self._slots([tile for tile in self._tiles if tile.change == "leaving"])
        declined = self._slots([tile for tile in self._tiles if tile.not_going])
        self._arranged = [*self._in_the_gaps(declined, front), *_bare_where_covered(behind, front), *front]
        self.second_scales = self.axis.hours_in(self.second_zone) if self.second_zone else {}
        self.setFixedHeight(round(self.y_of(self.axis.length)))
        self._fit_width()
        self.update()

    def column_box(self, column: int) -> QRectF:
        """It has no height."""
        return self._band(column, Span(0, 0))

    def second_scale_box(self, column: int, y: float) -> QRectF:
        """For a label around `y`."""
        return QRectF(self._columns[column].start - scale_width() if column else 0, y - 9, scale_width() - S, 18)

    def y_of(self, position: float) -> float:
        return position * self.hour_height / 60

    def column_at(self, x: float) -> int:
        return bisect_right([column.end for column in self._columns[:-1]], x)

    def minute_at(self, point: QPointF) -> int:
        return self.axis.minute(self.column_at(point.x()), point.y() * 60 / self.hour_height)

    def placed_at(self, point: QPointF) -> Placed | None:
        return next((one for one in reversed(self.placed) if one.box.adjusted(0, 0, 0, 1).contains(point)), None)

    def find_tile(self, key: str | None) -> Placed | None:
        return next((one for one in self.placed if one.tile.key == key), None)

    def boxes_of(self, tile: Tile) -> list[QRectF]:
        """As if it had its days to itself."""
        return [one.box for one in self._boxed(self._slots([tile]))]

    def label_box(self, band: QRectF) -> QRectF | None:
        """The first line of it that no tile touches."""
        boxes = [*(one.box for one in self.placed), *(box for ghost in self.ghosts for box in self.boxes_of(ghost))]
        covers = (Span(int(box.top()), int(box.bottom())) for box in boxes if box.intersects(band))
        line = line_height(font(0.84))
        gaps = (gap for gap in difference([Span(int(band.top()), int(band.bottom()))], covers) if gap.minutes >= line)
        return next((QRectF(band.x() + S, gap.start, band.width() - S, min(22, gap.minutes)) for gap in gaps), None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() != self._columns[-1].end:
            self._fit_width()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("surface"))
            self._paint_ground(painter)
            self._paint_hours(painter, event.rect())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_now(painter, over_tiles=False)
            self._paint_tiles(painter, QRectF(event.rect()).adjusted(-3, -3, 3, 3))
            self._paint_now(painter, over_tiles=True)
            self._paint_draft(painter)

    def _fit_width(self) -> None:
        count, scale = len(self.axis.days), scale_width()
        width = (self.width() - scale * (1 + len(self.second_scales))) / count
        lefts = [scale * (1 + sum(first <= n for first in self.second_scales)) + n * width for n in range(count)]
        self._columns = [Span(round(left), round(left + width)) for left in lefts]
        self.placed = self._boxed(self._arranged)

    def _band(self, column: int, extent: Span) -> QRectF:
        left, right = self._columns[column]
        top, bottom = round(self.y_of(extent.start)), round(self.y_of(extent.end))
        return QRectF(left, top, right - left, bottom - top)

    def _bands(self, column: int, spans: Iterable[Span]) -> list[QRectF]:
        day = self.axis.spans[column]
        return [self._band(column, self.axis.extent(column, span)) for span in spans if span.overlaps(day)]

    def _slots(self, tiles: Sequence[Tile]) -> list[_Slot]:
        least = self._least_minutes()
        slots, timed = [], [(*tile.span, tile) for tile in tiles]
        for column, (opens, closes) in enumerate(self.axis.spans if tiles else ()):
            here = [tile for start, end, tile in timed if opens <= start < closes or start < opens < end]
            extents = legible([self.axis.extent(column, tile.span) for tile in here], least, self.axis.length)
            slots += [_Slot(column, *one) for one in zip(here, extents, lanes(extents), strict=True)]
        return slots

    def _least_minutes(self) -> int:
        return -(-(line_height(title_font()) + 1) * 60 // self.hour_height)

    def _in_the_gaps(self, declined: Sequence[_Slot], front: Sequence[_Slot]) -> Iterator[_Slot]:
        """Each gets the longest stretch of its time that the others leave, or else a sliver at the column's edge."""
        for slot in declined:
            gaps = difference([slot.extent], (other.extent for other in front if other.column == slot.column))
            gap = max(gaps, key=lambda gap: gap.minutes, default=Span(0, 0))
            yield slot._replace(extent=gap) if gap.minutes >= self._least_minutes() else slot._replace(lane=_SLIVER)

    def _boxed(self, slots: Sequence[_Slot]) -> list[Placed]:
        room = [(left + 2, right - left - (FREE_EDGE if right - left > 90 else 3)) for left, right in self._columns]
        placed = []
        for column, tile, extent, lane, bare in slots:
            start, step = room[column][0], room[column][1] / lane.of
            left, right = round(start + lane.first * step), round(start + (lane.first + lane.width) * step)
            if lane is _SLIVER:
                left, right = start + room[column][1], self._columns[column].end + 1
            top, bottom = round(self.y_of(extent.start)) + 1, round(self.y_of(extent.end))
            placed.append(Placed(tile, column, QRectF(left, top, max(2, right - left - 1), bottom - top), bare))
        return placed

    def _paint_ground(self, painter: QPainter) -> None:
        line, small = colour("line"), font(0.84)
        off_hours = mixed(colour("window"), colour("surface"), 0.75) if is_dark() else colour("window")
        for column, day in enumerate(self._days):
            for band in self._bands(column, difference([self.axis.spans[column]], day.working)):
                painter.fillRect(band, off_hours)
            for name, span in day.kept_free:
                for band in self._bands(column, [span]):
                    painter.fillRect(band, QBrush(line, Qt.BrushStyle.BDiagPattern))
                    if box := self.label_box(band):
                        write(painter, box, formats.localised(name), small, colour("muted"))
        for column in range(len(self.axis.days)):
            for band in self._bands(column, self.allowed if self.draft else ()):
                painter.fillRect(band, mixed(colour("accent"), colour("surface"), 0.2 if is_dark() else 0.13))
            for extent in self.axis.skipped(column):
                painter.fillRect(self._band(column, extent), QBrush(colour("border"), Qt.BrushStyle.DiagCrossPattern))
            painter.fillRect(QRectF(self._columns[column].start, 0, 1, self.height()), line)

    def _paint_hours(self, painter: QPainter, exposed: QRect) -> None:
        margin, small = self.gutter, font(0.84)
        badges = [self._now_y(), *(box.top() for box in (self.boxes_of(self.draft) if self.draft else ()))]
        for position, time in self.axis.hours()[1:]:
            y = round(self.y_of(position))
            painter.fillRect(margin - 4, y, self.width(), 1, colour("line"))
            box = QRectF(0, y - 9, margin - S, 18)
            if box.intersects(exposed) and all(badge is None or abs(y - badge) > 17 for badge in badges):
                write(painter, box, formats.clock(time), small, colour("muted"), RIGHT)
        for column, scale in self.second_scales.items():
            if column:
                painter.fillRect(
                    self._columns[column - 1].end + 1, 0, scale_width() - 1, self.height(), colour("surface")
                )
            for position, time in scale.items():
                if position and (box := self.second_scale_box(column, self.y_of(position))).intersects(exposed):
                    write(painter, box, formats.clock(time), small, colour("accent_text"), RIGHT)

    def _paint_tiles(self, painter: QPainter, exposed: QRectF) -> None:
        shown = [one for one in self.placed if one.box.intersects(exposed)]
        for one in shown:
            if one.bare:
                rounded(painter, one.box, None, colour("faint"), dashed=True)
        shown = [one for one in shown if not one.bare]
        wanted = [
            Wanted(tile, box.width(), box.height(), tile.span.end <= self.now, tile.key == self.hovered)
            for tile, _, box, _ in shown
        ]
        for one, picture in zip(shown, self._pictures.of(wanted, self.axis.zone), strict=True):
            painter.setOpacity(self._opacity(one.tile))
            if picture is None:
                painter.fillRect(one.box, colour("hover"))
            else:
                painter.drawPixmap(one.box.topLeft(), picture)
        painter.setOpacity(1)
        for tile, _, box, _ in shown:
            if tile.key == self.selected and not self.draft:
                paint_selection(painter, box)
        for tile, _, box, _ in self._boxed(self._slots(self.ghosts)):
            rounded(painter, box.adjusted(-4, -4, 4, 4), faded(colour("accent"), 0.3), radius=8)
            paint_tile(painter, tile, box, self.axis.zone)

    def _opacity(self, tile: Tile) -> float:
        """Blocks that would make way for the draft let the allowed times show through."""
        if self.draft and self.draft.key == tile.key:
            return 0.3
        return 0.5 if self.draft and self.allowed and tile.block and not tile.pinned else 1

    def _paint_draft(self, painter: QPainter) -> None:
        if not (draft := self.draft):
            return
        fits = not self.allowed or any(span.contains(draft.span) for span in self.allowed)
        edge = colour("accent_text" if fits else "warning")
        for box in self.boxes_of(draft):
            paint_tile(painter, draft, box, self.axis.zone)
            rounded(painter, box.adjusted(-1, -1, 1, 1), None, edge, radius=6, width=2)
            self._paint_time(painter, box.top(), draft.span.start, "accent" if fits else "warning")

    def _now_y(self) -> int | None:
        column = self.axis.column_of(self.now)
        return None if column is None else round(self.y_of(self.axis.position(column, self.now)))

    def _paint_now(self, painter: QPainter, *, over_tiles: bool) -> None:
        column, y = self.axis.column_of(self.now), self._now_y()
        if column is None or y is None:
            return
        today, opacity = self.column_box(column), 0.35 if over_tiles else 1  # solid, it would strike a title out
        painter.fillRect(QRectF(today.left(), y - 0.75, today.width(), 1.5), faded(colour("danger"), opacity))
        if over_tiles:
            rounded(painter, QRectF(today.left() - 3.5, y - 4, 8, 8), colour("danger"), radius=4)
            self._paint_time(painter, y, self.now, "danger")

    def _paint_time(self, painter: QPainter, y: float, minute: int, tone: str) -> None:
        badge = QRectF(self.gutter - scale_width() + 3, min(max(y - 9, 0), self.height() - 18), scale_width() - 7, 18)
        rounded(painter, badge, colour(tone))
        ink = colour("on_accent" if tone == "accent" else "surface")
        write(painter, badge, formats.clock_at(minute, self.axis.zone), font(0.82, QFont.Weight.DemiBold), ink, CENTRE)


def _bare_where_covered(behind: Sequence[_Slot], front: Sequence[_Slot]) -> Iterator[_Slot]:
    """Otherwise scraps of their words would show between the tiles in front."""
    for column, slots in groupby(behind, lambda slot: slot.column):
        covered = union(slot.extent for slot in front if slot.column == column)
        yield from (slot._replace(bare=any(map(slot.extent.overlaps, covered))) for slot in slots)
