"""Where an item is filed: under which ToDo, in which project, with which tags."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.project import Project, label_key
from core.domain.state import State

MAX_DEPTH = 12
MAX_TAGS = 30
MAX_TAG_LENGTH = 80


def filed(state: State, item: Item) -> Item:
    """As it may be stored. A subtask has no project of its own, and a tag that names a project means that."""
    old = state.items.get(item.id)
    if old and old.kind == "todo" != item.kind:
        if state.subtasks.get(old.id):
            raise InvalidInput(f'"{item.title}" has subtasks, so it must stay a ToDo. Move them out first.')
        item = replace(item, parent=None)
    if item.project and item.project not in state.projects:
        if not old or old.project != item.project:
            raise InvalidInput(f'The project of "{item.title}" has been deleted. Choose another.')
        item = replace(item, project=None)
    if item.tags and not (item.project or item.parent):
        named = next(filter(None, map(state.project_called, item.tags)), None)
        item = replace(item, project=named.id) if named else item
    if item.parent and item.kind == "todo":
        if not old or old.parent != item.parent:
            _check_parent(state, item, state.items.get(item.parent))
        item = replace(item, project=None) if item.project else item
    return replace(item, tags=_tidy(item.tags, state.project_of(item))) if item.tags else item


def refiling(state: State, item: Item, changes: Mapping[str, Any]) -> dict[str, Any]:
    """With what they imply: a subtask leaves its parent for another project, but keeps the project when it leaves."""
    project, implied = state.project_of(item), dict[str, Any]()
    if item.kind == "todo" and "project" in changes and changes["project"] != (project and project.id):
        implied["parent"] = None
    if "parent" in changes:
        implied["project"] = project and project.id
    return {**implied, **changes}


def _check_parent(state: State, item: Item, parent: Item | None) -> None:
    if not parent:
        raise InvalidInput(f'The ToDo that "{item.title}" should be part of has been deleted.')
    if parent.kind != "todo":
        raise InvalidInput(f'"{parent.title}" is not a ToDo, so it cannot have subtasks.')
    line = [parent, *state.ancestors(parent)]
    if any(one.id == item.id for one in line):
        raise InvalidInput(f'"{item.title}" cannot be part of itself, or of one of its own subtasks.')
    if len(line) >= MAX_DEPTH:
        raise InvalidInput(f"Subtasks can be at most {MAX_DEPTH} levels deep.")


def _tidy(tags: tuple[str, ...], project: Project | None) -> tuple[str, ...]:
    """Each is one word, so that it can be typed after a #."""
    found: dict[str, str] = {}
    for tag in tags:
        if (key := label_key(tag)) and not (project and key == label_key(project.name)):
            found.setdefault(key, "-".join(tag.strip().removeprefix("#").split()))
    if len(found) > MAX_TAGS or any(len(tag) > MAX_TAG_LENGTH for tag in found.values()):
        raise InvalidInput(f"An item can have at most {MAX_TAGS} tags, of {MAX_TAG_LENGTH} characters each.")
    return tuple(found.values())
