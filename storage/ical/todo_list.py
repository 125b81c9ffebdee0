"""Gathers the VTODOs of one source by UID, and ties them to each other."""

import re
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from typing import NamedTuple

from core.domain.errors import InvalidInput, SourceError
from core.domain.item import Item, Wait
from core.domain.links import needing
from core.domain.source import MAX_TODOS
from core.domain.text import short_digest
from storage.ical.events import Origin, title_of
from storage.ical.scan import Component, unescape
from storage.ical.todo_repeats import open_repeat
from storage.ical.todos import is_cancelled, read_todo
from storage.ical.values import Unreadable, read_length

# All that iCloud serves of a list since iOS 13. The titles are translated, and the link is not.
_APPLES_TITLES = ("Where are my reminders?", "The creator of this list has upgraded these reminders")
_APPLES_LINK = re.compile(r"[^\n]{0,200}https://support\.apple\.com/(?:[\w-]+/)?(?:HT210220|102457)\W*")
_NO_REMINDERS = "Apple keeps this list's reminders to itself, and serves only a notice. That was left out."
_MAX_RELATIONS = 100


class Version(NamedTuple):
    todo: Component
    origin: Origin
    stamp: str
    document: str | None

    @property
    def rank(self) -> tuple[int, str]:
        return self.todo.number("SEQUENCE"), self.stamp


def own_uid(source_id: str, item_id: str) -> str:
    """Of a ToDo that Dayloom adds to a list. It is read back under the same id."""
    return f"{item_id}-{source_id}"


class TodoList:
    def __init__(self, source_id: str) -> None:
        self._source = source_id
        self._versions: dict[str, dict[str, Version]] = {}  # by id, and by RECURRENCE-ID
        self.documents: dict[str, str] = {}  # by id

    def add(self, version: Version, uid: str) -> None:
        instance = version.todo.value("RECURRENCE-ID")
        earlier = self._versions.get(self._id(uid), {}).get(instance)
        if earlier and earlier.rank == version.rank and title_of(earlier.todo) != title_of(version.todo):
            uid += title_of(version.todo)  # another ToDo, with the same UID
        elif earlier and earlier.rank >= version.rank:
            return
        self._versions.setdefault(self._id(uid), {})[instance] = version
        if len(self._versions) > MAX_TODOS:
            raise SourceError(f"It has more than the limit of {MAX_TODOS:,} ToDos. Remove the completed ones there.")

    def read(self, checking: Callable[[], AbstractContextManager[None]], warn: Callable[[str], None]) -> list[Item]:
        """`checking` goes around the work on each repeat rule."""
        todos: dict[str, Item] = {}
        masters = {key: own.get("") or max(own.values(), key=_rank) for key, own in self._versions.items()}
        for key, (master, origin, _, document) in masters.items():

            def about(fault: str, master: Component = master) -> None:
                warn(f'"{title_of(master)[:80]}" {fault}.')

            if title_of(master).startswith(_APPLES_TITLES) or _APPLES_LINK.fullmatch(master.text("DESCRIPTION")):
                warn(_NO_REMINDERS)
            elif not is_cancelled(master):
                todos[key] = read_todo(master, key, origin, about)
                self.documents |= {key: document} if document else {}
                if master.first("RRULE") and not todos[key].done:
                    instances = [one.todo for instance, one in self._versions[key].items() if instance]
                    with checking():
                        todos[key] = open_repeat(todos[key], master, instances, origin, about)
        for key in todos:
            for kind, other, gap in self._relations(masters[key].todo):
                if other in todos and other != key:
                    _relate(todos, kind, todos[key], todos[other], gap)
        return list(todos.values())

    def _id(self, uid: str) -> str:
        own = uid.removesuffix(own_uid(self._source, ""))
        return own if own and own != uid else short_digest(self._source, uid)

    def _relations(self, todo: Component) -> Iterator[tuple[str, str, str]]:
        for line in todo.all("RELATED-TO")[:_MAX_RELATIONS]:
            yield line.parameter("RELTYPE").upper() or "PARENT", self._id(unescape(line.value)), line.parameter("GAP")


def _rank(version: Version) -> tuple[int, str]:
    return version.rank


def _relate(todos: dict[str, Item], kind: str, one: Item, other: Item, gap: str) -> None:
    """RFC 5545 3.2.15 and RFC 9253."""
    if kind in ("CHILD", "FINISHTOSTART"):
        one, other = other, one
    if kind in ("PARENT", "CHILD"):
        todos[one.id] = replace(one, parent=other.id)
    elif kind in ("DEPENDS-ON", "FINISHTOSTART") and other.id not in dict(one.links).values():
        todos[one.id] = one = needing(one, other)
        with suppress(Unreadable, InvalidInput):
            days, seconds = read_length(gap)
            todos[one.id] = replace(one, waits=(*one.waits, Wait(one.needs[-1], 24 * 60 * days + seconds // 60)))
