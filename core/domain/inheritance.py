"""What a ToDo takes from the ToDos above it and from its project."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from core.domain.item import Item
from core.domain.project import Project

_DEFAULTS = ("area", "priority", "hours", "place", "rank")  # the nearest that has one counts


def inheriting(item: Item, ancestors: Sequence[Item], project: Project | None) -> Item:
    """What it says itself wins. `ancestors` begin with its parent."""
    line = [item, *ancestors]
    taken: dict[str, Any] = {
        name: next((value for one in line if (value := getattr(one, name)) is not None), None) for name in _DEFAULTS
    }
    taken["project"] = project and project.id
    taken["area"] = taken["area"] or (project and project.area)
    taken["tags"] = tuple(dict.fromkeys(tag for one in line for tag in one.tags))
    if item.kind == "todo":
        taken |= _days(line, project)
    return replace(item, **taken)


def _days(line: Sequence[Item], project: Project | None) -> dict[str, Any]:
    item = line[0]
    timed = next((one for one in line if one.date or one.earliest or one.someday), item)
    dated = next((one for one in line if one.due), None)
    due = dated.due if dated else project and project.due
    days: dict[str, Any] = {}
    due_sooner = item.due and (timed.someday or item.due < (timed.date or timed.earliest or item.due))
    if timed is not item and not due_sooner:
        days = {name: getattr(timed, name) for name in ("date", "earliest", "earliest_time", "someday")}
        item = timed
    # One that was put off, or beyond the deadline, is not dragged back by it.
    if due and not line[0].due and not item.someday and (item.date or item.earliest or due) <= due:
        days["due"] = due
        if dated:
            days |= {"due_time": line[0].due_time or dated.due_time, "soft_due": dated.soft_due}
            days["zone"] = line[0].zone or dated.zone
    return days
