"""What the clock allows around the rides.

Tickets give local times and the shortlist names no zones, so all minutes here count on the traveller's wall clock.
"""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple
from zoneinfo import ZoneInfo

from core.domain.time import MIDNIGHT, ONE_DAY, Span, day_of, each_day, minute_at, to_moment
from core.domain.trip import Meal, Travel, TripRequest
from core.domain.trip_options import Mode, Ride, Sight

WALL = ZoneInfo("UTC")  # a clock without summer time
HOUR = 60
DAY = 24 * HOUR
GAP_MINUTES = 15
ASSUMED_RIDE_MINUTES = 3 * HOUR
USUAL_VISIT_MINUTES = 90
LONGEST_VISIT_MINUTES = 5 * HOUR  # what an afternoon holds


class Hours(NamedTuple):
    """Minutes from midnight."""

    opens: int
    closes: int
    minutes: int
    ideal: int

    def on(self, day: dt.date, within: Span) -> Span:
        start = midnight(day)
        return Span(max(start + self.opens, within.start), min(start + self.closes, within.end))


MEAL_HOURS: dict[Meal, Hours] = {
    "breakfast": Hours(7 * HOUR, 10 * HOUR + 30, 45, 8 * HOUR),
    "lunch": Hours(11 * HOUR + 30, 14 * HOUR + 30, 60, 12 * HOUR + 30),
    "dinner": Hours(18 * HOUR, 22 * HOUR, 75, 19 * HOUR),
}
_MARGINS: dict[Mode, tuple[int, int]] = {"flight": (90, 45), "car": (15, 15), "taxi": (15, 15)}
_STATION_MARGINS = (30, 30)
_NIGHT = Span(1 * HOUR, 5 * HOUR)


def midnight(day: dt.date) -> int:
    return minute_at(day, MIDNIGHT, WALL)


def wall_time(minute: int) -> dt.datetime:
    return to_moment(minute, WALL).replace(tzinfo=None)


@dataclass(frozen=True)
class Leg:
    ride: Ride
    origin: str
    destination: str
    day: dt.date
    span: Span

    @property
    def travel(self) -> Travel:
        return Travel(self.ride.mode, self.ride.name)

    @cached_property
    def door_to_door(self) -> Span:
        before, after = _MARGINS.get(self.ride.mode, _STATION_MARGINS)
        return Span(self.span.start - before, self.span.end + after)

    @property
    def overnight(self) -> bool:
        starts = (midnight(self.day), midnight(self.day) + DAY)
        return any(self.span.overlaps(Span(start + _NIGHT.start, start + _NIGHT.end)) for start in starts)


def leg_of(ride: Ride, origin: str, destination: str, day: dt.date, request: TripRequest) -> Leg:
    minutes = _length(ride)
    if ride.departs is not None:
        start = minute_at(day, ride.departs, WALL)
    elif ride.arrives is not None:
        start = midnight(day) + (minute_at(day, ride.arrives, WALL) - minutes) % DAY
    else:
        start = midnight(day) + _good_start(minutes, origin, destination, request)
    return Leg(ride, origin, destination, day, Span(start, start + minutes))


def _length(ride: Ride) -> int:
    if ride.departs is None or ride.arrives is None:
        return ride.minutes or ASSUMED_RIDE_MINUTES
    on_the_clock = ((ride.arrives.hour - ride.departs.hour) * HOUR + ride.arrives.minute - ride.departs.minute) % DAY
    if not ride.minutes:
        return on_the_clock or DAY
    # The time under way tells on which day it arrives. Westwards it can land before it left, by the clock.
    on_the_clock += round((ride.minutes - on_the_clock) / DAY) * DAY
    return on_the_clock if on_the_clock > 0 else ride.minutes


def _good_start(minutes: int, origin: str, destination: str, request: TripRequest) -> int:
    """For a ride without a timetable: as much of the day at the destination as possible, and in by ten at night."""
    wished = 8 * HOUR if origin == request.origin else 9 * HOUR + 30
    if destination == request.origin:
        wished = 15 * HOUR if request.nights else 20 * HOUR
    return max(_NIGHT.end, min(wished, (22 * HOUR - minutes) // 30 * 30))


class Spell(NamedTuple):
    """The part of one day that is spent in one city."""

    day: dt.date
    city: str
    span: Span
    travel_day: bool

    def allows(self, hours: Hours) -> bool:
        return hours.on(self.day, self.span).minutes >= hours.minutes


def spells(legs: Sequence[Leg]) -> Iterator[Spell]:
    for arrival, departure in pairwise(legs):
        in_town = Span(arrival.door_to_door.end, departure.door_to_door.start)
        for day in each_day(day_of(arrival.span.end, WALL), departure.day + ONE_DAY):
            yield Spell(day, arrival.destination, in_town, day in (arrival.day, departure.day))


def day_order(spell: Spell, meals: Sequence[Meal], sights: Sequence[Sight]) -> list[Meal | Sight] | None:
    """An order in which all fit, with the sights spread around lunch; None if there is none."""
    breakfast, lunch, dinner = ([meal for meal in meals if meal == name] for name in MEAL_HOURS)
    for morning in sorted(range(len(sights) + 1), key=lambda n: abs(2 * n - len(sights) + 0.5)):
        order: list[Meal | Sight] = [*breakfast, *sights[:morning], *lunch, *sights[morning:], *dinner]
        if _fits(spell, order):
            return order
    return None


def hours_of(stop: Meal | Sight) -> Hours:
    if not isinstance(stop, Sight):
        return MEAL_HOURS[stop]
    return Hours(9 * HOUR, 19 * HOUR, min(stop.minutes or USUAL_VISIT_MINUTES, LONGEST_VISIT_MINUTES), 10 * HOUR)


def _fits(spell: Spell, order: Sequence[Meal | Sight]) -> bool:
    free = spell.span
    for hours in map(hours_of, order):
        window = hours.on(spell.day, free)
        if window.minutes < hours.minutes:
            return False
        free = Span(window.start + hours.minutes + GAP_MINUTES, free.end)
    return True
