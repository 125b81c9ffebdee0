"""Reads the rules that are data: resources/TOPIC/LANGUAGE/*.toml.

A string is a rule. A table gives each meaning its pattern, the preferred ones first. A meaning is a number, `same`, a
name from the topic's meanings, or else the word itself.
"""

from collections.abc import Mapping

from core.domain.resources import RESOURCES, read_table
from core.language.engine.parser import Table, same

CJK = ("japanese", "korean")


def wording(topic: str, *languages: str, meanings: Mapping[str, object] | None = None) -> list[Table]:
    named = {"same": same, **(meanings or {})}

    def meaning(key: str) -> object:
        return int(key) if key.removeprefix("-").isdigit() else named.get(key, key)

    return [
        {
            name: rule if isinstance(rule, str) else {pattern: meaning(key) for key, pattern in rule.items()}
            for name, rule in read_table(path).items()
        }
        for language in languages
        for path in sorted((RESOURCES / topic / language).glob("*.toml"))
    ]
