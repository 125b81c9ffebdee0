"""Moves, swaps and pins."""

import datetime as dt
from dataclasses import replace
from typing import Any

from core.assistant.chat.names import Names, is_flexible
from core.assistant.chat.pinning import likelier_half, past_deadline, place
from core.assistant.chat.slots import nearest_slot
from core.assistant.chat.states import omit_on, wake
from core.assistant.chat.turn import Turn
from core.assistant.items import editing
from core.assistant.plan.formulation.lengths import SHORT_JOB
from core.assistant.plan.formulation.recurrence import is_weekly
from core.assistant.plan.formulation.tasks import deadline_of
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item, Link
from core.domain.rule import Skip
from core.domain.state import Put, Remove
from core.domain.time import DAY_MINUTES, MIDNIGHT, ONE_DAY, Span, clock_span, day_span, minute_at
from core.language.requests.values import Days, Lock, Reschedule, Rhythm, Swap, Target

_A_WHILE = 60  # how far "later" is
_NEIGHBOURS = 30  # blocks at most this far apart follow one another


def move(turn: Turn, names: Names, request: Reschedule) -> None:
    item = names.own(request.target)
    move_item(
        turn, names, wake(turn, item) if item.someday and request != Reschedule(request.target) else item, request
    )


def move_item(turn: Turn, names: Names, item: Item, request: Reschedule) -> None:
    if request.beside:
        request = replace(request, beside=None, days=_day_of_other(turn, names, request.beside))
        turn.subject = item.id
    ordered = bool(request.after or request.before)
    if (named := request.target.day) and not request.days and (request.start is not None or request.within or ordered):
        request = replace(request, days=Days.of(named))  # "dentist Friday at 10", wherever it is now
    if request.start is not None and not request.days and _may_be_today(turn, item, request.start):
        request = replace(request, days=Days.of(turn.today))
    if request.days and request.days.last < turn.today:
        raise InvalidInput(f'"{item.title}" cannot move into the past.')
    only_days = request.days and request == Reschedule(Target(request.target.name), request.days)
    if item.kind == "todo" and only_days:  # this needs no plan, which counts when many move
        _rewindow(turn, item, request)
        return
    block = None if item.kind == "event" else _block_to_move(turn, names, item, request)
    current = block.span if block else names.span(item, request.target) if item.kind == "event" else None
    if request.by_minutes and current and request.by_minutes % DAY_MINUTES == 0:
        day = turn.day(current) + request.by_minutes // DAY_MINUTES * ONE_DAY
        request = replace(request, by_minutes=None, days=Days.of(day))
    one_of_several = block is not None and request.target.day is not None and len(turn.blocks_of(item)) > 1
    if request == Reschedule(request.target):
        _postpone(turn, item, current)
    elif request.start is not None or request.by_minutes:
        place(turn, item, block, _exact_span(turn, item, current, request))
    elif item.kind == "event" and request.days and not (request.within or ordered):
        _redate(turn, item, request.days)
    elif ordered:
        _reorder(turn, names, item, block, request)
    elif item.kind == "todo" and not request.direction and not one_of_several:
        _rewindow(turn, item, request)
    elif block and request.days and not request.within and _has_own_block(turn, item, block, request.days.first):
        omit_on(turn, item, Days.of(turn.day(block.span)))
        turn.say(f"It is planned {turn.on(request.days.first)} already.")
    else:
        place(turn, item, block, _open_span(turn, item, block, current, request))


def _day_of_other(turn: Turn, names: Names, target: Target) -> Days:
    other = names.find(target)
    if (span := names.span(other, target)) is None:
        raise InvalidInput(f'"{other.title}" is not in the plan. Name a day.')
    return Days.of(turn.day(span))


def _may_be_today(turn: Turn, item: Item, start: dt.time) -> bool:
    """Before any plan is applied, a day that only the planner chose means nothing to the user."""
    chosen_freely = is_weekly(item) if item.kind == "habit" else item.kind == "todo"
    undated = not (item.date or item.earliest or item.weekdays)
    return not turn.state.blocks and chosen_freely and undated and minute_at(turn.today, start, turn.zone) >= turn.now


