"""Passes the turn from agent to agent. It judges no answer, except that a refused one may not come again."""

import datetime as dt
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel

from core.domain.errors import ModelError
from core.domain.trip import PARTS, Remark, Role, TripDay
from core.domain.trip_options import Shortlist
from core.domain.watch import Watch
from core.language.prompts import opening, shown
from core.ports import LanguageModel, Message
from core.trips.benchmark_format import read_day
from core.trips.llm.baselines import TOKENS_A_DAY
from core.trips.llm.paper import replies
from core.trips.llm.paper.replies import SENTENCE_CHARACTERS, Backtrack, Merged, Requirements, planner_reply
from core.trips.llm.paper.sheets import Results, Sheets, as_text

T = TypeVar("T")

MAX_BACKTRACKS = 3  # after that, each agent has to give its best answer
TRIES_TO_DIFFER = 2
_BASE_TOKENS = 250  # the reasoning, and feedback or the frame of an answer
_MANAGER_TOKENS = 400


class _Planner(NamedTuple):
    answer: type[BaseModel]
    builds_on: tuple[Role, ...]  # whose results it sees, and so to whom it can backtrack
    tokens_a_day: int


_PLANNERS: dict[Role, _Planner] = {
    "route": _Planner(replies.Route, (), 10),
    "budget": _Planner(replies.Shares, ("route",), 0),
    "transport": _Planner(replies.Rides, ("route", "budget"), 20),
    "meals": _Planner(replies.Meals, ("route", "budget", "transport"), 70),
    "attractions": _Planner(replies.Sights, ("route", "budget", "transport"), 25),
    "lodging": _Planner(replies.Lodgings, ("route", "budget"), 15),
}


class _Refusal(NamedTuple):
    reply: Any
    feedback: str


class Team:
    """Serves one trip."""

    def __init__(self, model: LanguageModel, watch: Watch) -> None:
        self.exchange: list[Remark] = []
        self._model = model
        self._watch = watch
        self._replies: dict[Role, Any] = {}  # those that stand
        self._refusals: dict[Role, list[_Refusal]] = {}
        self._answered: dict[tuple[Message, ...], Any] = {}
        self._backtracks = 0

    def plan(self, words: str, today: dt.date, shortlist: Shortlist) -> tuple[TripDay, ...]:
        """Raises `ModelError` if any agent fails."""
        asked = Message("user", f"Today is {today}. {' '.join(map(shown, words.split()))}")
        read = self._ask("manager", [*opening("trip-paper/manager"), asked], Requirements, _MANAGER_TOKENS)
        self._note("manager", read.reasoning, as_text(read, "reasoning"))
        sheets = Sheets(read, shortlist)
        idle = {"budget": sheets.request.budget is None, "lodging": not sheets.request.nights}
        roles = [role for role in _PLANNERS if not idle.get(role)]
        while role := next((role for role in roles if role not in self._results), None):
            reply = self._turn(role, sheets)
            if isinstance(reply.result, Backtrack):
                self._backtrack(role, reply.result)
            else:
                self._replies[role] = reply
        messages = [*opening("trip-paper/aggregator"), Message("user", "\n".join(sheets.for_aggregator(self._results)))]
        merged = self._ask("aggregator", messages, Merged, _BASE_TOKENS + TOKENS_A_DAY * sheets.request.days)
        self._note("aggregator", merged.reasoning)
        return tuple(read_day(day.model_dump()) for day in merged.plan)

    @property
    def _results(self) -> Results:
        return {role: reply.result for role, reply in self._replies.items()}

    def _turn(self, role: Role, sheets: Sheets) -> Any:
        planner, refusals = _PLANNERS[role], self._refusals.get(role, [])
        instructions = "\n".join(opening(f"trip-paper/{name}")[0].content for name in ("planner", role))
        messages = [
            Message("system", instructions),
            Message("user", "\n".join(sheets.for_planner(role, self._results))),
        ]
        for refusal in refusals:
            messages += [
                Message("assistant", as_text(refusal.reply)),
                Message("user", refusal.feedback),
            ]
        if (asked := tuple(messages)) in self._answered:  # the backtrack changed nothing for it, so save a slow call
            return self._answered[asked]
        earlier = [one for one in planner.builds_on if one in self._results and self._backtracks < MAX_BACKTRACKS]
        if not earlier:
            messages[-1] = Message("user", f"{messages[-1].content}\nYou cannot backtrack. Give your best result.")
        shape, tokens = (
            planner_reply(planner.answer, earlier),
            _BASE_TOKENS + planner.tokens_a_day * sheets.request.days,
        )
        for _ in range(TRIES_TO_DIFFER):
            reply = self._ask(role, messages, shape, tokens)
            if isinstance(reply.result, Backtrack):
                self._note(role, reply.reasoning)
                return reply
            self._note(role, reply.reasoning, as_text(reply.result))
            if all(as_text(reply.result, "cost") != as_text(refusal.reply.result, "cost") for refusal in refusals):
                self._answered[asked] = reply
                return reply
            messages += [Message("assistant", as_text(reply)), Message("user", "That result was refused. Change it.")]
        raise ModelError(f"The model's {role} agent kept to an answer that was refused. Try another model or engine.")

    def _backtrack(self, sender: Role, back: Backtrack) -> None:
        target, feedback = back.backtrack_to, shown(back.feedback, 2 * SENTENCE_CHARACTERS)
        self.exchange.append(Remark(sender, feedback, target))
        self._backtracks += 1
        lines = [f"Feedback from the {sender} agent: {feedback}"]
        if target == "budget":
            lines += [
                f"The {part} agent spent {self._results[part].cost:g}." for part in PARTS if part in self._results
            ]
        refusal = _Refusal(self._replies.pop(target), "\n".join([*lines, "Give a different result."]))
        self._refusals.setdefault(target, []).append(refusal)
        for later in list(_PLANNERS)[list(_PLANNERS).index(target) + 1 :]:  # they built on the refused answer
            self._replies.pop(later, None)
            self._refusals.pop(later, None)

    def _ask(self, role: Role, messages: list[Message], shape: type[T], max_tokens: int) -> T:
        self._watch.step(f"Asking the model as the {role} agent")
        return self._model.structured(messages, shape, max_tokens)

    def _note(self, role: Role, reasoning: str, result: str = "") -> None:
        self.exchange.append(Remark(role, f"{shown(reasoning, 2 * SENTENCE_CHARACTERS)} {result}".strip()))
