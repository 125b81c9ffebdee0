"""Cuts one day out of a longer problem, and puts that day's plan back."""

from dataclasses import replace

from core.domain.plan import Plan
from core.domain.problem import Fixed, Problem
from core.domain.time import Span, day_of, day_span, day_text, intersection
from core.planning.verify import violations


def first_day(problem: Problem, solved: Plan) -> Problem | None:
    """The first day that holds all of some task. Parts of tasks that go on to other days stay where they are."""
    placed = {task: solved.spans[task.id] for task in problem.tasks if solved.spans.get(task.id)}
    days = {task: day_span(day_of(own[0].start, problem.zone), problem.zone) for task, own in placed.items()}
    whole = [task for task, own in placed.items() if own[-1].end <= days[task].end]
    if not whole:
        return None
    (horizon,) = intersection([min(days[task] for task in whole)], [problem.horizon])
    tasks = [task for task in whole if days[task].overlaps(horizon)]
    fixed = [one for one in problem.fixed if one.span.overlaps(horizon)]
    fixed += [
        Fixed(id=f"{task.id} at {span.start}", title=task.title, span=span, place=task.place, focus=task.focus)
        for task, own in placed.items()
        if task not in tasks
        for span in own
        if span.overlaps(horizon)
    ]
    ids = {*(task.id for task in tasks), *(one.id for one in fixed)}
    cut = [
        replace(
            task,
            after=tuple(key for key in task.after if key in ids),
            needs=tuple(key for key in task.needs if key in ids),
            next_day=False,
        )
        for task in tasks
    ]
    return replace(
        problem,
        horizon=horizon,
        fixed=tuple(sorted(fixed, key=lambda one: one.span)),
        tasks=tuple(cut),
        caps=tuple(cap for cap in problem.caps if cap.span.overlaps(horizon)),
        origin=problem.origin if horizon.start == problem.horizon.start else None,
    )


def with_day(problem: Problem, solved: Plan, day: Problem, planned: Plan) -> Plan:
    asked = {*(task.id for task in day.tasks), *(one.id for one in day.fixed)} & solved.spans.keys()
    spans: dict[str, tuple[Span, ...]] = {key: own for key, own in solved.spans.items() if key not in asked}
    spans |= {key: own for key, own in planned.spans.items() if key in asked}
    merged = Plan(spans=spans, unplaced=solved.unplaced, extras=planned.extras)
    note = f"The model planned {day_text(day_of(day.horizon.start, day.zone))}, and the solver the other days."
    return replace(
        merged,
        violations=tuple(violations(problem, merged)),
        unplaced=(*solved.unplaced, *planned.unplaced),
        notes=(*planned.notes, note),
    )
