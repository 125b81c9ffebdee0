"""The meanings of those English phrasings whose values must be worked on before they make a request."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace

from core.domain.item import PARTS_OF_DAY, Area, Item
from core.domain.sense import ClockRange
from core.domain.time import DAY_MINUTES, MIDNIGHT, ONE_DAY, Weekday, weekdays
from core.language.requests import values as v
from core.language.requests.english.naming import named_together
from core.language.requests.pieces import Here, Timing, clear, delay_from, move, thing
from core.language.values.clocks import Clock, clock_range
from core.language.values.days import Day, Stretch

_PARTS = {"second half": (dt.time(13), MIDNIGHT)} | {str(name): part for name, part in PARTS_OF_DAY.items()}
_OF_A_PROJECT = ("title", "id", "created", "area", "due")


def move_from(target: v.Target, old: Timing, new: Timing) -> v.Request | None:
    return move(replace(target, day=old.days.first if old.days else target.day, clock=old.start or target.clock), new)


def move_to_hour(target: v.Target, new: Clock, _old: Clock) -> v.Reschedule:
    return v.Reschedule(target, start=new.time(), either_half=new.is_open)


def move_way(sign: int, target: v.Target, minutes: int) -> v.Reschedule:
    return v.Reschedule(target, by_minutes=sign * minutes)


def move_by_weeks(target: v.Target, weeks: int) -> v.Reschedule | None:
    return move_way(weeks, target, 7 * DAY_MINUTES) if weeks else None


def move_before_clock(target: v.Target, end: dt.time) -> v.Reschedule:
    return v.Reschedule(target, within=ClockRange(MIDNIGHT, end))


def set_due(target: v.Target, due: tuple[dt.date, dt.time | None]) -> v.Update:
    return v.Update(target, due=due[0], due_time=due[1])


def other_area(target: v.Target, area: Area) -> v.SetArea:
    return v.SetArea(target, "personal" if area == "work" else "work")


def either_day(here: Here, *numbers: int) -> tuple[v.Days, tuple[Weekday, ...]]:
    dates = [here.date(Day(weekday=number)) for number in numbers]
    return v.Days(min(dates), max(dates)), weekdays(numbers)


def omit_either(target: v.Target, days: tuple[v.Days, tuple[Weekday, ...]]) -> v.Omit:
    return v.Omit(target, *days)


def omit_until(here: Here, target: v.Target, resumed: Stretch) -> v.Omit | None:
    first = here.days(resumed).first
    return v.Omit(target, v.Days(here.today, first - ONE_DAY)) if first > here.today else None


def omit_undated(target: v.Target, days: v.Days) -> v.Omit | None:
    return None if target.day else v.Omit(target, days)


def omit_all(kind: str, timing: Timing | None) -> v.ForAll:
    return v.ForAll(kind, timing.days, timing.within) if timing else v.ForAll(kind)


def week_off(here: Here, target: v.Target) -> v.Omit:
    return v.Omit(target, here.days(Stretch(Day(), Day(days=6))))


def split_into(target: v.Target, pieces: tuple[int | None, int | None], different_days: bool | None) -> v.Split:
    return v.Split(target, *pieces, bool(different_days))


def halves(name: str, first: dt.date, last: dt.date) -> v.Split | None:
    return v.Split(v.Target(name), 2, different_days=True, days=v.Days(first, last)) if first < last else None


def did(*words: str) -> v.Finish:
    return v.Finish(thing(" ".join(words)))


def all_done(first: str, more: Sequence[str]) -> v.Finish:
    return v.Finish(named_together(first, more))


def new_project(item: Item) -> v.NewProject | None:
    """With a length or a time, it is a ToDo that begins with these words."""
    plain = item == Item(**{name: getattr(item, name) for name in _OF_A_PROJECT})
    return v.NewProject(item.title, item.area, item.due) if plain else None


def into_project(target: v.Target, name: str) -> v.Refile:
    return v.Refile(target, v.Target(f"project {name}"))


def clear_on(here: Here, timing: Timing, days: v.Days) -> v.Clear:
    return clear(here, replace(timing, days=days))


def clear_as_a_rule(here: Here, timing: Timing) -> v.Clear:
    return clear(here, timing if here.spoken_of else replace(timing, always=True))


def day_off(here: Here, day: dt.date, part: str | None = None) -> v.Clear:
    return clear(here, Timing(v.Days.of(day), within=ClockRange(*_PARTS[part]) if part else None), work_only=True)


def other_days(working: Collection[int]) -> v.Clear | None:
    off = weekdays(set(range(7)) - set(working))
    return v.Clear(weekdays=off, of="work") if off else None


def away_on_business(here: Here, timing: Timing) -> v.Clear | None:
    return replace(clear(here, timing), of="home") if timing.days and timing.start is None else None


def delay_after_lunch(here: Here, minutes: int) -> v.Clear | None:
    return delay_from(here, Timing(within=ClockRange(*_PARTS["second half"])), minutes)


def overran(cause: v.Target, minutes: int | None) -> v.Late:
    return v.Late(minutes, cause.name)


def both_ways(minutes: int, target: v.Target | None = None) -> v.SetBuffer:
    return v.SetBuffer(minutes, minutes, target)


def cap(minutes: int, days: v.Days | None) -> v.SetCap:
    return v.SetCap(minutes, days or None)


def limit_below(count: int) -> v.SetLimit:
    return v.SetLimit(count - 1)


def work_range(start: Clock, end: Clock) -> tuple[dt.time, dt.time]:
    return clock_range(start.within("am" if 5 <= start.hour < 12 else None), end)


def working_hours(before: Collection[int], clocks: tuple[dt.time, dt.time], after: Collection[int]) -> v.SetHours:
    return v.SetHours(*clocks, weekdays(before or after or ()))


def work_starts(clock: Clock) -> v.SetHours:
    return v.SetHours(start=clock.time(5))


def work_ends(clock: Clock) -> v.SetHours:
    return v.SetHours(end=clock.within("pm").time())


def hours_on(hours: v.SetHours, days: Collection[int] | None) -> v.SetHours:
    return replace(hours, weekdays=weekdays(days or ()))


def preferred_starts(timing: Timing) -> ClockRange | None:
    at = ClockRange(timing.start, timing.end or timing.start) if timing.start else None
    return None if timing.days else timing.within or at


def whether_free(timing: Timing) -> v.Question:
    return v.Question("free", timing.days, within=timing.clocks if timing.start or timing.within else None)
