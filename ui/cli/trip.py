"""`dayloom trip`: plans a trip from a request and a shortlist, or cancels one."""

from argparse import Namespace
from collections.abc import Iterator

from core.assistant import api
from core.assistant.api import Context
from core.domain.errors import InvalidInput
from core.domain.time import day_text
from core.domain.trip import TRIP_ENGINES, Trip
from core.domain.trip_options import MAX_SHORTLIST_BYTES
from ui.cli.output import Commands, Output, read_text

_ENGINE_HELP = (
    "backtrack: exact agents, no model. backtrack-llm: exact agents that let the model pick, and overrule it."
    " backtrack-paper: the model is every agent. direct, cot, react: the model writes the whole plan"
)


def register(commands: Commands) -> None:
    trip = commands.add("trip", "plan a trip from your shortlist", _trip)
    trip.add_argument("text", metavar="TEXT", help='such as "from Berlin to Prague, 14 to 16 May, two people, €900"')
    action = trip.add_mutually_exclusive_group(required=True)
    action.add_argument("--options", metavar="FILE", help="CSV or TravelPlanner JSON; or: sample")
    action.add_argument("--cancel", action="store_true", help="take a trip off the calendar; TEXT is its city or day")
    trip.add_argument("--engine", choices=TRIP_ENGINES, default="backtrack", help=_ENGINE_HELP)
    trip.add_argument("--write", action="store_true", help="put the trip on the calendar, as one undo step")
    trip.add_argument("--explain", action="store_true", help="also show the agents' exchange")


def _trip(ctx: Context, args: Namespace) -> Output:
    return _cancel(ctx, args.text) if args.cancel else _plan(ctx, args)


def _cancel(ctx: Context, name: str) -> Output:
    trip, warnings = api.cancel_trip(ctx, name)
    return Output(f"Cancelled: {trip.title}. Its days are planned as usual again.", {"cancelled": trip.id}, warnings)


def _plan(ctx: Context, args: Namespace) -> Output:
    own = args.options != "sample"
    shortlist = api.read_shortlist(read_text(args.options, MAX_SHORTLIST_BYTES)) if own else api.sample_shortlist()
    trip = api.plan_trip(ctx, args.text, shortlist, args.engine)
    exchange = ["", *map(str, trip.exchange)] if args.explain else []
    if not trip.days:
        raise InvalidInput("\n".join([trip.advice, *exchange]))
    warnings = [*trip.warnings, *trip.violations, *(api.apply_trip(ctx, trip) if args.write else [])]
    cancel = f"dayloom trip --cancel {trip.request.first}"
    written = ["", f"It is on the calendar. `dayloom undo` takes it back, or later `{cancel}`."] if args.write else []
    return Output(
        "\n".join([*_lines(trip), *exchange, *written]), {"plan": api.write_plan(trip.days), **_data(trip)}, warnings
    )


def _lines(trip: Trip) -> Iterator[str]:
    money = trip.request.money
    yield from (trip.title, trip.exchange[0].text)
    for day, (date, entries) in zip(trip.days, trip.schedule.items(), strict=False):
        yield f"\n{day_text(date)}  {day.where}"
        for entry in entries:
            yield f"  {entry.when:<14} {entry.title}{f'  ({money(entry.cost)})' if entry.cost else ''}"
        yield from (f"  {name}" for name in day.names if not trip.itinerary)
        if trip.itinerary and not entries:
            yield "  Nothing is planned."
    yield "\n" + ", ".join(f"{part.capitalize()} {money(cost)}" for part, cost in trip.costs.items())
    yield f"Total: {trip.balance}"


def _data(trip: Trip) -> dict[str, object]:
    request = trip.request
    return {
        "itinerary": [
            {
                "kind": entry.part,
                "title": entry.title,
                "city": entry.city,
                "local_start": entry.start.isoformat(timespec="minutes"),
                "local_end": entry.end.isoformat(timespec="minutes"),
                "cost": float(entry.cost),
            }
            for entry in trip.itinerary
        ],
        "costs": {part: float(cost) for part, cost in trip.costs.items()},
        "total": float(trip.total),
        "budget": None if request.budget is None else float(request.budget),
        "currency": request.currency,
        "people": request.people,
        "exchange": [str(remark) for remark in trip.exchange],
        "warnings": list(trip.warnings),
        "violations": list(trip.violations),
    }
