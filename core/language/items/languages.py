"""All languages share one grammar, so a line may mix them. Japanese and Korean rules cost nothing until needed."""

from collections.abc import Sequence
from functools import cache

from core.language.engine.parser import Grammar, Parser, Table
from core.language.engine.tokens import Token
from core.language.engine.wording import CJK, wording
from core.language.items import symbols
from core.language.items.english import links, months, phrases, repeats
from core.language.items.meanings import MEANINGS
from core.language.values.languages import VALUE_TABLES


def uses_cjk(tokens: Sequence[Token]) -> bool:
    return any(token.kind in ("kanji", "kana", "hangul") for token in tokens)


def tables(cjk: bool) -> tuple[Table, ...]:
    named = MEANINGS | months.MEANINGS | phrases.MEANINGS | links.MEANINGS | repeats.MEANINGS
    others = wording("items", *CJK, meanings=named) if cjk else ()
    return (*VALUE_TABLES, *others, symbols.TABLE, *wording("items", "english", meanings=named))


@cache
def _grammar(cjk: bool) -> Grammar:
    return Grammar(*tables(cjk))


def item_parser(tokens: Sequence[Token]) -> Parser:
    return Parser(_grammar(uses_cjk(tokens)), tokens)
