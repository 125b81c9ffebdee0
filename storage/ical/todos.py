"""Turns a VTODO into a ToDo. A property that cannot be read costs only that property."""

import datetime as dt
import re
from collections.abc import Callable

from core.domain.item import MAX_MINUTES, MAX_TITLE_LENGTH, YEARS, Item
from storage.ical.events import Origin, title_of
from storage.ical.scan import Component, unescape
from storage.ical.values import DATE, FLOATING, Moment, Unreadable, read_length, shifted

_MAX_NOTES = 10_000
_CATEGORY = re.compile(r"(?:[^,\\]|\\.)+")
_LONG_AGO = dt.date(2000, 1, 1)


def read_todo(todo: Component, item_id: str, origin: Origin, warn: Callable[[str], None]) -> Item:
    zoned = set()

    def local(name: str) -> dt.datetime | None:
        try:
            moment = moment_of(todo, name, origin)
        except Unreadable as fault:
            warn(f"lost its {name}: {fault}")
            return None
        if moment and moment.zone not in (DATE, FLOATING):
            zoned.add(name)
        return moment and origin.clocks.wall_in(moment, FLOATING)

    start, due = local("DTSTART"), local("DUE")
    if start and not due and (allowed := _minutes(todo, "DURATION")):
        due = shifted(start, dt.timedelta(minutes=allowed))
    if start and due and (start == due or start > (due if _clock(due) else due.replace(hour=23, minute=59))):
        start = None  # Apple and Thunderbird copy the due date into the start, which is then no reason to wait
    is_instant = zoned and (_clock(start) or _clock(due))
    done = None
    if is_done(todo):
        finished = local("COMPLETED") or local("LAST-MODIFIED") or due or start
        done = finished.date() if finished else _LONG_AGO
    rank = todo.number("PRIORITY")  # RFC 5545 3.8.1.9
    minutes = _minutes(todo, "ESTIMATED-DURATION")
    tags = (unescape(tag) for line in todo.all("CATEGORIES") for tag in _CATEGORY.findall(line.value))
    return Item(
        id=item_id,
        title=title_of(todo),
        notes=todo.text("DESCRIPTION")[:_MAX_NOTES],
        place=todo.one_line("LOCATION", MAX_TITLE_LENGTH) or None,
        priority="high" if 1 <= rank <= 4 else "low" if 6 <= rank <= 9 else None,
        tags=tuple(filter(None, tags)),
        earliest=start.date() if start else None,
        earliest_time=_clock(start),
        due=due.date() if due else None,
        due_time=_clock(due),
        zone=str(origin.clocks.viewer) if is_instant else None,
        min_minutes=minutes,
        max_minutes=minutes,
        done=done,
        percent_done=0 if done else todo.number("PERCENT-COMPLETE") % 100,
    )


def moment_of(todo: Component, name: str, origin: Origin) -> Moment | None:
    """None also for the years that stand for "never". Raises `Unreadable`."""
    moment = origin.zones.start(line) if (line := todo.first(name)) else None
    return moment if moment and moment.wall.year in YEARS[1:-1] else None


def is_done(todo: Component) -> bool:
    """The status has the last word, since a reopened ToDo may keep its date of completion."""
    if status := todo.value("STATUS").upper():
        return status == "COMPLETED"
    return bool(todo.first("COMPLETED")) or todo.number("PERCENT-COMPLETE") == 100


def is_cancelled(todo: Component) -> bool:
    return todo.value("STATUS").upper() in ("CANCELLED", "CANCELED")


def _clock(moment: dt.datetime | None) -> dt.time | None:
    """Midnight is how many apps write a day without a time."""
    return moment.time().replace(second=0) if moment and (moment.hour or moment.minute) else None


def _minutes(todo: Component, name: str) -> int | None:
    try:
        days, seconds = read_length(todo.value(name))
    except Unreadable:
        return None
    minutes = 24 * 60 * days + seconds // 60
    return minutes if 0 < minutes <= MAX_MINUTES else None
