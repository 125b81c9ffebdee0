"""Adds events, habits and ToDos from plain words."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from core.assistant.changes import Change, Committed, commit
from core.assistant.chat.conversation import note_added
from core.assistant.context import Context
from core.assistant.items.editing import put_item
from core.assistant.items.fields import find_item, find_project
from core.assistant.projects.manage import put_project
from core.assistant.projects.outlines import OutlineReader
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.project import Project
from core.domain.reading import Reading
from core.domain.state import Edit, State
from core.domain.text import counted
from core.language.items.chips import labels

MAX_LINES = 2000
KIND_NAMES = {"event": "event", "habit": "habit", "todo": "ToDo"}


def understand(ctx: Context, text: str, literal: Sequence[tuple[int, int]] = ()) -> Reading:
    """Quick enough for every keystroke, and stores nothing. `literal` ranges are left as title words."""
    return OutlineReader(ctx, [text], literal).read(ctx.state, 0)


def add(
    ctx: Context,
    lines: Sequence[str],
    dry_run: bool = False,
    *,
    project: str | None = None,
    parent: str | None = None,
    keep_words: bool = False,
) -> Committed[list[Reading]]:
    """One reading a line. Those without an error are stored, as one undo step. `project` and `parent` are names."""

    def prepare(state: State) -> Change[list[Reading]]:
        inside = find_item(state, parent) if parent else find_project(state, project) if project else None
        return additions(ctx, state, lines, inside=inside, keep_words=keep_words)

    if dry_run:
        return Committed(None, (), prepare(ctx.state).result, [])
    done = commit(ctx, prepare)
    note_added(ctx, done.result)
    return done


def additions(
    ctx: Context,
    state: State,
    lines: Sequence[str],
    literal: Sequence[tuple[int, int]] = (),
    inside: Item | Project | None = None,
    keep_words: bool = False,
) -> Change[list[Reading]]:
    """`literal` is for a single line."""
    if len(lines) > MAX_LINES:
        raise InvalidInput(f"At most {MAX_LINES} lines can be added at once. Split the list.")
    readings, outline = [], OutlineReader(ctx, lines, literal, keep_words)
    if inside:
        outline.start_inside(state, inside)
    edits: list[Edit] = []
    for index in range(len(lines)):
        ctx.watch.check()
        reading = outline.read(state, index)
        try:
            more = _edits(ctx, state, reading)
        except InvalidInput as error:
            reading = replace(reading, item=None, more=(), error=str(error))
        else:
            state = state.after(more)
            edits += more
        readings.append(reading)
    added = [item for reading in readings for item in reading.items]
    return Change(f"Add {added[0].title if len(added) == 1 else counted(len(added), 'item')}", edits, readings)


def _edits(ctx: Context, state: State, reading: Reading) -> list[Edit]:
    edits: list[Edit] = []
    if reading.project and reading.project.id not in state.projects:
        edits = put_project(state, reading.project)
        state = state.after(edits)
    return [*edits, *(edit for item in reading.items for edit in put_item(ctx, state, item))]


def describe_item(item: Item, project: Project | None = None) -> str:
    """Such as: ToDo "laundry", due Fri 12 Mar, 45 min."""
    kind = "subtask" if item.parent and item.kind == "todo" else KIND_NAMES[item.kind]
    filing = [f"in {project.name}" if project else "", "done" if item.done else ""]
    return ", ".join([f'{kind} "{item.title}"', *labels(asdict(item), item.created), *filter(None, filing)])
