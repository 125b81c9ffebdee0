"""What it means to put ToDos at a place in the list, by a drag or by keys."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from core.assistant.api import ListedTodo, OutlineRow, Section
from ui.window.tasks.changes import Fields, on_day
from ui.window.tasks.view import Drop


class Rearrangement(NamedTuple):
    todos: list[ListedTodo]
    fields: Fields
    order: Sequence[str] = ()  # they and their new neighbours


def takes(drop: Drop, ids: set[str], sections: Collection[Section]) -> bool:
    """Whether these ToDos, from these sections, can go there: not into themselves, nor among the overdue or done."""
    target = drop.row
    if target.key in ids or (target.todo and _is_under(target.todo, ids)):
        return False
    if target.todo and drop.side == "into":
        return not target.todo.item.done
    if all(section == target.section for section in sections):
        return target.todo is not None
    return _fields_of(target.section, leaves_someday=False) is not None


def rearrangement(rows: Sequence[OutlineRow], chosen: Sequence[ListedTodo], drop: Drop) -> Rearrangement | None:
    ids, target = {todo.item.id for todo in chosen}, next((row for row in rows if row.key == drop.row.key), None)
    moved = [row for row in rows if row.key in ids and row.todo and not _is_under(row.todo, ids)]
    todos, sections = [row.todo for row in moved if row.todo], {row.section for row in moved}
    if not (todos and target and takes(drop._replace(row=target), ids, sections)):
        return None
    if target.todo and drop.side == "into":
        return Rearrangement(todos, {"parent": target.key})
    fields: Fields = {}
    if sections != {target.section}:
        fields = _fields_of(target.section, leaves_someday=any(one.kind == "someday" for one in sections)) or {}
    if not target.todo:
        return Rearrangement(todos, fields)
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
