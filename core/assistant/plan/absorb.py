"""A day that falls behind goes through the network of the standing plan, without search."""

from collections.abc import Sequence
from dataclasses import replace

from core.assistant.context import Context
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.previous import previous_spans
from core.assistant.plan.formulation.problem import Formulation, formulate
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.proposal import Proposal
from core.domain.block import Block
from core.domain.problem import Task
from core.domain.rule import KeepFree, Pin
from core.domain.state import Edit
from core.domain.time import clock_span, difference
from core.planning.solver import absorb


def absorbed(ctx: Context, standing: Proposal, edits: Sequence[Edit]) -> Proposal | None:
    """None if the edits are more than a delay, or the slack is too little. `standing` is the plan without them."""
    if not _is_only_a_delay(edits, ctx.minute):
        return None
    base = ctx.state
    situation = replace(standing.situation, state=base.after(edits), now=ctx.minute)
    ledger, old = Ledger(situation), standing.formulation
    if ledger.locked.keys() == old.ledger.locked.keys():
        formulation = _amended(old, situation, ledger)
    else:
        formulation = formulate(situation, ledger, ctx.watch, fresh=False, common_sense=True)
    plan = absorb(formulation.problem, standing.plan)
    return Proposal(base, tuple(edits), formulation, plan, standing.notes) if plan else None


def _is_only_a_delay(edits: Sequence[Edit], now: int) -> bool:
    records = [edit.record for edit in edits]
    begun = [one for one in records if isinstance(one, Pin | Block) and one.span.start <= now]
    meant = {key for one in begun for key in (one.id, one.item)}
    return bool(records) and all(one.id in meant or (isinstance(one, KeepFree) and one.delay) for one in records)


def _amended(old: Formulation, situation: Situation, ledger: Ledger) -> Formulation:
    """The same tasks are left to do, so only the delay is added. Formulating takes longer than all the rest."""
    today = situation.today
    delays = [rule for rule in situation.state.rules_of(KeepFree) if rule.delay and rule.holds_on(today)]

    def held_up(task: Task) -> Task:
        own = (rule for rule in delays if old.demands[task.id].item.id not in rule.spared)
        closed = [clock_span(today, rule.start, rule.end, situation.zone) for rule in own]
        if not task.windows or all(span.end <= task.windows[0].start for span in closed):
            return task
        return replace(task, windows=tuple(difference(task.windows, closed)))

    tasks, locked = tuple(map(held_up, old.problem.tasks)), ledger.locked
    demands = {task.id: replace(old.demands[task.id], task=task) for task in tasks}
    problem = replace(
        old.problem,
        tasks=tasks,
        fixed=tuple(replace(one, span=locked[one.id].span) if one.id in locked else one for one in old.problem.fixed),
        previous=previous_spans(situation, ledger, demands.values()),
        held_until=ledger.held_until,
    )
    return replace(old, situation=situation, ledger=ledger, problem=problem, demands={**old.demands, **demands})
