"""Ways to get a deadline back on track. Each is planned, and judged again, before it is offered."""

from collections.abc import Iterator
from dataclasses import replace

from core.assistant.context import Context
from core.assistant.plan.fixes import Fix, fixes, overtime_fixes
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.propose import propose
from core.assistant.views.health import Health, deadline_health
from core.domain.state import Put
from core.domain.time import ONE_DAY, day_of, day_text

_DAYS_LATER = (1, 2, 3, 4, 7, 14, 28)
_MOST_IF_TIGHT = 7  # nobody asks for weeks more for what still fits


def health_fixes(ctx: Context, proposal: Proposal, health: Health) -> Iterator[Fix]:
    """With each, what did not fit does, or else the ToDo is on track; and no other deadline stands worse."""
    todo = health.item
    if not health.severity or health.unticked:
        return
    left_out = next((one for one in proposal.unplaced if one.item.id == todo.id), None)
    if left_out and health.standing != "overdue":
        yield from fixes(ctx, proposal, left_out)
        return
    before = {one.item.id: one.severity for one in deadline_health(proposal)} | {todo.id: 0}

    def helps(fix: Fix) -> bool:
        after = propose(ctx, (*proposal.edits, *fix.edits), through=proposal.stop - ONE_DAY, ask_model=False)
        healths = deadline_health(after)
        return not after.worse_than(proposal) and all(one.severity <= before.get(one.item.id, 0) for one in healths)

    for kind in (_planning_it, _overtime, _later_deadlines):
        if found := next(filter(helps, kind(ctx, proposal, health)), None):
            yield found


def _planning_it(ctx: Context, proposal: Proposal, health: Health) -> Iterator[Fix]:
    stored = proposal.state.items[health.item.id]
    if stored.someday:
        yield Fix("Plan it", (Put(replace(stored, someday=False)),))
    elif stored.soft_due and health.standing != "overdue":
        yield Fix("Make the deadline firm", (Put(replace(stored, soft_due=False)),))


def _overtime(ctx: Context, proposal: Proposal, health: Health) -> Iterator[Fix]:
    if health.wanted_minutes:
        yield from overtime_fixes(ctx, proposal, health.item, health.deadline, health.wanted_minutes)


def _later_deadlines(ctx: Context, proposal: Proposal, health: Health) -> Iterator[Fix]:
    todo, situation = health.item, proposal.situation
    last = max(day_of(health.deadline - 1, situation.zone), situation.today - ONE_DAY)
    unbound = replace(proposal.state.items[todo.id], date=None, earliest=todo.earliest or todo.date, due_time=None)
    steps = [later for later in _DAYS_LATER if health.at_risk or later <= _MOST_IF_TIGHT]
    for later in [0] * bool(todo.due_time) + steps if todo.due or todo.date else ():
        day = last + later * ONE_DAY
        label = (
            f"Move the deadline to {'the end of ' * (day == todo.due)}{day_text(day)}"
            if todo.due
            else f"Do it by {day_text(day)} instead"
        )
        yield Fix(label, (Put(replace(unbound, due=day)),))
