"""Trains resources/intent/model.bin from the sentences beside it: `make model`. The same files give the same bytes.

In resources/intent/LANGUAGE/*.toml, the table `add`, `change`, `question` or `none` holds its kinds, a sentence a line.
A sentence may have (one|of these), [an optional part] and {a_slot}, which is a line of the table `slots`.
It is drawn more often the more it can vary, or as often as it says at its end: `{activity} *900`.
"""

import hashlib
import json
import random
import re
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from core.language.intent import MODEL, features

MOST_BYTES = 480_000
DRAWS_A_CHOICE = 5
MOST_DRAWS = 40
FRAMED = 0.25  # the share that gets a greeting, a reason or thanks around it
EPOCHS = 3
RATE = 1.5
DROPOUT = 0.3  # so that no one word decides, as people's words are never quite ours
_GROUP = re.compile(r"\(([^()\[\]]*)\)|\[([^()\[\]]*)\]")
_SLOT = re.compile(r"\{(\w+)\}")

Lines = dict[str, list[str]]


def languages() -> list[tuple[Lines, Lines]]:
    return [read_language(folder) for folder in sorted(MODEL.parent.iterdir()) if folder.is_dir()]


def read_language(folder: Path) -> tuple[Lines, Lines]:
    """The sentences by kind, and the slots."""
    kinds: Lines = defaultdict(list)
    slots: Lines = defaultdict(list)
    for path in sorted(folder.glob("*.toml")):
        for table, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
            for name, text in entries.items():
                if table == "slots":
                    slots[name] += [value.strip() for value in re.split(r"[;\n]", text) if value.strip()]
                else:
                    kinds[f"{table}.{name}"] += text.strip().splitlines()
    return kinds, slots


def read_classes() -> dict[str, str]:
    table = tomllib.loads(MODEL.with_name("classes.toml").read_text(encoding="utf-8"))
    return {word: word if name == "own" else name for name, words in table.items() for word in words.split()}


def draw(template: str, slots: Lines, rng: random.Random) -> str:
    def choose(group: re.Match[str]) -> str:
        return "" if group[2] and rng.random() < 0.5 else rng.choice((group[1] or group[2]).split("|"))

    while _GROUP.search(template):
        template = _GROUP.sub(choose, template)
    return " ".join(_SLOT.sub(lambda slot: draw(rng.choice(slots[slot[1]]), slots, rng), template).split())


def sentences() -> Iterator[tuple[str, str]]:
    """Each line has its own seed, so that a new line changes no other's draws."""
    for kinds, slots in languages():
        for kind, lines in kinds.items():
            frames = slots.get(f"around_{kind.partition('.')[2]}") or slots["around"]
            for line in lines:
                rng = random.Random(line)
                template, _, draws = line.partition(" *")
                for _ in range(int(draws or min(MOST_DRAWS, 2 + DRAWS_A_CHOICE * len(re.findall(r"[|\[{]", line))))):
                    framed = rng.choice(frames).replace("…", template) if rng.random() < FRAMED else template
                    yield draw(framed, slots, rng), kind


def digest() -> str:
    """Of all that a model depends on: the sentences, how they become features, and this file."""
    sources, classes = languages(), read_classes()
    sample = [features(lines[0], classes) for kinds, _ in sources for lines in kinds.values()]
    trainer = Path(__file__).read_text(encoding="utf-8")
    return hashlib.sha256(json.dumps([sources, classes, sample, trainer]).encode()).hexdigest()


def fit(examples: list[tuple[list[int], int]], vocabulary: list[int], kinds: int) -> np.ndarray:
    """Multinomial logistic regression by AdaGrad."""
    places = {feature: at for at, feature in enumerate(vocabulary)}
    rows = [(np.array([places[one] for one in found if one in places]), kind) for found, kind in examples]
    weights, squares = np.zeros((len(vocabulary), kinds)), np.full((len(vocabulary), 1), 0.02)
    rng = np.random.RandomState(0)  # the generator whose stream NumPy keeps fixed
    for _ in range(EPOCHS):
        for at in rng.permutation(len(rows)):
            whole, kind = rows[at]
            row = whole[rng.random_sample(len(whole)) >= DROPOUT]
            value = len(whole) ** -0.5 / (1 - DROPOUT)
            odds = np.exp(weights[row].sum(axis=0) * value)
            error = odds / odds.sum()
            error[kind] -= 1
            squares[row] += (error * error).sum() * value**2
            weights[row] -= RATE * value * error / np.sqrt(squares[row])
    return weights


def train() -> bytes:
    """Fits on all features met twice, keeps those that weigh most, and fits again on them."""
    drawn, classes = list(sentences()), read_classes()
    kinds = sorted({kind for _, kind in drawn})
    examples = [(features(text, classes), kinds.index(kind)) for text, kind in drawn]
    counts = Counter(feature for found, _ in examples for feature in found)
    common = sorted(feature for feature, count in counts.items() if count > 1)
    worth = np.abs(fit(examples, common, len(kinds))).max(axis=1) * np.log([counts[one] for one in common])
    kept = sorted(common[at] for at in np.argsort(-worth, kind="stable")[: MOST_BYTES // (4 + len(kinds))])
    weights = fit(examples, kept, len(kinds))
    scale = round(float(np.abs(weights).max()) / 126, 4)
    head = {"kinds": kinds, "features": len(kept), "scale": scale, "sentences": len(drawn), "digest": digest()}
    body = np.array(kept, "<u4").tobytes() + np.rint(weights / scale).astype("i1").tobytes()
    return json.dumps(head | {"classes": classes}).encode() + b"\n" + body


if __name__ == "__main__":
    print(f"Wrote {MODEL.write_bytes(train())} bytes to {MODEL}")
