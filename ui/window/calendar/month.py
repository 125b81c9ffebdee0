"""A month: a cell a day, with its deadlines and as much else as there is room for."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QPainter

from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.project import Project
from core.domain.time import ONE_DAY, Span, to_minute, to_moment
from ui.window import formats
from ui.window.calendar.flags import Flag, flag_rows, paint_flag
from ui.window.calendar.grid import ARROWS
from ui.window.calendar.header import paint_load
from ui.window.calendar.sheet import Sheet, Spot
from ui.window.calendar.tiles import MARK, is_struck, paint_bullet, paint_tile, title_font
from ui.window.painting import CENTRE, RIGHT, line_height, rounded, text_width, write
from ui.window.theme import S, colour, font

_ROOM_FOR_A_TIME = 150


class MonthSheet(Sheet):
    moved = Signal(object, object)  # a tile and its new span
    shifted = Signal(object, int)  # an all-day event, or a ToDo's deadline, and by how many days

    def __init__(self) -> None:
        super().__init__("Days of the month")
        self._row = line_height(title_font()) + 3
        self._name = line_height(font()) + 7
        self._target: dt.date | None = None  # of a drag

    def cell(self, day: dt.date) -> QRectF:
        week, weekday = divmod((day - self.days[0]).days, 7)
        width, height = self.width() / 7, (self.height() - self._name) / (len(self.days) // 7)
        left, top = round(weekday * width), self._name + round(week * height)
        return QRectF(left, top, round((weekday + 1) * width) - left, self._name + round((week + 1) * height) - top)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        held, day = self._pressed, self._day_at(event.position())
        self._mark_day(day if held and _item_of(held) and day != held.day else None)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, target, self._target = self._pressed, self._target, None
        super().mouseReleaseEvent(event)
        if held and target:
            self._move(held, (target - held.day).days)
            self.update()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if not self._spot_at(event.position()) and (day := self._day_at(event.position())):
            self.day_chosen.emit(day)
        else:
            super().mouseDoubleClickEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, chosen = Qt.Key(event.key()), self.selected
        if key == Qt.Key.Key_Escape and self._target:
            self._pressed = self._target = None
            self.update()
        elif key in ARROWS and chosen and event.modifiers() & Qt.KeyboardModifier.AltModifier:
            self._move(chosen, ARROWS[key][0] + 7 * ARROWS[key][1])
        else:
            super().keyPressEvent(event)

    def _move(self, spot: Spot, days: int) -> None:
        if isinstance(tile := spot.thing, Tile) and tile.movable:
            start = to_minute(to_moment(tile.span.start, self.zone) + days * ONE_DAY)
            self.moved.emit(tile, Span(start, start + tile.span.minutes))
        elif item := _item_of(spot):
            self.shifted.emit(item, days)

    def _mark_day(self, day: dt.date | None) -> None:
        if day != self._target:
            self._target = day
            self.update()

    def _day_at(self, point: QPointF) -> dt.date | None:
        return next((day for day in self.days if self.cell(day).contains(point)), None)

    def _beside(self, spot: Spot, across: int, down: int) -> Spot:
        """Past the end of a day, up and down go on in the same weekday."""
        column = [one for one in self.spots if one.day.weekday() == spot.day.weekday()]
        if down:
            return column[min(max(column.index(spot) + down, 0), len(column) - 1)]
        return super()._beside(spot, across, down)

    def _lay_out(self) -> Iterator[Spot]:
        times = Counter(tile.title for tile in self._tiles)
        for day in self.days:
            yield from self._lay_out_day(day, self.cell(day).adjusted(3, 2, -2, 0), times)

    def _rank(self, tile: Tile, times: int) -> tuple[int, ...]:
        """What gets a row first: the preview, whole days, what is still to come, meetings, and of each the rarest."""
        near_daily, proposed = times > 2 * len(self.days) // 7, tile.change in ("new", "moved")
        over = tile.span.end <= self.now
        return not proposed, not tile.all_day, over, not tile.busy, near_daily, tile.kind != "event", times

    def _lay_out_day(self, day: dt.date, cell: QRectF, times: Counter[str]) -> Iterator[Spot]:
        def row(number: int) -> QRectF:
            return QRectF(cell.left(), cell.top() + self._name + number * self._row, cell.width(), self._row - 1)

        lowest = (self.height() - self._name) // (len(self.days) // 7) - 2  # so that all weeks get as many rows
        room, summary = max(1, (lowest - self._name) // self._row), self._summaries.get(day)
        flags = flag_rows(summary.deadlines if summary else (), self.at_risk, max(1, room // 2))
        tiles = [tile for tile in self._tiles_on(day) if not _is_routine(tile)]
        shown = {
            tile.key for tile in sorted(tiles, key=lambda one: self._rank(one, times[one.title]))[: room - len(flags)]
        }
        more = len(tiles) - len(shown)
        name = QRectF(cell.left(), cell.top(), cell.width() / 2 if more else cell.width(), self._name - 2)
        yield Spot(None, day, name)
        for number, line in enumerate(flags):
            yield from (Spot(flag, day, flag.within(row(number))) for flag in line)
        for number, tile in enumerate((tile for tile in tiles if tile.key in shown), len(flags)):
            box = row(number)
            yield Spot(tile, day, box, QRectF(box.left() + 3, box.top() + (box.height() - MARK) // 2, MARK, MARK))
        if more:
            yield Spot(more, day, name.translated(name.width(), 0))

    def _paint_ground(self, painter: QPainter) -> None:
        for day in self.days:
            cell = self.cell(day)
            if day == self._target or day.month != self.days[len(self.days) // 2].month:
                painter.fillRect(cell, colour("accent_soft" if day == self._target else "window"))
            painter.fillRect(QRectF(cell.left(), cell.top(), cell.width(), 1), colour("line"))
            painter.fillRect(QRectF(cell.right() - 1, cell.top(), 1, cell.height()), colour("line"))
        for day in self.days[:7]:
            name = QRectF(self.cell(day).left() + S, 0, self.width() / 7, self._name)
            write(painter, name, f"{day:%a}", font(0.9), colour("muted"))

    def _paint_spot(self, painter: QPainter, spot: Spot, hovered: bool) -> None:
        thing, box = spot.thing, spot.box
        if isinstance(thing, Tile) and (thing.all_day or thing.change):
            paint_tile(painter, thing, box, self.zone, dimmed=thing.span.end <= self.now, hovered=hovered)
        elif isinstance(thing, Tile) and spot.mark:
            self._paint_line(painter, thing, box, spot.mark, hovered)
        elif isinstance(thing, Flag):
            paint_flag(painter, thing, box)
        elif thing:
            words, small = f"{thing} more", font(0.84)
            words = words if text_width(words, small) < box.width() - 3 else f"+{thing}"
            write(painter, box.adjusted(0, 0, -3, 0), words, small, colour("text" if hovered else "muted"), RIGHT)
        else:
            self._paint_name(painter, spot.day, box, hovered)

    def _paint_line(self, painter: QPainter, tile: Tile, box: QRectF, mark: QRectF, hovered: bool) -> None:
        """Solid tiles would make a wall of a busy month."""
        over, face, small = tile.span.end <= self.now, QFont(font(0.88)), font(0.8)
        face.setStrikeOut(is_struck(tile))
        if hovered:
            rounded(painter, box, colour("hover"), radius=4)
        paint_bullet(painter, tile, mark, dimmed=over, hovered=hovered)
        line = box.adjusted(MARK + 7, 0, -3, 0)
        if box.width() >= _ROOM_FOR_A_TIME:
            start = formats.clock_at(tile.span.start, self.zone)
            line.setRight(line.right() - write(painter, line, start, small, colour("muted"), RIGHT) - 4)
        write(painter, line, tile.title, face, colour("muted" if over or tile.done or not tile.busy else "text"))

    def _paint_name(self, painter: QPainter, day: dt.date, box: QRectF, hovered: bool) -> None:
        text, strong = f"{day.day} {day:%b}" if day.day == 1 else str(day.day), font(0.92, QFont.Weight.DemiBold)
        disc = QRectF(box.left(), box.top(), max(box.height(), text_width(text, strong) + 6), box.height())
        if day == self.today or hovered:
            rounded(painter, disc, colour("accent" if day == self.today else "hover"), radius=box.height() / 2)
        ink = "on_accent" if day == self.today else "muted" if day < self.today else "text"
        write(painter, disc, text, strong, colour(ink), CENTRE)
        track = QRectF(disc.right() + 4, box.center().y() - 1, min(40, box.right() - disc.right() - 6), 3)
        if (summary := self._summaries.get(day)) and summary.working and summary.booked_minutes and track.width() > 12:
            paint_load(painter, track, summary, self.today)


def _is_routine(tile: Tile) -> bool:
    """A habit of most days, such as lunch, would fill the month and tell nothing."""
    habit = tile.item if tile.kind == "habit" and not tile.change else None
    return habit is not None and (len(habit.weekdays) >= 5 or (habit.period, habit.interval) == ("day", 1))


def _item_of(spot: Spot) -> Item | Project | None:
    """What a drag moves."""
    if isinstance(spot.thing, Tile):
        return spot.thing.item if spot.thing.movable or spot.thing.all_day else None
    return spot.thing.owner if isinstance(spot.thing, Flag) else None
