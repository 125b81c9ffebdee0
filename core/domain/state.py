"""All that the user has stored, and the edits that change it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.rule import KeepFree, Rule
from core.domain.sense import Memory
from core.domain.settings import Settings
from core.domain.source import Source

Record = Item | Block | Rule | Source | Memory | Settings
R = TypeVar("R", bound=Rule)

TABLES: dict[str, Any] = {
    "items": Item,
    "blocks": Block,
    "rules": Rule,
    "sources": Source,
    "memories": Memory,
    "settings": Settings,
}


def table_of(record: Record) -> str:
    return next(name for name, kind in TABLES.items() if isinstance(record, kind))


@dataclass(frozen=True)
class Put:
    """Adds the record, or replaces the one with its id."""

    record: Record


@dataclass(frozen=True)
class Remove:
    record: Record


Edit = Put | Remove


@dataclass(frozen=True, kw_only=True)
class State:
    revision: int = 0  # grows with every stored change
    items: Mapping[str, Item] = field(default_factory=dict)
    blocks: Mapping[str, Block] = field(default_factory=dict)  # the applied plan, past days too
    rules: Mapping[str, Rule] = field(default_factory=dict)
    sources: Mapping[str, Source] = field(default_factory=dict)
    memories: Mapping[str, Memory] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)

    def records(self) -> list[Record]:
        tables = (self.items, self.blocks, self.rules, self.sources, self.memories)
        return [self.settings, *(record for table in tables for record in table.values())]

    def rules_of(self, kind: type[R]) -> list[R]:
        return [rule for rule in self.rules.values() if isinstance(rule, kind)]

    def parts_of(self, item_id: str) -> list[Item | KeepFree]:
        records: list[Item | KeepFree] = [*self.items.values(), *self.rules_of(KeepFree)]
        return [record for record in records if record.parent == item_id]

    def version_of(self, record: Record) -> Record | None:
        """The one with its id here."""
        return self.settings if isinstance(record, Settings) else getattr(self, table_of(record)).get(record.id)

    def rebased(self, edits: Iterable[Edit], base: "State") -> Iterator[Edit]:
        """Edits that were made for `base`, for this later state. What has been stored since wins, field by field."""
        for edit in edits:
            old, new = base.version_of(edit.record), self.version_of(edit.record)
            if old == new:
                yield edit
            elif old and new and isinstance(edit, Put):
                own = {name: value for name, value in vars(edit.record).items() if vars(new)[name] == vars(old)[name]}
                with suppress(InvalidInput):  # the two contradict each other
                    if (merged := replace(new, **own)) != new:
                        yield Put(merged)

    def after(self, edits: Iterable[Edit]) -> "State":
        """What the edits would make of this state. The revision stays: nothing is stored."""
        tables: dict[str, Any] = {name: dict(getattr(self, name)) for name in TABLES if name != "settings"}
        settings = self.settings
        for edit in edits:
            if isinstance(edit.record, Settings):
                settings = edit.record if isinstance(edit, Put) else Settings()
            elif isinstance(edit, Put):
                tables[table_of(edit.record)][edit.record.id] = edit.record
            else:
                tables[table_of(edit.record)].pop(edit.record.id, None)
        return State(revision=self.revision, settings=settings, **tables)
