"""Meals: one in the calendar stands in for its habit, and ToDos leave time for those that nobody has planned."""

import datetime as dt
from collections.abc import Iterator

from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.problem import Claim
from core.domain.time import Span, each_day, minute_at, to_moment
from core.language.sense import guess

MEALTIME_PRICE = 500.0  # more than a few days of waiting, and less than a last day before the deadline


def mealtimes(situation: Situation) -> Iterator[Claim]:
    planned = {guess(item.title).window for item in situation.items if guess(item.title).category == "meal"}
    for name in ("lunch", "dinner"):
        if (meal := guess(name)).window not in planned and meal.ideal_start:
            eaten_out = days_eaten_out(situation, Item(title=name))
            for day in (day for day in each_day(situation.today, situation.stop) if day not in eaten_out):
                start = minute_at(day, meal.ideal_start, situation.zone)
                yield Claim(Span(start, start + meal.least_minutes), MEALTIME_PRICE)


def days_eaten_out(situation: Situation, habit: Item) -> set[dt.date]:
    meal = guess(habit.title)
    if meal.category != "meal" or not (window := meal.window):
        return set()
    timed = (event for event in situation.events if event.busy and not event.all_day)
    starts = ((to_moment(event.span(situation.zone).start, situation.zone), event.title) for event in timed)
    return {
        start.date()
        for start, title in starts
        if window.start <= start.time() < window.end
        and (guess(title).category, guess(title).window) == ("meal", window)
    }
