"""The budget agent: shares out the money, and moves it to whoever proves to need it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Decimal

from core.domain.text import listed
from core.domain.trip import PARTS, Part, Role
from core.trips.agents.base import Specialist
from core.trips.protocol import Contribution, Draft, Feedback, Refusal, Short, TooDear

NOTHING = Decimal(0)
UNLIMITED = Decimal("Infinity")
FIRST_PERCENT: dict[Part, int] = {"meals": 20, "attractions": 5, "lodging": 40}  # transport gets the rest


def known_needs(refusals: Sequence[Refusal]) -> dict[Part, Decimal]:
    asked = {r.feedback.part: r.feedback.needed for r in refusals if isinstance(r.feedback, Short)}
    return dict.fromkeys(PARTS, NOTHING) | asked


class BudgetAgent(Specialist):
    role: Role = "budget"

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        budget, money = self.request.budget, self.request.money
        if budget is None:
            return Contribution(replace(draft, shares=dict.fromkeys(PARTS, UNLIMITED)), "There is no limit.")
        if not refusals:
            return self.propose(draft, self._first_shares(budget))
        needs = known_needs(refusals)
        if (short := sum(needs.values()) - budget) > 0:
            parts = listed([f"{money(need)} for {part}" for part, need in needs.items() if need])
            return TooDear(f"This route needs at least {parts}: {money(short)} over the budget.")
        return self._move_money(draft, refusals[-1].reached, needs, budget)

    def propose(self, draft: Draft, shares: Mapping[Part, Decimal]) -> Contribution:
        parts = [f"{self.request.money(shares[part])} for {part}" for part in PARTS if shares[part]]
        return Contribution(replace(draft, shares=shares), f"I allot {listed(parts) or 'nothing'}.")

    def _first_shares(self, budget: Decimal) -> dict[Part, Decimal]:
        shares = {part: budget * percent // 100 for part, percent in FIRST_PERCENT.items()}
        if not self.shortlist.restaurants:
            shares["meals"] = NOTHING
        if not self.request.nights:
            shares["lodging"] = NOTHING
        if not any(sight.price for sight in self.shortlist.sights):
            shares["attractions"] = NOTHING
        return {"transport": budget - sum(shares.values()), **shares}

    def _move_money(self, draft: Draft, reached: Draft, needs: Mapping[Part, Decimal], budget: Decimal) -> Contribution:
        """Takes what was left unspent first, and only then what somebody would like to keep."""
        shares = dict(reached.shares)
        needy = next(part for part in PARTS if needs[part] > shares[part])
        reserve = min(budget - sum(shares.values()), needs[needy] - shares[needy])  # a model may not allot it all
        shares[needy] += reserve
        taken = {"the reserve": reserve} | {str(part): NOTHING for part in PARTS}
        for floors in ({**shares, **reached.spent}, needs):
            spare = {part: shares[part] - max(floors[part], needs[part]) for part in PARTS if part != needy}
            for donor in sorted(spare, key=spare.__getitem__, reverse=True):
                amount = min(spare[donor], needs[needy] - shares[needy])
                shares[donor] -= amount
                shares[needy] += amount
                taken[donor] += amount
        moves = listed([f"{self.request.money(amount)} from {part}" for part, amount in taken.items() if amount])
        text = f"I move {moves} to {needy}, which now has {self.request.money(shares[needy])}."
        return Contribution(replace(draft, shares=shares), text)


class FrugalAgent:
    """Grants what is proven necessary and nothing more, which finds the least that a route can cost."""

    role: Role = "budget"

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution:
        return Contribution(replace(draft, shares=known_needs(refusals)), "Only what is needed.")
