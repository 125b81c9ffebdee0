"""Common sense for a plan: built-in knowledge, then a model's answers where that is unsure, then the user's habits."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache

from core.assistant.context import Context
from core.assistant.plan.model_cache import forget_replies, rested_model
from core.domain.errors import ModelError
from core.domain.sense import Advisor, Guess
from core.domain.state import State
from core.language.sense import guess
from core.language.sense.asked import BATCH_SIZE, ModelGuess, ask_about, is_confident, with_answer
from core.language.sense.memory import Recollection
from core.language.sense.words import title_key
from core.ports import LanguageModel

_ANSWERS = "activity-answers"


@dataclass(frozen=True)
class Advice:
    advisor: Advisor
    notes: tuple[str, ...] = ()  # for the user, such as that the model was down


def advise(ctx: Context, state: State, titles: Iterable[str], ask_model: bool = True) -> Advice:
    """At most one call to the model, and none for titles that it has been asked about before."""
    answers: dict[str, ModelGuess] = {}
    notes: tuple[str, ...] = ()
    if chosen := ctx.model_settings(state.settings):
        mark = f"{chosen.name}\n"  # another model may know better
        stored = ctx.store.notes(_ANSWERS, ModelGuess)
        answers = {key.removeprefix(mark): answer for key, answer in stored.items() if key.startswith(mark)}
        if ask_model and (unsure := _unsure(titles, answers)):
            ctx.watch.step("Asking the model about new activities")
            learned, notes = _ask(rested_model(ctx, state), unsure)
            ctx.store.write_notes(_ANSWERS, {mark + key: answer for key, answer in learned.items()})
            answers |= learned
    recollection = Recollection(state.memories.values(), state.settings.hours)
    return Advice(cache(lambda title: recollection.shift(title, _guess(title, answers))), notes)


def advice_from(model: LanguageModel | None, titles: Iterable[str]) -> Advice:
    if model is None:
        return Advice(guess)
    answers, notes = _ask(model, _unsure(titles, {}))
    return Advice(lambda title: _guess(title, answers), notes)


def forget_answers(ctx: Context) -> None:
    ctx.store.write_notes(_ANSWERS, dict.fromkeys(ctx.store.notes(_ANSWERS, ModelGuess)))
    forget_replies(ctx)


def _guess(title: str, answers: Mapping[str, ModelGuess]) -> Guess:
    return with_answer(guess(title), answers.get(title_key(title))) if answers else guess(title)


def _unsure(titles: Iterable[str], answers: Mapping[str, ModelGuess]) -> list[str]:
    new = {title_key(title): title for title in titles if title_key(title) not in answers}
    return [title for title in new.values() if not is_confident(guess(title))][:BATCH_SIZE]


def _ask(model: LanguageModel | None, titles: list[str]) -> tuple[dict[str, ModelGuess], tuple[str, ...]]:
    if not model or not titles:
        return {}, ()
    try:
        return {title_key(title): answer for title, answer in ask_about(model, titles).items()}, ()
    except ModelError as error:
        return {}, (f"Planned with built-in common sense instead of the model's. {error}",)
