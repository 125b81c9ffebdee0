"""Clock times as people say them, often without am or pm."""

import datetime as dt
from typing import Literal, NamedTuple

from core.domain.errors import InvalidInput
from core.domain.time import DAY_MINUTES, clock_at, minutes_between

Half = Literal["am", "pm", "night"]
LONGEST_OVERNIGHT = 16 * 60
LONGEST_GUESSED = 10 * 60 + 30


class Clock(NamedTuple):
    hour: int
    minute: int = 0  # negative for "ten to five"
    half: Half | None = None
    full: bool = False  # on the 24-hour clock, as in 06:30

    @property
    def is_open(self) -> bool:
        """It could be in either half of the day."""
        return self.half is None and not self.full and 1 <= self.hour <= 12

    @property
    def exists(self) -> bool:
        return self.hour <= (12 if self.half == "am" else 24) and self.minute < 60

    def within(self, half: Half | None) -> "Clock":
        return self._replace(half=half) if self.is_open else self

    def as_written(self) -> dt.time:
        """An open hour is taken to be on the 24-hour clock."""
        return self.time(first_morning_hour=1)

    def time(self, first_morning_hour: int = 7) -> dt.time:
        """An open hour before `first_morning_hour` is taken to be after noon."""
        if not self.exists:
            raise InvalidInput(f"There is no time {self.hour}:{abs(self.minute):02}{self.half or ''}. Check the time.")
        half, hour = self.half, self.hour
        if self.is_open:
            half = "am" if first_morning_hour <= hour < 12 else "pm"
        if half == "night":
            half = "pm" if 5 <= hour < 12 else "am"
        if half and 0 < hour <= 12:
            hour = hour % 12 + 12 * (half == "pm")
        elif half == "pm" and hour == 0:
            hour = 12
        return clock_at(hour * 60 + self.minute)


NOON = Clock(12, full=True)
MIDNIGHT = Clock(24, full=True)


def clock_range(start: Clock, end: Clock, half: Half | None = None) -> tuple[dt.time, dt.time]:
    """An open end takes the half of the day that makes the range shortest."""
    if any(clock.full or (clock.half is None and clock.hour > 12) for clock in (start, end)) and not {
        NOON,
        MIDNIGHT,
    } & {start, end}:
        start, end = (clock._replace(full=clock.full or clock.hour >= 10) for clock in (start, end))  # 15:00-10:00
    starts = [start.within(half).time()]
    if start.is_open and end.half is None and 12 < end.hour < 24 and start.hour > 4 and not half:  # 7-19:30
        starts = [start.as_written()]
    elif start.is_open and not end.is_open:
        starts = [start.within(side).time() for side in ("am", "pm")]
    ends = [end.within(side).time() for side in ("am", "pm")]
    first, last = min(((a, b) for a in starts for b in ends), key=lambda pair: minutes_between(*pair) or DAY_MINUTES)
    minutes = minutes_between(first, last) or DAY_MINUTES
    runs_back = end.is_open and start.hour < 18 and start.hour % 12 >= end.hour % 12  # "19:30-7:30" is a night
    if runs_back and minutes > LONGEST_GUESSED:  # "from 5 to 4" is a slip
        last, minutes = last.replace(hour=(last.hour + 12) % 24), DAY_MINUTES
    if last <= first and minutes > LONGEST_OVERNIGHT:
        raise InvalidInput(f"The end, {last:%H:%M}, is not after the start, {first:%H:%M}. Check the times.")
    return first, last
