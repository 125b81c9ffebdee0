"""What a model may read before it acts. It is written from times and own titles, never from a reply's text."""

from collections.abc import Iterable
from dataclasses import replace

from core.assistant.chat.model.filling import Form
from core.assistant.chat.model.shelf import Shelf
from core.assistant.chat.turn import Turn, each, shorter
from core.assistant.items.add import describe_item
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.state import Put
from core.domain.time import Span, clock_span, length_text
from core.language.llm.grounding import Grounds
from core.language.llm.phrases import read_minutes, read_timing
from core.language.prompts import quoted, shown
from core.language.requests.pieces import Timing
from core.language.requests.values import Days

_MOST_ENTRIES = 30
_MOST_TIMES = 4
_MOST_DAYS = 7
_NEAR = 60  # minutes


def look(turn: Turn, grounds: Grounds, shelf: Shelf, form: Form) -> str:
    timing = read_timing(shown(form["when"]), grounds.here) or Timing()
    days = timing.days or (Days.of(timing.due) if timing.due else None)
    try:
        if form["at"] == "what_if":
            return _what_if(turn, read_minutes(shown(form["length"]), grounds.here), days)
        if form["at"] in ("item", "why"):
            items = shelf.items(shelf.title(form["item"]))
            return " ".join(_item(turn, item, form["at"] == "why") for item in items) or "It is not the user's own."
    except InvalidInput:
        return "That needs a listed item, or for what_if a length."
    return _listed(turn, _entries(turn, days or Days.of(turn.today))[:_MOST_ENTRIES]) or "Nothing is planned."


def planned_then(turn: Turn, grounds: Grounds) -> list[str]:
    """The user's own habits and ToDos at the time that the words name."""
    days = next((timing.days for timing in grounds.timings if timing.days), Days.of(turn.today))
    timed = next((timing for timing in grounds.timings if timing.start or timing.within), None)
    if not timed or days.first < turn.today:
        return []
    then = clock_span(days.first, *timed.clocks, turn.zone)
    then = Span(then.start, then.start + _NEAR // 2) if timed.start and not timed.end else then
    turn.reach(days.first)
    items = (turn.state.items.get(block.item) for block in turn.blocks_on(days.first) if block.span.overlaps(then))
    return list(dict.fromkeys(shown(item.title) for item in items if item and not item.source))


def _name(turn: Turn, key: str) -> str:
    item = turn.state.items.get(key)
    return quoted(item.title) if item and not item.source else "an imported ToDo"


def _entries(turn: Turn, days: Days) -> list[tuple[Span, str]]:
    found = []
    for day in each(Days(max(days.first, turn.today), days.last))[:_MOST_DAYS]:
        turn.reach(day)
        found += [(span, "a meeting" if one.source else _name(turn, one.uid)) for one, span in turn.meetings(day)]
        found += [(block.span, _name(turn, block.item)) for block in turn.blocks_on(day)]
    return sorted(entry for entry in found if entry[0].end > turn.now)


def _listed(turn: Turn, entries: Iterable[tuple[Span, str]]) -> str:
    return "; ".join(f"{name} {turn.when(span)}" for span, name in entries)


def _item(turn: Turn, item: Item, why: bool) -> str:
    # What it follows may be a meeting, and is stored by that meeting's title.
    bare = replace(item, after=(), before=(), needs=(), waits=(), each=None, days_with=(), days_without=())
    spans = [block.span for block in turn.coming(item)[:_MOST_TIMES]]
    lines = [shown(describe_item(replace(bare, place=None, tags=(), notes="")), 300)]
    lines += [f"Planned: {', '.join(map(turn.when, spans))}"] if spans else []
    if why and spans:
        around = Span(spans[0].start - _NEAR, spans[0].end + _NEAR)
        day = _entries(turn, Days.of(turn.day(spans[0])))
        near = [entry for entry in day if entry[0].overlaps(around) and entry[0] != spans[0]]
        lines += [f"Hemmed in by: {_listed(turn, near[:_MOST_TIMES]) or 'nothing'}"]
    if short := next((one for one in turn.plan.unplaced if one.item.id == item.id), None):
        lines += [f"It lacks {length_text(short.missing_minutes)}" if short.missing_minutes else "It does not fit"]
    return ". ".join(lines) + "."


def _what_if(turn: Turn, minutes: int, days: Days | None) -> str:
    first, due = (days.first, days.last) if days else (None, None)
    todo = Item(title="new work", min_minutes=minutes, max_minutes=minutes, earliest=first, due=due)
    turn.reach(due or turn.today)
    trial = turn.trial([Put(todo)])
    times = [turn.when(block.span) for block in trial.blocks if block.item == todo.id][:_MOST_TIMES]
    losers = dict.fromkeys(one.item.id for one in shorter(turn.plan, trial))
    names = ["the new work" if key == todo.id else _name(turn, key) for key in losers][:_MOST_TIMES]
    return f"It would get: {', '.join(times) or 'no time'}. Short of time: {', '.join(names) or 'nothing'}."
