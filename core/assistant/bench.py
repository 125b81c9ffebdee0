"""The two papers' tables, with the user's model."""

from core.assistant.context import Context
from core.domain.settings import Engine
from core.domain.trip import TripEngine
from core.evaluation.bench import Table, day_table, trip_table


def bench_days(ctx: Context, engine: Engine | None, limit: int | None) -> Table:
    return day_table(engine, limit, ctx.model(ctx.store.load().settings), ctx.watch)


def bench_trips(
    ctx: Context, engine: TripEngine | None, limit: int | None, queries: str | None = None, options: str | None = None
) -> Table:
    return trip_table(engine, limit, queries, options, ctx.model(ctx.store.load().settings), ctx.watch)
