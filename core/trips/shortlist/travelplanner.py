"""TravelPlanner's options: one JSON object whose keys name a table and a city, or a ride."""

import datetime as dt
import json
import math
import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from decimal import Decimal
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.trip import MAX_AMOUNT
from core.domain.trip_options import Lodging, Restaurant, Ride, Sight, TripOption
from core.language.values.money import amount_in
from core.trips.benchmark_format import DRIVE, TAXI
from core.trips.shortlist.cells import clock_of, forbidden_by, minutes_of, room_of, without_controls

_Record = Mapping[str, Any]
_TABLE = re.compile(r"(Attractions|Restaurants|Accommodations) in (.+)")
_FLIGHTS = re.compile(r"Flight from (.+?) to (.+) on (\d{4}-\d\d-\d\d)")
_BY_ROAD = re.compile(rf"({DRIVE}|{TAXI}) from (.+?) to (.+)")


def read_options(text: str) -> list[TripOption]:
    """Rows without a name or a price are left out, as the data has some."""
    try:
        document = json.loads(text)
    except json.JSONDecodeError as error:
        fault = "holds more than one object" if error.msg == "Extra data" else "is not valid JSON"
        raise InvalidInput(f"The options file {fault} (line {error.lineno}). Give one trip's options.") from None
    except (ValueError, RecursionError):
        raise InvalidInput("The options file is not valid JSON. Give one trip's options.") from None
    if not isinstance(document, dict):
        raise InvalidInput('The options file must be one JSON object, with keys such as "Restaurants in Rome".')
    return [option for key, value in document.items() for option in _options(key.strip(), value)]


def _options(key: str, value: object) -> Iterator[TripOption]:
    rows = [row for row in value if isinstance(row, dict)] if isinstance(value, list) else []
    if table := _TABLE.fullmatch(key):
        read = {"Attractions": _sight, "Restaurants": _restaurant, "Accommodations": _lodging}[table[1]]
        yield from (venue for row in rows if (venue := read(row, table[2])) and venue.name)
    elif flights := _FLIGHTS.fullmatch(key):
        try:
            day = dt.date.fromisoformat(flights[3])
        except ValueError:
            raise InvalidInput(f'The options file has no real date in "{key}". Correct it.') from None
        yield from (ride for row in rows if (ride := _flight(row, flights[1], flights[2], day)) and ride.name)
    elif (road := _BY_ROAD.fullmatch(key)) and (cost := re.search(r"cost: \$?(\d[\d,]{0,12})", str(value))):
        duration = re.search(r"duration: ([^,]+)", str(value))
        yield Ride(
            name=road[1],
            mode="car" if road[1] == DRIVE else "taxi",
            price=Decimal(cost[1].replace(",", "")),
            origin=road[2],
            destination=road[3],
            minutes=minutes_of(duration[1]) if duration else None,
        )


def _text(row: _Record, key: str) -> str:
    if (value := row.get(key)) is None or value != value:  # null or NaN
        return ""
    return without_controls(str(value)).strip().encode(errors="replace").decode()


def _number(row: _Record, key: str) -> float | None:
    with suppress(ValueError):
        if math.isfinite(number := float(_text(row, key))) and abs(number) < MAX_AMOUNT:
            return number
    return None


def _price(row: _Record, key: str) -> Decimal | None:
    """A number, or an amount as text. Anything else would drop its row unnoticed, so it is refused."""
    if not (text := _text(row, key)):
        return None
    if (number := _number(row, key)) is not None:
        return None if number < 0 else Decimal(f"{number:.2f}")
    if (amount := amount_in(text)) is None:
        raise InvalidInput(f'The options file has "{text[:40]}" as a "{key}". Write a number, or null to leave it out.')
    return amount


def _stars(row: _Record, key: str) -> float | None:
    stars = _number(row, key)
    return stars if stars and 0 < stars <= 5 else None  # 0 stands for "not rated"


def _sight(row: _Record, city: str) -> Sight:
    north, east = _number(row, "Latitude"), _number(row, "Longitude")
    position = None if north is None or east is None or max(abs(north), abs(east)) > 180 else (north, east)
    return Sight(name=_text(row, "Name"), city=city, price=Decimal(0), position=position)


def _restaurant(row: _Record, city: str) -> Restaurant | None:
    if (price := _price(row, "Average Cost")) is None:
        return None
    cuisines = tuple(filter(None, map(str.strip, _text(row, "Cuisines").split(","))))
    rating = _stars(row, "Aggregate Rating")
    return Restaurant(name=_text(row, "Name"), city=city, price=price, rating=rating, cuisines=cuisines)


def _lodging(row: _Record, city: str) -> Lodging | None:
    if (price := _price(row, "price")) is None:
        return None
    return Lodging(
        name=_text(row, "NAME") or _text(row, "Name"),
        city=city,
        price=price,
        rating=_stars(row, "review rate number"),
        room=room_of(_text(row, "room type")),
        sleeps=max(0, int(_number(row, "maximum occupancy") or 0)) or None,
        min_nights=max(1, math.ceil(_number(row, "minimum nights") or 1)),
        forbids=forbidden_by(_text(row, "house_rules")),
    )


def _flight(row: _Record, origin: str, destination: str, day: dt.date) -> Ride | None:
    if (price := _price(row, "Price")) is None:
        return None
    return Ride(
        name=_text(row, "Flight Number"),
        mode="flight",
        price=price,
        origin=origin,
        destination=destination,
        date=day,
        departs=clock_of(_text(row, "DepTime")),
        arrives=clock_of(_text(row, "ArrTime")),
        minutes=minutes_of(_text(row, "ActualElapsedTime")),
    )
