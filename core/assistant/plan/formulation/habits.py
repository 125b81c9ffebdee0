"""Each habit as the occurrences that it still needs."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.closures import is_day_off
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.lengths import Lengths, lengths_of, on_day, remaining
from core.assistant.plan.formulation.links import Links
from core.assistant.plan.formulation.meals import days_eaten_out
from core.assistant.plan.formulation.ranking import habit_tier
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Demand, DemandBuilder
from core.assistant.plan.formulation.windows import Windows, has_room
from core.domain.item import Item
from core.domain.rule import Credit, Skip
from core.domain.time import (
    ONE_DAY,
    Span,
    day_of,
    day_span,
    difference,
    each_day,
    monday_of,
)

WEEK = 7 * ONE_DAY


class HabitDemands(DemandBuilder):
    def __init__(self, situation: Situation, ledger: Ledger, windows: Windows, links: Links) -> None:
        super().__init__(situation, ledger, windows, links)
        self._skipped = {(skip.item, skip.day) for skip in situation.state.rules_of(Skip)}
        self._linked = {key for own, mine in links.items() for link in mine if link.item for key in (own, link.item.id)}
        self._applied_days = {
            block.task: day_of(block.span.start, self._zone) for block in situation.state.blocks.values()
        }

    def of(self, habit: Item) -> Iterator[Demand]:
        if habit.someday:
            return
        lengths = lengths_of(habit, self._situation.advisor(habit.title))
        if not recurrence.is_weekly(habit):
            yield from self._occurrences(habit, lengths)
            return
        build = self._quota if lengths.splits and (habit.times_per_week or 1) == 1 else self._week
        for monday in list(each_day(monday_of(self._situation.today), self._situation.stop))[::7]:
            yield from build(habit, lengths, monday)

    def _occurrences(self, habit: Item, usual: Lengths) -> Iterator[Demand]:
        while_weekly = [block for block in self._ledger.by_item[habit.id] if not recurrence.occurrence_day(block.task)]
        taken = {day_of(block.span.start, self._zone) for block in while_weekly}
        taken |= days_eaten_out(self._situation, habit)
        for day in recurrence.days_of(habit, self._first, self._situation.stop):
            key, lengths = recurrence.occurrence_id(habit, day), on_day(habit, usual, day, self._zone)
            if day in taken or (habit.id, day) in self._skipped:
                continue
            if self._ledger.is_settled(key):
                if not (lengths.splits and (rest := remaining(habit, lengths, self._ledger.kept_minutes(key)))):
                    continue
                lengths = rest
            allowed, usable = self._spans(habit, [day], lengths)
            never_fits = day >= self._situation.today and not has_room(allowed, lengths.piece)
            if never_fits or has_room(usable, lengths.piece):  # otherwise it has expired or is kept free
                yield self._habit_demand(habit, key, lengths, usable, day)

    def _quota(self, habit: Item, whole: Lengths, monday: dt.date) -> Iterator[Demand]:
        """So many hours a week. A week that it begins or ends in is owed its share."""
        key, week = recurrence.weekly_id(habit, monday, 1), recurrence.days_of(habit, monday, monday + WEEK)
        allowed, usable = self._spans(habit, week, whole)
        full = self._spans(habit, list(each_day(monday, monday + WEEK)), whole)[0]
        open_days = len({day_of(span.start, self._zone) for span in full})
        lacking = 1 - len({day_of(span.start, self._zone) for span in allowed}) / open_days if open_days else 0
        excused = round(whole.least * lacking / 15) * 15
        lengths = remaining(habit, whole, excused + self._ledger.kept_minutes(key))
        if lengths and has_room(usable, lengths.piece):
            yield self._habit_demand(habit, key, lengths, usable, None)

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

    def _habit_demand(
        self, habit: Item, key: str, lengths: Lengths, spans: list[Span], day: dt.date | None, series: str | None = None
    ) -> Demand:
        task = self._task(habit, key, lengths, spans, habit_tier(habit, self._situation.advisor(habit.title)))
        group = f"{habit.group}-{day}" if habit.group else None
        return Demand(replace(task, series=series, group=group), habit, day)
