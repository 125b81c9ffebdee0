"""Checks a plan against TravelPlanner's thirteen constraints. It uses nothing of the agents."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise

from core.domain.trip import MEALS, ROOM_NAMES, Place, TripDay, TripRequest
from core.domain.trip_options import MODE_NAMES, Shortlist
from core.trips.clock import HOUR, midnight
from core.trips.prices import Prices

COMMONSENSE = (
    "within sandbox",
    "complete information",
    "within current city",
    "reasonable city route",
    "diverse restaurants",
    "diverse attractions",
    "non-conflicting transportation",
    "minimum nights stay",
)
HARD = ("budget", "house rule", "room type", "cuisine", "transportation")
DAY_BEGINS = 7 * HOUR


def verify(request: TripRequest, shortlist: Shortlist, days: Sequence[TripDay]) -> dict[str, str]:
    """The first fault of each broken constraint, in words."""
    checks = _Checks(request, shortlist, days)
    faults = {name: getattr(checks, name.replace(" ", "_").replace("-", "_"))() for name in (*COMMONSENSE, *HARD)}
    return {name: fault for name, found in faults.items() if (fault := next(found, None))}


class _Checks:
    """One method a constraint, named after it. Each yields its faults."""

    def __init__(self, request: TripRequest, shortlist: Shortlist, days: Sequence[TripDay]) -> None:
        self.request, self.days = request, days
        self.prices = Prices(request, shortlist)
        self.meals = [place for day in days for place in day.meals.values()]
        self.sights = [place for day in days for place in day.sights]
        self.modes = {travel.mode for day in days for travel, _, _ in day.rides}
        self.nights = [self.prices.lodgings[day.lodging] for day in days if day.lodging in self.prices.lodgings]
        self.route = [city for city, _ in groupby(city for day in days for city in day.cities)]

    def within_sandbox(self) -> Iterator[str]:
        for day, date in zip(self.days, self.request.dates, strict=False):
            yield from (f'"{name}" is not among the options.' for name in self.prices.unknown(day, date))

    def complete_information(self) -> Iterator[str]:
        """A whole day may lack a meal or a sight only once the shortlist has none left in that city."""
        request, visited = self.request, set(self.route) - {self.request.origin}
        if len(self.days) != request.days:
            yield f"The plan has {len(self.days)} days, not {request.days}."
        if len(visited) != request.stops or not visited.issuperset(request.destinations):
            yield "The plan does not visit the cities that were asked for."
        spare_meals = {place.city for place in self.prices.restaurants.keys() - self.meals}
        spare_sights = {place.city for place in self.prices.sights.keys() - self.sights}
        legs = self.prices.legs(self.days)
        for number, (day, date) in enumerate(zip(self.days, request.dates, strict=False), 1):
            if not day.lodging and number < len(self.days):
                yield f"Day {number} has no lodging."
            if day.origin != day.city:
                if not day.travel:
                    yield f"Day {number} has no ride."
            elif not any(leg.day < date and leg.span.end > midnight(date) + DAY_BEGINS for leg in legs):
                if len(day.meals) < len(MEALS) and day.city in spare_meals:
                    yield f"Day {number} lacks a meal."
                if not day.sights and day.city in spare_sights:
                    yield f"Day {number} has no sight."

    def within_current_city(self) -> Iterator[str]:
        for number, day in enumerate(self.days, 1):
            strays = [p for p in (*day.meals.values(), *day.sights) if p.city not in (day.origin, day.city)]
            strays += [day.lodging] if day.lodging and day.lodging.city != day.city else []
            yield from (f'"{place.name}" is in the wrong city for day {number}.' for place in strays)

    def reasonable_city_route(self) -> Iterator[str]:
        if len(self.route) < 3 or not self.route[0] == self.route[-1] == self.request.origin:
            yield f"The route is no round trip from {self.request.origin}."
        yield from (f"{city} is visited twice." for city, times in Counter(self.route[1:]).items() if times > 1)
        if any(today.cities[-1] != tomorrow.origin for today, tomorrow in pairwise(self.days)):
            yield "A day begins somewhere else than where the day before ended."

    def diverse_restaurants(self) -> Iterator[str]:
        return _repeats(self.meals)

    def diverse_attractions(self) -> Iterator[str]:
        return _repeats(self.sights)

    def non_conflicting_transportation(self) -> Iterator[str]:
        if not self.days or not self.days[0].travel:
            yield "The first day has no ride."
        if "car" in self.modes and len(self.modes) > 1:
            yield "Driving is mixed with other rides."

    def minimum_nights_stay(self) -> Iterator[str]:
        for stay, nights in groupby(self.nights):
            if len(list(nights)) < stay.min_nights:
                yield f'"{stay.name}" asks for at least {stay.min_nights} nights.'

    def budget(self) -> Iterator[str]:
        total, budget = sum(self.prices.costs(self.days).values()), self.request.budget
        if budget is not None and total > budget:
            yield f"The plan is {self.request.money(total - budget)} over the budget."

    def house_rule(self) -> Iterator[str]:
        for stay in self.nights:
            yield from (f'"{stay.name}" allows no {rule}.' for rule in self.request.must_allow if rule in stay.forbids)

    def room_type(self) -> Iterator[str]:
        if wish := self.request.room:
            fine = (None, "entire", "private") if wish == "not shared" else (None, wish)
            wrong = (stay for stay in self.nights if stay.room not in fine)
            yield from (f'You asked for {ROOM_NAMES[wish]}, but "{stay.name}" is {stay.room}.' for stay in wrong)

    def cuisine(self) -> Iterator[str]:
        known = self.prices.restaurants
        eaten = [cuisine.casefold() for place in self.meals if place in known for cuisine in known[place].cuisines]
        for wanted in self.request.cuisines:
            if not any(wanted.casefold() in cuisine for cuisine in eaten):
                yield f"No meal is {wanted}."

    def transportation(self) -> Iterator[str]:
        return (f"You refused {MODE_NAMES[mode]}." for mode in self.request.refused if mode in self.modes)


def _repeats(places: Iterable[Place]) -> Iterator[str]:
    return (f'"{place.name}" appears more than once.' for place, times in Counter(places).items() if times > 1)
