"""Requests in the short form of the labels in paraphrases.txt. Days are those of March 2027."""

import dataclasses
import datetime as dt

from core.assistant.chat.titles import called
from core.domain.item import Item
from core.domain.sense import ClockRange
from core.language.requests.reader import hear
from core.language.requests.values import Add, CanFit, Days, Reschedule, Target
from tests.support.sentences import NOW

TITLES = (
    *("gym session", "run", "yoga", "독서", "読書", "emails", "deep work", "laundry", "tax forms", "groceries"),
    *("post office", "write the report", "thesis", "tidy the garage", "dentist", "client call", "design review"),
    *("water the plants", "pay rent", "renew passport", "prepare slides"),
)
ITEMS = [Item(title=title) for title in TITLES]


class Titles:
    def known(self, target, finished=False):
        return bool(called(target.name, ITEMS)) if target.name else bool(target.clock)

    def is_title(self, target):
        return target.name in TITLES

    def is_person(self, target):
        return False


def heard(text):
    result = hear(text, NOW, Titles())
    return " + ".join(map(_request, result.requests)) if result.requests and result.known else "nothing"


def _request(request):
    name = type(request).__name__
    if isinstance(request, Add | CanFit):
        return f"{name} " + ", ".join(item.title for item in getattr(request, "items", None) or [request.item])
    said = {
        field.name: getattr(request, field.name)
        for field in dataclasses.fields(request)
        if getattr(request, field.name) != field.default and field.name != "either_half"
    }
    head = f"{name} {_short(said.pop('target'))}" if "target" in said else name
    return "; ".join([head, *(f"{key}={_short(value)}" for key, value in said.items())])


def _short(value):
    if isinstance(value, Target):
        return "@".join([value.name, *map(_short, filter(None, (value.day, value.clock)))])
    if isinstance(value, Reschedule):
        return f"({_request(value)})"
    if isinstance(value, Days):
        return "-".join(dict.fromkeys(map(_short, (value.first, value.last))))
    if isinstance(value, tuple):
        return ("-" if isinstance(value, ClockRange) else ",").join(map(_short, value))
    if isinstance(value, dt.date | dt.time):
        return f"{value:%d}" if isinstance(value, dt.date) else f"{value:%H:%M}"
    return str(value)
