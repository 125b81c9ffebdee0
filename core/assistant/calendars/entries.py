"""What the calendars should hold: the applied blocks and the user's own events."""

import datetime as dt
from zoneinfo import ZoneInfo

from core.assistant.calendars.agenda import own_occurrence
from core.domain.block import Block
from core.domain.entry import Entry
from core.domain.item import Item
from core.domain.state import State
from core.domain.time import to_moment


def wanted_entries(state: State, zone: ZoneInfo) -> dict[str, Entry]:
    reminder = state.settings.reminder_minutes
    events = [_event_entry(item, zone, reminder) for item in state.items.values() if item.kind == "event"]
    return {entry.id: entry for entry in (*events, *(_block_entry(b, reminder) for b in state.blocks.values()))}


def _block_entry(block: Block, reminder: int | None) -> Entry:
    return Entry(
        id=block.id,
        kind=block.kind,
        title=block.title,
        start=to_moment(block.span.start, dt.UTC),
        end=to_moment(block.span.end, dt.UTC),
        mark="done" if block.status == "done" else "missed" if block.status == "missed" else "",
        reminder_minutes=reminder if block.status == "planned" else None,
    )


def _event_entry(item: Item, zone: ZoneInfo, reminder: int | None) -> Entry:
    event = own_occurrence(item, zone)
    start, end = (t.astimezone(dt.UTC) if isinstance(t, dt.datetime) else t for t in (event.start, event.end))
    return Entry(
        id=item.id,
        kind="event",
        title=item.title,
        start=start,
        end=end,
        busy=event.busy,
        place=item.place or "",
        notes=item.notes,
        reminder_minutes=None if event.all_day else reminder,
    )
