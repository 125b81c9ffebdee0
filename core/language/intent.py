"""A learned second opinion on what a sentence is for. It routes, vetoes and ranks; it never edits.

A linear model on word and character n-grams, which `make model` trains from resources/intent/.
"""

import json
import math
import re
import unicodedata
import zlib
from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise

from core.domain.resources import RESOURCES

MODEL = RESOURCES / "intent" / "model.bin"
_WORD = re.compile(r"[a-z0]+|[^\s.!。]")  # Japanese and Korean go a character at a time


@dataclass(frozen=True)
class Intent:
    kinds: dict[str, float]  # such as "change.delete", the likeliest first

    def chance(self, *names: str) -> float:
        """Of any of these kinds or routes. The routes are add, change, question and none."""
        return sum(chance for kind, chance in self.kinds.items() if kind in names or kind.partition(".")[0] in names)

    @property
    def route(self) -> str:
        return max(("add", "change", "question", "none"), key=self.chance)


def features(text: str) -> list[int]:
    plain = re.sub(r"\d+", "0", re.sub("['’]", "", unicodedata.normalize("NFKC", text[:400]).lower()))
    words = ["^", *_WORD.findall(plain), "$"]
    grams = {*words, *map(" ".join, pairwise(words)), f"#{len(words).bit_length()}"}
    grams |= {" ".join(words[at : at + 3]) for at in range(len(words) - 2)}
    grams |= {f"{words[1]}>{word}" for word in words[2:-1]}  # "cancel … my" is not "cancel … membership"
    grams |= {f"<{word}>"[at : at + 4] + "~" for word in words if word[3:] for at in range(len(word) - 1)}
    return sorted({zlib.crc32(gram.encode(errors="replace")) for gram in grams})


@cache
def _model() -> tuple[list[str], float, "memoryview[int]", "memoryview[int]"]:
    """A line of JSON, the features' hashes in order, and for each feature a signed byte a kind."""
    line, _, data = MODEL.read_bytes().partition(b"\n")
    head, view = json.loads(line), memoryview(data)
    return head["kinds"], head["scale"], view[: 4 * head["features"]].cast("I"), view[4 * head["features"] :].cast("b")


@lru_cache(maxsize=64)
def classify(text: str) -> Intent:
    kinds, scale, hashes, weights = _model()
    places = ((bisect_left(hashes, one, hi=len(hashes) - 1), one) for one in features(text))
    rows = [weights[at * len(kinds) : (at + 1) * len(kinds)] for at, one in places if hashes[at] == one]
    scores = [sum(column) * scale / math.sqrt(len(rows)) for column in zip(*rows, strict=True)]
    odds = [math.exp(score - max(scores)) for score in scores]
    return Intent({kind: odd / sum(odds) for odd, kind in sorted(zip(odds, kinds, strict=True), reverse=True)})
