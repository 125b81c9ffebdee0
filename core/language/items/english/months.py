"""The English phrases that place a repeat within a month or a year."""

from collections.abc import Sequence

from core.domain.item import LAST
from core.language.engine.parser import Table, same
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


TABLE: Table = {
    "PHRASE": {
        "[on|by|due [on]|at|every] PLACE [,] [of|in] MONTHLY": lambda place, monthly: monthly | place,
        "MONTHLY [,] (on|by|at) PLACE | MONTHLY , PLACE": lambda monthly, place: monthly | place,
        """[on|by|every] (SUCH_DAY|&(NTH <and>|the NTH <and>) PLACE) of the month | every PLACE of the month |
        every !((second|2nd) WEEKDAY) (SUCH_DAY|&(NTH (<and>|&<pause>)) PLACE) |
        [on] &([the] NTHS PLURAL_WEEKDAY|[the] NTH <and>) SUCH_DAY""": lambda place: _MONTHLY | place,
        "on SUCH_DAY &<pause>": same,
        "[on|by|at|every] PLACE (of|in) (<every>|the) quarter | <every> quarter [,] (on|by|at) PLACE": _quarterly,
        "[on|by|at] PLACE (of|in) <every> MONTHS | every PLACE (of|in) MONTHS": _in_months,
        "[on] PLACE (of|in) MONTHS [,] (<every> year|yearly|annually)": _in_months,
        "<every> MONTHS &<pause> !<digits> | (<every> year|yearly|annually) in MONTHS": lambda months: _in_months(
            None, months
        ),
        "<every> MONTH_DAY": lambda day: every("year") | {"date": day} if day.month else None,
        "[at least|about] TIMES <per> month | TIMES monthly": (
            lambda times: _MONTHLY | ({"times_per_month": times} if times != 1 else {})
        ),
        "semi [-] monthly": _MONTHLY | {"times_per_month": 2},
    },
    "MONTHLY": {
        "[<repeats>] (<every> month|monthly|once a month)": _MONTHLY,
        "[<repeats>] every (COUNT|ORDINAL) (month|months)": lambda count: every("month", count),
        "every other month": every("month", 2),
        "quarterly": every("month", 3),
    },
    "PLACE": {
        "SUCH_DAY": same,
        "[the] NTHS [day|days]": _on_days,
        "day NUMBER": lambda number: _on_days([number]),
        "[the] (start|beginning) [of the month]": _on_days([1]),
        "[the] middle": _on_days([15]),
        "[the] end [of the month] | month [-] end": _on_days([LAST]),
    },
    "SUCH_DAY": {
        "[the] NTHS <working_day>": lambda positions: _on_such(positions, *WORKING_DAYS),
        "[the] NTHS (WEEKDAY|PLURAL_WEEKDAY)": _on_such,
        "[the] NTHS WEEKDAY <and> WEEKDAY": _on_such,
        "[the] NTH WEEKDAY <and> [the] NTH WEEKDAY": (
            lambda first, day, second, other: _on_such([first, second], day) if day == other else None
        ),
        "[the] NTHS weekend": lambda positions: _on_such(positions, 5),
    },
    "NTHS": {"POSITION [FURTHER_POSITION+]": lambda first, more: (first, *(more or ()))},
    "POSITION": {"next [-] to [-] last|penultimate": -2, "ORDINAL [-] [to] [-] last": lambda nth: -nth, "NTH": same},
    "FURTHER_POSITION": {"<and> [on] [the] POSITION": same},
    "POSITION_ALONE": {"[<and>] (POSITION|NUMBER)": same},
    "POSITIONS_ALONE": {"POSITION_ALONE+": _in_order},
    "MONTHS": {"MONTH [FURTHER_MONTH+]": lambda first, more: (first, *(more or ()))},
    "FURTHER_MONTH": {"<and> MONTH": same},
}
