"""Arithmetic on parts of a day, which may run past midnight."""

import datetime as dt

from core.domain.sense import ClockRange
from core.domain.time import Span, intersection

DAY = 24 * 60


def minute_of(clock: dt.time) -> int:
    return clock.hour * 60 + clock.minute


def clock_at(minute: int) -> dt.time:
    return dt.time(*divmod(minute % DAY, 60))


def span_of(clocks: ClockRange) -> Span:
    """In minutes from the midnight before its start."""
    start = minute_of(clocks.start)
    return Span(start, start + ((minute_of(clocks.end) - start) % DAY or DAY))


def common(one: ClockRange, other: ClockRange) -> ClockRange | None:
    """The longest stretch that both cover."""
    start, end = span_of(other)
    shared = intersection([span_of(one)], [Span(start + shift, end + shift) for shift in (-DAY, 0, DAY)])
    return ClockRange(*map(clock_at, max(shared, key=lambda span: span.minutes))) if shared else None


def holds(clocks: ClockRange, minute: int) -> bool:
    span = span_of(clocks)
    return (minute - span.start) % DAY <= span.minutes
