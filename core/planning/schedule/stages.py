"""Habits and fixed times by search, work by serial generation, and repairs where they may save a deadline."""

from collections.abc import Mapping
from dataclasses import replace

from core.domain.plan import Plan, Unplaced
from core.domain.problem import Claim, Problem, Task
from core.domain.time import length_text
from core.domain.watch import Watch
from core.planning.explain.proofs import Proofs
from core.planning.explain.reasons import reasons
from core.planning.explain.words import end_text
from core.planning.schedule.prices import WORK_MOVE
from core.planning.schedule.serial import Serial, is_complete, minutes_of, tied_to
from core.planning.search.bounds import bounded_space
from core.planning.search.construct import homes_of, laid_out, restored
from core.planning.search.improve import Improver
from core.planning.search.layout import Layout
from core.planning.search.solve import polish, search
from core.planning.search.space import Blocks, Job, Space

_PASSES = 4
Spans = Mapping[str, Blocks]


def schedule(problem: Problem, watch: Watch) -> Plan:
    space = bounded_space(problem)
    rigid = tied_to(job for job in space.jobs if _is_rigid(job.task))
    work = [job for job in space.jobs if job not in rigid]
    claims = [Claim(span, WORK_MOVE) for job in work for span in problem.previous.get(job.task.id, ())]
    tasks = tuple(job.task for job in space.jobs if job in rigid)
    first, proven = _searched(replace(problem, tasks=tasks, claims=tuple(claims)), watch)
    layout = _with_work(space, work, first, problem.previous, watch)
    if hopeful := _hopeful(layout, work):
        layout = _rescued(layout, work, hopeful, watch)
        proven = proven and not _hopeful(layout, work)
    return _plan(layout, proven)


def _is_rigid(task: Task) -> bool:
    has_one_time = all(window.minutes == task.min_minutes for window in task.windows or ())
    return task.next_day or (not (task.partial or task.optional) and (task.kind == "habit" or has_one_time))


def _searched(problem: Problem, watch: Watch) -> tuple[Spans, bool]:
    layout, proven = search(bounded_space(problem), polish, watch)
    return _spans(layout), proven


def _spans(layout: Layout) -> dict[str, Blocks]:
    return {job.task.id: layout.blocks[job] for job in layout.space.jobs if job in layout.blocks}


def _with_work(space: Space, work: list[Job], searched: Spans, previous: Spans, watch: Watch) -> Layout:
    """Repeats until nothing moves, so that planning again from the result gives the same result."""
    movable = set(work)
    rigid = {job: blocks for job, blocks in homes_of(space, searched).items() if job not in movable}
    jobs = [job for job in space.jobs if job in movable or (job.task.partial and job not in rigid)]
    homes = homes_of(space, previous)
    for _ in range(_PASSES):
        layout = laid_out(space, rigid, {})
        Serial(layout, jobs, homes, watch).run()
        if all(layout.blocks.get(job) == homes.get(job) for job in jobs):
            break
        homes = dict(layout.blocks)
    return layout


def _whole(layout: Layout) -> Layout:
    """Without what is optional or only partly placed."""
    blocks = {job: own for job, own in layout.blocks.items() if is_complete(layout, job) and not job.task.optional}
    return laid_out(layout.space, blocks, {})


def _hopeful(layout: Layout, work: list[Job]) -> list[Job]:
    """The jobs that are short although counting leaves them room."""
    short = [job for job in work if job.possible and not job.task.optional and not is_complete(layout, job)]
    whole = _whole(layout) if short else layout
    proofs = {weight: Proofs(whole, weight) for weight in {job.weight for job in short}}
    return [job for job in short if not proofs[job.weight].of(job)]


def _rescued(layout: Layout, work: list[Job], hopeful: list[Job], watch: Watch) -> Layout:
    """The search's repairs may move or drop habits, and pack tighter. Their plan is taken only if it is worth more."""
    space, whole = layout.space, _whole(layout)
    tasks = tuple(job.task for job in space.jobs if job in whole.blocks or job in hopeful)
    tight = bounded_space(replace(space.problem, tasks=tasks))
    trial = restored(tight, homes_of(tight, _spans(whole)))
    Improver(trial, watch).repair(trial.missing())
    polish(trial, [job for job in trial.blocks if not trial.is_home(job)], watch)
    found = _spans(trial)
    worth = sum(space.by_id[key].weight for key in found)
    if worth <= whole.weight:
        return layout
    calm = _with_work(space, work, found, _spans(layout), watch)  # often the habits' new times are all that it takes
    return calm if _whole(calm).weight >= worth else _with_work(space, work, found, _spans(layout) | found, watch)


def _plan(layout: Layout, proven: bool) -> Plan:
    problem = layout.space.problem
    short = [job for job in layout.space.jobs if not is_complete(layout, job)]
    waiting = [job for job in short if job.task.optional and (job.possible or job in layout.blocks)]
    left_out = [job for job in short if job not in waiting]
    unplaced = reasons(_whole(layout), proven, left_out) if left_out else ()
    return Plan(
        spans={thing.id: (thing.span,) for thing in problem.fixed} | _spans(layout),
        unplaced=tuple(_shortfall(layout, job, entry) for job, entry in zip(left_out, unplaced, strict=True)),
        waiting=tuple(job.task.id for job in waiting),
        optimal=proven and not waiting,
    )


def _shortfall(layout: Layout, job: Job, entry: Unplaced) -> Unplaced:
    if not (placed := minutes_of(layout.blocks.get(job))):
        return entry
    zone, missing = layout.space.problem.zone, job.least - placed
    by = end_text(min(job.task.deadline or job.rooms.hull.end, job.rooms.hull.end), zone)
    reason = f"{length_text(missing)} short: {length_text(placed)} of its {length_text(job.least)} fit by {by}."
    return replace(entry, reason=reason, missing_minutes=missing)
