"""A small week to talk about, and ways to look at its plan."""

from core.assistant.items.add import add
from core.assistant.plan.propose import propose
from core.domain.settings import Settings
from core.domain.state import Put
from core.domain.time import to_moment

ITEMS = """\
gym every day 1h after 4pm
run every day 30 min in the morning
yoga on tuesdays and thursdays 45 min
독서 매일 30분
読書 毎日 20分
emails every weekday 30 min between 10 and 12
deep work today 2h
laundry 45m
tax forms 1h
groceries 40 min
post office 20 min
pick up dry cleaning 15 min
write the report 3h by friday
thesis 2h
tidy the garage 1h low priority
dentist wednesday 3pm-4pm
client call today 14:00-14:30
team sync today 11:30-12:00
design review thursday 10-11am
""".splitlines()


_made = {}  # reading and planning the week once is enough for all tests


def furnish(ctx, applied=False):
    if not _made:
        ctx.store.commit([Put(Settings(horizon_days=7))], None)
        assert not any(reading.error for reading in add(ctx, ITEMS).result)
        _made.update(records=ctx.store.load().records(), blocks=propose(ctx).blocks)
    ctx.store.commit(map(Put, [*_made["records"], *(_made["blocks"] if applied else ())]), "Furnish")


def item(ctx, title):
    return next((one for one in ctx.store.load().items.values() if one.title == title), None)


def times(ctx, title=None, day=None):
    """The planned blocks as "08 18:00-19:00", where 08 is the day of March."""
    spans = [
        [to_moment(minute, ctx.zone) for minute in block.span]
        for block in propose(ctx).blocks
        if title in (None, block.title)
    ]
    return [f"{start:%d %H:%M}-{end:%H:%M}" for start, end in spans if day in (None, start.day)]
