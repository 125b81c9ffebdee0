"""Puts one block, or one of the user's own events, at an exact time."""

import datetime as dt
from collections.abc import Collection

from core.assistant.chat.slots import refuse_clash
from core.assistant.chat.turn import Turn
from core.assistant.items import editing
from core.assistant.items.placing import event_at
from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.tasks import deadline_of
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.time import Span, minute_at, moment_text, monday_of


def place(turn: Turn, item: Item, block: Block | None, span: Span, ignoring: Collection[str] = ()) -> None:
    """`ignoring` holds the ids of blocks that are about to move away."""
    if span.start < turn.now and not (block and block.span.start == span.start):
        raise InvalidInput(f'"{item.title}" cannot move to {turn.when(span)}, which has passed.')
    if item.kind == "event":
        turn.put(event_at(item, span, turn.zone), f'"{item.title}" is now {turn.when(span)}')
        mention_overlaps(turn, item, span, ignoring)
        return
    whole = turn.state.inherited(item)
    deadline = deadline_of(whole, turn.zone) if item.kind == "todo" and not whole.soft_due else None
    if deadline is not None and turn.now < deadline < span.end:
        raise past_deadline(turn, item, deadline)
    editing.refuse_mere_parent(turn.ctx, turn.state, item)
    block = block or unplanned_block(turn, item, span)
    refuse_clash(turn, item.title, span, {block.id, *ignoring})
    turn.do(editing.resize_block(turn.ctx, turn.state, block, span), f'"{item.title}" is pinned at {turn.when(span)}')


def likelier_half(turn: Turn, clock: dt.time, usual: Span | None, day: dt.date) -> dt.time:
    """For "at 7": the waking hour that is still to come on that day, and nearest to when the thing usually is."""
    both = [clock, clock.replace(hour=(clock.hour + 12) % 24)]
    sensible = [one for one in both if 6 <= one.hour <= 22 and minute_at(day, one, turn.zone) >= turn.now]
    hour = turn.clock(usual.start).hour if usual else clock.hour
    return min(sensible, key=lambda one: abs(one.hour - hour), default=clock)


def past_deadline(turn: Turn, item: Item, deadline: int) -> InvalidInput:
    due = moment_text(deadline, turn.zone) if item.due_time else moment_text(deadline - 1, turn.zone)[:-6]
    return InvalidInput(f'"{item.title}" is due {due}, which it would miss. Move its deadline first.')


def mention_overlaps(turn: Turn, event: Item, span: Span, ignoring: Collection[str] = ()) -> None:
    for other, busy in turn.meetings(turn.day(span)):
        if other.uid not in (event.id, *ignoring) and busy.overlaps(span):
            turn.say(f'It overlaps "{other.title}" ({turn.when(busy)}).')


def unplanned_block(turn: Turn, item: Item, span: Span) -> Block:
    """For something that the plan has no block for on that day."""
    task = _habit_task(turn, item, turn.day(span)) if item.kind == "habit" else item.id
    return editing.new_block(item, task, span, {block.id for block in turn.plan.blocks})


def _habit_task(turn: Turn, habit: Item, day: dt.date) -> str:
    """A habit of so many times a week gives up one of that week's other days."""
    if not recurrence.is_weekly(habit):
        return recurrence.occurrence_id(habit, day)
    keys = [recurrence.weekly_id(habit, monday_of(day), n) for n in range(1, 8)]
    return next((key for key in keys if not turn.plan.formulation.ledger.is_settled(key)), keys[-1])
