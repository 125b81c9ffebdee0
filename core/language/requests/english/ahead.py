"""English questions about whether more work would fit, how soon it could be done, and when to meet."""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.errors import InvalidInput
from core.domain.item import MAX_MINUTES
from core.domain.sense import ClockRange
from core.domain.time import clock_at, minute_of
from core.language.engine.tokens import Token, as_typed
from core.language.items.reader import read
from core.language.requests.pieces import Here, Timing
from core.language.requests.values import NAMELESS, CanFinish, CanFit, Days, FindTime, Target

Detail = int | str | Timing | bool  # a length, a place, when, or True for words that only say that it is a meeting


def job(here: Here, minutes: int | None, kind: str, tokens: Sequence[Token] | None) -> CanFit | None:
    """As the line would read it. Hours without a name are work."""
    words = as_typed(here.text, tokens or ())
    if kind == "nameless" or not read(words, here.now).said.get("title"):
        words, kind = f"{NAMELESS} {words}".strip(), "work"
    if minutes:  # last, as "20 h before Friday" would be a wait
        words += f", {minutes} min" if minutes % 60 else f", {minutes // 60} h"
    item = read(words, here.now, country=here.country).item
    if minutes and minutes > MAX_MINUTES:
        raise InvalidInput(f"A ToDo can take at most {MAX_MINUTES // 60} hours. Ask about a part of it.")
    if item and kind == "work" and not item.area:
        item, words = replace(item, area="work"), f"{words} #work"
    return CanFit(item, words) if item else None


def sized(request: CanFit) -> CanFit | None:
    return request if request.item.min_minutes or request.item.max_minutes else None


def bounded(request: CanFit) -> CanFit | None:
    return request if request.item.due or (request.item.date and request.item.start is None) else None


def can_finish(target: Target, timing: Timing) -> CanFinish | None:
    due = timing.due or (timing.days and timing.days.last)
    return CanFinish(target, due, timing.due_time) if due and timing.start is None else None


def find_time(here: Here, *parts: Detail | Sequence[Detail] | None) -> FindTime | None:
    details = [one for part in parts for one in (part if isinstance(part, tuple | list) else [part])]
    lengths = [one for one in details if type(one) is int]
    places = [one for one in details if isinstance(one, str)]
    timings = [one for one in details if isinstance(one, Timing)]
    timing, minutes = next(iter(timings), Timing()), next(iter(lengths), None)
    if lengths[1:] or places[1:] or timings[1:] or timing.every or timing.due_time:
        return None
    within = timing.within
    if timing.start is not None:
        within = ClockRange(timing.start, timing.end or clock_at(minute_of(timing.start) + (minutes or 30)))
    days = Days(here.today, timing.due) if timing.due else timing.days
    return FindTime(minutes, days, timing.weekdays, within, next(iter(places), None))


def for_a_meeting(here: Here, details: Sequence[Detail]) -> FindTime | None:
    """Without a length, a zone or a word such as "call", it asks for the gaps in the user's own day."""
    return None if all(isinstance(one, Timing) for one in details) else find_time(here, details)
