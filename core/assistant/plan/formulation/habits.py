"""Each habit as the occurrences that it still needs."""

import datetime as dt
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.anchors import is_time_of_day, limits_of
from core.assistant.plan.formulation.closures import is_day_off
from core.assistant.plan.formulation.duties import carries_over
from core.assistant.plan.formulation.happenings import events_named, habits_named, open_days
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.lengths import Lengths, lengths_of, on_day, remaining
from core.assistant.plan.formulation.links import Links, Precedence
from core.assistant.plan.formulation.meals import days_eaten_out
from core.assistant.plan.formulation.ranking import habit_tier
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.tasks import Demand, DemandBuilder
from core.assistant.plan.formulation.turns import Turn, Turns
from core.assistant.plan.formulation.waits import Room, days_apart, fixed_times
from core.assistant.plan.formulation.windows import Windows, has_room
from core.domain.item import Item
from core.domain.rule import Credit, Skip
from core.domain.source import Occurrence
from core.domain.time import (
    ONE_DAY,
    Span,
    day_of,
    day_span,
    difference,
    each_day,
    intersection,
    monday_of,
)

WEEK = 7 * ONE_DAY


class HabitDemands(DemandBuilder):
    def __init__(self, situation: Situation, ledger: Ledger, windows: Windows, links: Links) -> None:
        super().__init__(situation, ledger, windows, links)
        self._skipped = {(skip.item, skip.day) for skip in situation.state.rules_of(Skip)}
        self._linked = {key for own, mine in links.items() for link in mine if link.item for key in (own, link.item.id)}
        conditions = ((item, name) for item in situation.items for name in (*item.days_with, *item.days_without))
        self._linked |= {other.id for item, name in conditions for other in habits_named(situation, item, name)}
        self._room = Room(situation, windows)
        self._turns = Turns(situation, ledger, self._room)
        self._demands: dict[str, list[Demand]] = {}
        self._applied_days = {
            block.task: day_of(block.span.start, self._zone) for block in situation.state.blocks.values()
        }

    def of(self, habit: Item) -> list[Demand]:
        if habit.id not in self._demands:
            self._demands[habit.id] = []  # for two habits that each go by the days of the other
            self._demands[habit.id] = [] if habit.someday else list(self._of(habit))
        return self._demands[habit.id]

    def _of(self, habit: Item) -> Iterator[Demand]:
        situation, lengths = self._situation, lengths_of(habit, self._situation.advisor(habit.title))
        link = next((link for link in self._links[habit.id] if link.name == habit.each), None)
        if link and (events := events_named(situation, link.name, situation.named_events.get(habit.id, ()))):
            yield from self._beside_each(habit, lengths, link, self._event_times(events))
        elif link and link.item:
            yield from self._with_habit(habit, lengths, link, link.item)
        elif link and not is_time_of_day(situation, link.name):
            return
        elif not recurrence.is_weekly(habit):
            yield from self._occurrences(habit, lengths, self._turns.of(habit))
        else:
            build = self._quota if lengths.splits and (habit.times_per_week or 1) == 1 else self._week
            for monday in list(each_day(monday_of(situation.today), situation.stop))[::7]:
                yield from build(habit, lengths, monday)

    def _days_planned(self, habit: Item) -> list[dt.date]:
        held = (block for block in self._ledger.by_item[habit.id] if block.status != "missed")
        days = {day_of(block.span.start, self._zone) for block in held} | {one.day for one in self.of(habit)}
        return sorted(day for day in days if day and day >= self._first)

    def _open_days(self, habit: Item, days: Sequence[dt.date]) -> list[dt.date]:
        return open_days(self._situation, habit, days, self._days_planned)

    def _event_times(self, events: Sequence[Occurrence]) -> list[tuple[str, Span]]:
        """The same meeting in two calendars counts once."""
        return [(uid, span) for span, uid in {one.span(self._zone): one.uid for one in events}.items()]

    def _with_habit(self, habit: Item, lengths: Lengths, link: Precedence, other: Item) -> Iterator[Demand]:
        days = self._days_planned(other)
        if fixed := fixed_times(self._situation, other):
            times = [(other.id, span) for day, span in fixed.items() if day in days]
            # The order between two habits goes by the day of the other, though this one may lie in the next.
            yield from self._beside_each(habit, lengths, link, times, by_anchor=True)
            return
        apart = days_apart(habit, link)
        own = recurrence.days_of(habit, self._first, self._situation.stop, self._situation.country)
        turns = [Turn(day + apart, day + apart, habit) for day in days if day + apart in own]
        yield from self._occurrences(habit, lengths, turns)

    def _beside_each(
        self, habit: Item, lengths: Lengths, link: Precedence, times: list[tuple[str, Span]], by_anchor: bool = False
    ) -> Iterator[Demand]:
        situation, room, seen = self._situation, self._room, Counter[str]()
        own = self._open_days(habit, recurrence.days_of(habit, self._first, situation.stop, situation.country))
        others = [one for one in self._links[habit.id] if one is not link]
        for uid, anchor in times:
            asked = next(room.windows(habit, link, anchor))
            day = day_of(asked.start if link.side == "after" else asked.end - 1, self._zone)
            key = recurrence.anchored_id(habit, uid, day)
            seen[key] += 1
            key = key if seen[key] == 1 else recurrence.anchored_id(habit, f"{uid}+{seen[key]}", day)
            # "Done" on a day without a block of it names only the day.
            done = self._ledger.is_settled(key) or self._ledger.is_settled(recurrence.occurrence_id(habit, day))
            if done or day not in own or (habit.id, day) in self._skipped:
                continue
            window = room.for_one_day(habit, link, anchor)
            if window.end - lengths.piece < situation.now:
                continue
            days = room.days_in(window)
            limits = limits_of(situation, self._windows, habit, others, days)
            usable = intersection(room.usable(habit, days, window), limits.firm)
            room.reserve(habit, link, window)
            its_day = day_of(anchor.start, self._zone) if by_anchor and not days_apart(habit, link) else day
            yield self._habit_demand(habit, key, lengths, self._windows.from_now(usable), its_day)

    def _occurrences(self, habit: Item, usual: Lengths, turns: Sequence[Turn]) -> Iterator[Demand]:
        while_weekly = [block for block in self._ledger.by_item[habit.id] if not recurrence.occurrence_day(block.task)]
        taken = {day_of(block.span.start, self._zone) for block in while_weekly}
        taken |= days_eaten_out(self._situation, habit)
        allowed_days, owed = self._open_days(habit, [turn.day for turn in turns]), carries_over(habit)
        for due, day, local in turns:
            key, lengths = recurrence.occurrence_id(habit, due), on_day(local, usual, day, self._zone)
            if day in taken or (habit.id, due) in self._skipped or day not in allowed_days:
                continue
            if self._ledger.counted(key) if owed else self._ledger.is_settled(key):
                if not (lengths.splits and (rest := remaining(habit, lengths, self._ledger.kept_minutes(key)))):
                    continue
                lengths = rest
            allowed, usable = self._spans(local, [day], lengths)
            never_fits = day >= self._situation.today and not has_room(allowed, lengths.piece)
            if never_fits or has_room(usable, lengths.piece):  # otherwise it has expired or is kept free
                yield self._habit_demand(local, key, lengths, usable, day)

    def _quota(self, habit: Item, whole: Lengths, monday: dt.date) -> Iterator[Demand]:
        """So many hours a week. A week that it begins or ends in is owed its share."""
        key, week = recurrence.weekly_id(habit, monday, 1), recurrence.days_of(habit, monday, monday + WEEK)
        allowed, usable = self._spans(habit, week, whole)[0], self._spans(habit, self._open_days(habit, week), whole)[1]
        full = self._spans(habit, list(each_day(monday, monday + WEEK)), whole)[0]
        usual_days = len({day_of(span.start, self._zone) for span in full})
        lacking = 1 - len({day_of(span.start, self._zone) for span in allowed}) / usual_days if usual_days else 0
        excused = round(whole.least * lacking / 15) * 15
        lengths = remaining(habit, whole, excused + self._ledger.kept_minutes(key))
        if lengths and has_room(usable, lengths.piece):
            yield self._habit_demand(habit, key, lengths, usable, None)

    def _week(self, habit: Item, lengths: Lengths, monday: dt.date) -> Iterator[Demand]:
        keys = [recurrence.weekly_id(habit, monday, n) for n in range(1, 8)]
        held = self._ledger.by_item[habit.id]
        taken = {day_of(block.span.start, self._zone) for block in held}
        taken |= {credit.day for credit in self._situation.state.rules_of(Credit) if credit.task in keys}
        week = self._open_days(habit, recurrence.days_of(habit, monday, monday + WEEK))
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
