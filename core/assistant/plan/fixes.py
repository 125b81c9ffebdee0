"""Ways to make room for something that is left out. Each is tried with the solver before it is offered."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from math import inf

from core.assistant.context import Context
from core.assistant.plan.explain import fitting_minutes
from core.assistant.plan.formulation.windows import Windows
from core.assistant.plan.proposal import LeftOut, Proposal
from core.assistant.plan.propose import propose
from core.domain.block import Block
from core.domain.rule import Overtime, Pin, Skip
from core.domain.state import Edit, Put
from core.domain.time import ONE_DAY, Span, day_of, day_span, day_text, each_day, intersection, length_text, span_text

MOST_FIXES = 3
SHORTEST_USEFUL = 15
HABITS_TRIED = 3


@dataclass(frozen=True)
class Fix:
    label: str
    edits: tuple[Edit, ...]  # in addition to the proposal's own


def fixes(ctx: Context, proposal: Proposal, left_out: LeftOut) -> list[Fix]:
    """Up to three, the least drastic first. With each, the item fits and nothing else loses its place."""
    trial = _Trial(ctx, proposal, left_out)
    kinds: list[Callable[[], Iterator[Fix]]] = [
        trial.split,
        trial.move_deadline,
        trial.skip_habit,
        trial.shorten,
        trial.work_later,
    ]
    found = (next((fix for fix in kind() if trial.blocks_with(fix.edits)), None) for kind in kinds)
    return list(islice(filter(None, found), MOST_FIXES))


def doing_without(left_out: LeftOut) -> Fix | None:
    """For one day of a habit, which would otherwise be warned of until that day is over."""
    if left_out.item.kind != "habit" or not left_out.day:
        return None
    return Fix(f"Skip it on {day_text(left_out.day)}", (Put(Skip(item=left_out.item.id, day=left_out.day)),))


class _Trial:
    def __init__(self, ctx: Context, proposal: Proposal, left_out: LeftOut) -> None:
        self._ctx, self._proposal, self._left_out = ctx, proposal, left_out
        self._item = left_out.item
        self._task = proposal.formulation.demands[left_out.task].task
        self._needed = self._task.min_minutes or 0

    def blocks_with(self, edits: tuple[Edit, ...]) -> list[Block]:
        """The task's coming blocks after the edits; none if they do not help, or cost something else its place."""
        before = self._proposal
        after = propose(self._ctx, (*before.edits, *edits), through=before.stop - ONE_DAY, ask_model=False)
        tolerated = {one.task: one.missing_minutes or inf for one in before.unplaced if one.task != self._task.id}
        known = (one for one in after.unplaced if one.task in before.formulation.demands)
        if any((one.missing_minutes or inf) > tolerated.get(one.task, 0) for one in known):
            return []
        return [b for b in after.blocks if b.task == self._task.id and b.span.start >= after.situation.now]

    def split(self) -> Iterator[Fix]:
        if self._item.kind != "todo" or self._item.start is not None:
            return
        for chunk in (60, 30, SHORTEST_USEFUL):
            if 2 * chunk <= self._needed and chunk < (self._task.chunk_minutes or self._needed):
                item = replace(self._item, chunk_minutes=chunk, min_minutes=self._item.min_minutes or self._needed)
                yield Fix(f"Split it into blocks of at least {length_text(chunk)}", (Put(item),))

    def move_deadline(self) -> Iterator[Fix]:
        item, zone = self._item, self._ctx.zone
        last = item.due or item.date
        if item.kind != "todo" or last is None:
            return
        unbound = replace(item, date=None, earliest=item.earliest or item.date, due_time=None)
        for later in (0, 1, 2, 3, 7, 14) if item.due_time else (1, 2, 3, 7, 14):
            if blocks := self.blocks_with((Put(replace(unbound, due=last + later * ONE_DAY)),)):
                day = day_of(blocks[-1].span.end - 1, zone)
                if item.due:
                    yield Fix(f"Move the deadline to {day_text(day)}", (Put(replace(unbound, due=day)),))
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
        if not min(SHORTEST_USEFUL, self._needed // 2) <= fitting < self._needed or not fitting:
            return
        total = fitting + self._proposal.formulation.ledger.covered_minutes(self._task.id)
        shorter = (Put(replace(self._item, min_minutes=total, max_minutes=total, end=None)),)
        if self._item.kind == "todo":
            yield Fix(f"Shorten it to {length_text(total)}", shorter)
        elif blocks := self.blocks_with(shorter):  # a habit is shortened this once
            pin = Pin(id=blocks[0].id, item=self._item.id, task=self._task.id, span=blocks[0].span)
            yield Fix(f"Shorten it to {length_text(total)} this once", (Put(pin),))

    def work_later(self) -> Iterator[Fix]:
        situation, zone = self._proposal.situation, self._ctx.zone
        day, deadline = self._left_out.day, self._left_out.deadline
        if self._item.start is not None or self._item.not_after is not None or not (day or deadline):
            return
        first = day or situation.today
        last = day or day_of((deadline or 0) - 1, zone)
        awake, evenings = Windows(situation), []
        for one in each_day(first, last + ONE_DAY):
            usual = intersection(self._task.windows or (), [day_span(one, zone)])
            start = usual[-1].end if usual else situation.now if one == situation.today else None
            if start is not None:
                evenings += intersection([Span(start, day_span(one, zone).end)], awake.hours("awake", [one]))
        for extra in (30, 60, 120, 240, 24 * 60):
            offered = [Span(span.start, min(span.end, span.start + extra)) for span in evenings]
            blocks = self.blocks_with(self._overtime(offered)) if offered else []
            if used := intersection(offered, [block.span for block in blocks]):
                when = span_text(used[0], zone) if len(used) == 1 else f"on {len(used)} days"
                verb = "Work later" if self._item.kind == "todo" else "Do it later"
                yield Fix(f"{verb}, {when}", self._overtime(used))

    def _overtime(self, spans: list[Span]) -> tuple[Edit, ...]:
        return tuple(Put(Overtime(item=self._item.id, span=span)) for span in spans)
