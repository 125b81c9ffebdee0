"""Days, clocks and lengths in a model's phrases. Small models cannot count days, so the grammar's readers do."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from typing import Any, NamedTuple

from core.domain.errors import InvalidInput
from core.language.engine.parser import Grammar, Parser
from core.language.engine.spelling import spell
from core.language.engine.tokens import as_typed, tokenise
from core.language.items.languages import uses_cjk
from core.language.prompts import quoted
from core.language.requests.pieces import Here, Timing
from core.language.requests.reader import request_tables
from core.language.values.reader import read_length

_SENTENCE_END = re.compile(r"\n|(?<=[a-z]{4}[.?!]) |(?<=。)")


@cache
def _grammar(cjk: bool) -> Grammar:
    lengths = "LENGTH | JA_LENGTH | KO_LENGTH" if cjk else "LENGTH"
    return Grammar(*request_tables(cjk), {"ANY_LENGTH": {lengths: int}})


class Match(NamedTuple):
    at: int  # by tokens
    end: int
    value: Any
    words: str


def matches(rule: str, here: Here) -> Iterator[Match]:
    """Wherever the rule matches in the text, and at each place the longest match first."""
    passed = 0
    for sentence in _SENTENCE_END.split(here.text):  # a parser's work is capped, and an e-mail would pass the cap
        tokens = tokenise(sentence, spell=spell)
        parser = Parser(_grammar(uses_cjk(tokens)), tokens, replace(here, text=sentence))
        for at in range(len(tokens)):
            with suppress(InvalidInput):  # such as 31 February
                for end, value in sorted(parser.matches(rule, at).items(), reverse=True):
                    yield Match(passed + at, passed + end, value, as_typed(sentence, tokens[at:end]))
        passed += len(tokens)


def longest(found: Iterable[Match]) -> list[Match]:
    """Those that do not overlap."""
    kept: list[Match] = []
    for match in found:
        if not kept or match.at >= kept[-1].end:
            kept.append(match)
    return kept


def apart(rule: str, here: Here) -> list[Any]:
    return [match.value for match in longest(matches(rule, here))]


def read_timing(phrase: str, here: Here) -> Timing | None:
    """Words that say nothing of time are passed over."""
    found = apart("TIMING", replace(here, text=phrase)) or apart("TIMING", replace(here, text=f"at {phrase}"))
    said = {name: value for timing in reversed(found) for name, value in vars(timing).items() if value}
    return Timing(**said) if said else None


def find_minutes(phrase: str, here: Here) -> int | None:
    return next(iter(apart("ANY_LENGTH", replace(here, text=phrase))), None)


def read_minutes(phrase: str, here: Here) -> int:
    with suppress(InvalidInput):
        return find_minutes(phrase, here) or read_length(phrase)
    raise InvalidInput(f"{quoted(phrase)} is not a length, such as 45 minutes.")
