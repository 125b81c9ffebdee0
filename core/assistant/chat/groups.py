"""Requests about all items of a kind."""

from dataclasses import replace
from itertools import pairwise

from core.assistant.chat.members import group_called
from core.assistant.chat.moving import move_item
from core.assistant.chat.names import Names
from core.assistant.chat.slots import TIDY_MINUTES, free_spans, nearest_in
from core.assistant.chat.states import omit_on
from core.assistant.chat.turn import Turn
from core.assistant.items import editing
from core.domain.block import Block
from core.domain.errors import InvalidInput
from core.domain.item import Item, new_id
from core.domain.names import closeness
from core.domain.project import label_key
from core.domain.sense import ClockRange
from core.domain.text import listed
from core.domain.time import Span, clock_span, intersection
from core.language.requests.values import Batch, Days, ForAll, Request, Target


def batch(turn: Turn, names: Names, request: Batch) -> None:
    todos = {item.id: item for name in request.names for item in _todos_named(turn, names, name)}
    days = request.days
    too_late = [todo for todo in todos.values() if days and todo.due and turn.today <= todo.due < days.first]
    chosen = [todo for todo in todos.values() if todo not in too_late]
    if not chosen:
        raise InvalidInput(f'No open ToDos that could go together then are like "{listed(request.names)}".')
    group = new_id()
    for todo in chosen:
        if days:
            one_day = days.first == days.last
            todo = replace(todo, date=days.first if one_day else None, earliest=None if one_day else days.first)
            if not todo.due or todo.due < days.first:
                todo = replace(todo, due=None, due_time=None)
        turn.unpin(todo)
        turn.do(editing.put_item(turn.ctx, turn.state, replace(todo, group=group)))
    titles = listed([f'"{todo.title}"' for todo in chosen])
    turn.do([], f"Back to back{' ' + turn.days_text(request.days) if request.days else ''}: {titles}")
    turn.release(*chosen)
    _close_up(turn, chosen)
    turn.say(*(f'"{todo.title}" is due before then, so it stays.' for todo in too_late))


def _close_up(turn: Turn, todos: list[Item]) -> None:
    """To the planner a group is only a wish. Where it leaves the blocks apart, they are pinned in a row."""
    blocks = sorted((block for todo in todos for block in turn.coming(todo)), key=lambda block: block.span)
    gap = turn.state.settings.gap_minutes
    if all(later.span.start - earlier.span.end <= gap + TIDY_MINUTES for earlier, later in pairwise(blocks)):
        return
    length, ids = sum(block.span.minutes + gap for block in blocks) - gap, [block.id for block in blocks]
    free = free_spans(turn, turn.day(blocks[0].span), ids, movable=False)
    for block in blocks:
        free = intersection(free, turn.plan.formulation.demands[block.task].task.windows or ())
    if row := nearest_in(free, Span(blocks[0].span.start, blocks[0].span.start + length)):
        start = row.start
        for block in blocks:
            turn.pin(block, Span(start, start + block.span.minutes))
            start += block.span.minutes + gap
    else:
        turn.say("No free stretch suits all of them, so they are only as close as can be.")


def _todos_named(turn: Turn, names: Names, name: str) -> list[Item]:
    todos = [item for item in turn.flexible if item.kind == "todo" and item.start is None]
    todos = [todo for todo in todos if todo.id not in turn.state.subtasks]
    group = names.group(Target(name))
    alike = [todo for todo in todos if _is_of_kind(turn, todo, name) or (group and todo in group.todos)]
    return alike or [todo for todo in todos if names.known(Target(name)) and todo == names.find(Target(name))]


def _is_of_kind(turn: Turn, item: Item, kind: str) -> bool:
    """By category, as in "errands" and "calls", and by title."""
    classes = {"": True, "tasks": item.kind == "todo", "habits": item.kind == "habit", "low": item.priority == "low"}
    filed = turn.state.inherited(item)
    project = turn.state.projects.get(filed.project or "")
    if label_key(kind) in map(label_key, [*filed.tags, *([project.name] if project else [])]):
        return True
    return classes.get(kind, bool(closeness(kind, item.title) or closeness(turn.advisor(item.title).category, kind)))


def as_named(turn: Turn, request: Request) -> Request:
    """Moving all of a project or a tag also moves the ToDos that have no block yet."""
    if isinstance(request, ForAll) and request.move and not (request.days or request.within):
        group = group_called(turn.state, name := f"all {request.kind}")
        if group and group.is_labelled:
            return replace(request.move, target=Target(name))
    return request


def for_all(turn: Turn, names: Names, request: ForAll) -> None:
    """Habits stay when the rest moves to another day, unless they were named."""
    general = request.kind in ("", "tasks", "habits") or request.within is not None or request.move is None
    days = request.days or (Days.of(turn.today) if general else None)
    turn.reach(days.last if days else turn.today)
    coming = {b.item: b for b in reversed(turn.plan.blocks) if _is_during(turn, b, days, request.within)}
    items = [item for item in turn.flexible if item.id in coming and _is_of_kind(turn, item, request.kind)]
    for item in items:
        if request.move is None and days:
            omit_on(turn, item, days)
        elif request.move and item.start is None and (item.kind == "todo" or request.kind not in ("", "low")):
            try:
                target = Target(item.title, turn.day(coming[item.id].span) if item.kind == "habit" else None)
                move_item(turn, names, item, replace(request.move, target=target))
            except InvalidInput as refusal:
                turn.say(str(refusal))
    if not turn.changes and not turn.remarks:
        turn.say("Nothing like that is planned then.")


def _is_during(turn: Turn, block: Block, days: Days | None, within: ClockRange | None) -> bool:
    day = turn.day(block.span)
    at_the_time = within is None or block.span.overlaps(clock_span(day, *within, turn.zone))
    return block.span.start >= turn.now and (days is None or day in days) and at_the_time
