"""Finds the words of time, repeat, count or condition that are left in a title, in any language.

They are the phrases that lost to another, and what the rules in resources/items/*/leftovers.toml match.
"""

from collections.abc import Sequence

from core.language.engine.parser import Parser
from core.language.engine.passage import best_cover
from core.language.engine.tokens import Token
from core.language.items.phrases import Phrase

_SAYS_NO_TIME = frozenset({"priority", "area", "kind", "someday"})


def leftovers(
    parser: Parser, title: Sequence[Token], taken: Sequence[Phrase], rejected: Sequence[Phrase]
) -> list[tuple[int, int]]:
    """In characters."""
    tokens, starts = parser.tokens, {token.start for token in title}
    words = {at for at, token in enumerate(tokens) if token.start in starts}
    timing = [phrase for phrase in taken if phrase.stated.keys() - _SAYS_NO_TIME]
    topic = _topic(parser, words, timing)
    words -= {at for phrase in taken for at in range(phrase.start, phrase.end)}
    words -= {end - 1 for at in words for end in parser.matches("ordinary", at)}
    found = [
        (phrase.start, phrase.end)
        for phrase in rejected
        if "unread" in phrase.facts
        or (phrase.start < topic and "weak" not in phrase.facts and phrase.stated.keys() - _SAYS_NO_TIME)
    ]
    for at in words:
        rules = ["unused", *["unused_time"] * (at < topic), *["unused_rest"] * any(one.end == at for one in timing)]
        ends = (end for rule in rules for end in parser.matches(rule, at))
        found += [(at, end) for end in ends if words.issuperset(range(at, end))]
    return [(tokens[start].start, tokens[end - 1].end) for start, end in best_cover(len(tokens), found)]


def _topic(parser: Parser, title: set[int], timing: Sequence[Phrase]) -> int:
    """Where the words begin whose times are not the item's: "about next spring", "remind me at 5 to leave at 6"."""
    first = min(title, default=0)
    if timing and timing[0].end <= first and any(parser.matches("reminder_word", at) for at in range(first)):
        return first
    return min((at for at in title if parser.matches("topic_word", at)), default=len(parser.tokens))
