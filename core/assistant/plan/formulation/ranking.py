"""Who gives way when not everything fits. Priority orders the tasks within a tier."""

from enum import IntEnum

from core.domain.item import Item
from core.domain.sense import Guess

SOON_MINUTES = 48 * 60
_PRIORITIES = {"low": 0, "normal": 1, None: 1, "high": 2}


class Tier(IntEnum):
    CAN_WAIT = 0
    HABIT = 1
    SOFT_DEADLINE = 2  # overdue ToDos too
    HARD_DEADLINE = 3
    DUE_SOON = 4
    ANCHOR = 5  # meals, and whatever the user gave a time or, for a habit, a high priority
    SLEEP = 6


def rank(item: Item, tier: Tier) -> int:
    return tier * 3 + _PRIORITIES[item.priority]


def habit_tier(habit: Item, guess: Guess) -> Tier:
    anchors_the_day = habit.start is not None or habit.priority == "high" or guess.category == "meal"
    return Tier.ANCHOR if anchors_the_day and habit.priority != "low" else Tier.HABIT


def deadline_tier(todo: Item, minutes_left: int) -> Tier:
    if todo.soft_due:
        return Tier.SOFT_DEADLINE
    if todo.start is not None:
        return Tier.ANCHOR
    return Tier.DUE_SOON if minutes_left <= SOON_MINUTES else Tier.HARD_DEADLINE
