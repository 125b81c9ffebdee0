"""The shortlist's options as a model reads them: one short line each."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from core.domain.trip import Travel
from core.domain.trip_options import Lodging, Restaurant, Ride, Shortlist, Sight, Venue
from core.language.prompts import shown
from core.trips.benchmark_format import travel_text

T = TypeVar("T", bound=Venue | Ride)

LISTED = 12  # the cheapest of each kind in each city, so that a week's options fit a small model's context


def all_options(shortlist: Shortlist) -> Iterator[str]:
    for origin, destination in dict.fromkeys((ride.origin, ride.destination) for ride in shortlist.rides):
        yield f"Rides {way(origin, destination)}:"
        for ride in cheapest([r for r in shortlist.rides if (r.origin, r.destination) == (origin, destination)]):
            yield f"{ride_line(ride)}{f'; {ride.date}' if ride.date else ''}"
    tables: dict[str, Sequence[Venue]] = {
        "Lodging": shortlist.lodgings,
        "Restaurants": shortlist.restaurants,
        "Attractions": shortlist.sights,
    }
    for title, venues in tables.items():
        for city in dict.fromkeys(venue.city for venue in venues):
            yield from venues_in(city, title, venues)


def venues_in(city: str, title: str, venues: Sequence[Venue]) -> list[str]:
    lines = [_venue_line(venue) for venue in cheapest([venue for venue in venues if venue.city == city])]
    return [f"{title} in {shown(city)}:", *(lines or ["none"])]


def way(origin: str, destination: str) -> str:
    return f"from {shown(origin) or 'anywhere'} to {shown(destination) or 'anywhere'}"


def ride_line(ride: Ride) -> str:
    return f"{shown(travel_text(Travel(ride.mode, ride.name)))}; {ride.price:.0f}"


def cheapest(options: Sequence[T]) -> list[T]:
    return sorted(options, key=lambda option: option.price)[:LISTED]


def _venue_line(venue: Venue) -> str:
    facts = [shown(venue.name), "" if isinstance(venue, Sight) and not venue.price else f"{venue.price:.0f}"]
    if isinstance(venue, Lodging):
        facts += [venue.room or "", f"sleeps {venue.sleeps}" if venue.sleeps else ""]
        facts += [f"min {venue.min_nights} nights" if venue.min_nights > 1 else ""]
        facts += [f"no {rule}" for rule in venue.forbids]
    elif isinstance(venue, Restaurant):
        facts.append(shown(", ".join(venue.cuisines)))
    return "; ".join(filter(None, facts))
