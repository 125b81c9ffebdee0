"""Which days each view shows, how it steps through time, and what the range is called."""

import datetime as dt
from collections.abc import Collection
from typing import Literal, NamedTuple, get_args

from core.domain.time import ONE_DAY, each_day
from ui.window import formats

View = Literal["day", "work_week", "week", "month", "agenda"]
VIEWS: tuple[View, ...] = get_args(View)
AGENDA_DAYS = 14


class WorkWeek(NamedTuple):
    first: int = 0  # a weekday's number
    length: int = 5

    @classmethod
    def around(cls, weekdays: Collection[int]) -> "WorkWeek":
        """The shortest run of days that holds these weekdays, even across a weekend."""
        runs = (cls(first, max((day - first) % 7 for day in weekdays) + 1) for first in sorted(weekdays))
        return min(runs, key=lambda run: run.length, default=cls())


class Range(NamedTuple):
    view: View
    day: dt.date  # it is always among the days, so a work week widens to a day off that was asked for
    work: WorkWeek = WorkWeek()

    @property
    def days(self) -> tuple[dt.date, ...]:
        match self.view:
            case "day":
                first, length = self.day, 1
            case "agenda":
                first, length = self.day, AGENDA_DAYS
            case "week":
                first, length = formats.week_start(self.day), 7
            case "work_week":
                into = (self.day.weekday() - self.work.first) % 7
                first, length = self.day - into * ONE_DAY, max(self.work.length, into + 1)
            case "month":
                first = formats.week_start(self.day.replace(day=1))
                length = (formats.week_start(month_after(self.day, 1) - ONE_DAY) - first).days + 7
        return tuple(each_day(first, first + length * ONE_DAY))

    def stepped(self, steps: int) -> dt.date:
        if self.view == "month":
            return month_after(self.day, steps)
        if self.view == "work_week":
            return min(self.day, self.days[self.work.length - 1]) + 7 * steps * ONE_DAY
        return self.day + len(self.days) * steps * ONE_DAY

    def title(self, today: dt.date) -> str:
        if self.view == "month":
            return f"{self.day:%B %Y}"
        first, last = self.days[0], self.days[-1]
        text = formats.short_day(first) if first == last else formats.day_range(first, last)
        return text + (f" {last.year}" if last.year != today.year else "")


def month_after(day: dt.date, months: int) -> dt.date:
    """Its first day."""
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return dt.date(year, month + 1, 1)
