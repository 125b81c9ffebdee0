"""Takes in what people correct as they speak: "on Tuesday, sorry, Wednesday" becomes "on Wednesday"."""

from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from core.language.engine.parser import Parser
from core.language.engine.spelling import spell
from core.language.engine.tokens import tokenise
from core.language.items.languages import item_parser

# What a correction can be. A bare figure keeps the unit: "20 min, sorry, 30".
_KINDS = ("slip_day", "slip_rate", "TIMES", "LENGTH", "CLOCK", "figure")
_MOST_SLIPS = 3
_NEAR_HOURS = 3


class Amended(NamedTuple):
    text: str
    places: Sequence[int]  # where each of its characters, and its end, are in the text as typed

    def ranges(self, typed: Sequence[tuple[int, int]]) -> list[tuple[int, int]]:
        return [(bisect_left(self.places, start), bisect_left(self.places, end)) for start, end in typed]


def amend(text: str, literal: Sequence[tuple[int, int]] = ()) -> Amended:
    """A correction is left as it stands unless it is plain what it replaces."""
    amended = Amended(text, range(len(text) + 1))
    for _ in range(_MOST_SLIPS):
        tokens = tokenise(amended.text, amended.ranges(literal), spell)
        parser = item_parser(tokens)
        slips = ((at, _slip(parser, at)) for at in range(1, len(tokens)) if parser.matches("correction", at))
        at, slip = next(((at, slip) for at, slip in slips if slip), (0, None))
        if not slip:
            break
        old, new = (slice(tokens[words.start].start, tokens[words.stop - 1].end) for words in slip)
        before, between, after = slice(old.start), slice(old.stop, tokens[at - 1].end), slice(new.stop, None)
        text, places = amended
        amended = Amended(
            text[before] + text[new] + text[between] + text[after],
            [*places[before], *[places[old.start]] * len(text[new]), *places[between], *places[after]],
        )
    return amended


def _slip(parser: Parser, at: int) -> tuple[range, range] | None:
    """The words that the correction at this place takes back, and those that it puts there."""
    start = parser.longest("correction", at)
    value = parser.longest("slip_preposition", start)
    for says in _KINDS:
        replaces = "HOUR" if says == "CLOCK" else says  # "at 3, sorry, 4pm"
        end = parser.longest(says, value)
        if end > value and parser.matches("slip_end", end) and (old := _last(parser, replaces, at)):
            if says == "figure" and _may_change_half(parser, old, value):
                return None
            with_preposition = value > start and old.start > 0 and parser.matches("slip_preposition", old.start - 1)
            return range(old.start - bool(with_preposition), old.stop), range(start, end)
    return None


def _last(parser: Parser, rule: str, at: int) -> range | None:
    """Only other times and lengths may stand between it and the correction."""
    for end in range(at, 0, -1):
        if end == at or at in parser.matches("slip_between", end):
            start = next((start for start in range(end) if end in parser.matches(rule, start)), None)
            if start is not None:
                return range(start, end)
    return None


def _may_change_half(parser: Parser, old: range, new: int) -> bool:
    """In "8pm, sorry, 9" the "pm" still holds. In "11am, sorry, 1" the "am" does not."""
    if not parser.matches("HALF", old.stop):
        return False
    hours = [clock.hour % 12 for at in (old.start, new) for clock in parser.matches("BARE_HOUR", at).values()]
    return not hours or max(hours) - min(hours) > _NEAR_HOURS
