"""What a model says about activities. Its answers are checked here, and are only ever preferences."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.domain.errors import ModelError
from core.domain.item import AREAS, Area
from core.domain.sense import ClockRange, Guess
from core.language.prompts import opening, quoted, shown
from core.language.sense.tables import lengths
from core.language.sense.words import title_key
from core.language.values.reader import parse_clock
from core.ports import LanguageModel, Message

BATCH_SIZE = 12
_ORDERED_TITLES = 30
_TOKENS_AN_ANSWER = 66
_MAX_MINUTES = 8 * 60


@dataclass(frozen=True, kw_only=True)
class ModelGuess:
    """Without minutes, the model was asked and had nothing usable to say."""

    minutes: int | None = None
    earliest: dt.time | None = None
    latest: dt.time | None = None
    area: Area | None = None


def ask_about(model: LanguageModel, titles: Sequence[str]) -> dict[str, ModelGuess]:
    """One call, and an answer for each title. What the model says about anything else is dropped."""
    from core.language.sense.asked_reply import Activities

    listing = ",".join(map(quoted, titles))
    messages = [*opening("activities"), Message("user", f"[{listing}]")]
    reply = model.structured(messages, Activities, _TOKENS_AN_ANSWER * (len(titles) + 1) + len(listing) // 2)
    said = {
        title_key(one.title): replace(_checked(one.minutes, one.earliest, one.latest), area=_area(one.area))
        for one in reversed(reply.activities)
    }
    answers = {title: said.get(title_key(shown(title)), ModelGuess()) for title in titles}
    if all(answer.minutes is None for answer in answers.values()):
        raise ModelError("The model's answer made no sense. Try again, or choose a larger model.")
    return answers


def ask_for_orders(model: LanguageModel, titles: Sequence[str]) -> list[tuple[str, str]]:
    """Pairs of the first few titles, the earlier one first. Pairs that name anything else are dropped."""
    from core.language.sense.asked_reply import Orders

    known = {title_key(shown(title)): title for title in titles[:_ORDERED_TITLES]}
    if len(known) < 2:
        return []
    listing = ",".join(map(quoted, known.values()))
    messages = [*opening("orders"), Message("user", f"[{listing}]")]
    reply = model.structured(messages, Orders, _TOKENS_AN_ANSWER + 2 * len(listing))
    pairs = dict.fromkeys((title_key(order.first), title_key(order.then)) for order in reply.orders)
    return [(known[first], known[then]) for first, then in pairs if first != then and {first, then} <= known.keys()]


def is_confident(guess: Guess) -> bool:
    return guess.basis == "known" or guess.window is not None


def with_answer(guess: Guess, answer: ModelGuess | None, sure_of_area: bool) -> Guess:
    if answer is None or answer.minutes is None or is_confident(guess):
        return guess
    if answer.area and not sure_of_area:
        guess = replace(guess, area=answer.area, area_basis="model")
    guess = replace(guess, basis="model", **lengths(answer.minutes))
    if answer.earliest is None or answer.latest is None:
        return guess
    return replace(guess, starts=(ClockRange(answer.earliest, answer.latest),), ideal_start=None)


def _checked(minutes: int, earliest: str, latest: str) -> ModelGuess:
    if not 1 <= minutes <= _MAX_MINUTES:
        return ModelGuess()
    clocks = [parse_clock(text) for text in (earliest, latest) if not text.strip().isdigit()]  # 6 could be am or pm
    if len(times := [clock.as_written() for clock in clocks if clock]) < 2:
        return ModelGuess(minutes=minutes)
    first, last = times
    return ModelGuess(minutes=minutes, earliest=first, latest=last) if first < last else ModelGuess(minutes=minutes)


def _area(text: str | None) -> Area | None:
    return next((area for area in AREAS if area == (text or "").strip().casefold()), None)
