"""Matches rules against tokens: top down, memoised, and with every possible end, so that rules compose freely."""

from collections.abc import Callable, Container, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, get_args

from core.domain.errors import InvalidInput
from core.language.engine.notation import Node, compile_pattern
from core.language.engine.tokens import Token, TokenKind

Table = Mapping[str, str | Mapping[str, object]]
"""By a rule's name: one pattern, or patterns with their meanings, the preferred ones first.

A meaning is a value, or an action that makes one from the pattern's values. An action returns None to refuse.
Built in are DIGITS (as a string), TOKEN (any one), and each kind of token: <word>, <kanji>, <sign> and so on.
HERE matches nothing, and yields the parser's context.
"""

_Matches = list[tuple[int, tuple[Any, ...]]]
_ANY, _NOTHING = "<any>", "<nothing>"
_MOST_WORK = 60_000  # partial matches; an ordinary line takes a few hundred
_KINDS = {kind: f"<{kind}>" for kind in get_args(TokenKind)}
_BUILT_IN = {"DIGITS": "<digits>", "TOKEN": _ANY, "HERE": _NOTHING} | _KINDS


class _Option(NamedTuple):
    node: Node
    meaning: object


def same(value: object) -> object:
    return value


class Grammar:
    """Tables that define the same rule add to it. A rule is compiled when it is first needed."""

    def __init__(self, *tables: Table) -> None:
        self._patterns: dict[str, list[tuple[str, object]]] = {}
        for table in tables:
            for name, rule in table.items():
                self._patterns.setdefault(name, []).extend([(rule, True)] if isinstance(rule, str) else rule.items())
        self._compiled: dict[str, list[tuple[_Option, frozenset[str]]]] = {}
        self._options: dict[tuple[str, str, str], list[_Option]] = {}
        self._node_openers: dict[int, frozenset[str]] = {}
        self._rule_openers: dict[str, frozenset[str]] = {name: frozenset([key]) for name, key in _BUILT_IN.items()}

    def options(self, name: str, token: Token | None) -> list[_Option]:
        """Those of the rule's patterns that can begin with the token, each without the alternatives that cannot."""
        openers = self._openers_of(name)
        word, kind = (token.text if token.text in openers else "", f"<{token.kind}>") if token else ("", "")
        if (found := self._options.get((name, word, kind))) is None:
            keys = {_NOTHING, _ANY, word, kind} if token else {_NOTHING}
            fitting = (option for option, openers in self._compiled[name] if not openers.isdisjoint(keys))
            found = self._options[name, word, kind] = [
                one._replace(node=self._pruned(one.node, keys)) for one in fitting
            ]
        return found

    def _pruned(self, node: Node, keys: set[str]) -> Node:
        if node.operator == "choice":
            parts = (part for part in node.parts if not self._openers(part).isdisjoint(keys))
            kept = tuple(self._pruned(part, keys) for part in parts)
            return kept[0] if len(kept) == 1 and kept[0].width == node.width else node._replace(parts=kept)
        if node.operator == "sequence" and node.parts:
            return node._replace(parts=(self._pruned(node.parts[0], keys), *node.parts[1:]))
        return node

    def _openers_of(self, name: str) -> frozenset[str]:
        if name not in self._rule_openers:
            options = [_Option(compile_pattern(pattern), meaning) for pattern, meaning in self._patterns[name]]
            self._compiled[name] = [(option, self._openers(option.node)) for option in options]
            self._rule_openers[name] = frozenset().union(*(openers for _, openers in self._compiled[name]))
        return self._rule_openers[name]

    def _openers(self, node: Node) -> frozenset[str]:
        if id(node) not in self._node_openers:  # by identity, as hashing a node costs as much as walking it
            self._node_openers[id(node)] = self._find_openers(node)
        return self._node_openers[id(node)]

    def _find_openers(self, node: Node) -> frozenset[str]:
        if node.operator == "word":
            return frozenset([node.name])
        if node.operator == "rule":
            return self._openers_of(node.name)
        if node.operator in ("choice", "repeat"):
            return frozenset().union(*map(self._openers, node.parts))
        found = frozenset([_NOTHING])
        for part in node.parts if node.operator == "sequence" else ():
            found = found - {_NOTHING} | self._openers(part)
            if _NOTHING not in found:
                break
        return found


