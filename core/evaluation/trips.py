"""TravelPlanner's five rates. A plan is judged by what the query meant, not by what the manager read."""

import datetime as dt
import json
import time
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median
from typing import Any, NamedTuple

from core.domain.errors import InvalidInput, ModelError
from core.domain.trip import Trip, TripDay, TripEngine, TripRequest
from core.domain.trip_options import Mode, Shortlist
from core.domain.watch import Watch
from core.evaluation.failures import failure_notes
from core.ports import LanguageModel
from core.trips.briefing import brief
from core.trips.engines import plan_from_words
from core.trips.shortlist.reader import read_shortlist
from core.trips.verifier import COMMONSENSE, verify

_REFUSALS: dict[str, Mode] = {"no flight": "flight", "no self-driving": "car"}


class Query(NamedTuple):
    words: str
    shortlist: Shortlist
    meant: TripRequest


class Score(NamedTuple):
    commonsense: list[bool]
    hard: list[bool]  # of the constraints that the query has


def measure(
    engine: TripEngine, queries: Sequence[Query], model: LanguageModel | None, watch: Watch, notes: list[str]
) -> dict[str, object]:
    """A query without a plan fails every constraint. `notes` gets the causes of the model's failures."""
    trips, seconds, failures, calls_before = [], [], [], model.calls if model else 0
    for number, query in enumerate(queries, 1):
        watch.step(f"{engine}: query {number} of {len(queries)}")
        began, trip = time.perf_counter(), Trip(request=query.meant)
        try:
            trip = plan_from_words(engine, query.words, query.shortlist, query.meant.first, model, watch)
        except (InvalidInput, ModelError) as error:
            trip = replace(trip, reason=str(error))
            failures += [str(error)] if isinstance(error, ModelError) else []
        seconds.append(time.perf_counter() - began)
        trips.append(trip)
        outcome = trip.reason or " ".join(trip.violations) or "The verifier found no fault."
        watch.step(f"{engine}: query {number} took {seconds[-1]:.0f} s. {outcome}")
    notes += failure_notes(engine, failures, f"{len(queries)} queries")
    scores = [score(query, trip.days) for query, trip in zip(queries, trips, strict=True)]
    decisions = sum(trip.decisions for trip in trips)
    return {
        "engine": engine,
        "queries": len(queries),
        "delivered": sum(bool(trip.days) for trip in trips),
        "commonsense_micro": _percent([holds for s in scores for holds in s.commonsense]),
        "commonsense_macro": _percent([all(s.commonsense) for s in scores]),
        "hard_micro": _percent([holds for s in scores for holds in s.hard]),
        "hard_macro": _percent([all(s.hard) for s in scores]),
        "final": _percent([all(s.commonsense + s.hard) for s in scores]),
        "median_ms": round(1000 * median(seconds), 1),
        "model_calls": model.calls - calls_before if model else 0,
        "overruled": round(100 * sum(trip.overruled for trip in trips) / decisions, 1) if decisions else None,
        "failures": len(failures),
        "model": model.name if model else None,
    }


def score(query: Query, days: Sequence[TripDay]) -> Score:
    """The hard constraints count only in a plan that is complete and invents nothing."""
    meant, shortlist, _ = brief(query.meant, query.shortlist)
    faults = verify(meant, shortlist, days)
    asked = {
        "budget": True,
        "house rule": meant.must_allow,
        "room type": meant.room,
        "cuisine": meant.cuisines,
        "transportation": meant.refused,
    }
    sound = faults.keys().isdisjoint(COMMONSENSE[:2])
    return Score(
        [bool(days) and name not in faults for name in COMMONSENSE],
        [sound and name not in faults for name, wish in asked.items() if wish],
    )


def read_queries(queries: str, options: str, limit: int | None) -> list[Query]:
    """TravelPlanner's two JSON Lines files. A query's `idx`, else its position, is its line among the options."""
    lines, shortlists = ([line for line in text.split("\n") if line.strip()] for text in (queries, options))
    found = []
    for number, line in enumerate(lines[:limit], 1):
        try:
            row = json.loads(line)
            words, meant, shortlist = str(row["query"]), _meant(row), shortlists[row.get("idx", number) - 1]
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError):
            raise InvalidInput(
                f"Query {number} cannot be used. It needs query, org, dest, date, people_number, budget and"
                " visiting_city_number, as in TravelPlanner, and a line in the options file."
            ) from None
        found.append(Query(words, read_shortlist(shortlist), meant))
    if not found:
        raise InvalidInput("The file has no queries. Give one a line.")
    return found


def _meant(row: dict[str, Any]) -> TripRequest:
    wishes, cities = row.get("local_constraint") or {}, int(row["visiting_city_number"])
    request = TripRequest(
        origin=row["org"],
        region=row["dest"],
        first=dt.date.fromisoformat(row["date"][0]),
        last=dt.date.fromisoformat(row["date"][-1]),
        city_count=cities,
        people=int(row["people_number"]),
        budget=Decimal(row["budget"]),
        room=(wishes.get("room type") or "").removesuffix(" room") or None,  # type: ignore[arg-type]
        must_allow=(wishes["house rule"],) if wishes.get("house rule") else (),
        cuisines=tuple(wishes.get("cuisine") or ()),
        refused=(_REFUSALS[wishes["transportation"]],) if wishes.get("transportation") else (),
    )
    return request if cities > 1 else replace(request, region="", destinations=(row["dest"],))


def _percent(flags: Sequence[bool]) -> float:
    return round(100 * sum(flags) / len(flags), 1)
