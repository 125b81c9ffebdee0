"""What it means to put ToDos at a place in the list, by a drag or by keys."""

from collections.abc import Sequence
from typing import NamedTuple

from core.assistant.api import ListedTodo, OutlineRow, Section
from ui.window.tasks.changes import Fields, on_day
from ui.window.tasks.view import Drop


class Rearrangement(NamedTuple):
    todos: list[ListedTodo]
    fields: Fields
    order: Sequence[str] = ()  # they and their new neighbours


def rearrangement(rows: Sequence[OutlineRow], chosen: Sequence[ListedTodo], drop: Drop) -> Rearrangement | None:
    """None where they cannot go: into themselves, or among what is overdue or done."""
    ids, target = {todo.item.id for todo in chosen}, drop.row
    moved = [row for row in rows if row.key in ids and row.todo and not _is_under(row.todo, ids)]
    todos = [row.todo for row in moved if row.todo]
    if not todos or target.key in ids or (target.todo and _is_under(target.todo, ids)):
        return None
    if target.todo and drop.side == "into":
        return None if target.todo.item.done else Rearrangement(todos, {"parent": target.key})
    fields: Fields | None = {}
    if any(row.section != target.section for row in moved):
        fields = _fields_of(target.section, leaves_someday=any(row.section.kind == "someday" for row in moved))
    if fields is None or not target.todo:
        return Rearrangement(todos, fields) if fields else None
    parents = _shown_parents(rows)
    parent = parents[target.key]
    if any(parents[row.key] != parent for row in moved):
        fields = {"parent": parent} if parent else {**fields, "parent": None}
    beside = (row.key for row in rows if row.todo and row.section == target.section and parents[row.key] == parent)
    order = [key for key in beside if key not in ids]
    place = order.index(target.key) + (drop.side == "after")
    return Rearrangement(todos, fields, [*order[:place], *(row.key for row in moved), *order[place:]])


def stepped(rows: Sequence[OutlineRow], chosen: Sequence[ListedTodo], verb: str) -> Drop | None:
    """Where "up", "down", "indent" or "outdent" leads."""
    ids, parents = {todo.item.id for todo in chosen}, _shown_parents(rows)
    first = next(row for row in rows if row.key in ids)
    if verb == "outdent":
        return next((Drop(row, "after") for row in rows if row.key == parents[first.key]), None)
    beside = [
        row for row in rows if row.todo and row.section == first.section and parents[row.key] == parents[first.key]
    ]
    places = [place for place, row in enumerate(beside) if row.key in ids]
    if verb == "down":
        return Drop(beside[places[-1] + 1], "after") if places[-1] + 1 < len(beside) else None
    return Drop(beside[places[0] - 1], "before" if verb == "up" else "into") if places[0] else None


def _fields_of(section: Section, leaves_someday: bool) -> Fields | None:
    """What makes a ToDo belong to it."""
    back = {"someday": False} if leaves_someday else {}
    table: dict[str, Fields] = {
        "none": back,
        "someday": {"someday": True},
        "day": on_day(section.value),
        "deadline": {**back, "due": section.value},
        "project": {**back, "project": getattr(section.value, "id", None)},
        "priority": {**back, "priority": section.value},
        "area": {**back, "area": section.value},
    }
    return table.get(section.kind)


def _is_under(todo: ListedTodo, ids: set[str]) -> bool:
    return any(one.id in ids for one in todo.ancestors)


def _shown_parents(rows: Sequence[OutlineRow]) -> dict[str, str | None]:
    parents: dict[str, str | None] = {}
    line: list[str] = []
    for row in rows:
        line[row.depth :] = [row.key]
        parents[row.key] = line[-2] if row.depth else None
    return parents
