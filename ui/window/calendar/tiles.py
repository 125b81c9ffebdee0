"""How a tile looks and what it is called. Meetings are solid, ToDos are cards, habits are tinted, proposals dashed."""

import datetime as dt
from typing import NamedTuple

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from core.domain.item import Kind
from core.domain.overview import Tile
from core.domain.source import Verdict
from core.domain.text import listed
from core.domain.time import day_of
from ui.window import formats
from ui.window.icons import paint_glyph
from ui.window.painting import line_height, rounded, text_width, tick_box, wrapped, write
from ui.window.theme import colour, faded, font, is_dark, mixed

OWN_EVENTS, HABITS = "#626f99", "#17a673"
KIND_NAMES: dict[Kind, str] = {"todo": "ToDo", "habit": "Habit", "event": "Event"}
KIND_GLYPHS: dict[Kind, str] = {"event": "calendar", "habit": "repeat", "todo": "box"}
_NOT_BUSY = {None: "does not block time", "skipped": "not going", "free": "set to free", "away": "you are away"}
MARK = 12
_PAD = 5
_ROOM_FOR_WORDS = 38  # in a narrower tile, the title runs downwards
_ROOM_FOR_A_MARK = 76  # in a narrower tile, the title needs all of the width


class _Shades(NamedTuple):
    fill: QColor | None
    edge: QColor | None
    text: QColor
    detail: QColor


def title_font() -> QFont:
    return font(0.9, QFont.Weight.DemiBold)


def hue_of(tile: Tile) -> QColor:
    if tile.project:
        return QColor(tile.project.colour)
    if tile.kind == "event":
        return QColor(tile.source.shown_colour if tile.source else OWN_EVENTS)
    return QColor(HABITS) if tile.kind == "habit" else colour("accent_text")


def verdict_of(tile: Tile) -> Verdict | None:
    return "skipped" if tile.not_going else tile.event.overruled if tile.event else None


def when_text(tile: Tile, zone: dt.tzinfo) -> str:
    first, last = day_of(tile.span.start, zone), day_of(max(tile.span.start, tile.span.end - 1), zone)
    if not tile.all_day:
        return formats.when(tile.span, zone)
    return formats.short_day(first) + (", all day" if first == last else f" – {formats.short_day(last)}")


def status_words(tile: Tile) -> list[str]:
    status = tile.block.status if tile.block else "planned"
    words = [
        tile.source.name if tile.source else KIND_NAMES[tile.kind],
        tile.project.name if tile.project else "",
        f"part {tile.part}" if tile.part else "",
        "pinned" if tile.pinned else "",
        status if status != "planned" else "",
        "tentative" if tile.tentative else "",
        "" if tile.busy else "declined" if tile.event and tile.event.declined else _NOT_BUSY[verdict_of(tile)],
        f"clashes with {listed(tile.clashes)}" if tile.clashes else "",
        {"": "", "new": "proposed", "moved": "proposed move", "leaving": "would leave this time"}[tile.change],
    ]
    return [word for word in words if word]


def description(tile: Tile, zone: dt.tzinfo, second: dt.tzinfo | None = None) -> str:
    there = f"{when_text(tile, second)} in {formats.city(second)}" if second and not tile.all_day else ""
    lines = [tile.title, when_text(tile, zone), there, tile.place, " · ".join(status_words(tile))]
    return "\n".join(filter(None, lines))


def is_struck(tile: Tile) -> bool:
    return tile.change == "leaving" or verdict_of(tile) == "skipped"


def mark_box(tile: Tile, box: QRectF) -> QRectF | None:
    if tile.kind == "event" or tile.change == "leaving" or box.width() < _ROOM_FOR_A_MARK:
        return None
    line = line_height(title_font())
    return QRectF(box.left() + _PAD, round(_text_top(box, line) + (line - MARK) / 2), MARK, MARK)


def paint_tile(
    painter: QPainter, tile: Tile, box: QRectF, zone: dt.tzinfo, *, dimmed: bool = False, hovered: bool = False
) -> None:
    look = _look(tile, dimmed, hovered)
    rounded(painter, box, look.fill, look.edge, radius=min(5, box.height() / 3.5), dashed=bool(tile.change))
    if tile.tentative:
        _paint_stripes(painter, box, hue_of(tile))
    if tile.clashes:
        rounded(painter, box, None, colour("warning"), radius=min(5, box.height() / 3.5), width=2)
    if mark := mark_box(tile, box):
        _paint_mark(painter, tile, mark, look, hovered)
    if box.width() >= _ROOM_FOR_WORDS or box.height() < 1.5 * box.width():
        _paint_text(painter, tile, box, look, zone)
    elif box.width() >= line_height(title_font()) - 3:
        _paint_sideways(painter, tile, box, look)


def paint_bullet(painter: QPainter, tile: Tile, box: QRectF, *, dimmed: bool, hovered: bool) -> None:
    """The tile as small as a mark, for a list."""
    look = _look(tile, dimmed, hovered)
    if tile.kind == "event" or tile.change == "leaving":
        rounded(painter, box.adjusted(1, 1, -1, -1), look.fill, look.edge, radius=box.width() / 2 - 1)
    else:
        _paint_mark(painter, tile, box, look, hovered)


def paint_selection(painter: QPainter, box: QRectF) -> None:
    rounded(painter, box.adjusted(-2, -2, 2, 2), None, colour("accent_text"), radius=7, width=2)


