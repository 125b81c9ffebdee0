"""Narrows each job's times with the temporal network, and rules out the jobs that it proves impossible."""

from collections.abc import Iterator

from core.domain.problem import Problem
from core.domain.time import Span
from core.planning.network import Constraint, TaskNetwork
from core.planning.search.space import Job, Space, in_order
from core.planning.stn import Bounds, NegativeCycle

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
        if first in seen or not (first.earlier or first.later or first.fixed_end is not None):
            continue
        seen.add(first)
        group = [first]
        for job in group:
            for other in job.earlier + job.later:
                if other not in seen:
                    seen.add(other)
                    group.append(other)
        yield in_order(group)


def _rule_out_needers(group: list[Job]) -> None:
    ruled_out = [job for job in group if not job.possible]
    for job in ruled_out:  # it grows meanwhile, as an order with a circle in it has no first and last
        for other in job.later:
            if other.possible and job in other.needs:
                other.possible = False
                ruled_out.append(other)


def _prove(space: Space, group: list[Job]) -> None:
    """Uses only what holds in every plan that has the job: what it needs, and the fixed things that it follows."""
    group = [job for job in group if job.needs or job.fixed_end is not None or any(job in o.needs for o in job.later)]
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
        jobs.remove(_last_of(outcome, space))


def _solve(
    space: Space, jobs: list[Job], optional_order: bool
) -> tuple[TaskNetwork, Bounds | NegativeCycle[Constraint]]:
    network = TaskNetwork(space.gap, space.fixed)
    for job in jobs:
        network.add(job.task, job.rooms.hull)
    for job in jobs:
        network.order(job.task.id, job.task.needs)
        network.order(job.task.id, (key for key in job.task.after if optional_order or key in space.fixed))
    return network, network.network.solve()


def _last_of(cycle: NegativeCycle[Constraint], space: Space) -> Job:
    """The job whose deadline the chain misses; in a circle of order alone, any of its jobs."""
    labels = sorted(cycle.labels, key=lambda label: label.kind != "closes")
    return next(space.by_id[label.item] for label in labels if label.item in space.by_id)
