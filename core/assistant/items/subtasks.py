"""Keeps a ToDo and its parts in step when one of them is finished or opened."""

from collections.abc import Collection, Iterable
from dataclasses import replace

from core.assistant.context import Context
from core.assistant.items.editing import finish_item, is_complete
from core.domain.item import Item
from core.domain.state import Edit, Put, State


def in_step(ctx: Context, before: State, after: State, listed: Collection[str] = ()) -> list[Edit]:
    """A finished parent finishes its parts, and an open part opens its parents.

    The last part finishes its parent, unless that has time of its own left. The sources `listed` have just said
    themselves which of their ToDos are done.
    """
    finished, opened = [], []
    for item in after.items.values() if after.subtasks else ():
        if (old := before.items.get(item.id)) is not item:
            if item.done and not (old and old.done):
                finished += [item] if old or item.id in after.subtasks else []
            elif not item.done and (not old or old.done or old.parent != item.parent):
                opened.append(item)
    parts = {part.id: part for todo in finished for part in after.descendants(todo) if not part.done}
    parts = {key: part for key, part in parts.items() if part.source not in listed}
    parents = {one.id: one for todo in opened if todo.id not in parts for one in after.ancestors(todo) if one.done}
    edits = _finish(ctx, after, parts.values()) + [Put(replace(one, done=None)) for one in parents.values()]
    while finished:
        state = after.after(edits)
        above = {parent.id: parent for todo in finished for parent in state.ancestors(todo)[:1]}
        above = {key: parent for key, parent in above.items() if parent.source not in listed}
        finished = [parent for parent in above.values() if not parent.done and is_complete(ctx, state, parent)]
        edits += _finish(ctx, state, finished)
    return edits


def _finish(ctx: Context, state: State, todos: Iterable[Item]) -> list[Edit]:
    return [edit for todo in todos for edit in finish_item(ctx, state, todo)]
