"""Reads a request into its fields, and asks for those that a trip cannot do without."""

import datetime as dt
from dataclasses import dataclass
from functools import cache
from typing import Any

from core.domain.errors import InvalidInput
from core.domain.text import listed
from core.domain.trip import TripRequest
from core.domain.trip_options import Shortlist
from core.language.engine.parser import Grammar, Table
from core.language.engine.passage import Passage
from core.language.engine.wording import wording
from core.language.trips import budget, dates, people, places
from core.language.trips.wishes import mark_wishes, read_wishes
from core.language.trips.words import passage
from core.language.values import money
from core.language.values.languages import ENGLISH_TABLES

MAX_REQUEST_LENGTH = 3000
MAX_UNUSED = 3
EXAMPLE = "from Berlin to Prague, 14 to 16 May, two people, €900"


@dataclass(frozen=True)
class StatedTrip:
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


def tables() -> list[Table]:
    own = (part.TABLE for part in (money, budget, dates, people, places))
    return [*ENGLISH_TABLES, *own, {"MARK": {"TOKEN": lambda token: token.value}}, *wording("trips", "english")]


@cache
def _grammar() -> Grammar:
    return Grammar(*tables())


def numbers_in(words: str) -> set[int]:
    return {found.value for found in passage(_grammar(), words).find("NUMBER", "ORDINAL")}


def read_request(words: str, shortlist: Shortlist, today: dt.date) -> StatedTrip:
    """In stages: known places; dates, lengths and money; other places; then people and wishes."""
    if len(words) > MAX_REQUEST_LENGTH:
        raise InvalidInput(f"A trip request can have at most {MAX_REQUEST_LENGTH} characters. Shorten it.")
    unmarked = places.mark_known(passage(_grammar(), words), shortlist)
    where, text = places.read_places(unmarked.marked(unmarked.find(*dates.MARKS, "CITIES", "MONEY")), shortlist)
    stays = places.read_stays(text, where.destinations)
    nights = sum(stays.values()) if len(stays) == len(where.destinations) else 0
    first, last, note = dates.read_dates(text, unmarked, today, {r.date for r in shortlist.rides if r.date}, nights)
    heads = people.count_people(text)
    wishes = mark_wishes(text, shortlist)
    fields = where._asdict() | {"stays": tuple(stays.items()), "first": first, "last": last, "people": heads}
    fields |= budget.read_budget(text, heads or 1, (last - first).days + 1 if first and last else 1)
    said = {name: value for name, value in (fields | read_wishes(wishes)).items() if value not in (None, "", ())}
    unused = [sentence.typed for sentence in wishes.split("sentence_end") if _is_unused(sentence)][:MAX_UNUSED]
    notes = [note, *(f'I took nothing from "{sentence}." Say it another way if it matters.' for sentence in unused)]
    return StatedTrip(said, tuple(filter(None, notes)))


def _is_unused(sentence: Passage) -> bool:
    """Whether it demands something, but has no number, place or wish in it."""
    return sentence.has("demand") and not sentence.has("read_or_idle") and not people.count_people(sentence)
