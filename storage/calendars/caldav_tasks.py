"""The `TaskList` port on a CalDAV server. Each change reads the entry, and writes it under the ETag that it read."""

from collections.abc import Callable
from dataclasses import replace
from urllib.parse import quote, urlsplit
from xml.sax.saxutils import escape

from core.domain.entry import EntryRefused
from core.domain.errors import SourceError
from core.domain.item import Item
from core.domain.repeats import days_after
from core.domain.source import ListedTodo, Source
from core.domain.watch import Watch
from core.ports import TimeSource
from storage.calendars import dav
from storage.ical.copy import Copy
from storage.ical.scan import calendars
from storage.ical.todo_edits import TodoEntry, new_entry
from storage.ical.todo_list import own_uid
from storage.ical.values import Unreadable

_ATTEMPTS = 3
_CHANGED = 412
_REFUSED = (400, 403, 405, 409, 413, 415, 422)
_ICAL = {"Content-Type": "text/calendar; charset=utf-8"}


class CalDavTasks:
    def __init__(self, source: Source, password: Callable[[str, str], str], clock: TimeSource) -> None:
        self._source, self._clock = source, clock
        self._session = dav.Session(source.location.rstrip("/") + "/", source.username or "", password)

    def close(self) -> None:
        self._session.close()

    def add(self, todo: Item, parent: ListedTodo | None) -> ListedTodo:
        uid, above = own_uid(self._source.id, todo.id), parent and self._get(parent)
        parent_uid = above and above[0].master.component.text("UID")
        text = new_entry(todo, uid, parent_uid or None, self._clock.now(), self._clock.zone())
        # If it is there already, an earlier attempt got through without its answer.
        self._accepted(todo, self._session.send("PUT", f"{uid}.ics", text, {**_ICAL, "If-None-Match": "*"}))
        return ListedTodo(replace(self._read(text) or todo, parent=todo.parent if above else None), f"{uid}.ics")

    def tick(self, listed: ListedTodo, todo: Item) -> None:
        for _ in range(_ATTEMPTS):
            if not (found := self._get(listed)):
                return
            entry, etag = found
            before = entry.text
            try:
                self._bring_in_step(entry, listed.todo, todo)
            except Unreadable as fault:
                raise EntryRefused(f'"{todo.title}" cannot be ticked in {self._source.name}: {fault}.') from None
            if entry.text == before:
                return
            if self._accepted(todo, self._session.send("PUT", listed.entry, entry.text, {**_ICAL, "If-Match": etag})):
                return
        raise EntryRefused(f'Another app keeps changing "{todo.title}" in {self._source.name}.')

    def withdraw(self, listed: ListedTodo) -> bool:
        if not (found := self._get(listed)):
            return True
        entry, etag = found
        if not entry.only_ours:
            return False
        return self._accepted(listed.todo, self._session.send("DELETE", listed.entry, "", {"If-Match": etag}))

    def _bring_in_step(self, entry: TodoEntry, was: Item, todo: Item) -> None:
        """Only what has changed here since `was`, and only if the list has not got further meanwhile."""
        if (now := self._read(entry.text)) and now.done and was.done and not todo.done:
            entry.set_done(todo)
            now = self._read(entry.text)
        if not now or now.done:
            return
        day = todo.recurs and todo.recurs.day
        if todo.done and now.recurs:  # it may have got a rule since, and a tick must not end the series
            day = next(days_after(now.recurs, max(now.recurs.day, todo.done)), None)
        if day and now.recurs:
            known = (was.recurs or now.recurs).day
            if day > max(known, now.recurs.day) or day < known == now.recurs.day:
                entry.move(now.recurs.day, day, todo.percent_done)
        elif todo.done:
            entry.set_done(todo)

    def _get(self, listed: ListedTodo) -> tuple[TodoEntry, str] | None:
        """With its ETag. By a report, as a server that compresses replies alters the ETag of a GET."""
        path = escape(urlsplit(self._session.url).path + quote(listed.entry))
        wanted = f"<D:prop><D:getetag/><C:calendar-data/></D:prop><D:href>{path}</D:href>"
        for resource in dav.resources(self._session.ask("C:calendar-multiget", wanted)).values():
            etag, statuses = dav.text(resource, "D:getetag"), dav.find_all(resource, "D:status")
            if not etag and all(" 404" in (one.text or "") for one in statuses):
                return None
            try:
                entry = TodoEntry(dav.text(resource, "C:calendar-data"), self._clock.now(), self._clock.zone())
            except (SourceError, Unreadable):
                break
            if etag:
                return entry, etag
        raise EntryRefused(f'The server did not hand over "{listed.todo.title}" in {self._source.name} to change it.')

    def _read(self, text: str) -> Item | None:
        copy = Copy(self._source, self._clock.zone(), Watch())
        copy.add(calendars(text.encode()))
        return next(iter(copy.finish("", None).todos), None)

    def _accepted(self, todo: Item, reply: dav.Reply) -> bool:
        if reply.status in _REFUSED:
            raise EntryRefused(
                f'The server refused "{todo.title}" for {self._source.name} (HTTP {reply.status}).'
                " Check that the list takes tasks and that you may change it."
            )
        return reply.status != _CHANGED and bool(dav.checked(reply))
