"""Ways to make room for something that is left out. Each is tried with the solver before it is offered."""

import datetime as dt
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

from core.assistant.context import Context
from core.assistant.plan.explain import fitting_minutes
from core.assistant.plan.formulation.lengths import LONGEST_SITTING, is_one_outing
from core.assistant.plan.formulation.windows import Windows
from core.assistant.plan.proposal import LeftOut, Proposal
from core.assistant.plan.propose import propose
from core.domain.block import Block
from core.domain.item import Item
from core.domain.rule import Overtime, Pin, Skip
from core.domain.state import Edit, Put
from core.domain.text import counted, listed
from core.domain.time import (
    ONE_DAY,
    Span,
    day_of,
    day_span,
    day_text,
    each_day,
    intersection,
    length_text,
    minute_at,
    span_text,
)

MOST_FIXES = 4
HABITS_TRIED = 3
MOST_SHORT_BLOCKS = 4  # of half an hour; more would be scraps
EXTRA_MINUTES = (30, 60, 120, 180, 240, 24 * 60)  # of an evening; a day off gives twice as much
OVERTIME_MARGIN = 1.2  # for breaks and meals
DAYS_WITHOUT_DEADLINE = 7
MOST_IN_RESERVE = 4  # evenings and days off
DAY_OFF_BEGINS = dt.time(9)


@dataclass(frozen=True)
class Fix:
    label: str
    edits: tuple[Edit, ...]  # in addition to the proposal's own


def fixes(ctx: Context, proposal: Proposal, left_out: LeftOut) -> list[Fix]:
    """Up to four, the least drastic first. With each, the item fits and nothing else loses its place."""
    trial = _Trial(ctx, proposal, left_out)
    kinds: list[Callable[[], Iterator[Fix]]] = [
        trial.split,
        trial.move_deadline,
        trial.work_later,
        trial.skip_habit,
        trial.shorten,
    ]
    found = (next((fix for fix in kind() if trial.blocks_with(fix.edits)), None) for kind in kinds)
    return list(islice(filter(None, found), MOST_FIXES))


def overtime_fixes(ctx: Context, proposal: Proposal, todo: Item, deadline: int, minutes: int) -> Iterator[Fix]:
    """Unchecked ways to give a ToDo that fits so much more room."""
    lack = LeftOut(task=todo.id, item=todo, day=todo.date, deadline=deadline, reason="", conflicts=(), impossible=False)
    return _Trial(ctx, proposal, lack).in_reserve(minutes)


def least_overtime(ctx: Context, proposal: Proposal, left_out: LeftOut) -> Fix | None:
    """The fix "Work later", alone."""
    trial = _Trial(ctx, proposal, left_out)
    return next((fix for fix in trial.work_later() if trial.blocks_with(fix.edits)), None)


def doing_without(left_out: LeftOut) -> Fix | None:
    """For one day of a habit, which would otherwise be warned of until that day is over."""
    if left_out.item.kind != "habit" or not left_out.day:
        return None
    return Fix(f"Skip it on {day_text(left_out.day)}", (Put(Skip(item=left_out.item.id, day=left_out.day)),))


