"""The first run, on one screen: hours, meetings, a few habits, and a plan."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from core.assistant.api import HABITS, Routine, mark_welcomed, routine_of, start
from core.domain.errors import InvalidInput
from core.domain.state import State
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField, TicksField, WeekdaysField, toggle
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.ranges import ClockRangeField
from ui.window.dialogs.fields.typed import TextField
from ui.window.dialogs.parts import heading, note, section
from ui.window.dialogs.words import JOB_NAMES
from ui.window.icons import app_icon
from ui.window.theme import L, M
from ui.window.widgets import Grow, button, column, hidden, holder, label, row, scrolling
from ui.window.worker import Worker

_SUGGESTED = ("Lunch", "Dinner")
_ICON_SIZE = 44


class WelcomeDialog(Dialog):
    def __init__(self, worker: Worker, state: State, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Welcome to Dayloom", QSize(660, 560), parent)
        self._routine = routine_of(state.settings)
        self._welcomed = False
        self._todo = TextField("Such as: write the report, 2 h, by Friday", "First ToDo")
        self._own = holder(column(self._habits_section(), section("Anything to get done?", self._todo)))
        sections = (self._hours_section(), self._meetings_section(bool(state.items or state.sources)), self._own)
        body = scrolling(column(self._title(), *sections, None, margins=PAGE_MARGINS))
        plan = self.main_button("Plan my day", self._plan)
        self.lay_out(body, label("You can change all of this later.", "small"), None, button("Skip", self.reject), plan)
        self.activity.waiting.connect(body.setDisabled)
        plan.setFocus()

    def done(self, result: int) -> None:
        if not self._welcomed:
            self._welcomed = True
            self.activity.run(mark_welcomed, lambda _: self.changed.emit())
        super().done(result)

    def _title(self) -> QLayout:
        logo = QLabel()
        logo.setPixmap(app_icon().pixmap(_ICON_SIZE))
        words = heading("Welcome to Dayloom", "It fits your habits and ToDos around your meetings, on this computer.")
        return row(logo, Grow(words), spacing=L)

    def _hours_section(self) -> QLayout:
        form = self._hours = Form()
        job = form.add_field("job", "Your job", ChoiceField(JOB_NAMES), None)
        days = form.add_field("work_days", "Work days", WeekdaysField())
        clocks = form.add_field("work", "At work", ClockRangeField(), None, name="Work")
        form.add_field("awake", "Awake", ClockRangeField(), None)
        form.load(self._routine._asdict())

        def follow_job() -> None:
            for field in (days, clocks):
                field.setEnabled(job.value() == "hours")

        job.committed.connect(follow_job)
        follow_job()
        return section("What are your hours?", form)

    def _meetings_section(self, in_use: bool) -> QLayout:
        self._add = button("Add a calendar…", self._add_calendar, glyph="plus")
        self._sample = SwitchField("Or look around with a sample week")
        self._sample.toggled.connect(self._own.setDisabled)
        self._sample.toggled.connect(self._add.setDisabled)
        self._added = hidden(note(tone="good"))
        line = row(self._add, Grow(self._sample), Grow(self._added), spacing=M)
        if in_use:  # the sample needs an empty home
            self._sample.hide()
            line.addStretch()
        return section("Where are your meetings?", line)

    def _habits_section(self) -> QLayout:
        self._habits = TicksField({title: toggle(title, role="chip") for title in HABITS})
        self._habits.set_value(_SUGGESTED)
        return section("What should it make room for?", self._habits)

    def _add_calendar(self) -> None:
        dialog = AddCalendarDialog(self.worker, self)
        dialog.added.connect(self._show_calendar)
        dialog.open()

    def _show_calendar(self, summary: str, warnings: list[str]) -> None:
        self._sample.hide()
        self._added.setText(f"{self._added.text()} {summary}".strip())
        self._added.show()
        self.activity.warn(warnings)

    def _plan(self) -> None:
        routine, sample = Routine(**self._routine._asdict() | self._hours.changes()), self._sample.value()
        if routine.work.start == routine.work.end:
            raise InvalidInput("Work starts and ends at the same time. Change one of them.")
        habits, todo = self._habits.value(), "" if sample else self._todo.value() or ""
        self.activity.run(lambda ctx: start(ctx, routine, habits, todo, sample), self._finish, "Planning…")

    def _finish(self, warnings: list[str]) -> None:
        self._welcomed = True
        self.changed.emit()
        if warnings:
            self.worker.failed.emit("\n".join(warnings))
        self.accept()
