"""The table of Human-Centered Planning, on synthetic users."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from core.domain.errors import InvalidInput, ModelError
from core.domain.plan import Plan
from core.domain.settings import Engine
from core.domain.text import listed
from core.domain.watch import Watch
from core.evaluation.day_metrics import Finding, findings, percentages
from core.evaluation.day_users import User, synthetic_user
from core.language.sense.advice import advice_from
from core.planning.engines import DAY_ENGINES, check_model
from core.ports import LanguageModel

DEFAULT_USERS = 100
MAX_USERS = 10_000


@dataclass(frozen=True)
class Table:
    rows: list[dict[str, object]]
    notes: list[str]


@dataclass(frozen=True)
class Trial:
    """One engine's run for one user."""

    findings: list[Finding]
    calls: int
    seconds: float
    failure: str


def day_table(engine: Engine | None, limit: int | None, model: LanguageModel | None, watch: Watch) -> Table:
    count = DEFAULT_USERS if limit is None else limit
    if not 1 <= count <= MAX_USERS:
        raise InvalidInput(f"The limit can be 1 to {MAX_USERS} users.")
    if engine:
        check_model(engine, model)
    engines = [engine] if engine else [name for name, one in DAY_ENGINES.items() if model or not one.needs_model]
    remedy = "Set one with `dayloom model set`, or with DAYLOOM_LLM_URL and DAYLOOM_LLM_MODEL."
    table = Table([], [] if model or engine else [f"No model is set, so only {listed(engines)} ran. {remedy}"])
    users = [synthetic_user(number) for number in range(count)]
    for name in engines:
        trials = []
        for number, user in enumerate(users, start=1):
            watch.step(f"{name}: user {number} of {count}")
            trials.append(trial(name, user, model, watch))
        table.rows.append(row(name, trials, model))
        if failures := [one.failure for one in trials if one.failure]:
            table.notes.append(f"{name}: the model failed for {len(failures)} of {count} users. {failures[0]}")
    return table


def trial(engine: Engine, user: User, model: LanguageModel | None, watch: Watch) -> Trial:
    """The paper's engines get no help when the model fails: all of that user's events count as lost."""
    calls_before, started = model.calls if model else 0, time.perf_counter()
    titles = [task.title for task in user.problem.tasks]
    advice = advice_from(model if DAY_ENGINES[engine].common_sense else None, titles)
    try:
        plan, failure = DAY_ENGINES[engine].run(user.problem, advice.advisor, model, watch), "".join(advice.notes)
    except ModelError as error:
        plan, failure = Plan(), str(error)
    seconds = time.perf_counter() - started
    return Trial(findings(user, plan), model.calls - calls_before if model else 0, seconds, failure)


def row(engine: Engine, trials: Sequence[Trial], model: LanguageModel | None) -> dict[str, object]:
    asks = DAY_ENGINES[engine].needs_model or DAY_ENGINES[engine].common_sense
    return {
        "engine": engine,
        "model": model.name if model and asks else None,
        "users": len(trials),
        **percentages(finding for one in trials for finding in one.findings),
        "failures": sum(bool(one.failure) for one in trials),
        "model_calls": sum(one.calls for one in trials),
        "seconds": round(sum(one.seconds for one in trials), 1),
    }
