"""Finds things by their kind and their time: "my next meeting", "all of tomorrow's", "the 5 pm"."""

from collections.abc import Iterator, Sequence
from math import inf
from typing import NamedTuple

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.turn import Turn
from core.domain.item import Item
from core.domain.source import Occurrence
from core.domain.time import DAY_MINUTES, ONE_DAY, Span, clock_span
from core.language.requests.values import Target

Thing = Item | Occurrence  # an occurrence is always an imported one

_LONGEST_PLAN = 31 * ONE_DAY


class Sighting(NamedTuple):
    thing: Thing
    span: Span | None  # None: it has no time in the plan


def kind_of(thing: Thing) -> str:
    return thing.kind if isinstance(thing, Item) else "event"


def sightings(turn: Turn, things: Sequence[Thing], target: Target, plan: bool = True) -> list[Sighting]:
    """Each time at which one of them fits the target's times, in order. Without `plan`, only applied blocks count."""
    spans: dict[str, list[Span]] = {}
    if plan and any(kind_of(thing) != "event" for thing in things):
        turn.reach(min(target.days.last, target.days.first + _LONGEST_PLAN) if target.days else turn.today)
        blocks = list(turn.plan.blocks)
    else:
        blocks = list(turn.state.blocks.values())
    for block in blocks:
        if block.status in ("planned", "started"):
            spans.setdefault(block.item, []).append(block.span)
    found = [Sighting(thing, span) for thing in things for span in _times(turn, thing, spans, target)]
    exact = [one for one in found if one.span and turn.clock(one.span.start) == target.clock]
    return sorted(exact or found, key=lambda one: one.span.start if one.span else inf)


def _times(turn: Turn, thing: Thing, spans: dict[str, list[Span]], target: Target) -> Iterator[Span | None]:
    if isinstance(thing, Occurrence) or thing.kind == "event":
        own = [(thing if isinstance(thing, Occurrence) else own_occurrence(thing, turn.zone)).span(turn.zone)]
    else:
        own = spans.get(thing.id, [])
    yield from (fitting := [span for span in own if _fits(turn, span, target)])
    if not fitting and isinstance(thing, Item) and thing.kind != "event" and not (target.clock or target.within):
        days = target.days
        if not days or (thing.kind == "todo" and any(day and day in days for day in (thing.date, thing.due))):
            yield None


def _fits(turn: Turn, span: Span, target: Target) -> bool:
    """A clock may be meant in either half of the day. Without days, what is over does not count."""
    first, last, start = turn.day(span), turn.day(Span(span.end - 1, span.end)), turn.clock(span.start)
    if target.clock and (start.hour % 12, start.minute) != (target.clock.hour % 12, target.clock.minute):
        return False
    if days := target.days:
        in_time = first in days or (span.minutes >= DAY_MINUTES and first <= days.first <= last)
    else:
        in_time = span.end > turn.now
    return in_time and (not target.within or span.overlaps(clock_span(first, *target.within, turn.zone)))
