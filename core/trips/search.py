"""Lets the agents work in turn, and backtracks to whichever one their feedback is for."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.domain.trip import Part, Remark, Role, TripRequest
from core.domain.trip_options import Shortlist
from core.domain.watch import Watch
from core.trips.agents.attractions import AttractionsAgent
from core.trips.agents.budget import BudgetAgent
from core.trips.agents.lodging import LodgingAgent
from core.trips.agents.meals import MealsAgent
from core.trips.agents.route import RouteAgent
from core.trips.agents.transport import TransportAgent
from core.trips.protocol import Agent, Contribution, Draft, Feedback, Refusal

MAX_TURNS = 2000
MAX_SECONDS = 10  # of this thread's own work, which leaves out waiting for a model; only huge shortlists get there

# Who gets money that is left over, and who must then answer again. Other rides change what the clock allows.
_SECOND_HELPINGS: tuple[tuple[Part, ...], ...] = (
    ("transport", "meals", "attractions"),
    ("meals", "attractions"),
    ("lodging",),
    ("attractions",),
)


def deadline() -> float:
    return time.thread_time() + MAX_SECONDS


def exact_agents(request: TripRequest, shortlist: Shortlist) -> list[Agent]:
    kinds = (RouteAgent, BudgetAgent, TransportAgent, MealsAgent, AttractionsAgent, LodgingAgent)
    return [kind(request, shortlist) for kind in kinds]


class Search:
    def __init__(
        self, agents: Sequence[Agent], watch: Watch, max_turns: int = MAX_TURNS, until: float | None = None
    ) -> None:
        self.exchange: list[Remark] = []
        self.dead_ends: list[Feedback] = []  # why each route failed, and at last why there is no other
        self.out_of_turns = False
        self._agents = agents
        self._roles: list[Role] = [agent.role for agent in agents]
        self._watch = watch
        self._max_turns = max_turns
        self._until = until or deadline()

    def drafts(self) -> Iterator[Draft]:
        """A complete draft for each route that has one."""
        drafts = [Draft()]  # what each agent was handed; the last is for the one whose turn it is
        refusals: list[list[Refusal]] = [[] for _ in self._agents]
        for _ in range(self._max_turns):
            if time.thread_time() > self._until:
                break
            turn = len(drafts) - 1
            if turn == len(self._agents):
                yield drafts[-1]
                reply: Contribution | Feedback = Feedback("Try another route.")
            else:
                reply = self._ask(self._agents[turn], drafts[-1], refusals[turn])
            if isinstance(reply, Contribution):
                drafts.append(reply.draft)
                continue
            if turn == 0:
                return
            back = self._roles.index(reply.to)
            refusals[back].append(Refusal(drafts[back + 1], drafts[-1], reply))
            refusals[back + 1 :] = [[] for _ in refusals[back + 1 :]]
            del drafts[back + 1 :]
        self.out_of_turns = True

    def spend_the_rest(self, draft: Draft, request: TripRequest) -> Draft:
        """Offers what is left of the budget to one part after another, and keeps what they make of it."""
        if request.budget is None:
            return draft
        for parts in _SECOND_HELPINGS:
            trial, remarks = draft, []
            for part in parts:
                trial = replace(trial, shares={**trial.shares, part: request.budget - trial.total + trial.spent[part]})
                reply = self._agents[self._roles.index(part)].answer(trial, ())
                if not isinstance(reply, Contribution):
                    break
                if reply.draft != trial:
                    remarks.append(Remark(part, reply.text))
                trial = reply.draft
            else:
                if remarks:
                    offer = f"{request.money(request.budget - draft.total)} is left. Can you do better with it?"
                    self.exchange += [Remark("budget", offer, remarks[0].speaker), *remarks]
                    draft = trial
        return draft

    def _ask(self, agent: Agent, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        self._watch.check()
        reply = agent.answer(draft, refusals)
        if isinstance(reply, Contribution) and any(reply.draft == refusal.answer for refusal in refusals):
            reply = Feedback(f"The {agent.role} agent has no other answer.")
        if isinstance(reply, Contribution):
            self.exchange.append(Remark(agent.role, reply.text))
            return reply
        self.exchange.append(Remark(agent.role, reply.text, None if agent.role == reply.to else reply.to))
        if reply.to == "route":
            self.dead_ends.append(reply)
        return reply
