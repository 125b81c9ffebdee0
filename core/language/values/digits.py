"""Values in digits and signs, which all languages share."""

from core.language.engine.parser import Table, same
from core.language.values.clocks import Clock
from core.language.values.days import Day
from core.language.values.locale import date_order

_MOST_DIGITS = 6


def _written_clock(hour: str, minute: str) -> Clock | None:
    if len(hour) > 2 or len(minute) != 2:
        return None
    return Clock(int(hour), int(minute), full=hour.startswith("0"))


def _slashed(first: int, second: int, year: int | None) -> Day | None:
    if not (1 <= min(first, second) <= 12 and max(first, second) <= 31):
        return None
    month, number = (second, first) if first > 12 else (first, second)
    return Day(year=year, month=month, number=number, swappable=max(first, second) <= 12)


def _dotted(first: int, second: int, year: int | None) -> Day | None:
    """Whoever writes dots puts the day first, except where dates begin with the year."""
    month, number = (first, second) if date_order() == "ymd" and first <= 12 and not year else (second, first)
    return Day(year=year, month=month, number=number) if 1 <= month <= 12 and 1 <= number <= 31 else None


TABLE: Table = {
    "INTEGER": {"DIGITS": lambda digits: int(digits) if len(digits) <= _MOST_DIGITS else None},
    "DECIMAL": {
        "INTEGER": same,
        "[INTEGER ~] . ~ DIGITS | INTEGER ~ , ~ DIGITS": lambda whole, part: (whole or 0) + float(f"0.{part}"),
    },
    "YEAR": {"DIGITS": lambda digits: int(digits) if len(digits) == 4 and digits[:2] in ("19", "20", "21") else None},
    "SHORT_YEAR": {"YEAR": same, "DIGITS": lambda digits: 2000 + int(digits) if len(digits) == 2 else None},
    "COLON_CLOCK": {"DIGITS ~ : ~ DIGITS [~ : ~ 00]": _written_clock},
    "DOT_CLOCK": {"DIGITS ~ . ~ DIGITS": _written_clock},
    "CLOCK": {"COLON_CLOCK": same},
    "WRITTEN_DATE": {
        "DIGITS ~ (-|/|.) ~ INTEGER ~ (-|/|.) ~ INTEGER": (
            lambda year, month, number: Day(year=int(year), month=month, number=number) if len(year) == 4 else None
        ),
        "INTEGER ~ / ~ INTEGER [~ / ~ SHORT_YEAR] | INTEGER ~ - ~ INTEGER ~ - ~ YEAR": _slashed,
        "INTEGER ~ . ~ INTEGER ~ . [~ YEAR] !(~ <digits>)": _dotted,
    },
    "DAY": {"WRITTEN_DATE": same},
    "dash": "-|`~`|- -|→",
    "edge": "$|,|;|`!`|?|`(`|`)`|`|`|:|(.|-) !(~ <digits>)",
}
