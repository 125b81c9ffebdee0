"""Makes projects and subtasks, and files ToDos under them and under tags."""

from dataclasses import replace

from core.assistant.chat.names import Names, Unknown
from core.assistant.chat.states import add, set_area
from core.assistant.chat.turn import Turn
from core.assistant.projects import bulk, manage
from core.domain.errors import InvalidInput
from core.domain.item import AREAS, Item
from core.domain.project import Project, label_key
from core.language.items.chips import labels
from core.language.requests.values import Add, AddPart, NewProject, Refile, SetArea, Tag


def describe_project(turn: Turn, project: Project) -> str:
    return ", ".join([f'project "{project.name}"', *labels({"due": project.due, "area": project.area}, turn.today)])


def new_project(turn: Turn, _: Names, request: NewProject) -> None:
    project = replace(manage.new_project(turn.state, request.name), area=request.area, due=request.due)
    turn.do(manage.put_project(turn.state, project), f"Added {describe_project(turn, project)}")
    turn.say(f"Type #{'-'.join(project.name.split())} in a ToDo to put it there.")


def add_part(turn: Turn, names: Names, request: AddPart) -> None:
    parent = names.own(request.target)
    if request.item.kind != "todo":
        raise InvalidInput("Only a ToDo can be a subtask. Leave out its fixed time or its repeat.")
    add(turn, names, Add((replace(request.item, parent=parent.id),)))


def refile(turn: Turn, names: Names, request: Refile) -> None:
    item = names.own(request.target)
    if request.project:
        if not (project := turn.state.project_called(request.project)):
            raise Unknown(f'No project is called "{request.project}". To make it, say: new project {request.project}.')
        _into(turn, item, project)
    elif not request.other:
        if turn.state.ancestors(item) or turn.state.project_of(item):
            _change(turn, item, {"project": None, "parent": None}, "is on its own")
        else:
            turn.say(f'"{item.title}" is in no project.')
    elif (group := names.group(request.other)) and group.project:
        _into(turn, item, group.project)
    elif request.other.name.startswith("project "):
        raise Unknown(f'No project is called "{request.other.name.removeprefix("project ")}".')
    elif item.kind != "todo":
        raise InvalidInput(f'Only a ToDo can be a subtask, and "{item.title}" is not one.')
    else:
        parent = names.own(request.other)
        _change(turn, item, {"parent": parent.id}, f'is part of "{parent.title}"')


def tag(turn: Turn, names: Names, request: Tag) -> None:
    """As in a new item, a #name is the area or the project of that name, and else a tag."""
    item = names.own(request.target)
    for name in request.tags or item.tags:
        item, project = turn.state.items[item.id], turn.state.project_called(name)
        if request.remove and project and project == turn.state.project_of(item):
            _change(turn, item, {"project": None}, f"is no longer in {project.name}")
        elif request.remove and label_key(name) not in map(label_key, item.tags):
            turn.say(f'"{item.title}" has no tag #{name} of its own.')
        elif request.remove:
            turn.do(bulk.tag_todos(turn.ctx, turn.state, [item.id], (), [name]), f'"{item.title}" is no longer #{name}')
        elif area := next((one for one in AREAS if one == label_key(name)), None):
            set_area(turn, names, SetArea(request.target, area))
        elif project:
            _into(turn, item, project)
        else:
            turn.do(bulk.tag_todos(turn.ctx, turn.state, [item.id], [name]), f'"{item.title}" is tagged #{name}')


def _into(turn: Turn, item: Item, project: Project) -> None:
    _change(turn, item, {"project": project.id}, f"is in {project.name}")


def _change(turn: Turn, item: Item, changes: dict[str, str | None], outcome: str) -> None:
    turn.do(bulk.change_todos(turn.ctx, turn.state, [item.id], changes), f'"{item.title}" {outcome}')
    turn.subject = item.id