def _block_to_move(turn: Turn, names: Names, item: Item, request: Reschedule) -> Block | None:
    """A habit that has a block on the day named moves that one, when the request is about the time."""
    target = request.target
    if item.kind == "habit" and request.days and not target.day and (request.start is not None or request.within):
        there = names.block(item, replace(target, day=request.days.first))
        if there:
            return there
    elsewhere = item.kind == "todo" and request.days is not None
    return names.block(item, target) or (names.block(item, Target()) if elsewhere else None)


def _has_own_block(turn: Turn, item: Item, block: Block, day: dt.date) -> bool:
    others = (other for other in turn.blocks_of(item) if other.id != block.id)
    return item.kind == "habit" and not item.times_per_week and any(turn.day(other.span) == day for other in others)


def _day_of(turn: Turn, current: Span | None, request: Reschedule) -> dt.date:
    if request.days:
        return max(request.days.first, turn.today)
    return turn.day(current) if current else request.target.day or turn.today


def _exact_span(turn: Turn, item: Item, current: Span | None, request: Reschedule) -> Span:
    if request.start is None:
        if current is None:
            raise InvalidInput(f'"{item.title}" is not in the plan. Give it a time, such as: move it to 15:00.')
        return Span(*(minute + (request.by_minutes or 0) for minute in current))
    day = _day_of(turn, current, request)
    if request.end is not None:
        return clock_span(day, request.start, request.end, turn.zone)
    usual = None if item.kind == "event" and item.start is None else current
    clock = likelier_half(turn, request.start, usual, day) if request.either_half else request.start
    start = minute_at(day, clock, turn.zone)
    return Span(start, start + (usual.minutes if usual else turn.usual_minutes(item)))


def _open_span(turn: Turn, item: Item, block: Block | None, current: Span | None, request: Reschedule) -> Span:
    """The free time nearest to its present one, within what the request allows."""
    day = _day_of(turn, current, request)
    clock = turn.clock(current.start) if current else turn.advisor(item.title).ideal_start
    start = minute_at(day, clock or dt.time(12), turn.zone)
    length = current.minutes if current else turn.usual_minutes(item)
    within = clock_span(day, *request.within, turn.zone) if request.within else day_span(day, turn.zone)
    if request.direction == "later":
        within = Span(start + _A_WHILE, within.end)
    elif request.direction == "earlier":
        within, start = Span(within.start, start + length - _NEIGHBOURS), start - _A_WHILE
    return _slot(turn, item, block, day, Span(start, start + length), within)


def _slot(turn: Turn, item: Item, block: Block | None, day: dt.date, wish: Span, within: Span) -> Span:
    if found := nearest_slot(turn, day, wish, within, [block.id if block else item.id]):
        return found
    raise InvalidInput(f'There is no such free time for "{item.title}" {turn.on(day)}. Try another day.')


def _postpone(turn: Turn, item: Item, current: Span | None) -> None:
    if item.kind == "event":
        raise InvalidInput(f"To when? Say, for example: move {item.title} to Friday at 15:00.")
    day = turn.day(current) if current else turn.today
    if item.kind == "habit":
        omit_on(turn, item, Days.of(day))
    else:
        _rewindow(turn, item, Reschedule(Target(), Days(day + ONE_DAY, dt.date.max)))


def _redate(turn: Turn, event: Item, days: Days) -> None:
    assert event.date
    same_weekday = days.first + (event.date.weekday() - days.first.weekday()) % 7 * ONE_DAY
    day = same_weekday if same_weekday <= days.last else days.first
    until = event.until and event.until + (day - event.date)
    turn.put(replace(event, date=day, until=until), f'"{event.title}" is now {turn.on(day)}')
    turn.shown.append(event.id)


