"""All languages share one grammar, so a line may mix them. Japanese and Korean rules cost nothing until needed."""

from collections.abc import Sequence
from functools import cache

from core.language.engine.parser import Grammar, Table
from core.language.engine.tokens import Token
from core.language.items import japanese, korean, symbols
from core.language.items.english import phrases, repeats, wording
from core.language.values.languages import VALUE_TABLES


def uses_cjk(tokens: Sequence[Token]) -> bool:
    return any(token.kind in ("kanji", "kana", "hangul") for token in tokens)


def tables(cjk: bool) -> tuple[Table, ...]:
    topics = (*((japanese, korean) if cjk else ()), symbols, phrases, repeats, wording)
    return (*VALUE_TABLES, *(topic.TABLE for topic in topics))


@cache
def item_grammar(cjk: bool) -> Grammar:
    return Grammar(*tables(cjk))
