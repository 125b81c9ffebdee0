"""The planners. Each of those here has its plan verified before anyone sees it."""

from core.model.errors import InvalidInput
from core.model.plan import Plan
from core.model.problem import Problem
from core.model.sense import Advisor
from core.model.settings import Engine
from core.model.watch import Watch
from core.planning.explain.reasons import reasons
from core.planning.limits import check_limits
from core.planning.preferences import with_preferences
from core.planning.search.bounds import bounded_space
from core.planning.search.layout import Layout
from core.planning.search.solve import search
from core.planning.verify import violations
from core.ports import LanguageModel


def run_engine(engine: Engine, problem: Problem, advisor: Advisor, model: LanguageModel | None, watch: Watch) -> Plan:
    check_limits(problem)
    if engine == "hybrid":
        return solve(with_preferences(problem, advisor), watch)
    if engine == "symplan":
        return symplan(problem, watch)
    if model is None:
        raise InvalidInput(
            f"The {engine} engine needs a language model. Set one in the settings or with DAYLOOM_LLM_URL and "
            "DAYLOOM_LLM_MODEL, or use the hybrid engine."
        )
    from core.planning.llm.engines import run_model_engine

    return run_model_engine(engine, problem, model, watch)


def solve(problem: Problem, watch: Watch) -> Plan:
    """The most tasks by rank, then the most kept from the previous plan, then the tasks' preferences."""
    return _verified(problem, *search(bounded_space(problem), watch))


def symplan(problem: Problem, watch: Watch) -> Plan:
    return _verified(problem, *search(bounded_space(problem), watch))


def _verified(problem: Problem, layout: Layout, optimal: bool) -> Plan:
    spans = {thing.id: (thing.span,) for thing in problem.fixed}
    placed = {job.task.id: layout.blocks[job] for job in layout.space.jobs if job in layout.blocks}
    plan = Plan(spans=spans | placed, unplaced=reasons(layout, optimal), optimal=optimal)
    if broken := violations(problem, plan):
        raise AssertionError(f"The verifier rejected the plan: {broken[0]}")
    return plan
