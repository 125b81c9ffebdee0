"""What the patterns in resources/values/english/dates.toml mean."""

from dataclasses import replace

from core.language.values import days
from core.language.values.days import LAST, TODAY, WORKING_DAYS, Day, Stretch

_EASTER = Day(easter=True)
_FEWEST_WORKING_DAYS = 10  # of any month


def _in_month(number: int, month: int, year: int | None = None) -> Day | None:
    return Day(year=year, month=month, number=number) if number < 100 else None


def _nth_weekday(nth: int, weekday: int, month: Day) -> Day | None:
    return replace(month, weekday=weekday, nth=nth) if nth < 5 else None


def _nth_day_of_year(nth: int, years: int | None) -> Day | None:
    return Day(years=years, month=12 if nth == LAST else 1, number=nth) if nth <= 31 else None


def _working_days_after(count: int, day: Day | None) -> Day:
    return replace(day or TODAY, working_days=count)


def _third_of_month(numbers: tuple[int, int], month: Day) -> Stretch:
    return Stretch(*(replace(month, number=number) for number in numbers))


def _days_of_month(first: int, last: int, month: int, year: int | None) -> Stretch | None:
    start = Day(month=None if days.crosses_months(first, last) else month, number=first)
    return Stretch(start, Day(year=year, month=month, number=last)) if max(first, last) <= 31 else None


def _days_from_month(month: int, first: int, last: int, year: int | None) -> Stretch | None:
    end = Day(year=year, month=month % 12 + 1 if days.crosses_months(first, last) else month, number=last)
    return Stretch(Day(month=month, number=first), end) if max(first, last) <= 31 else None


def _nth_days(nth: int, count: int, month: Day) -> Stretch | None:
    first = replace(month, number=LAST, days=1 - count) if nth == LAST else replace(month, number=(nth - 1) * count + 1)
    return Stretch(first, first.plus(count - 1)) if 0 < count * abs(nth) <= 31 else None


def _nth_weekend(nth: int, month: Day) -> Stretch | None:
    saturday = _nth_weekday(nth, 5, month)
    return Stretch(saturday, saturday.plus(1)) if saturday else None


