"""SymPlan+'s step: the model's common sense becomes constraints, each kept unless it conflicts with the user's."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.domain.problem import Problem, Task
from core.domain.time import ONE_DAY, Span, day_of, difference, each_day, intersection, minute_at
from core.domain.watch import Watch
from core.language.sense.asked import BATCH_SIZE, ModelGuess, ask_about
from core.planning.network import contradiction
from core.ports import LanguageModel


def with_model_constraints(problem: Problem, model: LanguageModel, watch: Watch) -> Problem:
    titles = list(dict.fromkeys(task.title for task in problem.tasks if not _is_specified(task)))
    answers: dict[str, ModelGuess] = {}
    for first in range(0, len(titles), BATCH_SIZE):
        watch.step("Asking the model for constraints")
        answers |= ask_about(model, titles[first : first + BATCH_SIZE])
    tasks = {task.id: task for task in problem.tasks}
    free = difference([problem.horizon], [one.span for one in problem.fixed])
    for key, answer in ((task.id, answers[task.title]) for task in problem.tasks if task.title in answers):
        for constrain in (_with_length, _with_start):
            tighter = constrain(tasks[key], answer, problem)
            linked = replace(problem, tasks=tuple(_linked(key, tasks | {key: tighter})))
            if _has_room(tighter, free) and not contradiction(linked):
                tasks[key] = tighter
    return replace(problem, tasks=tuple(tasks.values()))


def _is_specified(task: Task) -> bool:
    return bool(task.windows is not None and all(span.minutes <= (task.min_minutes or 0) for span in task.windows))


def _with_length(task: Task, answer: ModelGuess, problem: Problem) -> Task:
    minutes = answer.minutes
    if minutes is None or not (task.min_minutes or 1) <= minutes <= (task.max_minutes or minutes):
        return task
    return replace(task, min_minutes=minutes, max_minutes=minutes)


def _with_start(task: Task, answer: ModelGuess, problem: Problem) -> Task:
    if answer.earliest is None or answer.latest is None:
        return task
    zone, horizon = problem.zone, problem.horizon
    days = each_day(day_of(horizon.start, zone), day_of(horizon.end, zone) + ONE_DAY)
    length = task.min_minutes or 1
    said = [Span(minute_at(day, answer.earliest, zone), minute_at(day, answer.latest, zone) + length) for day in days]
    # One by one, because windows that touch must not merge: a block has to lie inside a single one.
    windows = [part for window in task.windows or (horizon,) for part in intersection([window], said)]
    return replace(task, windows=tuple(windows))


def _has_room(task: Task, free: list[Span]) -> bool:
    room = free if task.windows is None else intersection(task.windows, free)
    return sum(span.minutes for span in room if span.minutes >= task.shortest_block) >= (task.min_minutes or 1)


def _linked(key: str, tasks: Mapping[str, Task]) -> Iterator[Task]:
    """The task and all that an order ties to it. No others can share a negative cycle with it."""
    seen, waiting = {key}, [key]
    while waiting:
        task = tasks[waiting.pop()]
        yield task
        followers = (other.id for other in tasks.values() if task.id in other.after or task.id in other.needs)
        new = [other for other in dict.fromkeys([*task.after, *task.needs, *followers]) if other in tasks]
        waiting += [other for other in new if other not in seen]
        seen.update(new)
