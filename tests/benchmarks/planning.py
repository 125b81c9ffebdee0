"""The planner beside greedy placement and textbook CP-SAT: python -m tests.benchmarks.planning [FOLDER]

Without a folder of .jsonl problem files it generates the problems. Times are CPU time; compare them within one run.
"Best" counts the problems on which no other planner did better; "placed" is the share of all tasks.
"""

import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from core.domain.text import decode
from core.domain.watch import Watch
from core.language.sense import guess
from core.planning.engines import run_engine
from core.planning.jsonl import read_problems
from tests.benchmarks.planning_baselines import greedy, textbook
from tests.support import generated
from tests.support.problems import score


def plan(problem):
    return run_engine("hybrid", problem, guess, None, Watch())


PLANNERS = {"dayloom": lambda problem: plan(problem).spans, "greedy": greedy, "textbook": textbook}


def replan(problem, seed):
    """With exact lengths, because the baselines know only the least one and could keep nothing longer."""
    exact = replace(problem, tasks=tuple(replace(task, max_minutes=task.min_minutes) for task in problem.tasks))
    return generated.disturbed(exact, plan(exact), seed)


def generated_sets():
    days = [generated.planted(seed) for seed in range(50)]
    weeks = [generated.planted(seed, 7) for seed in range(10)]
    yield "days", days
    yield "overloaded", [generated.overloaded(seed) for seed in range(30)]
    yield "replans", [replan(day, seed) for seed, day in enumerate(days[:30])]
    yield "errands", [generated.errands(seed) for seed in range(30)]
    yield "weeks", weeks
    yield "week replans", [replan(week, seed) for seed, week in enumerate(weeks)]
    yield "months", [generated.planted(seed, 28) for seed in range(3)]
    yield "ten weeks", [generated.planted(seed, 70) for seed in range(2)]


def timed(planner, problem):
    began = time.process_time()
    result = planner(problem)
    return result, 1000 * (time.process_time() - began)


def compare(name, problems):
    """Prints one row, and gives the median times."""
    runs = {planner: [] for planner in PLANNERS}
    for problem in problems:
        for planner, solve in PLANNERS.items():
            spans, ms = timed(solve, problem)
            runs[planner].append((score(problem, spans), ms))
    best = [max(own[n][0] for own in runs.values()) for n in range(len(problems))]
    tasks, cells, medians = sum(len(problem.tasks) for problem in problems), [], {}
    for planner, own in runs.items():
        wins = sum(result == top for (result, _), top in zip(own, best, strict=True))
        placed = sum(sum(result[:-1]) for result, _ in own) / max(1, tasks)
        medians[planner] = median(ms for _, ms in own)
        cells.append(f"{wins:4} {placed:7.1%} {medians[planner]:7.1f}")
    ratio = medians["dayloom"] / medians["textbook"]
    print(f"{name:14}{len(problems):4} | {' | '.join(cells)} | {ratio:5.2f}", flush=True)
    return medians


def replanning():
    print("\nTwo weeks as the app poses them, median ms")
    print(f"{'ToDos':>6}{'left out':>10}{'first plan':>12}{'unchanged':>12}{'new meeting':>13}{'moved':>7}")
    for todos in (30, 60, 100, 300):
        rows = []
        for seed in range(5):
            problem = generated.fortnight(seed, todos)
            first, first_ms = timed(plan, problem)
            changed = generated.disturbed(problem, first, seed)
            _, same_ms = timed(plan, replace(problem, previous=changed.previous))
            second, second_ms = timed(plan, changed)
            moved = len(changed.previous) - score(changed, second.spans)[-1]
            rows.append((len(first.unplaced), first_ms, same_ms, second_ms, moved))
        cells = zip(map(median, zip(*rows, strict=True)), (10, 12, 12, 13, 7), strict=True)
        print(f"{todos:6}{''.join(f'{value:{width}.0f}' for value, width in cells)}", flush=True)


def main(folder=None):
    plan(generated.overloaded(0))  # loads what is loaded once
    files = sorted(Path(folder).glob("*.jsonl")) if folder else []
    sets = ((path.stem, read_problems(decode(path.read_bytes()))) for path in files) if folder else generated_sets()
    print(f"{'':18} | {' | '.join(f'{planner:^20}' for planner in PLANNERS)} | ms to")
    print(f"{'set':14}{'n':>4} | {' | '.join(['best  placed      ms'] * len(PLANNERS))} | textbook's")
    medians = {name: compare(name, problems) for name, problems in sets}
    if week := medians.get("weeks"):
        for name, own in medians.items():
            if name.startswith(("months", "ten")):
                print(f"{name}: {own['dayloom'] / week['textbook']:.1f} times textbook CP-SAT's median for one week")
    if not folder:
        replanning()


if __name__ == "__main__":
    main(*sys.argv[1:])
