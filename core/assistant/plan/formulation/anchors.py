"""Links as times. Meetings and named hours give firm limits; another item gives only a likely time."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.assistant.plan.formulation.happenings import open_days
from core.assistant.plan.formulation.lengths import lengths_of
from core.assistant.plan.formulation.links import Precedence
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.waits import Room, days_apart, wait_of
from core.assistant.plan.formulation.windows import Windows
from core.domain.item import Item
from core.domain.time import ALWAYS, DAY_MINUTES, ONE_DAY, Span, day_of, day_span, intersection, minute_at, zone_named

NIGHT_MINUTES = 4 * 60  # "after the party" may run past midnight
A_YEAR = 366 * DAY_MINUTES  # a window that ends further off has no end


class Limits(NamedTuple):
    firm: list[Span]
    likely: list[Span]
    ready: int  # the first minute that the events which a ToDo follows leave it
    deadline: int | None  # the start of the first that it precedes, or the end of its wait


def limits_of(
    situation: Situation, windows: Windows, item: Item, links: Sequence[Precedence], days: Sequence[dt.date]
) -> Limits:
    firm, likely, ready, deadlines = [ALWAYS], [ALWAYS], ALWAYS.start, []
    room = Room(situation, windows)
    if item.kind == "todo" and (item.days_with or item.days_without):
        firm = [day_span(day, situation.zone) for day in open_days(situation, item, days)]
    if item.earliest and item.earliest_time:
        ready = minute_at(item.earliest, item.earliest_time, zone_named(item.zone) if item.zone else situation.zone)
        firm = intersection(firm, [Span(ready, ALWAYS.end)])
    for link in links:
        wait = wait_of(item, link)
        if link.events and wait and item.kind == "todo":
            window, due = _once_beside(situation, room, item, link, days)
            firm, ready = intersection(firm, [window]), max(ready, window.start)
            deadlines += [due] if due is not None and due < situation.end + A_YEAR else []
        elif wait and not (link.item and link.item.kind == "todo" and not link.item.date):
            anchors = _by_day(situation, link) if link.events else _usual_times(situation, windows, link, days)
            spans = _daily_beside(situation, room, item, link, days, anchors)
            firm, likely = (firm, intersection(likely, spans)) if link.item else (intersection(firm, spans), likely)
        elif link.events:
            spans = _around_events(situation, item, link, days)
            firm = intersection(firm, spans)
            if link.side == "before" and item.kind == "todo" and spans and spans[-1] != ALWAYS:
                deadlines.append(spans[-1].end)
            elif link.side == "after":
                ready = max(ready, _followed(situation, item, link).end)
        elif link.item is None:
            firm = intersection(firm, _each_day(situation, link, days, _usual_times(situation, windows, link, days)))
        elif link.item.kind == "habit" or link.item.date:
            likely = intersection(
                likely, _each_day(situation, link, days, _usual_times(situation, windows, link, days))
            )
    return Limits(firm, intersection(firm, likely), ready, min(deadlines, default=None))


def is_time_of_day(situation: Situation, name: str) -> bool:
    """Such as lunch or work, which take place whether or not they are in the calendar."""
    return bool(_hours_called(situation, name)) or situation.advisor(name).category == "meal"


def is_understood(situation: Situation, link: Precedence) -> bool:
    if link.item or link.events or _hours_called(situation, link.name):
        return True
    guess = situation.advisor(link.name)
    return guess.ideal_start is not None and guess.window is not None


def _hours_called(situation: Situation, name: str) -> str | None:
    return next((hours for hours in situation.state.settings.hours if hours.casefold() == name.casefold()), None)


def _by_day(situation: Situation, link: Precedence) -> dict[dt.date, Span]:
    """From the first of each day's events to the last."""
    by_day: dict[dt.date, list[Span]] = defaultdict(list)
    for event in link.events:
        span = event.span(situation.zone)
        by_day[day_of(span.start, situation.zone)].append(span)
    return {day: Span(own[0].start, max(span.end for span in own)) for day, own in by_day.items()}


