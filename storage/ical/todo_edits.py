"""Writes a new VTODO, and ticks one that another app wrote.

A tick replaces whole lines of the text. A parser would write the rest anew, and lose what it does not understand.
"""

import datetime as dt
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import takewhile

from core.domain.item import Item
from core.domain.repeats import days_after
from core.domain.text import short_digest
from core.domain.time import zone_named
from storage.ical import scan
from storage.ical.copy import origin_of
from storage.ical.todo_repeats import Series, series_of
from storage.ical.todos import is_done
from storage.ical.values import Unreadable
from storage.ical.zones import Clocks, Definitions

_SEAL = "X-DAYLOOM-SEAL"  # a digest of what Dayloom wrote, which holds until another app changes the entry
_SEALED = ("SUMMARY", "DESCRIPTION", "LOCATION", "DTSTART", "DUE", "RRULE", "PRIORITY", "STATUS", "LAST-MODIFIED")
_RANKS = {"high": 1, "normal": 5, "low": 9}
_NAME = re.compile(r"[\w-]*")
_DAY = re.compile(r"(?<=:)(\d{8})(?=(?:T\d{6}Z?)?\s*$)")
_OF_THE_SERIES = ("RRULE", "RDATE", "EXDATE", "EXRULE")


def new_entry(todo: Item, uid: str, parent_uid: str | None, now: dt.datetime, zone: dt.tzinfo) -> str:
    from icalendar import Calendar, Todo, vDuration

    def moment(day: dt.date | None, clock: dt.time | None) -> dt.date | None:
        own = zone_named(todo.zone) if todo.zone else zone
        return dt.datetime.combine(day, clock, own).astimezone(dt.UTC) if day and clock is not None else day

    due = moment(todo.due, todo.due_time) or moment(todo.date, todo.start or todo.due_time)
    timed = isinstance(due, dt.datetime) or (not due and todo.earliest_time)  # RFC 5545 wants both of one type
    properties = {
        "UID": uid,
        "CREATED": now.astimezone(dt.UTC),
        "SUMMARY": todo.title,
        "DESCRIPTION": todo.notes,
        "LOCATION": todo.place,
        "DTSTART": moment(todo.earliest, (todo.earliest_time or dt.time()) if timed else None),
        "DUE": due,
        "PRIORITY": _RANKS.get(todo.priority or ""),
        "CATEGORIES": list(todo.tags),
        "ESTIMATED-DURATION": todo.min_minutes and vDuration(dt.timedelta(minutes=todo.min_minutes)),
        "RELATED-TO": parent_uid,
    }
    component = Todo()
    for name, value in properties.items():
        if value:
            component.add(name, value)
    calendar = Calendar(VERSION="2.0", PRODID="-//Dayloom//EN")
    calendar.add_component(component)
    entry = TodoEntry(calendar.to_ical().decode(), now, zone)
    entry.set_done(todo)
    entry.master.set({"SEQUENCE": "0", _SEAL: entry.master.seal})
    return entry.text


class _Block:
    """One VTODO, as its lines with their folds."""

    def __init__(self, lines: list[str]) -> None:
        self.lines = lines

    @property
    def component(self) -> scan.Component:
        return next(scan.components("\n" + "\n".join(map(_unfolded, self.lines))))

    @property
    def seal(self) -> str:
        return short_digest(*map(self.component.text, _SEALED))

    def line(self, name: str) -> str:
        return next((_unfolded(self.lines[index]) for index in self._places(name)), "")

    def value(self, name: str) -> str:
        return self.line(name).partition(":")[2].strip()

    def set(self, values: Mapping[str, str | None]) -> None:
        for name, value in values.items():
            self.put(name, None if value is None else f"{name}:{value}")

    def put(self, name: str, line: str | None) -> None:
        places = list(self._places(name))
        for index in reversed(places):
            del self.lines[index]
        if line:
            self.lines.insert(places[0] if places else 1, line)  # before any alarm

    def shift(self, days: dt.timedelta) -> None:
        for name in ("DTSTART", "DUE"):
            self.put(name, _shifted(self.line(name), days))

    def _places(self, name: str) -> Iterator[int]:
        """Of its own properties, and not its alarms'."""
        depth = 0
        for index, line in enumerate(self.lines):
            found = _name_of(line)
            depth += (found == "BEGIN") - (found == "END")
            if depth == 1 and found == name:
                yield index


