"""Links between items as an order between their tasks."""

import datetime as dt
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from core.assistant.plan.formulation.lags import finish_of, free_spans, greatest, overshoot, tolerance
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.links import Links, Precedence
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Demand
from core.assistant.plan.formulation.windows import has_room
from core.domain.item import Item, Wait
from core.domain.problem import Fixed, Lag, Task
from core.domain.time import ALWAYS, DAY_MINUTES, ONE_DAY, Span, day_of, day_span, difference, intersection, minute_at

NOON = dt.time(12)


@dataclass(frozen=True)
class _Part:
    """A task of an item, or one of its blocks that cannot move."""

    day: dt.date | None
    task: str | None = None
    span: Span | None = None
    fixed: str | None = None  # the block's id in the problem, unless it was over before today


class Ordered(NamedTuple):
    tasks: list[Task]
    lags: tuple[Lag, ...]
    finishes: tuple[Fixed, ...]  # of earlier work that something still waits for
    waiting: dict[str, str]  # by task id, the title of the ToDo that keeps it beyond the horizon


def ordered(
    situation: Situation,
    ledger: Ledger,
    demands: Sequence[Demand],
    links: Links,
    postponed: Collection[str],
    busy: Sequence[Span],
) -> Ordered:
    order = _Order(situation, ledger, demands, busy)
    waiting = order.waiting
    for item in situation.items:
        for link in links[item.id]:
            if not link.item:
                continue
            order.add(item, link.item, link)
            first, second = (link.item, item) if link.side == "after" else (item, link.item)
            if first.id in postponed and (second.kind == "todo" or link.side == "after"):
                parts = [
                    part for part in order.parts[second.id] if second.kind == "todo" or link.needed or not part.day
                ]
                waiting |= {part.task: first.title for part in parts if part.task}
    waiting = _with_followers(order.tasks, waiting)
    due = {
        demand.task.id for demand in demands if demand.item.date or (demand.task.deadline and not demand.task.optional)
    }
    lags = tuple(lag for lag in order.lags.values() if not waiting.keys() & lag[:2])
    tasks = _with_chains_required(_without(order.tasks, waiting, due), lags)
    return Ordered(_with_inherited_urgency(tasks), lags, tuple(order.finishes.values()), waiting)


