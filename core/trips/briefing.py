"""Fits a request and a shortlist to each other, so that the agents get both in the same terms."""

import re
from dataclasses import replace
from typing import NamedTuple, TypeVar

from core.domain.errors import InvalidInput
from core.domain.text import listed
from core.domain.trip import MAX_CITIES, TripRequest
from core.domain.trip_options import Ride, Shortlist, Venue
from core.language.trips.gazetteer import is_region, known_city, place_key
from core.language.values.money import same_currency

V = TypeVar("V", bound=Venue)


class Briefing(NamedTuple):
    request: TripRequest
    shortlist: Shortlist
    notes: list[str]


def brief(request: TripRequest, shortlist: Shortlist) -> Briefing:
    if not shortlist.rides:
        raise InvalidInput("A trip needs a ride. Add a ride to the shortlist.")
    if request.nights and not shortlist.lodgings:
        raise InvalidInput("The nights need a lodging. Add a lodging (at a price of 0 if it is free) to the shortlist.")
    if not same_currency(request.currency, shortlist.currency):
        raise InvalidInput(
            f"The budget is in {request.currency} and the shortlist in {shortlist.currency}. Dayloom knows no exchange"
            " rates, so give both in one currency."
        )
    request = _in_its_terms(request, shortlist)
    shortlist = _with_cities(shortlist, request)
    notes = []
    if request.region:
        most = min(len(_on_offer(request, shortlist)), request.nights, MAX_CITIES)
        request = replace(request, city_count=request.city_count or max(1, most))
    avoided = set(map(str.casefold, request.avoided_cuisines))
    liked = tuple(r for r in shortlist.restaurants if avoided.isdisjoint(map(str.casefold, r.cuisines)))
    if request.cuisines and not any(restaurant.cuisines for restaurant in liked):
        notes.append(f"The shortlist names no cuisines, so I cannot promise {listed(request.cuisines)} food.")
        request = replace(request, cuisines=())
    return Briefing(request, replace(shortlist, restaurants=liked), notes)


def _on_offer(request: TripRequest, shortlist: Shortlist) -> list[str]:
    return [city for city in shortlist.cities_to_visit(request.nights) if city != request.origin]


def _in_its_terms(request: TripRequest, shortlist: Shortlist) -> TripRequest:
    cities = tuple(dict.fromkeys(known_city(city, shortlist) or city for city in request.destinations))
    region = request.region
    if len(cities) == 1 and cities[0] not in shortlist.cities and (request.stops > 1 or is_region(cities[0])):
        region, cities = cities[0], ()
    if not cities and not shortlist.cities_to_visit(request.nights):
        cities, region = (region,), ""
    origin = known_city(request.origin, shortlist) or request.origin
    currency = shortlist.currency or request.currency
    return replace(request, origin=origin, destinations=cities, region=region, currency=currency)


def _with_cities(shortlist: Shortlist, request: TripRequest) -> Shortlist:
    """An option without a city is at the destination, and a "train home" or "Berlin-Prague" goes only that way."""
    cities = request.destinations or _on_offer(request, shortlist)

    def placed(venues: tuple[V, ...]) -> tuple[V, ...]:
        if (stray := next((v for v in venues if not v.city), None)) and (len(cities) != 1 or request.stops > 1):
            raise InvalidInput(f'The trip has several cities. Say in the shortlist which one "{stray.name}" is in.')
        return tuple(
            {(v.name, v.city or cities[0]): v if v.city else replace(v, city=cities[0]) for v in venues}.values()
        )

    def directed(ride: Ride) -> Ride:
        if ride.origin or ride.destination or len(shortlist.rides) == 1:
            return ride
        name = f" {place_key(ride.name)} "
        places = {city: name.find(f" {place_key(city)} ") for city in (request.origin, *cities)}
        if len(ends := sorted((city for city, at in places.items() if at >= 0), key=places.__getitem__)) == 2:
            return replace(ride, origin=ends[0], destination=ends[1])
        if re.search(r"\b(?:home|back|return|inbound)\b", ride.name, re.IGNORECASE):
            return replace(ride, destination=request.origin)
        outward = re.search(r"\b(?:out|outbound|outward|there)\b", ride.name, re.IGNORECASE)
        return replace(ride, origin=request.origin) if outward else ride

    return replace(
        shortlist,
        rides=tuple(map(directed, shortlist.rides)),
        lodgings=placed(shortlist.lodgings),
        restaurants=placed(shortlist.restaurants),
        sights=placed(shortlist.sights),
    )
