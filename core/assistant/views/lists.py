"""How each habit and ToDo stands, for the lists beside the calendar."""

from collections.abc import Mapping
from dataclasses import dataclass

from core.assistant.calendars.sources import list_sources
from core.assistant.context import Context
from core.assistant.items.editing import done_minutes
from core.assistant.plan.formulation.lengths import lengths_of, own_minutes
from core.assistant.plan.proposal import LeftOut, Proposal
from core.assistant.plan.summary import Summary
from core.assistant.projects.figures import ProjectFigures, project_figures
from core.assistant.views.health import Health, deadline_health
from core.assistant.views.progress import (
    HabitWeek,
    Leftover,
    habit_weeks,
    leftovers,
    lighter_offer,
)
from core.assistant.views.todos import ListedTodo, listed_todos
from core.domain.block import Block
from core.domain.item import Item
from core.domain.project import Project
from core.domain.source import Source
from core.domain.state import State
from core.domain.time import Span, monday_of


@dataclass(frozen=True, kw_only=True)
class Lists:
    """What can be told without planning."""

    todos: tuple[Item, ...]  # open ones
    listed: Mapping[str, ListedTodo]  # finished ones too, by id, in the user's order
    projects: tuple[Project, ...]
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
    minutes_left: Mapping[str, int]  # by ToDo, without those of its subtasks
    projects: Mapping[str, ProjectFigures]
    left_out: tuple[LeftOut, ...]  # each item's first
    start_ranges: Mapping[str, Span]  # by block
    waiting: frozenset[str]  # the ToDos that get some or all of their time after the horizon

    @property
    def at_risk(self) -> set[str]:
        """The items that are left out, or may miss their deadlines."""
        return {one.item.id for one in self.left_out} | {key for key, health in self.health.items() if health.at_risk}

    @property
    def deadlines_at_risk(self) -> frozenset[str]:
        """By the ToDo or project that each was set on."""
        state = self.proposal.state
        todos = (state.items[key] for key, health in self.health.items() if health.at_risk and key in state.items)
        lines = ([todo, *state.ancestors(todo), state.project_of(todo)] for todo in todos)
        return frozenset(next((one.id for one in line if one and one.due), "") for line in lines)

    @property
    def left_out_text(self) -> str:
        return Summary(self.proposal).left_out_text

    def start_by(self, block: Block) -> int | None:
        """Its latest start, if the plan has it there and leaves it slack."""
        starts = self.start_ranges.get(block.id)
        return starts.end if starts and starts.start <= block.span.start < starts.end else None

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

    return Lists(
        todos=tuple(item for item in state.items.values() if item.kind == "todo" and not item.done),
        listed=listed_todos(ctx, state, blocks, next_blocks),
        projects=tuple(sorted(state.projects.values(), key=lambda project: project.name.casefold())),
        habits=tuple(habit_weeks(state, monday_of(ctx.today), ctx.zone)),
        leftovers=tuple(leftovers(ctx, state)),
        lighter=lighter_offer(ctx, state),
        next_blocks=next_blocks,
        sources=tuple(list_sources(ctx)),
    )


def forecast(proposal: Proposal) -> Forecast:
    state, situation = proposal.state, proposal.situation
    first_left_out = {one.item.id: one for one in reversed(proposal.unplaced)}
    return Forecast(
        proposal=proposal,
        health={health.item.id: health for health in deadline_health(proposal)},
        minutes_left={
            todo.id: _minutes_left(state, todo, own_minutes(state, todo, situation.advisor))
            for todo in state.items.values()
            if todo.kind == "todo" and not todo.done and (todo.min_minutes or not state.inherited(todo).someday)
        },
        projects=project_figures(proposal),
        left_out=tuple(one for one in proposal.unplaced if first_left_out[one.item.id] is one),
        start_ranges=proposal.start_ranges,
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
