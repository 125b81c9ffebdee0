"""Links as times. Meetings and named hours give firm limits; another item gives only a likely time."""

import datetime as dt
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from core.assistant.plan.formulation.lengths import lengths_of
from core.assistant.plan.formulation.links import Precedence
from core.assistant.plan.formulation.situation import Situation
from core.assistant.plan.formulation.windows import Windows
from core.domain.item import Item
from core.domain.time import ALWAYS, ONE_DAY, Span, day_of, day_span, intersection, minute_at

NIGHT_MINUTES = 4 * 60  # "after the party" may run past midnight


class Limits(NamedTuple):
    firm: list[Span]
    likely: list[Span]
    ready: int  # the end of the last event that a ToDo follows
    deadline: int | None  # the start of the first that it precedes


def limits_of(
    situation: Situation, windows: Windows, item: Item, links: Sequence[Precedence], days: Sequence[dt.date]
) -> Limits:
    firm, likely, ready, deadlines = [ALWAYS], [ALWAYS], ALWAYS.start, []
    for link in links:
        if link.events:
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


def is_understood(situation: Situation, link: Precedence) -> bool:
    if link.item or link.events or _hours_called(situation, link.name):
        return True
    guess = situation.advisor(link.name)
    return guess.ideal_start is not None and guess.window is not None


def _hours_called(situation: Situation, name: str) -> str | None:
    return next((hours for hours in situation.state.settings.hours if hours.casefold() == name.casefold()), None)


def _around_events(situation: Situation, item: Item, link: Precedence, days: Sequence[dt.date]) -> list[Span]:
    spans = [event.span(situation.zone) for event in link.events]
    by_day: dict[dt.date, list[Span]] = defaultdict(list)
    for span in spans:
        by_day[day_of(span.start, situation.zone)].append(span)
    daily = {day: Span(own[0].start, max(span.end for span in own)) for day, own in by_day.items()}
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