def _look(tile: Tile, dimmed: bool, hovered: bool) -> _Shades:
    hue, ground, text = hue_of(tile), colour("surface"), colour("text")
    lift = 0.06 if hovered else 0
    if tile.change == "leaving":
        return _Shades(None, colour("faint"), colour("muted"), colour("faint"))
    if verdict_of(tile) == "skipped":
        return _Shades(mixed(hue, ground, 0.04 + lift), mixed(hue, ground, 0.45), colour("muted"), colour("faint"))
    if dimmed or tile.done:
        outline = mixed(hue, ground, 0.4) if tile.project else colour("border")
        edge = outline if tile.kind == "todo" else None
        fill = mixed(hue, ground, lift + {"event": 0.24, "habit": 0.09, "todo": 0}[tile.kind])
        return _Shades(fill, edge, colour("muted"), colour("muted"))
    if tile.change:
        return _Shades(mixed(hue, ground, 0.06 + lift), hue, mixed(hue, text, 0.6), colour("muted"))
    if tile.kind == "todo":
        fill = mixed(hue, ground, lift + (0.1 if is_dark() else 0.02) + (0.1 if tile.project else 0))
        return _Shades(fill, mixed(hue, ground, 0.85 if tile.project else 0.55), text, colour("muted"))
    if tile.tentative and tile.busy:
        return _Shades(mixed(hue, ground, 0.12 + lift), hue, text, mixed(text, ground, 0.8))
    if tile.kind == "habit" or not tile.busy:
        edge = None if tile.busy else mixed(hue, ground, 0.6)
        return _Shades(mixed(hue, ground, 0.16 + lift), edge, mixed(hue, text, 0.45), mixed(hue, colour("muted"), 0.4))
    fill = mixed(hue, ground, 0.78 + lift) if is_dark() else hue.darker(118 if hovered else 108)
    ink = QColor("#15161c" if _brightness(fill) > 0.62 else "#ffffff")
    return _Shades(fill, None, ink, mixed(ink, fill, 0.88))


def _paint_stripes(painter: QPainter, box: QRectF, hue: QColor) -> None:
    painter.save()
    painter.setClipRect(box.adjusted(1.5, 1.5, -1.5, -1.5), Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(faded(hue, 0.2), 3))
    for x in range(round(box.left()), round(box.right() + box.height()), 10):
        painter.drawLine(QLineF(x, box.top(), x - box.height(), box.bottom()))
    painter.restore()


def _brightness(shade: QColor) -> float:
    return 0.299 * shade.redF() + 0.587 * shade.greenF() + 0.114 * shade.blueF()


def _text_top(box: QRectF, line: int) -> float:
    rows = _rows(box, line)
    spare = (box.height() - rows * line) / 2
    return box.top() + (spare if rows == 1 else min(3, spare) if rows < 4 else 3)


def _rows(box: QRectF, line: int) -> int:
    return max(1, int((box.height() - (0 if box.height() < 4 * line else 4)) // line))


def _paint_mark(painter: QPainter, tile: Tile, mark: QRectF, look: _Shades, hovered: bool) -> None:
    status = tile.block.status if tile.block else "planned"
    if status in ("started", "missed"):
        paint_glyph(painter, "play" if status == "started" else "close", mark, look.text)
    elif tile.clashes and not hovered:
        paint_glyph(painter, "warning", mark, colour("warning"))
    elif tile.kind == "todo" or tile.done or (hovered and tile.tickable):
        tick_box(painter, mark, mixed(hue_of(tile), look.detail, 0.7), tile.done, round_=tile.kind == "habit")
    else:
        paint_glyph(painter, "repeat", mark, look.detail)


def _paint_sideways(painter: QPainter, tile: Tile, box: QRectF, look: _Shades) -> None:
    painter.save()
    painter.translate(box.topRight())
    painter.rotate(90)
    write(painter, QRectF(4, 0, box.height() - 6, box.width()), tile.title, title_font(), look.text)
    painter.restore()


def _paint_text(painter: QPainter, tile: Tile, box: QRectF, look: _Shades, zone: dt.tzinfo) -> None:
    strong, plain = QFont(title_font()), font(0.84)
    strong.setStrikeOut(is_struck(tile))
    line, pad = line_height(strong), _PAD if box.width() >= _ROOM_FOR_A_MARK else 3
    indent = MARK + 4 if mark_box(tile, box) else 0
    area = QRectF(box.left() + pad, _text_top(box, line), box.width() - pad - 3, line)
    rows = _rows(box, line)
    pin = MARK + 1 if tile.pinned and box.width() >= _ROOM_FOR_A_MARK else 0
    if pin:
        paint_glyph(painter, "pin", QRectF(area.right() - MARK, area.center().y() - MARK / 2, MARK, MARK), look.detail)
    for text in wrapped(tile.title, strong, area.width(), rows if rows < 4 else rows - 1, indent + pin):
        used = indent + write(painter, area.adjusted(indent, 0, -pin, 0), text, strong, look.text)
        rest, indent, pin, rows = area.adjusted(used + 6, 0, -pin, 0), 0, 0, rows - 1
        area.translate(0, line)
    if tile.all_day:
        return
    times, start = formats.clock_range(tile.span, zone), formats.clock_at(tile.span.start, zone)
    choices = [f"{times} · {tile.part}" if tile.part else times, times, start]
    room = area if rows else rest
    if fitting := next((text for text in choices if text_width(text, plain) <= room.width()), None):
        write(painter, room, fitting, plain, look.detail)
    if rows > 1 and tile.place:
        write(painter, area.translated(0, line), tile.place, plain, look.detail)
