"""Adds, changes or deletes one event, habit or ToDo."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, QTimer
from PySide6.QtWidgets import QWidget

from core.assistant.api import amend_item, delete_item, form_defaults
from core.domain.errors import InvalidInput
from core.domain.item import MAX_TITLE_LENGTH, Item, Kind
from core.domain.state import State
from core.domain.text import counted
from ui.window.calendar.tiles import KIND_NAMES
from ui.window.dialogs.base import PAGE_MARGINS, EditDialog
from ui.window.dialogs.fields.choices import Segments, SwitchField
from ui.window.dialogs.fields.typed import TextField
from ui.window.dialogs.item_form import BLANK, ItemForm, foreign_fields
from ui.window.dialogs.parts import note
from ui.window.theme import M, font
from ui.window.widgets import button, column, named, refill, row, scrolling
from ui.window.worker import Worker

_EXAMPLES = {"todo": "What needs doing?", "habit": "What do you want to keep up?", "event": "What is happening?"}


class ItemEditor(EditDialog):
    def __init__(self, worker: Worker, state: State, item_or_kind: Item | Kind, parent: QWidget | None = None) -> None:
        """An item that is not in `state` is a new one, filled in beforehand."""
        self._item = item_or_kind if isinstance(item_or_kind, Item) else Item(title="Untitled", kind=item_or_kind)
        self._item = replace(self._item, project=state.inherited(self._item).project)
        self._new = self._item.id not in state.items
        super().__init__(worker, "New item" if self._new else "Edit item", QSize(580, 500), parent)
        self._state, self._values = state, dict(vars(self._item))
        self._title = TextField(name="Title")
        self._title.setFont(font(1.25))
        self._title.setMaxLength(MAX_TITLE_LENGTH)
        self._title.set_value(self._item.title if isinstance(item_or_kind, Item) else None)
        self._title.textChanged.connect(self._ask_common_sense)
        self._kind = named(Segments(KIND_NAMES, ("done", "repeat", "calendar")), "Kind")
        self._kind.set_value(self._item.kind)
        self._kind.committed.connect(self._change_kind)
        self._done = SwitchField("Done")
        self._done.set_value(bool(self._item.done))
        self._slot = column()
        body = column(self._title, row(self._kind, None, self._done), self._slot, spacing=M, margins=PAGE_MARGINS)
        if source := state.sources.get(self._item.source or ""):
            kept = "Its tick goes both ways." if source.two_way else "What you change here survives a refresh."
            again = " It repeats: a tick brings the next one." if self._item.recurs else ""
            body.addWidget(note(f"From {source.name}. {kept}{again}"))
        if parts := state.descendants(self._item):
            counts = f"{sum(bool(part.done) for part in parts)} of its {counted(len(parts), 'subtask')} done"
            body.addWidget(note(f"{counts}. Its length includes theirs. Done and Delete hold for them too."))
        body.addStretch(1)
        self._scroll = scrolling(body)
        delete = [] if self._new else [button("Delete", self._delete, "danger", glyph="trash")]
        save = self.main_button("Add" if self._new else "Save", self._save)
        self.lay_out(self._scroll, *delete, None, button("Cancel", self.reject), save)
        self._build_form()
        self.fit_to(self._scroll)
        self._title.setFocus()
        if not self._new:  # a stray key must not replace it
            QTimer.singleShot(0, self, self._title.deselect)

    def _build_form(self) -> None:
        kind: Kind = self._values["kind"]
        self._form = ItemForm(self._state, self._kept(self._values), self.today)
        self._form.expanded.connect(lambda: QTimer.singleShot(0, self, self._reveal_more))
        self._form.committed.connect(self._ask_common_sense)
        refill(self._slot, self._form)
        self._form.show()
        self._title.setPlaceholderText(_EXAMPLES[kind])
        self._done.setVisible(kind == "todo" and not self._new)
        self.setWindowTitle(f"{'New' if self._new else 'Edit'} {'ToDo' if kind == 'todo' else kind}")
        self._ask_common_sense()

    def _reveal_more(self) -> None:
        """Scrolls rather than grow, which could push the buttons off the screen."""
        self._scroll.verticalScrollBar().setValue(self._form.y() + self._form.tucked_top - M)

    def _kept(self, values: dict[str, Any]) -> dict[str, Any]:
        """A change of kind drops what only the former kind can use."""
        if values["kind"] == self._item.kind and not self._new:
            return values
        foreign = set(foreign_fields(values["kind"]))
        if values["kind"] == self._item.kind:
            foreign = {key for key in foreign if values[key] != getattr(self._item, key)}
        return values | {key: BLANK[key] for key in (*foreign, "done")}

    def _change_kind(self) -> None:
        if self.attempt(lambda: self._values.update(self._form.changes(), kind=self._kind.value())):
            self._build_form()
        else:
            self._kind.set_value(self._values["kind"])

    def _ask_common_sense(self) -> None:
        if not (title := self._title.value()):
            return
        kind, least = self._values["kind"], self._values["min_minutes"]
        with suppress(InvalidInput):  # saving says what is wrong
            least = self._form.changes().get("min_minutes", least)

        form = self._form
        self.worker.submit(
            lambda ctx: form_defaults(ctx, Item(title=title, kind=kind, min_minutes=least)),
            lambda found: form.assume(*found),
            lambda _: None,
            owner=form,
            key="assumptions",
        )

    def _save(self) -> None:
        if self.activity.busy:
            return
        title = self._title.needed("Give it a title. That is all it needs.")
        wanted = self._kept(self._values | self._form.changes() | {"title": title})
        changes = {key: value for key, value in wanted.items() if value != getattr(self._item, key)}
        finished = self._done.value() if wanted["kind"] == "todo" else False
        if not self._new and not changes and finished == bool(self._item.done):
            self.accept()
            return
        label, item, new = f"{'Add' if self._new else 'Edit'} {title}", self._item, self._new
        ticked = finished if finished != bool(wanted["done"]) else None
        self.hand_over(label, partial(amend_item, opened=item, changes=changes, ticked=ticked, new=new))

    def _delete(self) -> None:
        item = self._item
        self.hand_over(f"Delete {item.title}", lambda ctx, state: delete_item(state, item))
