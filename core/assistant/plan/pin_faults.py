"""Where a pin goes against what the user said. The solver takes a pin as given, so the verifier does not see these."""

from collections.abc import Iterator, Sequence
from functools import cache, partial

from core.assistant.calendars.agenda import events_called
from core.assistant.context import Context
from core.assistant.plan.formulation.links import Precedence, links_of
from core.assistant.plan.formulation.windows import Windows
from core.assistant.plan.proposal import Proposal
from core.domain.block import Block
from core.domain.item import PARTS_OF_DAY, Item, Wait
from core.domain.sense import area_of
from core.domain.time import MIDNIGHT, ONE_DAY, Span, clock_span, day_of, day_text, difference, span_text


def pin_faults(ctx: Context, plan: Proposal) -> list[str]:
    state, situation = plan.state, plan.situation
    pinned = [one for one in plan.blocks if one.id in plan.pinned and one.span.start >= situation.now]
    if not pinned:
        return []
    windows, meetings = Windows(situation), cache(partial(events_called, ctx, state, near=plan.events))
    faults = [
        f'"{block.title}" cannot be at {span_text(block.span, situation.zone)}: {fault}.'
        for block in pinned
        if block.item in state.items
        for fault in _time_faults(plan, windows, state.inherited(state.items[block.item]), block)
    ]
    held = {block.item for block in pinned}
    for todo in (item for item in situation.items if item.kind == "todo" and item.names):
        for link in links_of(todo, state.items, meetings):
            if held & {todo.id, link.item and link.item.id} and _is_out_of_order(plan, todo, link):
                wait = todo.wait_for(link.name)
                faults.append(f'"{todo.title}" must come {wait.text + " " if wait else ""}{link.side} "{link.name}".')
    return faults


def overtime(plan: Proposal) -> list[str]:
    """The edits' pins that put work outside working hours. That is the user's to ask for, so it is only pointed out."""
    situation, edited = plan.situation, {edit.record.id for edit in plan.edits}
    found = []
    for block in (one for one in plan.blocks if one.id in edited & plan.pinned and one.item in plan.state.items):
        item, day = plan.state.inherited(plan.state.items[block.item]), day_of(block.span.start, situation.zone)
        is_work = situation.state.settings.job_hours and area_of(item, situation.advisor(item.title)) == "work"
        if is_work and difference([block.span], Windows(situation).hours("work", [day - ONE_DAY, day])):
            found.append(f'"{block.title}" is outside working hours, {span_text(block.span, situation.zone)}.')
    return found


def _time_faults(plan: Proposal, windows: Windows, item: Item, block: Block) -> Iterator[str]:
    zone = plan.situation.zone
    day = day_of(block.span.start, zone)
    for label, span in windows.kept_free(item, [day]):
        if span.overlaps(block.span):
            yield f"that time is kept free ({label})"
    if item.earliest and day < item.earliest:
        yield f"it cannot start before {day_text(item.earliest)}"
    if any(edit.record.id == block.id for edit in plan.edits):  # a new meeting may come close to an older pin
        for other in plan.formulation.problem.fixed:
            padded = Span(other.span.start - other.before, other.span.end + other.after)
            if padded.overlaps(block.span) and other.id not in (block.id, block.task):
                how = "taken by" if other.span.overlaps(block.span) else "kept free around"
                yield f'that time is {how} "{other.title}"'
    opens, closes = PARTS_OF_DAY[item.part_of_day] if item.part_of_day else (MIDNIGHT, MIDNIGHT)
    opens, closes = item.not_before or opens, item.not_after or closes
    overnight = MIDNIGHT < closes < opens and block.span.end <= clock_span(day, MIDNIGHT, closes, zone).end
    if opens != closes and not overnight and not clock_span(day, opens, closes, zone).contains(block.span):
        yield f"it must lie between {opens:%H:%M} and {closes:%H:%M}"


def _is_out_of_order(plan: Proposal, todo: Item, link: Precedence) -> bool:
    """Of a meeting or a habit, any one occurrence on the right side will do."""
    if not (own := _whole(plan, todo)) or (link.item and link.item.done):
        return False
    others: Sequence[Span] = [event.span(plan.situation.zone) for event in link.events]
    if link.item and link.item.kind == "habit":
        others = [block.span for block in plan.blocks if block.item == link.item.id]
    elif link.item:
        lacks_time = any(one.item.id == link.item.id for one in plan.unplaced) or link.item in plan.waiting
        if link.side == "after" and lacks_time:
            return True
        others = [span] if (span := _whole(plan, link.item)) else []
    wait = todo.wait_for(link.name) or Wait(link.name)
    gaps = [own.start - one.end if link.side == "after" else one.start - own.end for one in others]
    return bool(gaps) and not any(wait.least <= gap <= (gap if wait.most is None else wait.most) for gap in gaps)


def _whole(plan: Proposal, todo: Item) -> Span | None:
    """From the start of its first coming block to the end of its last."""
    ids = {todo.id, *(part.id for part in plan.state.descendants(todo))}
    spans = [one.span for one in plan.blocks if one.item in ids and one.span.end > plan.situation.now]
    return Span(spans[0].start, spans[-1].end) if spans else None
