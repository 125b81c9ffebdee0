"""Whether more work would fit, what would give way, and how soon it could be done: each found by planning it."""

import datetime as dt
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache

from core.assistant.chat.conversation import Option
from core.assistant.chat.inquiries import fit_event, offer_at, whereabouts
from core.assistant.chat.names import Names, is_flexible
from core.assistant.chat.phrasing import quoted, some_of
from core.assistant.chat.turn import Turn
from core.assistant.plan.proposal import LeftOut, Proposal
from core.assistant.plan.propose import DEADLINE_REACH, FURTHEST, propose
from core.assistant.views.health import deadline_health
from core.domain.errors import InvalidInput
from core.domain.item import MAX_MINUTES, Item
from core.domain.state import Put
from core.domain.text import counted
from core.domain.time import ONE_DAY, day_of, day_text, length_text, moment_text
from core.language.requests.values import NAMELESS, CanFinish, CanFit, Target

_TIMES_SHOWN = 3
_TRIED_BEYOND = 28 * ONE_DAY  # a far deadline
_A_LONG_DAY = 12 * 60
_A_DAYS_WORK = 6 * 60  # only to guess where the search for a day begins


def can_fit(turn: Turn, _: Names, request: CanFit) -> None:
    # Ids break ties, and the same question should get the same answer.
    item = replace(request.item, id="what-if", created=turn.today, someday=False)
    if item.kind == "event" and item.start is not None:
        turn.reach(item.date or turn.today)
        fit_event(turn, item)
        return
    if item.kind == "event":
        item = replace(item, kind="todo", until=None)
    if item.area == "work" and item.kind == "todo" and not (item.min_minutes or item.max_minutes):
        _say_room(turn, item)
    elif trial := _answer(turn, item, request.soonest):
        if len(trial.spans) == 1 and item.kind == "todo" and not (item.due and item.min_minutes):
            offer_at(turn, item, trial.spans[0])
        elif request.words:
            due = f" by {trial.item.due}" if trial.item.due and not (item.due or item.date) else ""
            turn.offers = (Option("yes", f"add {request.words}{due}"),)
            turn.say("Shall I add it?")


def can_finish(turn: Turn, names: Names, request: CanFinish) -> None:
    todo = names.find(request.target)
    if not is_flexible(todo) or todo.kind != "todo" or todo.done:
        turn.say(whereabouts(turn, todo, Target()))
        return
    todo = turn.state.items[todo.id]
    earliest = todo.earliest if todo.earliest and todo.earliest <= (request.due or dt.date.max) else None
    unbound = replace(todo, date=None, earliest=earliest, someday=False, soft_due=False)
    _answer(turn, replace(unbound, due=request.due, due_time=request.due_time), soonest=not request.due)


def _say_room(turn: Turn, item: Item) -> None:
    """A haircut has a usual length. A project has none, and a yes that rests on a guess would mislead."""
    if not (last := item.due or item.date):
        raise InvalidInput('Say how long it would take, such as: "can I take on 10 hours by Friday?"')
    days = (last - (item.earliest or item.date or turn.today)).days + 1
    too_much = min(MAX_MINUTES, max(1, days) * _A_LONG_DAY)
    room = _Trial(turn, replace(item, min_minutes=too_much, max_minutes=too_much, priority="low")).room
    when = _deadline_text(turn, item)
    turn.say(f"There is room for {_about(room)} {when}." if room else f"No, there is no room {when}.")


class _Trial:
    """The plan with the item in it, against the plan as it is."""

    def __init__(self, turn: Turn, item: Item, *others: Item) -> None:
        last = item.due or item.date or turn.today

        def planned(*items: Item) -> Proposal:
            return propose(turn.ctx, [*turn.plan.edits, *map(Put, items)], through=last, ask_model=False)

        # A longer plan takes in further deadlines, and what they lack is not this item's doing.
        self.before = planned() if last > turn.today + DEADLINE_REACH else turn.plan
        self.item, self.plan = item, planned(item, *others)
        self.family = {item.id, *(part.id for part in turn.state.descendants(item))}
        self.spans = [b.span for b in self.plan.blocks if b.item in self.family and b.span.end > turn.now]
        self.own = [one for one in self.plan.unplaced if one.item.id in self.family]
        lacked = {one.task: _lacking(self.before, one) for one in self.before.unplaced}
        losers = [one for one in self.plan.worse_than(self.before) if one.item.id not in self.family]
        self.habits = Counter(one.item.title for one in losers if one.item.kind == "habit")
        self.short = {
            one.item.title: _lacking(self.plan, one) - lacked.get(one.task, 0)
            for one in losers
            if one.item.kind == "todo"
        }
        self.missing = sum(_lacking(self.plan, one) for one in self.own)

    @property
    def works(self) -> bool:
        """It gets all of its time, and no other ToDo loses any."""
        return bool(self.spans) and not self.own and not self.short

    @property
    def lacking(self) -> int:
        return self.missing + sum(self.short.values())

    @property
    def room(self) -> int:
        """What it gets at no other ToDo's cost."""
        return max(0, sum(span.minutes for span in self.spans) - sum(self.short.values()))

    @property
    def losses(self) -> str:
        return some_of([f'"{title}" ({length_text(minutes)} short)' for title, minutes in self.short.items()])


