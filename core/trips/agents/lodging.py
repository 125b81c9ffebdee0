"""The lodging agent: the best-rated stays that suit the party and its share of the money."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from core.domain.text import counted, listed
from core.domain.trip import ROOM_NAMES
from core.domain.trip_options import Lodging
from core.trips.agents.base import Spender, appeal
from core.trips.protocol import Contribution, Draft, Feedback, Refusal, Stopover

UNKNOWN_ROOM = 5.0  # stars off when the kind of room matters and is not stated


class LodgingAgent(Spender):
    role = "lodging"
    cheapest = "The cheapest stay is"

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        if not self.request.nights:
            return self.spend(draft, Decimal(0), "A day trip needs no lodging.")
        choices: list[tuple[Decimal, float, tuple[Lodging, ...]]] = [(Decimal(0), 0.0, ())]
        for stop in draft.route:
            if not (offers := self._offers(stop)):
                least = min((stay.min_nights for stay in self._suitable(stop.city)), default=None)
                too_short = [Stopover(stop.city, nights) for nights in range(self.request.days)[:least]]
                return Feedback(self._why_none(stop, least), nogoods=too_short)
            longer = [
                (c + cost, w + worth, (*so_far, stay)) for c, w, so_far in choices for cost, worth, stay in offers
            ]
            choices = []
            for choice in sorted(longer, key=lambda choice: (choice[0], -choice[1])):
                if not choices or choice[1] > choices[-1][1]:  # dearer only if better
                    choices.append(choice)
        if short := self.short_of(choices[0][0], draft):
            return short
        return self.propose(draft, [stays for cost, _, stays in choices if cost <= draft.shares[self.role]][-1])

    def propose(self, draft: Draft, lodgings: Sequence[Lodging]) -> Contribution:
        cost = sum(map(self.bill, lodgings, draft.route), Decimal(0))
        stays = listed([f"{stay.name} in {stay.city}" for stay in lodgings])
        return self.spend(replace(draft, lodgings=tuple(lodgings)), cost, f"{stays}, for {self.request.money(cost)}.")

    def open_to(self, stop: Stopover) -> list[Lodging]:
        return [stay for stay in self._suitable(stop.city) if stay.min_nights <= stop.nights]

    def bill(self, stay: Lodging, stop: Stopover) -> Decimal:
        return stay.price * stop.nights * math.ceil(self.request.people / (stay.sleeps or self.request.people))

    def _offers(self, stop: Stopover) -> list[tuple[Decimal, float, Lodging]]:
        stays = self.open_to(stop)
        worth = appeal([replace(stay, price=self.bill(stay, stop)) for stay in stays])
        return [
            (billed.price, stop.nights * (stars - UNKNOWN_ROOM * bool(self.request.room and not stay.room)), stay)
            for stay, (billed, stars) in zip(stays, worth.items(), strict=True)
        ]

    def _suitable(self, city: str) -> list[Lodging]:
        wish = self.request.room
        return [
            stay
            for stay in self.shortlist.lodgings
            if stay.city == city
            and set(stay.forbids).isdisjoint(self.request.must_allow)
            and (not wish or not stay.room or (stay.room != "shared" if wish == "not shared" else stay.room == wish))
        ]

    def _why_none(self, stop: Stopover, least_nights: int | None) -> str:
        city, request = stop.city, self.request
        if least_nights:
            text = f"Every suitable lodging in {city} asks for {least_nights} nights or more, and the route has only"
            return f"{text} {counted(stop.nights, 'night')} there."
        if not any(stay.city == city for stay in self.shortlist.lodgings):
            return f"The shortlist has no lodging in {city}. Add one, at a price of 0 if it is free."
        wishes = [ROOM_NAMES[request.room]] if request.room else []
        wishes += [f"{rule} allowed" for rule in request.must_allow]
        return f"No lodging in {city} offers what you ask: {listed(wishes)}."
