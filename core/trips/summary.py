"""The requirements in words, so that a misreading shows."""

from core.domain.text import counted, listed
from core.domain.time import day_text
from core.domain.trip import ROOM_NAMES, TripRequest
from core.domain.trip_options import MODE_NAMES


def summary(request: TripRequest) -> str:
    where = f"{request.stops} of the shortlist's cities, for {request.region}" if request.region else request.where
    leaving = f"{day_text(request.first)} to " if request.nights else "for the day on "
    parts = [
        f"From {request.origin} to {where}, {leaving}{day_text(request.last)} {request.last.year}",
        listed([f"{counted(nights, 'night')} in {city}" for city, nights in request.stays]),
        counted(request.people, "traveller"),
        "no budget" if request.budget is None else f"at most {request.money(request.budget)}",
        ROOM_NAMES[request.room] if request.room else "",
        f"{listed(request.must_allow)} allowed" if request.must_allow else "",
        f"{listed(request.cuisines)} food" if request.cuisines else "",
        *(f"no {cuisine} food" for cuisine in request.avoided_cuisines),
        *_means_of_travel(request),
    ]
    return f"{'; '.join(filter(None, parts))}."


def _means_of_travel(request: TripRequest) -> list[str]:
    allowed = [name for mode, name in MODE_NAMES.items() if mode not in (*request.refused, "other")]
    if 0 < len(allowed) < len(request.refused):
        return [f"only {listed(allowed)}"]
    refused = [f"no {MODE_NAMES[mode]}" for mode in request.refused]
    return refused + [f"{MODE_NAMES[mode]} preferred" for mode in request.preferred]
