"""Brings a source's ToDos up to date without losing what the user did to them here."""

import datetime as dt
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.assistant.context import Context
from core.assistant.items.editing import delete_item, finish_item, reopen_item
from core.assistant.items.filing import MAX_DEPTH, MAX_TAG_LENGTH, MAX_TAGS, filed
from core.assistant.projects.manage import new_project, put_project
from core.assistant.task_lists.upkeep import put_aside
from core.domain.errors import InvalidInput
from core.domain.item import AREAS, Item
from core.domain.project import Project, label_key
from core.domain.repeats import days_after
from core.domain.source import Source
from core.domain.state import Edit, Put, State
from core.ports import Fetched

DEADLINE = ("due", "due_time", "earliest", "earliest_time", "zone")
_REPEAT = ("weekdays", "times_per_week", "times_per_month", "period", "interval", "month_days", "positions", "months")
RHYTHM = ("kind", "date", "until", "start", "end", "after_done", *_REPEAT)
# Fields that change together. Any other changes by itself.
_GROUPS: tuple[tuple[str, ...], ...] = (
    DEADLINE,
    RHYTHM,
    ("min_minutes", "max_minutes"),
    ("parent", "project"),
    ("after", "before", "needs", "links", "waits", "each"),
)
_OWN = ("created", "source", "first_minutes", "done_minute")  # no source says them
_APART = {*_OWN, "id", "done", "recurs", *(name for group in _GROUPS for name in group)}
_ALL_GROUPS = (*_GROUPS, *((name,) for name in Item.__dataclass_fields__ if name not in _APART))


def tidied(state: State, fetched: Fetched) -> tuple[tuple[Item, ...], list[Project]]:
    """Its ToDos as they may be stored, and the projects that they would need and that are not there yet."""
    projects, new = {}, []
    for listed in fetched.projects:
        if not (project := state.projects.get(listed.id) or state.project_called(listed.name)):
            new.append(project := replace(listed, colour=new_project(state, listed.name).colour))
            state = replace(state, projects={**state.projects, project.id: project})
        projects[listed.id] = project.id
    todos = {todo.id: todo for todo in fetched.todos}
    for key, todo in todos.items():
        area = next((area for area in AREAS if area in map(label_key, todo.tags)), None)
        tags = [tag[:MAX_TAG_LENGTH] for tag in todo.tags if label_key(tag) not in AREAS][:MAX_TAGS]
        parent, project_id = todo.parent if _may_be_part(todo, todos) else None, projects.get(todo.project or "")
        todos[key] = replace(todo, parent=parent, project=project_id, area=todo.area or area, tags=tuple(tags))
    whole = State(items=todos, projects=state.projects)
    return tuple(filed(whole, todo) for todo in todos.values()), new


def _may_be_part(todo: Item, todos: Mapping[str, Item]) -> bool:
    """Not in a circle or too deep, and not an open one of a parent that is done."""
    parent = todos.get(todo.parent or "")
    if not parent or not parent.kind == todo.kind == "todo" or (parent.done and not todo.done):
        return False
    line = [parent]
    while len(line) < MAX_DEPTH and line[-1].parent in todos:
        line.append(todos[line[-1].parent or ""])
    return len(line) < MAX_DEPTH


def merged_todos(
    ctx: Context, state: State, source: Source, fetched: Sequence[Item] | None = None, projects: Iterable[Project] = ()
) -> list[Edit]:
    """A three-way merge with `source.todos` as the base. Without `fetched`, the source is gone."""
    # Another file may have brought the same task.
    bases = {todo.id: todo for one in (*state.sources.values(), source) for todo in one.todos}
    known = {todo.id for todo in source.todos}
    before: list[Edit] = []
    todos: dict[str, Item] = {}
    for theirs in fetched or ():
        base, mine = bases.get(theirs.id), state.items.get(theirs.id)
        if mine and (base != theirs or theirs.id not in known):
            follow, merged = _merged(ctx, state, base, mine, theirs, source.two_way) if base else ([], mine)
            before += follow
            todos[mine.id] = replace(merged, source=source.id)
        elif not base:  # with a base but no item, the user deleted it
            todos[theirs.id] = replace(theirs, created=ctx.today, source=source.id)
    listed = {todo.id for todo in fetched or ()}
    left = [one for one in state.items.values() if one.source == source.id and one.id not in listed]
    doomed = {one.id for one in left if one.id in known and _is_untouched(one, bases[one.id])}
    sends = fetched is not None and source.two_way  # what the list has never had is yet to be sent
    for one in left:
        if one.id not in doomed and (one.id in known or not sends):
            todos[one.id] = replace(one, source=None)
    for one in {**state.items, **todos}.values():
        if one.id not in doomed and one.parent in doomed:
            todos[one.id] = replace(one, parent=None, project=state.inherited(one).project)
    used = {todo.project for todo in todos.values()}
    edits = [edit for project in projects if project.id in used for edit in put_project(state, project)]
    edits += [*before, *map(Put, todos.values())]
    after = state.after(edits) if doomed else state
    return [*edits, *(edit for key in doomed for edit in delete_item(after, after.items[key]))]


