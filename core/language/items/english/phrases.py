"""What the patterns in resources/items/english/2-facts.toml mean."""

from dataclasses import replace

from core.language.items.facts import (
    HIGH,
    LUNCHTIME,
    Facts,
    between,
    due,
    exactly,
    fact,
    on_weekdays,
)
from core.language.values import days
from core.language.values.clocks import NOON, Clock
from core.language.values.days import TODAY, Day, Stretch


def _bare_minutes(number: int) -> Facts | None:
    """In "9:15 for 15" it is a length, and in "7pm for 4" a number of people."""
    return exactly(number) | {"follows_clock": True} if number in range(15, 125, 5) else None


def _bounds(least: float, least_unit: int | None, most: float, most_unit: int | None) -> Facts | None:
    """One unit may serve both: "at least an hour and no more than two"."""
    unit = least_unit or most_unit
    return between(round(least * unit), round(most * (most_unit or unit))) if unit else None


def _due_in(day: Day, part: str | None, clock: Clock | None) -> Facts:
    """The morning ends at noon. The other parts of a day end too vaguely to give a time."""
    if clock and part:
        return due(day, clock.within("am" if part == "morning" else "pm"))
    return due(day, clock or (NOON if part == "morning" else None))


def _span(first: Facts, last: Facts) -> Facts:
    if first["date"] == last["date"]:
        return {"date": first["date"], "range": (first["start"], last["start"])}
    return first | {"ends": (last["date"], last["start"])}


MEANINGS: dict[str, object] = {
    "if_possible": lambda facts: facts | {"soft_due": True},
    "due_day_before": lambda day: due(day.plus(-1)),
    "by_noon": {"not_after": NOON},
    "lasts_days": fact("lasts_days"),
    "for_day": lambda day: {"date": day, "weak": True},
    "for_days": lambda stretch: {"days": stretch, "weak": True},
    "unless_by": lambda day: {"earliest": day.plus(1), "keep": True},
    "due_in_working_days": lambda count: due(Day(working_days=count)),
    "apiece": lambda minutes: exactly(minutes) | {"apiece": True},
    "range_apiece": lambda pair: between(*pair) | {"apiece": True},
    "hosts_range": {"keep": True, "hosts_range": True},
    "unread": {"unread": True},
    "several_things": lambda count: count if count > 1 else None,
    "of_day": lambda day: {"date_of_event": day, "keep": True},
    "this_part": lambda part: {"date": TODAY, "part_of_day": part},
    "first_thing": {"part_of_day": "morning"},
    "last_thing": {"part_of_day": "night"},
    "half_after_day": lambda half: {"part_of_day": "morning" if half == "am" else "afternoon", "follows_day": True},
    "in_month": lambda month: {"days": Stretch(replace(month, number=1), replace(month, number=days.LAST))},
    "between_days": lambda first, last: {"days": Stretch(first, last)},
    "day_range": fact("through"),
    "after_day": lambda day: {"earliest": day.plus(1)},
    "after_holiday": lambda holiday: {"earliest": holiday.last.plus(1)},
    "last_day": fact("last_day"),
    "until_month": lambda month: {"last_day": days.named_month(month).first.plus(-1)},
    "for_months": lambda months: {"lasts_days": 0, "lasts_months": months},
    "next_day": {"next_day": True},
    "this_noon": lambda clock: {"date": TODAY, "start": clock},
    "span": _span,
    "day_range_at": lambda start, day, end: {"date": day, "range": (start, end)},
    "clock_range": fact("range"),
    "full_range": lambda clocks: {"range": clocks} if clocks[0].full else None,  # 0900-1030, but not 1900-1950
    "range_after_day": lambda clocks: {"range": clocks, "follows_day": True},
    "clock_window": fact("window"),
    "for_clock": lambda clock: {"start": clock, "weak": True},
    "hour_after_day": lambda clock: {"start": clock, "follows_day": True},
    "hour_in_part_after_day": lambda part, clock: {"part_of_day": part, "start": clock, "follows_day": True},
    "range_in_part_after_day": lambda part, clocks: {"part_of_day": part, "range": clocks, "follows_day": True},
    "for_hour": lambda clock: {"start": clock, "weak": True, "follows_reminder": True},
    "lunchtime_after_day": LUNCHTIME | {"follows_day": True},
    "until_late": {"follows_clock": True},
    "and_again": lambda time: {"again": (time,), "follows_clock": True},
    "and_again_list": lambda times, last: {"again": (*times, last), "follows_clock": True},
    "clock_zone": lambda zone: {"clock_zone": zone, "follows_clock": True},
    "length_range": lambda pair: between(*pair),
    "bounds": _bounds,
    "times_length": lambda count, each: exactly(count * each) | {"chunk_minutes": each},
    "bare_minutes": _bare_minutes,
    "important": HIGH | {"adjective": True},
    "normal": {"priority": "normal"},
    "area": fact("area"),
    "as_todo": {"kind": "todo"},
    "as_habit": {"kind": "habit"},
    "ends_in_ing": lambda token: token.text.endswith("ing") or None,
    "day_and_start": lambda day, clock: {"start": clock} | ({"date": day} if day else {}),
    "start_and_day": lambda clock, day: {"start": clock, "date": day},
    "day_and_range": lambda day, clocks: {"range": clocks} | ({"date": day} if day else {}),
    "weekdays_and_start": lambda numbers, clock: on_weekdays(numbers) | {"start": clock},
    "first_of_stretch": lambda stretch: stretch.first,
    "first_of_month": lambda month: replace(month, number=1),
    "today": TODAY,
    "numbered_day": lambda number: Day(number=number),
    "before_weekend": Day(weekday=4),
    "last_of_stretch": lambda stretch: stretch.last,
    "due_mid_month": lambda month: due(replace(month, number=15)),
    "due_month_start": lambda month: due(replace(month, number=1)),
    "due_in": _due_in,
    "clock_then_day": lambda clock, day, part: _due_in(day, part, clock),
    "due_before": lambda when, part: due(
        when.first.plus(-1) if isinstance(when, Stretch) else when.plus(0 if part else -1)
    ),
    "due_at_noon": lambda day: due(day, NOON),
    "due_first_thing": lambda day: due(day, Clock(9, full=True)),
    "due_before_month": lambda month: due(replace(month, number=1, days=-1)),
}