def _rewindow(turn: Turn, todo: Item, request: Reschedule) -> None:
    """The planner still chooses the time."""
    moved, words = todo, []
    if days := request.days:
        whole = turn.state.inherited(todo)
        deadline = deadline_of(whole, turn.zone) if whole.due else None
        if deadline is not None and deadline <= day_span(days.first, turn.zone).start:
            if turn.now < deadline and not whole.soft_due:
                raise past_deadline(turn, todo, deadline)
            moved = replace(moved, due=None, due_time=None, soft_due=False)
            words.append("without its old deadline")
        one_day, open_ended = days.first == days.last, days.last == dt.date.max
        moved = replace(moved, date=days.first if one_day else None, earliest=None if one_day else days.first)
        if not (one_day or open_ended or turn.state.inherited(moved).due):
            moved = replace(moved, due=days.last, soft_due=True)
        words.insert(0, f"{turn.on(days.first)} or later" if open_ended else turn.days_text(days))
        turn.reach(days.first)
        turn.do(Remove(s) for s in turn.state.rules_of(Skip) if s.item == todo.id and s.day in days)
    if request.within:
        opens, closes = (None if clock == MIDNIGHT else clock for clock in request.within)
        moved = replace(moved, start=None, end=None, part_of_day=None, not_before=opens, not_after=closes)
        words.append(f"between {request.within.start:%H:%M} and {request.within.end:%H:%M}")
    turn.unpin(todo)
    if moved.date and turn.usual_minutes(todo) > SHORT_JOB and len(turn.blocks_of(todo)) > 1 and not _fits(turn, moved):
        moved = replace(moved, date=None, earliest=moved.date)
        words[0] += " and, as it does not fit in that day, after it"
    turn.put(moved, f'"{todo.title}" is now to be done {", ".join(words)}')
    turn.release(todo)


def _fits(turn: Turn, todo: Item) -> bool:
    return all(one.item.id != todo.id for one in turn.trial([Put(todo)]).unplaced)


def _reorder(turn: Turn, names: Names, item: Item, block: Block | None, request: Reschedule) -> None:
    """A ToDo is linked to the others. A habit's block or an event goes beside them once, unless it is a rule."""
    anchors = {side: anchor for side, anchor in (("after", request.after), ("before", request.before)) if anchor}
    single = {} if request.each else anchors  # "each 1:1" means more than any one that is found
    others = {side: names.find(one) for side, one in single.items() if names.known(one) or item.kind == "event"}
    current = block.span if block else names.span(item, request.target)
    day = _day_of(turn, current, request)
    spans = {}
    for side, other in others.items():
        anchor = anchors[side]
        if span := names.span(other, replace(anchor, day=anchor.day or day)) or names.span(other, anchor):
            spans[side] = span
    wait, one_day = request.wait, request.days or request.target.day or not all(map(is_flexible, others.values()))
    is_a_rule = request.always or (wait and (wait.least or wait.most))
    for_good = request.each or (item.kind == "habit" and is_a_rule and not one_day)
    if request.each and item.kind == "event":
        raise InvalidInput(f'"{item.title}" is an event, which happens once. Add it as a habit instead.')
    if item.kind != "todo" and len(spans) == len(anchors) and not for_good:
        beside = next(iter(spans.values()))
        day, length = turn.day(beside), current.minutes if current else turn.usual_minutes(item)
        if wait and wait.least:
            start = beside.end + wait.least if request.after else beside.start - wait.least - length
            place(turn, item, block, Span(start, start + length))
            return
        whole = day_span(day, turn.zone)
        opens = spans["after"].end if "after" in spans else whole.start
        closes = spans["before"].start if "before" in spans else whole.end
        wish = Span(beside.start, beside.start + length)
        place(turn, item, block, _slot(turn, item, block, day, wish, Span(opens, closes)))
        return
    if item.kind == "todo" and request.days:
        _rewindow(turn, item, Reschedule(request.target, request.days))
    # The user may have chosen among items of one title.
    chosen = {one.title: one.id for one in others.values() if isinstance(one, Item) and one.kind != "event"}
    item = turn.state.items[item.id]
    item = replace(item, links=tuple(Link(*pair) for pair in (dict(item.links) | chosen).items()))
    titles = {side: others[side].title if side in others else one.name for side, one in anchors.items()}
    _link(turn, _timed_by(item, request, titles, bool(for_good)), titles)


