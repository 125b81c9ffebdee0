"""The week in review."""

import datetime as dt
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QProgressBar, QWidget

from core.assistant.api import HabitWeek, WeekReview, week_in_review
from core.domain.time import ONE_DAY, length_text
from ui.window import formats
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.parts import Listing, entry, section
from ui.window.dialogs.review_chart import ReviewChart
from ui.window.theme import XS, L, M, S
from ui.window.widgets import button, column, frame, label, row, scrolling
from ui.window.worker import Worker

WEEK = 7 * ONE_DAY


class ReviewDialog(Dialog):
    def __init__(self, worker: Worker, first_day: dt.date, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Week in review", QSize(860, 540), parent)
        self._first = formats.week_start(first_day)
        self._range, self._chart = label(role="title"), ReviewChart()
        self._habits = Listing("No habit is due in this week.", _habit_row)
        self._figures = {name: label("–", "heading") for name in ("Planned", "Done", "Kept so far", "ToDos finished")}
        figures = row(*(_tile(name, figure) for name, figure in self._figures.items()))
        habits = scrolling(column(section("Habits", self._habits), None))
        habits.setFixedWidth(270)
        charts = row(column(figures, frame(column(self._chart, margins=M))), habits, spacing=L)
        body = column(row(self._range, None, *self._steps(), spacing=XS), charts, spacing=M, margins=PAGE_MARGINS)
        close = self.main_button("Close", self.accept)
        self.lay_out(body, None, close)
        close.setFocus()
        self._go_to(self._first)

    def _steps(self) -> list[QWidget]:
        back = button("", lambda: self._go_to(self._first - WEEK), glyph="left", tip="Previous week")
        forward = button("", lambda: self._go_to(self._first + WEEK), glyph="right", tip="Next week")
        for key, step in (("Left", back), ("PgUp", back), ("Right", forward), ("PgDown", forward)):
            QShortcut(QKeySequence(key), self).activated.connect(step.click)
        return [back, button("This week", lambda: self._go_to(formats.week_start(self.today()))), forward]

    def _go_to(self, first: dt.date) -> None:
        self._first, last = first, first + WEEK - ONE_DAY
        self._range.setText(
            formats.day_range(first, last) + (f" {last.year}" if last.year != self.today().year else "")
        )
        self.read(partial(week_in_review, first=first), self._show, key="review")

    def _show(self, week: WeekReview) -> None:
        texts = (
            length_text(sum(day.planned_minutes for day in week.days)),
            length_text(sum(day.done_minutes for day in week.days)),
            "–" if week.share_kept is None else f"{week.share_kept:.0%}",
            str(week.todos_finished),
        )
        for (name, figure), text in zip(self._figures.items(), texts, strict=True):
            figure.setText(text)
            figure.setAccessibleName(f"{name}: {text}")
        self._chart.show_days(week.days, self.today())
        self._habits.show_rows(week.habits)


def _tile(name: str, figure: QLabel) -> QWidget:
    return frame(column(label(name, "small"), figure, spacing=0, margins=(M, S, S, S)))


def _habit_row(habit: HabitWeek) -> QWidget:
    bar = QProgressBar(maximum=max(habit.wanted, habit.done), value=habit.done)
    bar.setAccessibleName(f"{habit.item.title}: {habit.done} of {habit.wanted}")
    met = habit.done >= habit.wanted
    count = label(f"{habit.done} of {habit.wanted}", "muted", tone="good" if met else "")
    return entry(habit.item.title, bar, count, glyph="done" if met else "repeat", tone="good" if met else "muted")
