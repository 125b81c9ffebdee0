"""A wait from something whose time is known, as a window: the narrowest in which there is room."""

import datetime as dt
from collections.abc import Iterator, Sequence
from functools import cached_property

from core.assistant.plan.formulation import recurrence
from core.assistant.plan.formulation.closures import is_day_off
from core.assistant.plan.formulation.lags import MOST_TOLERANCE, tolerance
from core.assistant.plan.formulation.lengths import Lengths, lengths_of
from core.assistant.plan.formulation.links import Precedence
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.sleep import USUAL_SLEEP
from core.assistant.plan.formulation.windows import Windows
from core.domain.item import Item, Wait
from core.domain.names import closeness
from core.domain.rule import Buffer, Pin
from core.domain.time import (
    ALWAYS,
    DAY_MINUTES,
    ONE_DAY,
    Span,
    day_of,
    day_span,
    difference,
    each_day,
    intersection,
    minute_at,
    union,
)
from core.language.sense.nights import is_sleep

WIDEST = 4 * DAY_MINUTES  # from a Monday morning back to Friday, or the other way


def wait_of(item: Item, link: Precedence) -> Wait | None:
    if item.each == link.name and item.next_day:
        return Wait(link.name, DAY_MINUTES, about=True)
    return item.wait_for(link.name)


def days_apart(item: Item, link: Precedence) -> dt.timedelta:
    """From the other's day to its own, for a plain "3 days after", which means any time on that day."""
    wait = wait_of(item, link)
    if not wait or not (wait.about or wait.least == wait.most) or wait.least % DAY_MINUTES:
        return dt.timedelta()
    return wait.least // DAY_MINUTES * (ONE_DAY if link.side == "after" else -ONE_DAY)


class Room:
    """Knows what has a fixed time, and so where an item can go."""

    def __init__(self, situation: Situation, windows: Windows) -> None:
        self._situation, self._windows, self._zone = situation, windows, situation.zone
        self._gap = situation.state.settings.gap_minutes
        self._reserved: list[Span] = []

    def windows(self, item: Item, link: Precedence, anchor: Span) -> Iterator[Span]:
        """The one that was asked for and, if it was only "about", ever wider ones. None is nearer to the anchor."""
        wait, lengths = wait_of(item, link) or Wait(link.name), self._lengths(item)
        after = link.side == "after"
        if apart := days_apart(item, link):
            day = day_of(anchor.end - 1 if after else anchor.start, self._zone) + apart
            edge, other = day_span(day, self._zone)[:: 1 if after else -1]
            reaches = [abs(other - edge) + n * DAY_MINUTES for n in range(8 if wait.about else 1)]
        else:
            edge = anchor.end + wait.least if after else anchor.start - wait.least
            if wait.about or (wait.most is None and item.each == link.name):  # or it would drift to the next one
                reaches = [lengths.usual + more for more in _tolerances(item, wait)]
            else:
                reaches = [ALWAYS.end if wait.most is None else wait.most - wait.least + lengths.least]
        return (Span(edge, edge + reach) if after else Span(edge - reach, edge) for reach in reaches)

    def beside(self, item: Item, link: Precedence, anchor: Span, since: int) -> Span | None:
        """The narrowest window with room after the minute `since`."""
        ahead = [Span(since, ALWAYS.end)]
        for window in self.windows(item, link, anchor):
            if self._holds(item, intersection(self.free(item, self.days_in(window), window), ahead)):
                return window
        return None

    def for_one_day(self, item: Item, link: Precedence, anchor: Span) -> Span:
        """For what expires when its time has passed, so the clock never pushes it away from its anchor."""
        since = ALWAYS.start if link.side == "after" else self._situation.now
        return self.beside(item, link, anchor, since) or next(self.windows(item, link, anchor))

    def days_with_room(self, item: Item, days: Sequence[dt.date]) -> list[dt.date]:
        free = self._windows.from_now(self.free(item, days))
        return [day for day in days if self._holds(item, intersection(free, [day_span(day, self._zone)]))]

    def days_in(self, window: Span) -> list[dt.date]:
        situation = self._situation
        first = max(window.start, day_span(situation.today - ONE_DAY, self._zone).start)
        last = min(window.end - 1, situation.end + WIDEST)
        return list(each_day(day_of(first, self._zone), day_of(max(last, 0), self._zone) + ONE_DAY))

    def usable(self, item: Item, days: Sequence[dt.date], window: Span) -> list[Span]:
        allowed = self._windows.allowed(item, days, self._lengths(item).piece, [window])
        return intersection(self._windows.without_closed(item, days, allowed), [window])

    def free(self, item: Item, days: Sequence[dt.date], window: Span = ALWAYS) -> list[Span]:
        usable = self.usable(item, days, window)
        return usable if item.start is not None else difference(usable, [*self._taken, *self._reserved])

    def reserve(self, item: Item, link: Precedence, window: Span) -> None:
        """So that the next one, as with two meetings back to back, does not count on the same minutes."""
        minutes = self._lengths(item).least
        if fitting := [span for span in self.free(item, self.days_in(window), window) if span.minutes >= minutes]:
            start = fitting[0].start if link.side == "after" else fitting[-1].end - minutes
            self._reserved.append(Span(start - self._gap, start + minutes + self._gap))

    def _lengths(self, item: Item) -> Lengths:
        lengths = lengths_of(item, self._situation.advisor(item.title))
        is_a_night = is_sleep(item.title) and not (item.min_minutes or item.max_minutes) and self._situation.nights
        return lengths._replace(usual=USUAL_SLEEP) if is_a_night else lengths

    def _holds(self, item: Item, free: Sequence[Span]) -> bool:
        lengths = self._lengths(item)
        return sum(span.minutes for span in free if span.minutes >= lengths.piece) >= lengths.least

    @cached_property
    def _taken(self) -> list[Span]:
        situation, settings, gap = self._situation, self._situation.state.settings, self._gap
        buffers, spans = situation.state.rules_of(Buffer), []
        for event in situation.events:
            if event.busy and not is_day_off(event, self._zone):
                own = [rule for rule in buffers if closeness(rule.title, event.title)]
                start, end = event.span(self._zone)
                before = max(gap, settings.buffer_before, *(rule.before for rule in own))
                spans.append(Span(start - before, end + max(gap, settings.buffer_after, *(rule.after for rule in own))))
        fixed = [pin.span for pin in situation.state.rules_of(Pin)]
        fixed += [span for item in situation.items for span in fixed_times(situation, item).values()]
        return union([*spans, *(Span(start - gap, end + gap) for start, end in fixed)])


def fixed_times(situation: Situation, habit: Item) -> dict[dt.date, Span]:
    """Those of a habit with a start time and days of its own."""
    if habit.kind != "habit" or habit.start is None or habit.someday or not recurrence.has_own_days(habit):
        return {}
    minutes, zone = lengths_of(habit, situation.advisor(habit.title)).usual, situation.zone
    local = recurrence.on_local_clock(habit, situation.today - ONE_DAY, situation.stop, zone, situation.country)
    starts = {day: minute_at(day, one.start or dt.time(), zone) for day, one in local}
    return {day: Span(start, start + minutes) for day, start in starts.items()}


def _tolerances(item: Item, wait: Wait) -> Iterator[int]:
    minutes = MOST_TOLERANCE if is_sleep(item.title) else tolerance(wait)
    while minutes < WIDEST:
        yield minutes
        minutes += min(minutes, 4 * MOST_TOLERANCE)
