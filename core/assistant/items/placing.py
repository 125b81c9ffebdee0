"""The edits for putting things at a time by hand, and for ticking them off where they stand."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from core.assistant.context import Context
from core.assistant.items import editing
from core.assistant.projects.manage import put_project
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.project import Project
from core.domain.rule import Credit, Release
from core.domain.state import Edit, Put, Remove, State
from core.domain.time import ONE_DAY, Span, to_moment, zone_named


def move_tile(ctx: Context, state: State, tile: Tile, span: Span) -> list[Edit]:
    """A block becomes pinned; one of the user's own events simply moves."""
    item = _still_here(state, tile.item.id if tile.item else "", tile.title)
    if tile.block is None:
        return editing.put_item(ctx, state, event_at(item, span, ctx.zone))
    return editing.resize_block(ctx, state, tile.block, span)


def shift_days(ctx: Context, state: State, item: Item | Project, days: int) -> list[Edit]:
    """Moves an event by whole days, or the deadline of a ToDo or a project."""
    if isinstance(item, Project):
        if not (project := state.projects.get(item.id)) or not project.due:
            raise InvalidInput(f'"{item.name}" has no deadline any more.')
        if project.due + days * ONE_DAY < ctx.today:
            raise InvalidInput(f'The deadline of "{item.name}" cannot move into the past.')
        return put_project(state, replace(project, due=project.due + days * ONE_DAY))
    item = _still_here(state, item.id, item.title)
    if item.kind == "event" and state.parts_of(item.id):
        raise InvalidInput(
            f'"{item.title}" has parts with times of their own. Cancel it, and plan it for the other days.'
        )
    names = ("date", "until") if item.kind == "event" else ("due",)
    shifted = {name: day + days * ONE_DAY for name in names if (day := getattr(item, name))}
    if shifted.get("due", ctx.today) < ctx.today:
        raise InvalidInput(f'The deadline of "{item.title}" cannot move into the past.')
    return editing.put_item(ctx, state, replace(item, **shifted))


def item_at(title: str, span: Span, zone: ZoneInfo, *, todo: bool) -> Item:
    if todo:
        return Item(title=title, min_minutes=span.minutes, max_minutes=span.minutes)
    return event_at(Item(title=title, kind="event"), span, zone)


def create_at(ctx: Context, state: State, title: str, span: Span, *, todo: bool) -> list[Edit]:
    item = item_at(title, span, ctx.zone, todo=todo)
    edits = editing.put_item(ctx, state, item)
    return [*edits, *editing.pin_todo(ctx, state.after(edits), item, span)] if todo else edits


def prolong_block(ctx: Context, state: State, block: Block, minutes: int) -> list[Edit]:
    """Counted from now, if the block has run over."""
    return editing.extend_block(ctx, state, block, minutes + max(0, ctx.minute - block.span.end))


def correct_item(ctx: Context, state: State, item: Item) -> list[Edit]:
    """Its blocks were placed on a wrong assumption, so they are free to move."""
    return [*editing.put_item(ctx, state, item), Put(Release(items=(item.id,)))]


def reopen_block(state: State, block: Block) -> list[Edit]:
    """Takes a tick back. Its ToDo is open again, and the other blocks of it stay done."""
    edits: list[Edit] = [Put(replace(block, status="planned"))]
    edits += [Remove(credit) for credit in state.rules_of(Credit) if credit.task == block.task][-1:]
    item = state.items.get(block.item)
    return [*edits, Put(replace(item, done=None))] if item and item.done else edits


def event_at(event: Item, span: Span, home_zone: ZoneInfo) -> Item:
    return replace(event, **timing_of(span, zone_named(event.zone) if event.zone else home_zone))


def timing_of(span: Span, zone: ZoneInfo) -> dict[str, Any]:
    """The fields of an event that takes exactly this time."""
    if any(to_moment(minute, zone).fold for minute in span):  # clock times cannot name the repeated hour of autumn
        zone = zone_named("UTC")
    start, end = (to_moment(minute, zone) for minute in span)
    overnight = end.date() == start.date() + ONE_DAY and end.time() <= start.time()
    until = None if end.date() == start.date() or overnight else end.date()
    timing = {"date": start.date(), "start": start.time(), "end": end.time(), "until": until, "zone": zone.key}
    return timing | {"min_minutes": None, "max_minutes": None}


def _still_here(state: State, key: str, title: str) -> Item:
    if key not in state.items:
        raise InvalidInput(f'"{title}" is no longer here, so it was not moved.')
    return state.items[key]
