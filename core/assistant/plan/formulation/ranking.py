"""Who gives way when not everything fits. Priority orders the tasks within a tier, and the user orders equals."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from enum import IntEnum
from math import inf

from core.domain.item import Item
from core.domain.problem import Task
from core.domain.sense import Advisor, Guess, area_of
from core.domain.state import State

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


def in_users_order(state: State, items: Sequence[Item]) -> list[Item]:
    """By rank, and else as they are. A parent comes right after its parts."""
    places = {item.id: place for place, item in enumerate(items)}

    def path(item: Item) -> list[tuple[float, float]]:
        line = reversed([item, *state.ancestors(item)])
        return [*((inf if one.rank is None else one.rank, places.get(one.id, 0)) for one in line), (inf, inf)]

    return sorted(items, key=path)


def queued(state: State, tasks: Sequence[Task], items: Mapping[str, Item], advisor: Advisor) -> Iterator[Task]:
    """Each ToDo behind the last equal that is part of the same ToDo, or else has a rank. `items` are by task."""
    last: dict[tuple[object, ...], str] = {}
    for task in tasks:
        todo = items[task.id]
        if todo.kind != "todo" or todo.start is not None:
            yield task
            continue
        area = area_of(todo, advisor(todo.title))
        equals = (task.rank, task.deadline, task.urgent, task.optional, todo.date, todo.earliest, todo.hours, area)
        family = ([todo, *state.ancestors(todo)][-1].id, *equals)
        behind = last.get(family) or last.get(equals)
        yield replace(task, behind=behind, next_step=family in last) if behind else task
        last[family] = task.id
        if state.items[family[0]].rank is not None:
            last[equals] = task.id
