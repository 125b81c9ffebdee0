"""Turns a VTODO into a ToDo. A property that cannot be read costs only that property."""

import datetime as dt
from collections.abc import Callable

from core.domain.item import MAX_MINUTES, MAX_TITLE_LENGTH, YEARS, Item
from storage.ical.events import Origin, title_of
from storage.ical.scan import Component
from storage.ical.values import DATE, FLOATING, Unreadable, read_length, shifted

_MAX_NOTES = 10_000
_LONG_AGO = dt.date(2000, 1, 1)


def read_todo(todo: Component, item_id: str, origin: Origin, warn: Callable[[str], None]) -> Item:
    def local(name: str) -> dt.datetime | None:
        try:
            moment = origin.zones.start(line) if (line := todo.first(name)) else None
        except Unreadable as fault:
            warn(f"lost its {name}: {fault}")
            return None
        if moment is None or moment.wall.year not in YEARS[1:-1]:
            return None
        return moment.wall if moment.zone == DATE else origin.clocks.wall_in(moment, FLOATING)

    start, due = local("DTSTART"), local("DUE")
    if start and not due and (allowed := _minutes(todo, "DURATION")):
        due = shifted(start, dt.timedelta(minutes=allowed))
    done = None
    if _is_done(todo):
        finished = local("COMPLETED") or local("LAST-MODIFIED") or due or start
        done = finished.date() if finished else _LONG_AGO
    elif todo.first("RRULE"):
        warn("repeats, and only its current date was taken. Add it as a habit to plan every repeat")
    rank = todo.number("PRIORITY")  # RFC 5545 3.8.1.9
    minutes = _minutes(todo, "ESTIMATED-DURATION")
    return Item(
        id=item_id,
        title=title_of(todo),
        notes=todo.text("DESCRIPTION")[:_MAX_NOTES],
        place=todo.one_line("LOCATION", MAX_TITLE_LENGTH) or None,
        priority="high" if 1 <= rank <= 4 else "low" if 6 <= rank <= 9 else None,
        # Apple and Thunderbird copy the due date into the start, which is then no reason to wait.
        earliest=start.date() if start and (not due or start < due) else None,
        due=due.date() if due else None,
        due_time=due.time().replace(second=0) if due and (due.hour or due.minute) else None,
        min_minutes=minutes,
        max_minutes=minutes,
        done=done,
    )


def _is_done(todo: Component) -> bool:
    """The status has the last word, since a reopened ToDo may keep its date of completion."""
    if status := todo.value("STATUS").upper():
        return status == "COMPLETED"
    return bool(todo.first("COMPLETED")) or todo.number("PERCENT-COMPLETE") == 100


def _minutes(todo: Component, name: str) -> int | None:
    try:
        days, seconds = read_length(todo.value(name))
    except Unreadable:
        return None
    minutes = 24 * 60 * days + seconds // 60
    return minutes if 0 < minutes <= MAX_MINUTES else None
