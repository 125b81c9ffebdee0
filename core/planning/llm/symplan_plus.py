"""SymPlan+'s step: the model's common sense becomes constraints, each kept unless it costs a task its place."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from core.domain.problem import Problem, Task
from core.domain.time import ONE_DAY, Span, day_of, each_day, intersection, minute_at
from core.domain.watch import Watch
from core.language.sense.asked import BATCH_SIZE, ModelGuess, ask_about, ask_for_orders
from core.planning.network import contradiction
from core.planning.solver import placed_weight
from core.ports import LanguageModel

Tasks = Mapping[str, Task]
Guessed = Callable[[Tasks], Task]
"""Gives one of the tasks with one more constraint."""
_MOST_SEARCHES = 40


def with_model_constraints(problem: Problem, model: LanguageModel, watch: Watch) -> Problem:
    titles = list(dict.fromkeys(task.title for task in problem.tasks if not _is_specified(task)))
    answers: dict[str, ModelGuess] = {}
    for first in range(0, len(titles), BATCH_SIZE):
        watch.step("Asking the model for constraints")
        answers |= ask_about(model, titles[first : first + BATCH_SIZE])
    known = [task for task in problem.tasks if task.title in answers]
    guesses: list[Guessed] = [partial(_with_length, task.id, answers[task.title]) for task in known]
    guesses += [partial(_with_start, task.id, answers[task.title], problem) for task in known]
    guesses += _orders(problem, ask_for_orders(model, titles))
    return _harmless(problem, guesses, watch)


def _harmless(problem: Problem, guesses: Sequence[Guessed], watch: Watch) -> Problem:
    """Halves the guesses until those that collide, with the user's rules or with each other, stand alone."""
    weight, is_consistent, pending = placed_weight(problem, watch), not contradiction(problem), [guesses]
    for _ in range(_MOST_SEARCHES):
        if not pending:
            break
        some, tasks = pending.pop(), {task.id: task for task in problem.tasks}
        for guess in some:
            task = guess(tasks)
            tasks[task.id] = task
        trial = replace(problem, tasks=tuple(tasks.values()))
        if not (is_consistent and contradiction(trial)) and placed_weight(trial, watch) >= weight:
            problem = trial
        elif len(some) > 1:
            pending += [some[len(some) // 2 :], some[: len(some) // 2]]
    return problem


def _is_specified(task: Task) -> bool:
    return bool(task.windows is not None and all(span.minutes <= (task.min_minutes or 0) for span in task.windows))


def _with_length(key: str, answer: ModelGuess, tasks: Tasks) -> Task:
    task, minutes = tasks[key], answer.minutes
    if minutes is None or not (task.min_minutes or 1) <= minutes <= (task.max_minutes or minutes):
        return task
    return replace(task, min_minutes=minutes, max_minutes=minutes)


def _with_start(key: str, answer: ModelGuess, problem: Problem, tasks: Tasks) -> Task:
    task, zone, horizon = tasks[key], problem.zone, problem.horizon
    if answer.earliest is None or answer.latest is None:
        return task
    days = each_day(day_of(horizon.start, zone), day_of(horizon.end, zone) + ONE_DAY)
    length = task.min_minutes or 1
    said = [Span(minute_at(day, answer.earliest, zone), minute_at(day, answer.latest, zone) + length) for day in days]
    # One by one, because windows that touch must not merge: a block has to lie inside a single one.
    windows = (horizon,) if task.windows is None else task.windows
    return replace(task, windows=tuple(part for window in windows for part in intersection([window], said)))


def _orders(problem: Problem, pairs: Sequence[tuple[str, str]]) -> Iterator[Guessed]:
    """Of things that repeat, only the occurrences of one day are ordered."""

    def days(task: Task) -> set[object]:
        return {day_of(window.start, problem.zone) for window in task.windows or (problem.horizon,)}

    for pair in pairs:
        firsts, seconds = ([task for task in problem.tasks if task.title == title] for title in pair)
        for first, second in product(firsts, seconds):
            if len(firsts) == len(seconds) == 1 or len(days(first) | days(second)) == 1:
                yield partial(_after, second.id, first.id)


def _after(key: str, earlier: str, tasks: Tasks) -> Task:
    task = tasks[key]
    return task if task.next_day or earlier in task.after + task.needs else replace(task, after=(*task.after, earlier))
