"""Reads a request into its fields, and asks for those that a trip cannot do without."""

import datetime as dt
import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.text import listed
from core.domain.trip import TripRequest
from core.domain.trip_options import Shortlist
from core.language.trips.budget import take_budget
from core.language.trips.city_count import take_city_count
from core.language.trips.dates import take_dates
from core.language.trips.length import stays_in
from core.language.trips.named_days import with_feasts_as_dates
from core.language.trips.people import count_named_companions, count_people
from core.language.trips.places import choose_places, take_mentions
from core.language.trips.wishes import names_a_wish, read_wishes
from core.language.trips.words import Remaining, plain_words, tidy

MAX_REQUEST_LENGTH = 3000
MAX_UNUSED = 3
_DEMANDS = r"n't\b|\b(?:no|not|never|cannot|without|avoid|must|needs?|requires?|essential|important|only)\b"
_READ_OR_IDLE = (
    r"\d|day\b|week|night|tomorrow|\b(?:trip|plan|itinerary|help|budget|money|restrictions?|preferences?"
    r"|requirements?|mind|matter)\b"
)
EXAMPLE = "from Berlin to Prague, 14 to 16 May, two people, €900"


@dataclass(frozen=True)
class Reading:
    fields: dict[str, Any]  # of a `TripRequest`; only what was said
    notes: tuple[str, ...] = ()

    @property
    def missing(self) -> list[str]:
        has = self.fields.__contains__
        gaps = {
            "the origin (where you start from)": not has("origin"),
            "the destination (where you want to go)": not has("destinations") and not has("region"),
            "the dates": not has("first") and not has("last"),
            "the date you leave": not has("first") and has("last"),
            "the date you return, or the number of days": has("first") and not has("last"),
        }
        return [gap for gap, is_open in gaps.items() if is_open]

    def request(self) -> TripRequest:
        if self.missing:
            raise InvalidInput(f'The request is missing {listed(self.missing)}. Say it like "{EXAMPLE}".')
        return TripRequest(**self.fields)

    @property
    def assumptions(self) -> list[str]:
        unsaid = {
            "people": "The request names no number of people, so I assume one traveller.",
            "budget": "The request names no budget, so I set no limit.",
        }
        return [*self.notes, *(note for field, note in unsaid.items() if field not in self.fields)]


def read_request(words: str, shortlist: Shortlist, today: dt.date) -> Reading:
    if len(words) > MAX_REQUEST_LENGTH:
        raise InvalidInput(f"A trip request can have at most {MAX_REQUEST_LENGTH} characters. Shorten it.")
    reading = _read(words := tidy(words), shortlist, today)
    unused = islice(_unused(words, shortlist), MAX_UNUSED)
    notes = [f'I took nothing from "{sentence}" Say it another way if it matters.' for sentence in unused]
    return Reading(reading.fields, (*reading.notes, *notes))


def _unused(words: str, shortlist: Shortlist) -> Iterator[str]:
    """The sentences that demand something, but have no number, place or wish in them."""
    for sentence in re.findall(r"[^.!?;\s][^.!?;]*[.!?]?", words):
        plain = plain_words(sentence)
        if re.search(_DEMANDS, plain) and not re.search(_READ_OR_IDLE, plain):
            names_a_place = take_mentions(Remaining(sentence), shortlist)
            if not (names_a_place or names_a_wish(plain, _cuisines(shortlist)) or count_people(plain, 0)):
                yield sentence if sentence[-1] in ".!?" else f"{sentence}."


def _cuisines(shortlist: Shortlist) -> list[str]:
    return list(dict.fromkeys(cuisine for restaurant in shortlist.restaurants for cuisine in restaurant.cuisines))


def _read(words: str, shortlist: Shortlist, today: dt.date) -> Reading:
    text = Remaining(words)
    mentions = take_mentions(text, shortlist)
    companions = count_named_companions(text.text)
    text = Remaining(with_feasts_as_dates(plain_words(text.text), today))
    cities = choose_places(words, mentions, shortlist, None).cities
    stays = stays_in(words, [m for m in mentions if m.name in cities]) if cities[1:] else {}
    nights = sum(stays.values()) if stays and len(stays) == len(cities) else None
    dates = take_dates(text, today, {ride.date for ride in shortlist.rides if ride.date}, nights)
    city_count = take_city_count(text)
    places = choose_places(words, mentions, shortlist, city_count)
    budget = take_budget(text)
    people = count_people(text.text, companions)
    several = city_count and city_count > len(places.cities)
    fields: dict[str, Any] = {
        "origin": places.origin,
        "destinations": places.cities,
        "region": places.region or ("the shortlist's cities" if several and places.origin else ""),
        "city_count": city_count if several else None,
        "stays": tuple(stays.items()),
        "first": dates.first,
        "last": dates.last,
        "people": people,
        **read_wishes(text.text, _cuisines(shortlist))._asdict(),
    }
    if budget:
        days = (dates.last - dates.first).days + 1 if budget.each_day and dates.first and dates.last else 1
        fields["budget"] = budget.amount * days * (math.ceil((people or 1) / budget.sharing) if budget.sharing else 1)
        fields["currency"] = budget.currency
    said = {name: value for name, value in fields.items() if value not in (None, "", ())}
    return Reading(said, (dates.note,) if dates.note else ())
