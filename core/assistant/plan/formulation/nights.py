"""Work through the night, and the hours of rest that follow it."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.assistant.plan.formulation.lengths import lengths_of, on_day
from core.assistant.plan.formulation.recurrence import has_own_days, occurrence_id, on_local_clock
from core.domain.item import Item
from core.domain.rule import KeepFree, Pin, Skip
from core.domain.source import Occurrence
from core.domain.state import State
from core.domain.time import ONE_DAY, Span, clock_span, day_of, day_span, each_day, minute_at, weekday_of
from core.language.sense import guess
from core.language.sense.nights import keeps_awake

NIGHT = (dt.time(23), dt.time(5))
LEAST_OF_NIGHT = 3 * 60
LATEST_END = dt.time(14)
LONGEST_DUTY = 28 * 60  # in anything longer, one sleeps
REST_MINUTES = 8 * 60
WIND_DOWN = 30  # of those, before one sleeps


class Night(NamedTuple):
    title: str
    work: Span
    regular: bool = False  # the user's working hours, so the days between are ordinary ones

    @property
    def rest(self) -> Span:
        return Span(self.work.end, self.work.end + REST_MINUTES)

    @property
    def label(self) -> str:
        return f"Rest after {self.title}"


def nights(state: State, events: Sequence[Occurrence], first: dt.date, stop: dt.date, zone: dt.tzinfo) -> list[Night]:
    """Those of the events, and of the fixed times and working hours that begin on those days, in order."""
    timed = (event for event in events if event.busy and not event.all_day and not event.out_of_office)
    found = [night for event in timed if _is_worked(night := Night(event.title, event.span(zone)), zone)]
    absences = [event.span(zone) for event in events if event.out_of_office]
    rules = [rule for rule in state.rules_of(KeepFree) if rule.of != "home"]

    def is_called_off(work: Span) -> bool:
        day = day_of(work.start, zone)
        kept_free = (clock_span(day, rule.start, rule.end, zone) for rule in rules if rule.holds_on(day))
        first_day = Span(work.start, min(work.end, day_span(day, zone).end))
        return any(span.contains(first_day) for span in (*absences, *kept_free))

    for night in (*_fixed_times(state, first, stop, zone), *_working_hours(state, first, stop, zone)):
        if _is_worked(night, zone) and not is_called_off(night.work):
            found.append(night)
    latest = {day_of(night.work.end, zone): night for night in sorted(found, key=lambda night: night.work.end)}
    return list(latest.values())


def _is_worked(night: Night, zone: dt.tzinfo) -> bool:
    work = night.work
    if not LEAST_OF_NIGHT <= work.minutes <= LONGEST_DUTY:
        return False
    morning = day_of(work.end, zone)
    dark = clock_span(morning - ONE_DAY, *NIGHT, zone)
    covered = min(work.end, dark.end) - max(work.start, dark.start)
    return covered >= LEAST_OF_NIGHT and work.end <= minute_at(morning, LATEST_END, zone) and keeps_awake(night.title)


def _fixed_times(state: State, first: dt.date, stop: dt.date, zone: dt.tzinfo) -> Iterator[Night]:
    skipped = {(skip.item, skip.day) for skip in state.rules_of(Skip)}
    pinned = {pin.task: pin.span for pin in state.rules_of(Pin)}
    for item in state.items.values():
        if item.kind == "event" or item.start is None or item.someday:
            continue
        usual = lengths_of(item, guess(item.title))
        if usual.usual < LEAST_OF_NIGHT:
            continue
        local = (
            dict(on_local_clock(item, first, stop, zone, state.settings.country))
            if item.kind == "habit" and item.zone
            else {}
        )
        for task, day in _days(state, item, first, stop, zone):
            if (item.id, day) not in skipped:
                start = minute_at(day, local.get(day, item).start or item.start, zone)
                yield Night(item.title, pinned.get(task, Span(start, start + on_day(item, usual, day, zone).usual)))


def _days(state: State, item: Item, first: dt.date, stop: dt.date, zone: dt.tzinfo) -> list[tuple[str, dt.date]]:
    """With their tasks. Where the planner chooses the day, it is the applied one."""
    if item.kind == "habit" and has_own_days(item):
        return [
            (occurrence_id(item, day), day)
            for day, _ in on_local_clock(item, first, stop, zone, state.settings.country)
        ]
    if item.kind == "todo" and item.date and not item.done:
        return [(item.id, item.date)]
    own = (block for block in state.blocks.values() if block.item == item.id and block.status != "missed")
    return [(block.task, day_of(block.span.start, zone)) for block in own]


def _working_hours(state: State, first: dt.date, stop: dt.date, zone: dt.tzinfo) -> Iterator[Night]:
    for day in each_day(first, stop):
        for shift in state.settings.job_hours:
            if shift.weekday == weekday_of(day):
                yield Night("work", clock_span(day, shift.start, shift.end, zone), regular=True)
