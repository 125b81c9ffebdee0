"""The trip engines. Whichever makes a plan, the verifier checks it and the ledger prices it."""

import datetime as dt
from dataclasses import replace

from core.domain.errors import InvalidInput
from core.domain.text import counted, listed
from core.domain.trip import Remark, Trip, TripDay, TripEngine, TripRequest
from core.domain.trip_options import Shortlist
from core.domain.watch import Watch
from core.language.trips.request import read_request
from core.ports import LanguageModel
from core.trips.agents.route import RouteAgent
from core.trips.aggregator import merge
from core.trips.briefing import brief
from core.trips.prices import Prices
from core.trips.remedies import reason, remedies
from core.trips.search import Search, exact_agents
from core.trips.summary import summary
from core.trips.verifier import verify

MAX_REMARKS = 200


def plan_from_words(
    engine: TripEngine, words: str, shortlist: Shortlist, today: dt.date, model: LanguageModel | None, watch: Watch
) -> Trip:
    reading = read_request(words, shortlist, today)
    if reading.missing and model:
        from core.trips.llm.manager import fill_gaps

        reading = fill_gaps(reading, words, today, model)
    trip = run_trip_engine(engine, reading.request(), shortlist, model, watch, words, today)
    return replace(trip, warnings=(*reading.assumptions, *trip.warnings))


def run_trip_engine(
    engine: TripEngine,
    request: TripRequest,
    shortlist: Shortlist,
    model: LanguageModel | None,
    watch: Watch,
    words: str = "",
    today: dt.date | None = None,
) -> Trip:
    """A trip without clock times. A model that plans alone gets `words` if there are any; `request` only judges it."""
    given = shortlist
    request, shortlist, notes = brief(request, given)
    if engine == "backtrack":
        trip = _backtrack(request, shortlist, None, watch)
    elif model is None:
        raise needs_a_model(engine)
    elif engine == "backtrack-llm":
        trip = _backtrack(request, shortlist, model, watch)
    elif engine == "backtrack-paper":
        from core.trips.llm.paper.team import Team

        team = Team(model, watch)
        days = team.plan(words or summary(request), today or request.first, given)
        trip = _checked(request, shortlist, days, team.exchange)
    else:
        from core.trips.llm.baselines import Baseline

        baseline = Baseline(words or summary(request), request, shortlist, model, watch)
        trip = _checked(request, shortlist, baseline.plan(engine), baseline.exchange)
    exchange = (Remark("manager", summary(request)), *trip.exchange)
    return replace(trip, exchange=exchange, warnings=(*notes, *trip.warnings))


def needs_a_model(engine: TripEngine) -> InvalidInput:
    return InvalidInput(
        f"The {engine} engine needs a language model. Set one in the settings or with DAYLOOM_LLM_URL and"
        " DAYLOOM_LLM_MODEL, or use the backtrack engine."
    )


def with_times(trip: Trip, shortlist: Shortlist, watch: Watch) -> Trip:
    if not trip.days or trip.violations:
        return trip
    from core.trips.itinerary import timed

    entries, warnings = timed(trip.days, Prices(trip.request, brief(trip.request, shortlist).shortlist), watch)
    return replace(trip, itinerary=tuple(entries), warnings=(*trip.warnings, *warnings))


def _backtrack(request: TripRequest, shortlist: Shortlist, model: LanguageModel | None, watch: Watch) -> Trip:
    exact = agents = exact_agents(request, shortlist)
    if model:
        from core.trips.llm.agents import Consultant, ModelAgent

        consultant = Consultant(model, watch)
        agents = [ModelAgent(agent, consultant) for agent in exact]
    search = Search(agents, watch)
    draft = next(search.drafts(), None)
    if draft is None:
        cut_short = any(isinstance(agent, RouteAgent) and agent.cut_short for agent in exact)
        watch.step("Looking for the smallest change that gives a plan")
        why, changes = reason(search, request, cut_short), remedies(request, shortlist, watch)
        return Trip(request=request, exchange=tuple(_abridged(search.exchange)), reason=why, remedies=changes)
    if not model:
        draft = search.spend_the_rest(draft, request)
    length = counted(request.days, "day")
    merged = Remark("aggregator", f"I merged the parts into {length}, for {request.money(draft.total)}.")
    trip = _checked(request, shortlist, merge(request, draft), [*_abridged(search.exchange), merged])
    if trip.violations:
        raise AssertionError(f"The verifier rejected the trip: {trip.violations[0]}")
    unsure = [stay.name for stay in draft.lodgings if request.room and not stay.room]
    warnings = [f"The shortlist does not say what kind of room {listed(unsure)} has. Check it."] if unsure else []
    if others := [stop for stop in draft.route if dict(request.stays).get(stop.city, stop.nights) != stop.nights]:
        stays = listed([f"{counted(nights, 'night')} in {city}" for city, nights in others])
        warnings.append(f"The stays that you asked for give no plan, so it has {stays}.")
    if model:
        trip = replace(trip, decisions=consultant.asked, overruled=consultant.overruled)
        warnings += consultant.warnings()
    return replace(trip, warnings=tuple(warnings))


def _checked(request: TripRequest, shortlist: Shortlist, days: tuple[TripDay, ...], exchange: list[Remark]) -> Trip:
    faults = verify(request, shortlist, days)
    verdict = f"These constraints are broken: {listed(list(faults))}." if faults else "All thirteen constraints hold."
    return Trip(
        request=request,
        days=days,
        costs=Prices(request, shortlist).costs(days),
        exchange=(*exchange, Remark("verifier", verdict)),
        violations=tuple(f"{name.capitalize()}: {fault}" for name, fault in faults.items()),
        reason="" if days else "The model wrote a plan without days.",
    )


def _abridged(exchange: list[Remark]) -> list[Remark]:
    if len(exchange) <= MAX_REMARKS:
        return exchange
    half = MAX_REMARKS // 2
    return [*exchange[:half], Remark("manager", f"({len(exchange) - MAX_REMARKS} more turns.)"), *exchange[-half:]]
