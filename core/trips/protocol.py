"""How agents talk: each adds its part to a draft, or sends typed feedback to the agent that can help."""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from typing import ClassVar, NamedTuple, Protocol

from core.domain.time import ONE_DAY
from core.domain.trip import Meal, Part, Role, TripRequest
from core.domain.trip_options import Lodging, Restaurant, Sight
from core.trips.clock import Leg, Spell


class Hop(NamedTuple):
    origin: str
    destination: str
    day: dt.date


class Stopover(NamedTuple):
    city: str
    nights: int


class Sitting(NamedTuple):
    spell: Spell
    meal: Meal
    restaurant: Restaurant


class Visit(NamedTuple):
    spell: Spell
    sight: Sight


def hops(request: TripRequest, route: Sequence[Stopover]) -> list[Hop]:
    found, here, day = [], request.origin, request.first
    for city, nights in route:
        found.append(Hop(here, city, day))
        here, day = city, day + nights * ONE_DAY
    return [*found, Hop(here, request.origin, day)]


@dataclass(frozen=True, kw_only=True)
class Draft:
    """All that has been decided. It is handed on whole, so nothing gets lost between agents."""

    route: tuple[Stopover, ...] = ()
    shares: Mapping[Part, Decimal] = field(default_factory=dict)
    legs: tuple[Leg, ...] = ()
    sittings: tuple[Sitting, ...] = ()
    visits: tuple[Visit, ...] = ()
    lodgings: tuple[Lodging, ...] = ()  # one for each stop
    spent: Mapping[Part, Decimal] = field(default_factory=dict)

    @property
    def total(self) -> Decimal:
        return sum(self.spent.values(), Decimal(0))


class Contribution(NamedTuple):
    draft: Draft
    text: str


Nogood = Hop | Stopover | frozenset[str]  # what no route may have: that hop, that stop, or just those cities


@dataclass(frozen=True)
class Feedback:
    """The route does not work, and neither does any other that has one of the nogoods."""

    to: ClassVar[Role] = "route"
    text: str
    nogoods: Sequence[Nogood] = field(default=(), kw_only=True)


class TooDear(Feedback):
    """It would work with more money."""


@dataclass(frozen=True)
class Short(Feedback):
    to = "budget"
    part: Part
    needed: Decimal


@dataclass(frozen=True)
class NoTime(Feedback):
    to = "transport"
    meals: int  # the rides must leave time for more meals than this


class Refusal(NamedTuple):
    answer: Draft  # as the agent handed it on
    reached: Draft  # as far as the later agents got with it
    feedback: Feedback


class Agent(Protocol):
    """Serves one search."""

    @property
    def role(self) -> Role: ...

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        """`refusals` are of its earlier answers to this same draft. It must not give one of them again."""