class _Order:
    def __init__(self, situation: Situation, ledger: Ledger, demands: Sequence[Demand], busy: Sequence[Span]) -> None:
        self._situation, self._busy, self._zone = situation, busy, situation.zone
        self._ledger, self._gap = ledger, situation.state.settings.gap_minutes
        self.lags: dict[tuple[str, str], Lag] = {}
        self.finishes: dict[str, Fixed] = {}
        self.waiting: dict[str, str] = {}
        self._applied = {block.task: block.span for block in situation.state.blocks.values()}
        self.tasks = {demand.task.id: demand.task for demand in demands}
        self.parts: dict[str, list[_Part]] = defaultdict(list)
        for demand in demands:
            self.parts[demand.item.id].append(_Part(demand.day, task=demand.task.id))
        yesterday, midnight = day_span(situation.today - ONE_DAY, self._zone)
        for block in ledger.locked.values():
            if block.span.end > yesterday and block in ledger.counted(block.task):
                fixed = block.id if block.span.end > midnight and block.span.minutes else None
                self.parts[block.item].append(_Part(day_of(block.span.start, self._zone), None, block.span, fixed))

    def add(self, item: Item, other: Item, link: Precedence) -> None:
        first, second = (other, item) if link.side == "after" else (item, other)
        next_day = link.side == "after" and item.next_day
        # Two ToDos are ordered outright, and so is a habit that waits for a ToDo. Else the order is one within a day.
        outright = first.kind == "todo" and (second.kind == "todo" or link.side == "after")
        wait = item.wait_for(link.name)
        apart = max(next_day, wait.least // DAY_MINUTES if wait else 0) * ONE_DAY
        for a in self.parts[first.id]:
            for b in self.parts[second.id]:
                if outright or (a.day and b.day and a.day + apart == b.day):
                    self._join(a, b, link.needed, next_day)
                    if wait and not outright:
                        self._wait(first, a, b, wait)
        if wait and outright:
            self._wait_outright(first, second, wait)
        if not outright and first.kind != second.kind:
            todo, habit = (first, second) if first.kind == "todo" else (second, first)
            for part in self.parts[todo.id]:
                if part.task and not part.day and not (wait and self._wait_on_some_day(first, second, part, wait)):
                    self._beside_habit(part.task, habit, follows=todo is second, only_its_days=todo is item)

    def _wait_outright(self, todo: Item, second: Item, wait: Wait) -> None:
        """From the ToDo's last part to the other's first. Every occurrence of a habit keeps the least wait."""
        own = self.parts[todo.id]
        coming = [part for part in own if part.task] or [p for p in own if p.span and p.span.end > self._situation.now]
        last = max(coming, key=lambda part: part.span or ALWAYS, default=None)
        if not last and (finish := finish_of(self._situation, self._ledger, todo)):
            self.finishes[finish.id], last = finish, _Part(None, None, finish.span, finish.id)
        later = self.parts[second.id]
        if second.kind == "habit":
            wait = Wait(wait.name, wait.least)
        else:
            later = sorted(later, key=lambda part: part.span or Span(ALWAYS.end, ALWAYS.end))[:1]
        for part in later if last else ():
            assert last
            self._wait(todo, last, part, wait)

    def _wait_on_some_day(self, first: Item, second: Item, todo: _Part, wait: Wait) -> bool:
        """Ties a ToDo without a day to the first of the habit's occurrences that leaves it room."""
        habit = sorted(self.parts[(first if first.kind == "habit" else second).id], key=lambda p: p.day or dt.date.max)
        pairs = [(part, todo) if first.kind == "habit" else (todo, part) for part in habit if part.task or part.fixed]
        overs = {pair: over for pair in pairs if (over := self._overshoot(*pair, wait)) is not None}
        if not overs:
            return False
        earlier, later = min(overs, key=lambda pair: max(overs[pair], tolerance(wait)))
        self._join(earlier, later, needed=False, next_day=False)
        self._wait(first, earlier, later, wait)
        return True

    def _wait(self, first: Item, earlier: _Part, later: _Part, wait: Wait) -> None:
        if earlier.span and not earlier.fixed:
            marker = Fixed(id=f"{first.id} at {earlier.span.start}", title=first.title, span=earlier.span)
            self.finishes[marker.id], earlier = marker, replace(earlier, fixed=marker.id)
        one, other, now = earlier.task or earlier.fixed, later.task or later.fixed, self._situation.now
        if not (one and other and (earlier.task or later.task)) or (later.span and later.span.start <= now):
            return
        over = self._overshoot(earlier, later, wait)
        if over is None and later.task and self.tasks[later.task].optional:
            self.waiting[later.task] = first.title
        if over is None and later.span and wait.about:  # too late for the whole wait, but not for the order
            return
        most = None if over is None else greatest(wait, over, self._gap)
        if later.task and earlier.span and most is not None and earlier.span.end + most < now:
            self.tasks[later.task], most = replace(self.tasks[later.task], urgent=True, optional=False), None
        self.lags[one, other] = Lag(one, other, wait.least, most)

    def _overshoot(self, earlier: _Part, later: _Part, wait: Wait) -> int | None:
        own = {earlier.task, later.task}
        timed = (window for key, window in self._fixed_times.items() if key not in own)
        taken = [Span(start - self._gap, end + self._gap) for start, end in (*self._busy, *timed)]

        def times(part: _Part) -> tuple[list[Span], int]:
            if part.span:
                return [part.span], part.span.minutes
            task = self.tasks[part.task or ""]
            return free_spans(task, taken), task.shortest_block

        (before, its_minutes), (after, minutes) = times(earlier), times(later)
        ends = [Span(start + its_minutes, end) for start, end in before]
        return overshoot(ends, [Span(start, end - minutes) for start, end in after], wait.least)

    @cached_property
    def _fixed_times(self) -> dict[str, Span]:
        single = {key: task.windows[0] for key, task in self.tasks.items() if task.windows and len(task.windows) == 1}
        return {key: window for key, window in single.items() if window.minutes == self.tasks[key].min_minutes}

    def _join(self, earlier: _Part, later: _Part, needed: bool, next_day: bool) -> None:
        if earlier.task and later.task:
            task = self.tasks[later.task]
            task = replace(task, needs=(*task.needs, earlier.task)) if needed else task
            self.tasks[task.id] = replace(task, after=(*task.after, earlier.task), next_day=task.next_day or next_day)
        elif earlier.span and earlier.day and later.task:
            morrow = day_span(earlier.day, self._zone).end if next_day else ALWAYS.start
            self._narrow(later.task, [Span(max(morrow, earlier.span.end), ALWAYS.end)])
        elif earlier.task and later.span and self._can_precede(earlier, later):
            self._narrow(earlier.task, [Span(ALWAYS.start, later.span.start)])

    def _can_precede(self, earlier: _Part, later: _Part) -> bool:
        """Once the second has begun, a first that is free to choose its day is simply late."""
        return earlier.day == later.day or (later.span is not None and later.span.start > self._situation.now)

    def _beside_habit(self, todo: str, habit: Item, follows: bool, only_its_days: bool) -> None:
        """The ToDo may take any day, so each day is cut in two where the habit is expected."""
        task = self.tasks[todo]
        free = difference(task.windows or (), self._busy)
        its_days, right_sides = [], []
        for part in self.parts[habit.id]:
            slots = [part.span] if part.span else self._slots(part)
            if not part.day or not slots:
                continue
            day = day_span(part.day, self._zone)
            its_days.append(day)
            for slot in slots:
                side = Span(slot.end, day.end) if follows else Span(day.start, slot.start)
                if has_room(intersection(free, [side]), task.shortest_block):
                    right_sides.append(side)
                    if part.task:
                        self._narrow(part.task, difference([ALWAYS], [side]))
                    break
        other_days = [] if only_its_days and right_sides else difference([ALWAYS], its_days)
        self._narrow(todo, [*right_sides, *other_days])

    def _slots(self, occurrence: _Part) -> list[Span]:
        """Where it is applied, if that still suits; then its free slots, the nearest to its usual time first."""
        if not occurrence.task or not occurrence.day:
            return []
        task = self.tasks[occurrence.task]
        free = [span for span in difference(task.windows or (), self._busy) if span.minutes >= (task.min_minutes or 0)]
        guess = self._situation.advisor(task.title)
        clock = guess.ideal_start or (guess.starts[0].start if guess.starts else NOON)
        usual = minute_at(occurrence.day, clock, self._zone)
        slots = []
        for span in free:
            minutes = min(span.minutes, task.ideal_minutes or span.minutes)
            last = span.end - minutes
            slots += [Span(start, start + minutes) for start in (min(max(usual, span.start), last), span.start, last)]
        applied = self._applied.get(task.id)
        kept = [applied] if applied and any(span.contains(applied) for span in free) else []
        return [*kept, *sorted(slots, key=lambda slot: abs(slot.start - usual))]

    def _narrow(self, key: str, spans: Sequence[Span]) -> None:
        self.tasks[key] = replace(self.tasks[key], windows=tuple(intersection(self.tasks[key].windows or (), spans)))


def _with_followers(tasks: Mapping[str, Task], waiting: dict[str, str]) -> dict[str, str]:
    """What follows a task that waits for a later horizon waits too."""
    while more := {
        key: waiting[earlier]
        for key, task in tasks.items()
        for earlier in task.after
        if earlier in waiting and key not in waiting
    }:
        waiting = waiting | more
    return waiting


def _without(tasks: Mapping[str, Task], waiting: Collection[str], due: Collection[str]) -> dict[str, Task]:
    """One that is due within the horizon stays, with no time to go to, so that it is listed as left out."""
    stuck = {key: replace(tasks[key], windows=(), after=(), needs=(), next_day=False) for key in waiting if key in due}
    return {key: task for key, task in tasks.items() if key not in waiting} | stuck


def _with_chains_required(tasks: dict[str, Task], lags: Sequence[Lag]) -> dict[str, Task]:
    """Tasks that are tied together can wait only if all of them can, and not at all with a greatest wait."""
    tied: dict[str, list[str]] = defaultdict(list)
    for key, task in tasks.items():
        for earlier in task.after:
            tied[key].append(earlier)
            tied[earlier].append(key)
    required = [key for key in tied if not tasks[key].optional or tasks[key].next_day]
    required += [key for lag in lags if lag.most is not None for key in lag[:2] if key in tasks]
    while required:
        key = required.pop()
        tasks[key] = replace(tasks[key], optional=False)
        required += [other for other in tied[key] if tasks[other].optional]
    return tasks


def _with_inherited_urgency(tasks: dict[str, Task]) -> list[Task]:
    """A ToDo is as urgent as the most urgent ToDo that follows it."""
    pending = [key for key, task in tasks.items() if task.after and task.kind == "todo"]
    while pending:
        task = tasks[pending.pop()]
        for earlier in (tasks[key] for key in task.after if tasks[key].kind == "todo"):
            urgent = replace(earlier, rank=max(task.rank, earlier.rank), urgent=task.urgent or earlier.urgent)
            if (task.deadline or ALWAYS.end) < (earlier.deadline or ALWAYS.end):
                urgent = replace(urgent, deadline=task.deadline, deadline_for=task.deadline_for or task.title)
            if urgent != earlier:
                tasks[earlier.id] = urgent
                pending.append(earlier.id)
    return [replace(task, after=tuple(key for key in task.after if key not in task.needs)) for task in tasks.values()]
