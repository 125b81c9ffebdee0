"""Gives a verified plan its clock times. The day planner sets them, around the real departures and arrivals."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from core.domain.problem import Fixed, Problem, Task
from core.domain.sense import Guess
from core.domain.text import listed
from core.domain.time import Span, day_text, length_text
from core.domain.trip import Meal, Part, TripDay, TripEvent
from core.domain.trip_options import Restaurant, Sight
from core.domain.watch import Watch
from core.planning.engines import run_engine
from core.trips.benchmark_format import travel_text
from core.trips.clock import DAY, GAP_MINUTES, HOUR, WALL, Leg, Spell, day_order, hours_of, midnight, spells, wall_time
from core.trips.prices import Prices

_AFTER_LUNCH = 14 * HOUR + 15
_CHECK_IN, _CHECK_OUT = 15 * HOUR, 11 * HOUR


def timed(days: Sequence[TripDay], prices: Prices, watch: Watch) -> tuple[list[TripEvent], list[str]]:
    """The entries in order, and warnings."""
    legs, by_date = prices.legs(days), dict(zip(prices.request.dates, days, strict=True))
    calls = dict(call for spell in spells(legs) for call in _calls(spell, by_date[spell.day], prices))
    problem = Problem(
        zone=WALL,
        horizon=Span(midnight(legs[0].day), midnight(legs[-1].day) + DAY),
        fixed=tuple(Fixed(id=f"ride to {leg.destination}", title=leg.ride.name, span=leg.span) for leg in legs),
        tasks=tuple(calls),
        gap_minutes=GAP_MINUTES,
    )
    spans = run_engine("hybrid", problem, _no_advice, None, watch).spans
    entries = [_ride_entry(leg, prices) for leg in legs]
    for task, venue in calls.items():
        part: Part = "attractions" if isinstance(venue, Sight) else "meals"
        entries += [_entry(part, task.title, venue.city, span, prices.cost(venue)) for span in spans.get(task.id, ())]
    warnings = [warning for leg in legs for warning in _ride_warnings(leg)]
    if untimed := sum(len(day.meals) + len(day.sights) for day in days) - len(entries) + len(legs):
        warnings.append(f"The rides leave no time for {untimed} of the plan's meals and sights, so they have no slot.")
    if open_times := [f"to {leg.destination}" for leg in legs if leg.ride.departs is None and leg.ride.minutes is None]:
        warnings.append(f"The shortlist gives no times for the ride {listed(open_times)}, so I assumed them.")
    return sorted([*entries, *_stays(days, legs, prices)], key=lambda entry: entry.start), warnings


def _no_advice(title: str) -> Guess:
    """Every task brings its own length and hours. A sight that is called "Breakfast Point" is no breakfast."""
    return Guess(minutes=HOUR, least_minutes=1, most_minutes=DAY)


def _calls(spell: Spell, day: TripDay, prices: Prices) -> Iterator[tuple[Task, Restaurant | Sight]]:
    meals = {meal: prices.restaurants[place] for meal, place in day.meals.items() if place.city == spell.city}
    sights = [prices.sights[place] for place in day.sights if place.city == spell.city]
    order: list[Meal | Sight] | None = day_order(spell, list(meals), sights)
    before: tuple[str, ...] = ()
    ideal = 0
    for number, stop in enumerate([*meals, *sights] if order is None else order):
        hours = hours_of(stop)
        if not spell.allows(hours):
            continue
        venue = stop if isinstance(stop, Sight) else meals[stop]
        ideal = max(hours.ideal, ideal) if isinstance(stop, Sight) else hours.ideal
        task = Task(
            id=f"{spell.day} {spell.city} {number}",
            title=stop.name if isinstance(stop, Sight) else f"{stop.capitalize()} at {venue.name}",
            kind="habit",  # not work, which the planner would hurry and spread out
            min_minutes=hours.minutes,
            max_minutes=hours.minutes,
            windows=(hours.on(spell.day, spell.span),),
            after=before if order else (),
            ideal_starts=(midnight(spell.day) + ideal,),
        )
        yield task, venue
        before = (task.id,)
        ideal = _AFTER_LUNCH if stop == "lunch" else ideal + hours.minutes + 2 * GAP_MINUTES


def _entry(part: Part, title: str, city: str, span: Span, cost: Decimal) -> TripEvent:
    start, end = map(wall_time, span)
    return TripEvent(part=part, title=" ".join(title.split())[:300], city=city, start=start, end=end, cost=cost)


def _ride_entry(leg: Leg, prices: Prices) -> TripEvent:
    name = travel_text(leg.travel).replace("Flight Number:", "Flight")
    if leg.ride.mode in leg.ride.name.lower() or leg.ride.mode == "other":
        name = leg.ride.name
    title = name if leg.destination in name else f"{name}, {leg.origin} to {leg.destination}"
    return _entry("transport", title, leg.origin, leg.span, prices.cost(leg.ride))


def _stays(days: Sequence[TripDay], legs: Sequence[Leg], prices: Prices) -> Iterator[TripEvent]:
    arrivals = {leg.day: leg.door_to_door.end for leg in legs}
    nights = list(zip(prices.request.dates, (day.lodging for day in days), strict=True))
    for place in dict.fromkeys(place for _, place in nights if place):
        dates = [date for date, there in nights if there == place]
        start = min(max(midnight(dates[0]) + _CHECK_IN, arrivals.get(dates[0], 0)), midnight(dates[0]) + DAY - 1)
        end, cost = midnight(dates[-1]) + DAY + _CHECK_OUT, prices.cost(prices.lodgings[place]) * len(dates)
        yield _entry("lodging", f"Stay at {place.name}", place.city, Span(start, end), cost)


def _ride_warnings(leg: Leg) -> Iterator[str]:
    start, end = map(wall_time, leg.span)
    ride = f"The ride from {leg.origin} to {leg.destination}"
    if leg.overnight or end.date() > start.date():
        how = "through" if leg.overnight else "late into"
        yield f"{ride} runs {how} the night: {day_text(start)} {start:%H:%M} to {day_text(end)} {end:%H:%M}."
    elif leg.ride.mode == "car" and leg.span.minutes > 10 * HOUR:
        yield f"{ride} is {length_text(leg.span.minutes)} of driving, without breaks."
