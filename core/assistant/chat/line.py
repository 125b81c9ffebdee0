"""The one line that takes new items, pasted lists, requests and questions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from core.assistant.calendars.agenda import own_occurrence
from core.assistant.chat.conversation import note_added
from core.assistant.chat.dialogue import ask, interpret, is_pasted, is_request
from core.assistant.chat.phrasing import shortfalls
from core.assistant.context import Context
from core.assistant.items.add import MAX_LINES, add, additions, describe_item, understand
from core.assistant.items.assumptions import assumed_fields
from core.assistant.items.editing import put_item
from core.assistant.plan.propose import propose
from core.assistant.plan.workbench import Outcome, Workbench
from core.assistant.views.overview import event_tiles
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.project import Project
from core.domain.reading import Answer, Reading
from core.domain.state import Edit
from core.language.llm.cues import is_prose
from core.language.outline import read_outline

Ranges = Sequence[tuple[int, int]]
LINES_PREVIEWED = 5


@dataclass(frozen=True)
class LineReading:
    readings: tuple[Reading, ...]  # of the first few lines
    lines: int
    is_request: bool
    area: str = ""  # what is assumed of the first item
    items: int = 0  # the lines that are no headings
    for_model: bool = False  # it is pasted, and a model could look for ToDos in it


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
    if lines[1:]:  # one more, which may make a heading of the last
        readings = tuple(additions(ctx, ctx.state, lines[: LINES_PREVIEWED + 1]).result[:LINES_PREVIEWED])
    else:
        readings = tuple(understand(ctx, line, literal) for line in lines)
    items = sum(not line.heading for line in read_outline(lines[:MAX_LINES])) + len(lines[MAX_LINES:])
    assumed = assumed_fields(ctx, ctx.state, [reading.item for reading in readings[:1]])
    area = "".join(str(fields.get("area", "")) for fields in assumed)
    is_asking = _is_asking(ctx, text, literal, pending)
    return LineReading(readings, len(lines), is_asking, area, items, _is_for_model(ctx, text))


def _is_asking(ctx: Context, text: str, literal: Ranges = (), pending: Sequence[Edit] = ()) -> bool:
    lines = lines_of(text)
    if _is_for_model(ctx, text):
        return is_prose(text)
    return len(lines) == 1 and not literal and is_request(ctx, lines[0], pending)


def _is_for_model(ctx: Context, text: str) -> bool:
    """Whether a model could look for ToDos in it."""
    return is_pasted(text) and ctx.model_settings(ctx.state.settings) is not None


def placement(ctx: Context, bench: Workbench, item: Item) -> Placement:
    """Where the item would go. Nothing is stored."""
    edits = put_item(ctx, ctx.store.load(), item)
    proposal = propose(ctx, [*bench.pending(ctx), *edits], ask_model=False)
    if item.kind == "event":
        tiles = tuple(event_tiles(proposal.state, [own_occurrence(proposal.state.items[item.id], ctx.zone)], ctx.zone))
    else:
        blocks = (block for block in proposal.blocks if block.item == item.id)
        tiles = tuple(Tile(key=one.id, title=one.title, kind=one.kind, span=one.span) for one in blocks)
    return Placement(
        tiles=tuple(replace(tile, change="new") for tile in tiles),
        displaced=sum(move.before is not None for move in proposal.moves),
        reason=next(
            (one.reason for one in proposal.unplaced if one.item.id == item.id and (one.missing_minutes or not tiles)),
            "",
        ),
    )


def say(ctx: Context, text: str, dry_run: bool = False) -> Answer:
    """What `enter` does in the window, where there is no preview to wait in."""
    if _is_asking(ctx, text):
        return ask(ctx, text.strip(), dry_run, may_be_item=True)
    done = add(ctx, lines_of(text) or [text], dry_run)
    changes = tuple(f"Added {describe_item(item, one.project)}" for one in done.result for item in one.items)
    refused = [one for one in done.result if one.refused or not changes]
    refusals = [f'"{one.text.strip()[:80]}" was not added. {one.error}' for one in refused]
    dated = {item.id for one in done.result for item in one.items if item.min_minutes and (item.due or one.project)}
    unplaced = propose(ctx, ask_model=False).unplaced if dated and not dry_run else ()
    short = shortfalls([one for one in unplaced if one.item.id in dated])
    reply = "\n".join([*(f"{change}." for change in changes), *refusals, *short, *done.warnings])
    return Answer(understood=bool(changes), reply=reply, changes=changes, edits=done.edits)


def enter(
    ctx: Context, bench: Workbench, text: str, literal: Ranges, other_way: bool = False
) -> tuple[Outcome, list[Reading]] | None:
    """Stores new items at once; None for words that `converse` takes. `other_way` overrules which of the two it is.

    The items take their places at once too, unless something else would have to move.
    """
    lines = lines_of(text)
    has_two_ways = len(lines) == 1 or _is_for_model(ctx, text)
    if has_two_ways and _is_asking(ctx, text, literal, bench.pending(ctx)) != other_way:
        return None
    outcome, readings = bench.commit(
        ctx, lambda state: additions(ctx, state, lines, () if lines[1:] else literal), cautious=True
    )
    note_added(ctx, readings)
    return outcome, readings


def converse(ctx: Context, bench: Workbench, text: str) -> tuple[Outcome, Answer]:
    """A request is previewed. One that only adds items is stored at once, like any addition."""
    answer = interpret(ctx, text, bench.pending(ctx), may_be_item=True)
    known = ctx.store.load().after(bench.pending(ctx))
    if answer.history:
        return (bench.redo if answer.history == "redo" else bench.undo)(ctx), answer
    if not answer.edits:
        return bench.plan(ctx) if answer.replan else bench.catch_up(ctx), answer
    if all(isinstance(edit.record, Item | Project) and not known.version_of(edit.record) for edit in answer.edits):
        return bench.change(ctx, answer.label, lambda *_: answer.edits, cautious=True), answer
    if answer.agreed:
        return bench.adjust(ctx, answer.label, lambda *_: answer.edits), answer
    return bench.suggest(ctx, answer.label, lambda *_: answer.edits, by_engine=True), answer
