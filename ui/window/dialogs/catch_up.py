"""The morning's question about ToDos that were planned on earlier days and never ticked off."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QLayout, QWidget

from core.assistant.api import Choice, Leftover, settle_all
from core.domain.text import counted
from core.domain.time import day_of, length_text
from ui.window import formats
from ui.window.dialogs.base import PAGE_MARGINS, EditDialog
from ui.window.dialogs.fields.choices import Segments
from ui.window.dialogs.parts import Listing, entry, heading, note
from ui.window.theme import M
from ui.window.widgets import ElidedLabel, button, column, label, named, row, scrolling
from ui.window.worker import Worker

ROWS_AT_ONCE = 40
_CHOICES: dict[Choice, str] = {"done": "Done", "today": "Today", "later": "Later", "someday": "Someday", "drop": "Drop"}
_FOR_MANY: tuple[Choice, ...] = ("done", "later", "someday")  # nothing is deleted but by its own button
_FEW = 5
_REMARK = (
    "Later means from tomorrow, and Someday keeps it off the calendar. Both lift a deadline that has passed."
    " Drop deletes a ToDo, and skips a monthly duty once."
)


class CatchUpDialog(EditDialog):
    lighter_wanted = Signal()

    def __init__(
        self, worker: Worker, leftovers: Sequence[Leftover], parent: QWidget | None = None, lighter: int | None = None
    ) -> None:
        """`leftovers` come most urgent first. `lighter` is ToDos a day."""
        super().__init__(worker, "Catch up", QSize(760, 400), parent)
        self._leftovers, self._chosen, self._rows = leftovers, dict[str, Choice](), dict[str, Segments]()
        self._tally = label("", "small")
        listing = Listing("Nothing is left over.", self._row, ROWS_AT_ONCE)
        listing.show_rows(list(leftovers))
        verb = "was" if len(leftovers) == 1 else "were"
        title = heading("Catch up", f"{counted(len(leftovers), 'ToDo')} {verb} planned earlier and not ticked off.")
        offer = [self._offer(lighter)] if lighter else []
        many = [self._for_many()] if len(leftovers) > _FEW else []
        body = scrolling(column(title, *offer, note(_REMARK), *many, listing, None, spacing=M, margins=PAGE_MARGINS))
        buttons = button("Not now", self.reject), self.main_button("Continue", self._settle)
        self.lay_out(body, self._tally, None, *buttons)
        self._count()
        self.fit_to(body)
        if leftovers:
            self._rows[leftovers[0].item.id].focus_first()

    def _for_many(self) -> QLayout:
        def answer(choice: Choice) -> None:
            for key in (one.item.id for one in self._leftovers if one.item.id not in self._chosen):
                self._chosen[key] = choice
                if key in self._rows:
                    self._rows[key].set_value(choice)
            self._count()

        caption = "All that are still open"
        buttons = (
            named(button(_CHOICES[choice], partial(answer, choice), "link"), f"{caption}: {_CHOICES[choice]}")
            for choice in _FOR_MANY
        )
        return row(None, label(f"{caption}:", "muted"), *buttons)

    def _count(self) -> None:
        tally = Counter(self._chosen.values())
        parts = [f"{tally[choice]} {name.lower()}" for choice, name in _CHOICES.items() if tally[choice]]
        left = len(self._leftovers) - len(self._chosen)
        parts += [f"{left} left open, and planned again"] if left else []
        self._tally.setText(" · ".join(parts) if self._chosen else "Whatever you leave open is planned again.")

    def _offer(self, a_day: int) -> QWidget:
        def accept() -> None:
            choice.setEnabled(False)
            choice.setText("Planned lighter")
            self.lighter_wanted.emit()

        choice = button(f"Plan {counted(a_day, 'ToDo')} a day", accept)
        return entry("A lighter plan?", ElidedLabel("Blocks have been left over day after day.", "small"), choice)

    def _row(self, leftover: Leftover) -> QWidget:
        def note_answer() -> None:
            self._chosen[todo.id] = answer.value()
            self._count()

        todo, answer = leftover.item, Segments(_CHOICES)
        self._rows[todo.id] = answer
        if todo.id in self._chosen:
            answer.set_value(self._chosen[todo.id])
        answer.committed.connect(note_answer)
        return entry(todo.title, self._story(leftover), named(answer, todo.title))

    def _story(self, leftover: Leftover) -> ElidedLabel:
        today, due = self.today(), leftover.item.due
        last = day_of(leftover.blocks[0].span.start, self.worker.clock.zone())
        parts = [length_text(leftover.minutes), f"planned {formats.near_day(last, today)}"]
        if due:
            parts[1:] = [f"{'was due' if due < today else 'due'} {formats.near_day(due, today)}"]
        if leftover.subtasks:
            parts.append(f"with {counted(leftover.subtasks, 'subtask')}")
        offers_someday = leftover.keeps_slipping and not (due and due >= today)
        if leftover.keeps_slipping:
            parts[1 : 1 if due else 2] = [f"put off {leftover.days_put_off} times"]
        text = " · ".join(parts) + ". Someday?" * offers_someday
        return ElidedLabel(text, "small", "warning" if offers_someday or (due and due <= today) else "")

    def _settle(self) -> None:
        chosen = [(one, self._chosen[one.item.id]) for one in self._leftovers if one.item.id in self._chosen]
        if not chosen:
            self.accept()
        elif not self.activity.busy:
            self.hand_over("Catch up", lambda ctx, state: settle_all(ctx, state, chosen))
