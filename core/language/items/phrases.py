"""Finds the phrases of a line, and chooses those that together explain the most of it."""

from collections.abc import Sequence
from typing import NamedTuple

from core.language.engine.parser import Parser
from core.language.engine.passage import best_cover
from core.language.engine.tokens import Token
from core.language.items.facts import MARKS, Facts

_DAY_KEYS = frozenset({"date", "weekdays", "days", "through", "times_per_week", "hosts_range"})
_CLOCK_KEYS = frozenset({"start", "range", "last_clock"})
_BOUND_KEYS = frozenset({"window", "due_time", "not_before", "not_after"})
_LIMIT_KEYS = frozenset({"not_before", "not_after", "earliest", "due"})
_DAY_FILTERS = ("days_with", "days_without")
_REMINDERS = ("reminder", "alarm", "alert", "notification")
_JOINERS = frozenset("-/_.:\\")
_PREFIXES = frozenset("#$€£¥")


class Phrase(NamedTuple):
    start: int  # in tokens
    end: int
    facts: Facts

    @property
    def stated(self) -> Facts:
        return {key: value for key, value in self.facts.items() if key not in MARKS}


def find_phrases(parser: Parser) -> list[Phrase]:
    tokens = parser.tokens
    found = map(Phrase._make, parser.anywhere("PHRASE"))
    whole = [one for one in found if not _splits_word(tokens, one.start) and not _splits_word(tokens, one.end)]
    # In "after each night shift", nothing happens each night.
    names = {one.end for one in whole if "every_time" in one.facts or one.facts.get("link") in _DAY_FILTERS}
    whole = [one for one in whole if "link" in one.facts or not any(at in names for at in (one.start, one.start + 1))]
    whole = [one for one in whole if not _names_a_time(one, whole)]
    chosen = best_cover(len(tokens), whole, _leans)
    # A phrase that leans on a neighbour is struck out if the neighbour was not chosen, which can free other readings.
    while unsupported := [phrase for n, phrase in enumerate(chosen) if not _is_supported(tokens, chosen, n)]:
        struck = {phrase[:2] for phrase in unsupported}
        whole = [phrase for phrase in whole if phrase[:2] not in struck]
        chosen = best_cover(len(tokens), whole, _leans)
    return chosen


def _names_a_time(link: Phrase, phrases: Sequence[Phrase]) -> bool:
    """In "1h after 4pm" and "2 hours before Friday", nothing is waited for."""
    limits = (one for one in phrases if one.facts.keys() & _LIMIT_KEYS)
    return "wait" in link.facts and any(link.start < one.start < link.end < one.end for one in limits)


def _leans(phrase: Phrase) -> bool:
    return "follows_day" in phrase.facts


def _splits_word(tokens: Sequence[Token], at: int) -> bool:
    """Whether the place before this token is inside something like A4, sun-dried, v1.2 or $5."""

    def joined(index: int) -> bool:
        return 0 < index < len(tokens) and tokens[index].glued

    def solid(index: int) -> bool:
        return tokens[index].kind in ("word", "digits")

    if not joined(at):
        return False
    if solid(at) and (solid(at - 1) or tokens[at - 1].text in _PREFIXES):
        return True
    for sign in (at - 1, at):
        if tokens[sign].text in _JOINERS and joined(sign) and joined(sign + 1) and solid(sign - 1) and solid(sign + 1):
            return tokens[sign].text != ":" or tokens[sign - 1].kind == "digits"
    return False


def _is_supported(tokens: Sequence[Token], chosen: Sequence[Phrase], index: int) -> bool:
    phrase = chosen[index]
    previous = chosen[index - 1] if index else None
    touches = previous is not None and previous.end == phrase.start
    near = previous is not None and all(token.text == "," for token in tokens[previous.end : phrase.start])
    keys = previous.facts.keys() if previous and near else set()
    if "follows_day" in phrase.facts and _DAY_KEYS.isdisjoint(keys):
        return False
    if "follows_reminder" in phrase.facts and tokens[phrase.start - 1].text not in _REMINDERS:
        return False
    clocks = _CLOCK_KEYS | _BOUND_KEYS if "clock_zone" in phrase.facts else _CLOCK_KEYS
    if "follows_clock" in phrase.facts and clocks.isdisjoint(keys):
        return False
    if any(token.kind == "digits" for token in tokens[phrase.start : phrase.end]) or "keep" in phrase.facts:
        return True
    # Korean is written with spaces, so part of a word is no phrase, unless the rest is one too.
    touched = index + 1 < len(chosen) and chosen[index + 1].start == phrase.end
    suffix = "link_back" in phrase.facts and phrase.end - phrase.start > 1 and tokens[phrase.start].text != "전"
    return (touches or suffix or not _inside_hangul(tokens, phrase.start)) and (
        touched or not _inside_hangul(tokens, phrase.end)
    )


def _inside_hangul(tokens: Sequence[Token], at: int) -> bool:
    return 0 < at < len(tokens) and tokens[at].glued and tokens[at].kind == tokens[at - 1].kind == "hangul"
