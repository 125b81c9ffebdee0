"""Sleep comes before all that is flexible, and the day between two nights of work is a light one."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from core.assistant.plan.formulation.nights import WIND_DOWN
from core.assistant.plan.formulation.ranking import Tier, rank
from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.problem import Allowance, Claim, Task
from core.domain.time import DAY_MINUTES, ONE_DAY, Span, clock_span, day_of, minute_at
from core.language.sense.nights import is_sleep

BEDTIME = (dt.time(21), dt.time(10))
WAKING = dt.time(6, 30)
GETTING_UP = (dt.time(4), dt.time(18))
LEAST_SLEEP = 3 * 60  # anything shorter is a nap, or getting ready for bed
USUAL_SLEEP = 7 * 60
LIE_IN = 2 * 60
_DAYTIME = ("morning", "afternoon")
BETWEEN_NIGHTS_PRICE = 100.0  # what can take another day does


def sleeping_times(situation: Situation, item: Item, days: Sequence[dt.date]) -> list[Span]:
    """For sleep that was given no start: up to the time to get up, else the night, or the rest after night work."""
    said = (item.start, item.not_before, item.hours)
    if not is_sleep(item.title) or any(one is not None for one in said):
        return []
    if waking := _waking(item):
        ends = (minute_at(day, waking, situation.zone) for day in days)
        return [Span(end - (item.max_minutes or item.min_minutes or USUAL_SLEEP), end) for end in ends]
    if _until(item) is not None or item.part_of_day in _DAYTIME:
        return []
    rests = {day_of(night.rest.start, situation.zone): night.rest for night in situation.nights}
    spans = []
    for day in days:
        # A habit's sleep ends its day. "Sleep tomorrow" means the first chance on that day.
        if rest := (item.kind == "todo" and rests.get(day)) or rests.get(day + ONE_DAY):
            spans.append(Span(rest.start, max(rest.end, rest.start + (item.min_minutes or 0) + LIE_IN)))
        elif (item.min_minutes or 0) >= LEAST_SLEEP:
            spans.append(clock_span(day, *BEDTIME, situation.zone))
    return spans


def as_sleep(situation: Situation, item: Item, task: Task) -> Task:
    """In one piece, and ahead of the rest. Without a length, it fills a rest or the hours that it was given."""
    task = replace(task, rank=rank(item, Tier.SLEEP), optional=False, allowance=None, partial=False)
    task = replace(task, chunk_minutes=None, longest_minutes=None)
    if item.start is not None or not (windows := task.windows):
        return task
    rests = [night.rest for night in situation.nights if any(map(night.rest.overlaps, windows))]
    has_hours = _waking(item) or (item.not_before is not None and _until(item) is not None)
    if (rests or has_hours) and not item.min_minutes and not item.max_minutes:
        minutes = min(USUAL_SLEEP, max(span.minutes for span in windows))
        least = minutes if has_hours else LEAST_SLEEP
        task = replace(task, min_minutes=min(minutes, least), ideal_minutes=minutes, max_minutes=minutes)
    if (minutes := task.ideal_minutes or 0) < LEAST_SLEEP:
        return task
    mornings = (minute_at(day_of(span.end, situation.zone), WAKING, situation.zone) for span in windows)
    starts = [rest.start + WIND_DOWN for rest in rests] or [morning - minutes for morning in mornings]
    return replace(task, ideal_starts=tuple(starts), good_starts=windows)


def between_nights(situation: Situation) -> list[Span]:
    pairs = pairwise(night for night in situation.nights if not night.regular)
    gaps = (
        Span(one.rest.end, other.work.start) for one, other in pairs if other.work.start - one.work.end < DAY_MINUTES
    )
    return [gap for gap in gaps if gap.minutes > 0]


def with_tiredness(situation: Situation, mealtimes: Iterable[Claim]) -> list[Claim]:
    """A rest has no mealtimes, and the time between two nights has a price."""
    awake = [claim for claim in mealtimes if not any(night.rest.overlaps(claim.span) for night in situation.nights)]
    return [*awake, *(Claim(gap, BETWEEN_NIGHTS_PRICE) for gap in between_nights(situation))]


def lightened(situation: Situation, allowances: Iterable[Allowance]) -> Iterator[Allowance]:
    gaps = between_nights(situation)
    for one in allowances:
        tired = any(one.day.start <= gap.start < one.day.end for gap in gaps)
        yield replace(one, blocks=0) if tired else one


def _until(item: Item) -> dt.time | None:
    return item.not_after or item.end or item.due_time


def _waking(item: Item) -> dt.time | None:
    """A limit by day says when it ends. One at night, as in "bed by 11 pm", says when it begins."""
    until = _until(item)
    return until if until and GETTING_UP[0] <= until <= GETTING_UP[1] else None
