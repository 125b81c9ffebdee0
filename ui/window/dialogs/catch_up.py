"""The morning's question about ToDos that were planned on earlier days and never ticked off."""

from collections.abc import Sequence

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QWidget

from core.assistant.api import Choice, Leftover, settle_all
from core.domain.text import counted
from core.domain.time import day_of, length_text
from ui.window import formats
from ui.window.dialogs.base import PAGE_MARGINS, EditDialog
from ui.window.dialogs.fields.choices import Segments
from ui.window.dialogs.parts import Listing, entry, heading, note
from ui.window.theme import M
from ui.window.widgets import ElidedLabel, button, column, label, named, scrolling
from ui.window.worker import Worker

ROWS = 5
_CHOICES: dict[Choice, str] = {"done": "Done", "today": "Today", "later": "Later", "drop": "Drop"}


class CatchUpDialog(EditDialog):
    lighter_wanted = Signal()

    def __init__(
        self, worker: Worker, leftovers: Sequence[Leftover], parent: QWidget | None = None, lighter: int | None = None
    ) -> None:
        """`leftovers` come most urgent first. All past the first few share one row. `lighter` is ToDos a day."""
        super().__init__(worker, "Catch up", QSize(660, 400), parent)
        alone = len(leftovers) if len(leftovers) <= ROWS else ROWS - 1
        groups = [*([one] for one in leftovers[:alone]), *([list(leftovers[alone:])] if leftovers[alone:] else [])]
        self._answers = [(group, Segments(_CHOICES)) for group in groups]
        listing = Listing("Nothing is left over.", self._row)
        listing.show_rows(self._answers)
        verb = "was" if len(leftovers) == 1 else "were"
        title = heading("Catch up", f"{counted(len(leftovers), 'ToDo')} {verb} planned earlier and not ticked off.")
        remark = note("Later means from tomorrow, and lifts a deadline that has passed. Drop deletes the ToDo.")
        offer = [self._offer(lighter)] if lighter else []
        body = scrolling(column(title, *offer, listing, remark, None, spacing=M, margins=PAGE_MARGINS))
        rest = label("Whatever you leave open is planned again.", "small")
        self.lay_out(body, rest, None, button("Not now", self.reject), self.main_button("Continue", self._settle))
        self.fit_to(body)
        if self._answers:
            self._answers[0][1].focus_first()

    def _offer(self, a_day: int) -> QWidget:
        def accept() -> None:
            choice.setEnabled(False)
            choice.setText("Planned lighter")
            self.lighter_wanted.emit()

        choice = button(f"Plan {counted(a_day, 'ToDo')} a day", accept)
        return entry("A lighter plan?", ElidedLabel("Blocks have been left over day after day.", "small"), choice)

    def _row(self, question: tuple[list[Leftover], Segments]) -> QWidget:
        group, answer = question
        if len(group) == 1:
            title, detail = group[0].item.title, self._story(group[0])
        else:
            title, detail = f"The other {len(group)}", ElidedLabel(", ".join(one.item.title for one in group), "small")
        return entry(title, detail, named(answer, title))

    def _story(self, leftover: Leftover) -> ElidedLabel:
        today, due = self.today(), leftover.item.due
        last = day_of(leftover.blocks[0].span.start, self.worker.clock.zone())
        parts = [length_text(leftover.minutes), f"planned {formats.near_day(last, today)}"]
        if due:
            parts[1:] = [f"{'was due' if due < today else 'due'} {formats.near_day(due, today)}"]
        return ElidedLabel(" · ".join(parts), "small", "warning" if due and due <= today else "")

    def _settle(self) -> None:
        chosen = [(one, answer.value()) for group, answer in self._answers if answer.value() for one in group]
        if not chosen:
            self.accept()
        elif not self.activity.busy:
            self.hand_over("Catch up", lambda ctx, state: settle_all(ctx, state, chosen))
