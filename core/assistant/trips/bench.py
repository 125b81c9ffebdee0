"""`dayloom bench trips`: the trip engines' pass rates, one row an engine."""

from core.assistant.context import Context
from core.assistant.trips.plan import trip_model
from core.domain.errors import InvalidInput
from core.domain.trip import TRIP_ENGINES, TripEngine
from core.evaluation.trips import measure, read_queries
from core.evaluation.trips_synthetic import synthetic_queries
from core.trips.engines import needs_a_model

DEFAULT_QUERIES = 60
MAX_QUERIES = 10_000


def bench_trips(
    ctx: Context, engine: TripEngine | None, limit: int | None, queries: str | None = None, options: str | None = None
) -> list[dict[str, object]]:
    """Without an engine, all that can run. `queries` and `options` are the text of TravelPlanner's two files."""
    if limit is not None and not 1 <= limit <= MAX_QUERIES:
        raise InvalidInput(f"The limit can be 1 to {MAX_QUERIES} queries.")
    if (queries is None) != (options is None):
        raise InvalidInput("Queries and their options belong together. Give both files, or neither.")
    has_model = ctx.model_settings(ctx.store.load().settings) is not None
    if engine and engine != "backtrack" and not has_model:
        raise needs_a_model(engine)
    if queries is None or options is None:
        cases = synthetic_queries(limit or DEFAULT_QUERIES)
    else:
        cases = read_queries(queries, options, limit)
    engines = (engine,) if engine else TRIP_ENGINES if has_model else TRIP_ENGINES[:1]
    return [measure(name, cases, trip_model(ctx, name), ctx.watch) for name in engines]
