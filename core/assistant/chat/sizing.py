"""Changes how long something is, and how many blocks it has."""

import datetime as dt
from dataclasses import replace

from core.assistant.chat.names import Names
from core.assistant.chat.pinning import place
from core.assistant.chat.slots import TIDY_MINUTES
from core.assistant.chat.turn import Turn
from core.assistant.items.editing import with_length
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.time import Span, length_text, minute_at
from core.language.requests.values import Resize, Split

MOST_PARTS = 20


def resize(turn: Turn, names: Names, request: Resize) -> None:
    """An exact length holds for every occurrence of a habit; "longer" and a named day, for one."""
    item = names.own(request.target)
    if item.kind == "event" and item.start is None:
        raise InvalidInput(f'"{item.title}" lasts all day. Give it times, such as: move it to 14:00-16:00.')
    block = None if item.kind == "event" else names.block(item, request.target)
    span = names.span(item, request.target)
    if request.end is not None:
        place(turn, item, block, _ending_at(turn, item, span, request.end))
        return
    whole = item.kind == "todo" and len(turn.blocks_of(item)) > 1
    settled = block is not None and block.id in turn.plan.formulation.ledger.locked and block.span.end > turn.now
    once = request.target.day is not None or (item.kind == "habit" and request.minutes is None)
    one_block = once if whole or item.kind == "habit" else settled
    if span and (item.kind == "event" or one_block):
        place(turn, item, block, Span(span.start, span.start + _new_length(item, request, span.minutes)))
        return
    minutes = _new_length(item, request, total_minutes(turn, item))
    resized = with_length(item, minutes)
    turn.put(resized, f'"{item.title}" now takes {length_text(minutes)}')
    if whole:
        turn.unpin(item)
    elif block and block.id in turn.state.rules and block.span.start >= turn.now:  # a pin has its block's id
        place(turn, resized, block, Span(block.span.start, block.span.start + minutes))
    turn.shown.append(item.id)


def _ending_at(turn: Turn, item: Item, span: Span | None, end: dt.time) -> Span:
    if span is None:
        raise InvalidInput(f'"{item.title}" is not in the plan. Give it times, such as: move it to 14:00-16:00.')
    minute = minute_at(turn.day(span), end, turn.zone)
    if minute <= span.start:
        raise InvalidInput(f'"{item.title}" is {turn.when(span)}, so it cannot end at {end:%H:%M}.')
    return Span(span.start, minute)


def total_minutes(turn: Turn, item: Item) -> int:
    if item.min_minutes and item.min_minutes == item.max_minutes:
        return item.min_minutes
    blocks = turn.blocks_of(item)[: 1 if item.kind == "habit" else None]
    return sum(block.span.minutes for block in blocks) or turn.usual_minutes(item)


def _new_length(item: Item, request: Resize, minutes: int) -> int:
    if request.factor:
        return max(TIDY_MINUTES, round(minutes * request.factor / TIDY_MINUTES) * TIDY_MINUTES)
    wanted = request.minutes if request.minutes is not None else minutes + (request.by_minutes or 0)
    if wanted <= 0:
        raise InvalidInput(f'"{item.title}" takes {length_text(minutes)}, so nothing would be left. Skip or delete it.')
    return wanted


def split(turn: Turn, names: Names, request: Split) -> None:
    item = names.own(request.target)
    if item.kind != "todo":
        kind = "an event" if item.kind == "event" else "a habit"
        raise InvalidInput(f'Only a ToDo can be split, and "{item.title}" is {kind}.')
    turn.unpin(item)
    done = turn.plan.formulation.ledger.covered_minutes(item.id)
    left = request.parts * request.minutes if request.parts and request.minutes else total_minutes(turn, item) - done
    parts = request.parts or (left // request.minutes if request.minutes else _usual_parts(request, left))
    if not 2 <= parts <= MOST_PARTS or left // parts < TIDY_MINUTES:
        raise InvalidInput(
            f'"{item.title}" has {length_text(max(left, 0))} left.'
            f" It can be split into 2 to {MOST_PARTS} parts of at least {TIDY_MINUTES} minutes."
        )
    each = request.minutes or left // parts
    item = replace(item, min_minutes=left + done, max_minutes=left + done, start=None, end=None, chunk_minutes=each)
    if request.different_days:
        item = replace(item, one_block_a_day=True, date=None, earliest=item.earliest or item.date)
    if days := request.days:
        due = min(item.due or days.last, days.last)
        item = replace(item, earliest=days.first, due=due, soft_due=item.soft_due or not item.due)
    apart = " on different days" if request.different_days else ""
    turn.put(item, f'"{item.title}" is split into {parts} blocks of {length_text(each)}{apart}')
    turn.release(item)
    _force_parts(turn, item, parts, each)


def _usual_parts(request: Split, minutes: int) -> int:
    """Spread over days, it is about an hour on each working day."""
    return min(max(2, minutes // 60), 5) if request.different_days else 2


def _force_parts(turn: Turn, todo: Item, parts: int, each: int) -> None:
    """A least block length only allows a split. Where the planner would still join parts, one is pinned."""
    for _ in range(parts - 1):
        blocks = turn.coming(todo)
        joined = next((block for block in blocks if block.span.minutes >= 2 * each), None)
        if len(blocks) >= parts or joined is None:
            return
        turn.pin(joined, Span(joined.span.start, joined.span.start + each))
