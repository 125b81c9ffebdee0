"""Solves problems given as JSON Lines. It reads and stores none of the user's data."""

import time
from dataclasses import replace
from typing import Any

from core.assistant.context import Context
from core.domain.problem import Problem
from core.domain.settings import Engine
from core.language.sense import guess
from core.language.sense.advice import advice_from
from core.planning.engines import DAY_ENGINES, run_engine
from core.planning.jsonl import plan_document, read_problems
from core.planning.solver import load_solver


def solve_lines(ctx: Context, text: str, engine: Engine) -> list[dict[str, Any]]:
    """One plan a problem. Every line is checked before the first is solved."""
    problems = read_problems(text)
    if problems:  # what is loaded once stays out of the first problem's time
        load_solver()
        guess("lunch")
    return [_solve(ctx, problem, engine) for problem in problems]


def _solve(ctx: Context, problem: Problem, engine: Engine) -> dict[str, Any]:
    model = ctx.model(None)  # only one that the environment names
    began = time.perf_counter()
    advice = advice_from(model if DAY_ENGINES[engine].common_sense else None, [task.title for task in problem.tasks])
    plan = run_engine(engine, problem, advice.advisor, model, ctx.watch)
    ms = 1000 * (time.perf_counter() - began)
    return plan_document(problem, replace(plan, notes=advice.notes + plan.notes), ms)
