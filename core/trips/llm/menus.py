"""What each agent lets the model choose from, and how the choice becomes its answer or is turned down.

The exact agent's own picks are always on the menu, so a choice that passes the checks exists.
"""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any, NamedTuple, TypeVar

from core.domain.text import listed
from core.domain.time import day_text, length_text
from core.domain.trip import PARTS, Role
from core.domain.trip_options import Lodging, Restaurant, Venue
from core.language.prompts import shown
from core.trips.agents.attractions import AttractionsAgent, has_time
from core.trips.agents.budget import BudgetAgent, known_needs
from core.trips.agents.lodging import LodgingAgent
from core.trips.agents.meals import MealsAgent
from core.trips.agents.route import RouteAgent
from core.trips.agents.transport import TransportAgent, connects, meals_around, too_few_meals
from core.trips.clock import Leg, wall_time
from core.trips.protocol import Contribution, Draft, Refusal, hops

T = TypeVar("T")
V = TypeVar("V", bound=Venue)

ALTERNATIVES = 4  # besides the exact agent's picks; small models read slowly


class Menu(NamedTuple):
    task: str
    lines: Mapping[Any, str]  # every option, described
    questions: Mapping[str, Sequence[Any] | None]  # the options for each field of the reply; None: an amount
    build: Callable[[list[Any]], Contribution | str]  # from one value a question; a text says what is wrong


def _route(agent: RouteAgent, draft: Draft, refusals: Sequence[Refusal]) -> Menu:
    routes = list(islice(agent.open_routes(refusals), ALTERNATIVES + 1))
    lines = {route: ", ".join(f"{shown(city)} {nights} nights" for city, nights in route) for route in routes}
    return Menu("Choose the route.", lines, {"route": routes}, lambda picks: agent.propose(draft, picks[0]))


def _budget(agent: BudgetAgent, draft: Draft, refusals: Sequence[Refusal]) -> Menu:
    request, needs = agent.request, known_needs(refusals)
    budget = request.budget or Decimal(0)

    def build(amounts: list[int]) -> Contribution | str:
        shares = dict(zip(PARTS, map(Decimal, amounts), strict=True))
        if sum(amounts) > budget:
            return f"That adds up to {sum(amounts)}, more than {budget:.0f}."
        if low := [f"{part} needs at least {needs[part]:.0f}" for part in PARTS if shares[part] < needs[part]]:
            return f"{listed(low).capitalize()}."
        return agent.propose(draft, shares)

    task = f"Split {budget:.0f} for {request.people} people and {request.days} days."
    task += "".join(f" {part.capitalize()} needs at least {need:.0f}." for part, need in needs.items() if need)
    return Menu(task, {}, dict.fromkeys(PARTS) if budget else {}, build)


def _transport(agent: TransportAgent, draft: Draft, refusals: Sequence[Refusal]) -> Menu:
    def build(legs: list[Leg]) -> Contribution | str:
        if not all(connects(*pair) for pair in pairwise(legs)):
            return "Drive all the way or not at all, and arrive before the next ride leaves."
        if sum(meals_around(leg, agent.request.origin) for leg in legs) <= too_few_meals(refusals):
            return "Those rides leave too little time in town."
        return agent.propose(draft, legs)

    questions = {
        f"ride_{n}": _offered([picked], agent.legs_for(hop), agent.fare)
        for n, (hop, picked) in enumerate(zip(hops(agent.request, draft.route), draft.legs, strict=True), 1)
    }
    lines = {
        leg: f"{leg.ride.mode} to {shown(leg.destination)}, {wall_time(leg.span.start):%H:%M}, "
        f"{length_text(leg.span.minutes)}, costs {agent.fare(leg):.0f}"
        for legs in questions.values()
        for leg in legs
    }
    return Menu("Choose the rides. A car must do all of them or none.", lines, questions, build)


