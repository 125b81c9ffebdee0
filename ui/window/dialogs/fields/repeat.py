"""How a habit repeats. The usual patterns need one choice, and "Custom" shows every part."""

from typing import NamedTuple, get_args

from core.domain.errors import InvalidInput
from core.domain.item import Period
from core.domain.time import WEEKDAYS, Weekday
from ui.window.dialogs.fields.choices import ChoiceField, WeekdaysField
from ui.window.dialogs.fields.form import Composite
from ui.window.dialogs.fields.typed import NumberField
from ui.window.dialogs.parts import note
from ui.window.widgets import column, holder, row

_PATTERNS = {"daily": "Every day", "days": "On certain days", "times": "A few times a week", "custom": "Custom"}
_HINTS = {
    "times": "Dayloom spreads them over the days that you pick, or all.",
    "custom": "Counted from the first day. Monthly with a weekday means, say, the second Tuesday.",
}


class Repeat(NamedTuple):
    weekdays: tuple[Weekday, ...] = ()
    times_per_week: int | None = None
    period: Period | None = None
    interval: int = 1


class RepeatField(Composite):
    def __init__(self) -> None:
        super().__init__()
        self._pattern = ChoiceField(_PATTERNS)
        self._days, self._hint = WeekdaysField(), note()
        self._times, self._interval = NumberField(1, 7, required=False), NumberField(1, 999)
        self._period = ChoiceField({period: f"{period}s" for period in get_args(Period)})
        self._every = holder(row("every", self._interval, self._period))
        self._often = holder(row(self._times, "times a week", None))
        self._pattern.committed.connect(self._choose)
        self._period.committed.connect(self._show_parts)
        names = {self._pattern: "{}", self._times: "Times a week", self._interval: "Interval", self._period: "Period"}
        layout = column(row(self._pattern, self._every, None), self._often, self._days, self._hint)
        self.compose(layout, names | {self._days: ""})

    def value(self) -> Repeat:
        pattern, days = self._pattern.value(), self._days.value()
        times = None if self._often.isHidden() else self._times.value()
        if pattern == "days" and not days:
            raise InvalidInput("Pick the days on which it repeats.")
        if pattern == "times" and not times:
            raise self._times.refusal("Say how many times a week it repeats.")
        if pattern == "custom":
            return Repeat(days, times, self._period.value(), self._interval.value() or 1)
        return Repeat() if pattern == "daily" else Repeat(days, times)

    def set_value(self, value: tuple[tuple[Weekday, ...], int | None, Period | None, int]) -> None:
        days, times, period, interval = value
        plain = period is None or (interval == 1 and (period == "day" or (period == "week" and bool(days or times))))
        self._pattern.set_value("custom" if not plain else "times" if times else "days" if days else "daily")
        self._days.set_value(days)
        self._times.set_value(times)
        self._period.set_value("week" if plain else period)
        self._interval.set_value(interval)
        self._show_parts()

    def _choose(self) -> None:
        if self._pattern.value() == "days" and not self._days.value():
            self._days.set_value(WEEKDAYS[:5])
        if self._pattern.value() == "times" and not self._times.text():
            self._times.set_value(3)
        self._show_parts()

    def _show_parts(self) -> None:
        pattern = self._pattern.value()
        self._every.setVisible(pattern == "custom")
        self._often.setVisible(pattern == "times" or (pattern == "custom" and self._period.value() == "week"))
        self._days.setVisible(pattern != "daily")
        self._hint.setText(_HINTS.get(pattern, ""))
        self._hint.setVisible(pattern in _HINTS)
