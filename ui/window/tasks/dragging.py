"""Follows ToDos that are dragged: within the list, onto another list, or onto the calendar."""

import datetime as dt
from collections.abc import Callable

from PySide6.QtCore import QObject, QPoint

from core.assistant.api import Section
from ui.window.control.session import WindowSession
from ui.window.tasks.captions import LISTS
from ui.window.tasks.changes import TaskChanges, fields_for
from ui.window.tasks.moves import Rearrangement, rearrangement, takes
from ui.window.tasks.pane import TaskPane

DEFAULT_MINUTES = 30
_VERBS = {"today": "today", "upcoming": "tomorrow", "someday": "someday"}  # what a drop on each list does


class TaskDrag(QObject):
    def __init__(
        self, session: WindowSession, pane: TaskPane, changes: TaskChanges, rearrange: Callable[[Rearrangement], object]
    ) -> None:
        super().__init__(pane)
        self._session, self._window, self._pane, self._view = session, session.window, pane, pane.view
        self._changes, self._rearrange = changes, rearrange
        self._targets: dict[str, str] = {}  # the lists that take a drop, while a drag lasts
        self._list: str | None = None
        self._day: dt.date | None = None  # in the month or the agenda
        self._ids: set[str] = set()  # of what is dragged
        self._sections: set[Section] = set()  # and where it stands
        self._view.carried.connect(self._carry)
        self._view.put_down.connect(self._put_down)
        self._view.abandoned.connect(self._abandon)

    def _carry(self, pointer: QPoint) -> None:
        view, forecast = self._view, self._session.forecast
        if not self._targets:
            self._begin()
        self._list = self._pane.shelf_at(pointer) or self._in_sidebar(pointer)
        self._mark(self._list)
        drop = view.drop_at(pointer)
        view.show_drop(drop if drop and takes(drop, self._ids, self._sections) else None)
        if sheet := self._window.calendar.sheet:
            self._day = sheet.carry(pointer)
            return
        # Time is given to one piece of work at once: the row that was gripped, or the next step under it.
        todo = view.current.todo if view.current else None
        if todo and todo.parts and not todo.own_time and self._session.lists:
            parts = [part for key, part in self._session.lists.listed.items() if key in todo.parts and not part.parts]
            todo = parts[0] if parts else None
        if todo and not todo.item.done:
            minutes = forecast.sitting_minutes(todo.item) if forecast else DEFAULT_MINUTES
            self._window.calendar.grid.carry(todo.stored, minutes, pointer)

    def _put_down(self) -> None:
        chosen, name, day, drop = self._view.chosen, self._list, self._day, self._view.drop
        self._end()
        if move := drop and rearrangement(self._view.rows, chosen, drop):
            self._rearrange(move)
        elif day and chosen:
            self._changes.edit("date", chosen, day)
        elif name == "done":
            if todos := [todo for todo in chosen if not todo.item.done]:
                self._changes.tick(todos)
        elif name and chosen:
            fields = fields_for(_VERBS.get(name, ""), self._view.captions.today)
            self._changes.set(chosen, fields or {"project": name})
        else:
            self._window.calendar.grid.put_down()

    def _abandon(self) -> None:
        self._end()
        self._window.calendar.grid.drop_draft()

    def _begin(self) -> None:
        self._window.popover.dismiss()
        self._ids = {todo.item.id for todo in self._view.chosen}
        self._sections = {self._view.rows[self._view.tasks.places[key]].section for key in self._ids}
        projects = {one.id: one.name for one in self._session.lists.projects} if self._session.lists else {}
        self._targets = {name: LISTS[name].title for name in (*_VERBS, "done")} | projects
        if self._window.sidebar.isHidden():
            shown = self._view.captions.list_name
            self._pane.show_shelf({key: name for key, name in self._targets.items() if key not in (shown, "done")})

    def _end(self) -> None:
        self._targets, self._list, self._day = {}, None, None
        if sheet := self._window.calendar.sheet:
            sheet.carry(None)
        self._mark(None)
        self._view.show_drop(None)
        self._pane.show_shelf({})

    def _in_sidebar(self, pointer: QPoint) -> str | None:
        lists = self._window.sidebar.lists
        point = lists.viewport().mapFromGlobal(pointer)
        row = lists.row_at(point) if lists.isVisible() and lists.viewport().rect().contains(point) else None
        return row.key if row and row.key in self._targets else None

    def _mark(self, key: str | None) -> None:
        lists = self._window.sidebar.lists
        if key != lists.target:
            lists.target = key
            lists.viewport().update()
