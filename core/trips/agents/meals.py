"""The meals agent: a different restaurant each time, every wanted cuisine, and only when the clock allows."""

import datetime as dt
from collections.abc import Iterable, Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from core.domain.text import counted, listed
from core.domain.trip import Meal
from core.domain.trip_options import Restaurant
from core.trips.agents.base import Spender, appeal, price_of
from core.trips.agents.transport import meals_around
from core.trips.clock import MEAL_HOURS, Spell, spells
from core.trips.protocol import Contribution, Draft, Feedback, NoTime, Refusal, Sitting

_MOST_WANTED: tuple[Meal, ...] = ("dinner", "lunch", "breakfast")


class Town(NamedTuple):
    slots: list[tuple[Spell, Meal]]  # those of whole days first
    restaurants: list[Restaurant]  # the cheapest first
    required: int


class Selection(NamedTuple):
    price: Decimal
    restaurants: tuple[Restaurant, ...]


class MealsAgent(Spender):
    role = "meals"
    cheapest = "The cheapest meals cost"

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        towns = self._towns(draft)
        if missing := self.unserved(r for town in towns.values() for r in town.restaurants):
            text = f"No restaurant in {listed(list(towns))} serves {listed(missing)}."
            return Feedback(text, nogoods=[frozenset(towns)])
        if (cheapest := self._cheapest(towns.values())) is None:
            meals = sum(meals_around(leg, self.request.origin) for leg in draft.legs)
            return NoTime("These rides leave too few meals for all the cuisines. I need more time in town.", meals)
        if short := self.short_of(price_of(cheapest, self.request.people), draft):
            return short
        chosen = list(cheapest)
        self._add_meals(chosen, towns, draft.shares[self.role])
        self._trade_up(chosen, towns, draft.shares[self.role])
        return self.propose(draft, [sitting for town in towns.values() for sitting in _seat(town, chosen)])

    def propose(self, draft: Draft, sittings: Sequence[Sitting]) -> Contribution:
        cost = price_of([sitting.restaurant for sitting in sittings], self.request.people)
        text = f"{counted(len(sittings), 'meal')} for {self.request.money(cost)}"
        if self.request.cuisines:
            text += f", with {listed(self.request.cuisines)} among them"
        chosen = replace(draft, sittings=tuple(sittings))
        return self.spend(chosen, cost, f"{text}." if sittings else "No meals to book.")

    def unserved(self, restaurants: Iterable[Restaurant]) -> list[str]:
        served = frozenset[str]().union(*map(self._serves, restaurants))
        return [cuisine for cuisine in self.request.cuisines if cuisine not in served]

    def _serves(self, restaurant: Restaurant) -> frozenset[str]:
        menu = ", ".join(restaurant.cuisines).casefold()
        return frozenset(cuisine for cuisine in self.request.cuisines if cuisine.casefold() in menu)

    def _towns(self, draft: Draft) -> dict[str, Town]:
        slots: dict[tuple[dt.date, Meal], Spell] = {}
        for spell in spells(draft.legs):
            slots |= {(spell.day, meal): spell for meal, hours in MEAL_HOURS.items() if spell.allows(hours)}
        towns = {}
        for city, _ in draft.route:
            here = [(spell, meal) for (_, meal), spell in slots.items() if spell.city == city]
            here.sort(key=lambda slot: (slot[0].travel_day, _MOST_WANTED.index(slot[1])))
            restaurants = sorted((r for r in self.shortlist.restaurants if r.city == city), key=lambda r: r.price)
            required = sum(not spell.travel_day for spell, _ in here)
            towns[city] = Town(here, restaurants, min(required, len(restaurants)))
        return towns

    def _cheapest(self, towns: Iterable[Town]) -> tuple[Restaurant, ...] | None:
        """Exact: keeps the cheapest choice for each set of cuisines served, town by town."""
        best = {frozenset[str](): Selection(Decimal(0), ())}
        for town in towns:
            states = {(0, served): choice for served, choice in best.items()}
            for restaurant in self._worth_trying(town):
                adds = self._serves(restaurant)
                for (count, served), (price, chosen) in list(states.items()):
                    state, price = (count + 1, served | adds), price + restaurant.price
                    if count < len(town.slots) and (state not in states or price < states[state].price):
                        states[state] = Selection(price, (*chosen, restaurant))
            dearest_first = sorted(states.items(), key=lambda state: state[1].price, reverse=True)
            best = {served: choice for (count, served), choice in dearest_first if count >= town.required}
        everything = best.get(frozenset(self.request.cuisines))
        return everything.restaurants if everything else None

    def _worth_trying(self, town: Town) -> list[Restaurant]:
        cheapest_of_its_kind = {self._serves(r): r for r in reversed(town.restaurants) if self._serves(r)}
        return list(dict.fromkeys([*town.restaurants[: town.required], *cheapest_of_its_kind.values()]))

    def _add_meals(self, chosen: list[Restaurant], towns: dict[str, Town], share: Decimal) -> None:
        free_slots = {city: len(town.slots) - sum(r.city == city for r in chosen) for city, town in towns.items()}
        for restaurant in sorted((r for town in towns.values() for r in town.restaurants), key=lambda r: r.price):
            if price_of([*chosen, restaurant], self.request.people) > share:
                break
            if free_slots[restaurant.city] and restaurant not in chosen:
                chosen.append(restaurant)
                free_slots[restaurant.city] -= 1

    def _trade_up(self, chosen: list[Restaurant], towns: dict[str, Town], share: Decimal) -> None:
        worth = appeal([r for town in towns.values() for r in town.restaurants])
        spare = share - price_of(chosen, self.request.people)
        for better in sorted(worth, key=worth.__getitem__, reverse=True):
            if better in chosen:
                continue
            for worse in sorted((r for r in chosen if r.city == better.city), key=worth.__getitem__):
                extra = (better.price - worse.price) * self.request.people
                if worth[worse] >= worth[better]:
                    break
                if extra <= spare and not self.unserved(better if r is worse else r for r in chosen):
                    chosen[chosen.index(worse)] = better
                    spare -= extra
                    break


def _seat(town: Town, chosen: Sequence[Restaurant]) -> list[Sitting]:
    """The dearest places get the dinners, and the cheapest the breakfasts."""
    restaurants = [r for r in reversed(town.restaurants) if r in chosen]
    slots = sorted(town.slots[: len(restaurants)], key=lambda slot: _MOST_WANTED.index(slot[1]))
    return [Sitting(spell, meal, restaurant) for (spell, meal), restaurant in zip(slots, restaurants, strict=True)]
