"""Small shortlists and requests for the trip tests, and the labelled rewordings."""

import datetime as dt
from decimal import Decimal
from pathlib import Path

from core.model.trip import TripRequest
from core.model.trip_options import Lodging, Restaurant, Ride, Shortlist, Sight
from core.model.watch import Watch
from core.trips.engines import run_trip_engine, with_times
from core.trips.manager.briefing import brief
from core.trips.manager.request import read_request

FIRST = dt.date(2027, 3, 16)
TODAY = dt.date(2027, 2, 1)


def day(number):
    return FIRST + dt.timedelta(days=number - 1)


def ride(origin, destination, price=10, mode="train", name=None, departs=None, arrives=None, **fields):
    departs, arrives = (clock and dt.time.fromisoformat(clock) for clock in (departs, arrives))
    ends = {"origin": origin, "destination": destination, "departs": departs, "arrives": arrives}
    return Ride(name=name or mode.capitalize(), price=Decimal(price), mode=mode, **ends, **fields)


def both_ways(price=10, mode="train", **fields):
    return (ride("Ames", "Bend", price, mode, **fields), ride("Bend", "Ames", price, mode, **fields))


def stay(name="Inn", price=50, city="Bend", **fields):
    return Lodging(name=name, price=Decimal(price), city=city, **fields)


def table(name, price=10, city="Bend", **fields):
    return Restaurant(name=name, price=Decimal(price), city=city, **fields)


def tables(count, price=10, city="Bend"):
    return tuple(table(f"Table {n}", price, city) for n in range(count))


def sight(name, price=0, city="Bend", **fields):
    return Sight(name=name, price=Decimal(price), city=city, **fields)


def shortlist(**fields):
    return Shortlist(**{"rides": both_ways(), "lodgings": (stay(),), "currency": "$", **fields})


def request(days=3, budget=1000, **fields):
    amount = None if budget is None else Decimal(budget)
    usual = {"origin": "Ames", "destinations": ("Bend",), "first": FIRST, "last": day(days), "currency": "$"}
    return TripRequest(**{**usual, "budget": amount, **fields})


def planned(asked, options, engine="backtrack", model=None):
    return run_trip_engine(engine, asked, options, model, Watch())


def timed(asked, options):
    return with_times(planned(asked, options), options, Watch())


TEXAS = Shortlist(
    rides=(ride("Orlando", "San Antonio"), ride("San Antonio", "Houston"), ride("Houston", "Orlando")),
    lodgings=(stay(city="San Antonio"), stay(city="Houston")),
    restaurants=(table("Grill", city="San Antonio", cuisines=("Tea", "BBQ", "Cafe", "Fast Food")),),
)


def rewordings():
    """(round, request, label) for each line."""
    found, current = [], ""
    for line in (Path(__file__).parents[1] / "core/trips/rewordings.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            current = line.strip("[]")
        elif not line.startswith("#"):
            words, _, label = line.partition(" |")
            usual = {"to": "San_Antonio"} if "cities=" not in label else {}
            usual |= {"from": "Orlando", "first": "03-16", "last": "03-18", "people": "1"}
            found.append((current, words, usual | dict(pair.split("=") for pair in label.split())))
    return [(name, words, {key: set(value.split(",")) for key, value in label.items()}) for name, words, label in found]


def label_of(words):
    """What the manager reads, in the form of the labels."""
    read = brief(read_request(words, TEXAS, TODAY).request(), TEXAS).request
    fields = {
        "from": [read.origin],
        "to": [city.replace(" ", "_") for city in read.destinations],
        "cities": [read.stops] if read.region else [],
        "first": [f"{read.first:%m-%d}"],
        "last": [f"{read.last:%m-%d}"],
        "people": [read.people],
        "budget": [f"{read.budget:.0f}"] if read.budget else [],
        "room": [read.room.replace(" ", "-")] if read.room else [],
        "allow": [rule.split()[0] for rule in read.must_allow],
        "food": read.cuisines,
        "no": read.refused,
    }
    return {key: set(map(str, values)) for key, values in fields.items() if values}
