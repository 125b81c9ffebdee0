"""The edits for running late, and for a meeting or block that runs over."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.assistant.context import Context
from core.assistant.items import editing
from core.assistant.plan.proposal import Proposal
from core.domain.block import Block
from core.domain.rule import KeepFree, Pin
from core.domain.state import Edit, Put, State
from core.domain.time import Span, day_span, to_moment

_IMMINENT = 60  # a delay also holds up what was to begin within this many minutes


class Delay(NamedTuple):
    edits: list[Edit]
    resume: int
    longer: tuple[Block, int] | None  # the block that takes more time, and how much
    held_up: list[Block]


def delay(ctx: Context, state: State, plan: Proposal, minutes: int, cause: Span | None = None) -> Delay:
    """Nothing flexible begins until it is over. `cause` is the meeting or block that runs over, if one was named."""
    now, today = ctx.minute, day_span(ctx.today, ctx.zone)
    blocks = [block for block in plan.blocks if block.status in ("planned", "started") and block.span.overlaps(today)]
    meetings = [event.span(ctx.zone) for event in plan.events if event.busy and not event.all_day]
    timed = tuple(item.id for item in plan.situation.items if item.start is not None)
    flexible = [b for b in blocks if b.status == "planned" and b.id not in plan.pinned and b.item not in timed]
    firm = [*meetings, *(block.span for block in blocks if block not in flexible)]
    running = next((b for b in blocks if (b.span == cause if cause else b.span.start < now < b.span.end)), None)
    if cause:
        since = planned = cause.end
    elif running in flexible and running and now - running.span.start <= minutes:  # the user is late for it
        since, planned, running = running.span.start, running.span.start, None
    else:
        under_way = [span.end for span in (*meetings, *(block.span for block in blocks)) if span.start < now < span.end]
        imminent = [block.span.start for block in blocks if now <= block.span.start <= now + _IMMINENT][:1]
        since, planned = now, max(under_way or imminent or [now])
    resume, edits, longer = min(planned + minutes, today.end), [], None
    if running:
        following = [span.start for span in firm if span.start >= running.span.end]
        if (more := min([resume, *following]) - running.span.end) > 0:
            edits, longer = editing.extend_block(ctx, state, running, more), (running, more)
    if since < resume:
        start, end = (to_moment(minute, ctx.zone).time() for minute in (max(since, today.start), resume))
        day = ctx.today
        edits.append(
            Put(KeepFree(label="Running late", first=day, last=day, start=start, end=end, spared=timed, delay=True))
        )
    later = [block for block in flexible if block is not running and block.span.start >= since]
    edits += map(Put, _begun_since(later, firm, Span(resume, now), state.settings.gap_minutes))
    return Delay(edits, resume, longer, [block for block in later if block.span.start < resume])


def _begun_since(blocks: Sequence[Block], firm: Sequence[Span], passed: Span, gap: int) -> Iterator[Pin]:
    """A delay that is told afterwards has already shifted what came next."""
    start = passed.start
    for block in blocks:
        span = Span(start, start + block.span.minutes)
        if not block.span.start < start < passed.end or any(map(span.overlaps, firm)):
            return
        yield Pin(id=block.id, item=block.item, task=block.task, span=span)
        start = span.end + gap