def _timed_by(item: Item, request: Reschedule, titles: dict[str, str], for_good: bool) -> Item:
    """With the wait, and without the times or the days that this replaces."""
    name = next(iter(titles.values()))
    waits = tuple(one for one in item.waits if one.name not in titles.values())
    item = replace(item, waits=(*waits, request.wait._replace(name=name)) if request.wait else waits)
    if request.each:
        item = replace(item, kind="habit", each=name, weekdays=(), times_per_week=None, period=None, interval=1)
        item = replace(item, date=None, due=None, due_time=None, **Rhythm()._asdict())
    return replace(item, start=None, end=None, part_of_day=None) if for_good and not request.always else item


def _link(turn: Turn, item: Item, titles: dict[str, str]) -> None:
    links: dict[str, Any] = {}
    for side in ("after", "before"):
        kept = tuple(name for name in getattr(item, side) if name not in titles.values())
        links[side] = (*kept, titles[side]) if side in titles else kept
    waits = {wait.name: f"{wait.text} " for wait in item.waits}
    shown = {title: f'{"each " * (title == item.each)}"{title}"' for title in titles.values()}
    order = " and ".join(f"{waits.get(title, '')}{side} {shown[title]}" for side, title in titles.items())
    turn.unpin(item)
    turn.put(replace(item, **links), f'"{item.title}" now comes {order}')
    turn.release(item)


def swap(turn: Turn, names: Names, request: Swap) -> None:
    items = [names.own(request.target), names.own(request.other)]
    targets = [replace(request.target, day=request.target.day or request.other.day), request.other]
    if items[0].id == items[1].id:
        raise InvalidInput("Name two different things to swap.")
    if not request.other.day:
        days = [{turn.day(block.span) for block in turn.coming(item)} for item in items]
        shared = request.target.day or min(days[0] & days[1], default=None)
        targets = [replace(t, day=shared) if shared in own else t for t, own in zip(targets, days, strict=True)]
    sides = []
    for item, target in zip(items, targets, strict=True):
        if (span := names.span(item, target)) is None:
            raise InvalidInput(f'"{item.title}" is not in the plan, so it has no time to swap.')
        sides.append((span, item, None if item.kind == "event" else names.block(item, target)))
    (early, first, first_block), (late, second, second_block) = sorted(sides, key=lambda side: side[0])
    follows = late.start - early.end <= _NEIGHBOURS
    start = late.end - early.minutes if follows else max(late.start, early.start + late.minutes)
    both = [block.id if block else item.id for _, item, block in sides]
    place(turn, second, second_block, Span(early.start, early.start + late.minutes), both)
    place(turn, first, first_block, Span(start, start + early.minutes), both)


def lock(turn: Turn, names: Names, request: Lock) -> None:
    thing = names.find(request.target)
    if not is_flexible(thing):
        turn.say(f'"{thing.title}" is an event, so planning never moves it.')
    elif not request.locked:
        if turn.unpin(thing, request.target.day):
            turn.do([], f'"{thing.title}" is free to move again')
        else:
            turn.say(f'"{thing.title}" is not pinned.')
    elif block := names.block(thing, request.target):
        whole = thing.kind == "todo" and request.target == Target(request.target.name)
        for one in [one for one in turn.blocks_of(thing) if one.span.end > turn.now] if whole else [block]:
            turn.do(editing.pin_block(turn.ctx, turn.state, one), f'"{thing.title}" is pinned at {turn.when(one.span)}')
    else:
        raise InvalidInput(f'"{thing.title}" is not in the plan. Give it a time, such as: pin it at 15:00.')
