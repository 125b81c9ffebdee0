"""The first run: from a few answers to an applied plan."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from core.assistant.context import Context
from core.assistant.items.editing import put_item
from core.assistant.plan.apply import plan_and_apply
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.propose import propose
from core.assistant.settings.demo import load_demo
from core.assistant.settings.general import change_settings, update_settings
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.sense import ClockRange
from core.domain.settings import Job, Settings, Shift
from core.domain.state import State
from core.domain.time import ONE_DAY, WEEKDAYS, Span, Weekday, clock_span, difference, to_moment, weekday_of

HABITS: dict[str, dict[str, Any]] = {
    "Breakfast": {},
    "Lunch": {},
    "Dinner": {},
    "Exercise": {"times_per_week": 3},
    "Walk": {},
    "Read a book": {},
    "Answer email": {"weekdays": WEEKDAYS[:5]},
}
_MARGIN_MINUTES = 30  # after getting up and before bed
_LIE_IN_MINUTES = 120  # on days without work
_SHORTEST_SHIFT = 15
_A_MONDAY = dt.date(2001, 1, 1)


class Routine(NamedTuple):
    work_days: tuple[Weekday, ...]
    work: ClockRange
    awake: ClockRange
    job: Job = "hours"


def routine_of(settings: Settings) -> Routine:
    """As near as one routine comes to the stored hours."""
    work, awake = ((settings.hours[name] or Settings().hours[name])[0] for name in ("work", "awake"))
    days = tuple(day for day in WEEKDAYS if any(shift.weekday == day for shift in settings.hours["work"]))
    return Routine(days, ClockRange(work.start, work.end), ClockRange(awake.start, awake.end), settings.job)


def hours_of(routine: Routine) -> dict[str, tuple[Shift, ...]]:
    return {
        "work": tuple(Shift(day, *routine.work) for day in routine.work_days),
        "personal": tuple(_personal(routine)),
        "awake": tuple(Shift(day, *routine.awake) for day in WEEKDAYS),
    }


def mark_welcomed(ctx: Context) -> None:
    """Outside undo, which must not bring the first run back."""
    update_settings(ctx, None, lambda settings: replace(settings, welcomed=True))


def start(ctx: Context, routine: Routine, habits: Sequence[str], todo: str = "", sample: bool = False) -> list[str]:
    """The hours are an undo step of their own, so that taking back the first plan keeps them. Returns warnings."""
    items = [Item(kind="habit", title=title, **_habit_fields(title, routine)) for title in habits]
    if todo:
        from core.assistant.items.add import understand  # the grammar is slow to load

        reading = understand(ctx, todo)
        if reading.item is None:
            raise InvalidInput(reading.error)
        items += reading.items
    mark_welcomed(ctx)
    settings = ctx.store.load().settings
    if routine != routine_of(settings):
        change_settings(ctx, {"hours": settings.hours | hours_of(routine), "job": routine.job})
    if sample:
        return load_demo(ctx)

    def plan(state: State) -> Proposal:
        known = {item.title.casefold() for item in state.items.values() if not item.done}
        edits = [edit for item in items if item.title.casefold() not in known for edit in put_item(ctx, state, item)]
        return propose(ctx, edits, ask_model=False)

    return plan_and_apply(ctx, "Make the first plan", plan).warnings


def _habit_fields(title: str, routine: Routine) -> dict[str, Any]:
    """A habit of working days follows the user's own."""
    return HABITS[title] | ({"weekdays": routine.work_days} if "weekdays" in HABITS[title] else {})


def _personal(routine: Routine) -> Iterator[Shift]:
    """Waking hours less work, which may reach in from the night before."""
    days = [_A_MONDAY + n * ONE_DAY for n in range(-1, 8)]
    work = [clock_span(day, *routine.work, dt.UTC) for day in days if weekday_of(day) in routine.work_days]
    for day in days[1:8]:
        awake = clock_span(day, *routine.awake, dt.UTC)
        begins = awake.start + (_MARGIN_MINUTES if weekday_of(day) in routine.work_days else _LIE_IN_MINUTES)
        for span in difference([Span(begins, awake.end - _MARGIN_MINUTES)], work):
            first, last = (to_moment(minute, dt.UTC) for minute in span)
            if span.minutes >= _SHORTEST_SHIFT:
                yield Shift(weekday_of(first.date()), first.time(), last.time())
