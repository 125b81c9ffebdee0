"""Creates, edits and deletes projects."""

from collections import Counter
from dataclasses import replace

from core.assistant.projects.bulk import delete_todos
from core.domain.errors import InvalidInput
from core.domain.project import PROJECT_COLOURS, Project, label_key
from core.domain.state import Edit, Put, Remove, State


def new_project(state: State, name: str) -> Project:
    """In the colour that is least used. Nothing is stored."""
    used = Counter(project.colour for project in state.projects.values())
    return Project(name=name, colour=min(PROJECT_COLOURS.values(), key=used.__getitem__))


def put_project(state: State, project: Project) -> list[Edit]:
    """Adds it or replaces it. A new one takes over the tag of its name, which `#name` can no longer mean."""
    project = replace(project, name=" ".join(project.name.strip().removeprefix("#").split()))
    if (namesake := state.project_called(project.name)) and namesake.id != project.id:
        raise InvalidInput(f'There is already a project called "{namesake.name}". Choose another name.')
    edits: list[Edit] = [Put(project)]
    if project.id not in state.projects:
        for item in state.items.values():
            others = tuple(tag for tag in item.tags if label_key(tag) != label_key(project.name))
            if others != item.tags and not item.parent and not state.project_of(item):
                edits.append(Put(replace(item, project=project.id, tags=others)))
    return edits


def delete_project(state: State, project: Project, *, with_todos: bool = False) -> list[Edit]:
    """The ToDos that stay keep the area and the deadline that it gave them."""
    members = [item for item in state.items.values() if item.project == project.id]
    doomed = {item.id for item in members if with_todos and item.kind == "todo" and state.project_of(item) == project}
    edits = [Remove(project), *delete_todos(state, doomed)]
    gone = {edit.record.id for edit in edits}
    for item in members:
        if item.id not in gone:
            whole = item if item.parent else state.inherited(item)
            edits.append(Put(replace(item, project=None, area=whole.area, due=whole.due)))
    return edits


def all_tags(state: State) -> list[str]:
    """Those of open items, in alphabetical order."""
    tags = {label_key(tag): tag for item in state.items.values() if not item.done for tag in item.tags}
    return [tags[key] for key in sorted(tags)]
