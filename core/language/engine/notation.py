"""The notation in which the tables write their patterns.

next week     these words; Japanese and Korean are matched a character at a time, whatever the spacing
a|b  (a b)    either; a group
[a]  a+       optional; one or more
DAY           the rule DAY, whose value goes to the action. Alternatives share their places; absent is None
<article>     the rule `article`, without a value
&a  !a        only if `a` comes next; only if it does not
^  $  ~       the start; the end; no space here
`(`           a sign that the notation itself uses
"""

import re
from collections import deque
from typing import Literal, NamedTuple

from core.language.engine.tokens import tokenise

Operator = Literal["word", "rule", "sequence", "choice", "repeat", "ahead", "not", "^", "$", "~"]
_PIECE = re.compile(r"`[^`]+`|<[a-z_]+>|[()\[\]|+&!^$~]|[^\s()\[\]|+&!^$~`]+")
_RULE_NAME = re.compile(r"[A-Z][A-Z_]+")
_PLACES: dict[str, Operator] = {"^": "^", "$": "$", "~": "~"}


class Node(NamedTuple):
    operator: Operator
    parts: tuple["Node", ...] = ()
    name: str = ""  # the word, or the rule
    width: int = 0  # how many values it yields


def compile_pattern(pattern: str) -> Node:
    pieces = deque(_PIECE.findall(pattern))
    node = _choice(pieces)
    if pieces:
        raise ValueError(f"Unbalanced brackets in {pattern!r}")
    return node


def _choice(pieces: deque[str]) -> Node:
    options = [_sequence(pieces)]
    while pieces and pieces[0] == "|":
        pieces.popleft()
        options.append(_sequence(pieces))
    return _either(options)


def _either(options: list[Node]) -> Node:
    return options[0] if len(options) == 1 else Node("choice", tuple(options), width=max(o.width for o in options))


def _sequence(pieces: deque[str]) -> Node:
    parts = []
    while pieces and pieces[0] not in ("|", ")", "]"):
        part = _atom(pieces)
        if pieces and pieces[0] == "+":
            pieces.popleft()
            part = Node("repeat", (part,), width=min(part.width, 1))
        parts.append(part)
    return _all(parts)


def _all(parts: list[Node]) -> Node:
    return parts[0] if len(parts) == 1 else Node("sequence", tuple(parts), width=sum(part.width for part in parts))


def _atom(pieces: deque[str]) -> Node:
    piece = pieces.popleft()
    if piece in ("(", "["):
        inner = _choice(pieces)
        pieces.popleft()
        return inner if piece == "(" else _either([inner, _all([])])
    if piece in ("&", "!"):
        return Node("ahead" if piece == "&" else "not", (_atom(pieces),))
    if piece in _PLACES:
        return Node(_PLACES[piece])
    if _RULE_NAME.fullmatch(piece):
        return Node("rule", name=piece, width=1)
    if piece.startswith("<") and piece.endswith(">"):
        return Node("rule", name=piece[1:-1])
    if piece == "'s" or (piece.isascii() and piece.isalpha()):
        return Node("word", name=piece)
    return _all([Node("word", name=token.text) for token in tokenise(piece.strip("`"))])
