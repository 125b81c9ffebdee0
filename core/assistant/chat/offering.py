"""Answers "when am I free for 45 minutes?" with times that can be sent to somebody."""

import datetime as dt
from dataclasses import replace

from core.assistant.chat.names import Names
from core.assistant.chat.turn import Turn
from core.assistant.plan.availability import USUAL_MEETING_MINUTES, FreeTimes, free_times
from core.assistant.plan.proposal import Proposal
from core.domain.errors import InvalidInput
from core.domain.time import ONE_DAY, WEEKDAYS, day_text, length_text, weekday_of
from core.language.requests.reader import hear
from core.language.requests.values import Days, FindTime, InZone, Question

_REACHES = (7, 28)  # days; the longer one if the shorter has no slot


def find_time(turn: Turn, _: Names, request: FindTime) -> None:
    def planned(through: dt.date) -> Proposal:
        turn.reach(through)
        return turn.plan

    minutes = USUAL_MEETING_MINUTES if request.minutes is None else request.minutes
    coming = [Days(turn.today, turn.today + (count - 1) * ONE_DAY) for count in _REACHES]
    for days in [request.days] if request.days else coming:
        found = free_times(turn.ctx, days.first, days.last + ONE_DAY, minutes, request.place, request.within, planned)
        weekdays = request.weekdays or WEEKDAYS
        if slots := tuple(slot for slot in found.slots if weekday_of(turn.day(slot)) in weekdays):
            _offer(turn, replace(found, slots=slots), request)
            return
    when = "at that time " * bool(request.within or request.weekdays) + turn.days_text(days)
    turn.say(f"You cannot spare {length_text(minutes)} of your working hours {when}.")


def in_zone(turn: Turn, names: Names, request: InZone) -> None:
    """The last question about free time once more."""
    for text, _reply in reversed(turn.conversation.turns):
        for asked in hear(text, turn.ctx.clock.now(), names).requests:
            if isinstance(asked, Question) and asked.topic == "free":
                asked = FindTime(days=asked.days)
            if isinstance(asked, FindTime):
                find_time(turn, names, replace(asked, place=request.place))
                return
    raise InvalidInput(f"Ask it whole, such as: when am I free for 45 minutes in {request.place} time?")


def _offer(turn: Turn, found: FreeTimes, request: FindTime) -> None:
    where = f", in {found.zone_text}" if request.place else ""
    turn.say(
        f"You are free for {length_text(found.minutes)}{where}:",
        *(f"  {day_text(day)}  {found.clocks(slots)}" for day, slots in found.days()),
        f"Flexible blocks would make way, and no deadline would suffer. {found.remark}".strip(),
    )
    turn.to_copy = found.text
