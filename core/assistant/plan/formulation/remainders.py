"""Keeps the applied blocks of a split ToDo when only some of its time needs a place.

The solver keeps a task as a whole or not at all. So a trial places the missing time around the blocks that can stay,
and both together become the task's previous place. The real search still checks every rule.
"""

from collections.abc import Callable
from dataclasses import replace

from core.domain.plan import Plan
from core.domain.problem import Fixed, Problem, Task
from core.domain.time import Span, day_of, day_span, difference


def with_remainders(problem: Problem, solve: Callable[[Problem], Plan]) -> Problem:
    kept = {task.id: spans for task in problem.tasks if (spans := _partly_kept(problem, task))}
    if not kept:
        return problem
    held = [
        Fixed(id=f"{task.id}@{span.start}", title=task.title, span=span, place=task.place, focus=task.focus)
        for task in problem.tasks
        for span in kept.get(task.id, ())
    ]
    trial = replace(
        problem,
        fixed=(*problem.fixed, *held),
        tasks=tuple(_remainder(problem, task, kept[task.id]) if task.id in kept else task for task in problem.tasks),
        previous={key: spans for key, spans in problem.previous.items() if key not in kept},
    )
    placed = solve(trial).spans
    whole = {key: tuple(sorted([*spans, *placed[key]])) for key, spans in kept.items() if key in placed}
    return replace(problem, previous={**problem.previous, **whole})


def _partly_kept(problem: Problem, task: Task) -> list[Span]:
    """The blocks that can stay, if they leave at least one more block to place."""
    if not task.chunk_minutes:
        return []
    spans = [
        span
        for span in problem.previous.get(task.id, ())
        if span.minutes >= task.chunk_minutes
        and any(window.contains(span) for window in task.windows or ())
        and not any(Span(one.span.start - one.before, one.span.end + one.after).overlaps(span) for one in problem.fixed)
    ]
    minutes = sum(span.minutes for span in spans)
    return (
        spans if minutes < (task.min_minutes or 0) and minutes + task.chunk_minutes <= (task.max_minutes or 0) else []
    )


def _remainder(problem: Problem, task: Task, kept: list[Span]) -> Task:
    def less(minutes: int | None) -> int:
        return max((minutes or 0) - sum(span.minutes for span in kept), task.chunk_minutes or 0)

    used = [day_span(day_of(span.start, problem.zone), problem.zone) for span in kept if task.one_block_a_day]
    return replace(
        task,
        min_minutes=less(task.min_minutes),
        ideal_minutes=less(task.ideal_minutes),
        max_minutes=less(task.max_minutes),
        windows=tuple(difference(task.windows or (), used)) if used else task.windows,
    )
