"""The coming days as one list, with room for whole titles."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QPainter

from core.domain.overview import Tile
from core.domain.time import day_of, length_text
from ui.window import formats
from ui.window.calendar.flags import Flag, flag_rows
from ui.window.calendar.header import load_text
from ui.window.calendar.sheet import Sheet, Spot
from ui.window.calendar.tiles import KIND_NAMES, MARK, hue_of, is_struck, paint_bullet, status_words
from ui.window.icons import paint_glyph
from ui.window.painting import RIGHT, line_height, rounded, text_width, write
from ui.window.theme import RADIUS, L, M, S, colour, faded, font

WIDEST = 980  # beyond it, the eye loses the line


class AgendaSheet(Sheet):
    def __init__(self) -> None:
        super().__init__("Days ahead")
        self._row = line_height(font()) + 10
        self._times = text_width("10:30 am–12:30 pm" if formats.twelve_hours() else "00:00–00:00", font(0.92)) + L + S

    def arrange(self) -> None:
        super().arrange()
        self.setMinimumHeight(round(self.spots[-1].box.bottom()) + L if self.spots else 0)

    def _lay_out(self) -> Iterator[Spot]:
        width = min(WIDEST, self.width() - 2 * M)
        box = QRectF((self.width() - width) // 2, S, width, self._row)
        for day in self.days:
            deadlines = self._summaries[day].deadlines if day in self._summaries else ()
            flags = [line[0] for line in flag_rows(deadlines, self.at_risk, len(deadlines))]
            things: list[Tile | Flag | None] = [None, *flags, *self._tiles_on(day)]
            for thing in things:
                yield Spot(thing, day, box, QRectF(box.left() + self._times, box.center().y() - MARK / 2, MARK, MARK))
                box = box.translated(0, self._row)
            box = box.translated(0, M)

    def _paint_ground(self, painter: QPainter) -> None:
        for spot in self.spots[1:]:
            if spot.thing is None:
                painter.fillRect(QRectF(spot.box.left(), spot.box.top() - M / 2, spot.box.width(), 1), colour("line"))

    def _paint_spot(self, painter: QPainter, spot: Spot, hovered: bool) -> None:
        thing = spot.thing
        if hovered:
            rounded(painter, spot.box, colour("hover"), radius=RADIUS)
        if isinstance(thing, Tile) and spot.mark:
            self._paint_tile(painter, thing, spot, hovered)
            paint_bullet(painter, thing, spot.mark, dimmed=thing.span.end <= self.now, hovered=hovered)
        elif isinstance(thing, Flag) and spot.mark:
            paint_glyph(painter, thing.glyph, spot.mark, colour(thing.tone))
            self._paint_words(painter, spot.box, ("Deadline", thing.title, thing.standing), font(), thing.tone)
        else:
            self._paint_name(painter, spot)

    def _paint_name(self, painter: QPainter, spot: Spot) -> None:
        line, today = spot.box.adjusted(S, 0, -S, 0), spot.day == self.today
        name = ("Today, " if today else "") + formats.long_day(spot.day)
        used = write(painter, line, name, font(1.02, QFont.Weight.DemiBold), colour("accent_text" if today else "text"))
        if summary := self._summaries.get(spot.day):
            load = load_text(summary) if summary.booked_minutes else "Nothing booked"
            if text_width(load, font(0.88)) > line.width() - used - L:
                load = length_text(summary.booked_minutes)
            write(painter, line.adjusted(used + L, 0, 0, 0), load, font(0.88), colour("muted"), RIGHT)

    def _paint_tile(self, painter: QPainter, tile: Tile, spot: Spot, hovered: bool) -> None:
        box, face = spot.box, QFont(font(1, QFont.Weight.DemiBold) if tile.kind == "event" and tile.busy else font())
        face.setStrikeOut(is_struck(tile))
        if tile.change:
            edge = colour("faint") if tile.change == "leaving" else hue_of(tile)
            rounded(painter, box.adjusted(0, 1, 0, -1), faded(edge, 0.06), edge, radius=RADIUS, dashed=True)
        elif not tile.all_day and tile.span.start <= self.now < tile.span.end and not hovered:
            rounded(painter, box, colour("accent_soft"), radius=RADIUS)
        if tile.all_day:
            times = "All day"
        elif day_of(tile.span.start, self.zone) < spot.day:
            times = f"Until {formats.clock_at(tile.span.end, self.zone)}"
        else:
            times = formats.clock_range(tile.span, self.zone)
        over = tile.done or tile.span.end <= self.now or is_struck(tile)
        told = KIND_NAMES.values()  # by the bullet
        facts = " · ".join(word for word in (tile.place, *status_words(tile)) if word and word not in told)
        self._paint_words(painter, box, (times, tile.title, facts), face, "muted" if over else "text")

    def _paint_words(self, painter: QPainter, box: QRectF, words: tuple[str, str, str], face: QFont, tone: str) -> None:
        (times, title, facts), line = words, box.adjusted(self._times + MARK + S + 2, 0, -S, 0)
        write(painter, box.adjusted(S, 0, 0, 0), times, font(0.92), colour("muted"))
        line.setLeft(line.left() + write(painter, line, title, face, colour(tone)) + M)
        write(painter, line, facts, font(0.88), colour("muted"))
