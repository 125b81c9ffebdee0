"""Adds events, habits and ToDos from plain words."""

import re
from collections.abc import Sequence
from dataclasses import asdict, replace

from core.assistant.changes import Change, Committed, commit
from core.assistant.chat.conversation import note_added
from core.assistant.context import Context
from core.assistant.items.editing import put_item
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.reading import Reading
from core.domain.state import Edit, State
from core.domain.text import counted
from core.language.items.chips import labels
from core.language.items.reader import read

MAX_LINES = 2000
KIND_NAMES = {"event": "event", "habit": "habit", "todo": "ToDo"}
_LIST_MARK = re.compile(r"\s*(?:[-*+–—]\s+|[•◦▪‣・●○☐☑□]\s*|\d{1,3}[.)]\s+(?![A-Za-z]+\.? \d{4})|\[[ xX]?\]\s*){1,3}")


def understand(ctx: Context, text: str, literal: Sequence[tuple[int, int]] = ()) -> Reading:
    """Quick enough for every keystroke, and touches nothing stored. `literal` ranges are left as title words."""
    mark = _LIST_MARK.match(text)
    unmarked = " " * mark.end() + text[mark.end() :] if mark else text
    return replace(read(unmarked, ctx.clock.now(), literal), text=text)


def add(ctx: Context, lines: Sequence[str], dry_run: bool = False) -> Committed[list[Reading]]:
    """One reading a line. Those without an error are stored, as one undo step."""
    if dry_run:
        return Committed(None, (), additions(ctx, ctx.store.load(), lines).result, [])
    done = commit(ctx, lambda state: additions(ctx, state, lines))
    note_added(ctx, done.result)
    return done


def additions(
    ctx: Context, state: State, lines: Sequence[str], literal: Sequence[tuple[int, int]] = ()
) -> Change[list[Reading]]:
    """`literal` is for a single line."""
    if len(lines) > MAX_LINES:
        raise InvalidInput(f"At most {MAX_LINES} lines can be added at once. Split the list.")
    readings = []
    edits: list[Edit] = []
    for line in lines:
        ctx.watch.check()
        reading = understand(ctx, line, literal)
        try:
            more = [edit for item in reading.items for edit in put_item(ctx, state, item)]
        except InvalidInput as error:
            reading = replace(reading, item=None, more=(), error=str(error))
        else:
            state = state.after(more)
            edits += more
        readings.append(reading)
    added = [item for reading in readings for item in reading.items]
    return Change(f"Add {added[0].title if len(added) == 1 else counted(len(added), 'item')}", edits, readings)


def describe_item(item: Item) -> str:
    """Such as: ToDo "laundry", due Fri 12 Mar, 45 min."""
    return ", ".join([f'{KIND_NAMES[item.kind]} "{item.title}"', *labels(asdict(item), item.created)])