def _lacking(plan: Proposal, one: LeftOut) -> int:
    return one.missing_minutes or plan.formulation.demands[one.task].task.min_minutes or 0


def _answer(turn: Turn, item: Item, soonest: bool) -> _Trial | None:
    """Returns the trial that it says yes to."""
    last = item.due or item.date
    if last and last < turn.today:
        raise InvalidInput(f"{day_text(last)} has passed. Name a later day.")
    if item.kind == "todo" and (soonest or not last):  # without a deadline it would queue behind the backlog
        if not (best := _earliest(turn, item, turn.today, _minutes(turn, item))):
            turn.say(f"No, {_subject(turn, item)} does not fit up to {day_text(_furthest(turn, item))}.")
            return None
        opening = f"By {day_text(turn.day(best.spans[-1]))} at the earliest" if soonest else "Yes"
        turn.say(f"{opening}: {_subject(turn, item)} {_placed(turn, best)}.", *_costs(turn, best))
        return best
    trial = _Trial(turn, item)
    if not trial.works:
        turn.say(*_refusal(turn, trial))
        if last and item.kind == "todo":
            best = _earliest(turn, item, last + ONE_DAY * (not item.due_time), trial.lacking)
            turn.say(_earliest_text(turn, best) if best else f"No day works up to {day_text(_furthest(turn, item))}.")
        return None
    turn.say(f"Yes, {_subject(turn, item)} {_placed(turn, trial)}.", *_costs(turn, trial))
    if item.due and len(trial.spans) > 1:
        turn.say(_earliest_text(turn, _earliest(turn, item, turn.today, _minutes(turn, item), trial) or trial))
    return trial


