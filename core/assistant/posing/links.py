"""What "after X" and "before X" refer to: another item, meetings, or only a time of day."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from core.model.errors import InvalidInput
from core.model.item import Item
from core.model.names import best_matches, closeness
from core.model.source import Occurrence

SAME_WORDS = 3


@dataclass(frozen=True)
class Link:
    """With neither `item` nor `events`, the name is at most a time of day, such as "work" or "bed"."""

    side: Literal["after", "before"]
    name: str
    needed: bool
    item: Item | None = None
    events: Sequence[Occurrence] = ()


def names_in(item: Item) -> tuple[str, ...]:
    return (*item.after, *item.needs, *item.before)


def links_of(item: Item, items: Iterable[Item], named_events: Mapping[str, Sequence[Occurrence]]) -> list[Link]:
    sides: list[tuple[Literal["after", "before"], bool, tuple[str, ...]]]
    sides = [("after", False, item.after), ("after", True, item.needs), ("before", False, item.before)]
    others = [other for other in items if other.id != item.id and other.kind != "event"] if names_in(item) else []
    links = []
    for side, needed, names in sides:
        for name in names:
            events = named_events.get(name, ())
            match = min(
                best_matches(name, others, lambda other: other.title), key=partial(_distance, item), default=None
            )
            if match and events and closeness(name, events[0].title) > closeness(name, match.title):
                match = None
            links.append(Link(side, name, needed, match, () if match else events))
    return links


def refuse_cycles(items: Sequence[Item]) -> None:
    titles = {item.id: item.title for item in items}
    order: TopologicalSorter[str] = TopologicalSorter()
    for item in items:
        for link in links_of(item, items, {}):
            if link.item and not link.item.done and not item.done:
                order.add(*((item.id, link.item.id) if link.side == "after" else (link.item.id, item.id)))
            elif not link.item and closeness(link.name, item.title) == SAME_WORDS:
                order.add(item.id, item.id)
    try:
        order.prepare()
    except CycleError as error:
        chain = " after ".join(f'"{titles[key]}"' for key in reversed(error.args[1]))
        raise InvalidInput(f"That order is impossible: {chain}. Drop one of these links.") from None


def _distance(item: Item, other: Item) -> tuple[bool, bool, dt.date, str]:
    """Among equal names: one that is still open, then one of the same day."""
    elsewhere = other.kind == "todo" and other.date not in (None, item.date)
    return bool(other.done), elsewhere, other.created or dt.date.min, other.title
