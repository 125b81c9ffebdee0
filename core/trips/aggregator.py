"""Merges the agents' parts into the days of a trip."""

from core.domain.trip import MEALS, Place, TripDay, TripRequest
from core.trips.protocol import Draft


def merge(request: TripRequest, draft: Draft) -> tuple[TripDay, ...]:
    beds = {stay.city: Place(stay.name, stay.city) for stay in draft.lodgings}
    days, here = [], request.origin
    for date in request.dates:
        legs = [leg for leg in draft.legs if leg.day == date]
        city = legs[0].destination if legs else here
        meals = {s.meal: Place(s.restaurant.name, s.spell.city) for s in draft.sittings if s.spell.day == date}
        days.append(
            TripDay(
                origin=here,
                city=city,
                travel=legs[0].travel if legs else None,
                back=legs[1].travel if legs[1:] else None,
                meals={meal: meals[meal] for meal in MEALS if meal in meals},
                sights=tuple(Place(v.sight.name, v.spell.city) for v in draft.visits if v.spell.day == date),
                lodging=beds.get(city),
            )
        )
        here = city
    return tuple(days)
