"""Fills an empty home with a sample week around today."""

import datetime as dt
from typing import Any

from core.assistant.context import Context
from core.assistant.items.editing import put_item
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.resources import read_table
from core.domain.state import Edit
from core.domain.time import ONE_DAY, each_day, monday_of, weekday_of

SAMPLE_DAYS = 14


def load_demo(ctx: Context) -> list[str]:
    """Adds the sample and applies its plan, as one undo step. Returns warnings."""
    state = ctx.store.load()
    if state.items or state.sources:
        raise InvalidInput("The sample needs an empty home, and this one is in use. Name another with --home.")
    edits: list[Edit] = [edit for item in _sample(ctx.today) for edit in put_item(ctx, state, item)]
    return apply(ctx, propose(ctx, edits, ask_model=False), "Load the sample week")


def _sample(today: dt.date) -> list[Item]:
    sample = read_table("sample_week.toml")
    days = list(each_day(monday_of(today), today + SAMPLE_DAYS * ONE_DAY))
    working_days = [day for day in days if day >= today and day.weekday() < 5]
    meetings = [
        Item(kind="event", title=meeting["title"], date=day, start=meeting["start"], end=meeting["end"])
        for day in days
        for meeting in sample["meetings"]
        if weekday_of(day) in meeting["weekdays"]
    ]
    habits = [Item(kind="habit", **_fields(habit)) for habit in sample["habits"]]
    todos = [
        Item(due=working_days[todo["due_in"]] if "due_in" in todo else None, **_fields(todo))
        for todo in sample["todos"]
    ]
    return [*meetings, *habits, *todos]


def _fields(entry: dict[str, Any]) -> dict[str, Any]:
    return {key: tuple(value) if isinstance(value, list) else value for key, value in entry.items() if key != "due_in"}
