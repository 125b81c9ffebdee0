"""All that the user has stored, and the edits that change it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, TypeVar

from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.inheritance import inheriting
from core.domain.item import Item
from core.domain.project import Project, label_key
from core.domain.rule import KeepFree, Rule
from core.domain.sense import Memory
from core.domain.settings import Settings
from core.domain.source import Source

Record = Item | Project | Block | Rule | Source | Memory | Settings
R = TypeVar("R", bound=Rule)

TABLES: dict[str, Any] = {
    "items": Item,
    "projects": Project,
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
    projects: Mapping[str, Project] = field(default_factory=dict)
    blocks: Mapping[str, Block] = field(default_factory=dict)  # the applied plan, past days too
    rules: Mapping[str, Rule] = field(default_factory=dict)
    sources: Mapping[str, Source] = field(default_factory=dict)
    memories: Mapping[str, Memory] = field(default_factory=dict)
    settings: Settings = field(default_factory=Settings)

    def records(self) -> list[Record]:
        tables = (self.items, self.projects, self.blocks, self.rules, self.sources, self.memories)
        return [self.settings, *(record for table in tables for record in table.values())]

    def rules_of(self, kind: type[R]) -> list[R]:
        return [rule for rule in self.rules.values() if isinstance(rule, kind)]

    def parts_of(self, item_id: str) -> list[Item | KeepFree]:
        records: list[Item | KeepFree] = [*self.items.values(), *self.rules_of(KeepFree)]
        return [record for record in records if record.parent == item_id]

    @cached_property
    def titles_by_project(self) -> Mapping[str, tuple[str, ...]]:
        """Of the items directly in each."""
        found: dict[str, list[str]] = {key: [] for key in self.projects}
        for item in self.items.values():
            found.get(item.project or "", []).append(item.title)
        return {key: tuple(titles) for key, titles in found.items()}

    @cached_property
    def subtasks(self) -> Mapping[str, list[Item]]:
        """The ToDos directly under each ToDo that has any, finished ones too."""
        found: dict[str, list[Item]] = {}
        for item in self.items.values():
            if parent := self._parent_of(item):
                found.setdefault(parent.id, []).append(item)
        return found

    def ancestors(self, item: Item) -> list[Item]:
        """Its parent first. A restored file may hold a circle, which ends the list."""
        found = {item.id: item}
        while (parent := self._parent_of(item)) and parent.id not in found:
            found[parent.id] = item = parent
        return list(found.values())[1:]

    def descendants(self, item: Item) -> list[Item]:
        found, queue = {item.id}, [item]
        for one in queue:
            queue += [part for part in self.subtasks.get(one.id, ()) if part.id not in found]
            found.add(one.id)
        return queue[1:]

    def _parent_of(self, item: Item) -> Item | None:
        parent = self.items.get(item.parent or "")
        return parent if parent and parent.kind == item.kind == "todo" else None

    def project_of(self, item: Item) -> Project | None:
        """That of the outermost ToDo which has one."""
        ids = (one.project for one in reversed([item, *self.ancestors(item)]))
        return next((self.projects[key] for key in ids if key and key in self.projects), None)

    def project_called(self, name: str) -> Project | None:
        return next((one for one in self.projects.values() if label_key(one.name) == label_key(name)), None)

    def inherited(self, item: Item) -> Item:
        """As it is planned and shown: with what it takes from its parents and its project. Store the item, not this."""
        if not (item.parent or item.project):
            return item
        known = self._inherited.get(item.id)
        if not known or known[0] is not item:
            known = self._inherited[item.id] = item, inheriting(item, self.ancestors(item), self.project_of(item))
        return known[1]

    @cached_property
    def _inherited(self) -> dict[str, tuple[Item, Item]]:
        """Kept, as the lists ask about every ToDo whenever the calendar turns a page."""
        return {}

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
