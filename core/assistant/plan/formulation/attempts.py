"""Poses the problem again, with concessions, for ToDos that would miss their deadlines."""

from collections.abc import Callable

from core.assistant.plan.formulation.lengths import FINER_CHUNK
from core.assistant.plan.formulation.problem import Posed
from core.assistant.plan.formulation.tasks import Concessions, Draft
from core.domain.plan import Plan
from core.domain.problem import Problem
from core.planning.explain import lacking_time


def with_concessions(pose: Callable[[Concessions], Posed], solve: Callable[[Problem], Plan]) -> tuple[Posed, Plan]:
    """First shorter blocks, then soft deadlines missed. A solve is skipped where counting shows that it cannot help."""

    def attempt(concessions: Concessions) -> tuple[Posed, Plan]:
        posed = pose(concessions)
        return posed, solve(posed.problem)

    posed = pose(Concessions())
    soft = {key for key, draft in posed.drafts.items() if _may_be_late(draft, posed)}
    late = lacking_time(posed.problem, posed.problem.previous, soft)
    posed, plan = attempt(Concessions(late=late)) if late else (posed, solve(posed.problem))
    finer = frozenset(key for key in _left_out(plan) if _could_be_finer(posed.drafts[key]))
    if finer - lacking_time(posed.problem, plan.spans, finer):
        posed, plan = attempt(Concessions(finer, late))
    while more := (_left_out(plan) & soft) - late:  # a new solve may leave out one that the last had room for
        late |= more
        posed, plan = attempt(Concessions(finer, late))
    return posed, plan


def _left_out(plan: Plan) -> frozenset[str]:
    return frozenset(entry.task for entry in plan.unplaced)


def _may_be_late(draft: Draft, posed: Posed) -> bool:
    """An overdue ToDo has no deadline left to give up."""
    return draft.item.soft_due and (draft.task.deadline or 0) > posed.situation.now


def _could_be_finer(draft: Draft) -> bool:
    task = draft.task
    return task.deadline is not None and not draft.item.chunk_minutes and (task.chunk_minutes or 0) > FINER_CHUNK
