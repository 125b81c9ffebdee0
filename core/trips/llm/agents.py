"""Agents whose choices a model makes. It chooses by id and each choice is checked, so it can invent nothing."""

import json
from collections.abc import Sequence
from string import ascii_lowercase
from typing import Any, Literal

from pydantic import Field, create_model

from core.domain.errors import ModelError
from core.domain.trip import Role
from core.domain.watch import Watch
from core.language.prompts import opening, shown
from core.ports import LanguageModel, Message
from core.trips.agents.base import Spender
from core.trips.llm.menus import MENUS, Menu
from core.trips.protocol import Agent, Contribution, Draft, Feedback, Refusal

TRIES = 2
MAX_CALLS = 40
MAX_FAILURES_IN_A_ROW = 2
REASON_CHARACTERS = 60


class Consultant:
    """The model, as all agents of one search share it."""

    def __init__(self, model: LanguageModel, watch: Watch) -> None:
        self.asked = 0
        self.overruled = 0
        self._model = model
        self._watch = watch
        self._calls = 0
        self._failures: list[ModelError] = []

    @property
    def available(self) -> bool:
        return self._calls < MAX_CALLS and len(self._failures) < MAX_FAILURES_IN_A_ROW

    def choose(self, role: Role, messages: Sequence[Message], shape: type[Any], fields: int) -> dict[str, Any] | None:
        self._watch.step(f"Asking the {role} agent")
        self._calls += 1
        try:
            reply = self._model.structured(messages, shape, REASON_CHARACTERS + 16 * fields)
        except ModelError as error:
            self._failures.append(error)
            return None
        self._failures.clear()
        return dict(reply.model_dump())

    def warnings(self) -> list[str]:
        if not self.overruled:
            return []
        cause = f" {self._failures[-1]}" if self._failures else ""
        return [f"The exact agents stepped in for {self.overruled} of the model's {self.asked} decisions.{cause}"]


class ModelAgent:
    """The exact agent does the sums and sends the feedback. It also answers when the model's choices fail twice."""

    def __init__(self, exact: Agent, consultant: Consultant) -> None:
        self.role = exact.role
        self._exact = exact
        self._consultant = consultant
        self._last: list[Any] = []

    def answer(self, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | Feedback:
        exact = self._exact.answer(draft, refusals)
        if not isinstance(exact, Contribution):
            return exact
        menu = MENUS[self.role](self._exact, exact.draft, refusals)
        if all(options is not None and len(options) == 1 for options in menu.questions.values()):
            return exact  # nothing to choose
        if self._still_offered(menu) and isinstance(kept := self._check(menu, self._last, refusals), Contribution):
            return kept
        self._consultant.asked += 1
        outcome = self._consult(menu, draft, refusals)
        if isinstance(outcome, Contribution):
            return outcome
        self._consultant.overruled += 1
        return exact._replace(text=f"{exact.text} (The model's choice was turned down. {outcome})")

    def _still_offered(self, menu: Menu) -> bool:
        """An earlier choice that still passes is kept, which saves a slow call."""
        pairs = zip(self._last, menu.questions.values(), strict=False)
        return len(self._last) == len(menu.questions) and all(options and pick in options for pick, options in pairs)

    def _consult(self, menu: Menu, draft: Draft, refusals: Sequence[Refusal]) -> Contribution | str:
        ids = {option: f"{ascii_lowercase[n % 26]}{n // 26 or ''}" for n, option in enumerate(menu.lines)}
        options = {name: option for option, name in ids.items()}
        fields: dict[str, Any] = {"reason": (str, Field(json_schema_extra={"maxLength": REASON_CHARACTERS}))}
        for question, offered in menu.questions.items():
            fields[question] = (int if offered is None else Literal[tuple(ids[option] for option in offered)], ...)
        shape = create_model("Choice", **fields)
        lines = [f"You are the {self.role} agent. {menu.task}"]
        if isinstance(self._exact, Spender) and (share := draft.shares[self._exact.role]).is_finite():
            lines.append(f"Spend at most {share:.0f} in all.")
        lines += [f"Feedback: {shown(refusal.feedback.text)}" for refusal in refusals[-1:]]
        lines += [f"{ids[option]}: {line}" for option, line in menu.lines.items()]
        lines.append(f"Fields: {', '.join(fields)}")
        messages = [*opening("trip-agent"), Message("user", "\n".join(lines))]
        fault = "It gave no usable answer."
        for _ in range(TRIES):
            if not self._consultant.available:
                break
            if (reply := self._consultant.choose(self.role, messages, shape, len(fields))) is None:
                continue
            picks = [options.get(reply[question], reply[question]) for question in menu.questions]
            outcome = self._check(menu, picks, refusals)
            if isinstance(outcome, Contribution):
                self._last = picks
                return outcome._replace(text=f'{outcome.text} The model says: "{shown(reply["reason"])}"')
            fault = outcome
            messages += [Message("assistant", json.dumps(reply)), Message("user", f"{fault} Choose differently.")]
        return fault

    def _check(self, menu: Menu, picks: list[Any], refusals: Sequence[Refusal]) -> Contribution | str:
        outcome = menu.build(picks)
        if not isinstance(outcome, Contribution):
            return outcome
        if any(outcome.draft == refusal.answer for refusal in refusals):
            return "That answer was already refused."
        if isinstance(self._exact, Spender):
            cost, share = outcome.draft.spent[self._exact.role], outcome.draft.shares[self._exact.role]
            if cost > share:
                return f"That costs {cost:.0f}, more than {share:.0f}."
        return outcome
