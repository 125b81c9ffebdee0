"""Which titles a name means, as in "after the review"."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

T = TypeVar("T")
_FILLERS = frozenset({"the", "a", "an", "my", "our", "i", "to"})
SAME_WORDS, _LOOSEST = 3, 1


@lru_cache(maxsize=8192)
def words_of(text: str) -> tuple[str, ...]:
    words = re.findall(r"\w+", text.casefold())
    return tuple([word for word in words if word not in _FILLERS] or words)


def closeness(name: str, title: str) -> int:
    """3: the same words. 2: all of its words are in the title. 1: the same but for endings or spaces. 0: no match."""
    wanted, found = words_of(name), words_of(title)
    if not wanted:
        return 0
    if "".join(wanted) == "".join(found):
        return SAME_WORDS
    if set(wanted) <= set(found):
        return 2
    return _LOOSEST if all(any(_akin(word, other) for other in found) for word in wanted) else 0


def best_matches(name: str, things: Iterable[T], title: Callable[[T], str]) -> list[T]:
    scored = [(closeness(name, title(thing)), thing) for thing in things]
    best = max([_LOOSEST, *(score for score, _ in scored)])
    return [thing for score, thing in scored if score == best]


def _akin(word: str, other: str) -> bool:
    if not word.isascii():  # Japanese has no spaces, and Korean attaches its particles
        return word in other
    return _stem(word) == _stem(other)


def _stem(word: str) -> str:
    stem = re.sub(r"(?<=\w{3})(ing|ed|es|s|e)$", "", word)
    return re.sub(r"([a-z])\1$", r"\1", stem)
