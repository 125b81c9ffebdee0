"""Seeded queries in TravelPlanner's manner, each built around a plan that satisfies it."""

import datetime as dt
import math
from decimal import Decimal
from functools import partial
from itertools import chain, pairwise
from random import Random

from core.domain.text import listed
from core.domain.time import ONE_DAY
from core.domain.trip import ROOM_NAMES, TripRequest
from core.domain.trip_options import HOUSE_RULES, SEATS, Lodging, Mode, Restaurant, Ride, Room, Shortlist, Sight
from core.evaluation.trips import Query
from core.trips.benchmark_format import DRIVE, TAXI

_TOWNS = ("Alder", "Birchwood", "Cedar Falls", "Elmsford", "Hazelton", "Larkspur", "Maple Bay", "Rowan", "Willow Creek")
_WORDS = ("Amber", "Blue", "Copper", "Golden", "Harbour", "Ivy", "Maple", "North", "Old", "River", "Silver", "Willow")
_CUISINES = ("American", "Chinese", "French", "Indian", "Italian", "Mediterranean", "Mexican")
_ROOMS: tuple[Room, ...] = ("entire", "private", "shared")
_MODES: tuple[Mode, ...] = ("flight", "car", "taxi")
_OPENINGS = (
    "Please plan a trip from {origin} to {where}, from {first} to {last}, for {people}. The budget is ${budget:,}.",
    "We are {people} with ${budget} to spend. We leave {origin} on {first} to see {where}, and are back on {last}.",
    "{where} for {days} days, starting {first}, out of {origin}. {people}, at most {budget} dollars.",
)
_NIGHTS_A_CITY = 2


def synthetic_queries(count: int) -> list[Query]:
    """Three, five and seven days in turn."""
    return [_query(Random(number), 1 + number % 3) for number in range(count)]


def _query(random: Random, stops: int) -> Query:
    origin, *cities = random.sample(_TOWNS, stops + 1)
    first, people = dt.date(2027, 5, random.randint(1, 20)), random.randint(1, 7)
    hops = pairwise([origin, *cities, origin])
    rides = [_rides(random, *hop, first + n * _NIGHTS_A_CITY * ONE_DAY) for n, hop in enumerate(hops)]
    stays, tables = [_lodgings(random, city) for city in cities], [_restaurants(random, city) for city in cities]
    sights = [Sight(name=f"{word} Park", city=city, price=Decimal(0)) for city in cities for word in _WORDS[:6]]

    mode = random.choice(_MODES)
    taken = [next(ride for ride in offered if ride.mode == mode) for offered in rides]
    slept, eaten = [offered[0] for offered in stays], [table for offered in tables for table in offered[:3]]
    cost = sum((ride.price * math.ceil(people / SEATS.get(mode, 1)) for ride in taken), Decimal(0))
    cost += sum(stay.price * _NIGHTS_A_CITY * math.ceil(people / (stay.sleeps or 1)) for stay in slept)
    cost += people * sum(table.price for table in eaten)
    allowed = [rule for rule in HOUSE_RULES if not any(rule in stay.forbids for stay in slept)]
    meant = TripRequest(
        origin=origin,
        destinations=(cities[0],) if stops == 1 else (),
        region="" if stops == 1 else "Oregon",
        city_count=stops,
        first=first,
        last=first + stops * _NIGHTS_A_CITY * ONE_DAY,
        people=people,
        budget=Decimal(math.ceil(cost / 100) * 100),
        room=slept[0].room if len({stay.room for stay in slept}) == 1 and random.random() < 0.6 else None,
        must_allow=tuple(random.sample(allowed, min(len(allowed), random.randint(0, 1)))),
        cuisines=tuple(dict.fromkeys(table.cuisines[0] for table in random.sample(eaten, random.randint(0, 3)))),
        refused=tuple(other for other in _MODES[:2] if other != mode and random.random() < 0.3),
    )
    shortlist = Shortlist.of([*chain(*rides), *chain(*stays), *chain(*tables), *sights], "$")
    return Query(_words(random, meant), shortlist, meant)


def _rides(random: Random, origin: str, destination: str, day: dt.date) -> list[Ride]:
    hours, ride = random.randint(2, 14), partial(Ride, origin=origin, destination=destination)
    flights = [
        ride(
            name=f"F{number}",
            mode="flight",
            price=Decimal(random.randint(60, 400)),
            date=day,
            departs=dt.time(random.randint(6, 20), random.randrange(0, 60, 5)),
            minutes=40 + 10 * hours,
        )
        for number in random.sample(range(100, 1000), 3)
    ]
    drive = ride(name=DRIVE, mode="car", price=Decimal(6 * hours), minutes=60 * hours)
    taxi = ride(name=TAXI, mode="taxi", price=Decimal(100 * hours), minutes=60 * hours)
    return [*flights, drive, taxi]


def _lodgings(random: Random, city: str) -> list[Lodging]:
    """The first one takes a stay of the usual length."""
    return [
        Lodging(
            name=f"{word} Lodge",
            city=city,
            price=Decimal(random.randint(50, 600)),
            rating=random.randint(1, 5),
            room=random.choice(_ROOMS),
            sleeps=random.randint(1, 5),
            min_nights=random.randint(1, 4 if n else _NIGHTS_A_CITY),
            forbids=tuple(random.sample(HOUSE_RULES, random.randint(0, 2))),
        )
        for n, word in enumerate(random.sample(_WORDS, 6))
    ]


def _restaurants(random: Random, city: str) -> list[Restaurant]:
    return [
        Restaurant(
            name=f"{word} Kitchen",
            city=city,
            price=Decimal(random.randint(10, 90)),
            rating=random.randint(25, 49) / 10,
            cuisines=tuple(random.sample(_CUISINES, random.randint(1, 2))),
        )
        for word in random.sample(_WORDS, 10)
    ]


def _words(random: Random, meant: TripRequest) -> str:
    opening = random.choice(_OPENINGS).format(
        origin=meant.origin,
        where=f"{meant.stops} cities in {meant.region}" if meant.region else meant.where,
        first=f"{meant.first:%B} {meant.first.day}",
        last=f"{meant.last:%B} {meant.last.day}",
        days=meant.days,
        people=f"{meant.people} people" if meant.people > 1 else "one person",
        budget=meant.budget,
    )
    wishes = [f"We want {ROOM_NAMES[meant.room]}."] if meant.room else []
    wishes += [f"The lodging must allow {rule}." for rule in meant.must_allow]
    wishes += [f"We would like {listed(meant.cuisines)} food."] if meant.cuisines else []
    wishes += ["We will not fly." if mode == "flight" else "We will not drive." for mode in meant.refused]
    return " ".join([opening, *wishes])
