"""Reads the rules that are data: resources/TOPIC/LANGUAGE/*.toml, in the order of their names.

A string is a rule. A table, or an array of tables, gives each meaning its pattern, the preferred ones first. A meaning
is a number, `same`, a name from the topic's meanings, a call of one, or else the word itself.

Omit(days, target)           the pattern's values go to these parameters; `_` drops one, and `-minutes` negates one
Lock(..., locked=False)      they go to the first parameters. Beside them stand literals, or other meanings by name
"""

import ast
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from core.domain.resources import RESOURCES, read_table
from core.language.engine.parser import Table, same

CJK = ("japanese", "korean")


class Call(NamedTuple):
    action: Callable[..., object]
    slots: list[str]

    def __call__(self, *values: Any) -> object:
        filled = (pair for pair in zip(self.slots, values, strict=True) if pair[0] != "_")
        return self.action(**{slot.lstrip("-"): -value if slot[0] == "-" else value for slot, value in filled})


def _meaning(key: str, named: Mapping[str, Any]) -> object:
    if not (key.endswith(")") and isinstance(call := ast.parse(key, mode="eval").body, ast.Call)):
        with suppress(ValueError):
            return float(key) if "." in key else int(key)
        return named.get(key, key)
    given = {str(one.arg): one.value for one in call.keywords}
    fixed = {name: named[one.id] if isinstance(one, ast.Name) else ast.literal_eval(one) for name, one in given.items()}
    action, slots = partial(named[key.partition("(")[0]], **fixed), list(map(ast.unparse, call.args))
    return action if slots == ["..."] else Call(action, slots) if slots else action()


def wording(topic: str, *languages: str, meanings: Mapping[str, object] | None = None) -> list[Table]:
    named = {"same": same, "True": True, **(meanings or {})}

    def patterns(tables: list[dict[str, str]]) -> dict[str, object]:
        return {pattern: _meaning(key, named) for table in tables for key, pattern in table.items()}

    return [
        {
            name: rule if isinstance(rule, str) else patterns(rule if isinstance(rule, list) else [rule])
            for name, rule in read_table(path).items()
        }
        for language in languages
        for path in sorted((RESOURCES / topic / language).glob("*.toml"))
    ]
