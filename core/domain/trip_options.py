"""The shortlist: the rides, lodgings, restaurants and sights that a trip may be made of."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, Self, get_args

from core.domain.errors import InvalidInput

Mode = Literal["flight", "car", "taxi", "train", "bus", "ferry", "other"]
Room = Literal["entire", "private", "shared"]
HouseRule = Literal["pets", "smoking", "parties", "visitors", "children under 10"]
MODES: tuple[Mode, ...] = get_args(Mode)
HOUSE_RULES: tuple[HouseRule, ...] = get_args(HouseRule)
MODE_NAMES: dict[Mode, str] = {
    "flight": "flights",
    "car": "driving",
    "taxi": "taxis",
    "train": "trains",
    "bus": "buses",
    "ferry": "ferries",
    "other": "other rides",
}
SEATS: dict[Mode, int] = {"car": 5, "taxi": 4}  # every other ride is paid for by the person

# The shortlist as a table, for typing it in.
COLUMNS = (
    "Kind", "Name", "Price", "City", "From", "To", "Date", "Departs", "Arrives", "Duration",
    "Rating", "Cuisine", "Room", "Sleeps", "Min nights", "House rules", "Latitude", "Longitude",
)  # fmt: skip
MAX_SHORTLIST_BYTES = 5_000_000
MAX_OPTIONS = 5000


class CellFault(InvalidInput):
    """One cell of a shortlist cannot be read. Rows count from 1 and columns from 0."""

    def __init__(self, message: str, row: int, column: int) -> None:
        super().__init__(message)
        self.row = row
        self.column = column


@dataclass(frozen=True, kw_only=True)
class Ride:
    name: str
    price: Decimal
    mode: Mode = "other"
    origin: str = ""  # empty: from anywhere
    destination: str = ""
    date: dt.date | None = None  # None: on any day
    departs: dt.time | None = None  # on the local clock, as on a ticket
    arrives: dt.time | None = None
    minutes: int | None = None


@dataclass(frozen=True, kw_only=True)
class Venue:
    name: str
    price: Decimal
    city: str = ""  # empty: at the destination
    rating: float | None = None  # out of 5


@dataclass(frozen=True, kw_only=True)
class Lodging(Venue):
    """The price is for one room and night."""

    room: Room | None = None
    sleeps: int | None = None  # None: the whole party
    min_nights: int = 1
    forbids: tuple[HouseRule, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Restaurant(Venue):
    cuisines: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Sight(Venue):
    position: tuple[float, float] | None = None  # latitude, longitude
    minutes: int | None = None


TripOption = Ride | Lodging | Restaurant | Sight


@dataclass(frozen=True, kw_only=True)
class Shortlist:
    """A name stands for one option of its kind in its city, or on its route and day."""

    rides: tuple[Ride, ...] = ()
    lodgings: tuple[Lodging, ...] = ()
    restaurants: tuple[Restaurant, ...] = ()
    sights: tuple[Sight, ...] = ()
    currency: str = ""  # a sign or a code; empty: not stated

    @classmethod
    def of(cls, options: Sequence[TripOption], currency: str) -> Self:
        return cls(
            rides=tuple(o for o in options if isinstance(o, Ride)),
            lodgings=tuple(o for o in options if isinstance(o, Lodging)),
            restaurants=tuple(o for o in options if isinstance(o, Restaurant)),
            sights=tuple(o for o in options if isinstance(o, Sight)),
            currency=currency,
        )

    @property
    def venues(self) -> tuple[Venue, ...]:
        return (*self.lodgings, *self.restaurants, *self.sights)

    @property
    def cities(self) -> list[str]:
        """Every city that is named, in the order of first mention."""
        ends = (city for ride in self.rides for city in (ride.origin, ride.destination))
        return [city for city in dict.fromkeys([*ends, *(venue.city for venue in self.venues)]) if city]

    def cities_to_visit(self, nights: int) -> list[str]:
        """Those with a lodging; without a night, all."""
        return list(dict.fromkeys(stay.city for stay in self.lodgings if stay.city)) if nights else self.cities

    def rides_for(self, origin: str, destination: str, day: dt.date) -> list[Ride]:
        return [
            ride
            for ride in self.rides
            if ride.origin in ("", origin) and ride.destination in ("", destination) and ride.date in (None, day)
        ]
