"""Requests about a whole day: keeping time free, running late and taking it easy."""

import datetime as dt
from dataclasses import replace

from core.assistant.chat.names import Names
from core.assistant.chat.slots import free_spans, nearest_in, taken
from core.assistant.chat.turn import Scene, each
from core.assistant.items import editing
from core.assistant.plan.formulation.tasks import deadline_of
from core.assistant.plan.formulation.windows import is_work
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import FocusCap, KeepFree, Skip
from core.domain.state import Edit, Put
from core.domain.text import listed
from core.domain.time import (
    MIDNIGHT,
    ONE_DAY,
    Span,
    clock_span,
    day_span,
    length_text,
    minute_at,
    to_moment,
    weekday_of,
)
from core.language.items.chips import labels
from core.language.requests.values import Clear, Days, Late, Lighten

USUAL_DELAY = 15
_IMMINENT = 60  # a delay also holds up what was to begin within this many minutes
_LIGHT_SHARE = 0.6  # of a day's flexible time stays on an easy day
_REST_MINUTES = 30
_ESSENTIAL = frozenset({"meal", "break", "routine", "health", "family", "pets", "travel", "mindfulness", "leisure"})
_MOST_EASY_DAYS = 14


def clear(scene: Scene, names: Names, request: Clear) -> None:
    if request.days and request.days.last < scene.today:
        raise InvalidInput("That day has passed. Name today or a later one.")
    day = request.days.first if request.days else None
    spared = [names.find(replace(target, day=target.day or day)) for target in request.spared]
    rule = KeepFree(
        label=_clear_text(scene, request),
        first=request.days.first if request.days else scene.today,
        last=request.days.last if request.days else None,
        weekdays=request.weekdays,
        start=request.start,
        end=request.end,
        of=request.of,
        spared=tuple(thing.id for thing in spared if isinstance(thing, Item)),
    )
    displaced = [block for block in scene.plan.blocks if _displaces(scene, rule, block)]
    for block in displaced:
        scene.do(editing.unpin_block(scene.state, block))
        if block.span.start < scene.now and _closed(scene, rule, scene.today).start <= scene.now:
            scene.do([Put(replace(block, span=Span(block.span.start, scene.now)))])
    exceptions = ", except " + listed([f'"{thing.title}"' for thing in spared]) if spared else ""
    scene.do([Put(rule)], rule.label + exceptions)
    items = [scene.state.items[key] for key in dict.fromkeys(block.item for block in displaced)]
    if request.pull_earlier:
        _pull_earlier(scene, rule, items)
    scene.shown += [item.id for item in items if item.kind == "todo"]
    if request.days:
        _flag_meetings(scene, rule, request.days, {thing.title for thing in spared})


def _clear_text(scene: Scene, request: Clear) -> str:
    if request.of == "everything" and request.start == request.end and request.days and not request.weekdays:
        return f"Cleared {scene.days_text(request.days).removeprefix('on ')}"
    words = ["No work" if request.of == "work" else "Kept free"]
    if request.start != MIDNIGHT:
        words.append(f"from {request.start:%H:%M}" if request.end != MIDNIGHT else f"after {request.start:%H:%M}")
    if request.end != MIDNIGHT:
        words.append(f"to {request.end:%H:%M}" if request.start != MIDNIGHT else f"before {request.end:%H:%M}")
    words += labels({"weekdays": request.weekdays})
    return " ".join([*words, scene.days_text(request.days) if request.days else "from now on"])


def _closed(scene: Scene, rule: KeepFree, day: dt.date) -> Span:
    holds = rule.first <= day <= (rule.last or day) and (not rule.weekdays or weekday_of(day) in rule.weekdays)
    return clock_span(day, rule.start, rule.end, scene.zone) if holds else Span(0, 0)


def _displaces(scene: Scene, rule: KeepFree, block: Block) -> bool:
    item = scene.state.items.get(block.item)
    if not item or item.id in rule.spared or block.span.end <= scene.now:
        return False
    concerned = rule.of == "everything" or is_work(item, scene.advisor(item.title))
    return concerned and block.span.overlaps(_closed(scene, rule, scene.day(block.span)))


def _pull_earlier(scene: Scene, rule: KeepFree, items: list[Item]) -> None:
    closes = minute_at(rule.first, rule.start, scene.zone)
    for todo in (item for item in items if item.kind == "todo"):
        deadline = deadline_of(todo, scene.zone)
        earlier = replace(
            todo, date=None, earliest=todo.earliest if (todo.earliest or rule.first) < rule.first else None
        )
        if deadline is None or deadline > day_span(rule.first, scene.zone).end:
            due = rule.first if rule.start != MIDNIGHT else rule.first - ONE_DAY
            earlier = replace(
                earlier,
                due=due,
                due_time=None if rule.start == MIDNIGHT else rule.start,
                soft_due=deadline is None or todo.soft_due,
            )
        if earlier != todo and closes > scene.now:
            scene.put(earlier, f'"{todo.title}" is to be done before then')


