"""The largest problem that the planners take on."""

from core.domain.errors import InvalidInput
from core.domain.problem import Problem

MAX_TASKS = 10_000
MAX_FIXED = 50_000
MAX_DAYS = 800


def check_limits(problem: Problem) -> None:
    days = problem.horizon.minutes // 1440
    for count, limit, what in (
        (len(problem.tasks), MAX_TASKS, "habits and ToDos"),
        (len(problem.fixed), MAX_FIXED, "events"),
        (days, MAX_DAYS, "days"),
    ):
        if count > limit:
            raise InvalidInput(f"There are {count:,} {what} to plan, and the limit is {limit:,}. Plan fewer at a time.")
