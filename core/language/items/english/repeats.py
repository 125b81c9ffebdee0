"""What the patterns in resources/items/english/4-repeats.toml mean."""

from collections.abc import Collection

from core.domain.item import Period
from core.language.items import facts
from core.language.items.facts import DAILY, LUNCHTIME, Facts, every, exactly, in_parts, on_weekdays
from core.language.values.days import WORKING_DAYS

_A_WEEK = every("week") | {"quota": True}


def _several(numbers: Collection[int]) -> Facts | None:
    """While "Tue and Thu" is the pattern of a week, "Tue and Wed" may be two days running."""
    found = facts.on_several(numbers)
    running = len(numbers) == 2 and any((number + 1) % 7 in numbers for number in numbers)
    return found | {"in_a_row": True} if found and running else found


def _since_done(count: int | None, period: Period) -> Facts:
    return {"period": period, "interval": 1 if count is None else count, "after_done": True}


MEANINGS: dict[str, object] = {
    "daily_length": lambda minutes: DAILY | exactly(minutes),
    "weekly_length": lambda minutes: _A_WEEK | exactly(minutes),
    "weekly_range": lambda pair: _A_WEEK | facts.between(*pair),
    "weekly_least": lambda minutes: _A_WEEK | {"min_minutes": minutes},
    "every_lunchtime": DAILY | LUNCHTIME,
    "lunchtimes": lambda numbers: on_weekdays(numbers) | LUNCHTIME,
    "daily_adjective": DAILY | {"adjective": True},
    "nightly": DAILY | {"part_of_day": "night", "adjective": True},
    "every_day_end": DAILY | {"part_of_day": "evening"},
    "habit_in_part": lambda part: {"part_of_day": part, "kind": "habit"},
    "weeknights": on_weekdays(WORKING_DAYS) | {"part_of_day": "evening"},
    "school_nights": on_weekdays((6, 0, 1, 2, 3)) | {"part_of_day": "evening"},
    "several": _several,
    "weekday_letters": lambda first, more: on_weekdays((first, *more)),
    "parts_a_week": lambda times, part: {"times_per_week": times, "part_of_day": part},
    "most_days": {"times_per_week": 5},
    "several_parts": lambda first, more: in_parts(first, *more),
    "too_often": facts.TOO_OFTEN,
    "each_period": every,
    "every_n": lambda count, period: every(period, count),
    "every_other": lambda period: every(period, 2),
    "weekly_adjective": every("week") | {"adjective": True},
    "fortnightly_adjective": every("week", 2) | {"adjective": True},
    "monthly_adjective": every("month") | {"adjective": True},
    "quarterly_adjective": every("month", 3) | {"adjective": True},
    "yearly_adjective": every("year") | {"adjective": True},
    "half_yearly": every("month", 6),
    "after_done": {"after_done": True},
    "since_done": _since_done,
}