def _flag_meetings(scene: Scene, rule: KeepFree, days: Days, spared: set[str]) -> None:
    staying = [
        f'"{event.title}" ({scene.when(span)})'
        for event in scene.events_on(days.first, min(days.last, scene.plan.stop))
        if event.busy and event.title not in spared and (span := event.span(scene.zone)).end > scene.now
        if span.overlaps(_closed(scene, rule, scene.day(span)))
    ]
    if staying:
        more = [f"{len(staying) - 8} more"] if len(staying) > 8 else []
        scene.say(f"Still in your calendar, for you to cancel if you wish: {listed([*staying[:8], *more])}.")


def late(scene: Scene, _: Names, request: Late) -> None:
    """What is under way takes longer, and nothing flexible begins until the delay is over."""
    minutes = request.minutes or USUAL_DELAY
    today = day_span(scene.today, scene.zone)
    blocks = [
        b for b in scene.plan.blocks if b.status != "done" and scene.now < b.span.end and b.span.start < today.end
    ]
    running = next((block for block in blocks if block.span.start < scene.now), None)
    meetings = [event.span(scene.zone) for event in scene.events_on(scene.today) if event.busy and not event.all_day]
    under_way = [span.end for span in meetings if span.start < scene.now < span.end]
    imminent = [block.span.start for block in blocks[:1] if block.span.start <= scene.now + _IMMINENT]
    resume = min(max([scene.now, *under_way, *([running.span.end] if running else imminent)]) + minutes, today.end)
    if running:
        fixed = [span.start for _, span in taken(scene, scene.today, [running.id]) if span.start >= running.span.end]
        if (more := min([resume, *fixed]) - running.span.end) > 0:
            edits = editing.extend_block(scene.ctx, scene.state, running, more)
            scene.do(edits, f'"{running.title}" runs {length_text(more)} longer')
    start, end = (to_moment(minute, scene.zone).time() for minute in (scene.now, resume))
    timed = tuple(item.id for item in scene.flexible if item.start is not None)
    rule = KeepFree(label="Running late", first=scene.today, last=scene.today, start=start, end=end, spared=timed)
    scene.do([Put(rule)], f"Running {length_text(minutes)} late: flexible items resume at {end:%H:%M}")
    held_up = [block for block in blocks if block is not running and block.span.start < resume]
    scene.shown += [block.item for block in held_up if block.id not in scene.plan.pinned]
    scene.say("Meetings and fixed times stay where they are.")


def lighten(scene: Scene, _: Names, request: Lighten) -> None:
    days = [day for day in each(request.days) if day >= scene.today][:_MOST_EASY_DAYS]
    for day in days:
        _lighten_day(scene, day, days[-1], spare_habits=day != days[0])
    if not scene.changes:
        scene.say(f"Nothing {scene.days_text(request.days)} can be put off.")


def _lighten_day(scene: Scene, day: dt.date, last: dt.date, spare_habits: bool) -> None:
    scene.reach(day)
    before, when = scene.plan, scene.days_text(Days(day, day))
    locked = before.posed.ledger.locked
    blocks = [b for b in before.blocks if scene.day(b.span) == day and b.id not in locked]
    kept = {block.item for block in blocks}
    # What is planned for later must not move up into the time that is won.
    waiting = [item for item in scene.flexible if item.id not in kept and can_wait(scene, item, last)]
    edits: list[Edit] = [Put(Skip(item=item.id, day=day)) for item in waiting if item.kind == "todo" and not item.date]
    spare = sum(block.span.minutes for block in blocks) * (1 - _LIGHT_SHARE)
    tolerated = {one.task for one in before.unplaced}
    candidates = [item for item in scene.flexible if item.id in kept and can_wait(scene, item, last)]
    for item in sorted((one for one in candidates if one.kind == "todo" or not spare_habits), key=expendability):
        away = Days(day, last if item.kind == "todo" else day)
        skips = [Put(Skip(item=item.id, day=one)) for one in each(away)]
        at_risk = item.due and any(one.deadline and one.task not in tolerated for one in scene.trial(skips).unplaced)
        if spare > 0 and not at_risk:
            scene.do(
                skips, f'"{item.title}" is {"put off" if item.kind == "todo" else "skipped"} {scene.days_text(away)}'
            )
            spare -= sum(block.span.minutes for block in blocks if block.item == item.id)
    scene.do(edits)
    _add_rest(scene, day)
    focus = sum(b.span.minutes for b in scene.plan.blocks if scene.day(b.span) == day and scene.advisor(b.title).focus)
    if focus and blocks:
        scene.do([Put(FocusCap(day=day, minutes=focus))], f"No more than {length_text(focus)} of focus work {when}")


def expendability(item: Item) -> tuple[bool, ...]:
    """Sorts what is missed least first."""
    return item.priority != "low", item.kind != "todo", item.due is not None


def can_wait(scene: Scene, item: Item, last: dt.date) -> bool:
    if item.priority == "high" or item.start is not None:
        return False
    if item.kind == "habit":
        return item.priority == "low" or scene.advisor(item.title).category not in _ESSENTIAL
    return item.due is None or item.due > last


def _add_rest(scene: Scene, day: dt.date) -> None:
    slump = minute_at(day, dt.time(14), scene.zone)
    if rest := nearest_in(free_spans(scene, day), Span(slump, slump + _REST_MINUTES)):
        start, end = (to_moment(minute, scene.zone).time() for minute in rest)
        rule = KeepFree(label="Rest", first=day, last=day, start=start, end=end)
        scene.do([Put(rule)], f"{scene.when(rest)} is kept free for a rest")
