"""How much this user misses and overruns, from the last weeks' blocks. A short history counts for little."""

import datetime as dt
from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import accumulate

from core.domain.block import Block
from core.domain.item import Item
from core.domain.rule import Credit
from core.domain.state import State
from core.domain.time import ONE_DAY, day_of, day_span

REMEMBERED = 42 * ONE_DAY
USUAL_LOSS, USUAL_SLIPS = 0.06, 0.1  # before anything is known
PRIOR_MINUTES, PRIOR_TODOS = 10 * 60, 4  # the usual share weighs as much as this much of the user's own work
MOST_MISSED = 0.5  # beyond this, blocks are more likely not ticked off than not worked


@dataclass(frozen=True)
class Pace:
    missed: float = USUAL_LOSS  # the share of planned time that is not worked
    overrun: float = USUAL_LOSS  # what work takes beyond its estimate, as a share of that
    slipped: float = USUAL_SLIPS  # the share of ToDos that outlast the day on which they were to be finished
    learned: bool = False  # more from the user's own past than from the usual share

    @property
    def loss(self) -> float:
        """The extra time to plan for each minute of work."""
        return (1 + self.overrun) / (1 - self.missed) - 1


def pace_of(state: State, today: dt.date, zone: dt.tzinfo) -> Pace:
    since, midnight = today - REMEMBERED, day_span(today, zone).start
    start, past = day_span(since, zone).start, defaultdict[str, list[Block]](list)
    for block in state.blocks.values():
        over = block.span.end <= midnight or block.status in ("done", "missed")
        if block.kind == "todo" and block.span.start >= start and over:
            past[block.item].append(block)
    worked, missed = Counter[str](), 0
    for block in (block for blocks in past.values() for block in blocks):
        if block.status in ("done", "started"):
            worked[block.item] += block.span.minutes
        else:
            missed += block.span.minutes
    for credit in state.rules_of(Credit):
        worked[credit.item] += credit.minutes * (credit.task == credit.item and credit.day >= since)
    said = longer = 0
    slips = []
    for todo in state.items.values():
        if not (todo.id in past or todo.id in worked or (todo.first_minutes and not todo.done)):
            continue
        first = todo.first_minutes or todo.max_minutes or todo.min_minutes
        if first and (todo.done or todo.first_minutes):
            said, longer = said + first, longer + max(todo.min_minutes or 0, worked[todo.id]) - first
        if (slipped := _slipped(todo, past[todo.id], today, zone)) is not None:
            slips.append(slipped)
    planned = worked.total() + missed
    return Pace(
        missed=min(MOST_MISSED, _blended(missed, planned, USUAL_LOSS, PRIOR_MINUTES)),
        overrun=max(0, _blended(longer, said, USUAL_LOSS, PRIOR_MINUTES)),
        slipped=_blended(sum(slips), len(slips), USUAL_SLIPS, PRIOR_TODOS),
        learned=planned > PRIOR_MINUTES or len(slips) > PRIOR_TODOS,
    )


def _slipped(todo: Item, blocks: list[Block], today: dt.date, zone: dt.tzinfo) -> bool | None:
    """None until the day is over on which its blocks first added up to its estimate."""
    spans, estimate = sorted(block.span for block in blocks), todo.first_minutes or todo.min_minutes or 0
    totals = accumulate(span.minutes for span in spans)
    days = [day_of(span.start, zone) for span, total in zip(spans, totals, strict=True) if total >= estimate]
    if not days or (days[0] >= today and not todo.done):
        return None
    return not todo.done or days[-1] > days[0]


def _blended(part: int, whole: int, usual: float, prior: int) -> float:
    return (part + usual * prior) / (whole + prior)
