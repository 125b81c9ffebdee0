"""The week in review."""

import datetime as dt
from collections.abc import Iterable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLabel, QLayout, QProgressBar, QSizePolicy, QWidget

from core.assistant.api import HabitWeek, Slip, WeekReview, week_in_review
from core.domain.item import Item
from core.domain.text import counted
from core.domain.time import ONE_DAY, length_text
from ui.window import formats
from ui.window.dialogs.base import PAGE_MARGINS, Dialog
from ui.window.dialogs.parts import Listing, entry, section
from ui.window.dialogs.review_chart import ReviewChart
from ui.window.dialogs.review_shares import ShareBars
from ui.window.theme import XS, L, M, S
from ui.window.widgets import Grow, button, column, frame, holder, label, row, scrolling
from ui.window.worker import Worker

WEEK = 7 * ONE_DAY
ROWS = 5
FIGURES = ("Planned", "Done", "Kept so far", "In meetings", "ToDos finished", "Slipped")


class ReviewDialog(Dialog):
    def __init__(self, worker: Worker, first_day: dt.date, parent: QWidget | None = None) -> None:
        super().__init__(worker, "Week in review", QSize(940, 730), parent)
        self._first = formats.week_start(first_day)
        self._range, self._chart, self._shares = label(role="title"), ReviewChart(), ShareBars()
        self._finished = Listing("No ToDo was finished.", _finished_row, ROWS)
        self._slipped = Listing("Nothing slipped.", _slipped_row, ROWS)
        self._habits = Listing("No habit is due in this week.", _habit_row, ROWS)
        self._figures = {name: label("–", "heading") for name in FIGURES}
        figures = row(*(Grow(_tile(name, figure)) for name, figure in self._figures.items()))
        charts = {"Where the time went": self._shares, "ToDos and habits, day by day": self._chart}
        cards = (section(name, Grow(frame(column(chart, margins=M)))) for name, chart in charts.items())
        lists: dict[str, QWidget] = {"Finished": self._finished, "Slipped": self._slipped, "Habits": self._habits}
        parts = (
            row(self._range, None, *self._steps(), spacing=XS),
            figures,
            _columns(cards),
            _columns(section(name, listing, None) for name, listing in lists.items()),
        )
        close = self.main_button("Close", self.accept)
        body = scrolling(column(*parts, None, spacing=S, margins=PAGE_MARGINS))
        self.lay_out(body, label("Only what you tick off is done. Unticked meals are left out.", "small"), None, close)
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
            length_text(sum(share.done_minutes for share in week.shares if share.kind == "meeting")),
            str(len(week.finished)),
            str(len(week.slipped)),
        )
        for (name, figure), text in zip(self._figures.items(), texts, strict=True):
            figure.setText(text)
            figure.setAccessibleName(f"{name}: {text}")
        self._chart.show_days(week.days, self.today())
        self._shares.show_shares(week.shares)
        self._finished.show_rows(week.finished)
        self._slipped.show_rows(week.slipped)
        self._habits.show_rows(week.habits)


def _columns(parts: Iterable[QLayout]) -> QLayout:
    """Equally wide, whatever they hold."""
    holders = [holder(part) for part in parts]
    for one in holders:
        one.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    return row(*map(Grow, holders), spacing=L)


def _finished_row(todo: Item) -> QWidget:
    return entry(todo.title, "", label(f"{todo.done:%a}", "muted"), glyph="done", tone="good")


def _slipped_row(slip: Slip) -> QWidget:
    facts = [
        f"Was due {formats.short_day(slip.missed_deadline)}" if slip.missed_deadline else "",
        f"Left undone on {counted(slip.days_put_off, 'day')}" if slip.days_put_off else "",
        f"Done {formats.short_day(slip.todo.done)}" if slip.todo.done else "",
    ]
    glyph, tone = ("warning", "danger") if slip.missed_deadline else ("clock", "warning")
    return entry(slip.todo.title, " · ".join(filter(None, facts)), glyph=glyph, tone=tone)


def _tile(name: str, figure: QLabel) -> QWidget:
    return frame(column(label(name, "small"), figure, spacing=0, margins=(M, S, S, S)))


def _habit_row(habit: HabitWeek) -> QWidget:
    bar = QProgressBar(maximum=max(habit.wanted, habit.done), value=habit.done)
    bar.setAccessibleName(f"{habit.item.title}: {habit.done} of {habit.wanted}")
    met = habit.done >= habit.wanted
    count = label(f"{habit.done} of {habit.wanted}", "muted", tone="good" if met else "")
    return entry(habit.item.title, bar, count, glyph="done" if met else "repeat", tone="good" if met else "muted")
