"""A wait, or places in a month, typed into a field of their own."""

from typing import Any

from core.domain.errors import InvalidInput
from core.domain.item import Wait
from core.language.engine.spelling import spell
from core.language.engine.tokens import tokenise
from core.language.items.languages import item_parser

_LONGEST = 100


def read_wait(text: str) -> Wait:
    """Such as "2 h", "at least 3 days" or "right". It has no name yet."""
    if wait := _whole("WAIT_ALONE", text):
        return Wait(*wait)
    raise InvalidInput(f'"{text}" is not a wait. Type one such as 2 h, 1-2 h, at least 3 days or within 30 min.')


def read_positions(text: str) -> tuple[int, ...]:
    if numbers := _whole("POSITIONS_ALONE", text):
        return tuple(numbers)
    raise InvalidInput(f'"{text}" names no place in a month. Type some such as 1st, 3rd or last.')


def read_months(text: str) -> tuple[int, ...]:
    if numbers := _whole("MONTHS", text):
        return tuple(sorted(set(numbers)))
    raise InvalidInput(f'"{text}" names no months. Type some such as March, September.')


def _whole(rule: str, text: str) -> Any:
    parser = item_parser(tokenise(text[:_LONGEST], spell=spell))
    return parser.matches(rule, 0).get(len(parser.tokens)) if len(text) <= _LONGEST else None
