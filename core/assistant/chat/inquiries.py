"""Answers questions about one thing: why, when, and whether its time is free."""

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.conversation import Option
from core.assistant.chat.described import Thing
from core.assistant.chat.names import Names, is_flexible
from core.assistant.chat.phrasing import shortfall
from core.assistant.chat.slots import taken
from core.assistant.chat.turn import Turn
from core.assistant.plan import explain
from core.assistant.plan.fixes import fixes
from core.assistant.plan.formulation.subtasks import as_planned
from core.domain.item import Item
from core.domain.text import listed
from core.domain.time import ONE_DAY, Span, day_text, to_moment
from core.language.requests.values import Target, Why

_TIMES_SHOWN = 3


def why(turn: Turn, names: Names, request: Why) -> None:
    thing = names.find(request.target)
    if not is_flexible(thing):
        origin = "You set its time." if isinstance(thing, Item) else "It comes from your calendar."
        turn.say(f"{whereabouts(turn, thing, request.target)} {origin}")
        return
    day = request.target.day
    left_out = next((one for one in turn.plan.unplaced if one.item.id == thing.id and day in (None, one.day)), None)
    block = names.block(thing, request.target) or names.block(thing, Target())
    if block and not (left_out and day and not left_out.missing_minutes):
        turn.say(f'"{thing.title}" is at {turn.when(block.span)}.', *explain.why_here(turn.plan, block))
    elif not left_out:
        turn.say(whereabouts(turn, thing, Target()))
    if left_out and (block is None or day or left_out.missing_minutes):
        turn.say(shortfall(left_out, explain.diagnose(turn.ctx, turn.plan, left_out).text))
        turn.say(*(f"You could: {fix.label}." for fix in fixes(turn.ctx, turn.plan, left_out)))


def whereabouts(turn: Turn, thing: Thing, target: Target) -> str:
    if is_flexible(thing):
        blocks = [block for one in (thing, *turn.state.descendants(thing)) for block in turn.blocks_of(one)]
        blocks.sort(key=lambda block: block.span)
        coming = [b for b in blocks if b.span.end > turn.now and target.day in (None, turn.day(b.span))]
        thing = as_planned(turn.state, thing, turn.advisor)
        times = [turn.when(block.span) for block in coming[:_TIMES_SHOWN]]
        if not times:
            return f'"{thing.title}" {_without_time(turn, thing, target)}.'
        if later := coming[_TIMES_SHOWN:]:
            times.append(f"and {len(later)} more up to {day_text(turn.day(later[-1].span))}")
        rest = " The rest comes later." if thing in turn.plan.waiting and not target.day else ""
        return f'"{thing.title}": {"; ".join(times)}.{rest}'
    event = own_occurrence(thing, turn.zone) if isinstance(thing, Item) else thing
    span = event.span(turn.zone)
    return f'"{thing.title}": {day_text(turn.day(span)) + ", all day" if event.all_day else turn.when(span)}.'


def _without_time(turn: Turn, item: Item, target: Target) -> str:
    last = day_text(turn.plan.stop - ONE_DAY)
    if item.done:
        return "is done"
    if item.someday:
        return "is for someday, so it stays off the calendar until you give it a day or a deadline"
    if target.day:
        return "is not in the plan that day"
    if item in turn.plan.waiting:
        return f"waits its turn, after {last}. To have it sooner, give it a day or a deadline"
    if (item.date or item.earliest or turn.today) >= turn.plan.stop:
        return f"comes after {last}, where the plan ends"
    if item.kind == "todo" and (passed := [block for block in turn.blocks_of(item) if block.status != "missed"]):
        return f"was planned for {turn.when(passed[-1].span)}, and is not ticked off"
    return "is not in the plan"


def fit_event(turn: Turn, event: Item) -> None:
    span = own_occurrence(event, turn.zone).span(turn.zone)
    clashes = [f'"{title}" ({turn.when(busy)})' for title, busy in taken(turn, turn.day(span)) if busy.overlaps(span)]
    turn.say(f"No: it would overlap {listed(clashes)}." if clashes else f"Yes, {turn.when(span)} can be kept free.")
    if not clashes:
        offer_at(turn, event, span)


def offer_at(turn: Turn, item: Item, span: Span) -> None:
    title = item.title.replace('"', "")
    start = to_moment(span.start, turn.zone)
    turn.offers = (Option("yes", f'add "{title}" {start:%Y-%m-%dT%H:%M} for {span.minutes} min'),)
    turn.say("Shall I add it then?")
