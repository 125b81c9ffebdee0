"""Which ToDos each list of the task view holds, and how they are filtered, grouped, sorted and nested."""

import datetime as dt
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from core.assistant.views.todos import ListedTodo
from core.domain.project import label_key

Grouping = Literal["none", "day", "project", "deadline", "priority", "area"]
Sorting = Literal["rank", "time", "deadline", "priority", "length", "title"]
AT_RISK = "!risk"
_URGENCY = {"high": 0, "normal": 1, None: 1, "low": 2}


class Section(NamedTuple):
    """The ToDos that share a value of one field, or that are "overdue", "someday" or "done". They sort as shown."""

    order: tuple[Any, ...]
    kind: str
    value: Any = None

    @property
    def key(self) -> str:
        return f"{self.kind}:{getattr(self.value, 'id', self.value)}"


class OutlineRow(NamedTuple):
    key: str
    section: Section
    todo: ListedTodo | None = None  # None in the section's heading
    depth: int = 0
    folded: bool | None = None  # None if nothing stands under it
    members: tuple[ListedTodo, ...] = ()  # of a heading


@dataclass(frozen=True, kw_only=True)
class ListQuery:
    name: str  # today, upcoming, all, someday, done, or a project's id
    today: dt.date
    grouping: Grouping = "none"
    sorting: Sorting = "rank"
    words: str = ""
    toggled: Collection[str] = ()  # the keys of the rows that the user folded, or unfolded
    kept: str | None = None  # a ToDo that stays listed, because it is being edited
    minutes: Mapping[str, int] = field(default_factory=dict)  # left, by ToDo
    at_risk: Collection[str] = ()


_ALL = Section((1,), "none")
_FINISHED = Section((3,), "done")


def home_list(todo: ListedTodo, today: dt.date) -> str | None:
    """The one of Today, Upcoming, Someday and Done that holds it. A parent is planned only through its parts."""
    item = todo.item
    if item.done:
        return "done"
    if item.someday:
        return "today" if item.due and item.due <= today else "someday"
    if todo.parts and not todo.own_time:
        return None
    return "today" if any(day and day <= today for day in (todo.day, item.date, item.due)) else "upcoming"


def outline(todos: Mapping[str, ListedTodo], query: ListQuery) -> list[OutlineRow]:
    tests = [_test(word, query) for word in query.words.casefold().split()]
    sections: dict[tuple[Any, ...], tuple[Section, list[ListedTodo]]] = {}  # by order: a project is slow to hash
    belongs = _membership(todos, query)
    for key, todo in todos.items():
        if key == query.kept or (belongs(todo) and (not tests or all(test(todo) for test in tests))):
            section = _section(todo, todos, query)
            sections.setdefault(section.order, (section, []))[1].append(todo)
    rows: list[OutlineRow] = []
    for order in sorted(sections):
        section, members = sections[order]
        if query.sorting != "rank":  # they come in that order, which also breaks the others' ties
            members.sort(key=_sort_key(query))
        key, at_first = f"{query.name}/{section.key}", section == _FINISHED and query.name != "today"
        folded = (key in query.toggled) != at_first and not tests
        if section != _ALL:
            rows.append(OutlineRow(key, section, folded=folded, members=tuple(members)))
        if not folded:
            rows += _nested(members, section, () if tests else query.toggled)
    return rows


def _membership(todos: Mapping[str, ListedTodo], query: ListQuery) -> Callable[[ListedTodo], object]:
    name, today = query.name, query.today
    if name == "all":
        return lambda todo: todo.item.done in (None, today) or _open_ancestor(todo, todos)
    if name == "today":
        return lambda todo: todo.item.done == today or home_list(todo, today) == name
    if name in ("upcoming", "someday", "done"):
        return lambda todo: home_list(todo, today) == name
    return lambda todo: todo.project and todo.project.id == name


def _open_ancestor(todo: ListedTodo, todos: Mapping[str, ListedTodo]) -> ListedTodo | None:
    return next((todos[one.id] for one in todo.ancestors if not one.done), None)


def _test(word: str, query: ListQuery) -> Callable[[ListedTodo], bool]:
    if word == AT_RISK:
        return lambda todo: todo.item.id in query.at_risk
    if word in ("!high", "!normal", "!low"):
        return lambda todo: (todo.item.priority or "normal") == word[1:]
    if word.startswith("#"):
        start = label_key(word)
        return lambda todo: word in todo.text or any(label.startswith(start) for label in todo.labels)
    return lambda todo: word in todo.text


def _section(todo: ListedTodo, todos: Mapping[str, ListedTodo], query: ListQuery) -> Section:
    if todo.item.done and query.name != "done":
        if query.name == "today" or not (above := _open_ancestor(todo, todos)):
            return _FINISHED
        todo = above  # a finished step stays under its parent
    item, grouping = todo.item, query.grouping
    if item.someday and not item.done and query.name != "someday":
        return Section((2,), "someday")
    if grouping == "project":
        project = todo.project
        return Section((1, 0, project.name.casefold(), project.id) if project else (1, 1), grouping, project)
    if grouping == "priority":
        return Section((1, _URGENCY[item.priority]), grouping, item.priority or "normal")
    if grouping == "area":
        return Section((1, not item.area, item.area != "work"), grouping, item.area)
    if grouping == "none":
        return _ALL
    if item.done:
        day = item.done if grouping == "day" else item.due
        return Section((1, -(day or dt.date.min).toordinal()), "finished" if grouping == "day" else grouping, day)
    if item.due and item.due < query.today:
        return Section((0,), "overdue")
    day = item.due
    if grouping == "day":
        day = min(filter(None, (todo.day, item.date, item.due)), default=None)
        day = day and max(day, query.today)
    return Section((1, day or dt.date.max), grouping, day)


def _sort_key(query: ListQuery) -> Callable[[ListedTodo], Any]:
    def length(todo: ListedTodo) -> float:
        return sum(query.minutes.get(key, 0) for key in (todo.item.id, *todo.parts)) or math.inf

    def time(todo: ListedTodo) -> tuple[dt.date, float]:
        return todo.day or dt.date.max, todo.passed or (todo.block.span.start if todo.block else math.inf)

    keys: dict[Sorting, Callable[[ListedTodo], Any]] = {
        "time": time,
        "deadline": lambda todo: (todo.item.due or dt.date.max, todo.item.due_time or dt.time.max),
        "priority": lambda todo: _URGENCY[todo.item.priority],
        "length": length,
        "title": lambda todo: todo.item.title.casefold(),
    }
    return keys[query.sorting]


def _nested(members: list[ListedTodo], section: Section, folded: Collection[str]) -> Iterator[OutlineRow]:
    """Each stands under its nearest ancestor in the section. In a circle, that is only one with a shorter line."""
    lines = {todo.item.id: len(todo.ancestors) for todo in members}
    under: dict[str | None, list[ListedTodo]] = {}
    for todo in members:
        parent, own = None, len(todo.ancestors)
        for one in todo.ancestors:
            if lines.get(one.id, own) < own:
                parent = one.id
                break
        under.setdefault(parent, []).append(todo)
    stack = [(todo, 0) for todo in reversed(under.get(None, []))]
    while stack:
        todo, depth = stack.pop()
        key = todo.item.id
        yield OutlineRow(key, section, todo, depth, key in folded if key in under else None)
        if key in under and key not in folded:
            stack += [(part, depth + 1) for part in reversed(under[key])]
