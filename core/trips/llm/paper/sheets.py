"""What each agent is told: the manager's reading, the earlier results that it needs, and its own options alone."""

import datetime as dt
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Any

from pydantic import BaseModel

from core.domain.errors import InvalidInput, ModelError
from core.domain.text import counted
from core.domain.trip import PARTS, Role, TripRequest
from core.domain.trip_options import Shortlist, Venue
from core.language.prompts import shown
from core.trips.briefing import brief
from core.trips.llm.listing import cheapest, ride_line, venues_in, way
from core.trips.llm.paper.replies import SENTENCE_CHARACTERS, Requirements
from core.trips.protocol import Hop, Stopover, hops

Results = Mapping[Role, Any]
"""Each agent's answer, in its form from `replies`."""

_MAX_RESULT_CHARACTERS = 10_000


class Sheets:
    def __init__(self, read: Requirements, shortlist: Shortlist) -> None:
        self._read = read
        try:
            self.request, self._shortlist, _ = brief(_request(read), shortlist)
        except (InvalidInput, ValueError) as fault:
            cause = fault if isinstance(fault, InvalidInput) else "Its dates are no dates."
            raise ModelError(f"The model, as the manager, misread the request. {cause}") from None

    def for_planner(self, role: Role, results: Results) -> list[str]:
        """The share comes last, because it is what changes after a backtrack."""
        lines = [self._trip(), *self._wishes(role)]
        if role == "route":
            return [*lines, *self._connections()]
        lines += self._days(results)
        if role == "budget":
            return [*lines, f"Budget: {self.request.budget}"]
        lines += self._rides(results) if role == "transport" else self._venues(role, results)
        if role in ("meals", "attractions"):
            lines.append(f"transport: {as_text(results['transport'], 'cost')}")
        return [*lines, f"Your share: {getattr(results['budget'], role) if 'budget' in results else 'no limit'}"]

    def for_aggregator(self, results: Results) -> list[str]:
        lines = [
            *self._days(results),
            *(f"{part}: {as_text(results[part], 'cost')}" for part in PARTS if part in results),
        ]
        if not self.request.nights:
            lines.append('Write both rides in one field: "RIDE, from A to B; RIDE, from B to A".')
        return lines

    def _trip(self) -> str:
        request = self.request
        where = f"{request.stops} cities in {request.region}" if request.region else request.where
        length = f"{counted(request.days, 'day')} and {counted(request.nights, 'night')} from {request.first}"
        people = counted(request.people, "traveller")
        return f"Trip: from {shown(request.origin)} to {shown(where)} and back, {length}, {people}."

    def _wishes(self, role: Role) -> list[str]:
        wishes = "" if role == "budget" else shown(getattr(self._read, role), SENTENCE_CHARACTERS)
        return [f"Wishes: {wishes}"] if wishes else []

    def _connections(self) -> Iterator[str]:
        cities = self._shortlist.cities_to_visit(self.request.nights)
        yield f"Cities: {'; '.join(shown(city) for city in cities if city != self.request.origin)}"
        ways = dict.fromkeys(way(ride.origin, ride.destination) for ride in self._shortlist.rides)
        yield f"Rides: {'; '.join(ways)}"

    def _hops(self, results: Results) -> list[Hop]:
        return hops(self.request, [Stopover(stay.city, stay.nights) for stay in results["route"].stays])

    def _days(self, results: Results) -> Iterator[str]:
        """The route agent's answer day by day, whether or not its nights add up."""
        legs, here = self._hops(results), self.request.origin
        for number in range((legs[-1].day - self.request.first).days + 1):
            today = [leg for leg in legs if (leg.day - self.request.first).days == number]
            where = ", then ".join(way(leg.origin, leg.destination) for leg in today) or shown(here)
            yield f"Day {number + 1}: {where}"
            here = today[-1].destination if today else here

    def _rides(self, results: Results) -> Iterator[str]:
        for leg in self._hops(results):
            yield f"Rides {way(leg.origin, leg.destination)}:"
            yield from [ride_line(ride) for ride in cheapest(self._shortlist.rides_for(*leg))] or ["none"]

    def _venues(self, role: Role, results: Results) -> Iterator[str]:
        tables: dict[Role, tuple[str, Sequence[Venue]]] = {
            "meals": ("Restaurants", self._shortlist.restaurants),
            "attractions": ("Attractions", self._shortlist.sights),
            "lodging": ("Lodging", self._shortlist.lodgings),
        }
        for city in dict.fromkeys(stay.city for stay in results["route"].stays):
            yield from venues_in(city, *tables[role])


def as_text(result: BaseModel, *without: str) -> str:
    return shown(result.model_dump_json(exclude=set(without)), _MAX_RESULT_CHARACTERS)


def _request(read: Requirements) -> TripRequest:
    return TripRequest(
        origin=read.origin,
        destinations=tuple(read.destinations),
        city_count=read.cities,
        first=dt.date.fromisoformat(read.first_day),
        last=dt.date.fromisoformat(read.last_day),
        people=read.people,
        budget=Decimal(read.budget) if read.budget else None,
    )
