"""Free time, for requests that name no exact start."""

import datetime as dt
from collections.abc import Collection, Sequence

from core.assistant.chat.turn import Scene
from core.assistant.plan.formulation.windows import Windows
from core.domain.errors import InvalidInput
from core.domain.time import Span, day_span, difference, intersection

TIDY_MINUTES = 5


def taken(scene: Scene, day: dt.date, ignoring: Collection[str] = (), movable: bool = False) -> list[tuple[str, Span]]:
    """Meetings, pinned blocks and fixed times, with their titles; with `movable`, the other blocks too."""
    scene.reach(day)
    plan, whole = scene.plan, day_span(day, scene.zone)
    meetings = [(e.title, e.span(scene.zone)) for e in scene.events_on(day) if e.busy and e.uid not in ignoring]
    timed = {item.id for item in scene.flexible if item.start is not None}
    blocks = [
        (block.title, block.span)
        for block in plan.blocks
        if block.id not in ignoring and block.span.overlaps(whole) and block.span.end > scene.now
        if movable or block.id in plan.posed.ledger.locked or block.item in timed
    ]
    return [*meetings, *blocks]


def free_spans(scene: Scene, day: dt.date, ignoring: Collection[str] = (), movable: bool = True) -> list[Span]:
    busy = [span for _, span in taken(scene, day, ignoring, movable)]
    awake = Windows(scene.plan.posed.situation).hours("awake", [day])
    return difference(awake, [Span(0, scene.now), *busy])


def nearest_slot(scene: Scene, day: dt.date, wish: Span, within: Span, ignoring: Collection[str] = ()) -> Span | None:
    """As long as `wish` and as near to it as can be. Other flexible blocks will make way."""
    return nearest_in(intersection(free_spans(scene, day, ignoring, movable=False), [within]), wish)


def nearest_in(free: Sequence[Span], wish: Span) -> Span | None:
    starts = []
    for span in free:
        first = -(-span.start // TIDY_MINUTES) * TIDY_MINUTES
        last = (span.end - wish.minutes) // TIDY_MINUTES * TIDY_MINUTES
        if first <= last:
            starts.append(min(max(wish.start, first), last))
    start = min(starts, key=lambda minute: abs(minute - wish.start), default=None)
    return None if start is None else Span(start, start + wish.minutes)


def refuse_clash(scene: Scene, title: str, span: Span, ignoring: Collection[str]) -> None:
    day = scene.day(span)
    for other, busy in taken(scene, day, ignoring):
        if busy.overlaps(span):
            free = nearest_slot(scene, day, span, day_span(day, scene.zone), ignoring)
            remedy = f"The nearest free time is {scene.when(free)}." if free else "That day has no room for it."
            raise InvalidInput(f'"{title}" would overlap "{other}" ({scene.when(busy)}). {remedy}')
