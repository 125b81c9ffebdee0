"""Built-in knowledge, with a model's answers where that is unsure."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from core.domain.errors import ModelError
from core.domain.sense import Advisor, Guess
from core.language.sense.areas import is_plain
from core.language.sense.asked import BATCH_SIZE, ModelGuess, ask_about, is_confident, with_answer
from core.language.sense.built_in import guess
from core.language.sense.words import title_key
from core.ports import LanguageModel


@dataclass(frozen=True)
class Advice:
    advisor: Advisor
    notes: tuple[str, ...] = ()  # for the user, such as that the model was down


def advice_from(model: LanguageModel | None, titles: Iterable[str]) -> Advice:
    if model is None:
        return Advice(guess)
    answers, notes = learn(model, unsure_titles(titles, {}))
    return Advice(lambda title: informed_guess(title, answers), notes)


def informed_guess(title: str, answers: Mapping[str, ModelGuess]) -> Guess:
    return with_answer(guess(title), answers.get(title_key(title)), is_plain(title)) if answers else guess(title)


def unsure_titles(titles: Iterable[str], answers: Mapping[str, ModelGuess]) -> list[str]:
    new = {title_key(title): title for title in titles if title_key(title) not in answers}
    return [title for title in new.values() if not is_confident(guess(title))][:BATCH_SIZE]


def learn(model: LanguageModel | None, titles: list[str]) -> tuple[dict[str, ModelGuess], tuple[str, ...]]:
    if not model or not titles:
        return {}, ()
    try:
        return {title_key(title): answer for title, answer in ask_about(model, titles).items()}, ()
    except ModelError as error:
        return {}, (f"Planned with built-in common sense instead of the model's. {error}",)
