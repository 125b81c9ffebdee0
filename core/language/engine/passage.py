"""Reads a longer text in stages: each marks the phrases that it knows, which the next then sees as single words."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

from core.language.engine.parser import Grammar, Parser
from core.language.engine.tokens import Token

_NEARBY = 10  # tokens on either side


class Hit(NamedTuple):
    start: int  # in tokens
    end: int
    value: Any
    words: str = ""  # what stands for it once it is marked. No typed word has a capital, so "Date" is never one


S = TypeVar("S", bound=tuple[int, int, *tuple[Any, ...]])


def best_cover(count: int, spans: Iterable[S], is_doubtful: Callable[[S], bool] = lambda _: False) -> list[S]:
    """Spans that do not overlap: the most tokens, then the fewest doubtful spans, then the fewest spans."""
    starting: dict[int, list[S]] = {}
    for span in spans:
        starting.setdefault(span[0], []).append(span)
    best: dict[int, tuple[tuple[int, int, int], tuple[S, ...]]] = {count: ((0, 0, 0), ())}
    for at in reversed(range(count)):
        best[at] = best[at + 1]
        for span in sorted(starting.get(at, ()), key=lambda span: span[1]):
            (covered, sure, few), rest = best[span[1]]
            score = (covered + span[1] - at, sure - is_doubtful(span), few - 1)
            if score >= best[at][0]:
                best[at] = (score, (span, *rest))
    return list(best[0][1])


class Passage:
    """Some tokens of a text. A rule may match anywhere in them; ^ and $ are the passage's own ends."""

    def __init__(self, grammar: Grammar, text: str, tokens: Sequence[Token]) -> None:
        self.tokens = tokens
        self._grammar = grammar
        self._text = text

    def __len__(self) -> int:
        return len(self.tokens)

    def __getitem__(self, part: slice) -> "Passage":
        return Passage(self._grammar, self._text, self.tokens[part])

    @property
    def typed(self) -> str:
        return self._text[self.tokens[0].start : self.tokens[-1].end] if self.tokens else ""

    def has(self, rule: str) -> bool:
        parser = Parser(self._grammar, self.tokens)
        return any(parser.matches(rule, at) for at in range(len(self) + 1))

    def find(self, *rules: str) -> list[Hit]:
        """The matches that explain the most; of equals, the earlier rule's. The value "" only blocks others."""
        parser = Parser(self._grammar, self.tokens)
        found = [Hit(*match, rule.title()) for rule in reversed(rules) for match in parser.anywhere(rule)]
        return [one for one in best_cover(len(self), found) if one.value != ""]

    def first(self, *rules: str) -> Any:
        """The first value of the first rule that has any."""
        return next((found.value for rule in rules for found in self.find(rule)), None)

    def split(self, rule: str) -> list["Passage"]:
        cuts = [0, *(at for found in self.find(rule) for at in found[:2]), len(self)]
        return [self[start:end] for start, end in zip(cuts[::2], cuts[1::2], strict=True)]

    def marked(self, phrases: Iterable[Hit]) -> "Passage":
        tokens = list(self.tokens)
        for start, end, value, words in sorted(phrases, key=lambda found: -found.start):
            whole = tokens[start]._replace(kind="word", end=tokens[end - 1].end, value=value)
            tokens[start:end] = [whole._replace(text=word) for word in words.split()]
        return Passage(self._grammar, self._text, tokens)

    def marks(self, *words: str) -> list[Hit]:
        return [Hit(at, at + 1, one.value, one.text) for at, one in enumerate(self.tokens) if one.text in words]

    def around(self, found: Hit) -> "Passage":
        """What is near the phrase, with the word This in its place."""
        return self.marked([found._replace(words="This")])[max(0, found.start - _NEARBY) : found.start + 1 + _NEARBY]
