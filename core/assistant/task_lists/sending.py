"""Sends ticks and new ToDos to the task lists that go both ways.

Nothing is queued. What is to be sent is the difference between the ToDos and what the list is known to hold, so undo
and a time offline need no handling of their own.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from core.assistant.calendars.pauses import unless_paused
from core.assistant.context import Context
from core.domain.entry import EntryRefused
from core.domain.errors import OutletError, SourceError, StorageError
from core.domain.item import Item
from core.domain.remote import RemoteCalendar
from core.domain.source import ListedTodo, Source
from core.domain.state import State
from core.ports import TaskList

_REFUSALS_TOLD = 3
_OF_A_REPEAT = ("recurs", "due", "earliest", "percent_done")


def send_todos(ctx: Context, only: str | None = None) -> list[str]:
    """Returns warnings. With nothing to send, no server is asked."""
    warnings: list[str] = []
    for source in (one for one in ctx.state.sources.values() if one.two_way and only in (None, one.id)):
        try:
            if any(_unsent(ctx.state, source, _listed(source, sent_to(ctx, source)))):
                with ctx.outlets.lock(_topic(source)):
                    warnings += _send(ctx, source)[:_REFUSALS_TOLD]
        except (OutletError, SourceError, StorageError) as error:
            warnings.append(f"{error} Your changes to {source.name} are kept, and Dayloom will try again.")
    return warnings


def sent_to(ctx: Context, source: Source) -> dict[str, ListedTodo]:
    """What has been written since the list was last read, by the ToDos' ids."""
    return ctx.store.notes(_topic(source), ListedTodo) if source.in_account else {}


def with_sent(source: Source, sent: Mapping[str, ListedTodo]) -> Source:
    return replace(source, todos=tuple(one.todo for one in _listed(source, sent).values())) if sent else source


def forget_sent(ctx: Context, source: Source, sent: Mapping[str, ListedTodo]) -> None:
    """Once a copy that was read after those writes is stored. A later write stays noted."""
    if sent:
        read = [key for key, one in sent_to(ctx, source).items() if sent.get(key) == one]
        ctx.store.write_notes(_topic(source), dict.fromkeys(read))


def _send(ctx: Context, source: Source) -> list[str]:
    state, refusals = ctx.state, []
    listed = _listed(state.sources.get(source.id, source), sent_to(ctx, source))
    server = RemoteCalendar(url=source.location, username=source.username or "")
    with unless_paused(ctx, server), ctx.outlets.task_list(source) as tasks:
        for key in sorted(_unsent(state, source, listed), key=lambda key: _depth(state, key)):
            try:
                listed[key] = _write(tasks, state, key, listed)
            except EntryRefused as refusal:
                refusals.append(str(refusal))
            else:
                ctx.store.write_notes(_topic(source), {key: listed[key]})
    return refusals


def _write(tasks: TaskList, state: State, key: str, listed: Mapping[str, ListedTodo]) -> ListedTodo:
    todo, old = state.items.get(key), listed.get(key)
    if todo and old:
        tasks.tick(old, todo)
        moved = {name: getattr(todo, name) for name in _OF_A_REPEAT} if _is_another_repeat(todo, old.todo) else {}
        return replace(old, todo=replace(old.todo, done=todo.done, **moved))
    if old:
        return replace(old, fate="removed" if tasks.withdraw(old) else "left")
    assert todo
    project = state.projects.get(todo.project or "")  # as a tag, which is read back as the project
    return tasks.add(replace(todo, tags=(project.name, *todo.tags)) if project else todo, listed.get(todo.parent or ""))


def _unsent(state: State, source: Source, listed: Mapping[str, ListedTodo]) -> Iterator[str]:
    for todo in state.items.values():
        if todo.source == source.id and todo.kind == "todo":
            old = listed.get(todo.id)
            ticked = old and (bool(todo.done) != bool(old.todo.done) or _is_another_repeat(todo, old.todo))
            if not old or (ticked and old.entry):
                yield todo.id
    # Dayloom names its own entries after their ToDos, and removes no others.
    yield from (key for key, one in listed.items() if key not in state.items and not one.fate and key in one.entry)


def _is_another_repeat(todo: Item, old: Item) -> bool:
    return bool(todo.recurs and old.recurs and todo.recurs.day != old.recurs.day)


def _listed(source: Source, sent: Mapping[str, ListedTodo]) -> dict[str, ListedTodo]:
    read = {todo.id: ListedTodo(todo, source.entries.get(todo.id, "")) for todo in source.todos}
    return {key: one for key, one in {**read, **sent}.items() if one.fate != "removed"}


def _depth(state: State, key: str) -> int:
    return len(state.ancestors(state.items[key])) if key in state.items else 0


def _topic(source: Source) -> str:
    return f"sent-{source.id}"
