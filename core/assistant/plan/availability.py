"""Times that can be offered for a meeting, and the text that offers them to somebody else."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from core.assistant.context import Context
from core.assistant.plan.formulation.boundaries import Boundaries
from core.assistant.plan.formulation.closures import Closures, times_away
from core.assistant.plan.proposal import Proposal
from core.assistant.plan.propose import propose
from core.domain.errors import InvalidInput
from core.domain.problem import Fixed
from core.domain.sense import ClockRange
from core.domain.time import (
    ONE_DAY,
    Span,
    clock_span,
    day_of,
    day_text,
    days_span,
    difference,
    each_day,
    intersection,
    length_text,
    to_moment,
)
from core.domain.watch import Watch
from core.planning.making_way import MakingWay

USUAL_MEETING_MINUTES = 30
LONGEST_MEETING_MINUTES = 12 * 60
MOST_DAYS = 92
STEP_MINUTES = 15
THEIR_DAY = ClockRange(dt.time(8), dt.time(19))


@dataclass(frozen=True)
class FreeTimes:
    """A meeting of `minutes` can lie anywhere within a slot."""

    slots: tuple[Span, ...]
    minutes: int
    zone: dt.tzinfo  # of the person who is asked
    remark: str = ""  # for the user alone

    def days(self) -> list[tuple[dt.date, list[Span]]]:
        return [(day, list(own)) for day, own in groupby(self.slots, lambda slot: day_of(slot.start, self.zone))]

    def clocks(self, slots: Sequence[Span]) -> str:
        return ", ".join("–".join(f"{to_moment(minute, self.zone):%H:%M}" for minute in slot) for slot in slots)

    @property
    def zone_text(self) -> str:
        region, _, place = str(self.zone).rpartition("/")
        return f"{place.replace('_', ' ')} time" if region and region != "Etc" else place

    @property
    def text(self) -> str:
        """For an e-mail. Empty without slots."""
        lines = [f"{day_text(day)}: {self.clocks(slots)}" for day, slots in self.days()]
        opening = f"I am free for {length_text(self.minutes)} at any of these times ({self.zone_text}):"
        return "\n".join([opening, *lines]) if lines else ""


def free_times(
    ctx: Context,
    first: dt.date,
    stop: dt.date,
    minutes: int = USUAL_MEETING_MINUTES,
    place: str | None = None,
    within: ClockRange | None = None,
    planned: Callable[[dt.date], Proposal] | None = None,
) -> FreeTimes:
    """`stop` is exclusive. `place` names the other person's zone, and `planned` gives the plan through a day."""
    if stop < first:
        raise InvalidInput(f"The range ends on {stop}, before it starts on {first}. Swap the dates.")
    if not 1 <= minutes <= LONGEST_MEETING_MINUTES:
        raise InvalidInput(f"A meeting can last from 1 min to {length_text(LONGEST_MEETING_MINUTES)}.")
    first, zone = max(first, ctx.today), ctx.reader.zone_called(place) if place else ctx.zone
    if (stop - first).days > MOST_DAYS:
        raise InvalidInput(f"Free times are found for at most {MOST_DAYS} days at once. Ask for fewer.")
    if stop <= first:
        return FreeTimes((), minutes, zone)
    plan = planned(stop - ONE_DAY) if planned else propose(ctx, through=stop - ONE_DAY, ask_model=False)
    around = list(each_day(first - ONE_DAY, stop + ONE_DAY))
    hours = intersection(_open_hours(plan, around), [days_span(first, stop, ctx.zone)])
    if within:
        hours = intersection(hours, (clock_span(day, *within, zone) for day in around))
    if within or not place:
        return FreeTimes(tuple(_slots(plan, hours, minutes, ctx.watch)), minutes, zone)
    theirs = intersection(hours, (clock_span(day, *THEIR_DAY, zone) for day in around))
    daytime = f"between {THEIR_DAY.start:%H:%M} and {THEIR_DAY.end:%H:%M} there"
    if slots := tuple(_slots(plan, theirs, minutes, ctx.watch)):
        return FreeTimes(slots, minutes, zone, f"Only times {daytime} are offered." * (theirs != hours))
    slots = tuple(_slots(plan, hours, minutes, ctx.watch))
    return FreeTimes(slots, minutes, zone, f"None of your free times is {daytime}." * bool(slots))


def _open_hours(plan: Proposal, days: Sequence[dt.date]) -> list[Span]:
    """Working hours from now on, without what is fixed, its buffers, time off and time away."""
    situation, closures = plan.situation, Closures(plan.situation)
    settings = situation.state.settings

    def with_buffers(one: Fixed) -> Span:
        before, after = max(one.before, settings.buffer_after), max(one.after, settings.buffer_before)
        return Span(one.span.start - before, one.span.end + after)

    closed = [
        Span(0, _next_step(situation.now)),
        *map(with_buffers, plan.formulation.problem.fixed),
        *closures.without_work(days),
        *(night.rest for night in situation.nights),
        *(span for _, span in times_away(situation.events, situation.zone)),
    ]
    return difference(Boundaries(situation, closures).for_work(days), closed)


def _slots(plan: Proposal, hours: Sequence[Span], minutes: int, watch: Watch) -> Iterator[Span]:
    settings = plan.state.settings
    way = MakingWay(plan.formulation.problem, plan.plan, settings.buffer_before, settings.buffer_after)
    gaps = way.gaps
    for span in hours:
        last, offered_until = span.end - minutes, span.start
        edges = (start for gap in intersection([span], gaps) for start in (gap.start, gap.end - minutes))
        tried = {span.start, last, *range(_next_step(span.start), last, STEP_MINUTES), *edges}
        starts = watch.paced(sorted(start for start in tried if span.start <= start <= last))
        for allowed, run in groupby(starts, lambda start: way.allows(Span(start, start + minutes))):
            own = list(run)
            slot = Span(max(own[0], offered_until), own[-1] + minutes)
            if allowed and slot.minutes >= minutes:
                offered_until = slot.end
                yield slot


def _next_step(minute: int) -> int:
    return -(-minute // STEP_MINUTES) * STEP_MINUTES
