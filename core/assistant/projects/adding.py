"""Adds what is typed into a list of ToDos, so that it belongs to that list."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.assistant.changes import Change
from core.assistant.chat.conversation import note_added
from core.assistant.chat.line import lines_of
from core.assistant.context import Context
from core.assistant.items.add import additions
from core.assistant.plan.workbench import Outcome, Workbench
from core.assistant.projects.bulk import change_todos
from core.domain.item import Item
from core.domain.reading import Reading
from core.domain.state import State


def add_to_list(
    ctx: Context, bench: Workbench, text: str, inside: str | None, days: Mapping[str, Any]
) -> tuple[Outcome, list[Reading]]:
    """`inside` is the id of a project or a parent. `days`, such as `someday`, are for ToDos that name no day."""

    def prepare(state: State) -> Change[list[Reading]]:
        outer = state.projects.get(inside or "") or state.items.get(inside or "")
        added = additions(ctx, state, lines_of(text), inside=outer)
        edits = list(added.edits)
        undated = [item.id for reading in added.result for item in reading.items if days and _names_no_day(item)]
        return replace(added, edits=[*edits, *change_todos(ctx, state.after(edits), undated, days)])

    outcome, readings = bench.commit(ctx, prepare, cautious=True)
    note_added(ctx, readings)
    return outcome, readings


def _names_no_day(item: Item) -> bool:
    settled = (item.parent, item.done, item.date, item.earliest, item.due, item.someday)
    return item.kind == "todo" and item.start is None and not any(settled)
