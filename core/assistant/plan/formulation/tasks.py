"""What habits and ToDos have in common on their way to tasks."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import dataclass

from core.assistant.plan.formulation.anchors import limits_of
from core.assistant.plan.formulation.effort import effort_of
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.lengths import Lengths
from core.assistant.plan.formulation.links import Links
from core.assistant.plan.formulation.ranking import Tier, rank
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.sleep import sleeping_times
from core.assistant.plan.formulation.windows import Windows
from core.domain.item import Item
from core.domain.problem import Task
from core.domain.time import (
    ALWAYS,
    ONE_DAY,
    Span,
    day_span,
    intersection,
    minute_at,
    zone_named,
)


@dataclass(frozen=True)
class Demand:
    task: Task
    item: Item
    day: dt.date | None  # set when the task belongs to one day


def deadline_of(todo: Item, zone: dt.tzinfo) -> int | None:
    day = todo.due or (todo.date if todo.due_time else None)
    if day is None:
        return None
    if not todo.due_time:
        return day_span(day, zone).end
    return minute_at(day, todo.due_time, zone_named(todo.zone) if todo.zone else zone)


class DemandBuilder:
    def __init__(self, situation: Situation, ledger: Ledger, windows: Windows, links: Links) -> None:
        self._situation, self._ledger, self._windows, self._links = situation, ledger, windows, links
        self._zone = situation.zone
        self._first = situation.today - ONE_DAY  # yesterday's hours may run past midnight

    def _spans(
        self, item: Item, days: Sequence[dt.date], lengths: Lengths, until: int = ALWAYS.end
    ) -> tuple[list[Span], list[Span]]:
        """Where it is allowed, and the part of that which is neither past nor closed."""
        limits = limits_of(self._situation, self._windows, item, self._links[item.id], days)
        in_time = [Span(ALWAYS.start, until)]
        likely = intersection(limits.likely, in_time)
        asleep = [] if item.waits or item.each else sleeping_times(self._situation, item, days)
        allowed = asleep or self._windows.allowed(item, days, lengths.piece, likely)
        firm = intersection(limits.firm, in_time)
        usable = self._windows.with_overtime(item, days, self._windows.without_closed(item, days, allowed))
        return intersection(allowed, firm), self._windows.from_now(intersection(usable, firm))

    def _task(self, item: Item, key: str, lengths: Lengths, spans: list[Span], tier: Tier) -> Task:
        return Task(
            id=key,
            title=item.title,
            kind="habit" if item.kind == "habit" else "todo",
            rank=rank(item, tier),
            min_minutes=lengths.least,
            max_minutes=lengths.most,
            ideal_minutes=lengths.usual,
            chunk_minutes=lengths.chunk,
            longest_minutes=lengths.longest,
            partial=lengths.splits,
            windows=tuple(spans),
            good_starts=self._windows.good_starts(item, spans, lengths.usual),
            one_block_a_day=item.one_block_a_day,
            place=item.place,
            focus=self._situation.advisor(item.title).focus if item.focus is None else item.focus,
            group=item.group,
            effort=effort_of(item.title, self._situation.advisor(item.title), item),
        )
