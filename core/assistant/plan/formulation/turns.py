"""On which day each occurrence of a habit is planned, where that need not be the day on which it is due."""

import datetime as dt
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.duties import carries_over, due_days
from core.assistant.plan.formulation.happenings import open_days
from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.waits import Room
from core.domain.item import Item
from core.domain.rule import Credit, Skip
from core.domain.time import ONE_DAY, day_of, each_day, weekday_of

LEEWAY = 14 * ONE_DAY


class Turn(NamedTuple):
    due: dt.date  # names its task
    day: dt.date
    habit: Item  # with that day's local times


class Turns:
    def __init__(self, situation: Situation, ledger: Ledger, room: Room) -> None:
        self._situation, self._ledger, self._room = situation, ledger, room

    def of(self, habit: Item) -> list[Turn]:
        situation = self._situation
        if habit.times_per_month:
            turns = list(self._shares(habit))
        elif carries_over(habit):
            turns = list(self._owed(habit))
        else:
            local = recurrence.on_local_clock(
                habit, situation.today - ONE_DAY, situation.stop, situation.zone, situation.country
            )
            turns = [Turn(day, day, one) for day, one in local]
        return [turn for turn in turns if turn.day < situation.stop]

    def _owed(self, habit: Item) -> Iterator[Turn]:
        """What is late, or has no day of its own, takes the first day with room."""
        situation, today = self._situation, self._situation.today
        for due in due_days(situation.state, habit, today, situation.stop, situation.zone):
            if due >= today and not habit.after_done:
                yield Turn(due, due, habit)
                continue
            days = list(each_day(max(due, today), max(due, today) + LEEWAY))
            if habit.after_done and habit.weekdays:
                days = [day for day in days if weekday_of(day) in habit.weekdays]
            elif habit.after_done and habit.period == "day":
                days = days[: habit.interval]  # the next one is due then
            if day := self._first_with_room(habit, days):
                yield Turn(due, day, habit)

    def _shares(self, habit: Item) -> Iterator[Turn]:
        """One in each part of the month, near its middle, so that they lie evenly apart."""
        situation = self._situation
        tasks = [block.task for block in self._ledger.by_item[habit.id]]
        tasks += [credit.task for credit in situation.state.rules_of(Credit) if credit.item == habit.id]
        settled = set(map(recurrence.occurrence_day, tasks))
        for share in recurrence.month_shares(habit, situation.today, situation.stop):
            if settled.isdisjoint(share):
                coming = self._ledger.coming.get(recurrence.occurrence_id(habit, share[0]), ())
                applied, middle = {day_of(one.span.start, situation.zone) for one in coming}, share[len(share) // 2]
                days = sorted(share, key=lambda day: (day not in applied, abs(day - middle)))
                if day := self._first_with_room(habit, [day for day in days if day >= situation.today]):
                    yield Turn(share[0], day, habit)

    def _first_with_room(self, habit: Item, days: Sequence[dt.date]) -> dt.date | None:
        """Without any, the first that is not over, so that the user is told."""
        skipped = {skip.day for skip in self._situation.state.rules_of(Skip) if skip.item == habit.id}
        days = [day for day in open_days(self._situation, habit, days) if day not in skipped]
        roomy = self._room.days_with_room(habit, sorted(days))
        return next((day for day in days if day in roomy), next(iter(days), None))
