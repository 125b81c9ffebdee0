"""Answers questions about one thing: why, when, and whether it would fit."""

from dataclasses import replace

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.conversation import Option
from core.assistant.chat.names import Names, Thing
from core.assistant.chat.slots import taken
from core.assistant.chat.turn import Scene
from core.assistant.plan import explain
from core.assistant.plan.fixes import fixes
from core.domain.item import Item
from core.domain.state import Put
from core.domain.text import listed
from core.domain.time import Span, day_text, to_moment
from core.language.requests.values import CanFit, Target, When, Why

_TIMES_SHOWN = 3


def why(scene: Scene, names: Names, request: Why) -> None:
    thing = names.find(request.target)
    if not isinstance(thing, Item) or thing.kind == "event":
        origin = "You set its time." if isinstance(thing, Item) else "It comes from your calendar."
        scene.say(f"{whereabouts(scene, thing, request.target)} {origin}")
        return
    day = request.target.day
    left_out = next((one for one in scene.plan.unplaced if one.item.id == thing.id and day in (None, one.day)), None)
    block = names.block(thing, request.target) or names.block(thing, Target())
    if left_out and (block is None or day):
        diagnosis = explain.diagnose(scene.ctx, scene.plan, left_out)
        scene.say(f'"{thing.title}" does not fit. {diagnosis.reason}')
        scene.say(*(f"You could: {fix.label}." for fix in fixes(scene.ctx, scene.plan, left_out)))
    elif block:
        scene.say(f'"{thing.title}" is at {scene.when(block.span)}.', *explain.why_here(scene.plan, block))
    else:
        scene.say(whereabouts(scene, thing, Target()))


def when(scene: Scene, names: Names, request: When) -> None:
    scene.say(whereabouts(scene, names.find(request.target), request.target))


def whereabouts(scene: Scene, thing: Thing, target: Target) -> str:
    if isinstance(thing, Item) and thing.kind != "event":
        coming = [
            b for b in scene.blocks_of(thing) if b.span.end > scene.now and target.day in (None, scene.day(b.span))
        ]
        times = [scene.when(block.span) for block in coming[:_TIMES_SHOWN]]
        if not times:
            return f'"{thing.title}" is {"done" if thing.done else "not in the plan"}{" that day" * bool(target.day)}.'
        return f'"{thing.title}": {"; ".join(times)}{"; …" * (len(coming) > _TIMES_SHOWN) or "."}'
    event = own_occurrence(thing, scene.zone) if isinstance(thing, Item) else thing
    span = event.span(scene.zone)
    return f'"{thing.title}": {day_text(scene.day(span)) + ", all day" if event.all_day else scene.when(span)}.'


def can_fit(scene: Scene, _: Names, request: CanFit) -> None:
    item = replace(request.item, created=scene.today)
    scene.reach(item.date or item.earliest or scene.today)
    if item.kind == "event" and item.start is not None:
        _fit_event(scene, item)
        return
    if item.kind == "event":
        item = replace(item, kind="todo", until=None)
    trial = scene.trial([Put(item)])
    spans = [block.span for block in trial.blocks if block.item == item.id]
    known = {one.task for one in scene.plan.unplaced}
    losers = [one for one in trial.unplaced if one.task not in known]
    if not spans:
        scene.say(
            " ".join(
                [f'No, "{item.title}" does not fit.', *(one.reason for one in losers[:1] if one.item.id == item.id)]
            )
        )
        return
    others = list(dict.fromkeys(f'"{one.item.title}"' for one in losers if one.item.id != item.id))
    times = "; ".join(map(scene.when, spans[:_TIMES_SHOWN]))
    scene.say(f"Only at the cost of {listed(others)}: {times}." if others else f'Yes, "{item.title}" fits: {times}.')
    if len(spans) == 1:
        _offer(scene, item, spans[0])


def _fit_event(scene: Scene, event: Item) -> None:
    span = own_occurrence(event, scene.zone).span(scene.zone)
    clashes = [
        f'"{title}" ({scene.when(busy)})' for title, busy in taken(scene, scene.day(span)) if busy.overlaps(span)
    ]
    scene.say(f"No: it would overlap {listed(clashes)}." if clashes else f"Yes, {scene.when(span)} can be kept free.")
    if not clashes:
        _offer(scene, event, span)


def _offer(scene: Scene, item: Item, span: Span) -> None:
    title = item.title.replace('"', "")
    start = to_moment(span.start, scene.zone)
    scene.offers = (Option("yes", f'add "{title}" {start:%Y-%m-%dT%H:%M} for {span.minutes} min'),)
    scene.say("Shall I add it then?")
