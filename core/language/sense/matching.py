"""Finds the name in the activity tables that best explains a title."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from core.domain.names import respelled
from core.language.sense.tables import ActivityName, tables
from core.language.sense.words import is_cjk, opens_with_noun, words_of

_MAX_WORDS = 16

# A match scores 1 for each word that it names. These adjust that.
_BY_CLASS = 0.7  # a class says less than the word itself
_OUTSIDE_HEAD = 0.6
_MAIN_NOUN_BONUS = 0.5
_FIRST_WORD_BONUS = 0.2
_DISORDER_COST = 0.3
_VERB_BONUS = {"@arrange": 2.5, "@verb": 0.9, "@light": 0.1}

Fit = Literal["named", "by verb", "likely", "in passing"]  # from the surest down


@dataclass(frozen=True)
class Match:
    score: float
    phrase: ActivityName
    fit: Fit


class Title:
    """Its head ends at the first link: in "call Sam about dinner", dinner only describes the call."""

    def __init__(self, words: Sequence[str], has_verb: bool) -> None:
        while words[1:] and "@link" in classes_of(words[0]):  # "go to the gym"
            words = words[1:]
        if words[2:] and words[1] == "and" and _verb_class(words[0]) and _verb_class(words[2]):  # "wash and fold"
            words = words[2:]
        self.words = words
        self.verb = len(words) - 1 if is_cjk(words[-1]) else 0  # Japanese and Korean end with theirs
        self.verb_class = _verb_class(words[self.verb]) if has_verb else ""
        self._meanings = [{word, *classes_of(word)} for word in words]
        self._head = range(next((n for n, terms in enumerate(self._meanings) if n and "@link" in terms), len(words)))
        self._content = [n for n in self._head if not _is_vague(words[n])] or [self._head[-1]]

    def best_match(self) -> Match | None:
        phrases = (one for terms in self._meanings for term in sorted(terms) for one in tables().phrases.get(term, ()))
        matches = (self._rated(phrase, at) for phrase in phrases if (at := self._positions(phrase)))
        return max(matches, key=lambda match: match.score, default=None)

    def _positions(self, phrase: ActivityName) -> list[int]:
        """Where each term stands, in any order; empty if one is missing."""
        found: list[int] = []
        for term in phrase.terms:
            position = next((n for n, terms in enumerate(self._meanings) if term in terms and n not in found), None)
            if position is None:
                return []
            found.append(position)
        return found

    def _rated(self, phrase: ActivityName, at: list[int]) -> Match:
        # A verb counts as one only in the verb's place: "water plants" is not "plant water lilies".
        by_verb = bool(self.verb_class) and at[-1 if self.verb else 0] == self.verb
        by_noun = self._content[-1] in at
        score = sum(
            (_BY_CLASS if term[0] == "@" else 1) * (1 if n in self._head else _OUTSIDE_HEAD)
            for term, n in zip(phrase.terms, at, strict=True)
        )
        score += (
            _MAIN_NOUN_BONUS * by_noun + _FIRST_WORD_BONUS * (self.verb in at) - _DISORDER_COST * (at != sorted(at))
        )
        score += _VERB_BONUS.get(self.verb_class, 0) * by_verb
        if self.verb_class == "@light" and at == [self.verb] and self.words[1:]:
            return Match(score - 1, phrase, "likely")  # its object, if known, says more
        return Match(score, phrase, self._fit(at, by_verb, by_noun))

    def _fit(self, at: list[int], by_verb: bool, by_noun: bool) -> Fit:
        unexplained = set(self._content) - set(at) - ({self.verb} if self.verb_class == "@light" else set())
        if not unexplained or (by_noun and len(at) > 1 and (by_verb or self.verb_class in ("", "@light"))):
            return "named"
        if by_verb:
            return "by verb"
        if len(at) > 1 and self.verb in at:  # two words together, as in "deep clean the van", are seldom chance
            return "likely"
        return "likely" if by_noun and self.verb_class in ("", "@light") else "in passing"


@lru_cache(maxsize=64)  # a title's times and its area are asked one after the other
def parse(text: str) -> tuple[Title, Match | None] | None:
    """None if the text has no words. A corrected misspelling is never sure."""
    if not (words := words_of(text, tables().lexicon)[:_MAX_WORDS]):
        return None
    has_verb = not opens_with_noun(text)
    title = Title(words, has_verb)
    match = title.best_match()
    if not match or match.fit in ("likely", "in passing"):
        respelled = Title([_respelled(word) for word in words], has_verb)
        if (better := respelled.best_match()) and better.fit == "named":
            return respelled, replace(better, fit="likely")
    return title, match


def classes_of(word: str) -> set[str]:
    return tables().classes.get(word, set())


def _verb_class(word: str) -> str:
    return next((name for name in _VERB_BONUS if name in classes_of(word)), "")


def _is_vague(word: str) -> bool:
    timing = (word,) in tables().time_words and word not in tables().phrases
    return timing or word.isdigit() or "@vague" in classes_of(word)


@lru_cache(maxsize=8192)
def _respelled(word: str) -> str:
    if len(word) < 6 or word in tables().lexicon:
        return word
    # In a short word, one changed letter makes another word too often: "batter" and "butter".
    alike = (known for known in tables().lexicon if known[0] == word[0] and (len(known) != len(word) or len(word) > 8))
    return respelled(word, alike) or word
