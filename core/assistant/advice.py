"""Common sense for a plan: built-in knowledge, then a model's answers where that is unsure, then the user's habits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from core.assistant.context import Context
from core.language.sense import guess
from core.language.sense.asked import BATCH_SIZE, Answer, ask_about, is_confident, with_answer
from core.language.sense.memory import Recollection
from core.language.sense.words import title_key
from core.model.errors import ModelError
from core.model.sense import Advisor, Guess
from core.model.settings import ModelSettings
from core.model.state import State
from core.ports import LanguageModel

OUTAGES = "model-outages"
_REST_MINUTES = 30  # for which a model that failed is left alone


@dataclass(frozen=True)
class Advice:
    advisor: Advisor
    notes: tuple[str, ...] = ()  # for the user, such as that the model was down


@dataclass(frozen=True)
class Outage:
    minute: int
    cause: str


def advise(ctx: Context, state: State, titles: Iterable[str], ask_model: bool = True) -> Advice:
    """At most one call to the model, and none for titles that it has been asked about before."""
    answers: dict[str, Answer] = {}
    notes: tuple[str, ...] = ()
    if chosen := ctx.model_settings(state.settings):
        answers = dict(ctx.store.notes(answers_topic(chosen), Answer))
        if ask_model and (unsure := _unsure(titles, answers)):
            notes = _learn(ctx, state, chosen, unsure, answers)
    recollection = Recollection(state.memories.values(), state.settings.hours)

    @cache
    def advisor(title: str) -> Guess:
        return recollection.shift(title, with_answer(guess(title), answers.get(title_key(title))))

    return Advice(advisor, notes)


def stateless_advice(ctx: Context, titles: Iterable[str]) -> Advice:
    """Reads and stores nothing, so only a model named in the environment is asked."""
    return advice_from(ctx.model(None), titles)


def advice_from(model: LanguageModel | None, titles: Iterable[str]) -> Advice:
    if model is None or not (unsure := _unsure(titles, {})):
        return Advice(guess)
    try:
        answers = _by_key(ask_about(model, unsure))
    except ModelError as error:
        return Advice(guess, (_without_model(str(error)),))
    return Advice(lambda title: with_answer(guess(title), answers.get(title_key(title))))


def stateless_advisor(ctx: Context, titles: Iterable[str]) -> Advisor:
    return stateless_advice(ctx, titles).advisor


def answers_topic(model: ModelSettings) -> str:
    return f"activities:{model.name}"


def _unsure(titles: Iterable[str], answers: Mapping[str, Answer]) -> list[str]:
    new = {title_key(title): title for title in titles if title_key(title) not in answers}
    return [title for title in new.values() if not is_confident(guess(title))][:BATCH_SIZE]


def _learn(
    ctx: Context, state: State, chosen: ModelSettings, titles: list[str], answers: dict[str, Answer]
) -> tuple[str, ...]:
    """Adds to `answers`, or gives a note on why not."""
    server = f"{chosen.name} at {chosen.url}"
    outage = ctx.store.notes(OUTAGES, Outage).get(server)
    if outage and 0 <= ctx.minute - outage.minute < _REST_MINUTES:
        return (_without_model(outage.cause),)
    model = ctx.model(state.settings)
    assert model
    ctx.watch.step("Asking the model about new activities")
    try:
        learned = _by_key(ask_about(model, titles))
    except ModelError as error:
        ctx.store.write_notes(OUTAGES, {server: Outage(ctx.minute, str(error))})
        return (_without_model(str(error)),)
    ctx.store.write_notes(answers_topic(chosen), learned)
    answers.update(learned)
    if all(answer.minutes is None for answer in learned.values()):
        return (_without_model("The model's answer made no sense."),)
    return ()


def _by_key(answers: Mapping[str, Answer]) -> dict[str, Answer]:
    return {title_key(title): answer for title, answer in answers.items()}


def _without_model(cause: str) -> str:
    return f"Planned with built-in common sense alone. {cause}"
