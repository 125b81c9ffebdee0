"""How each habit and ToDo stands, for the lists beside the calendar."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass

from core.assistant.calendars.sources import list_sources
from core.assistant.context import Context
from core.assistant.items.editing import done_minutes
from core.assistant.plan.formulation.lengths import lengths_of
from core.assistant.plan.formulation.situation import open_items
from core.assistant.plan.proposal import LeftOut, Proposal
from core.assistant.views.health import Health, deadline_health
from core.assistant.views.progress import (
    HabitWeek,
    Leftover,
    habit_weeks,
    leftovers,
    lighter_plan,
)
from core.domain.block import Block
from core.domain.item import Item
from core.domain.source import Source
from core.domain.state import State
from core.domain.time import ALWAYS, monday_of

_URGENCY = {"high": 0, "normal": 1, None: 1, "low": 2}


@dataclass(frozen=True, kw_only=True)
class Lists:
    """What can be told without planning."""

    todos: tuple[Item, ...]  # open ones, the most pressing first
    done_today: tuple[Item, ...]
    habits: tuple[HabitWeek, ...]
    leftovers: tuple[Leftover, ...]
    lighter: int | None  # the ToDos a day to offer, after days of missed blocks
    next_blocks: Mapping[str, Block]  # by item
    sources: tuple[Source, ...]


@dataclass(frozen=True, kw_only=True)
class Forecast:
    """What takes a plan to tell."""

    proposal: Proposal
    health: Mapping[str, Health]  # by item
    minutes_left: Mapping[str, int]  # by ToDo
    left_out: tuple[LeftOut, ...]  # each item's first
    waiting: frozenset[str]  # the ToDos that get some or all of their time after the horizon

    @property
    def left_out_text(self) -> str:
        partly = sum(bool(one.missing_minutes) for one in self.left_out)
        counts = {"partly planned": partly, "will not fit": len(self.left_out) - partly}
        return ", ".join(f"{count} {words}" for words, count in counts.items() if count)

    def has_changes(self, stored: State) -> bool:
        """Whether a re-plan would change any block."""
        unapplied = self.proposal.state.revision == stored.revision and not self.proposal.edits
        return unapplied and bool(self.proposal.moves)

    def sitting_minutes(self, todo: Item) -> int:
        """How long a block of the ToDo is when the user places one by hand."""
        now = self.proposal.situation.now
        blocks = (block for block in self.proposal.blocks if block.item == todo.id and block.span.start >= now)
        lengths = lengths_of(todo, self.proposal.situation.advisor(todo.title))
        return next((block.span.minutes for block in blocks), lengths.chunk or lengths.usual)


def lists(ctx: Context, preview: Proposal | None = None) -> Lists:
    state = ctx.store.load()
    blocks = preview.blocks if preview else state.blocks.values()
    ahead = [block for block in blocks if block.span.end > ctx.minute and block.status in ("planned", "started")]
    next_blocks = {block.item: block for block in sorted(ahead, key=lambda block: block.span, reverse=True)}

    def pressure(todo: Item) -> tuple[bool, dt.date, int, int]:
        start = next_blocks[todo.id].span.start if todo.id in next_blocks else ALWAYS.end
        return todo.someday, todo.due or todo.date or dt.date.max, _URGENCY[todo.priority], start

    return Lists(
        todos=tuple(sorted((item for item in open_items(state) if item.kind == "todo"), key=pressure)),
        done_today=tuple(item for item in state.items.values() if item.done == ctx.today),
        habits=tuple(habit_weeks(state, monday_of(ctx.today), ctx.zone)),
        leftovers=tuple(leftovers(ctx, state)),
        lighter=lighter_plan(ctx, state),
        next_blocks=next_blocks,
        sources=tuple(list_sources(ctx)),
    )


def forecast(proposal: Proposal) -> Forecast:
    situation, first_left_out = (
        proposal.situation,
        {one.item.id: one for one in reversed(proposal.unplaced)},
    )
    return Forecast(
        proposal=proposal,
        health={health.item.id: health for health in deadline_health(proposal)},
        minutes_left={
            todo.id: _minutes_left(proposal.state, todo, lengths_of(todo, situation.advisor(todo.title)).usual)
            for todo in situation.items
            if todo.kind == "todo"
        },
        left_out=tuple(one for one in proposal.unplaced if first_left_out[one.item.id] is one),
        waiting=frozenset(todo.id for todo in proposal.waiting),
    )


def _minutes_left(state: State, todo: Item, whole: int) -> int:
    return max(0, whole - done_minutes(state, todo))


def minutes_after(state: State, block: Block) -> int:
    """What is left of its ToDo once the block is ticked off."""
    todo = state.items.get(block.item)
    if not todo or todo.kind != "todo":
        return 0
    return _minutes_left(state, todo, (todo.min_minutes or 0) - block.span.minutes)
