"""What the patterns in resources/items/ mean, by the names that they have there."""

from core.domain.item import Wait
from core.language.items import facts
from core.language.items.facts import between, due, every, on_weekdays
from core.language.values.days import TODAY, TOMORROW, WEEKEND, WORKING_DAYS, Day, Stretch

_ONE_VALUE = """date days earliest part_of_day start last_clock not_before not_after in_minutes min_minutes max_minutes
    chunk_minutes times_per_week"""

MEANINGS: dict[str, object] = {
    **{key: facts.fact(key) for key in _ONE_VALUE.split()},
    "due": due,
    "soft_due": lambda day: due(day) | {"soft_due": True},
    "due_in_days": lambda count: due(Day(days=count)),
    "through": lambda first, last: {"through": Stretch(first, last)},
    "from_stretch": lambda stretch: {"earliest": stretch.first},
    "all_day": {"all_day": True},
    "tonight": {"date": TODAY, "part_of_day": "evening"},
    "part_tomorrow": lambda part: {"date": TOMORROW, "part_of_day": part},
    "part_after_day": lambda part: {"part_of_day": part, "follows_day": True},
    "lunchtime": facts.LUNCHTIME,
    "window": lambda start, end: {"window": (start, end)},
    "range": lambda start, end: {"range": (start, end)},
    "again": lambda clock: {"again": ({"start": clock},), "follows_clock": True},
    "exactly": facts.exactly,
    "between": between,
    "between_in_unit": lambda least, most, unit: between(round(least * unit), round(most * unit)),
    "daily": facts.DAILY,
    "daily_in_part": facts.in_parts,
    "daily_at": lambda clock: facts.DAILY | {"start": clock},
    "mornings_and_evenings": facts.in_parts("morning", "evening"),
    "times_a_day": facts.times_a_day,
    "weekdays": on_weekdays,
    "several_weekdays": facts.on_several,
    "several_but_weekend": lambda numbers: None if numbers == WEEKEND else facts.on_several(numbers),
    "working_days": on_weekdays(WORKING_DAYS),
    "weekends": on_weekdays(WEEKEND),
    "except_on": facts.except_on,
    "every_other_day": every("day", 2),
    "weekly": every("week"),
    "fortnightly": lambda numbers: every("week", 2) | (on_weekdays(numbers) if numbers else {}),
    "monthly": every("month"),
    "yearly": every("year"),
    "every_n_days": lambda count: every("day", count),
    "every_n_months": lambda count: every("month", count),
    "high": facts.HIGH,
    "low": facts.LOW,
    "someday": facts.SOMEDAY,
    "after_named": {"link_back": "after"},
    "before_named": {"link_back": "before"},
    "wait_before": lambda minutes: {"link_back": "before", "wait": Wait("", minutes, about=True)},
    "wait_after": lambda minutes: {"link_back": "after", "wait": Wait("", minutes, about=True)},
    "filler": facts.FILLER,
    "title_words": facts.TITLE_WORDS,
}
