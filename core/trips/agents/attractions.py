"""The attractions agent: well-rated sights, each day's close together, and none twice."""

import math
from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal

from core.domain.text import counted
from core.domain.trip_options import Sight
from core.trips.agents.base import Spender, appeal, price_of
from core.trips.clock import Spell, day_order, spells
from core.trips.protocol import Contribution, Draft, Feedback, Refusal, Visit

SIGHTS_A_DAY = 3
SIGHTS_A_TRAVEL_DAY = 1
KM_A_STAR = 3.0  # a sight must be a star better to be worth this much more of a way
TOO_FAR_KM = 25.0
KM_A_DEGREE = 111.2


class AttractionsAgent(Spender):
    role = "attractions"
    cheapest = "The cheapest sights cost"

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        cities = {stop.city for stop in draft.route}
        worth = appeal([sight for sight in self.shortlist.sights if sight.city in cities])
        days: dict[Spell, list[Sight]] = {s: [] for s in sorted(spells(draft.legs), key=lambda s: s.travel_day)}
        whole_days = [spell for spell in days if not spell.travel_day]
        cheapest_first = sorted(worth, key=lambda sight: (sight.price, -worth[sight]))
        for spell in whole_days:
            unused = self._unused(cheapest_first, days, spell)
            days[spell] += next(([sight] for sight in unused if has_time(draft, spell, [sight])), [])
        if short := self.short_of(self._cost(days), draft):
            return short
        for spell in whole_days:
            days[spell] = self._best_next(draft, days | {spell: []}, spell, worth) or days[spell]
        for count in range(SIGHTS_A_DAY):
            for spell in days:
                in_passing = spell.travel_day and self.request.nights
                if len(days[spell]) == count < (SIGHTS_A_TRAVEL_DAY if in_passing else SIGHTS_A_DAY):
                    days[spell] += self._best_next(draft, days, spell, worth)
        return self.propose(draft, [Visit(spell, sight) for spell in sorted(days) for sight in days[spell]])

    def propose(self, draft: Draft, visits: Sequence[Visit]) -> Contribution:
        cost = price_of([visit.sight for visit in visits], self.request.people)
        text = f"{counted(len(visits), 'sight')}, {f'for {self.request.money(cost)}' if cost else 'free of charge'}."
        return self.spend(replace(draft, visits=tuple(visits)), cost, text if visits else "No sights to visit.")

    def _best_next(
        self, draft: Draft, days: dict[Spell, list[Sight]], spell: Spell, worth: dict[Sight, float]
    ) -> list[Sight]:
        """One more sight for that day, or none."""
        today, spare = days[spell], draft.shares[self.role] - self._cost(days)
        unused = self._unused(list(worth), days, spell)
        way = {sight: kilometres(today[-1], sight) if today else 0.0 for sight in unused}
        for sight in sorted(unused, key=lambda sight: way[sight] / KM_A_STAR - worth[sight]):
            affordable = sight.price * self.request.people <= spare
            if affordable and way[sight] <= TOO_FAR_KM and has_time(draft, spell, [*today, sight]):
                return [sight]
        return []

    def _cost(self, days: dict[Spell, list[Sight]]) -> Decimal:
        return price_of([sight for sights in days.values() for sight in sights], self.request.people)

    @staticmethod
    def _unused(sights: Sequence[Sight], days: dict[Spell, list[Sight]], spell: Spell) -> list[Sight]:
        used = {sight for chosen in days.values() for sight in chosen}
        return [sight for sight in sights if sight.city == spell.city and sight not in used]


def has_time(draft: Draft, spell: Spell, sights: Sequence[Sight]) -> bool:
    meals = [sitting.meal for sitting in draft.sittings if sitting.spell == spell]
    return day_order(spell, meals, sights) is not None


def kilometres(one: Sight, other: Sight) -> float:
    """On a flat map, which is close enough within a city. An unknown way counts as a middling one."""
    if one.position is None or other.position is None:
        return KM_A_STAR
    north, east = (a - b for a, b in zip(one.position, other.position, strict=True))
    return KM_A_DEGREE * math.hypot(north, east * math.cos(math.radians(one.position[0])))
