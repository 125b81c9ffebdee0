"""Answers about a left-out task that take further search, and so are computed on demand."""

from core.model.plan import Plan, Unplaced
from core.model.problem import Problem
from core.model.watch import Watch
from core.planning.search.bounds import bounded_space
from core.planning.search.construct import homes_of, laid_out


def smallest_conflict(problem: Problem, plan: Plan, task_id: str, watch: Watch) -> Unplaced:
    return next(entry for entry in plan.unplaced if entry.task == task_id)


def fitting_minutes(problem: Problem, plan: Plan, task_id: str, watch: Watch) -> int:
    space = bounded_space(problem)
    job, layout = space.by_id[task_id], laid_out(space, homes_of(space, plan.spans), {})
    return min(job.least, max((s.minutes for s in layout.free_spans(job, 1, layout.reach(job))), default=0))
