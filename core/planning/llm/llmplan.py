"""LLMPlan: the model writes the plan itself, hears the user's wishes in turn, and may be told what it got wrong."""

from dataclasses import replace

from core.domain.errors import CutOff, ModelError
from core.domain.plan import Plan, Unplaced
from core.domain.problem import Problem
from core.domain.watch import Watch
from core.language.prompts import opening, shown
from core.planning.llm.sheet import DaySheet
from core.planning.verify import violations
from core.ports import LanguageModel, Message

_TOKENS_A_LINE = 24
_SPARE_LINES = 3
_MAX_FINDINGS = 8
_MAX_SENTENCE = 300
_AGAIN = "Reply with the whole plan again."


def llmplan(problem: Problem, model: LanguageModel, watch: Watch, reflections: int) -> Plan:
    """The model's last plan as it wrote it, with the verifier's findings."""
    dialogue = _Dialogue(problem, model)
    watch.step("Asking the model for a plan")
    plan = dialogue.say(dialogue.sheet.question())
    for wish in problem.wishes:
        watch.step("Asking the model to change its plan")
        plan = dialogue.say(f"{shown(wish, _MAX_SENTENCE)}\n{_AGAIN}")
    for _ in range(reflections):
        if not plan.violations:
            break
        watch.step("Asking the model to correct its plan")
        findings = [f"- {shown(finding, _MAX_SENTENCE)}" for finding in plan.violations[:_MAX_FINDINGS]]
        try:
            before, plan = plan, dialogue.say("\n".join(["Fix these faults:", *findings, _AGAIN]))
        except ModelError as error:
            plan = replace(plan, notes=(f"The model did not correct its plan. {error}",))
            break
        if plan == before:  # it would only say the same again
            break
    dropped = [task.id for task in problem.tasks if task.id not in plan.spans]
    return replace(plan, unplaced=tuple(Unplaced(task=key, reason="The model left it out.") for key in dropped))


class _Dialogue:
    def __init__(self, problem: Problem, model: LanguageModel) -> None:
        self.sheet = DaySheet(problem)
        self._problem = problem
        self._model = model
        self._messages = list(opening("day-plan"))
        self._max_tokens = _TOKENS_A_LINE * (len(problem.fixed) + len(problem.tasks) + _SPARE_LINES)

    def say(self, words: str) -> Plan:
        self._messages.append(Message("user", words))
        try:
            reply = self._model.text(self._messages, self._max_tokens)
        except CutOff as cut:  # small models run on; the whole lines are still their plan
            reply = cut.text.rpartition("\n")[0]
        plan = self.sheet.read(reply)
        self._messages.append(Message("assistant", self.sheet.answer(plan)))
        return replace(plan, violations=tuple(violations(self._problem, plan)))
