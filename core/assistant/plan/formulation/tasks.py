"""Each habit and ToDo as the tasks that it still needs."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.anchors import limits_of
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.lengths import ASSUMED_CHUNK, Lengths, lengths_of, on_day, remaining
from core.assistant.plan.formulation.links import Precedence, links_of, without_circles
from core.assistant.plan.formulation.meals import days_eaten_out
from core.assistant.plan.formulation.ranking import Tier, deadline_tier, habit_tier, rank
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.windows import Windows, has_room, is_day_off
from core.domain.item import Item
from core.domain.problem import Task
from core.domain.rule import Credit, Skip
from core.domain.time import (
    ALWAYS,
    ONE_DAY,
    Span,
    day_of,
    day_span,
    difference,
    each_day,
    intersection,
    minute_at,
    monday_of,
)

WEEK = 7 * ONE_DAY


@dataclass(frozen=True)
class Demand:
    task: Task
    item: Item
    day: dt.date | None  # set when the task belongs to one day


@dataclass(frozen=True)
class Concessions:
    """What is given up for ToDos that did not fit at first, by id."""

    finer: frozenset[str] = frozenset()  # split into shorter blocks than is assumed
    late: frozenset[str] = frozenset()  # may miss their soft deadline


def deadline_of(todo: Item, zone: dt.tzinfo) -> int | None:
    day = todo.due or (todo.date if todo.due_time else None)
    if day is None:
        return None
    return minute_at(day, todo.due_time, zone) if todo.due_time else day_span(day, zone).end


class DemandBuilder:
    def __init__(self, situation: Situation, ledger: Ledger, concessions: Concessions) -> None:
        self._situation, self._ledger, self._late = situation, ledger, concessions.late
        coming = (block for block in situation.state.blocks.values() if block.id not in ledger.locked)
        self._finer = concessions.finer | {block.item for block in coming if block.span.minutes < ASSUMED_CHUNK}
        self._zone = situation.zone
        self._windows = Windows(situation)
        self._first = situation.today - ONE_DAY  # yesterday's hours may run past midnight
        stored = situation.state.items
        self.links, self.circles = without_circles(
            {item.id: links_of(item, stored, situation.named_events.__getitem__) for item in situation.items}
        )
        self.postponed: set[str] = set()  # the ToDos that `demands` left for a later horizon
        self._skipped = {(skip.item, skip.day) for skip in situation.state.rules_of(Skip)}
        self._linked = {
            key for own, links in self.links.items() for link in links if link.item for key in (own, link.item.id)
        }
        self._applied_days = {
            block.task: day_of(block.span.start, self._zone) for block in situation.state.blocks.values()
        }

    def demands(self) -> Iterator[Demand]:
        for item in self._situation.items:
            lengths = lengths_of(item, self._situation.advisor(item.title), finer=item.id in self._finer)
            if item.kind == "todo":
                yield from self._todo(item, lengths)
            elif recurrence.is_weekly(item):
                for monday in list(each_day(monday_of(self._situation.today), self._situation.stop))[::7]:
                    yield from self._week(item, lengths, monday)
            else:
                yield from self._occurrences(item, lengths)

    def _occurrences(self, habit: Item, usual: Lengths) -> Iterator[Demand]:
        while_weekly = [block for block in self._ledger.by_item[habit.id] if not recurrence.occurrence_day(block.task)]
        taken = {day_of(block.span.start, self._zone) for block in while_weekly}
        taken |= days_eaten_out(self._situation, habit)
        for day in recurrence.days_of(habit, self._first, self._situation.stop):
            key, lengths = recurrence.occurrence_id(habit, day), on_day(habit, usual, day, self._zone)
            if self._ledger.is_settled(key) or day in taken or (habit.id, day) in self._skipped:
                continue
            allowed, usable = self._spans(habit, [day], lengths)
            never_fits = day >= self._situation.today and not has_room(allowed, lengths.piece)
            if never_fits or has_room(usable, lengths.piece):  # otherwise it has expired or is kept free
                yield self._habit_demand(habit, key, lengths, usable, day)

    def _week(self, habit: Item, lengths: Lengths, monday: dt.date) -> Iterator[Demand]:
        keys = [recurrence.weekly_id(habit, monday, n) for n in range(1, 8)]
        held = self._ledger.by_item[habit.id]
        taken = {day_of(block.span.start, self._zone) for block in held}
        taken |= {credit.day for credit in self._situation.state.rules_of(Credit) if credit.task in keys}
        week = recurrence.days_of(habit, monday, monday + WEEK)
        gone = [day_span(day, self._zone) for day in taken if monday <= day <= monday + WEEK]
        usable = self._spans(habit, week, lengths)[1]
        usable = [span for span in difference(usable, gone) if span.minutes >= lengths.piece]
        days = [day for day in week if any(span.overlaps(day_span(day, self._zone)) for span in usable)]
        unsettled = [key for key in keys if not self._ledger.is_settled(key)]
        wanted = recurrence.times_in_week(habit, monday) - (len(keys) - len(unsettled))
        wanted -= sum(recurrence.occurrence_day(block.task) in week for block in held)  # from when it had fixed days
        if wanted > 0 and not days and (coming := [day for day in week if day >= self._situation.today]):
            allowed, too_short = self._spans(habit, list(each_day(monday, monday + WEEK)), lengths)
            if not has_room(allowed, lengths.piece):  # it never fits, and the user is told
                yield self._habit_demand(habit, unsettled[0], lengths, too_short, coming[0])
        unsettled.sort(key=lambda key: self._applied_days.get(key) not in days)
        chosen = sorted(unsettled[: max(0, min(wanted, len(days)))])
        if habit.id in self._linked:  # an order within the day needs the day to be known
            roomy = self._days_with_room(days, usable, lengths.piece)
            for key, day in zip(
                chosen, self._spread(chosen, roomy if len(roomy) >= len(chosen) else days), strict=True
            ):
                yield self._habit_demand(habit, key, lengths, self._spans(habit, [day], lengths)[1], day)
        else:
            yield from (self._habit_demand(habit, key, lengths, usable, None, series=habit.id) for key in chosen)

    def _days_with_room(self, days: Sequence[dt.date], usable: Sequence[Span], minutes: int) -> list[dt.date]:
        meetings = (event for event in self._situation.events if event.busy and not is_day_off(event, self._zone))
        free = [
            span for span in difference(usable, [one.span(self._zone) for one in meetings]) if span.minutes >= minutes
        ]
        return [day for day in days if any(span.overlaps(day_span(day, self._zone)) for span in free)]

    def _spread(self, keys: Sequence[str], days: Sequence[dt.date]) -> list[dt.date]:
        """Each keeps its applied day if that still suits. The others are spread evenly."""
        owners = {day: key for key in keys if (day := self._applied_days.get(key)) and day in days}
        kept = {key: day for day, key in owners.items()}
        even = [days[n * len(days) // len(keys)] for n in range(len(keys))]
        spare = (day for day in dict.fromkeys([*even, *days]) if day not in owners)
        return [kept.get(key) or next(spare) for key in keys]

    def _todo(self, todo: Item, whole: Lengths) -> Iterator[Demand]:
        situation = self._situation
        begins = max(day for day in (self._first, todo.date, todo.earliest) if day)
        whole = on_day(todo, whole, begins, self._zone) if begins == todo.date else whole
        if not (lengths := remaining(todo, whole, self._ledger.covered_minutes(todo.id))):
            return
        if begins >= situation.stop:
            self.postponed.add(todo.id)
            return
        days, deadline, tier = list(each_day(begins, situation.stop)), deadline_of(todo, self._zone), Tier.CAN_WAIT
        if todo.one_block_a_day:
            worked = {day_of(block.span.start, self._zone) for block in self._ledger.counted(todo.id)}
            days = [day for day in days if day not in worked]
        if todo.date and self._keeps_its_date(todo, todo.date, lengths):
            days, deadline = [todo.date], min(deadline or ALWAYS.end, day_span(todo.date, self._zone).end)
        elif todo.date and (deadline is None or not todo.due):
            deadline = situation.now  # rolled over
        limits = limits_of(situation, self._windows, todo, self.links[todo.id], days)
        if deadline is None and limits.ready >= day_span(situation.stop, self._zone).start:
            self.postponed.add(todo.id)  # it follows an event beyond the horizon
            return
        deadline = min((minute for minute in (deadline, limits.deadline) if minute is not None), default=None)
        until = ALWAYS.end
        if deadline is not None and (deadline <= situation.now or todo.id in self._late):
            tier = Tier.HABIT if todo.id in self._late else Tier.SOFT_DEADLINE
        elif deadline is not None and day_of(deadline - 1, self._zone) < situation.stop:
            tier = deadline_tier(todo, deadline - situation.now)
            days = [day for day in days if day <= day_of(deadline - 1, self._zone)]
            until = ALWAYS.end if days == [todo.date] and not todo.due_time else deadline
        usable = self._spans(todo, days, lengths, until)[1]
        task = self._task(todo, todo.id, lengths, usable, tier)
        yield Demand(replace(task, deadline=deadline), todo, days[0] if len(days) == 1 else None)

    def _keeps_its_date(self, todo: Item, day: dt.date, lengths: Lengths) -> bool:
        """Not once the day is over, skipped or kept free."""
        allowed = self._windows.allowed(todo, [day], lengths.piece)
        if day < self._situation.today:
            return has_room(self._windows.from_now(allowed), lengths.least)
        coming = self._windows.from_now(allowed)
        return not has_room(coming, lengths.piece) or has_room(
            self._windows.without_closed(todo, [day], coming), lengths.piece
        )

    def _spans(
        self, item: Item, days: Sequence[dt.date], lengths: Lengths, until: int = ALWAYS.end
    ) -> tuple[list[Span], list[Span]]:
        """Where it is allowed, and the part of that which is neither past nor closed."""
        links: list[Precedence] = self.links[item.id]
        limits = limits_of(self._situation, self._windows, item, links, days)
        in_time = [Span(ALWAYS.start, until)]
        allowed = self._windows.allowed(item, days, lengths.piece, intersection(limits.likely, in_time))
        firm = intersection(limits.firm, in_time)
        usable = self._windows.with_overtime(item, days, self._windows.without_closed(item, days, allowed))
        return intersection(allowed, firm), self._windows.from_now(intersection(usable, firm))

    def _habit_demand(
        self, habit: Item, key: str, lengths: Lengths, spans: list[Span], day: dt.date | None, series: str | None = None
    ) -> Demand:
        task = self._task(habit, key, lengths, spans, habit_tier(habit, self._situation.advisor(habit.title)))
        group = f"{habit.group}-{day}" if habit.group else None
        return Demand(replace(task, series=series, group=group), habit, day)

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
            windows=tuple(spans),
            one_block_a_day=item.one_block_a_day,
            place=item.place,
            focus=self._situation.advisor(item.title).focus if item.focus is None else item.focus,
            group=item.group,
        )
