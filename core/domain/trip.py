"""What a trip must be, and the trip that was planned."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Literal, NamedTuple, get_args

from core.domain.errors import InvalidInput
from core.domain.item import YEARS
from core.domain.text import counted, listed
from core.domain.time import ONE_DAY
from core.domain.trip_options import HouseRule, Mode

TripEngine = Literal["backtrack", "backtrack-llm", "backtrack-paper", "direct", "cot", "react"]
Meal = Literal["breakfast", "lunch", "dinner"]
RoomWish = Literal["entire", "private", "shared", "not shared"]
Part = Literal["transport", "meals", "attractions", "lodging"]
Role = Literal["manager", "route", "budget", "aggregator", "verifier", "model"] | Part
TRIP_ENGINES: tuple[TripEngine, ...] = get_args(TripEngine)
MEALS: tuple[Meal, ...] = get_args(Meal)
PARTS: tuple[Part, ...] = get_args(Part)
ROOM_NAMES: dict[RoomWish, str] = {
    "entire": "an entire place",
    "private": "a private room",
    "shared": "a shared room",
    "not shared": "no shared room",
}

MAX_DAYS = 31
MAX_CITIES = 6
MAX_PEOPLE = 100
MAX_CUISINES = 8
MAX_AMOUNT = Decimal(10) ** 12
_TO_THE_RIDE = dt.timedelta(minutes=90)
_FROM_THE_RIDE = dt.timedelta(minutes=45)


def money_text(amount: Decimal, currency: str) -> str:
    number = f"{amount:,.2f}".removesuffix(".00")
    return f"{number} {currency}" if currency.isalpha() else f"{currency}{number}"


@dataclass(frozen=True, kw_only=True)
class TripRequest:
    origin: str
    first: dt.date
    last: dt.date
    destinations: tuple[str, ...] = ()  # cities that must be visited
    region: str = ""  # where the other cities are; the shortlist supplies them
    city_count: int | None = None  # None: the destinations, or in a region all the shortlist's cities
    stays: tuple[tuple[str, int], ...] = ()  # the nights wished for in some cities; never at the cost of the trip
    people: int = 1
    budget: Decimal | None = None  # for everything and everyone
    currency: str = ""
    room: RoomWish | None = None
    must_allow: tuple[HouseRule, ...] = ()
    cuisines: tuple[str, ...] = ()
    avoided_cuisines: tuple[str, ...] = ()
    refused: tuple[Mode, ...] = ()
    preferred: tuple[Mode, ...] = ()  # never at the cost of the trip

    def __post_init__(self) -> None:
        if fault := self._fault():
            raise InvalidInput(fault)

    @property
    def days(self) -> int:
        return (self.last - self.first).days + 1

    @property
    def nights(self) -> int:
        """None at all on a day trip."""
        return self.days - 1

    @property
    def dates(self) -> list[dt.date]:
        return [self.first + n * ONE_DAY for n in range(self.days)]

    @property
    def stops(self) -> int:
        return max(self.city_count or 1, len(self.destinations))

    @property
    def where(self) -> str:
        return self.region or listed(self.destinations)

    def money(self, amount: Decimal) -> str:
        return money_text(amount, self.currency)

    def _fault(self) -> str | None:
        if not self.origin.strip():
            return "The trip needs a starting city. Say where you leave from."
        if not (self.destinations or self.region):
            return "The trip needs a destination. Say where you want to go."
        if self.origin.casefold() in map(str.casefold, self.destinations):
            return f"The trip starts in {self.origin}, so its destination must be another city."
        if self.first.year not in YEARS or self.last.year not in YEARS:
            return f"The trip needs dates between the years {YEARS[0]} and {YEARS[-1]}."
        if self.last < self.first:
            return "The trip ends before it starts. Check its dates."
        if self.days > MAX_DAYS:
            return f"A trip can last up to {MAX_DAYS} days, not {self.days}. Check its dates."
        if self.stops > MAX_CITIES:
            return f"A trip can visit at most {MAX_CITIES} cities. Drop some."
        if self.stops > max(1, self.nights):
            return f"A trip to {self.stops} cities needs a night in each. Add days or drop a city."
        if not 1 <= self.people <= MAX_PEOPLE:
            return f"A trip can be for 1 to {MAX_PEOPLE} people."
        if self.budget is not None and not 0 <= self.budget < MAX_AMOUNT:
            return f"The budget must be between 0 and {MAX_AMOUNT:,}."
        if len(self.cuisines) > MAX_CUISINES:
            return f"A trip can ask for at most {MAX_CUISINES} cuisines. Drop some."
        return None


class Place(NamedTuple):
    name: str
    city: str


class Travel(NamedTuple):
    mode: Mode
    name: str


@dataclass(frozen=True, kw_only=True)
class TripDay:
    """Options appear by name only, so the verifier has to find each one in the shortlist for itself."""

    origin: str  # where the day begins
    city: str  # where it ends, unless it has a ride back
    travel: Travel | None = None
    back: Travel | None = None  # to the origin, on a day trip
    meals: Mapping[Meal, Place] = field(default_factory=dict)
    sights: tuple[Place, ...] = ()
    lodging: Place | None = None

    @property
    def rides(self) -> list[tuple[Travel, str, str]]:
        """Each with its origin and its destination."""
        ways = ((self.travel, self.origin, self.city), (self.back, self.city, self.origin))
        return [(travel, origin, destination) for travel, origin, destination in ways if travel]

    @property
    def cities(self) -> tuple[str, ...]:
        return (self.origin, self.city, self.origin) if self.back else (self.origin, self.city)

    @property
    def where(self) -> str:
        return self.city if self.origin == self.city else " to ".join(self.cities)

    @property
    def names(self) -> list[str]:
        """What the day holds, for a plan that has no clock times."""
        named = [self.travel, *self.meals.values(), *self.sights, self.back, self.lodging]
        return [option.name for option in named if option]


@dataclass(frozen=True, kw_only=True)
class TripEvent:
    """One line of the itinerary. Times are on the local clock of wherever the traveller is, so they have no zone."""

    part: Part
    title: str
    city: str
    start: dt.datetime
    end: dt.datetime
    cost: Decimal

    @property
    def when(self) -> str:
        days = (self.end.date() - self.start.date()).days
        if self.part == "lodging":
            return counted(days, "night")
        return f"{self.start:%H:%M}–{self.end:%H:%M}{f' +{days}' if days else ''}"


class Remark(NamedTuple):
    """One turn of the agents' exchange."""

    speaker: Role
    text: str
    to: Role | None = None  # set for feedback

    def __str__(self) -> str:
        return f"{self.speaker.capitalize()}{f' to {self.to}' if self.to else ''}: {self.text}"