class TodoEntry:
    """One resource of a task list: a VTODO, and perhaps some of its repeats. Raises `Unreadable`."""

    def __init__(self, text: str, now: dt.datetime, zone: dt.tzinfo) -> None:
        self._now = now.astimezone(dt.UTC)
        definitions: Definitions = {}
        self._origin, _ = origin_of(scan.calendars(text.encode())[0], definitions, Clocks(definitions, zone))
        self._parts: list[str | _Block] = []
        block = None
        for line in re.split(r"\n(?![ \t])", text.replace("\r\n", "\n").strip()):
            if line.strip().upper() == "BEGIN:VTODO":
                self._parts.append(block := _Block([]))
            (block.lines if block else self._parts).append(line)
            block = None if line.strip().upper() == "END:VTODO" else block
        blocks = [part for part in self._parts if isinstance(part, _Block)]
        if not blocks:
            raise Unreadable("it holds no task")
        self.master = next((one for one in blocks if not one.line("RECURRENCE-ID")), blocks[0])
        self._instances = [one for one in blocks if one is not self.master]

    @property
    def text(self) -> str:
        lines = (line for part in self._parts for line in (part.lines if isinstance(part, _Block) else [part]))
        return "\n".join([*lines, ""]).replace("\n", "\r\n")

    @property
    def only_ours(self) -> bool:
        """Dayloom made it, and no other app has changed it."""
        return self.master.value(_SEAL) == self.master.seal

    def set_done(self, todo: Item) -> None:
        """Of the whole task. A series that is done only because its last repeat is gets that repeat back."""
        ticked = [one for one in self._instances if is_done(one.component)]
        by_repeats = ticked and not todo.done and not is_done(self.master.component)
        block = max(ticked, key=lambda one: one.value("RECURRENCE-ID")) if by_repeats else self.master
        self._mark(block, bool(todo.done), todo.percent_done)

    def move(self, old: dt.date, new: dt.date, percent: int) -> None:
        """Makes the repeat of the day `new` the open one, in the way of the app that keeps the series."""
        series = series_of(self.master.component, self._origin)
        if self._instances or "mozilla" in self._origin.product:
            self._tick_repeats(series, old, new, percent)
            return
        self.master.shift(new - series.recurs.day)
        if "COUNT=" in (rule := self.master.line("RRULE")).upper() and series.recurs.last:
            left = 1 + sum(1 for _ in days_after(series.recurs._replace(day=new), new))
            self.master.put("RRULE", re.sub(r"(?i)COUNT=\d+", f"COUNT={left}", rule))
        self._mark(self.master, False, percent)

    def _tick_repeats(self, series: Series, old: dt.date, new: dt.date, percent: int) -> None:
        instances = {}
        for one in self._instances:
            with suppress(Unreadable):
                instances[series.day_of(one.component.all("RECURRENCE-ID")[0])] = one
        for day, one in instances.items():
            if day >= new and is_done(one.component):
                self._mark(one, False, percent if day == new else 0)
        missed = list(takewhile(lambda day: day < new, days_after(series.recurs, old)))
        for day in [old, *missed[-1:]] if old < new else []:
            if day not in instances or instances[day].value("STATUS").upper() != "CANCELLED":
                self._mark(instances.get(day) or self._new_instance(day - series.recurs.day), True, 0)

    def _new_instance(self, days: dt.timedelta) -> _Block:
        block = _Block(list(self.master.lines))
        block.set(dict.fromkeys(_OF_THE_SERIES))
        block.shift(days)
        first = block.line("DTSTART") or block.line("DUE")
        block.put("RECURRENCE-ID", _NAME.sub("RECURRENCE-ID", first, count=1))
        self._parts.insert(self._parts.index(self.master) + 1, block)
        return block

    def _mark(self, block: _Block, done: bool, percent: int) -> None:
        now, ours = f"{self._now:%Y%m%dT%H%M%SZ}", self.only_ours and block is self.master
        status = "COMPLETED" if done else "IN-PROCESS" if percent else "NEEDS-ACTION"
        share = "100" if done else str(percent) if percent else None
        block.set({"STATUS": status, "COMPLETED": now if done else None, "PERCENT-COMPLETE": share})
        block.set({"SEQUENCE": str(block.component.number("SEQUENCE") + 1), "DTSTAMP": now, "LAST-MODIFIED": now})
        block.set({_SEAL: block.seal} if ours else {})


def _name_of(line: str) -> str:
    return "".join(_NAME.findall(_unfolded(line[:80]))[:1]).upper()


def _unfolded(line: str) -> str:
    return re.sub(r"\n[ \t]", "", line)


def _shifted(line: str, days: dt.timedelta) -> str:
    moved, found = _DAY.subn(lambda day: f"{dt.date.fromisoformat(day[1]) + days:%Y%m%d}", line)
    if line and not found:
        raise Unreadable("its dates are not in the standard form")
    return moved
