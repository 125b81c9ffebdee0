"""Which titles a spoken name means. People pad names, use another word for the same thing, and mistype."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from core.domain.item import Item
from core.domain.names import best_matches, respelled, words_of
from core.domain.resources import read_table
from core.domain.source import Occurrence

Titled = TypeVar("Titled", bound=Item | Occurrence)

_WORDS = read_table("requests/names.toml")
_GENERIC = frozenset(_WORDS["generic"].split())
_SESSIONS = frozenset(_WORDS["sessions"].split())
_SYNONYMS = {word: row.split() for row in _WORDS["synonyms"].split(";") for word in row.split()}
_LETTERS_A_SLIP = 5


def is_generic(name: str) -> bool:
    """Such as "the call", which needs a time to mean anything."""
    return _GENERIC.issuperset(words_of(name))


def names_a_session(name: str, title: str) -> bool:
    """Such as "the thesis session", which is not the whole thesis."""
    return not _SESSIONS.isdisjoint(set(words_of(name)) - set(words_of(title)))


def called(name: str, things: Sequence[Titled]) -> list[Titled]:
    found = (best_matches(" ".join(words), things, lambda thing: thing.title) for words in _forms(name, things))
    return next(filter(None, found), [])


def _forms(name: str, things: Sequence[Titled]) -> Iterator[Sequence[str]]:
    """Its words; then without words such as "session"; then with a synonym; then with typos mended."""
    yield words_of(name)
    telling = [word for word in words_of(name) if word not in _GENERIC and word != "s"]
    yield telling
    vocabulary = {word for thing in things for word in words_of(thing.title)}
    yield [next((one for one in (word, *_SYNONYMS.get(word, ())) if one in vocabulary), word) for word in telling]
    yield [_mended(word, vocabulary) for word in telling]


def _mended(word: str, vocabulary: set[str]) -> str:
    return respelled(word, (known for known in vocabulary if known[0] == word[0]), len(word) // _LETTERS_A_SLIP) or word