class _Trial:
    def __init__(self, ctx: Context, proposal: Proposal, left_out: LeftOut) -> None:
        self._ctx, self._proposal, self._left_out = ctx, proposal, left_out
        self._item, self._stored = left_out.item, proposal.state.items[left_out.item.id]  # that inherits nothing
        self._task = proposal.formulation.demands[left_out.task].task
        self._needed = self._task.min_minutes or 0

    def blocks_with(self, edits: tuple[Edit, ...]) -> list[Block]:
        """The task's coming blocks after the edits; none if they do not help, or cost something else its place."""
        before = self._proposal
        after = propose(self._ctx, (*before.edits, *edits), through=before.stop - ONE_DAY, ask_model=False)
        if after.worse_than(before) or any(one.task == self._task.id for one in after.unplaced):
            return []
        return [b for b in after.blocks if b.task == self._task.id and b.span.start >= after.situation.now]

    def split(self) -> Iterator[Fix]:
        guess = self._proposal.situation.advisor(self._item.title)
        if self._item.kind != "todo" or self._item.start is not None or is_one_outing(guess, self._needed):
            return
        for chunk in (60, 30) if self._needed <= 30 * MOST_SHORT_BLOCKS else (60,):
            if 2 * chunk <= self._needed and chunk < (self._task.chunk_minutes or self._needed):
                item = replace(self._stored, chunk_minutes=chunk, min_minutes=self._item.min_minutes or self._needed)
                yield Fix(f"Split it into blocks of at least {length_text(chunk)}", (Put(item),))

    def move_deadline(self) -> Iterator[Fix]:
        item, zone = self._item, self._ctx.zone
        last = item.due or item.date
        if item.kind != "todo" or last is None:
            return
        unbound = replace(self._stored, date=None, earliest=item.earliest or item.date, due_time=None)
        for later in (0, 1, 2, 3, 4, 7, 14, 28)[not item.due_time :]:
            if blocks := self.blocks_with((Put(replace(unbound, due=last + later * ONE_DAY)),)):
                day = day_of(blocks[-1].span.end - 1, zone)
                if item.due:
                    end = "the end of " * (day == item.due)
                    yield Fix(f"Move the deadline to {end}{day_text(day)}", (Put(replace(unbound, due=day)),))
                else:
                    yield Fix(f"Do it by {day_text(day)} instead", (Put(replace(unbound, due=day)),))

    def skip_habit(self) -> Iterator[Fix]:
        demands, spans = self._proposal.formulation.demands, self._proposal.plan.spans
        rivals = [
            demand
            for key, demand in demands.items()
            if demand.item.kind == "habit" and intersection(spans.get(key, ()), self._task.windows or ())
        ]
        rivals.sort(key=lambda demand: (demand.task.rank, -spans[demand.task.id][0].minutes))
        for demand in rivals[:HABITS_TRIED]:
            day = demand.day or day_of(spans[demand.task.id][0].start, self._ctx.zone)
            yield Fix(f'Skip "{demand.item.title}" on {day_text(day)}', (Put(Skip(item=demand.item.id, day=day)),))

    def shorten(self) -> Iterator[Fix]:
        fitting = fitting_minutes(self._ctx, self._proposal, self._left_out) // 5 * 5
        if not self._needed <= 2 * fitting < 2 * self._needed:  # less than half is no longer the same job
            return
        if self._item.id in self._proposal.state.subtasks:  # its length is mostly that of its parts
            return
        total = fitting + self._proposal.formulation.ledger.covered_minutes(self._task.id)
        chunk = self._item.chunk_minutes or (self._task.chunk_minutes if total <= LONGEST_SITTING else None)
        shorter = (Put(replace(self._stored, min_minutes=total, max_minutes=total, end=None, chunk_minutes=chunk)),)
        if self._item.kind == "todo":
            yield Fix(f"Shorten it to {length_text(total)}", shorter)
        elif blocks := self.blocks_with(shorter):  # a habit is shortened this once
            pin = Pin(id=blocks[0].id, item=self._item.id, task=self._task.id, span=blocks[0].span)
            yield Fix(f"Shorten it to {length_text(total)} this once", (Put(pin),))

    def work_later(self) -> Iterator[Fix]:
        """As little overtime as does it: on evenings, else on days off, else on both."""
        evenings, days_off = self._spare_time()
        for with_evenings, with_days_off in dict.fromkeys([(evenings, ()), ((), days_off), (evenings, days_off)]):
            tried: set[tuple[Span, ...]] = {()}
            for extra in EXTRA_MINUTES:
                spans = sorted([*_begin(with_evenings, extra), *_begin(with_days_off, 2 * extra)])
                for offered in self._enough(spans):
                    blocks = [] if offered in tried else self.blocks_with(self._overtime(offered))
                    tried.add(offered)
                    if used := intersection(offered, [block.span for block in blocks]):
                        label = self._overtime_label(used, days_off)
                        yield Fix(label, self._overtime(used))
                        yield Fix(label, self._overtime([one for one in offered if intersection([one], used)]))

    def in_reserve(self, minutes: int) -> Iterator[Fix]:
        """On the last evenings before the deadline, else on days off too."""
        evenings, days_off = self._spare_time()
        for spare in dict.fromkeys([evenings, tuple(sorted([*evenings, *days_off]))]):
            for extra in EXTRA_MINUTES[1:-1]:
                spans = _begin(spare, extra)[::-1]
                count = bisect_left(list(accumulate(span.minutes for span in spans)), minutes) + 1
                if count <= min(len(spans), MOST_IN_RESERVE):
                    label = self._overtime_label(spans[:count], days_off)
                    yield Fix(f"{label}, if need be", self._overtime(spans[:count]))

    def _spare_time(self) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
        """The waking hours after its own hours, and those of the days that give it none. Time kept free stays so."""
        situation, zone, item = self._proposal.situation, self._ctx.zone, self._item
        day, deadline = self._left_out.day, self._left_out.deadline
        if item.start is not None or item.not_after is not None or (item.kind == "habit" and not (day or deadline)):
            return (), ()
        first = day or max(situation.today, item.earliest or situation.today)
        last = day or (day_of(deadline - 1, zone) if deadline else first + (DAYS_WITHOUT_DEADLINE - 1) * ONE_DAY)
        windows, evenings, days_off = Windows(situation), list[Span](), list[Span]()
        for one in each_day(first, last + ONE_DAY):
            whole, working = day_span(one, zone), windows.boundaries.for_work([one])
            usual = intersection(self._task.windows or (), [whole]) or working
            start = usual[-1].end if usual else minute_at(one, DAY_OFF_BEGINS, zone)
            spare = [Span(max(start, situation.now), min(whole.end, deadline or whole.end))]
            spare = intersection([span for span in spare if span.minutes > 0], windows.hours("awake", [one]))
            (evenings if usual else days_off).extend(windows.without_closed(item, [one], spare)[:1])
        return tuple(evenings), tuple(days_off)

    def _enough(self, spans: list[Span]) -> Iterator[tuple[Span, ...]]:
        """The first of them that make up for what is missing, with and without a margin, and then all."""
        missing, totals = self._left_out.missing_minutes, list(accumulate(span.minutes for span in spans))
        if missing and sum(totals[-1:]) < missing:
            return
        for wanted in (missing, missing * OVERTIME_MARGIN) if missing else ():
            yield tuple(spans[: bisect_left(totals, wanted) + 1])
        yield tuple(spans)

    def _overtime_label(self, used: list[Span], days_off: Sequence[Span]) -> str:
        zone = self._ctx.zone
        free = {day_of(span.start, zone) for span in intersection(used, days_off)}
        evenings = {day_of(span.start, zone) for span in used} - free
        verb = "Work" if self._item.kind == "todo" else "Do it"
        if len(used) == 1:
            return f"{verb} {'later' if evenings else 'on a day off'}, {span_text(used[0], zone)}"
        parts = [f"later on {counted(len(evenings), 'evening')}"] if evenings else []
        parts += [f"on {listed([day_text(day) for day in sorted(free)])}"] if free else []
        return f"{verb} {' and '.join(parts)}, {length_text(sum(span.minutes for span in used))} in all"

    def _overtime(self, spans: Sequence[Span]) -> tuple[Edit, ...]:
        return tuple(Put(Overtime(item=self._item.id, span=span)) for span in spans)


def _begin(spans: Sequence[Span], minutes: int) -> list[Span]:
    return [Span(span.start, min(span.end, span.start + minutes)) for span in spans]