def _earliest(turn: Turn, item: Item, first: dt.date, minutes: int, known: _Trial | None = None) -> _Trial | None:
    """With the first deadline from `first` on that works. About `minutes` have still to be found by then."""
    first = min(max(first, item.earliest or item.date or first), turn.today + FURTHEST)
    last = turn.day(known.spans[-1]) if known else _furthest(turn, item)
    unbound = replace(item, date=None, earliest=item.earliest or item.date, due_time=None)

    @cache
    def within(days: int) -> _Trial:
        return _Trial(turn, replace(unbound, due=first + days * ONE_DAY))

    most = max(0, (last - first).days)
    low, high = 0, min(most, minutes // _A_DAYS_WORK)
    while not within(high).works:
        if high >= most:
            return None
        low, high = high + 1, min(most, high + max(1, high // 2, within(high).lacking // _A_DAYS_WORK))
    return within(bisect_left(range(high), True, low, key=lambda days: within(days).works))


def _minutes(turn: Turn, item: Item) -> int:
    return max(0, turn.usual_minutes(item) - turn.plan.formulation.ledger.covered_minutes(item.id))


def _refusal(turn: Turn, trial: _Trial) -> Iterator[str]:
    item, subject = trial.item, _subject(turn, trial.item)
    if item.kind == "habit" or not trial.lacking:
        reason = f"It would cost {trial.losses}." if trial.short else "".join(one.reason for one in trial.own[:1])
        yield f"No, {subject} does not fit. {reason}".strip()
        return
    room = f": there is room for {_about(trial.room)}" if trial.room else ""
    yield f"No, {subject} does not fit {_deadline_text(turn, item)}{room}."
    urgent = (one for one in turn.flexible if one.kind == "todo" and one.priority == "high" and one.id != item.id)
    equals = [replace(one, priority=None) for one in urgent]
    first = _Trial(turn, replace(item, priority="high"), *equals) if trial.own else trial
    if first.short and not first.own:
        yield f"To make it fit, this would have to give way: {first.losses}."
    elif rivals := _due_meanwhile(turn, item):
        alone = _Trial(turn, item, *(replace(one, someday=True) for one in rivals))
        if alone.own:
            yield f"Even if {quoted(rivals)} gave way, it would be {length_text(alone.missing)} short."
        else:
            yield f"To make it fit, some of {quoted(rivals)} would have to give way."
    elif not trial.room:
        yield from (one.reason for one in trial.own[:1])


def _due_meanwhile(turn: Turn, item: Item) -> list[Item]:
    """The other ToDos that cannot wait and have time on its days."""
    first, last = item.earliest or item.date or turn.today, item.due or item.date or turn.today
    family, demands = {item.id, *(part.id for part in turn.state.descendants(item))}, turn.plan.formulation.demands
    blocks = (b for b in turn.plan.blocks if b.kind == "todo" and b.task in demands and b.item not in family)
    keys = (b.item for b in blocks if first <= turn.day(b.span) <= last and not demands[b.task].task.optional)
    return [turn.state.items[key] for key in dict.fromkeys(keys)]


def _costs(turn: Turn, trial: _Trial) -> Iterator[str]:
    """Of a plan that works."""
    own = trial.item.id
    was, now = (_last_days(turn, plan) for plan in (trial.before, trial.plan))
    todos = (todo for todo in trial.plan.situation.items if todo.kind == "todo" and todo.id not in trial.family)
    later = [todo for todo in todos if now.get(todo.id, dt.date.max) > was.get(todo.id, dt.date.max)]
    if trial.habits:
        skipped = [f'"{title}" ({counted(times, "time")})' for title, times in trial.habits.items()]
        yield f"This would give way: {some_of(skipped)}."
    if later:
        yield f"{quoted(later)} would be done later."
    if not (trial.habits or later):
        yield "Nothing has to give way."
    before = {one.item.id: one.severity for one in deadline_health(trial.before) if one.item.id != own}
    worse = [one for one in deadline_health(trial.plan) if one.severity > before.get(one.item.id, 0)]
    worse = [one for one in worse if one.item.id not in trial.family or (one.item.id == own and trial.spans[1:])]
    for health in worse[:_TIMES_SHOWN]:
        name = "It" if health.item.id == own else f'"{health.item.title}"'
        yield f"{name} would be {health.label}: {health.reason}."


def _last_days(turn: Turn, plan: Proposal) -> dict[str, dt.date]:
    waiting = {todo.id for todo in plan.waiting}
    return {b.item: day_of(b.span.end - 1, turn.zone) for b in plan.blocks if b.item not in waiting}


def _deadline_text(turn: Turn, item: Item) -> str:
    day = f"by {day_text(item.due)}" if item.due else turn.on(item.date or turn.today)
    return day + (f", {item.due_time:%H:%M}" if item.due_time else "")


def _about(minutes: int) -> str:
    return f"about {length_text(minutes - minutes % 30 or minutes)}"


def _earliest_text(turn: Turn, trial: _Trial) -> str:
    habits = some_of([f'"{title}"' for title in trial.habits])
    cost = f", with less of {habits}" if trial.habits else ""
    return f"The earliest day that works is {day_text(turn.day(trial.spans[-1]))}{cost}."


def _subject(turn: Turn, item: Item) -> str:
    if not item.min_minutes or item.kind == "habit" or item.id in turn.state.items:
        return f'"{item.title}"'
    length = length_text(item.min_minutes)
    return f"{length} of work" if item.title == NAMELESS else f'"{item.title}" ({length})'


def _placed(turn: Turn, trial: _Trial) -> str:
    spans = trial.spans
    if trial.item.kind == "habit":
        return f"fits, first {turn.when(spans[0])}"
    if len(spans) <= _TIMES_SHOWN:
        return f"fits {'; '.join(map(turn.when, spans))}"
    first, last = moment_text(spans[0].start, turn.zone), moment_text(spans[-1].end, turn.zone)
    return f"fits in {len(spans)} blocks, from {first} to {last}"


def _furthest(turn: Turn, item: Item) -> dt.date:
    """The last day that is tried."""
    named = item.due or item.date or item.earliest or turn.today
    return min(max(named + _TRIED_BEYOND, turn.today + DEADLINE_REACH), turn.today + FURTHEST)
