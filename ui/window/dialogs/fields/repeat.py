"""How a habit repeats. The usual patterns need one choice, and "Custom" shows every part."""

from typing import Any, NamedTuple, get_args

from PySide6.QtCore import QLocale

from core.assistant import api
from core.domain.errors import InvalidInput
from core.domain.item import MAX_INTERVAL, MAX_TIMES_A_MONTH, Period
from core.domain.text import ordinal
from core.domain.time import WEEKDAYS, Weekday
from ui.window.dialogs.fields.choices import ChoiceField, SwitchField, WeekdaysField
from ui.window.dialogs.fields.form import Composite
from ui.window.dialogs.fields.typed import NumberField, TypedField
from ui.window.dialogs.parts import note
from ui.window.widgets import column, holder, row

_PATTERNS = {
    "daily": "Every day",
    "days": "On certain days",
    "times": "A few times a week",
    "monthly": "Every month",
    "custom": "Custom",
}
_PLACES = {"dates": "On these dates", "such": "On these weekdays", "spread": "So many times"}
_HINTS = {
    "times": "Dayloom spreads them over the days that you pick, or all.",
    "custom": "Counted from the first day.",
    "such": "With Monday to Friday, it counts working days: “last” is the last working day.",
    "spread": "Dayloom picks a day in each part of the month.",
}


class Repeat(NamedTuple):
    weekdays: tuple[Weekday, ...] = ()
    times_per_week: int | None = None
    period: Period | None = None
    interval: int = 1
    month_days: tuple[int, ...] = ()
    positions: tuple[int, ...] = ()
    months: tuple[int, ...] = ()
    times_per_month: int | None = None
    after_done: bool = False


class PositionsField(TypedField[tuple[int, ...]]):
    def _read(self, text: str) -> tuple[int, ...]:
        return api.read_positions(text)

    def _write(self, value: tuple[int, ...]) -> str:
        return ", ".join(map(ordinal, value))


class MonthsField(TypedField[tuple[int, ...]]):
    def _read(self, text: str) -> tuple[int, ...]:
        return api.read_months(text)

    def _write(self, value: tuple[int, ...]) -> str:
        return ", ".join(QLocale.c().monthName(month, QLocale.FormatType.ShortFormat) for month in value)


class RepeatField(Composite):
    def __init__(self, anchored: bool = False) -> None:
        """An `anchored` habit is due whenever its event is, and a pattern only narrows that."""
        super().__init__()
        self._pattern = ChoiceField(_PATTERNS | ({"daily": "With its event"} if anchored else {}))
        self._days, self._hint = WeekdaysField(), note()
        self._times, self._interval = NumberField(1, 7, required=False), NumberField(1, MAX_INTERVAL)
        self._period = ChoiceField({period: f"{period}s" for period in get_args(Period)})
        self._place, self._positions = ChoiceField(_PLACES), PositionsField("1st, 15th, last; or as its first day")
        self._a_month, self._months = NumberField(1, MAX_TIMES_A_MONTH), MonthsField("Any month")
        self._after_done = SwitchField("Count from when it was last done")
        self._every = holder(row("every", self._interval, self._period))
        self._often = holder(row(self._times, "times a week", None))
        self._spread = holder(row(self._a_month, "a month", None))
        self._in_month = holder(row(self._place, self._positions, self._spread))
        self._in_year = holder(row("in", self._months))
        for choice in (self._pattern, self._period, self._place, self._after_done):
            choice.committed.connect(self._choose)
        names = {self._pattern: "{}", self._times: "Times a week", self._interval: "Interval", self._period: "Period"}
        names |= {self._place: "In the month", self._positions: "Which days", self._a_month: "Times a month"}
        rows = (self._often, self._in_month, self._days, self._in_year, self._after_done, self._hint)
        others = {self._days: "", self._months: "Months", self._after_done: self._after_done.text()}
        self.compose(column(row(self._pattern, self._every, None), *rows), names | others)

    def value(self) -> Repeat:
        pattern, place = self._pattern.value(), None if self._in_month.isHidden() else self._place.value()
        days = () if self._days.isHidden() else self._days.value()
        times = None if self._often.isHidden() else self._times.value()
        if not days and (pattern == "days" or place == "such"):
            raise InvalidInput("Pick the days on which it repeats.")
        if pattern == "times" and not times:
            raise self._times.refusal("Say how many times a week it repeats.")
        if pattern not in ("custom", "monthly"):
            return Repeat(days, times)
        period: Period = self._period.value() if pattern == "custom" else "month"
        interval = (pattern == "custom" and self._interval.value()) or 1
        return Repeat(
            days,
            times,
            period,
            interval,
            month_days=(place == "dates" and self._positions.value()) or (),
            positions=(place == "such" and self._positions.value()) or (),
            months=(not self._in_year.isHidden() and self._months.value()) or (),
            times_per_month=self._a_month.value() if place == "spread" else None,
            after_done=self._after_done.value(),
        )

    def set_value(self, value: tuple[Any, ...]) -> None:
        one = Repeat(*value)
        days, times, simple = one.weekdays, one.times_per_week, one.interval == 1 and not one.months
        weekly = one.period == "day" or (one.period == "week" and bool(days or times))
        if one.period is None or (simple and weekly and not one.after_done):
            self._pattern.set_value("times" if times else "days" if days else "daily")
        else:
            self._pattern.set_value("monthly" if simple and one.period == "month" else "custom")
        self._days.set_value(days)
        self._times.set_value(times)
        self._period.set_value(one.period if self._pattern.value() in ("custom", "monthly") else "week")
        self._interval.set_value(one.interval)
        is_such = days and one.period in ("month", "year")
        self._place.set_value("spread" if one.times_per_month else "such" if is_such else "dates")
        self._positions.set_value(one.month_days or one.positions or None)
        self._a_month.set_value(one.times_per_month or 2)
        self._months.set_value(one.months or None)
        self._after_done.set_value(one.after_done)
        self._show_parts()

    def _choose(self) -> None:
        if self._pattern.value() == "days" and not self._days.value():
            self._days.set_value(WEEKDAYS[:5])
        if self._pattern.value() == "times" and not self._times.text():
            self._times.set_value(3)
        self._show_parts()

    def _show_parts(self) -> None:
        pattern, by_rule = self._pattern.value(), not self._after_done.value()
        period = {"custom": self._period.value(), "monthly": "month"}.get(pattern)
        place = self._place.value() if period in ("month", "year") and by_rule else None
        self._every.setVisible(pattern == "custom")
        self._often.setVisible(pattern == "times" or (period == "week" and by_rule))
        self._in_month.setVisible(bool(place))
        self._positions.setVisible(place != "spread")
        self._spread.setVisible(place == "spread")
        self._days.setVisible(pattern != "daily" and place != "dates")
        self._in_year.setVisible(pattern == "custom" and bool(place))
        self._after_done.setVisible(bool(period))
        self._hint.setText(_HINTS.get(place or "", _HINTS.get(pattern, "") if by_rule or not period else ""))
        self._hint.setVisible(bool(self._hint.text()))
