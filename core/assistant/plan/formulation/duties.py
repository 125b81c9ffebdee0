"""Habits that stay owed when they are missed: a monthly duty, and what counts from when it was last done."""

import datetime as dt
from collections.abc import Iterator

from core.assistant.plan.formulation import recurrence
from core.domain.item import Item
from core.domain.names import words_of
from core.domain.repeats import one_interval_after
from core.domain.rule import Credit, Skip
from core.domain.state import State
from core.domain.time import ONE_DAY, day_of
from core.language.sense import guess

LONGEST_CARRY = 60 * ONE_DAY
EARLY = 7 * ONE_DAY  # a tick so long before its day is meant for it
_OCCASIONS = frozenset({"meeting", "social", "leisure", "family", "community", "exercise", "meal", "travel", "routine"})
_OBSERVANCES = frozenset({"birthday", "bday", "anniversary"})
_AT_ANY_TIME = frozenset({"admin", "chore", "work"})


def carries_over(habit: Item) -> bool:
    """The rent does. The book club took place without you."""
    if habit.kind != "habit" or habit.after_done:
        return habit.kind == "habit"
    if habit.period not in ("month", "year") or habit.times_per_month or habit.each or habit.zone:
        return False
    if _OBSERVANCES.intersection(words_of(habit.title)):
        return False
    category = guess(habit.title).category
    return category not in _OCCASIONS if habit.start is None else category in _AT_ANY_TIME


def due_days(state: State, habit: Item, today: dt.date, stop: dt.date, zone: dt.tzinfo) -> list[dt.date]:
    """Of a habit that carries over, those not yet ticked off or skipped. Only the first can be past."""
    ticks = _ticks(state, habit, today, zone)
    skipped = {skip.day for skip in state.rules_of(Skip) if skip.item == habit.id}
    if habit.after_done:
        return list(_since_done(habit, max((day for _, day in ticks), default=None), skipped, today, stop))
    days = recurrence.days_of(habit, max(today - LONGEST_CARRY, habit.created or today), stop, state.settings.country)
    closed = skipped | {own for own, _ in ticks if own in days}
    for _, day in sorted(tick for tick in ticks if tick[0] not in days):  # ticked off on a day without a block
        before, coming = [one for one in days if one < day][-1:], [one for one in days if day <= one <= day + EARLY]
        closed |= set([one for one in (*before, *coming) if one not in closed][:1])
    latest = max((day for day in days if day <= today), default=today)
    return [day for day in days if day >= latest and day not in closed]


def overdue_duties(state: State, today: dt.date, zone: dt.tzinfo) -> Iterator[tuple[Item, dt.date]]:
    """Each with the day on which it was due."""
    for habit in state.items.values():
        if carries_over(habit) and not habit.someday:
            yield from ((habit, day) for day in due_days(state, habit, today, today + ONE_DAY, zone) if day < today)


def _ticks(state: State, habit: Item, today: dt.date, zone: dt.tzinfo) -> list[tuple[dt.date, dt.date]]:
    """Each is the day that it was for, and the day on which it was done."""
    done = (block for block in state.blocks.values() if block.item == habit.id and block.status == "done")
    found = [(block.task, min(today, day_of(block.span.start, zone))) for block in done]
    found += [(credit.task, credit.day) for credit in state.rules_of(Credit) if credit.item == habit.id]
    return [(recurrence.occurrence_day(task) or day, day) for task, day in found]


def _since_done(
    habit: Item, done: dt.date | None, skipped: set[dt.date], today: dt.date, stop: dt.date
) -> Iterator[dt.date]:
    """The later ones suppose that each is done on time."""
    day = recurrence.begins(habit, today)
    day = max(day, one_interval_after(habit, done)) if done else day
    while day < stop and day <= (habit.until or habit.due or day):
        if day not in skipped:
            yield day
        day = one_interval_after(habit, day if day in skipped else max(day, today))
