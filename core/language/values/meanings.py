"""What the patterns in resources/values/ mean, by the names that they have there."""

from core.language.values import days
from core.language.values.clocks import MIDNIGHT, NOON, Clock
from core.language.values.days import LAST, Day

MEANINGS: dict[str, object] = {
    "tens_and_ones": lambda tens, ones: 10 * (tens or 1) + (ones or 0),
    "hours_and_minutes": lambda hours, minutes: round(60 * hours) + (minutes or 0),
    "hours_and_a_half": lambda hours: 60 * hours + 30,
    "weeks": lambda count: 7 * count,
    "clock": lambda hour, minute: Clock(hour, minute or 0),
    "half_past": lambda hour: Clock(hour, 30),
    "hour_in_half": lambda half, hour: Clock(hour).within(half),
    "clock_in_half": lambda half, clock: clock.within(half),
    "noon": NOON,
    "midnight": MIDNIGHT,
    "weekday_run": days.weekday_run,
    "weekday_list": lambda first, more: (first, *(more or ())),
    "weekends": days.WEEKEND,
    "today": days.TODAY,
    "tomorrow": days.TOMORROW,
    "in_two_days": Day(days=2),
    "in_three_days": Day(days=3),
    "in_days": lambda count: Day(days=count),
    "in_working_days": lambda count: Day(working_days=count) if count <= days.MOST_WORKING_DAYS else None,
    "in_months": lambda count: Day(months=count),
    "Day": Day,
    "reiwa_year": lambda year: 2018 + year,
    "month_and_day": lambda month, number: Day(month=month, number=number) if month <= 12 else None,
    "day_number": lambda number: Day(number=number),
    "coming_weekday": lambda weekday: Day(weekday=weekday),
    "weekday_next_week": lambda weekday: Day(weekday=weekday, weeks=1),
    "weekday_in_weeks": lambda weeks, weekday: Day(weekday=weekday, weeks=weeks),
    "whole_week": days.week,
    "whole_month": days.month,
    "this_weekend": days.weekend(0),
    "next_weekend": days.weekend(1),
    "this_month_end": Day(months=0, number=LAST),
    "last_of_stretch": lambda stretch: stretch.last,
}
