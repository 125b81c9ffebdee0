"""Adds what is typed into a list of ToDos, so that it belongs to that list."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.assistant.changes import Change
from core.assistant.chat.conversation import note_added
from core.assistant.context import Context
from core.assistant.items.add import additions
from core.assistant.plan.workbench import Outcome, Workbench
from core.assistant.projects.bulk import change_todos
from core.domain.item import Item
from core.domain.reading import Reading
from core.domain.state import State


def add_to_list(
    ctx: Context, bench: Workbench, text: str, defaults: Mapping[str, Any]
) -> tuple[Outcome, list[Reading]]:
    """`defaults` are fields of `Item`, such as `project` or `someday`. What the words say wins over them."""

    def prepare(state: State) -> Change[list[Reading]]:
        added = additions(ctx, state, [line for line in text.splitlines() if line.strip()])
        edits = list(added.edits)
        after = state.after(edits)
        for key, item in after.items.items():
            if key not in state.items and (unsaid := _unsaid(item, defaults)):
                edits += change_todos(ctx, after, [key], unsaid)
        return replace(added, edits=edits)

    outcome, readings = bench.commit(ctx, prepare, cautious=True)
    note_added(ctx, readings)
    return outcome, readings


def _unsaid(item: Item, defaults: Mapping[str, Any]) -> dict[str, Any]:
    if item.parent or item.kind != "todo":
        return {}
    timed = item.date or item.earliest or item.due or item.someday
    said = {"date": timed, "someday": timed or item.start is not None, "project": item.project, "parent": item.project}
    return {name: value for name, value in defaults.items() if not said.get(name)}
