"""Runs an engine that needs a model."""

from dataclasses import replace

from core.domain.errors import ModelError
from core.domain.plan import Plan
from core.domain.problem import Problem
from core.domain.settings import Engine
from core.domain.watch import Watch
from core.language.sense import guess
from core.planning.engines import solve, symplan
from core.planning.llm.first_day import first_day, with_day
from core.planning.llm.llmplan import llmplan
from core.planning.llm.symplan_plus import with_model_constraints
from core.planning.preferences import with_preferences
from core.ports import LanguageModel

REFLECTIONS = 2
_ONE_DAY_MINUTES = 24 * 60


def run_model_engine(engine: Engine, problem: Problem, model: LanguageModel, watch: Watch) -> Plan:
    """If the model fails, the solver plans instead and a note says so."""
    try:
        return model_plan(engine, problem, model, watch)
    except ModelError as error:
        plan = solve(with_preferences(problem, guess), watch)
        return replace(plan, notes=(*plan.notes, f"Planned by the solver instead of {engine}. {error}"))


def model_plan(engine: Engine, problem: Problem, model: LanguageModel, watch: Watch) -> Plan:
    """The engine's own result, or a `ModelError`."""
    if engine == "symplan-plus":
        return symplan(with_model_constraints(problem, model, watch), watch)
    reflections = REFLECTIONS if engine == "llmplan-reflect" else 0
    if problem.tasks and problem.horizon.minutes <= _ONE_DAY_MINUTES:
        return llmplan(problem, model, watch, reflections)
    # The paper plans one day. Over weeks the model would be slow and lost, so the solver plans the other days.
    solved = solve(with_preferences(problem, guess), watch)
    day = first_day(problem, solved)
    return with_day(problem, solved, day, llmplan(day, model, watch, reflections)) if day else solved
