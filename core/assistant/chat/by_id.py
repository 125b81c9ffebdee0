"""Names things by id, for a caller that has read the plan. Nothing is guessed: an id that is unknown is refused."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import replace

from core.assistant.chat.described import Thing
from core.assistant.chat.members import Group
from core.assistant.chat.names import Names, Unknown
from core.assistant.chat.turn import Turn
from core.domain.errors import InvalidInput
from core.domain.item import Item, Link
from core.domain.source import Occurrence
from core.language.requests.values import Add, NewProject, Request, Target

_MEETING = "m-"
_REPEATS = ("weekdays", "times_per_week", "times_per_month", "period", "month_days", "months", "after_done")


def event_id(event: Occurrence) -> str:
    """The occurrences of a series share one. An imported UID can be long, and is another's text."""
    if not event.source:
        return event.uid
    return _MEETING + hashlib.sha256(f"{event.source} {event.uid}".encode(errors="replace")).hexdigest()[:10]


class ById(Names):
    """What the same requests add has no id that the caller knows, so its exact title stands for one."""

    def __init__(self, turn: Turn) -> None:
        super().__init__(turn, {})
        self._new_items: dict[str, Item] = {}
        self._new_projects: set[str] = set()

    def linked(self, requests: Iterable[Request]) -> Iterator[Request]:
        """With the ids in new items turned into the links that an item stores."""
        for request in requests:
            if isinstance(request, NewProject):
                self._new_projects.add(request.name)
            yield Add(tuple(map(self._linked, request.items))) if isinstance(request, Add) else request

    def known(self, target: Target, finished: bool = False) -> bool:
        return bool(self._candidates(target, finished))

    def each(self, target: Target, for_good: bool) -> list[Target]:
        return []

    def are_same(self, target: Target, other: Target) -> bool:
        return False

    def group(self, target: Target, eagerly: bool = False) -> Group | None:
        state = self._turn.state
        is_new = target.name in self._new_projects and target.name not in self._new_items
        if not (project := state.project_called(target.name) if is_new else state.projects.get(target.name)):
            return None
        todos = (one for one in state.items.values() if one.kind == "todo" and not one.done)
        return Group(project.name, tuple(todo for todo in todos if state.project_of(todo) == project), project)

    def _candidates(self, target: Target, done: bool) -> list[Thing]:
        key = self._new_items[target.name].id if target.name in self._new_items else target.name
        if item := self._turn.state.items.get(key):
            return [item]
        if not key.startswith(_MEETING):
            raise Unknown(f'No item has the id "{key}". Look its id up; a title will not do.')
        if found := [event for event in self._meetings(target) if event_id(event) == key]:
            return [next((one for one in found if self._starts_as_said(one, target)), found[0])]
        when = f"on {target.day}" if target.day else "in the next four weeks. Give its day too"
        raise Unknown(f'No meeting has the id "{key}" {when}.')

    def _starts_as_said(self, event: Occurrence, target: Target) -> bool:
        span = event.span(self._turn.zone)
        return target.day in (None, self._turn.day(span)) and target.clock in (None, self._turn.clock(span.start))

    def _thing(self, key: str) -> Thing:
        return self._new_items.get(key) or self._candidates(Target(key), False)[0]

    def _linked(self, item: Item) -> Item:
        _refuse_unused(item)
        others = {key: self._thing(key) for key in item.names}

        def titles(keys: tuple[str, ...]) -> tuple[str, ...]:
            return tuple(others[key].title for key in keys)

        if any(wait.name not in others for wait in item.waits):
            raise InvalidInput(f'Each wait of "{item.title}" must name an entry of its after, before or needs.')
        if item.project in self._new_projects:  # it gets its id later, and a tag that names a project means that
            item = replace(item, project=None, tags=(str(item.project), *item.tags))
        elif item.project and item.project not in self._turn.state.projects:
            raise Unknown(f'No project has the id "{item.project}". Look its id up, or add the project first.')
        if not isinstance(parent := self._thing(item.parent) if item.parent else None, Item | None):
            raise InvalidInput(f'"{parent.title}" is not a ToDo, so it cannot have subtasks.')
        self._new_items[item.title] = linked = replace(
            item,
            after=titles(item.after),
            before=titles(item.before),
            needs=titles(item.needs),
            links=tuple(Link(one.title, one.id) for one in others.values() if isinstance(one, Item)),
            waits=tuple(wait._replace(name=others[wait.name].title) for wait in item.waits),
            parent=parent.id if parent else None,
        )
        return linked


def _refuse_unused(item: Item) -> None:
    """The grammar never makes such an item, and the planner would pass over the field."""
    repeats = any(getattr(item, name) for name in _REPEATS)
    faults = {
        "repeats, so its kind must be habit": repeats and item.kind != "habit",
        "is a habit, so it needs weekdays, times_per_week or a period": item.kind == "habit" and not repeats,
        "is an event, so it needs a date": item.kind == "event" and not item.date,
        "is no ToDo, so it can have no due and no parent": item.kind != "todo" and (item.due or item.parent),
    }
    if fault := next((text for text, holds in faults.items() if holds), None):
        raise InvalidInput(f'"{item.title}" {fault}.')