def _meals(agent: MealsAgent, draft: Draft, _: Sequence[Refusal]) -> Menu:
    def build(restaurants: list[Restaurant]) -> Contribution | str:
        if len(set(restaurants)) < len(restaurants):
            return "Use each restaurant only once."
        if missing := agent.unserved(restaurants):
            return f"No meal is {listed(missing)}."
        sittings = [s._replace(restaurant=r) for s, r in zip(draft.sittings, restaurants, strict=True)]
        return agent.propose(draft, sittings)

    by_city = _by_city([sitting.restaurant for sitting in draft.sittings], agent.shortlist.restaurants)
    questions = {
        f"{s.meal}_{(s.spell.day - agent.request.first).days + 1}": by_city[s.spell.city] for s in draft.sittings
    }
    wanted = agent.request.cuisines
    lines = {
        r: ", ".join(
            [_described(r, r.price * agent.request.people), *(c for c in wanted if c not in agent.unserved([r]))]
        )
        for restaurants in by_city.values()
        for r in restaurants
    }
    task = f"Choose a different restaurant for each meal.{f' Include {shown(listed(wanted))}.' if wanted else ''}"
    return Menu(task, lines, questions, build)


def _attractions(agent: AttractionsAgent, draft: Draft, _: Sequence[Refusal]) -> Menu:
    def build(sights: list[Any]) -> Contribution | str:
        visits = [visit._replace(sight=sight) for visit, sight in zip(draft.visits, sights, strict=True)]
        if len(set(sights)) < len(sights):
            return "Use each sight only once."
        for spell in dict.fromkeys(visit.spell for visit in visits):
            if not has_time(draft, spell, [visit.sight for visit in visits if visit.spell == spell]):
                return f"The sights of {day_text(spell.day)} take too long."
        return agent.propose(draft, visits)

    by_city = _by_city([visit.sight for visit in draft.visits], agent.shortlist.sights)
    questions = {f"sight_{n}": by_city[visit.spell.city] for n, visit in enumerate(draft.visits, 1)}
    lines = {s: _described(s, s.price * agent.request.people) for sights in by_city.values() for s in sights}
    return Menu("Choose a different sight for each visit.", lines, questions, build)


def _lodging(agent: LodgingAgent, draft: Draft, _: Sequence[Refusal]) -> Menu:
    questions: dict[str, list[Lodging]] = {}
    lines: dict[Lodging, str] = {}
    for n, (stop, picked) in enumerate(zip(draft.route, draft.lodgings, strict=False), 1):  # a day trip has none
        bills = {stay: agent.bill(stay, stop) for stay in agent.open_to(stop)}
        questions[f"stay_{n}"] = offered = _offered([picked], list(bills), bills.__getitem__)
        lines |= {stay: _described(stay, bills[stay]) for stay in offered}
    return Menu("Choose the lodging for each stay.", lines, questions, lambda stays: agent.propose(draft, stays))


# Each is given the draft that holds the exact agent's own answer.
MENUS: dict[Role, Callable[[Any, Draft, Sequence[Refusal]], Menu]] = {
    "route": _route,
    "budget": _budget,
    "transport": _transport,
    "meals": _meals,
    "attractions": _attractions,
    "lodging": _lodging,
}


def _offered(picks: Sequence[T], others: Sequence[T], cost: Callable[[T], Decimal]) -> list[T]:
    """By cost, so that the order does not give the picks away."""
    cheapest = sorted((other for other in others if other not in picks), key=cost)[:ALTERNATIVES]
    return sorted([*picks, *cheapest], key=cost)


def _by_city(picks: Sequence[V], venues: Sequence[V]) -> dict[str, list[V]]:
    return {
        city: _offered([v for v in picks if v.city == city], [v for v in venues if v.city == city], lambda v: v.price)
        for city in dict.fromkeys(pick.city for pick in picks)
    }


def _described(venue: Venue, cost: Decimal) -> str:
    stars = f", {venue.rating:g} stars" if venue.rating else ""
    return f"{shown(venue.name)[:32]}{stars}{f', costs {cost:.0f}' if cost else ''}"
