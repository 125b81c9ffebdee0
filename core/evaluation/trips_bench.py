"""`dayloom bench trips`: the trip engines' pass rates, one row an engine."""

from collections.abc import Callable

from core.domain.errors import InvalidInput
from core.domain.trip import TRIP_ENGINES, TripEngine
from core.domain.watch import Watch
from core.evaluation.trips import measure, read_queries
from core.evaluation.trips_synthetic import synthetic_queries
from core.ports import LanguageModel
from core.trips.engines import needs_a_model

DEFAULT_QUERIES = 60
MAX_QUERIES = 10_000


def trip_table(
    engine: TripEngine | None,
    limit: int | None,
    queries: str | None,
    options: str | None,
    new_model: Callable[[], LanguageModel | None],
    watch: Watch,
) -> list[dict[str, object]]:
    """Without an engine, all that can run. `queries` and `options` are the text of TravelPlanner's two files."""
    if limit is not None and not 1 <= limit <= MAX_QUERIES:
        raise InvalidInput(f"The limit can be 1 to {MAX_QUERIES} queries.")
    if (queries is None) != (options is None):
        raise InvalidInput("Queries and their options belong together. Give both files, or neither.")
    # Each engine gets a model of its own, which counts its calls.
    models: dict[TripEngine, LanguageModel | None] = {"backtrack": None}
    models.update((name, model) for name in TRIP_ENGINES if name not in models and (model := new_model()))
    if engine and engine not in models:
        raise needs_a_model(engine)
    if queries is None or options is None:
        cases = synthetic_queries(limit or DEFAULT_QUERIES)
    else:
        cases = read_queries(queries, options, limit)
    return [measure(name, cases, model, watch) for name, model in models.items() if engine in (None, name)]