MEANINGS: dict[str, object] = {
    "spelled_year": lambda year: 2000 + year if year >= 20 else None,
    "in_month": _in_month,
    "month_first": lambda month, number, year: _in_month(number, month, year),
    "day_next_month": lambda number: Day(months=1, number=number),
    "month_of_year": lambda month, year: Day(year=year, month=month),
    "this_month": Day(months=0),
    "next_month": Day(months=1),
    "early_days": (1, 7),
    "middle_days": (10, 20),
    "late_days": (21, LAST),
    "today_as": lambda weekday: Day(falls_on=weekday),
    "tomorrow_as": lambda weekday: Day(after_today=True, falls_on=weekday),
    "yesterday": Day(days=-1),
    "weekday_and_date": lambda weekday, day: replace(day, falls_on=weekday),
    "date_and_weekday": lambda day, weekday: replace(day, falls_on=weekday),
    "weekday_and_number": lambda weekday, number: Day(number=number, falls_on=weekday) if 0 < number < 32 else None,
    "no_hour": lambda number: number if 12 < number < 32 else None,
    "working_days_after": _working_days_after,
    "working_days_before": lambda count, day: _working_days_after(-count, day),
    "working_day_count": lambda count: count if count <= days.MOST_WORKING_DAYS else None,
    "nth_working_day": lambda nth, month: replace(month, nth=nth) if nth <= _FEWEST_WORKING_DAYS else None,
    "years": lambda count: 12 * count,
    "fortnights": lambda count: 14 * count,
    "weeks_and_days": lambda weeks, more: 7 * weeks + more,
    "weekdays_from_now": lambda count, weekday: Day(weekday=weekday, after_today=True, days=7 * (count - 1)),
    "months_after": lambda count, day: replace(day, more_months=count),
    "months_before": lambda count, day: replace(day, more_months=-count),
    "named_holiday": lambda key: Day(holiday=(key[:-4], key[-2:])),
    "after_thanksgiving": Day(month=11, weekday=3, nth=4).plus,
    "of_year": lambda day, year: replace(day, year=year),
    "in_years": lambda day, years: replace(day, years=years),
    "years_then_day": lambda years, day: replace(day, years=years),
    "eve_of": lambda day: day.plus(-1),
    "morrow_of": lambda day: day.plus(1),
    "quarter_end": lambda quarters: Day(quarters=quarters),
    "numbered_quarter_end": lambda nth: Day(month=3 * nth, number=LAST) if 0 < nth < 5 else None,
    "weekday_after_next": lambda weekday: Day(weekday=weekday, weeks=2),
    "weekday_of_week": lambda weekday, weeks: Day(weekday=weekday, weeks=weeks),
    "days_from_weekday": lambda count, weekday: Day(weekday=weekday, days=count),
    "weekday_in_days": lambda weekday, count: Day(weekday=weekday, days=count),
    "days_from_tomorrow": lambda count: Day(days=count + 1),
    "weekday_week": lambda weekday: Day(weekday=weekday, days=7),
    "tomorrow_week": Day(days=8),
    "days_before": lambda count, day: day.plus(-count),
    "days_after": lambda count, day: day.plus(count),
    "nth_weekday": _nth_weekday,
    "nth_day": lambda number, month: replace(month, number=number),
    "fixed_day": lambda digits: Day(month=digits // 100, number=digits % 100),
    "year_then_feast": lambda year, day: replace(day, year=year),
    "month_in_years": lambda month, years: Day(month=month, years=years),
    "in_two_months": Day(months=2),
    "month_then_nth": lambda month, nth, weekday: _nth_weekday(nth, weekday, month),
    "years_and_months": lambda years, months: 12 * years + months,
    "years_and_half": lambda years: 12 * years + 6,
    "months_and_days": lambda months, count: Day(months=months, days=count),
    "day_in_weeks": lambda weeks: Day(days=7 * (1 if weeks is None else weeks)),
    "nth_day_of_year": _nth_day_of_year,
    "nth_day_of_week": lambda _, weeks: Day(weekday=0, weeks=weeks),
    "number_and_weekday": lambda number, weekday: Day(number=number, falls_on=weekday) if number < 32 else None,
    "weekday_after": lambda weekday, day: replace(day.plus(1), on_to=weekday),
    "weekday_before": lambda weekday, day: replace(day.plus(-7), on_to=weekday),
    "weekday_around": lambda weekday, day: replace(day.plus(weekday - 6), on_to=weekday),
    "weekday_of_later_week": lambda weeks, weekday: Day(weekday=weekday, weeks=weeks),
    "from_easter": _EASTER.plus,
    "easter_sunday": _EASTER,
    "easter_weekend": Stretch(_EASTER.plus(-2), _EASTER.plus(1)),
    "that_day": lambda day: Stretch(day, day),
    "week_end": Day(weekday=4),
    "weekend_end": Day(weekday=6),
    "next_week_end": Day(weekday=4, weeks=1),
    "some_month_end": lambda month: replace(month, number=LAST),
    "year_end": Day(month=12, number=LAST),
    "rest_of_week": days.week(0),
    "rest_of_month": days.month(0),
    "all_next_month": days.month(1),
    "third_of_month": _third_of_month,
    "mid_week": lambda weeks: Stretch(Day(weekday=1, weeks=weeks or 0), Day(weekday=3, weeks=weeks or 0)),
    "early_in_week": lambda weeks: Stretch(Day(weekday=0, weeks=weeks), Day(weekday=2, weeks=weeks)),
    "late_in_week": lambda weeks: Stretch(Day(weekday=3, weeks=weeks), Day(weekday=6, weeks=weeks)),
    "coming_days": lambda count: Stretch(TODAY, Day(days=count)),
    "coming_few_days": Stretch(TODAY, Day(days=3)),
    "week_from": lambda day: Stretch(day, day.plus(6)),
    "from_to": Stretch,
    "nth_weekend": _nth_weekend,
    "nth_week": lambda nth, month: _nth_days(nth, 7, month),
    "nth_days": _nth_days,
    "days_of_month": lambda first, _, last, month, year: _days_of_month(first, last, month, year),
    "two_days_of_month": lambda first, last, month, year: (
        _days_of_month(first, last, month, year) if last == first + 1 else None
    ),
    "days_from_month": _days_from_month,
    "numbered_days": lambda a, b: Stretch(Day(number=a), Day(number=b)),
    "number_to_date": lambda a, b: Stretch(Day(number=a), b) if 1 <= a <= 31 else None,
    "date_to_number": lambda a, b: Stretch(a, Day(number=b)) if 1 <= b <= 31 else None,
    "weekdays_of_week": lambda a, b, weeks: (
        Stretch(Day(weekday=a, weeks=weeks), Day(weekday=b, weeks=weeks)) if a < b else None
    ),
    "one_weekday": lambda weekday: (weekday,),
    "working_days": WORKING_DAYS,
    "tuesday_and_thursday": (1, 3),
    "all_weekdays": lambda first, more: sum(more or (), first),
}
