"""Free time, for requests that name no exact start."""

import datetime as dt
from collections.abc import Collection, Sequence

from core.assistant.chat.turn import Turn
from core.assistant.plan.formulation.windows import Windows
from core.domain.errors import InvalidInput
from core.domain.time import Span, day_span, difference, intersection

TIDY_MINUTES = 5


def taken(turn: Turn, day: dt.date, ignoring: Collection[str] = (), movable: bool = False) -> list[tuple[str, Span]]:
    """Meetings, pinned blocks and fixed times, with their titles; with `movable`, the other blocks too."""
    turn.reach(day)
    plan, whole = turn.plan, day_span(day, turn.zone)
    meetings = [(event.title, span) for event, span in turn.meetings(day) if event.uid not in ignoring]
    timed = {item.id for item in turn.flexible if item.start is not None}
    blocks = [
        (block.title, block.span)
        for block in plan.blocks
        if block.id not in ignoring and block.span.overlaps(whole) and block.span.end > turn.now
        if movable or block.id in plan.formulation.ledger.locked or block.item in timed
    ]
    return [*meetings, *blocks]


def free_spans(turn: Turn, day: dt.date, ignoring: Collection[str] = (), movable: bool = True) -> list[Span]:
    busy = [span for _, span in taken(turn, day, ignoring, movable)]
    awake = Windows(turn.plan.situation).hours("awake", [day])
    return difference(awake, [Span(0, turn.now), *busy])


def nearest_slot(turn: Turn, day: dt.date, wish: Span, within: Span, ignoring: Collection[str] = ()) -> Span | None:
    """As long as `wish` and as near to it as can be. Other flexible blocks will make way."""
    return nearest_in(intersection(free_spans(turn, day, ignoring, movable=False), [within]), wish)


def nearest_in(free: Sequence[Span], wish: Span) -> Span | None:
    starts = []
    for span in free:
        first = -(-span.start // TIDY_MINUTES) * TIDY_MINUTES
        last = (span.end - wish.minutes) // TIDY_MINUTES * TIDY_MINUTES
        if first <= last:
            starts.append(min(max(wish.start, first), last))
    start = min(starts, key=lambda minute: abs(minute - wish.start), default=None)
    return None if start is None else Span(start, start + wish.minutes)


def refuse_clash(turn: Turn, title: str, span: Span, ignoring: Collection[str]) -> None:
    day = turn.day(span)
    for other, busy in taken(turn, day, ignoring):
        if busy.overlaps(span):
            free = nearest_slot(turn, day, span, day_span(day, turn.zone), ignoring)
            remedy = f"The nearest free time is {turn.when(free)}." if free else "That day has no room for it."
            raise InvalidInput(f'"{title}" would overlap "{other}" ({turn.when(busy)}). {remedy}')
