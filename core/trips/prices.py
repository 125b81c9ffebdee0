"""Finds a plan's names in the shortlist and prices them. The agents do their own sums, so this checks theirs."""

import datetime as dt
import math
from collections.abc import Sequence
from decimal import Decimal

from core.domain.trip import Part, Place, Travel, TripDay, TripRequest
from core.domain.trip_options import SEATS, Lodging, Ride, Shortlist, TripOption
from core.trips.clock import Leg, leg_of


class Prices:
    def __init__(self, request: TripRequest, shortlist: Shortlist) -> None:
        self.request = request
        self.lodgings = {Place(v.name, v.city): v for v in shortlist.lodgings}
        self.restaurants = {Place(v.name, v.city): v for v in shortlist.restaurants}
        self.sights = {Place(v.name, v.city): v for v in shortlist.sights}
        self._shortlist = shortlist

    def legs(self, days: Sequence[TripDay]) -> list[Leg]:
        dated = zip(days, self.request.dates, strict=False)
        return [leg for day, date in dated for ride in day.rides if (leg := self._leg(*ride, date))]

    def cost(self, option: TripOption | None) -> Decimal:
        """For the whole party; of a lodging, for one night. What is not on offer has no price."""
        if option is None:
            return Decimal(0)
        people, sharing = self.request.people, 1
        if isinstance(option, Ride):
            sharing = SEATS.get(option.mode, 1)
        elif isinstance(option, Lodging):
            sharing = option.sleeps or people
        return option.price * math.ceil(people / sharing)

    def costs(self, days: Sequence[TripDay]) -> dict[Part, Decimal]:
        options: dict[Part, Sequence[TripOption | None]] = {
            "transport": [leg.ride for leg in self.legs(days)],
            "meals": [self.restaurants.get(place) for day in days for place in day.meals.values()],
            "attractions": [self.sights.get(place) for day in days for place in day.sights],
            "lodging": [self.lodgings.get(day.lodging) for day in days if day.lodging],
        }
        return {part: sum(map(self.cost, chosen), Decimal(0)) for part, chosen in options.items()}

    def unknown(self, day: TripDay, date: dt.date) -> list[str]:
        """The names of that day that the shortlist does not have."""
        places = [place for place in day.meals.values() if place not in self.restaurants]
        places += [place for place in day.sights if place not in self.sights]
        places += [day.lodging] if day.lodging and day.lodging not in self.lodgings else []
        rides = [travel.name for travel, start, end in day.rides if not self._leg(travel, start, end, date)]
        return [*rides, *(place.name for place in places)]

    def _leg(self, travel: Travel, origin: str, destination: str, date: dt.date) -> Leg | None:
        for ride in self._shortlist.rides_for(origin, destination, date):
            if (ride.mode, ride.name) == travel:
                return leg_of(ride, origin, destination, date, self.request)
        return None