class Parser:
    """One grammar on one row of tokens."""

    def __init__(self, grammar: Grammar, tokens: Sequence[Token], context: object = None) -> None:
        self.tokens = tokens
        self._context = context
        self._work = 0
        self._grammar = grammar
        self._memo: dict[tuple[str, int], dict[int, Any]] = {}

    def on(self, tokens: Sequence[Token], context: object = None) -> "Parser":
        """The same grammar on other tokens, and the same context unless another is given."""
        return Parser(self._grammar, tokens, context or self._context)

    def matches(self, name: str, at: int) -> dict[int, Any]:
        """For each place where the rule can end, its preferred value."""
        found = self._memo.get((name, at))
        if found is None:
            found = self._memo[name, at] = {}
            for end, value in self.readings(name, at):
                found.setdefault(end, value)
        return found

    def longest(self, name: str, at: int) -> int:
        return max(self.matches(name, at), default=at)

    def anywhere(self, name: str) -> Iterator[tuple[int, int, Any]]:
        """The start, end and value of each match, from left to right."""
        return ((at, *match) for at in range(len(self.tokens)) for match in self.matches(name, at).items())

    def finds(self, name: str) -> bool:
        return any(self.anywhere(name))

    def readings(self, name: str, at: int, ends: Container[int] | None = None) -> Iterator[tuple[int, Any]]:
        """Every way in which the rule matches, or only those that reach one of `ends`."""
        token = self.tokens[at] if at < len(self.tokens) else None
        if name in _BUILT_IN:
            if name == "HERE":
                yield at, self._context
            elif token and name in ("TOKEN", token.kind, token.kind.upper()):
                yield at + 1, token if name == "TOKEN" else token.text
            return
        for node, meaning in self._grammar.options(name, token):
            for reached, values in self._match(node, at):
                if ends is None or reached in ends:
                    value = meaning(*values) if callable(meaning) else meaning
                    if value is not None:
                        yield reached, value

    def _match(self, node: Node, at: int) -> _Matches:
        if node.operator == "word":
            return [(at + 1, ())] if at < len(self.tokens) and self.tokens[at].text == node.name else []
        found = _OPERATORS[node.operator](self, node, at)
        self._work += len(found)
        if self._work > _MOST_WORK:
            raise InvalidInput("That can be read in too many ways. Shorten it, or put its title in quotes.")
        return found

    def _rule(self, node: Node, at: int) -> _Matches:
        return [(end, (value,) * node.width) for end, value in self.matches(node.name, at).items()]

    def _sequence(self, node: Node, at: int) -> _Matches:
        found: _Matches = [(at, ())]
        for part in node.parts:
            found = [(end, values + more) for start, values in found for end, more in self._match(part, start)]
            if not found:
                break
        return found

    def _choice(self, node: Node, at: int) -> _Matches:
        return [
            (end, values + (None,) * (node.width - part.width))
            for part in node.parts
            for end, values in self._match(part, at)
        ]

    def _repeat(self, node: Node, at: int) -> _Matches:
        """One way to each end, in the fewest steps, which keeps the work polynomial."""
        reached: dict[int, tuple[Any, ...]] = {at: ()}
        queue = [at]
        for start in queue:
            for end, values in self._match(node.parts[0], start):
                if end not in reached:
                    reached[end] = reached[start] + values
                    queue.append(end)
        return [(end, (reached[end],) * node.width) for end in queue[1:]]

    def _look(self, node: Node, at: int) -> _Matches:
        return [(at, ())] if bool(self._match(node.parts[0], at)) == (node.operator == "ahead") else []

    def _place(self, node: Node, at: int) -> _Matches:
        at_end = at == len(self.tokens)
        holds = {"^": at == 0, "$": at_end, "~": not at_end and self.tokens[at].glued}
        return [(at, ())] if holds[node.operator] else []


_OPERATORS: dict[str, Callable[[Parser, Node, int], _Matches]] = {
    "rule": Parser._rule,
    "sequence": Parser._sequence,
    "choice": Parser._choice,
    "repeat": Parser._repeat,
    **dict.fromkeys(("ahead", "not"), Parser._look),
    **dict.fromkeys("^$~", Parser._place),
}
