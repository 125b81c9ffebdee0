"""The transport agent: one ride for each hop, as pleasant as its share of the money allows."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from statistics import median
from typing import NamedTuple

from core.domain.text import listed
from core.domain.time import ONE_DAY, Span, day_text
from core.domain.trip import TripRequest
from core.domain.trip_options import MODE_NAMES, SEATS, Shortlist
from core.trips.agents.base import Spender
from core.trips.clock import DAY, HOUR, MEAL_HOURS, Leg, Spell, leg_of, midnight, wall_time
from core.trips.protocol import Contribution, Draft, Feedback, Hop, NoTime, Refusal, hops

# How much each of these bothers a traveller, in hours under way.
NIGHT_RIDE = 8.0
EARLY_START = 2.0
NOT_PREFERRED = 12.0
LOST_MORNING = 24.0
MEAL_IN_TOWN = -1.0
HOUR_OF_A_DAY_TRIP = -2.0  # in town, by daylight
WHOLE_BUDGET = 24.0
LONG_RIDE_HOURS = 6  # each hour beyond counts double
DAYLIGHT = Span(9 * HOUR, 19 * HOUR)

MANY_RIDES = 20  # of more, only the best are combined, though a lesser one might make a tight connection


class Journey(NamedTuple):
    cost: Decimal
    strain: float
    meals: int  # that there is time for on the travel days
    legs: tuple[Leg, ...]


class TransportAgent(Spender):
    role = "transport"
    cheapest = "The cheapest rides cost"

    def __init__(self, request: TripRequest, shortlist: Shortlist) -> None:
        super().__init__(request, shortlist)
        self._known: dict[tuple[Hop, ...], list[Journey]] = {}

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        route = tuple(hops(self.request, draft.route))
        if route not in self._known:
            if stranded := next((hop for hop in route if not self.legs_for(hop)), None):
                return self._no_ride(stranded)
            self._known[route] = self._journeys(route)
        if not (journeys := self._known[route]):
            by_car = any(leg.ride.mode == "car" for hop in route for leg in self.legs_for(hop))
            rule = "a car has to do the whole round trip, and " if by_car else ""
            return Feedback(
                f"These rides cannot be combined: {rule}each must arrive before the next leaves. Add a ride."
            )
        if not (journeys := [journey for journey in journeys if journey.meals > too_few_meals(refusals)]):
            return Feedback("No rides leave enough time in town for all the cuisines.")
        if short := self.short_of(min(journey.cost for journey in journeys), draft):
            return short
        scale = self.request.budget or self._likely_total(min(journey.cost for journey in journeys)) or 1
        affordable = (journey for journey in journeys if journey.cost <= draft.shares[self.role])
        return self.propose(draft, min(affordable, key=lambda j: j.strain + WHOLE_BUDGET * float(j.cost / scale)).legs)

    def propose(self, draft: Draft, legs: Sequence[Leg]) -> Contribution:
        cost = sum(map(self.fare, legs), Decimal(0))
        rides = listed([f"{leg.ride.name} to {leg.destination} at {wall_time(leg.span.start):%H:%M}" for leg in legs])
        return self.spend(replace(draft, legs=tuple(legs)), cost, f"{rides}, for {self.request.money(cost)}.")

    def legs_for(self, hop: Hop) -> list[Leg]:
        rides = [ride for ride in self.shortlist.rides_for(*hop) if ride.mode not in self.request.refused]
        return [leg_of(ride, *hop, self.request) for ride in rides]

    def fare(self, leg: Leg) -> Decimal:
        return leg.ride.price * math.ceil(self.request.people / SEATS.get(leg.ride.mode, 1))

    def _likely_total(self, cheapest_rides: Decimal) -> Decimal:
        """Stands in for a budget that was not given, so that a fare is weighed against the whole trip."""
        night = median([stay.price for stay in self.shortlist.lodgings] or [Decimal(0)])
        return 3 * (cheapest_rides + night * self.request.nights)

    def _no_ride(self, hop: Hop) -> Feedback:
        refused = listed(sorted({MODE_NAMES[ride.mode] for ride in self.shortlist.rides_for(*hop)}))
        lack = f"Without {refused} there is no ride" if refused else "There is no ride"
        return Feedback(f"{lack} from {hop.origin} to {hop.destination} on {day_text(hop.day)}.", nogoods=[hop])

    def _journeys(self, route: Sequence[Hop]) -> list[Journey]:
        """All that no other beats in cost, strain and time in town together."""
        journeys = [Journey(Decimal(0), 0.0, 0, ())]
        for hop, following in zip(route, [*route[1:], None], strict=True):
            steps = [self._step(leg, following) for leg in self.legs_for(hop)]
            if len(steps) > MANY_RIDES:
                steps = _unbeaten(steps, following)
            longer = (
                Journey(so_far.cost + s.cost, so_far.strain + s.strain, so_far.meals + s.meals, so_far.legs + s.legs)
                for so_far in journeys
                for s in steps
                if not so_far.legs or connects(so_far.legs[-1], s.legs[0])
            )
            journeys = _unbeaten(longer, following)
        return journeys

    def _step(self, leg: Leg, following: Hop | None) -> Journey:
        hours = leg.span.minutes / HOUR
        meals = meals_around(leg, self.request.origin)
        strain = leg.door_to_door.minutes / HOUR + max(0, hours - LONG_RIDE_HOURS) + MEAL_IN_TOWN * meals
        strain += NIGHT_RIDE * leg.overnight + EARLY_START * (leg.door_to_door.start - midnight(leg.day) < 6 * HOUR)
        strain += NOT_PREFERRED * bool(self.request.preferred and leg.ride.mode not in self.request.preferred)
        if not self.request.nights:
            strain += HOUR_OF_A_DAY_TRIP * _daylight_left(leg, outward=following is not None) / HOUR
        elif following:
            morning = Spell(leg.day + ONE_DAY, "", Span(leg.door_to_door.end, leg.span.end + 2 * DAY), False)
            strain += LOST_MORNING * (not morning.allows(MEAL_HOURS["breakfast"]))
        return Journey(self.fare(leg), strain, meals, (leg,))


def too_few_meals(refusals: Sequence[Refusal]) -> int:
    return max((r.feedback.meals for r in refusals if isinstance(r.feedback, NoTime)), default=-1)


def connects(earlier: Leg, later: Leg) -> bool:
    """A car has to come home too, so it mixes with no other ride."""
    same_means = (earlier.ride.mode == "car") == (later.ride.mode == "car")
    return same_means and earlier.door_to_door.end <= later.door_to_door.start


def meals_around(leg: Leg, home: str) -> int:
    """How many meals away from home fit on the day of this ride."""
    start, away = midnight(leg.day), leg.door_to_door
    sides = {leg.origin: Span(start, away.start), leg.destination: Span(away.end, start + DAY)}
    in_town = [Spell(leg.day, city, span, True) for city, span in sides.items() if city != home]
    return sum(any(spell.allows(hours) for spell in in_town) for hours in MEAL_HOURS.values())


def _daylight_left(leg: Leg, outward: bool) -> int:
    """The minutes of daylight that this ride of a day trip leaves in town."""
    start, end = (minute - midnight(leg.day) for minute in leg.door_to_door)
    return min(DAYLIGHT.minutes, max(0, DAYLIGHT.end - end if outward else start - DAYLIGHT.start))


def _unbeaten(journeys: Iterable[Journey], following: Hop | None) -> list[Journey]:
    """Compares only journeys that can go on in the same ways."""
    in_time = midnight(following.day) - 2 * HOUR if following else math.inf  # for whichever ride comes next
    kept: list[Journey] = []
    least_strain: dict[tuple[bool, float, int], float] = {}
    for journey in sorted(journeys, key=lambda j: (j.cost, j.strain)):
        last = journey.legs[-1]
        delay = max(0, last.door_to_door.end - in_time)
        kind = (last.ride.mode == "car", delay, journey.meals)
        if journey.strain < least_strain.get(kind, math.inf):
            least_strain[kind] = journey.strain
            kept.append(journey)
    return kept
