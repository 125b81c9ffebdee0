"""The route agent: which cities, in which order, for how many nights."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import combinations, islice, pairwise

from core.domain.text import counted, listed
from core.domain.trip import Role, TripRequest
from core.domain.trip_options import Shortlist
from core.trips.agents.base import Specialist
from core.trips.protocol import Contribution, Draft, Feedback, Refusal, Stopover, hops

MAX_ROUTES = 20_000
MAX_ORDERS = 720
MAX_PATHS = 20_000

Route = tuple[Stopover, ...]


class RouteAgent(Specialist):
    """Offers the wished or else even stays first, and never a route that feedback has already ruled out."""

    role: Role = "route"

    def __init__(self, request: TripRequest, shortlist: Shortlist) -> None:
        super().__init__(request, shortlist)
        self.cut_short = False  # there were more routes than it looks at
        self._links = {(ride.origin, ride.destination) for ride in shortlist.rides}
        self._ruled_out = 0  # how many of the first routes; what is ruled out stays so

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        route = next(self.open_routes(refusals), None)
        return self.propose(draft, route) if route else Feedback(self._why_none())

    def propose(self, draft: Draft, route: Route) -> Contribution:
        stays = ", then ".join(
            f"{counted(nights, 'night') if nights else 'the day'} in {city}" for city, nights in route
        )
        return Contribution(replace(draft, route=route), f"From {self.request.origin}: {stays}, and home.")

    def open_routes(self, refusals: Sequence[Refusal]) -> Iterator[Route]:
        tried = {refusal.answer.route for refusal in refusals}
        nogoods = {nogood for refusal in refusals for nogood in refusal.feedback.nogoods}
        for index in range(self._ruled_out, len(self._routes)):
            route = self._routes[index]
            cities = frozenset(stop.city for stop in route)
            if route not in tried and nogoods.isdisjoint([cities, *route, *hops(self.request, route)]):
                yield route
            elif index == self._ruled_out:
                self._ruled_out += 1

    @cached_property
    def _routes(self) -> list[Route]:
        orders = list(islice(self._orders(), MAX_ORDERS + 1))
        splits = _splits(self.request.nights, self.request.stops) if orders else []
        self.cut_short |= len(orders) > MAX_ORDERS or len(orders) * len(splits) > MAX_ROUTES
        routes = islice((tuple(map(Stopover, order, split)) for split in splits for order in orders), MAX_ROUTES)
        wished = dict(self.request.stays)
        return sorted(routes, key=lambda route: sum(abs(wished.get(city, nights) - nights) for city, nights in route))

    @cached_property
    def _cities(self) -> list[str]:
        named = self.request.destinations
        others = self.shortlist.cities_to_visit(self.request.nights) if len(named) < self.request.stops else []
        return [city for city in dict.fromkeys([*named, *others]) if city != self.request.origin]

    def _orders(self) -> Iterator[tuple[str, ...]]:
        home, stops = self.request.origin, self.request.stops
        paths: list[tuple[str, ...]] = [()]
        for _ in range(MAX_PATHS):
            if not paths:
                return
            path = paths.pop()
            here = path[-1] if path else home
            if len(set(self.request.destinations) - set(path)) > stops - len(path):
                continue
            if len(path) < stops:
                paths += [(*path, c) for c in reversed(self._cities) if c not in path and self._linked(here, c)]
            elif self._linked(here, home):
                yield path
        self.cut_short = True

    def _linked(self, origin: str, destination: str) -> bool:
        return any((start, end) in self._links for start in (origin, "") for end in (destination, ""))

    def _why_none(self) -> str:
        home, stops = self.request.origin, self.request.stops
        if self._routes:
            return "No other route is left."
        if len(self._cities) < stops and self.request.nights:
            have = f"only in {listed(self._cities)}" if self._cities else "in none"
            return f"The trip is to visit {stops} of the shortlist's cities, but it has lodging {have}. Add some."
        if len(self._cities) == stops:
            origin, destination = next(
                (a, b) for a, b in pairwise([home, *self._cities, home]) if not self._linked(a, b) or b == home
            )
            return f"The shortlist has no ride from {origin} to {destination}. Add one."
        return f"The shortlist's rides make no round trip from {home} through {stops} of its cities. Add a ride."


def _splits(nights: int, stops: int) -> list[list[int]]:
    """Every way to share out the nights, the most even first."""
    cuts = combinations(range(1, nights), stops - 1)
    splits = [[end - start for start, end in pairwise((0, *cut, nights))] for cut in cuts]
    return sorted(splits, key=lambda split: sum(n * n for n in split))
