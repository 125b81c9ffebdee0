"""The one line that takes new items, pasted lists, requests and questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat import interpret, is_request
from core.assistant.context import Context
from core.assistant.items.add import add, understand
from core.assistant.items.editing import put_item
from core.assistant.plan.propose import propose
from core.assistant.plan.workbench import Outcome, Workbench
from core.assistant.views.overview import event_tiles
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.reading import Answer, Reading
from core.domain.state import Edit, State
from core.domain.text import counted

Ranges = Sequence[tuple[int, int]]
LINES_PREVIEWED = 5


@dataclass(frozen=True)
class LineReading:
    readings: tuple[Reading, ...]  # of the first few lines
    lines: int
    is_request: bool


@dataclass(frozen=True)
class Placement:
    tiles: tuple[Tile, ...]
    displaced: int = 0  # blocks of other items that would move
    reason: str = ""  # why it has no place


def lines_of(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.strip()]


def read_line(ctx: Context, text: str, literal: Ranges, pending: Sequence[Edit]) -> LineReading:
    """Quick enough for every keystroke."""
    lines = lines_of(text)
    if len(lines) == 1:
        return LineReading((understand(ctx, lines[0], literal),), 1, not literal and is_request(ctx, lines[0], pending))
    return LineReading(tuple(understand(ctx, line) for line in lines[:LINES_PREVIEWED]), len(lines), False)


def placement(ctx: Context, bench: Workbench, item: Item) -> Placement:
    """Where the item would go. Nothing is stored."""
    edits = put_item(ctx, ctx.store.load(), item)
    proposal = propose(ctx, [*bench.pending(), *edits], ask_model=False)
    if item.kind == "event":
        tiles = tuple(event_tiles(proposal.state, [own_occurrence(proposal.state.items[item.id], ctx.zone)], ctx.zone))
    else:
        blocks = (block for block in proposal.blocks if block.item == item.id)
        tiles = tuple(Tile(key=one.id, title=one.title, kind=one.kind, span=one.span) for one in blocks)
    return Placement(
        tiles=tuple(replace(tile, change="new") for tile in tiles),
        displaced=sum(move.before is not None for move in proposal.moves),
        reason=next((one.reason for one in proposal.unplaced if one.item.id == item.id and not tiles), ""),
    )


def add_lines(ctx: Context, bench: Workbench, text: str, literal: Ranges) -> tuple[Outcome, list[Reading]]:
    """The items are stored at once. They take their places at once too, unless something else would have to move."""
    lines = lines_of(text)
    readings = add(ctx, lines, dry_run=True, literal=literal if len(lines) == 1 else ())
    items = [item for reading in readings for item in reading.items]

    def build(ctx: Context, state: State) -> list[Edit]:
        edits: list[Edit] = []
        for item in items:
            edits += put_item(ctx, state.after(edits), item)
        return edits

    label = f"Add {items[0].title if len(items) == 1 else counted(len(items), 'item')}"
    return bench.change(ctx, label, build, cautious=True), readings


def converse(ctx: Context, bench: Workbench, text: str) -> tuple[Outcome, Answer]:
    """A request is previewed. One that only adds items is stored at once, like any addition."""
    answer, known = interpret(ctx, text, bench.pending()), ctx.store.load().after(bench.pending()).items
    if answer.history:
        return (bench.redo if answer.history == "redo" else bench.undo)(ctx), answer
    if not answer.edits:
        return bench.plan(ctx) if answer.replan else bench.catch_up(ctx), answer
    if all(isinstance(edit.record, Item) and edit.record.id not in known for edit in answer.edits):
        return bench.change(ctx, answer.label, lambda *_: answer.edits, cautious=True), answer
    return bench.suggest(ctx, answer.label, lambda *_: answer.edits, by_engine=True), answer
