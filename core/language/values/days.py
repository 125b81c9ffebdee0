"""Days as people name them, and the dates that they come to."""

import calendar
import datetime as dt
from dataclasses import dataclass, replace
from typing import NamedTuple

from dateutil.easter import easter

from core.domain.errors import InvalidInput
from core.domain.item import LAST as LAST
from core.domain.item import YEARS
from core.domain.public_holidays import is_working_day, next_holiday, plus_working_days
from core.domain.time import ONE_DAY, monday_of
from core.language.values.locale import DateOrder, date_order

_LONGEST = 300 * ONE_DAY  # of a stretch with a year left out; a longer one has its ends the wrong way round
MOST_WORKING_DAYS = 999  # that are counted on
WORKING_DAYS, WEEKEND = (0, 1, 2, 3, 4), (5, 6)


@dataclass(frozen=True, kw_only=True)
class Day:
    """What is left out is the next that fits. With nothing set it is today."""

    year: int | None = None
    years: int | None = None  # from this year
    month: int | None = None
    number: int | None = None
    swappable: bool = False  # 4/5, held as month 4: the locale says which is which
    months: int | None = None  # from this month
    weekday: int | None = None
    nth: int | None = None  # such weekday in a month, or LAST; without a weekday, such working day
    weeks: int | None = None  # from this week
    after_today: bool = False  # such weekday, but never today
    easter: bool = False  # its Sunday
    holiday: tuple[str, str] | None = None  # its name, and a country that keeps it
    quarters: int | None = None  # from this quarter: its last day
    falls_on: int | None = None  # the weekday that was said beside a date
    days: int = 0  # added at the end
    on_to: int | None = None  # then on to this weekday
    more_months: int = 0  # added after those
    working_days: int = 0  # and last

    @property
    def is_bare_weekday(self) -> bool:
        return self.weekday is not None and self == Day(weekday=self.weekday)

    @property
    def floats(self) -> bool:
        """It names no week or month, as "Friday" and "the 20th" do not."""
        return self.is_bare_weekday or (
            self.number is not None and self == Day(number=self.number, falls_on=self.falls_on)
        )

    def plus(self, days: int) -> "Day":
        return replace(self, days=self.days + days, on_to=None if self.on_to is None else (self.on_to + days) % 7)

    def in_order(self, order: DateOrder) -> "Day":
        """Settles which number of 4/5 is the month."""
        if self.swappable and order == "dmy":
            return replace(self, month=self.number, number=self.month, swappable=False)
        return replace(self, swappable=False)

    def on(self, today: dt.date, country: str | None = None) -> dt.date:
        """Working days skip the country's public holidays."""
        try:
            day = self._base(today + self.after_today * ONE_DAY, country) + self.days * ONE_DAY
            day = Day(weekday=self.on_to)._base(day)
            day = plus_working_days(Day(months=self.more_months)._base(day), self.working_days, country)
        except OverflowError:
            day = dt.date.max
        _check_year(day.year)
        return day

    def _base(self, today: dt.date, country: str | None = None) -> dt.date:
        if self.years is not None:
            return replace(self, years=None, year=today.year + self.years)._base(today, country)
        if self.falls_on is not None:
            return self._checked(today, self.falls_on)
        if self.holiday:
            return next_holiday(*self.holiday, dt.date(self.year, 1, 1) if self.year else today, country)
        if self.quarters is not None:
            return Day(months=3 * self.quarters + -today.month % 3, number=LAST)._base(today)
        if self.swappable:
            if order := date_order():
                return self.in_order(order)._base(today)
            both = self.in_order("mdy")._base(today), self.in_order("dmy")._base(today)
            return min(both, key=lambda day: (day < today, abs(day - today)))
        if self.easter:
            sundays: list[dt.date] = [easter(self.year or today.year), easter(self.year or today.year + 1)]
            lasts = self.days if abs(self.days) > 2 else 1  # the days of Easter's own weekend stay together
            return sundays[sundays[0] + lasts * ONE_DAY < today]
        if self.nth and (self.month or self.months is not None):
            last = replace(self, nth=None, weekday=None, number=LAST)._base(today)
            fitting = [day for n in range(last.day) if self._counts(day := last.replace(day=n + 1), country)]
            day = fitting[self.nth - (self.nth != LAST)]
            return self._base(last + ONE_DAY, country) if day < today and self.month and not self.year else day
        if self.months is not None:
            year, month = _month_after(today, self.months)
            _check_year(year)
            return _date(year, month, self.number or today.day) or dt.date(year, month, _length(year, month))
        if self.number is not None:
            return self._numbered(today, self.number)
        if self.weekday is None:
            return today
        if self.weeks is None:
            day = today + (self.weekday - today.weekday()) % 7 * ONE_DAY
            while self.nth and (day.day + 6) // 7 != self.nth:
                day += 7 * ONE_DAY
            return day
        return monday_of(today) + (7 * self.weeks + self.weekday) * ONE_DAY

    def _counts(self, day: dt.date, country: str | None) -> bool:
        return is_working_day(day, country) if self.weekday is None else day.weekday() == self.weekday

    def _checked(self, today: dt.date, weekday: int) -> dt.date:
        """The weekday settles which month a bare number is in, and which way round 4/5 is."""
        plain = replace(self, falls_on=None)
        first = plain._base(today)
        others = [plain.in_order("dmy")._base(today), plain.in_order("mdy")._base(today)]
        others += [plain._base(first + ONE_DAY)] if self.floats else []
        if day := next((day for day in (first, *others) if day.weekday() == weekday), None):
            return day
        month, real, said = (
            calendar.month_name[first.month],
            *(calendar.day_name[n] for n in (first.weekday(), weekday)),
        )
        raise InvalidInput(f"{first.day} {month} {first.year} is a {real}, not a {said}. Check the date.")

    def _numbered(self, today: dt.date, number: int) -> dt.date:
        if self.month is None:
            months = [_month_after(today, n) for n in range(3)]
        elif not 1 <= self.month <= 12:
            raise InvalidInput(f"There is no month {self.month}. Write the date like 2027-03-08 or 8 March.")
        elif self.year is None:
            months = [(today.year + n, self.month) for n in range(9)]  # far enough to meet a 29 February
        else:
            _check_year(self.year)
            months = [(self.year, self.month)]
        for year, month in months:
            if (day := _date(year, month, number)) and (self.year or day >= today):
                return day
        where = f"{calendar.month_name[self.month]} {self.year or ''}".strip() if self.month else "A month"
        raise InvalidInput(f"{where} has no day {number}. Check the date.")


