"""Tidies the words that remain once the facts are taken out, and reads what they hint at."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Any

from core.language.engine.parser import Parser
from core.language.engine.tokens import Token, as_typed

GAP = Token("\0", "sign", 0, 0, False)  # stands where a phrase was; the tables know it as <gap>
_REPORTED_ORDER = re.compile("(?<=[^이달걸들으 ])으?라고$")  # of 약 먹으라고 알려줘, the title is 약 먹기
_QUOTES = {'"': '"', "“": "”", "'": "'", "‘": "’", "「": "」", "«": "»"}


def title_tokens(line: Parser, free: Sequence[bool], timed: bool) -> list[Token]:
    row: list[Token] = []
    for is_free, run in groupby(zip(line.tokens, free, strict=True), key=lambda pair: pair[1]):
        row += [token for token, _ in run] if is_free else [GAP]
    row = _without_empty_brackets(row)
    parser = line.on(row)
    start = _after_opening(parser, timed)
    end = _before_closing(parser, start)
    if end - start > 1 and parser.matches("last_note", end - 1) and start and parser.matches("noting", 0):
        end -= 1  # "set a dentist reminder"
    dropped = {at for at in range(start, end) if row[at] is GAP}
    for at in range(start, end):
        dropped.update(range(at, parser.longest("dangling", at)))
    kept = [at for at in range(start, end) if at not in dropped]
    next_word = row[kept[-1] + 1 : kept[-1] + 2] if kept and parser.matches("takes_on", start) else []
    return [row[at] for at in kept] + [word for word in next_word if word.text == "on"]  # put the wash on


def _without_empty_brackets(row: Sequence[Token]) -> list[Token]:
    kept: list[Token] = []
    opened = None
    for token in row:
        if opened is not None and token.text in (")", "]", "】") and kept[-1] is GAP:
            kept[opened:], opened = [GAP], None
            continue
        if token.text in ("(", "[", "【"):
            opened = len(kept)
        elif token.kind != "sign":
            opened = None
        kept.append(token)
    return kept


def _after_opening(parser: Parser, timed: bool) -> int:
    """Past "could you remind me to" and the like."""
    rules = ["opening", "gap_opening", "loose_start", *(["timed_opening"] if timed else [])]
    at = 0
    while (further := max(parser.longest(rule, at) for rule in rules)) > at:
        at = further
        if parser.tokens[at - 1].text == "to" and any(parser.matches("reminder_word", n) for n in range(at)):
            rules = ["deed_opening", "gap_opening", "loose_start"]  # "remind me to set an alarm"
    return at


def _before_closing(parser: Parser, start: int) -> int:
    end = len(parser.tokens)
    ending: dict[int, int] = {}
    for at in reversed(range(start + 1, end)):
        rules = ["gap_closing", "loose_end", *([] if parser.matches("unfinished", at - 1) else ["closing"])]
        ending.update((stop, at) for rule in rules for stop in parser.matches(rule, at))
    while end in ending:
        end = ending[end]
    return end


def title_text(text: str, title: Sequence[Token]) -> str:
    words = _REPORTED_ORDER.sub("기", as_typed(text, title))
    for before, after in pairwise(title):
        if {before.kind, after.kind} <= {"kanji", "kana"} and " " not in text[before.end : after.start] != "":
            joined = text[before.start : before.end], text[after.start : after.end]
            words = words.replace(" ".join(joined), "".join(joined), 1)
    for sign in ",;)":  # what stood before it was taken out
        words = words if f" {sign}" in text else words.replace(f" {sign}", sign)
    quoted = len(words) > 2 and _QUOTES.get(words[0]) == words[-1] and all(token.kind == "literal" for token in title)
    return words[1:-1].strip() if quoted and words[0] not in words[1:-1] else words


class Hints:
    """What the title's own words suggest. They stay in the title."""

    def __init__(self, text: str, title: Parser) -> None:
        self._text, self._parser = text, title

    def first(self, rule: str) -> Any:
        return next((value for _, _, value in self._parser.anywhere(rule)), None)

    def starts_with_verb(self) -> bool:
        return bool(self._parser.matches("verb", 0))

    def is_a(self, rule: str) -> bool:
        """Whether the title's head noun is one of these: "Ann's birthday", but not "buy a birthday cake"."""
        ends = (end for _, end, _ in self._parser.anywhere(rule))
        return not self.starts_with_verb() and any(self._parser.matches("occasion_end", end) for end in ends)

    def place(self) -> Sequence[Token]:
        """The words after a closing "at", if they are a common place or a capitalised name."""
        parser, tokens = self._parser, self._parser.tokens
        for at in range(1, len(tokens)):
            start = parser.longest("place_marker", at)
            if start in (at, len(tokens)) or tokens[at - 1].text in ("look", "looking"):
                continue
            end = next((n for n in range(start + 1, len(tokens)) if parser.matches("occasion_end", n)), len(tokens))
            if end in parser.matches("known_place", start) or self._text[tokens[start].start].isupper():
                return tokens[start:end]
        return ()
