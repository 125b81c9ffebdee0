"""Plans a trip from a request and a shortlist. Nothing is stored until the trip is applied."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from core.assistant.context import Context
from core.assistant.trips.calendar import calendar_warnings
from core.domain.errors import InvalidInput
from core.domain.resources import RESOURCES
from core.domain.text import decode
from core.domain.time import day_text
from core.domain.trip import Trip, TripEngine, TripRequest
from core.domain.trip_options import MAX_SHORTLIST_BYTES, Shortlist
from core.language.trips.request import read_request
from core.trips.engines import plan_from_words, run_trip_engine, with_times
from core.trips.shortlist.reader import read_rows, read_shortlist, too_large
from core.trips.shortlist.writer import write_rows

SAMPLE_REQUEST = (
    "Two of us want a long weekend in Prague, from Berlin, next Friday to Monday. We have €900, would rather not fly,"
    " and want a private room and some Czech food."
)


def plan_trip(ctx: Context, asked: str | TripRequest, shortlist: Shortlist, engine: TripEngine = "backtrack") -> Trip:
    """From words or from a form. A trip without days says why there is none, and what would give one."""
    ctx.watch.step("Planning the trip…")
    model = None if engine == "backtrack" else ctx.model(ctx.store.load().settings)
    if isinstance(asked, str):
        trip = plan_from_words(engine, asked, shortlist, ctx.today, model, ctx.watch)
    else:
        trip = run_trip_engine(engine, asked, shortlist, model, ctx.watch)
    trip = with_times(trip, shortlist, ctx.watch)
    return replace(trip, warnings=(*trip.warnings, *_too_late(ctx, trip), *calendar_warnings(ctx, trip)))


def _too_late(ctx: Context, trip: Trip) -> list[str]:
    first = trip.request.first
    if first < ctx.today:
        return [f"The trip starts in the past, on {day_text(first)} {first.year}."]
    if trip.itinerary and (ride := trip.rides[0]).start < ctx.clock.now().replace(tzinfo=None):
        return [f"The first ride left at {ride.start:%H:%M} today. Take it off the shortlist, or leave on another day."]
    return []


def understood(ctx: Context, words: str, rows: Sequence[Sequence[str]]) -> dict[str, object]:
    """The fields of a `TripRequest` that the words give, to fill a form with."""
    shortlist = Shortlist()
    with suppress(InvalidInput):  # it only helps to recognise cities, and may still be unfinished
        shortlist = read_rows(rows)
    return read_request(words, shortlist, ctx.today).fields


def rows_in_file(path: Path) -> list[list[str]]:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_SHORTLIST_BYTES + 1)
    except OSError as error:
        raise InvalidInput(f"Cannot read {path.name}: {error.strerror}. Choose another file.") from None
    if len(data) > MAX_SHORTLIST_BYTES:
        raise too_large()
    return write_rows(read_shortlist(decode(data)))


def sample_shortlist() -> Shortlist:
    return read_shortlist((RESOURCES / "trips" / "sample-shortlist.csv").read_text(encoding="utf-8"))
