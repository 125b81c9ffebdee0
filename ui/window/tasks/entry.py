"""Adds what is typed above the list, to that list."""

from functools import partial
from typing import Any

from PySide6.QtCore import QObject

from core.assistant import api
from core.assistant.api import ListedTodo, Outcome
from core.domain.errors import DayloomError
from core.domain.reading import Reading
from core.domain.text import counted
from ui.window import formats
from ui.window.control.session import WindowSession
from ui.window.tasks.captions import LISTS
from ui.window.tasks.pane import TaskPane


class TaskEntry(QObject):
    def __init__(self, session: WindowSession, pane: TaskPane) -> None:
        super().__init__(pane)
        self._session, self._field, self._view = session, pane.new, pane.view
        self._list = ""
        self._parent: ListedTodo | None = None  # of the ToDos that are typed next
        self._field.returnPressed.connect(self._add)
        self._field.left.connect(partial(self._put_under, None))

    def start(self, parent: ListedTodo | None = None) -> None:
        self._put_under(parent)
        self._field.setFocus()

    def follow(self, name: str) -> None:
        """The list on screen. A parent is kept while that stays the same, and the parent exists."""
        parent, lists = self._parent, self._session.lists
        kept = name == self._list and parent and lists and parent.item.id in lists.listed
        self._list = name
        self._field.setVisible(name != "done")
        self._put_under(parent if kept else None)

    def _put_under(self, parent: ListedTodo | None) -> None:
        self._parent = parent
        where = f" for {self._list}" if self._list in ("today", "someday") else ""
        self._field.setPlaceholderText(f"Add a subtask to “{parent.item.title}”" if parent else f"Add a ToDo{where}")

    def _place(self) -> tuple[str | None, dict[str, Any]]:
        if self._parent:
            return self._parent.item.id, {}
        days: dict[str, dict[str, Any]] = {"today": {"date": self._view.captions.today}, "someday": {"someday": True}}
        return None if self._list in LISTS else self._list, days.get(self._list, {})

    def _add(self) -> None:
        session, text = self._session, self._field.text()
        if text.strip():
            self._field.setText("")
            session.window.banner.dismiss()
            inside, days = self._place()
            work = partial(api.add_to_list, bench=session.bench, text=text, inside=inside, days=days)
            session.workers.main.submit(work, self._added, partial(self._failed, text), busy="Planning…")

    def _added(self, result: tuple[Outcome, list[Reading]]) -> None:
        session, (outcome, readings) = self._session, result
        items = [item for reading in readings for item in reading.items]
        what = formats.localised(api.describe_item(items[0])) if len(items) == 1 else counted(len(items), "item")
        session.take(outcome, f"Added {what}")
        if items:
            session.reload(partial(self._view.go_to, items[-1].id))
        if refused := [reading for reading in readings if reading.refused or not items]:
            self._give_back("\n".join(reading.text for reading in refused))
            session.warn([f"“{reading.text.strip()}” was not added. {reading.error}" for reading in refused])

    def _failed(self, text: str, error: DayloomError) -> None:
        self._give_back(text)
        self._session.fail(error)

    def _give_back(self, text: str) -> None:
        if not self._field.text():
            self._field.setText(text)
