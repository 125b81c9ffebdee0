"""`dayloom bench`: the two papers' tables."""

import sys
from argparse import Namespace
from collections.abc import Mapping, Sequence
from dataclasses import replace

from core.assistant import api
from core.assistant.api import Context
from core.domain.settings import ENGINES
from core.domain.trip import TRIP_ENGINES
from core.domain.watch import Watch
from ui.cli.output import Commands, Output, read_text

_MAX_FILE_BYTES = 50_000_000
_DAY_LEGEND = (
    "In percent. CO: events covered. NO: events that overlap no other. DC, OC, SEC: duration, order and start/end\n"
    "constraints met. odd: lengths and starts that defy common sense, so lower is better."
)


def register(commands: Commands) -> None:
    bench = commands.group("bench", "measure the engines as their papers do")
    days = bench.add("days", "correctness and common sense of the day engines, on synthetic users", _days)
    days.set_defaults(stores_nothing=True)
    days.add_argument("--engine", choices=ENGINES, help="only this one, instead of all that can run")
    days.add_argument("--limit", type=int, metavar="N", help="the number of users (100)")
    trips = bench.add("trips", "pass rates of the trip engines", _trips)
    trips.set_defaults(stores_nothing=True)
    trips.add_argument("--engine", choices=TRIP_ENGINES, help="only this one, instead of all that can run")
    trips.add_argument("--limit", type=int, metavar="N", help="the number of queries")
    trips.add_argument("--queries", metavar="FILE", help="queries as JSON Lines, instead of synthetic ones")
    trips.add_argument("--options", metavar="FILE", help="the options for those queries, as JSON Lines")


def _days(ctx: Context, args: Namespace) -> Output:
    table = api.bench_days(_with_progress(ctx), args.engine, args.limit)
    return Output(f"{_table(table.rows)}\n\n{_DAY_LEGEND}", table.rows, table.notes)


def _trips(ctx: Context, args: Namespace) -> Output:
    queries, options = (read_text(name, _MAX_FILE_BYTES) if name else None for name in (args.queries, args.options))
    table = api.bench_trips(_with_progress(ctx), args.engine, args.limit, queries, options)
    return Output(_table(table.rows), table.rows, table.notes)


def _with_progress(ctx: Context) -> Context:
    """A local model takes minutes, so each step is shown."""
    if not ctx.model_settings(ctx.state.settings):
        return ctx
    return replace(ctx, watch=Watch(lambda step: print(step, file=sys.stderr)))


def _table(rows: Sequence[Mapping[str, object]]) -> str:
    names = list(dict.fromkeys(name for row in rows for name in row))
    lines = [[name.replace("_", " ") for name in names], *([_cell(row.get(name)) for name in names] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    return "\n".join(
        "  ".join([line[0].ljust(widths[0]), *map(str.rjust, line[1:], widths[1:])]).rstrip() for line in lines
    )


def _cell(value: object) -> str:
    return "-" if value is None else f"{value:.1f}" if isinstance(value, float) else str(value)
