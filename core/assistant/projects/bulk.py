"""Changes many ToDos at once. Each function takes ids, and passes over those that are gone."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from math import inf
from typing import Any

from core.assistant.context import Context
from core.assistant.items.editing import amended, delete_item, finish_item, put_item, reopen_item
from core.assistant.items.filing import refiling
from core.domain.item import Item
from core.domain.project import label_key
from core.domain.rule import Release
from core.domain.state import Edit, Put, State

_FINEST_RANK = 1e-6


def change_todos(ctx: Context, state: State, ids: Iterable[str], changes: Mapping[str, Any]) -> list[Edit]:
    """Sets fields of `Item`, such as `project` or `parent` (ids), `due`, `priority` or `someday`. None clears one."""
    todos = _present(state, ids)
    if changes.keys() & {"project", "parent"}:  # those that are chosen together with their parent stay under it
        chosen = {todo.id for todo in todos}
        todos = [todo for todo in todos if not any(one.id in chosen for one in state.ancestors(todo))]
    changed = (_changed(ctx, todo, refiling(state, todo, changes)) for todo in ctx.watch.paced(todos))
    return [edit for todo in changed for edit in put_item(ctx, state, todo)]


def _changed(ctx: Context, todo: Item, changes: Mapping[str, Any]) -> Item:
    implied: dict[str, Any] = {}
    if (due := changes.get("due")) and todo.earliest and due < todo.earliest:
        implied["earliest"] = None
    if "due" in changes and not due:
        implied["due_time"] = None
    if (day := changes.get("date") or changes.get("earliest")) and todo.due and todo.due < day:
        implied |= {"due": None, "due_time": None}
    if changes.get("someday"):
        implied |= dict.fromkeys(("date", "earliest", "start", "end"))
        implied |= {} if todo.due and todo.due >= ctx.today else {"due": None, "due_time": None}
    return amended(todo, {**implied, **changes})


def tag_todos(
    ctx: Context, state: State, ids: Iterable[str], add: Sequence[str] = (), remove: Sequence[str] = ()
) -> list[Edit]:
    unwanted = set(map(label_key, remove))
    tagged = (
        replace(todo, tags=(*(tag for tag in todo.tags if label_key(tag) not in unwanted), *add))
        for todo in _present(state, ids)
    )
    return [edit for todo in ctx.watch.paced(tagged) for edit in put_item(ctx, state, todo)]


def finish_todos(ctx: Context, state: State, ids: Iterable[str]) -> list[Edit]:
    return [edit for todo in _present(state, ids) if not todo.done for edit in finish_item(ctx, state, todo)]


def reopen_todos(state: State, ids: Iterable[str]) -> list[Edit]:
    return [edit for todo in _present(state, ids) if todo.done for edit in reopen_item(state, todo)]


def delete_todos(state: State, ids: Iterable[str]) -> list[Edit]:
    """With their subtasks."""
    edits = (edit for todo in _present(state, ids) for edit in delete_item(state, todo))
    return list({edit.record.id: edit for edit in edits}.values())


def rank_todos(state: State, order: Sequence[str], moved: Collection[str] = ()) -> list[Edit]:
    """`order` is a list as the user wants it, after dragging `moved`. As few ranks as possible change.

    The ToDos without a rank at its end stay without one, so the planner remains free to order them.
    """
    todos = _present(state, order)
    while moved and todos and todos[-1].rank is None and todos[-1].id not in moved:
        todos.pop()
    ranks: list[float] = []
    for index, todo in enumerate(todos):
        if todo.id in moved or todo.rank is None or (ranks and todo.rank <= ranks[-1]):
            continue
        gaps = index - len(ranks) + 1
        low = ranks[-1] if ranks else todo.rank - gaps
        if (step := (todo.rank - low) / gaps) >= _FINEST_RANK:
            ranks += [*(low + step * n for n in range(1, gaps)), todo.rank]
    while len(ranks) < len(todos):
        ranks.append(ranks[-1] + 1 if ranks else 0.0)
    edits = [Put(replace(todo, rank=rank)) for todo, rank in zip(todos, ranks, strict=True) if rank != todo.rank]
    return [*edits, *_out_of_turn(state, _present(state, order), moved or order)] if edits else []


def _out_of_turn(state: State, todos: Sequence[Item], moved: Collection[str]) -> list[Edit]:
    """Frees the blocks of the equals that are planned in another order than this."""
    blocks = sorted((b for b in state.blocks.values() if b.status == "planned"), key=lambda b: b.span, reverse=True)
    starts = {block.item: block.span.start for block in blocks}
    equals = defaultdict(list)
    for todo in map(state.inherited, todos):
        family = [one.id for one in (todo, *state.descendants(todo)) if one.id in starts]
        start = min((starts[key] for key in family), default=inf)
        equals[todo.priority or "normal", todo.due, todo.date, todo.someday].append((todo.id, start, family))
    freed: list[str] = []
    for queue in equals.values():
        if any(key in moved for key, _, _ in queue):
            rightful = sorted(start for _, start, _ in queue)
            freed += [key for (_, at, family), due in zip(queue, rightful, strict=True) if at != due for key in family]
    return [Put(Release(items=tuple(dict.fromkeys(freed))))] if freed else []


def _present(state: State, ids: Iterable[str]) -> list[Item]:
    return [state.items[key] for key in dict.fromkeys(ids) if key in state.items]
