"""What the patterns in resources/items/english/1-months.toml mean."""

from collections.abc import Sequence

from core.domain.item import LAST
from core.language.items.facts import Facts, every, on_weekdays
from core.language.values.days import WORKING_DAYS

_MONTHLY = every("month")


def _in_order(numbers: Sequence[int]) -> tuple[int, ...]:
    return tuple(sorted(set(numbers), key=lambda number: (number < 0, number)))


def _on_days(numbers: Sequence[int]) -> Facts:
    return {"month_days": _in_order(numbers)}


def _on_such(positions: Sequence[int], *weekdays: int) -> Facts:
    return {"positions": _in_order(positions)} | on_weekdays(weekdays)


def _quarterly(place: Facts) -> Facts:
    """Counted from the start of a quarter, or back from its end."""
    from_end = (place.get("month_days") or place["positions"])[0] < 0
    return _MONTHLY | place | {"months": (3, 6, 9, 12) if from_end else (1, 4, 7, 10)}


def _in_months(place: Facts | None, months: Sequence[int]) -> Facts:
    return every("year") | (place or {}) | {"months": _in_order(months)}


MEANINGS: dict[str, object] = {
    "place_of_month": lambda place, monthly: monthly | place,
    "month_and_place": lambda monthly, place: monthly | place,
    "monthly_at": lambda place: _MONTHLY | place,
    "quarterly": _quarterly,
    "in_months": _in_months,
    "in_these_months": lambda months: _in_months(None, months),
    "yearly_on": lambda day: every("year") | {"date": day} if day.month else None,
    "times_a_month": lambda times: _MONTHLY | ({"times_per_month": times} if times != 1 else {}),
    "twice_a_month": _MONTHLY | {"times_per_month": 2},
    "every_other_month": every("month", 2),
    "every_quarter": every("month", 3),
    "on_days": _on_days,
    "on_day": lambda number: _on_days([number]),
    "month_start": _on_days([1]),
    "month_middle": _on_days([15]),
    "month_end": _on_days([LAST]),
    "nth_working_day": lambda positions: _on_such(positions, *WORKING_DAYS),
    "on_such": _on_such,
    "on_either": _on_such,
    "two_such_days": lambda first, day, second, other: _on_such([first, second], day) if day == other else None,
    "nth_weekend": lambda positions: _on_such(positions, 5),
    "one_and_more": lambda first, more: (first, *(more or ())),
    "from_the_end": lambda nth: -nth,
    "in_order": _in_order,
}
