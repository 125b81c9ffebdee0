"""All languages share one grammar, so a line may mix them. Japanese and Korean rules cost nothing until needed."""

from collections.abc import Sequence
from functools import cache

from core.language.engine.parser import Grammar, Table
from core.language.engine.tokens import Token
from core.language.items import english, japanese, korean, symbols
from core.language.values import digits


def uses_cjk(tokens: Sequence[Token]) -> bool:
    return any(token.kind in ("kanji", "kana", "hangul") for token in tokens)


def tables(cjk: bool) -> tuple[Table, ...]:
    return (*((japanese.TABLE, korean.TABLE) if cjk else ()), digits.TABLE, symbols.TABLE, *english.TABLES)


@cache
def item_grammar(cjk: bool) -> Grammar:
    return Grammar(*tables(cjk))
