"""Whether a title is work or personal: its words and the activity that it names all vote."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache

from core.domain.item import AREAS, Area
from core.language.sense.matching import Fit, classes_of, parse
from core.language.sense.tables import rows, tables
from core.language.sense.words import words_of

_TRUST: dict[Fit, float] = {"named": 1, "likely": 0.6, "by verb": 0.5, "in passing": 0.3}
_HINT = 0.7  # of a word that only the activities of one area use
_FAINT = 0.6  # less tells nothing
_PLAIN = 3
_GENERAL = frozenset({"@link", "@light", "@vague", "@moment", "@arrange", "@handle", "@message"})  # give no hint
_ASIDE = 0.8  # what follows "about" or "for" says less than what is done


def sign(area: Area) -> int:
    return 1 if area == "work" else -1


def area_for(lean: float) -> Area:
    return "work" if lean > 0 else "personal"


@lru_cache(maxsize=8192)
def lean_of(text: str) -> float:
    """Positive for work, negative for personal, and 0 if too little tells."""
    _, match = parse(text) or (None, None)
    activity = tables().leans[match.phrase.kind] * _TRUST[match.fit] if match else 0
    lean = activity + sum(_votes([word for word in words_of(text, _lexicon()) if not word.isdigit()]))
    return lean if abs(lean) >= _FAINT else 0


def is_plain(text: str) -> bool:
    """Its words leave too little doubt for a model to overrule them."""
    return abs(lean_of(text)) >= _PLAIN


def telling_words(text: str) -> frozenset[str]:
    """Those that no table knows, such as the name of a client."""
    return frozenset(word for word in words_of(text) if word not in _lexicon() and len(word) > 2 and word.isalpha())


def _votes(words: Sequence[str]) -> Iterator[float]:
    cues, at, weight = _cues(), 0, 1.0
    while at < len(words):
        word, pair = words[at], tuple(words[at : at + 2])
        size = 2 if pair in cues else 1
        by_class = [cues[name,] for name in sorted(classes_of(word)) if (name,) in cues]
        yield weight * (cues.get(pair) or cues.get((word,)) or max(by_class, key=abs, default=_hints().get(word, 0)))
        weight = _ASIDE if "@topic" in classes_of(word) else weight
        at += size


@cache
def _cues() -> Mapping[tuple[str, ...], int]:
    signs: dict[str, int] = {area: sign(area) for area in AREAS}
    return {terms: signs[area] * int(weight) for (area, weight), names in rows("areas.txt") for terms in names}


@cache
def _hints() -> Mapping[str, float]:
    sides: dict[str, set[bool]] = defaultdict(set)
    for phrase in (phrase for group in tables().phrases.values() for phrase in group):
        for term in phrase.terms:
            sides[term].add(tables().leans[phrase.kind] > 0)
    general = {word for word, classes in tables().classes.items() if classes & _GENERAL}
    one_sided = {term: True in seen for term, seen in sides.items() if len(seen) == 1 and term not in general}
    return {term: _HINT if is_work else -_HINT for term, is_work in one_sided.items()}


@cache
def _lexicon() -> frozenset[str]:
    return tables().lexicon.union(*_cues())
