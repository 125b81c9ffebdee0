"""How things stand: habits, and what is left over from earlier days."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from statistics import mean, median_low
from typing import Literal

from core.assistant.context import Context
from core.assistant.items import editing
from core.assistant.plan.formulation.duties import overdue_duties
from core.assistant.plan.formulation.recurrence import (
    has_own_days,
    is_weekly,
    occurrence_day,
    occurrence_id,
    times_in_week,
)
from core.assistant.plan.formulation.situation import open_items
from core.assistant.projects.bulk import change_todos
from core.domain.block import Block
from core.domain.item import Item
from core.domain.rule import Credit, Release, Skip
from core.domain.state import Edit, Put, State
from core.domain.time import (
    ONE_DAY,
    day_of,
    day_span,
    days_span,
)

_DAYS_REVIEWED = 7
LIGHTER_PAUSE = 28 * ONE_DAY
_BAD_DAYS = 3  # in a row, before a lighter plan is offered
Choice = Literal["done", "today", "later", "someday", "drop"]


@dataclass(frozen=True)
class HabitWeek:
    item: Item
    done: int
    wanted: int


@dataclass(frozen=True)
class Leftover:
    """A ToDo or a duty with blocks on earlier days that were never ticked off. One a ToDo, however many blocks."""

    item: Item
    blocks: tuple[Block, ...]  # the latest first
    minutes: int  # time that was planned again and again counts once
    days_put_off: int = 1  # on which it was planned and not done
    subtasks: int = 0  # open ones, which share its fate

    @property
    def keeps_slipping(self) -> bool:
        return self.days_put_off >= _BAD_DAYS


def lighter_plan(ctx: Context, state: State) -> int | None:
    """The number of ToDos a day to offer, when at most half of them got done on each of the last few days."""
    planned: dict[dt.date, list[bool]] = defaultdict(list)
    for block in state.blocks.values():
        day, todo = day_of(block.span.start, ctx.zone), state.items.get(block.item)
        if block.kind == "todo" and todo and ctx.today - _DAYS_REVIEWED * ONE_DAY <= day < ctx.today:
            planned[day].append(block.status == "done" or todo.done == day)
    days = [planned[day] for day in sorted(planned)[-_BAD_DAYS:]]
    if len(days) < _BAD_DAYS or any(2 * sum(done) > len(done) for done in days):
        return None
    usual = median_low(map(len, days))
    todos = ceil(mean(map(sum, days))) or usual // 2  # who ticks nothing off may still do some
    return todos if 0 < todos < min(usual, state.settings.todos_a_day or usual) else None


def lighter_offer(ctx: Context, state: State) -> int | None:
    """The lighter plan, unless it was declined lately."""
    declined = state.settings.lighter_declined
    return None if declined and ctx.today < declined + LIGHTER_PAUSE else lighter_plan(ctx, state)


def decline_lighter(ctx: Context, state: State) -> list[Edit]:
    return [Put(replace(state.settings, lighter_declined=ctx.today))]


def limit_todos(ctx: Context, state: State, a_day: int) -> list[Edit]:
    """Accepts the lighter plan."""
    return [Put(replace(state.settings, todos_a_day=a_day))]


def habit_weeks(state: State, monday: dt.date, zone: dt.tzinfo) -> list[HabitWeek]:
    week, done = days_span(monday, monday + 7 * ONE_DAY, zone), defaultdict(set)
    for block in state.blocks.values():
        if block.status == "done" and week.start <= block.span.start < week.end:
            done[block.item].add(block.task)
    for credit in state.rules_of(Credit):
        if monday <= credit.day < monday + 7 * ONE_DAY:
            done[credit.item].add(credit.task)
    habits = [item for item in open_items(state) if item.kind == "habit"]
    planned = defaultdict(set)
    for block in state.blocks.values():
        if week.start <= block.span.start < week.end:
            planned[block.item].add(block.task)

    def wanted(habit: Item) -> int:
        is_counted = has_own_days(habit) or is_weekly(habit)  # for the others, only the plan can tell
        return times_in_week(habit, monday) if is_counted else len(planned[habit.id] | done[habit.id])

    return [HabitWeek(habit, len(done[habit.id]), wanted(habit)) for habit in habits]


def leftovers(ctx: Context, state: State) -> list[Leftover]:
    """Those with the nearest deadlines first. Their time is planned again whether or not the user answers."""
    midnight, open_blocks = day_span(ctx.today, ctx.zone).start, defaultdict(list)
    missed = defaultdict(set)
    owed = {occurrence_id(habit, day) for habit, day in overdue_duties(state, ctx.today, ctx.zone)}
    for block in state.blocks.values():
        is_owed = block.kind == "todo" or block.task in owed
        if is_owed and block.status in ("planned", "started") and block.span.end <= midnight:
            open_blocks[block.item].append(block)
        if block.status != "done" and block.span.end <= midnight:
            missed[block.item].add(day_of(block.span.start, ctx.zone))
    todos = [state.inherited(item) for item in open_items(state) if item.id in open_blocks]
    todos.sort(key=lambda todo: todo.due or dt.date.max)
    return [_leftover(state, todo, open_blocks[todo.id], len(missed[todo.id])) for todo in todos]


def settle_all(ctx: Context, state: State, chosen: Sequence[tuple[Leftover, Choice]]) -> list[Edit]:
    edits: list[Edit] = []
    for leftover, choice in chosen:
        if leftover.item.id in state.items:  # or it would come back after being deleted elsewhere
            step = settle(ctx, state, leftover, choice)
            state = state.after(step)
            edits += step
    return edits


def settle(ctx: Context, state: State, leftover: Leftover, choice: Choice) -> list[Edit]:
    todo = state.items.get(leftover.item.id, leftover.item)
    if todo.kind == "habit":
        return _settle_duty(ctx, state, leftover.blocks, choice)
    if choice == "done":
        edits: list[Edit] = []
        for block in leftover.blocks:
            so_far = state.after(edits)
            finished = so_far.items.get(todo.id, todo).done
            edits += [Put(replace(block, status="missed"))] if finished else editing.finish_block(ctx, so_far, block)
        return edits
    edits = [Put(replace(block, status="missed")) for block in leftover.blocks]
    if choice == "drop":
        return [*edits, *editing.delete_item(state, todo)]
    if choice == "someday":
        return [*edits, *change_todos(ctx, state, [todo.id], {"someday": True})]
    day = ctx.today if choice == "today" else ctx.today + ONE_DAY
    if todo.due and todo.due < day:
        todo = replace(todo, due=None if choice == "later" else day, due_time=None)
    moved = replace(todo, date=day, earliest=None) if choice == "today" else replace(todo, date=None, earliest=day)
    return [*edits, *editing.put_item(ctx, state, moved), Put(Release(items=(todo.id,)))]


def _settle_duty(ctx: Context, state: State, blocks: Sequence[Block], choice: Choice) -> list[Edit]:
    """Only this occurrence: the habit itself goes on."""
    latest = blocks[0]
    edits: list[Edit] = [Put(replace(block, status="missed")) for block in blocks[choice == "done" :]]
    if choice == "done":
        return [*edits, *editing.finish_block(ctx, state, latest)]
    day = occurrence_day(latest.task) if choice in ("drop", "someday") else ctx.today
    return [*edits, Put(Skip(item=latest.item, day=day))] if day and choice != "today" else edits


def _leftover(state: State, todo: Item, blocks: list[Block], days: int) -> Leftover:
    blocks = sorted(blocks, key=lambda block: block.span, reverse=True)
    needed = max(blocks[0].span.minutes, (todo.min_minutes or 0) - editing.done_minutes(state, todo))
    minutes = min(needed, sum(block.span.minutes for block in blocks))
    return Leftover(todo, tuple(blocks), minutes, days, sum(not part.done for part in state.descendants(todo)))
