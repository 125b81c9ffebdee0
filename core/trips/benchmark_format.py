"""A plan in TravelPlanner's format, which the command line prints and the baselines write."""

import re
from collections.abc import Mapping, Sequence

from core.domain.trip import MEALS, Place, Travel, TripDay
from core.domain.trip_options import Mode

NOTHING = "-"
DRIVE, TAXI = "Self-driving", "Taxi"  # the names that TravelPlanner's rides by road have
_LABELS: dict[Mode, str] = {
    "flight": "Flight Number",
    "car": DRIVE,
    "taxi": TAXI,
    "train": "Train",
    "bus": "Bus",
    "ferry": "Ferry",
    "other": "Ride",
}


def write_plan(days: Sequence[TripDay]) -> list[dict[str, object]]:
    return [_write_day(number, day) for number, day in enumerate(days, 1)]


def travel_text(travel: Travel) -> str:
    label = _LABELS[travel.mode]
    return label if travel.name == label else f"{label}: {travel.name}"


def _write_day(number: int, day: TripDay) -> dict[str, object]:
    rides = [f"{travel_text(travel)}, from {origin} to {destination}" for travel, origin, destination in day.rides]
    meals = {meal: _place_text(day.meals.get(meal)) for meal in MEALS}
    return {
        "days": number,
        "current_city": day.city if day.origin == day.city else f"from {day.origin} to {day.city}",
        "transportation": "; ".join(rides) or NOTHING,
        "breakfast": meals["breakfast"],
        # A semicolon ends a sight, so a name stops at its first one.
        "attraction": "".join(f"{name.partition(';')[0]}, {city};" for name, city in day.sights) or NOTHING,
        "lunch": meals["lunch"],
        "dinner": meals["dinner"],
        "accommodation": _place_text(day.lodging),
    }


def _place_text(place: Place | None) -> str:
    return f"{place.name}, {place.city}" if place else NOTHING


def read_day(row: Mapping[str, str]) -> TripDay:
    """Takes whatever a model wrote; the verifier finds what is wrong with it."""
    cells = {key: text.strip() for key, text in row.items() if text.strip() not in ("", NOTHING)}
    where = cells.get("current_city", "")
    hop = re.fullmatch(r"from (.+) to (.+)", where, re.IGNORECASE)
    origin, city = hop.groups() if hop else (where, where)
    there, _, back = cells.get("transportation", "").partition(f" to {city}; ")
    return TripDay(
        origin=origin,
        city=city,
        travel=_read_travel(there) if there else None,
        back=_read_travel(back) if back.endswith(f" to {origin}") else None,
        meals={meal: _read_place(cells[meal]) for meal in MEALS if meal in cells},
        sights=tuple(_read_place(sight) for sight in cells.get("attraction", "").split(";") if sight.strip()),
        lodging=_read_place(cells["accommodation"]) if "accommodation" in cells else None,
    )


def _read_place(text: str) -> Place:
    name, comma, city = text.rpartition(",")
    return Place(name.strip(), city.strip()) if comma else Place(text.strip(), "")


def _read_travel(text: str) -> Travel:
    label, _, name = text.partition(", from ")[0].partition(":")
    for mode, known in _LABELS.items():
        if known.casefold() in label.casefold():
            return Travel(mode, name.strip() or known)
    return Travel("other", text)
