"""How English names and describes things, days and amounts."""

import datetime as dt
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import NamedTuple

from core.domain.item import PartOfDay
from core.domain.resources import read_table
from core.language.engine.tokens import Token
from core.language.items.facts import Facts, on_weekdays
from core.language.requests.pieces import Here, Timing, thing
from core.language.requests.values import Days, Lookup, Question, Target
from core.language.values.clocks import Clock
from core.language.values.days import LAST, Day, Stretch, week

_IRREGULAR = dict(pair.split(":") for pair in read_table("requests/verbs.toml")["irregular"].split())


class Kept(NamedTuple):
    token: Token
    role: str  # "topic", "noun", or "glue", which counts only between the others


def spoken_of(here: Here) -> Target:
    return here.it


def todays(here: Here, name: str) -> Target:
    return thing(name, here.today)


def named_together(first: str, more: Sequence[str], *last: str) -> Target:
    return thing(" and ".join((first, *more, *last)))


def some_time(timing: Timing) -> Timing | None:
    """One that can tell an item from others: no repeat and no deadline."""
    return None if timing.weekdays or timing.every or timing.times_per_week or timing.always or timing.due else timing


def described(here: Here, details: Sequence[object]) -> Target | None:
    """Its times may stand anywhere among its words."""
    timings = [one for one in details if isinstance(one, Timing)]
    days = {one.days for one in timings if one.days}
    clocks = {one.start for one in timings if one.start is not None and one.end is None}
    parts = {one.clocks for one in timings if one.within or one.end is not None}
    if len(days) > 1 or len(clocks) > 1 or len(parts) > 1:
        return None
    target = Target(here.words([one for one in details if isinstance(one, Token)]), clock=next(iter(clocks), None))
    for span in days:
        target = replace(target, day=span.first, last=span.last if span.last > span.first else None)
    return replace(target, within=None if clocks else next(iter(parts), None))


def lookup(here: Here, parts: Sequence[object]) -> Lookup | Question | None:
    """What is left of a question without its asking words describes what is looked for."""
    kept = [one for one in parts if isinstance(one, Kept)]
    telling = [at for at, one in enumerate(kept) if one.role != "glue"]
    tokens = [one.token for one in kept[telling[0] : telling[-1] + 1]] if telling else []
    asked = [one for one in parts if isinstance(one, str) and one]
    if not (target := described(here, [*tokens, *(one for one in parts if isinstance(one, Timing))])):
        return None
    if not target.name and "todos" in asked:
        target = replace(target, name="tasks")
    if target.day and target == Target(day=target.day, last=target.last) and "whether" not in asked[:1]:
        return Question("agenda", target.days)
    topic = " ".join(here.words([one.token]) for one in kept if one.role == "topic")
    return Lookup(target, topic, count="count" in asked, whether="whether" in asked[:1] and "open" not in asked)


def first_of(days: Days) -> Lookup:
    return Lookup(Target("first thing", days.first))


def last_of(days: Days) -> Lookup:
    return Lookup(Target("last thing", days.first))


def present(token: Token) -> str | None:
    """Near enough for titles, which match whatever their endings."""
    word = token.text
    return word if len(word) > 4 and word.endswith("ed") and not word.endswith("eed") else _IRREGULAR.get(word)


def ending_in_s(token: Token) -> bool | None:
    return (token.text[-1:] == "s" and token.text[-2:] not in ("ss", "'s")) or None


def one_tag(here: Here, token: Token) -> tuple[str]:
    return (here.words([token]),)


def whole_month(month: int) -> Stretch:
    return Stretch(Day(month=month, number=1), Day(month=month, number=LAST))


def coming_months(count: int) -> Stretch | None:
    return Stretch(Day(), Day(days=round(count * 30.4))) if 0 < count <= 24 else None


def weekly_part(day: int, part: PartOfDay) -> Facts:
    return on_weekdays([day]) | {"part_of_day": part}


def coming_weekdays(first: int, more: Sequence[int]) -> Facts:
    return on_weekdays((first, *more)) | {"once": (first, *more)}


def next_weekdays(first: int, more: Sequence[int]) -> Facts:
    return on_weekdays((first, *more)) | {"days": week(1)}


def each_weekday(*numbers: int) -> Facts:
    return on_weekdays(numbers)


def several(days: Collection[int]) -> Collection[int] | None:
    return days if len(days) > 1 else None


def link(facts: Facts) -> Facts | None:
    return facts if "link" in facts else None


def such_days(facts: Facts) -> Facts | None:
    return facts if {*facts, facts.get("link")} & {"days_with", "days_without"} else None


def round_minutes(number: int) -> int | None:
    return number if number in (15, 20, 25, 30, 40, 45, 50, 60, 90) else None


def percentage(percent: int) -> float | None:
    return percent / 100 if 0 < percent < 100 else None


def way(sign: int) -> str:
    return "later" if sign > 0 else "earlier"


def closing_time(clock: Clock) -> dt.time:
    return clock.time(8)


def deadline(here: Here, day: Day, clock: Clock | None) -> tuple[dt.date, dt.time | None]:
    """On a Monday, a deadline that is moved to "Monday" goes to the next one."""
    coming = replace(day, after_today=True) if day.is_bare_weekday else day
    return here.date(coming), clock.time(8) if clock else None
