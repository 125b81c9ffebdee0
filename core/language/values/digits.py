"""Values in digits and signs, which all languages share."""

from core.language.engine.parser import Table, same
from core.language.values.clocks import Clock
from core.language.values.days import Day
from core.language.values.locale import DateOrder, date_order

_MOST_DIGITS = 6


def written_clock(hour: str, minute: str) -> Clock | None:
    if len(hour) > 2 or len(minute) != 2:
        return None
    return Clock(int(hour), int(minute), full=hour.startswith("0"))


def day_in_digits(first: str, second: str, third: str | None, order: DateOrder | None) -> Day | None:
    """A number above 12 is the day, whatever the order."""
    if max(len(first), len(second), len(third or "")) > 4:
        return None
    if third and (len(first) == 4 or (order == "ymd" and len(first) == 2 and first >= "20" and len(third) <= 2)):
        return Day(year=_year(first), month=int(second), number=int(third))
    low, high = sorted((int(first), int(second)))
    if not (1 <= low <= 12 and high <= 31) or (third and len(third) not in (2, 4)):
        return None
    month, number = (low, high) if high > 12 else (int(first), int(second))
    return Day(year=_year(third) if third else None, month=month, number=number, swappable=high <= 12)


def day_with_dots(first: str, second: str, third: str | None, order: DateOrder | None) -> Day | None:
    """The day comes first unless the locale says otherwise."""
    day = day_in_digits(first, second, third, order)
    return day and day.in_order("mdy" if order == "mdy" or (order == "ymd" and not third) else "dmy")


def day_with_last_dot(first: str, second: str, order: DateOrder | None) -> Day | None:
    """No American writes "4.5.", but many a European has an American locale."""
    return day_with_dots(first, second, None, "ymd" if order == "ymd" else "dmy")


def _dotted_in_sentence(first: str, second: str) -> Day | None:
    """Where the day comes first, "3.25." is a number at the end of a sentence."""
    day = day_with_last_dot(first, second, date_order())
    return day if day and (day.month == int(second) or date_order() == "ymd") else None


def _year(digits: str) -> int:
    return int(digits) + 2000 * (len(digits) == 2)


TABLE: Table = {
    "INTEGER": {"DIGITS": lambda digits: int(digits) if len(digits) <= _MOST_DIGITS else None},
    "DECIMAL": {
        "INTEGER": same,
        "[INTEGER ~] . ~ DIGITS | INTEGER ~ , ~ DIGITS": lambda whole, part: (whole or 0) + float(f"0.{part}"),
    },
    "FOUR_DIGITS": {"DIGITS": lambda digits: digits if len(digits) == 4 else None},
    "YEAR": {"DIGITS": lambda digits: int(digits) if len(digits) == 4 and digits[:2] in ("19", "20", "21") else None},
    "SHORT_YEAR": {"YEAR": same, "DIGITS": lambda digits: 2000 + int(digits) if len(digits) == 2 else None},
    "COLON_CLOCK": {"DIGITS ~ : ~ DIGITS [~ : ~ <digits>]": written_clock},
    "DOT_CLOCK": {"DIGITS ~ . ~ DIGITS": written_clock},
    "CLOCK": {"COLON_CLOCK": same},
    "WRITTEN_DATE": {
        """DIGITS ~ / ~ DIGITS [~ / ~ &SHORT_YEAR DIGITS] |
        DIGITS (/|-) DIGITS (/|-) &YEAR DIGITS | &YEAR DIGITS (/|-) DIGITS (/|-) DIGITS |
        &FOUR_DIGITS DIGITS ~ (-|/|.) ~ DIGITS ~ (-|/|.) ~ DIGITS""": (
            lambda first, second, third: day_in_digits(first, second, third, date_order())
        ),
        "DIGITS ~ . ~ DIGITS ~ . ~ &YEAR DIGITS": lambda first, second, year: day_with_dots(
            first, second, year, date_order()
        ),
        "DIGITS ~ . ~ DIGITS ~ . !(~ <digits>)": _dotted_in_sentence,
    },
    "SHORT_DATE": {  # only after "on": by itself 13.04.27 may be a version, and 04-13 a range
        "DIGITS ~ . ~ DIGITS ~ . ~ DIGITS": lambda a, b, year: day_with_dots(a, b, year, date_order()),
        "DIGITS ~ - ~ DIGITS ~ - ~ DIGITS": lambda a, b, year: day_in_digits(a, b, year, date_order()),
        "&(01|02|03|04|05|06|07|08|09) DIGITS ~ - ~ DIGITS !(~ <sign> ~ <digits>)": lambda a, b: day_in_digits(
            a, b, None, date_order()
        ),
    },
    "DAY": {"WRITTEN_DATE": same},
    "dash": "-|`~`|- -|→",
    "edge": "$|,|;|`!`|?|`(`|`)`|`|`|(.|-) !(~ <digits>)|: !(~ <digits>)",
}
