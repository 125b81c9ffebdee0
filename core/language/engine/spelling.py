"""Mends typos in the grammar's own words. Titles are taken from the text as typed, so they never change."""

from collections.abc import Iterator
from functools import lru_cache

from core.domain.names import respelled
from core.domain.resources import read_table

_WORDS = read_table("spelling.toml")
_KEYWORDS, _SHORT_KEYWORDS = _WORDS["keywords"].split(), _WORDS["short_keywords"].split()
_REAL_WORDS = frozenset(_WORDS["real_words"].split())


def _small_slips(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
        yield word[: at + 1] + word[at:]


_MENDED = {slip: word for word in _SHORT_KEYWORDS for slip in _small_slips(word) if slip not in _REAL_WORDS}
_MENDED |= {slip: word for word, slips in _WORDS["slips"].items() for slip in slips.split()}


@lru_cache(maxsize=4096)
def spell(word: str) -> str:
    if word in _MENDED:
        return str(_MENDED[word])
    if len(word) < 5 or word in _REAL_WORDS or word in _KEYWORDS:
        return word
    return respelled(word, (keyword for keyword in _KEYWORDS if keyword[0] == word[0])) or word
