"""The model as the manager's second reader. It only fills gaps, and only with what the request's words bear out."""

import datetime as dt
from contextlib import suppress
from typing import Any

from pydantic import BaseModel

from core.domain.errors import ModelError
from core.language.prompts import opening, shown
from core.language.trips.request import StatedTrip, numbers_in
from core.ports import LanguageModel, Message


class Essentials(BaseModel):
    origin: str
    destination: str
    first_day: str
    last_day: str


def fill_gaps(reading: StatedTrip, words: str, today: dt.date, model: LanguageModel) -> StatedTrip:
    asked = Message("user", f"Today is {today}. {' '.join(map(shown, words.split()))}")
    try:
        reply = model.structured([*opening("trip-manager"), asked], Essentials, 80)
    except ModelError:
        return reading
    found: dict[str, Any] = {}
    if reply.origin and reply.origin.casefold() in words.casefold():
        found["origin"] = reply.origin
    if reply.destination and reply.destination.casefold() in words.casefold() and "region" not in reading.fields:
        found["destinations"] = (reply.destination,)
    numbers = numbers_in(words)
    for field, written in (("first", reply.first_day), ("last", reply.last_day)):
        with suppress(ValueError):
            if (day := dt.date.fromisoformat(written)).day in numbers:
                found[field] = day
    return StatedTrip(found | reading.fields, reading.notes)
