"""Keeps a name from being taken for a keyword, or for a typo of one: "call Tomo", "review Max 1h"."""

from core.domain.resources import read_table
from core.language.engine.parser import Parser

_WORDS = read_table("spelling.toml")
_NAMES = frozenset(_WORDS["names"].split())
_KNOWN_SLIPS = frozenset(slip for slips in _WORDS["slips"].values() for slip in slips.split())


def with_names(text: str, parser: Parser) -> Parser:
    """A name gets a capital, which no word of a rule has."""
    tokens = list(parser.tokens)
    for at, token in enumerate(parser.tokens):
        typed = text[token.start : token.end]
        if token.kind == "word" and _is_name(parser, at, typed):
            tokens[at] = token._replace(text=typed.title())
    return parser if tokens == list(parser.tokens) else parser.on(tokens)


def _is_name(parser: Parser, at: int, typed: str) -> bool:
    word = typed.lower()
    mended = word.isascii() and word.isalpha() and word != parser.tokens[at].text and word not in _KNOWN_SLIPS
    if not (word in _NAMES or (mended and typed.istitle())):
        return False
    if at and parser.matches("before_person", at - 1):
        return True
    if not at or parser.tokens[at - 1].kind == "sign":
        return word in _NAMES and typed.istitle() and not parser.matches("after_keyword", at + 1)
    return word in _NAMES and typed.istitle() and not parser.matches("before_keyword", at - 1)
