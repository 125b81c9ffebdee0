"""How much this user misses and overruns, from the last weeks' blocks. A short history counts for little."""

import datetime as dt
from dataclasses import dataclass

from core.domain.rule import Credit
from core.domain.state import State
from core.domain.time import ONE_DAY, day_span

REMEMBERED = 42 * ONE_DAY
USUAL_MISSED, USUAL_OVERRUN = 0.1, 0.1
PRIOR_MINUTES = 15 * 60  # the usual figures weigh as much as this much of the user's own work
MOST_MISSED = 0.5  # beyond this, blocks are more likely not ticked off than not worked


@dataclass(frozen=True)
class Pace:
    missed: float = USUAL_MISSED  # the share of planned time that is not worked
    overrun: float = USUAL_OVERRUN  # what work takes beyond its estimate, as a share of that
    learned: bool = False  # more from the user's own past than from the usual figures

    @property
    def loss(self) -> float:
        """The extra time to plan for each minute of work."""
        return (1 + self.overrun) / (1 - self.missed) - 1


def pace_of(state: State, today: dt.date, zone: dt.tzinfo) -> Pace:
    since, midnight = day_span(today - REMEMBERED, zone).start, day_span(today, zone).start
    planned = missed = 0
    for block in state.blocks.values():
        over = block.span.end <= midnight or block.status in ("done", "missed")
        if block.kind == "todo" and block.span.start >= since and over:
            planned += block.span.minutes
            missed += block.span.minutes * (block.status in ("planned", "missed"))
    credits = (one for one in state.rules_of(Credit) if one.task == one.item and one.day >= today - REMEMBERED)
    planned += sum(credit.minutes for credit in credits)
    said = longer = 0
    for todo in state.items.values():
        if todo.min_minutes and (todo.done >= today - REMEMBERED if todo.done else todo.first_minutes):
            said += todo.first_minutes or todo.min_minutes
            longer += todo.min_minutes - (todo.first_minutes or todo.min_minutes)
    return Pace(
        missed=min(MOST_MISSED, _blended(missed, planned, USUAL_MISSED)),
        overrun=max(0, _blended(longer, said, USUAL_OVERRUN)),
        learned=planned > PRIOR_MINUTES,
    )


def _blended(part: int, whole: int, usual: float) -> float:
    return (part + usual * PRIOR_MINUTES) / (whole + PRIOR_MINUTES)
