"""Tells a wait from an item's own length: "hang it out 2 hours after the wash", but "read 30 min before bed"."""

from collections.abc import Iterator, Sequence

from core.language.engine.parser import Parser
from core.language.items.phrases import Phrase

_LENGTH_KEYS = frozenset({"min_minutes", "max_minutes"})
_LONGEST_SITTING = 5 * 60


def with_lengths(parser: Parser, phrases: Sequence[Phrase], title: Parser) -> Iterator[Phrase]:
    """A wait that is rather the item's length is cut into that length and a plain link."""
    has_length = any(phrase.facts.keys() & {*_LENGTH_KEYS, "range", "last_clock"} for phrase in phrases)
    for phrase in phrases:
        length = _as_length(parser, phrase) if "wait" in phrase.facts and not has_length else None
        if length and _is_length(parser, phrase, length, title):
            has_length = True
            yield length
            yield Phrase(length.end, phrase.end, {key: one for key, one in phrase.facts.items() if key != "wait"})
        else:
            yield phrase


def _as_length(parser: Parser, link: Phrase) -> Phrase | None:
    for start in (link.start, link.start + 1):  # after "and" or "only"
        end = parser.longest("WAIT", start)
        facts = parser.matches("PHRASE", start).get(end)
        if facts and facts.keys() <= _LENGTH_KEYS:
            return Phrase(link.start, end, facts)
    return None


def _is_length(parser: Parser, link: Phrase, length: Phrase, title: Parser) -> bool:
    wait, fits_a_sitting = link.facts["wait"], max(length.facts.values()) <= _LONGEST_SITTING
    if parser.tokens[length.start].text == "within":
        return False
    if "every_time" in link.facts and not title.finds("pastime"):
        return wait.about and fits_a_sitting and not title.matches("instant", 0)
    if title.matches("moment", 0):
        return False
    if title.finds("pastime"):
        return fits_a_sitting or title.tokens[0].text == "sleep"
    is_usual = parser.matches("terse_length", length.start) or (wait.about and parser.matches("ANCHOR", link.end))
    return bool(is_usual) and fits_a_sitting
