"""Look-ups and phrases that the explanations share."""

from collections.abc import Iterable, Mapping

from core.domain.problem import Fixed, Problem, Task
from core.domain.text import listed
from core.domain.time import Span, day_of, end_text, moment_text, to_moment
from core.planning.search.space import Rooms

_NAMED = 4


def windows_of(problem: Problem, task: Task) -> list[Span]:
    """Its windows within the horizon, in order."""
    return Rooms((problem.horizon,) if task.windows is None else task.windows).within(*problem.horizon)


def fixed_in(problem: Problem, spans: Iterable[Span]) -> list[Fixed]:
    """The fixed things that take time from these spans, if only by their buffers."""
    rooms, gap = Rooms(spans), problem.gap_minutes
    return [
        thing
        for thing in problem.fixed
        if rooms.within(thing.span.start - max(gap, thing.before), thing.span.end + max(gap, thing.after))
    ]


def named(keys: Iterable[str], titles: Mapping[str, str]) -> str:
    """The first few titles, each once."""
    names = list(dict.fromkeys(titles.get(key, key) for key in keys))
    if len(names) > _NAMED + 1:
        names[_NAMED:] = [f"{len(names) - _NAMED} more"]
    return listed(names)


def range_text(span: Span, problem: Problem) -> str:
    zone = problem.shown_zone
    if day_of(span.start, zone) == day_of(span.end - 1, zone):
        return f"between {moment_text(span.start, zone)} and {to_moment(span.end, zone):%H:%M}"
    if span.start <= problem.horizon.start:
        return f"before {end_text(span.end, zone)}"
    return f"between {moment_text(span.start, zone)} and {end_text(span.end, zone)}"
