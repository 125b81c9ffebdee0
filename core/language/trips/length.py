"""How long a trip lasts, and how long each stay."""

import re
from collections.abc import Sequence

from core.language.trips.places import Mention
from core.language.trips.words import Remaining, plain_words

_COUNT = (
    r"(?<![\w.,$])(\d{1,3}|a couple of|a single|a)[ -]?(?:(?:full|whole|short|free|spare|fun|great|quiet|calendar"
    r"|\w+ing|\w+ful|consecutive) )?"
)
_NOT_EACH = r"(?! (?:in each|each|per|a city)\b)"
_DAY_TRIP = (
    r"\bday[ -]?(?:trip|out|return|excursion|visit|tour)\b|\b(?:for|spend\w*) (?:the|a) day\b|\bin a day\b"
    r"|\b(?:there|out|_) and back on _|\bsame[ -](?:day|evening|night)"
    r"|\b(?:back|home|return\w*) (?:in (?:a|1) day|(?:that|in the|by the) (?:evening|night)|by (?:dinner"
    r"|evening|night))"
    r"|\bno (?:overnight|night)\b(?! (?:train|bus|flight|ride|travel))"
)
_WITHOUT_A_NUMBER = {
    r"\ba week and a half": 10,
    r"\bweek[ -]?long|\b(?:the|whole|full) week\b": 7,
    "fortnight": 14,
    _DAY_TRIP: 1,
    r"\bovernight\b(?! (?:train|bus|coach|flight|ferry|ride))|\b(?:for|stay\w*|spend\w*) (?:the|a) night\b": 2,
}


def take_length(text: Remaining) -> int | None:
    """In days, counting the first and the last."""
    whole = text.text
    later = [
        _count(m[1]) * (7 if m[2] == "week" else 1) + 1
        for m in text.take(rf"{_COUNT}(day|night|week)s? (?:later|after(?:wards?)?\b|that follow|following)")
    ]
    later += [int(m[1]) + 1 for m in text.take(r"(?:\band the (?:next|following)|_,? plus) (\d\d?) (?:more )?days")]
    days = _take_counts(text, r"(?:days?|(?<=\d)d)\b(?<!a day)")
    nights = _take_counts(text, r"(?:nights?|overnights|overnight stays|sleeps|(?<=\d)n)\b(?<!a night)")
    weeks = [7 * count for count in _take_counts(text, r"weeks?\b(?! and a half)")]
    hours = [int(m[1]) // 24 for m in text.take(r"\b(48|72|96)[ -]?(?:hours?|hrs?|h)\b")]
    named = [length for words, length in _WITHOUT_A_NUMBER.items() if re.search(words, whole)]
    return next(iter([*days[:1], *later, *([nights[0] + 1] if nights else []), *weeks, *hours, *named]), None)


def stays_in(words: str, mentions: Sequence[Mention]) -> dict[str, int]:
    """The nights by city, of "two nights in Prague, then three in Vienna" or "Prague for 2 nights"."""
    found: dict[str, int] = {}
    for mention in mentions:
        before, after = plain_words(words[: mention.start]), plain_words(words[mention.end :])
        unit = "(?:nights? |more )?" if found else "nights? "
        ahead = re.search(rf"{_COUNT}{unit}(?:in|at) $", before)
        if match := ahead or re.match(rf"(?: for | ?[(:] ?){_COUNT}nights?\b", after):
            found[mention.name] = _count(match[1])
    return found


def _take_counts(text: Remaining, unit: str) -> list[int]:
    """The whole first. Counts that each go with a city add up to it."""
    found = text.take(f"{_COUNT}{unit}{_NOT_EACH}")
    in_parts = all(re.match(r" (?:in|at) _", match.string[match.end() :]) for match in found)
    counts = [_count(match[1]) for match in found]
    return [sum(counts)] if found and in_parts else counts


def _count(written: str) -> int:
    return int({"a": "1", "a single": "1", "a couple of": "2"}.get(written, written))
