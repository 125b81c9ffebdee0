"""What the exact agents have in common."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import ClassVar, TypeVar

from core.domain.trip import Part, TripRequest
from core.domain.trip_options import Shortlist, Venue
from core.trips.protocol import Contribution, Draft, Short

V = TypeVar("V", bound=Venue)

UNRATED = 3.0
THRIFT = 0.75  # the stars that the dearest option must be better by than a free one


class Specialist:
    def __init__(self, request: TripRequest, shortlist: Shortlist) -> None:
        self.request = request
        self.shortlist = shortlist


class Spender(Specialist):
    role: ClassVar[Part]
    cheapest: ClassVar[str]  # begins the sentence that asks for more money

    def short_of(self, needed: Decimal, draft: Draft) -> Short | None:
        share, money = draft.shares[self.role], self.request.money
        if needed <= share:
            return None
        text = f"{self.cheapest} {money(needed)} and I have {money(share)}: {money(needed - share)} short."
        return Short(text, self.role, needed)

    def spend(self, draft: Draft, cost: Decimal, text: str) -> Contribution:
        return Contribution(replace(draft, spent={**draft.spent, self.role: cost}), text)


def appeal(venues: Sequence[V]) -> dict[V, float]:
    """The rating, less a little for the price, so that money is spent only on something better."""
    dearest = max((venue.price for venue in venues), default=0) or 1
    return {v: (UNRATED if v.rating is None else v.rating) - THRIFT * float(v.price / dearest) for v in venues}


def price_of(venues: Sequence[Venue], people: int) -> Decimal:
    return people * sum((venue.price for venue in venues), Decimal(0))
