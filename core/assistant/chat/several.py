"""Carries out a request that names a project, a tag or several ToDos."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from core.assistant.chat.filing import describe_project
from core.assistant.chat.inquiries import whereabouts
from core.assistant.chat.members import Group
from core.assistant.chat.phrasing import MOST_NAMED, quoted
from core.assistant.chat.turn import Turn
from core.assistant.projects.figures import project_figures
from core.assistant.projects.manage import delete_project, put_project
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.project import Project
from core.domain.text import counted
from core.domain.time import ONE_DAY
from core.language.requests import values as v

MOST_MEMBERS = 200
# These reach a ToDo's parts by themselves.
_INHERITED = (v.Delete, v.Finish, v.Shelve, v.Restore, v.Refile, v.Tag, v.SetArea, v.Update, v.Reschedule)
_FOR_EACH = (*_INHERITED, v.Omit, v.Resize, v.Lock)


def for_group(turn: Turn, group: Group, request: Any, handle: Callable[[v.Request], None]) -> None:
    if isinstance(request, v.OnTrack | v.When | v.Why | v.Lookup):
        _report(turn, group)
        return
    if group.project and not group.members_meant and _changes_project(turn, group.project, group, request):
        return
    one_only = getattr(request, "title", None) or getattr(request, "start", None) is not None
    if one_only or not isinstance(request, _FOR_EACH):
        raise InvalidInput(f"{group.name} is {counted(len(group.todos), 'ToDo')}, and that takes one. Name it.")
    if not group.todos:
        raise InvalidInput(f"{group.name} has no open ToDos.")
    for_each(turn, [v.Target(todo.id) for todo in _concerned(turn, group, request)], request, handle)


def for_each(turn: Turn, targets: Sequence[v.Target], request: Any, handle: Callable[[v.Request], None]) -> None:
    """One that cannot comply is named, and does not hold up the others."""
    if len(targets) > MOST_MEMBERS:
        raise InvalidInput(f"A request can change at most {MOST_MEMBERS} ToDos. Select them in the task view.")
    refusals, said, items = [], len(turn.remarks), turn.state.items
    for target in targets:
        turn.ctx.watch.check()
        try:
            if target.name not in items or ((current := turn.state.items.get(target.name)) and not current.done):
                handle(replace(request, target=target))
        except InvalidInput as refusal:
            refusals.append(str(refusal))
    del turn.remarks[said + MOST_NAMED :]
    turn.say(*refusals[:MOST_NAMED])
    if rest := len(refusals[MOST_NAMED:]):
        turn.say(f"Another {rest} stay as they are too.")
    turn.subject = turn.subject if len(targets) == 1 else None


def _concerned(turn: Turn, group: Group, request: v.Request) -> list[Item]:
    state, ids = turn.state, {todo.id for todo in group.todos}
    if not isinstance(request, _INHERITED):
        return [todo for todo in group.todos if todo.id not in state.subtasks]
    timed = isinstance(request, v.Reschedule)
    todos = [todo for todo in group.todos if not (timed and state.inherited(todo).someday)] or list(group.todos)
    return [todo for todo in todos if ids.isdisjoint(one.id for one in state.ancestors(todo))]


def _changes_project(turn: Turn, project: Project, group: Group, request: v.Request) -> bool:
    """Whether the request was about the project itself."""
    if isinstance(request, v.Delete):
        turn.do(delete_project(turn.state, project), f'Deleted project "{project.name}"')
        if group.todos:
            turn.say(f"Its ToDos stay: {quoted(group.todos)}.")
        return True
    if isinstance(request, v.SetArea):
        changed = replace(project, area=request.area)
    elif not isinstance(request, v.Update):
        return False
    elif request.title:
        changed = replace(project, name=request.title)
    elif request.due_by_days and project.due:
        changed = replace(project, due=project.due + max(-36_600, min(request.due_by_days, 36_600)) * ONE_DAY)
    elif request.due or request.no_due:
        if request.due and request.due < turn.today:
            raise InvalidInput("That deadline has passed. Name a later day.")
        changed = replace(project, due=request.due)
    else:
        return False
    turn.do(put_project(turn.state, changed), f"Changed {describe_project(turn, changed)}")
    turn.say(f"{changed.name}: {project_figures(turn.plan)[project.id].text}.")
    return True


def _report(turn: Turn, group: Group) -> None:
    if group.project:
        turn.say(f"{group.name}: {project_figures(turn.plan)[group.project.id].text}.")
    starts = {block.item: block.span.start for block in reversed(turn.plan.blocks) if block.span.end > turn.now}
    todos = [todo for todo in group.todos if todo.id in starts or todo.id not in turn.state.subtasks]
    todos.sort(key=lambda todo: (todo.id not in starts, starts.get(todo.id)))
    turn.say(*(whereabouts(turn, todo, v.Target()) for todo in todos[:MOST_NAMED]))
    if todos[MOST_NAMED:]:
        turn.say(f"Also open: {quoted(todos[MOST_NAMED:])}.")
