"""Short ways to store items and to read the resulting plan."""

import datetime as dt

from core.assistant.changes import change
from core.assistant.items.editing import put_item
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.domain.item import Item
from core.domain.state import Put
from core.domain.time import Span, day_of, minute_at, to_moment
from tests.support.doubles import BERLIN

MON, TUE, WED, THU, FRI, SAT, SUN = (dt.date(2027, 3, day) for day in range(8, 15))


def clock(text):
    return dt.time.fromisoformat(text)


def at(day, start, end=None):
    """A minute, or with `end` a span, in Berlin."""
    first = minute_at(day, clock(start), BERLIN)
    return Span(first, minute_at(day, clock(end), BERLIN)) if end else first


def store(ctx, title, minutes=None, **fields):
    times = {
        name: clock(fields[name]) for name in ("start", "end", "not_before", "not_after", "due_time") if name in fields
    }
    lengths = {"min_minutes": minutes, "max_minutes": minutes} if minutes else {}
    item = Item(title=title, **(fields | times | lengths))
    change(ctx, f"Add {title}", lambda ctx, state: put_item(ctx, state, item))
    return ctx.store.load().items[item.id]


def habit(ctx, title, minutes=None, **fields):
    return store(ctx, title, minutes, kind="habit", **fields)


def meeting(ctx, title, day, start, end, **fields):
    return store(ctx, title, kind="event", date=day, start=start, end=end, **fields)


def put(ctx, *records):
    change(ctx, "Test", lambda *_: map(Put, records))


def applied(ctx, edits=(), **options):
    proposal = propose(ctx, edits, **options)
    apply(ctx, proposal, "Plan")
    return proposal


def blocks(proposal, title, day=None):
    zone = proposal.situation.zone
    return [b for b in proposal.blocks if b.title == title and day in (None, day_of(b.span.start, zone))]


def days(proposal, title):
    return [day_of(block.span.start, proposal.situation.zone) for block in blocks(proposal, title)]


def times(block, zone=BERLIN):
    return tuple(f"{to_moment(minute, zone):%H:%M}" for minute in block.span)
