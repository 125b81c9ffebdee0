"""A request as tokens in one spelling, and the names among them."""

import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from typing import Any

from core.domain.names import stem
from core.domain.resources import read_table
from core.language.engine.parser import Grammar
from core.language.engine.passage import Hit, Passage, best_cover
from core.language.engine.spelling import spell
from core.language.engine.tokens import tokenise
from core.language.trips.gazetteer import place_key

_LONGEST_NAME = 5  # words
_SIGNS = str.maketrans({"\n": " ; ", "—": " - ", **dict.fromkeys("‘’`´", "'"), **dict.fromkeys('"“”„«»*{}[]_', "")})


def passage(grammar: Grammar, words: str) -> Passage:
    text = unicodedata.normalize("NFKC", words.translate(_SIGNS))
    text = re.sub(r"(?<!\w)'(?!\d)", "", text)  # a quotation is no title here, and is read like the rest
    tokens = [
        token._replace(text=word)
        for token in tokenise(text, spell=spell)
        for word in plain(token.text, text[token.start : token.end].lower())
    ]
    return reworded(Passage(grammar, text, tokens), "SHORTHAND")


def plain(word: str, typed: str) -> list[str]:
    """The words that the rules know it by."""
    spellings = _spellings()
    if word in spellings["words"]:
        return str(spellings["words"][word]).split()
    for ending, meant in spellings["endings"].items():
        if typed.endswith(ending):
            return [typed.removesuffix(ending), meant]
    return [spellings["verbs"].get(stem(word), word)]


@cache
def _spellings() -> dict[str, Any]:
    found = read_table("trips/spellings.toml")
    return found | {"verbs": {stem(verb): verb for verb in found["verbs"].split()}}


def reworded(text: Passage, rule: str) -> Passage:
    """With each of the rule's phrases replaced by its meaning."""
    return text.marked(found._replace(words=found.value) for found in text.find(rule))


def find_names(text: Passage, names: Mapping[str, object], mark: str) -> list[Hit]:
    """`names` are by their `place_key`. The longest wins, so Kansas City is not Kansas."""
    words = [at for at, token in enumerate(text.tokens) if token.kind != "sign"]
    spans = [(start, end + 1) for n, start in enumerate(words) for end in words[n : n + _LONGEST_NAME]]
    keys = {span: place_key(text[slice(*span)].typed) for span in spans}
    return best_cover(len(text), [Hit(*span, names[key], mark) for span, key in keys.items() if key in names])


def with_capitals(text: Passage, but: str, any_case: bool = False) -> Passage:
    """With the word Capital for each one that may be part of a name. The rule `but` gives those that cannot."""
    others = {at for found in text.find(but) for at in range(found.start, found.end)}
    words = [(at, text[at : at + 1].typed) for at, token in enumerate(text.tokens) if token.value is None]
    return text.marked(
        Hit(at, at + 1, typed, "Capital")
        for at, typed in words
        if at not in others and typed.isalpha() and (any_case or (typed[0].isupper() and len(typed) > 1))
    )