class Remedy(NamedTuple):
    """A change to the request with which a plan was found."""

    text: str
    request: TripRequest


@dataclass(frozen=True, kw_only=True)
class Trip:
    request: TripRequest
    days: tuple[TripDay, ...] = ()  # empty: there is no plan
    costs: Mapping[Part, Decimal] = field(default_factory=dict)
    itinerary: tuple[TripEvent, ...] = ()  # only of a plan that passed the verifier
    exchange: tuple[Remark, ...] = ()
    warnings: tuple[str, ...] = ()
    violations: tuple[str, ...] = ()  # only a model's own plan can have any, and then it is never applied
    reason: str = ""  # why there is no plan
    remedies: tuple[Remedy, ...] = ()  # the smallest first
    decisions: int = 0  # that were put to a model's agents
    overruled: int = 0  # those of them that an exact agent had to make

    @property
    def total(self) -> Decimal:
        return sum(self.costs.values(), Decimal(0))

    @property
    def title(self) -> str:
        cities = [day.city for day in self.days if day.city not in (day.origin, self.request.origin)]
        return f"Trip to {listed(cities) or self.request.where}"

    @property
    def rides(self) -> list[TripEvent]:
        return [entry for entry in self.itinerary if entry.part == "transport"]

    @property
    def away(self) -> tuple[dt.datetime, dt.datetime]:
        """From leaving home until being back."""
        return self.rides[0].start - _TO_THE_RIDE, self.rides[-1].end + _FROM_THE_RIDE

    @property
    def schedule(self) -> dict[dt.date, list[TripEvent]]:
        return {date: [e for e in self.itinerary if e.start.date() == date] for date in self.request.dates}

    @property
    def advice(self) -> str:
        """Why there is no plan, and what would give one."""
        changes = "; or ".join(remedy.text for remedy in self.remedies)
        return f"{self.reason} You would get a plan with this change: {changes}." if changes else self.reason

    @property
    def balance(self) -> str:
        money, budget = self.request.money, self.request.budget
        if budget is None:
            return f"{money(self.total)} in all"
        difference = f"{money(abs(budget - self.total))} {'left' if self.total <= budget else 'over'}"
        return f"{money(self.total)} of {money(budget)}, {difference}"