def _once_beside(
    situation: Situation, room: Room, todo: Item, link: Precedence, days: Sequence[dt.date]
) -> tuple[Span, int | None]:
    """Its window and its deadline. Once the time that was asked for has passed, it is overdue and comes late."""
    now, spans = situation.now, [event.span(situation.zone) for event in link.events]
    if link.side == "before":
        spans = [span for span in spans if span.start > now]
        if not spans:
            return ALWAYS, None
    anchor = spans[0] if link.side == "before" else _followed(situation, todo, link)
    if len(days) == 1:  # of several events, the one that suits its day
        day = day_span(days[0], situation.zone)
        anchor = next((one for one in spans if next(room.windows(todo, link, one)).overlaps(day)), anchor)
    asked = next(room.windows(todo, link, anchor))
    if asked.start >= situation.end:
        return asked, None
    if window := room.beside(todo, link, anchor, now):
        return window, window.end
    wait, piece = todo.wait_for(link.name), lengths_of(todo, situation.advisor(todo.title)).piece
    if asked.end - piece >= now and not (wait and wait.about):
        return asked, asked.end
    late = Span(ALWAYS.start, anchor.start) if link.side == "before" else Span(asked.start, ALWAYS.end)
    return late, min(asked.end, now) if asked.end - piece < now else late.end


def _daily_beside(
    situation: Situation,
    room: Room,
    item: Item,
    link: Precedence,
    days: Sequence[dt.date],
    anchors: dict[dt.date, Span],
) -> list[Span]:
    """A day without its anchor is open."""
    apart = days_apart(item, link)
    spans = []
    for day in days:
        whole = day_span(day, situation.zone)
        if anchor := anchors.get(day - apart):
            window = room.for_one_day(item, link, anchor)
            spans += intersection([window], [Span(whole.start, max(whole.end, anchor.end) + NIGHT_MINUTES)])
        else:
            spans += _each_day(situation, link, [day], {}) if day + ONE_DAY not in days else [whole]
    return spans


def _around_events(situation: Situation, item: Item, link: Precedence, days: Sequence[dt.date]) -> list[Span]:
    spans, daily = [event.span(situation.zone) for event in link.events], _by_day(situation, link)
    if item.kind == "habit" or (len(days) == 1 and days[0] in daily):
        return _each_day(situation, link, days, daily)
    first = day_span(days[0], situation.zone).start if days else situation.now
    if link.side == "before":
        coming = [span.start for span in spans if span.start > max(situation.now, first)]
        return [Span(ALWAYS.start, coming[0])] if coming else [ALWAYS]
    followed = _followed(situation, item, link)
    later = [Span(followed.end, ALWAYS.end)]
    if item.next_day and followed.end >= day_span(situation.today - ONE_DAY, situation.zone).start:
        return [day_span(day_of(followed.end - 1, situation.zone) + ONE_DAY, situation.zone)]
    return intersection(later, _each_day(situation, link, days, daily))


def _followed(situation: Situation, todo: Item, link: Precedence) -> Span:
    """The first of the events that had not ended on the day when the ToDo was written."""
    spans = [event.span(situation.zone) for event in link.events]
    written = day_span(todo.created or situation.today, situation.zone).start
    return next((span for span in spans if span.end > written), spans[-1])


def _usual_times(
    situation: Situation, windows: Windows, link: Precedence, days: Sequence[dt.date]
) -> dict[dt.date, Span]:
    if not link.item and (name := _hours_called(situation, link.name)):
        shifts = {day: windows.hours(name, [day]) for day in days}
        return {day: Span(own[0].start, own[-1].end) for day, own in shifts.items() if own}
    if not is_understood(situation, link):
        return {}
    other = link.item or Item(title=link.name)
    guess = situation.advisor(other.title)
    clock = next((c for c in (other.start, other.not_before, guess.ideal_start) if c is not None), None)
    if clock is None:
        return {}
    minutes = lengths_of(other, guess).usual
    starts = {day: minute_at(day, clock, situation.zone) for day in days}
    return {day: Span(start, start + minutes) for day, start in starts.items()}


def _each_day(
    situation: Situation, link: Precedence, days: Sequence[dt.date], anchors: dict[dt.date, Span]
) -> list[Span]:
    """The link's side of each day's anchor. A day without one is open."""
    spans = []
    for day in days:
        whole, anchor = day_span(day, situation.zone), anchors.get(day)
        night = 0 if day + ONE_DAY in days else NIGHT_MINUTES
        if anchor is None:
            spans.append(Span(whole.start, whole.end + night))
        elif link.side == "after":
            spans.append(Span(anchor.end, max(whole.end, anchor.end) + night))
        else:
            spans.append(Span(whole.start, anchor.start))
    return spans
