import datetime as dt

import pytest

from core.assistant.settings.welcome import HABITS, Routine, hours_of, routine_of, start
from core.domain.errors import InvalidInput
from core.domain.sense import ClockRange
from core.domain.settings import Settings

USUAL = routine_of(Settings())


def test_the_usual_routine_gives_the_default_hours():
    assert all(set(shifts) == set(Settings().hours[name]) for name, shifts in hours_of(USUAL).items())


def test_a_night_workers_own_time_lies_around_the_shifts():
    nights = Routine(("MO", "SU"), ClockRange(dt.time(22), dt.time(6)), ClockRange(dt.time(15), dt.time(8)))
    personal = [(s.weekday, f"{s.start:%H:%M}", f"{s.end:%H:%M}") for s in hours_of(nights)["personal"]]
    assert personal[:3] == [("MO", "15:30", "22:00"), ("TU", "06:00", "07:30"), ("TU", "17:00", "07:30")]
    assert personal[-1] == ("MO", "06:00", "07:30")


def test_every_offered_habit_is_planned_and_none_twice(ctx):
    for _ in range(2):
        start(ctx, USUAL, list(HABITS))
    state = ctx.store.load()
    assert len(state.items) == len(HABITS)
    assert {block.title for block in state.blocks.values()} == set(HABITS)


def test_a_todo_that_cannot_be_read_changes_nothing(ctx):
    with pytest.raises(InvalidInput):
        start(ctx, USUAL._replace(work_days=()), ["Lunch"], "x" * 5000)
    assert ctx.store.load().records() == [Settings()]
