"""A meal in the calendar, such as "dinner with Sam", stands in for the habit of that meal."""

import datetime as dt

from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.time import to_moment
from core.language.sense import guess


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
