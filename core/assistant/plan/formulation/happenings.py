"""What "each 1:1" and "days without a shift" refer to: every event of that name, or else a habit."""

import datetime as dt
import re
from collections.abc import Callable, Iterable, Sequence

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.closures import holiday_off, is_day_off
from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.names import best_matches, closeness, stem, words_of
from core.domain.source import Occurrence
from core.domain.time import DAY_MINUTES, ONE_DAY, day_of, each_day, weekday_of

HabitDays = Callable[[Item], Iterable[dt.date]]
_ONE_TO_ONE = re.compile(r"\b(?:1|one)[ -]*(?:on|to|[:/2-])[ -]*(?:1|one)s?\b", re.IGNORECASE)
_SHIFT = re.compile(r"^(?:(night|late|long day|twilight)s|(night|day) duty|(long day|earlies))$", re.IGNORECASE)


def events_named(situation: Situation, name: str, events: Iterable[Occurrence]) -> list[Occurrence]:
    """All that hold its words, since "1:1" and "1:1 Tom" are of one kind. A "meeting" need not be called one."""
    name = _plain(name)
    any_meeting = [stem(word) for word in words_of(name)] == [stem("meeting")]
    own = (event for event in events if event.overruled != "skipped")
    return [one for one in own if closeness(name, _plain(one.title)) or (any_meeting and _is_meeting(situation, one))]


def habits_named(situation: Situation, item: Item, name: str) -> list[Item]:
    habits = (one for one in situation.items if one.kind == "habit" and one.id != item.id and not one.someday)
    return best_matches(_plain(name), habits, lambda one: _plain(one.title))


def is_known(situation: Situation, item: Item, name: str) -> bool:
    events = situation.named_events.get(item.id, situation.events)
    return bool(_is_work(name) or events_named(situation, name, events) or habits_named(situation, item, name))


def open_days(
    situation: Situation, item: Item, days: Sequence[dt.date], habit_days: HabitDays | None = None
) -> list[dt.date]:
    """Those that its `days_with` and `days_without` leave. `habit_days` knows the days that the planner chooses."""
    for name in (*item.days_with, *item.days_without):
        found = _days_of(situation, item, name, days, habit_days)
        days = [day for day in days if (day in found) == (name in item.days_with)]
    return list(days)


def _days_of(
    situation: Situation, item: Item, name: str, days: Sequence[dt.date], habit_days: HabitDays | None
) -> set[dt.date]:
    zone, name_of_events = situation.zone, "shift" if _is_work(name) else name
    events = events_named(situation, name_of_events, situation.events)
    habits = habits_named(situation, item, name_of_events)
    if events:  # a habit with days of its own is of their kind, but one that goes by them is not
        habits = [habit for habit in habits if habit.start is not None and recurrence.has_own_days(habit)]
    if events or habits or not _is_work(name):
        found = {day for event in events for day in _days_taken(event, zone)}
        return found.union(*(habit_days(one) if habit_days else _days_planned(situation, one) for one in habits))
    usual = {shift.weekday for shift in situation.state.settings.hours_for("work")}
    off = {day for event in situation.events if is_day_off(event, zone) for day in _days_taken(event, zone)}
    return {day for day in days if weekday_of(day) in usual and not holiday_off(situation.state.settings, day)} - off


def _days_planned(situation: Situation, habit: Item) -> Iterable[dt.date]:
    if recurrence.has_own_days(habit):
        return recurrence.days_of(habit, situation.today - ONE_DAY, situation.stop, situation.country)
    blocks = situation.state.blocks.values()
    return {day_of(block.span.start, situation.zone) for block in blocks if block.item == habit.id}


def _days_taken(event: Occurrence, zone: dt.tzinfo) -> Iterable[dt.date]:
    """A night shift belongs to the day on which it begins."""
    span = event.span(zone)
    last = span.end - 1 if event.all_day or span.minutes > DAY_MINUTES else span.start
    return each_day(day_of(span.start, zone), day_of(last, zone) + ONE_DAY)


def _is_meeting(situation: Situation, event: Occurrence) -> bool:
    if not event.busy or event.all_day or event.out_of_office:
        return False
    guess = situation.advisor(event.title)
    return guess.category == "meeting" or (event.source is not None and guess.category == "other")


def _is_work(name: str) -> bool:
    return name.casefold() in ("work", "working")


def _plain(title: str) -> str:
    """A rota's "nights" are night shifts."""
    return _SHIFT.sub(r"\1\2\3 shift", _ONE_TO_ONE.sub("1on1", title))