class Stretch(NamedTuple):
    """Several days in a row, such as next week."""

    first: Day
    last: Day

    def on(self, today: dt.date, country: str | None = None) -> tuple[dt.date, dt.date]:
        """Without the days that have passed."""
        if self.first.month and self.first.number == 1 and self.last.number == LAST:
            last = self.last.on(today)
            return max(today, last.replace(day=1)), last
        first, last = self.ends(today, country)
        return min(max(first, today), last), last

    def ends(self, today: dt.date, country: str | None = None) -> tuple[dt.date, dt.date]:
        """What one end leaves out comes from the other."""
        first = self.first.on(self._counted_from(today), country)
        if self.last == self.first:
            return first, first
        counts_on = self.last.is_bare_weekday or (self.last.number is not None and self.last.months is None)
        last = self.last.on(first if counts_on else today, country)
        if last < first and self.last.weeks is not None and self.first.weeks in (None, self.last.weeks):
            last = Day(weekday=self.last.weekday).on(first)  # next Friday to next Monday
        if last < first or (self.last.month and not self.last.year and last - first > _LONGEST):
            raise InvalidInput("Those days end before they start. Check the dates.")
        return first, last

    def _counted_from(self, today: dt.date) -> dt.date:
        if not self.first.number or self.first.months is not None or not (self.last.month or self.last.months):
            return today
        if not self.first.month:
            last = self.last.on(today)
            return last - 28 * ONE_DAY if crosses_months(self.first.number, last.day) else last.replace(day=1)
        return self.last.on(today) - _LONGEST if self.last.year else today


TODAY = Day()
TOMORROW = Day(days=1)


def weekday_run(first: int, last: int) -> tuple[int, ...]:
    return tuple((first + n) % 7 for n in range((last - first) % 7 + 1))


def crosses_months(first: int, last: int) -> bool:
    """The 30th to the 2nd does, and the 18th to the 16th is a slip."""
    return first - last > 8


def week(offset: int) -> Stretch:
    return Stretch(Day(weekday=0, weeks=offset), Day(weekday=6, weeks=offset))


def weekend(offset: int) -> Stretch:
    return Stretch(Day(weekday=5, weeks=offset), Day(weekday=6, weeks=offset))


def month(offset: int) -> Stretch:
    return Stretch(Day(months=offset, number=1), Day(months=offset, number=LAST))


def named_month(number: int) -> Stretch:
    return Stretch(Day(month=number, number=1), Day(month=number, number=LAST))


def _month_after(today: dt.date, months: int) -> tuple[int, int]:
    year, index = divmod(today.year * 12 + today.month - 1 + months, 12)
    return year, index + 1


def _length(year: int, month: int) -> int:
    return calendar.monthrange(year, month)[1]


def _date(year: int, month: int, number: int) -> dt.date | None:
    number = _length(year, month) if number == LAST else number
    return dt.date(year, month, number) if 1 <= number <= _length(year, month) else None


def _check_year(year: int) -> None:
    if year not in YEARS:
        raise InvalidInput(f"Dates can be in the years {YEARS[0]} to {YEARS[-1]}. Check the date.")
