"""Finds the open repeat of a VTODO with a rule.

Tasks.org and Apple move its dates on at each tick. Thunderbird leaves them, and adds an entry with a RECURRENCE-ID
for each repeat that is done or changed. Either way, the open one is the first after the last that is done.
"""

import datetime as dt
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

from core.domain.item import Item, Recurrence
from core.domain.repeats import days_after, repeated_on
from core.domain.time import MIDNIGHT, ONE_DAY
from storage.ical.events import Origin
from storage.ical.rules import read_rule
from storage.ical.scan import Component, Line
from storage.ical.todos import is_cancelled, is_done, moment_of, read_todo
from storage.ical.values import DATE, Moment, Unreadable

_WITHIN_A_DAY = re.compile(r"FREQ=(?:HOURLY|MINUTELY|SECONDLY)", re.I)
_MOST_DAYS_EARLY = 7
_EARLY_SHARE = 8  # of the days between repeats; none for a weekly one


class Series(NamedTuple):
    recurs: Recurrence  # from the master's own day
    first: Moment  # the master's start, else its deadline: what RECURRENCE-ID and EXDATE go by
    origin: Origin

    def day_of(self, line: Line) -> dt.date:
        """The rule's day of the repeat that the line names. Raises `Unreadable`."""
        moment = self.origin.zones.moment(line)
        wall = self.origin.clocks.wall_in(moment, self.first.zone)
        return self.recurs.day + (wall.date() - self.first.wall.date())


def series_of(master: Component, origin: Origin) -> Series:
    """Raises `Unreadable`."""
    start, due = (moment_of(master, name, origin) for name in ("DTSTART", "DUE"))
    if not (first := start or due):
        raise Unreadable("it has no date to count from")
    anchor = (due if "tasks.org" in origin.product else None) or first  # the RFC counts from the start
    text = master.value("RRULE")
    if _WITHIN_A_DAY.search(text):
        text = re.sub(r"(?i)(?:INTERVAL|COUNT)=\d*", "", _WITHIN_A_DAY.sub("FREQ=DAILY", text))

    def day(until: re.Match[str]) -> str:
        moment = origin.zones.moment(Line("", until[1]))
        return f"UNTIL={origin.clocks.wall_in(moment, anchor.zone):%Y%m%d}"

    text = re.sub(r"(?i)UNTIL=([^;]+)", day, text)
    if not (rule := read_rule(text, Moment(dt.datetime.combine(anchor.wall, MIDNIGHT), DATE), lambda one: one.wall)):
        raise Unreadable("its rule gives no further day")
    return Series(Recurrence(rule.pattern, anchor.wall.date(), rule.until and rule.until.date()), first, origin)


def open_repeat(
    todo: Item, master: Component, instances: Sequence[Component], origin: Origin, warn: Callable[[str], None]
) -> Item:
    """`todo` is the master as read. It is done if no repeat is left."""
    try:
        series = series_of(master, origin)
    except Unreadable as fault:
        warn(f"is planned only once: {fault}")
        return todo
    if _WITHIN_A_DAY.search(master.value("RRULE")):
        warn("repeats by the hour or minute, and is planned once a day")
    changed = {day: one for one in instances for day in _days(series, one.all("RECURRENCE-ID"))}
    skipped = {*_days(series, master.all("EXDATE")), *(day for day, one in changed.items() if is_cancelled(one))}
    recurs = series.recurs._replace(skipped=tuple(sorted(skipped)))
    ticked = max((day for day, one in changed.items() if is_done(one)), default=recurs.day - ONE_DAY)
    own = [recurs.day] if recurs.day > ticked and recurs.day not in skipped else []
    if not (day := next(chain(own, days_after(recurs, max(ticked, recurs.day))), None)):
        last = changed.get(ticked)
        return replace(todo, done=(last and read_todo(last, todo.id, origin, warn).done) or ticked)
    starts, due = ((one - recurs.day).days if one else None for one in (todo.earliest, todo.due))
    if starts is None and due is not None:  # or a tick would bring the next one at once
        starts = due - _days_early(recurs)
    repeat = repeated_on(todo, recurs._replace(starts=starts, due=due), day)
    if day not in changed:
        return replace(repeat, percent_done=todo.percent_done if day == recurs.day else 0)
    instance = Component("VTODO", {**_undated(master), **changed[day].lines})
    moved = replace(read_todo(instance, todo.id, origin, warn), recurs=repeat.recurs)
    if not moved.earliest and moved.due:
        return replace(moved, earliest=moved.due - _days_early(recurs) * ONE_DAY)
    return moved if moved.earliest else replace(moved, earliest=repeat.earliest, due=repeat.due)


def _undated(master: Component) -> dict[str, list[Line]]:
    return {name: lines for name, lines in master.lines.items() if name not in ("DTSTART", "DUE", "PERCENT-COMPLETE")}


def _days_early(recurs: Recurrence) -> int:
    days = days_after(recurs._replace(last=None, skipped=()), recurs.day)
    first = next(days, recurs.day)
    return min((next(days, first) - first).days // _EARLY_SHARE, _MOST_DAYS_EARLY)


def _days(series: Series, lines: Sequence[Line]) -> Iterator[dt.date]:
    for line in lines:
        for value in line.value.split(","):
            with suppress(Unreadable, OverflowError):
                yield series.day_of(line._replace(value=value))
