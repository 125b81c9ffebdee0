"""Arithmetic on parts of a day, which may run past midnight."""

from core.domain.sense import ClockRange
from core.domain.time import DAY_MINUTES, Span, clock_at, intersection, minute_of, minutes_between


def span_of(clocks: ClockRange) -> Span:
    """In minutes from the midnight before its start."""
    start = minute_of(clocks.start)
    return Span(start, start + (minutes_between(*clocks) or DAY_MINUTES))


def common(one: ClockRange, other: ClockRange) -> ClockRange | None:
    """The longest stretch that both cover."""
    start, end = span_of(other)
    nearby = [Span(start + shift, end + shift) for shift in (-DAY_MINUTES, 0, DAY_MINUTES)]
    shared = intersection([span_of(one)], nearby)
    return ClockRange(*map(clock_at, max(shared, key=lambda span: span.minutes))) if shared else None


def holds(clocks: ClockRange, minute: int) -> bool:
    span = span_of(clocks)
    return (minute - span.start) % DAY_MINUTES <= span.minutes
