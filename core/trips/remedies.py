"""When there is no plan: why, and the smallest changes that give one. Each is tried before it is offered."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.text import listed
from core.domain.time import ONE_DAY, day_text
from core.domain.trip import Remedy, TripRequest
from core.domain.trip_options import MODE_NAMES, Shortlist
from core.domain.watch import Watch
from core.trips.agents.budget import FrugalAgent
from core.trips.protocol import TooDear
from core.trips.search import Search, deadline, exact_agents

MAX_REMEDIES = 4
TURNS_A_TRIAL = 600


def reason(search: Search, request: TripRequest, cut_short: bool) -> str:
    if search.out_of_turns or cut_short:
        return "The search reached its limit without a plan. Name the cities, or shorten the trip or the shortlist."
    if request.budget is not None and any(isinstance(end, TooDear) for end in search.dead_ends):
        return f"No trip fits the budget of {request.money(request.budget)}."
    return search.dead_ends[0].text


def remedies(request: TripRequest, shortlist: Shortlist, watch: Watch) -> tuple[Remedy, ...]:
    """Single changes if any will do; else one with more money; else as few of the wishes as must go."""
    until = deadline()

    def works(changed: TripRequest) -> bool:
        return any(Search(exact_agents(changed, shortlist), watch, TURNS_A_TRIAL, until).drafts())

    def paid_for(texts: list[str], changed: TripRequest) -> list[Remedy]:
        agents = [FrugalAgent() if a.role == "budget" else a for a in exact_agents(changed, shortlist)]
        least = min((draft.total for draft in Search(agents, watch, until=until).drafts()), default=None)
        if least is not None and changed.budget is not None and least > changed.budget:
            texts = [*texts, f"spend {changed.money(least - changed.budget)} more"]
            changed = replace(changed, budget=least)
        return [Remedy(listed(texts), changed)] if texts and least is not None and works(changed) else []

    singles = [*_fewer_wishes(request), *_other_shapes(request)]
    found = paid_for([], request) + [change for change in singles if works(change.request)]
    if not found:
        found = [remedy for text, changed in singles for remedy in paid_for([text], changed)]
        found.sort(key=lambda remedy: remedy.request.budget or 0)
    if not found:
        texts, bare = _without_wishes(request, keep=[])
        if works(replace(bare, budget=None)):
            keep: list[str] = []
            for text in texts:
                if works(replace(_without_wishes(request, [*keep, text])[1], budget=None)):
                    keep.append(text)
            found = paid_for(*_without_wishes(request, keep))
    return tuple(found[:MAX_REMEDIES])


def _fewer_wishes(request: TripRequest) -> Iterator[Remedy]:
    for mode in request.refused:
        yield Remedy(
            f"allow {MODE_NAMES[mode]}", replace(request, refused=tuple(m for m in request.refused if m != mode))
        )
    for cuisine in request.cuisines:
        others = tuple(other for other in request.cuisines if other != cuisine)
        yield Remedy(f"do without {cuisine} food", replace(request, cuisines=others))
    if request.room:
        yield Remedy("take any kind of room", replace(request, room=None))
    for rule in request.must_allow:
        rules = tuple(other for other in request.must_allow if other != rule)
        yield Remedy(f"accept lodging that allows no {rule}", replace(request, must_allow=rules))


def _without_wishes(request: TripRequest, keep: list[str]) -> tuple[list[str], TripRequest]:
    dropped = []
    while change := next((change for change in _fewer_wishes(request) if change.text not in keep), None):
        dropped.append(change.text)
        request = change.request
    return dropped, request


def _other_shapes(request: TripRequest) -> Iterator[Remedy]:
    shapes: dict[str, dict[str, Any]] = {}
    for step in (ONE_DAY, -ONE_DAY):
        shapes[f"come home on {day_text(request.last + step)}"] = {"last": request.last + step}
        shapes[f"leave on {day_text(request.first - step)}"] = {"first": request.first - step}
    if request.stops > max(1, len(request.destinations)):
        shapes["visit one city fewer"] = {"city_count": request.stops - 1}
    for text, fields in shapes.items():
        with suppress(InvalidInput):  # too short or too long to be a trip
            yield Remedy(text, replace(request, **fields))