def _is_untouched(mine: Item, base: Item) -> bool:
    return replace(mine, links=base.links, **{name: getattr(base, name) for name in _OWN}) == base


def _merged(ctx: Context, state: State, base: Item, mine: Item, theirs: Item, two_way: bool) -> tuple[list[Edit], Item]:
    """With what must happen to its blocks first. Where both changed a field, the user wins, unless `two_way`."""
    changes = dict(_their_changes(base, mine, theirs, two_way))
    edits: list[Edit] = []
    if mine.recurs and base.recurs and mine.recurs.day != base.recurs.day and not _overtakes(theirs, mine):
        changes.pop(DEADLINE, None)  # they are of a repeat that is ticked here
        recurs = theirs.recurs and theirs.recurs._replace(day=mine.recurs.day)
        changes[("recurs",)] = {"recurs": recurs or (mine.recurs if theirs.done else None)}
    elif theirs.recurs != base.recurs:
        changes[("recurs",)] = {"recurs": theirs.recurs}
        if mine.kind == "todo" and _is_a_later_repeat(theirs, mine):
            edits = put_aside(ctx, state, mine)
            mine = replace(mine, done=None, date=None, **_values(theirs, DEADLINE))
    if two_way and DEADLINE in changes and mine.date and not mine.due and mine.date == base.due:
        del changes[DEADLINE]  # its day and time went to the list as the deadline
        changes[RHYTHM] = {"date": theirs.due}
        if theirs.due_time != base.due_time:
            changes[RHYTHM] |= {"start" if mine.start else "due_time": theirs.due_time, "end": None}
    if bool(theirs.done) != bool(base.done) and bool(theirs.done) != bool(mine.done) and mine.kind == "todo":
        edits += finish_item(ctx, state, mine) if theirs.done else reopen_item(state, mine)
        mine = replace(mine, done=theirs.done and max(theirs.done, mine.created or theirs.done))
    with suppress(InvalidInput):
        return edits, replace(mine, **{name: value for values in changes.values() for name, value in values.items()})
    for values in changes.values():
        with suppress(InvalidInput):  # their dates contradict one that the user set
            mine = replace(mine, **values)
    return edits, mine


def _their_changes(
    base: Item, mine: Item, theirs: Item, two_way: bool
) -> Iterator[tuple[tuple[str, ...], dict[str, Any]]]:
    travelled = base.zone and theirs.zone and base.zone != theirs.zone  # the same instants, by another clock
    mine = replace(mine, links=base.links)
    for group in _ALL_GROUPS:
        old, new = _values(base, group), _values(theirs, group)
        kept_for_undo = theirs.done and group == ("percent_done",)
        if old != new and not kept_for_undo and (old == _values(mine, group) or (two_way and not travelled)):
            yield group, new


def _values(todo: Item, names: Iterable[str]) -> dict[str, Any]:
    return {name: getattr(todo, name) for name in names}


def _overtakes(theirs: Item, mine: Item) -> bool:
    return bool(theirs.recurs and mine.recurs and theirs.recurs.day >= mine.recurs.day)


def _is_a_later_repeat(theirs: Item, mine: Item) -> bool:
    """Rather than the same one, put off. The first release kept no rule, so there only a tick tells."""
    if not theirs.recurs:
        return False
    if not mine.recurs:
        return bool(mine.done and theirs.due and mine.due and theirs.due > mine.due)
    return next(days_after(mine.recurs, mine.recurs.day), dt.date.max) <= theirs.recurs.day
