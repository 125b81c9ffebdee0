"""Narrows each job's times with the temporal network, and rules out the jobs that it proves impossible."""

from collections.abc import Iterator

from core.domain.problem import Lag, Problem
from core.domain.time import Span
from core.planning.network import Constraint, TaskNetwork
from core.planning.search.space import Job, Space, in_order, tied_to
from core.planning.stn import UNBOUNDED, Bounds, NegativeCycle

_NODE_BUDGET = 5_000  # for solving one group again and again, each time without one contradiction


def bounded_space(problem: Problem) -> Space:
    space = Space(problem)
    for group in _tied_groups(space):
        _rule_out_needers(group)
        _prove(space, group)
        _hope(space, group)
    return space


def _tied_groups(space: Space) -> Iterator[list[Job]]:
    seen: set[Job] = set()
    for first in space.jobs:
        if first in seen or not (first.earlier or first.later or _is_anchored(first)):
            continue
        seen |= (group := tied_to([first]))
        yield in_order(sorted(group, key=lambda job: job.index))


def _is_anchored(job: Job) -> bool:
    return job.fixed_end is not None or job.close < UNBOUNDED or job.release > job.rooms.hull.start


def _rule_out_needers(group: list[Job]) -> None:
    ruled_out = [job for job in group if not job.possible]
    for job in ruled_out:  # it grows meanwhile, as an order with a circle in it has no first and last
        for other in job.later:
            if other.possible and job in other.needs:
                other.possible = False
                ruled_out.append(other)


def _prove(space: Space, group: list[Job]) -> None:
    """Uses only what holds in every plan that has the job: what it needs, and the fixed things that it follows."""
    group = [job for job in group if job.needs or _is_anchored(job) or any(job in o.needs for o in job.later)]
    for _ in range(1 + _NODE_BUDGET // (1 + len(group))):
        if not (jobs := [job for job in group if job.possible]):
            return
        network, outcome = _solve(space, jobs, optional_order=False)
        if isinstance(outcome, Bounds):
            for job in jobs:
                job.release = outcome.earliest[network.nodes[job.task.id][0]]
            return
        last = _last_of(outcome, space)
        last.possible, last.cycle = False, outcome
        _rule_out_needers(group)


def _hope(space: Space, group: list[Job]) -> None:
    """Supposes that all are placed. A contradiction costs its last job, and the rest go on."""
    jobs = [job for job in group if job.possible]
    for _ in range(1 + _NODE_BUDGET // len(group)):
        network, outcome = _solve(space, jobs, optional_order=True)
        if isinstance(outcome, Bounds):
            for job in jobs:
                start, end = network.nodes[job.task.id]
                job.hopeful = Span(outcome.earliest[start], outcome.latest[end])
            return
        last = _last_of(outcome, space)
        last.cycle = outcome
        jobs.remove(last)


def _solve(
    space: Space, jobs: list[Job], optional_order: bool
) -> tuple[TaskNetwork, Bounds | NegativeCycle[Constraint]]:
    network = TaskNetwork(space.gap, space.fixed)
    for job in jobs:
        network.add(job.task, job.rooms.hull)
    for job in jobs:
        task = job.task
        plain = {(key, task.id): Lag(key, task.id) for key in task.after + task.needs}
        for lag in (plain | {lag[:2]: lag for lag in space.lags.get(task.id, ())}).values():
            is_sure = lag.first in task.needs or lag.first in space.fixed or lag.second in space.fixed
            if lag.second in space.fixed or (lag.second == task.id and (is_sure or optional_order)):
                network.order(lag)
    return network, network.network.solve()


def _last_of(cycle: NegativeCycle[Constraint], space: Space) -> Job:
    """The job whose deadline the chain misses; in a circle of order alone, any of its jobs."""
    labels = sorted(cycle.labels, key=lambda label: label.kind != "closes")
    return next(space.by_id[key] for label in labels for key in (label.item, label.other) if key in space.by_id)
