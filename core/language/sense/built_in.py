"""Guesses from the activity tables: by name where a title is known, else from its verb, object and time words."""

import difflib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from core.language.sense.tables import Phrase, lengths, tables
from core.language.sense.words import is_cjk, stem, words_of
from core.model.sense import Guess

_MAX_WORDS = 16
# What follows one of these only describes the activity: "call Sam about dinner" is no meal.
_LINKS = frozenset(map(stem, ["about", "re", "regarding", "for", "with", "before", "after", "at", "in", "on", "to"]))
_LINKS |= {"from", "and", "by", ":", "(", ",", ";", " - "}
_TOPICS = frozenset(map(stem, ["about", "re", "regarding", "for"]))


class _Match(NamedTuple):
    score: float
    phrase: Phrase
    whole: bool  # names all that the title's head says
    central: bool  # names the title's verb or its main noun


@lru_cache(maxsize=8192)
def guess(title: str) -> Guess:
    words = words_of(title, tables().lexicon)[:_MAX_WORDS]
    match = _best_match(words)
    if not (match and match.central):
        respelled = _best_match([_respelled(word) for word in words])
        match = respelled if respelled and respelled.whole else match
    found = _guess_from(match) if match else tables().kinds["unknown"]
    # "Evening run" says when, but "book the evening class" does not, and "morning pages" knows better itself.
    if words and "@arrange" not in _classes(words[_verb_position(words)]) and (timed := _time_kind(words, match)):
        hours = "work" if found.hours == "work" and timed.hours == "work" else "any"
        found = replace(found, starts=timed.starts, ideal_start=timed.ideal_start, window=timed.window)
        found = replace(found, hours=hours, basis="known" if match and match.central else "inferred")  # type: ignore[arg-type]
    return found


def _guess_from(match: _Match) -> Guess:
    kind = replace(tables().kinds[match.phrase.kind], **lengths(match.phrase.minutes))
    if not match.central:  # a word in passing is a hint, too weak to rule any time out
        hours = "work" if kind.hours == "work" else "any"
        return replace(kind, basis="inferred", window=None, business_days=False, hours=hours)  # type: ignore[arg-type]
    return replace(kind, basis="known" if match.whole else "inferred")


def _best_match(words: Sequence[str]) -> _Match | None:
    meanings = [{word, *_classes(word)} for word in words]
    candidates = (phrase for terms in meanings for term in sorted(terms) for phrase in tables().phrases.get(term, ()))
    placed = ((phrase, _positions(phrase, meanings)) for phrase in candidates)
    return max((_rated(phrase, at, words) for phrase, at in placed if at), key=lambda m: m.score, default=None)


def _positions(phrase: Phrase, meanings: Sequence[set[str]]) -> list[int]:
    """Where each term stands in the title, in any order; empty if one is missing."""
    found: list[int] = []
    for term in phrase.terms:
        position = next((n for n, terms in enumerate(meanings) if term in terms and n not in found), None)
        if position is None:
            return []
        found.append(position)
    return found


def _rated(phrase: Phrase, at: list[int], words: Sequence[str]) -> _Match:
    head = range(next((n for n, word in enumerate(words) if n and word in _LINKS), len(words)))
    nouns = [n for n in head if not words[n].isdigit() and (words[n],) not in tables().time_words] or [0]
    verb = _verb_position(words)
    governed = not _classes(words[verb]).isdisjoint({"@verb", "@arrange"})
    # "Water the plants" is not "plant the water": a verb counts as one only in the verb's place.
    has_verb = governed and at[-1 if is_cjk(words[verb]) else 0] == verb
    has_noun = nouns[-1] in at
    score = sum(
        (0.7 if term[0] == "@" else 1) * (1 if n in head else 0.6) for term, n in zip(phrase.terms, at, strict=True)
    )
    score += 0.5 * has_noun + 0.2 * (verb in at) - 0.3 * (at != sorted(at))
    if has_verb:
        score += 2.5 if "@arrange" in _classes(words[verb]) else 0.9
    if not any(n in head for n in at):
        score -= 0.5
    by_name = any(term[0] != "@" for term in phrase.terms)
    whole = set(nouns) <= set(at) and (by_name or len(at) > 1)
    return _Match(
        score, phrase, whole, central=has_verb or (has_noun and (by_name or len(at) > 1) and not governed) or whole
    )


def _verb_position(words: Sequence[str]) -> int:
    return len(words) - 1 if is_cjk(words[-1]) else 0


def _classes(word: str) -> set[str]:
    return tables().classes.get(word, set())


def _time_kind(words: Sequence[str], match: _Match | None) -> Guess | None:
    named = match.phrase.terms if match else ()
    return next((tables().kinds[kind] for terms, kind in _time_words(words) if terms[-1] not in named), None)


def _time_words(words: Sequence[str]) -> Iterator[tuple[tuple[str, ...], str]]:
    for n, word in enumerate(words):
        if word in _TOPICS:
            return
        for terms in (tuple(words[n : n + 2]), (word,)):
            if kind := tables().time_words.get(terms):
                yield terms, kind


@lru_cache(maxsize=8192)
def _respelled(word: str) -> str:
    if len(word) < 6 or word in tables().lexicon:
        return word
    alike = sorted(known for known in tables().lexicon if known[:1] == word[0] and abs(len(known) - len(word)) < 2)
    return next(iter(difflib.get_close_matches(word, alike, n=1, cutoff=0.85)), word)
