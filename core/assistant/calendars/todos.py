"""Brings a calendar's ToDos up to date without losing what the user did to them here."""

import datetime as dt
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from core.assistant.items.editing import delete_item
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.source import Source
from core.domain.state import Edit, Put, State

# What a calendar can say of a ToDo. The fields of a group change together.
_GROUPS = (
    ("title",),
    ("notes",),
    ("place",),
    ("priority",),
    ("due", "due_time", "earliest"),
    ("min_minutes", "max_minutes"),
    ("done",),
)


def merged_todos(state: State, source: Source, fetched: Sequence[Item], today: dt.date) -> list[Edit]:
    """A three-way merge with `source.todos` as the base. Where both sides changed something, the user wins."""
    bases = {todo.id: todo for todo in source.todos}
    edits: list[Edit] = []
    for theirs in fetched:
        base, mine = bases.pop(theirs.id, None), state.items.get(theirs.id)
        if base and mine and base != theirs:
            edits.append(Put(_merged(base, mine, theirs)))
        elif not base:  # with a base but no item, the user deleted it
            edits.append(Put(replace(mine or theirs, created=today, source=source.id)))
    for base in bases.values():
        if mine := state.items.get(base.id):
            untouched = replace(mine, created=None, source=None) == base
            edits += delete_item(state, mine) if untouched else [Put(replace(mine, source=None))]
    return edits


def _merged(base: Item, mine: Item, theirs: Item) -> Item:
    for group in _GROUPS:
        if all(getattr(mine, name) == getattr(base, name) for name in group):
            with suppress(InvalidInput):  # their dates contradict one that the user set
                mine = replace(mine, **{name: getattr(theirs, name) for name in group})
    return mine
