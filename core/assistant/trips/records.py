"""What an applied trip stores. Its all-day event heads it: the ids of its other events and rules begin with that id."""

import datetime as dt

from core.domain.item import Item
from core.domain.rule import KeepFree
from core.domain.state import State

_PREFIX = "trip-"


def trip_id(first: dt.date) -> str:
    return f"{_PREFIX}{first}"


def heads_a_trip(item: Item) -> bool:
    return item.id == item.group and item.id.startswith(_PREFIX)


def trip_records(state: State, head: str) -> list[Item | KeepFree]:
    records: list[Item | KeepFree] = [*state.items.values(), *state.rules_of(KeepFree)]
    return [record for record in records if record.id.startswith(head)]
