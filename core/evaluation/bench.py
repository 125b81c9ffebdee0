"""`dayloom bench`: the tables of Human-Centered Planning and of TravelPlanner, one row an engine."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from core.domain.errors import InvalidInput, ModelError
from core.domain.plan import Plan
from core.domain.settings import Engine
from core.domain.text import listed
from core.domain.trip import TRIP_ENGINES, TripEngine
from core.domain.watch import Watch
from core.evaluation.day_metrics import findings, percentages
from core.evaluation.day_users import User, synthetic_user
from core.evaluation.failures import failure_notes
from core.evaluation.trips import measure, read_queries
from core.evaluation.trips_synthetic import synthetic_queries
from core.language.sense.advice import advice_from
from core.planning.engines import DAY_ENGINES, check_model
from core.ports import LanguageModel
from core.trips.engines import needs_a_model

DEFAULT_USERS = 100
DEFAULT_QUERIES = 60
MAX_LIMIT = 10_000


class Table(NamedTuple):
    rows: list[dict[str, object]]
    notes: list[str]


def day_table(engine: Engine | None, limit: int | None, model: LanguageModel | None, watch: Watch) -> Table:
    _check_limit(limit, "users")
    if engine:
        check_model(engine, model)
    engines = [engine] if engine else [name for name, one in DAY_ENGINES.items() if model or not one.needs_model]
    remedy = "Set one with `dayloom model set`, or with DAYLOOM_LLM_URL and DAYLOOM_LLM_MODEL."
    notes = [] if model or engine else [f"No model is set, so only {listed(engines)} ran. {remedy}"]
    users = [synthetic_user(number) for number in range(limit or DEFAULT_USERS)]
    return Table([_day_row(name, users, model, watch, notes) for name in engines], notes)


def trip_table(
    engine: TripEngine | None,
    limit: int | None,
    queries: str | None,
    options: str | None,
    model: LanguageModel | None,
    watch: Watch,
) -> Table:
    """Without an engine, all that can run. `queries` and `options` are the text of TravelPlanner's two files."""
    _check_limit(limit, "queries")
    if (queries is None) != (options is None):
        raise InvalidInput("Queries and their options belong together. Give both files, or neither.")
    models = {name: None if name == "backtrack" else model for name in TRIP_ENGINES if model or name == "backtrack"}
    if engine and engine not in models:
        raise needs_a_model(engine)
    if queries is None or options is None:
        cases = synthetic_queries(limit or DEFAULT_QUERIES)
    else:
        cases = read_queries(queries, options, limit)
    notes: list[str] = []
    rows = [measure(name, cases, its, watch, notes) for name, its in models.items() if engine in (None, name)]
    return Table(rows, notes)


def _check_limit(limit: int | None, unit: str) -> None:
    if limit is not None and not 1 <= limit <= MAX_LIMIT:
        raise InvalidInput(f"The limit can be 1 to {MAX_LIMIT} {unit}.")


def _day_row(
    name: Engine, users: Sequence[User], model: LanguageModel | None, watch: Watch, notes: list[str]
) -> dict[str, object]:
    """The paper's engines get no help when the model fails: all of that user's events count as lost."""
    engine, found, failures = DAY_ENGINES[name], [], []
    calls_before, started = model.calls if model else 0, time.perf_counter()
    for number, user in enumerate(users, start=1):
        watch.step(f"{name}: user {number} of {len(users)}")
        advice = advice_from(model if engine.common_sense else None, [task.title for task in user.problem.tasks])
        try:
            plan, failure = engine.run(user.problem, advice.advisor, model, watch), "".join(advice.notes)
        except ModelError as error:
            plan, failure = Plan(), str(error)
        found += findings(user, plan)
        failures += [failure] if failure else []
    notes += failure_notes(name, failures, f"{len(users)} users")
    return {
        "engine": name,
        "model": model.name if model and (engine.needs_model or engine.common_sense) else None,
        "users": len(users),
        **percentages(found),
        "failures": len(failures),
        "model_calls": model.calls - calls_before if model else 0,
        "seconds": round(time.perf_counter() - started, 1),
    }
