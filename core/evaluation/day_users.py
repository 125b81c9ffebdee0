"""Synthetic users like the paper's: about ten events a day, with most times and lengths left unsaid."""

import datetime as dt
import random
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from zoneinfo import ZoneInfo

from core.domain.problem import Fixed, Problem, Task
from core.domain.resources import RESOURCES
from core.domain.time import Span, clock_span

_ZONE = ZoneInfo("Europe/Berlin")
_DAY = dt.date(2027, 3, 9)
_HORIZON = clock_span(_DAY, dt.time(6), dt.time(23), _ZONE)
_COUNTS = {"event": 2, "habit": 4, "todo": 4}


@dataclass(frozen=True)
class Sensible:
    """Both ends of each range are sensible. None: the user settled it, so it is not judged."""

    starts: Span | None
    minutes: Span | None


@dataclass(frozen=True)
class User:
    problem: Problem
    sensible: Mapping[str, Sensible]  # by task id; no planner sees it


@dataclass(frozen=True)
class _Activity:
    kind: str
    starts: Span
    minutes: Span
    title: str


def synthetic_user(number: int) -> User:
    """The same for the same number. Its constraints describe a hidden sensible day, so they can all be met."""
    rng = random.Random(number)
    day = _hidden_day(rng)
    ids = {activity: f"i{n}" for n, activity in enumerate(day)}
    fixed = [Fixed(id=ids[one], title=one.title, span=span) for one, span in day.items() if one.kind == "event"]
    tasks, sensible = [], {}
    for activity, span in day.items():
        if activity.kind == "event":
            continue
        earlier = [ids[other] for other, taken in day.items() if taken.end <= span.start]
        least, most = _stated_length(rng, span.minutes)
        task = Task(
            id=ids[activity],
            title=activity.title,
            kind="habit" if activity.kind == "habit" else "todo",
            min_minutes=least,
            max_minutes=most,
            windows=_stated_windows(rng, span),
            after=(rng.choice(earlier),) if earlier and rng.random() < 0.3 else (),
        )
        tasks.append(task)
        sensible[task.id] = Sensible(activity.starts, None if least and most else activity.minutes)
    rng.shuffle(tasks)
    problem = Problem(id=f"user-{number}", zone=_ZONE, horizon=_HORIZON, fixed=tuple(fixed), tasks=tuple(tasks))
    return User(problem, sensible)


def _hidden_day(rng: random.Random) -> dict[_Activity, Span]:
    day: dict[_Activity, Span] = {}
    for kind, count in _COUNTS.items():
        choices = [activity for activity in _activities() if activity.kind == kind]
        rng.shuffle(choices)
        wanted = len(day) + count
        while choices and len(day) < wanted:
            activity = choices.pop()
            minutes = rng.randrange(activity.minutes.start, activity.minutes.end + 1, 5)
            spans = (Span(start, start + minutes) for start in range(activity.starts.start, activity.starts.end, 15))
            if free := [s for s in spans if _HORIZON.contains(s) and not any(map(s.overlaps, day.values()))]:
                day[activity] = rng.choice(free)
    return day


def _stated_length(rng: random.Random, minutes: int) -> tuple[int | None, int | None]:
    ways = [(None, None), (minutes, minutes), (max(5, minutes - 10), minutes + 10), (minutes, None), (None, minutes)]
    return rng.choices(ways, weights=[10, 4, 2, 2, 2])[0]


def _stated_windows(rng: random.Random, span: Span) -> tuple[Span, ...] | None:
    opens = max(_HORIZON.start, (span.start // 60 - rng.randrange(3)) * 60)
    closes = min(_HORIZON.end, (span.end // 60 + 1 + rng.randrange(3)) * 60)
    ways = [None, (Span(opens, _HORIZON.end),), (Span(_HORIZON.start, closes),), (Span(opens, closes),)]
    return rng.choices(ways, weights=[13, 2, 3, 2])[0]


@cache
def _activities() -> list[_Activity]:
    found = []
    for line in (RESOURCES / "evaluation" / "days.txt").read_text(encoding="utf-8").splitlines():
        if not line.startswith("#"):
            kind, starts, minutes, title = line.split(" | ")
            first, last = map(dt.time.fromisoformat, starts.split("-"))
            found.append(
                _Activity(kind, clock_span(_DAY, first, last, _ZONE), Span(*map(int, minutes.split("-"))), title)
            )
    return found
