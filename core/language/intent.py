"""A learned second opinion on what a sentence is for. It routes, vetoes and ranks; it never edits.

A linear model on word and character n-grams, which `make model` trains from resources/intent/.
"""

import json
import math
import re
import unicodedata
import zlib
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import Any

from core.domain.resources import RESOURCES

MODEL = RESOURCES / "intent" / "model.bin"
_WORD = re.compile(r"[a-z]+|[^\s.!。]")  # Japanese and Korean go a character at a time


@dataclass(frozen=True)
class Intent:
    kinds: dict[str, float]  # such as "change.delete", the likeliest first

    def chance(self, *names: str) -> float:
        """Of any of these kinds or routes. The routes are add, change, question and none."""
        return sum(chance for kind, chance in self.kinds.items() if kind in names or kind.partition(".")[0] in names)

    @property
    def route(self) -> str:
        return max(("add", "change", "question", "none"), key=self.chance)


def features(text: str, classes: Mapping[str, str]) -> list[int]:
    """Hashes of its n-grams, and of those of its outline, in which a word is its class or a blank."""
    plain = re.sub(r"\d+", "0", re.sub("['’]", "", unicodedata.normalize("NFKC", text[:400]).lower()))
    words = ["^", *_WORD.findall(plain), "$"]
    outline = [name.upper() for name, _ in groupby(classes.get(one, "_" if one.isascii() else one) for one in words)]
    grams = {*words, *map(" ".join, pairwise(words)), f"#{len(words).bit_length()}", "|".join(outline)}
    grams |= {"|".join(outline[at : at + size]) for size in (1, 2, 3) for at in range(len(outline))}
    grams |= {f"{outline[1]}>{name}" for name in outline[2:-1]}  # "cancel … my" is not "cancel … membership"
    grams |= {f"<{word}>"[at : at + 4] + "~" for word in words if word[3:] for at in range(len(word) - 1)}
    return sorted({zlib.crc32(gram.encode(errors="replace")) for gram in grams})


@cache
def _model() -> tuple[dict[str, Any], "memoryview[int]", "memoryview[int]"]:
    """A line of JSON, the features' hashes in order, and for each feature a signed byte a kind."""
    line, _, data = MODEL.read_bytes().partition(b"\n")
    head, view = json.loads(line), memoryview(data)
    return head, view[: 4 * head["features"]].cast("I"), view[4 * head["features"] :].cast("b")


@lru_cache(maxsize=64)
def classify(text: str) -> Intent:
    head, hashes, weights = _model()
    kinds, scale = head["kinds"], head["scale"]
    places = ((bisect_left(hashes, one, hi=len(hashes) - 1), one) for one in features(text, head["classes"]))
    rows = [weights[at * len(kinds) : (at + 1) * len(kinds)] for at, one in places if hashes[at] == one]
    scores = [sum(column) * scale / math.sqrt(len(rows)) for column in zip(*rows, strict=True)]
    odds = [math.exp(score - max(scores)) for score in scores]
    return Intent({kind: odd / sum(odds) for odd, kind in sorted(zip(odds, kinds, strict=True), reverse=True)})
