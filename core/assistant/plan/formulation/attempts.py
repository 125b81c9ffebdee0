"""Formulates the problem again, with concessions, for ToDos that would miss their deadlines."""

from collections.abc import Callable

from core.assistant.plan.formulation.lengths import FINER_CHUNK
from core.assistant.plan.formulation.problem import Formulation
from core.assistant.plan.formulation.tasks import Concessions, Demand
from core.domain.plan import Plan
from core.domain.problem import Problem
from core.planning.explain import lacking_time


def with_concessions(
    formulate: Callable[[Concessions], Formulation], solve: Callable[[Problem], Plan]
) -> tuple[Formulation, Plan]:
    """First shorter blocks, then soft deadlines missed. A solve is skipped where counting shows that it cannot help."""

    def attempt(concessions: Concessions) -> tuple[Formulation, Plan]:
        formulation = formulate(concessions)
        return formulation, solve(formulation.problem)

    formulation = formulate(Concessions())
    soft = {key for key, demand in formulation.demands.items() if _may_be_late(demand, formulation)}
    late = lacking_time(formulation.problem, formulation.problem.previous, soft)
    formulation, plan = attempt(Concessions(late=late)) if late else (formulation, solve(formulation.problem))
    finer = frozenset(key for key in _left_out(plan) if _could_be_finer(formulation.demands[key]))
    if finer - lacking_time(formulation.problem, plan.spans, finer):
        formulation, plan = attempt(Concessions(finer, late))
    while more := (_left_out(plan) & soft) - late:  # a new solve may leave out one that the last had room for
        late |= more
        formulation, plan = attempt(Concessions(finer, late))
    return formulation, plan


def _left_out(plan: Plan) -> frozenset[str]:
    return frozenset(entry.task for entry in plan.unplaced)


def _may_be_late(demand: Demand, formulation: Formulation) -> bool:
    """An overdue ToDo has no deadline left to give up."""
    return demand.item.soft_due and (demand.task.deadline or 0) > formulation.situation.now


def _could_be_finer(demand: Demand) -> bool:
    task = demand.task
    return task.deadline is not None and not demand.item.chunk_minutes and (task.chunk_minutes or 0) > FINER_CHUNK
