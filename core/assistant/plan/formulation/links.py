"""What "after X" and "before X" refer to: another item, meetings, or only a time of day."""

import datetime as dt
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from graphlib import CycleError, TopologicalSorter
from typing import Literal

from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import SAME_WORDS, best_matches, closeness
from core.domain.source import Occurrence

EventsCalled = Callable[[str], Sequence[Occurrence]]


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


def links_of(item: Item, items: Iterable[Item], events_called: EventsCalled) -> list[Link]:
    sides: list[tuple[Literal["after", "before"], bool, tuple[str, ...]]]
    sides = [("after", False, item.after), ("after", True, item.needs), ("before", False, item.before)]
    others = [other for other in items if other.id != item.id and other.kind != "event"] if names_in(item) else []
    links = []
    for side, needed, names in sides:
        for name in names:
            events = events_called(name)
            matches = [one for one in best_matches(name, others, lambda one: one.title) if not _mentions(one, name)]
            match = min(matches, key=partial(_distance, item), default=None)
            if match and events and closeness(name, events[0].title) > closeness(name, match.title):
                match = None
            links.append(Link(side, name, needed, match, () if match else events))
    return links


def without_circles(links: Mapping[str, Sequence[Link]]) -> tuple[dict[str, list[Link]], list[list[str]]]:
    """The links by item id, less one of each circle, and the circles, in which each id comes after the next."""
    kept, circles = {key: list(own) for key, own in links.items()}, []
    while circle := _circle(kept):
        circles.append(circle)
        for key in circle[:2]:
            kept[key] = [link for link in kept.get(key, ()) if _later_and_earlier(key, link) != tuple(circle[:2])]
    return kept, circles


def refuse_circle(item: Item, items: Mapping[str, Item], events_called: EventsCalled) -> None:
    """Only one through `item`: a circle elsewhere is no reason to refuse it."""

    def circle(lookup: EventsCalled) -> list[str] | None:
        links = {one.id: links_of(one, items.values(), lookup) for one in items.values() if not one.done}
        unknown = [link.name for link in links.get(item.id, ()) if not link.item and not link.events]
        if any(closeness(name, item.title) == SAME_WORDS for name in unknown):
            return [item.id, item.id]
        return next((keys for keys in without_circles(links)[1] if item.id in keys), None)

    # Meetings are slow to look up, and can only take a link away from an item.
    if circle(lambda name: ()) and (keys := circle(events_called)):
        raise InvalidInput(f"That order is impossible: {circle_text(keys, items)}. Drop one of these links.")


def circle_text(keys: Sequence[str], items: Mapping[str, Item]) -> str:
    return " after ".join(f'"{items[key].title}"' for key in keys)


def _circle(links: Mapping[str, Sequence[Link]]) -> list[str]:
    order: TopologicalSorter[str] = TopologicalSorter()
    for key, own in links.items():
        for pair in filter(None, (_later_and_earlier(key, link) for link in own)):
            order.add(*pair)
    try:
        order.prepare()
    except CycleError as error:
        return list(reversed(error.args[1]))
    return []


def _later_and_earlier(key: str, link: Link) -> tuple[str, str] | None:
    if not link.item or link.item.done:
        return None
    return (key, link.item.id) if link.side == "after" else (link.item.id, key)


def _mentions(item: Item, name: str) -> bool:
    """In "slides for the review, before the review", the review is something else than this item."""
    return closeness(name, item.title) < SAME_WORDS and any(
        closeness(name, own) == SAME_WORDS for own in names_in(item)
    )


def _distance(item: Item, other: Item) -> tuple[bool, bool, dt.date, str]:
    """Among equal names: one that is still open, then one of the same day."""
    elsewhere = other.kind == "todo" and other.date not in (None, item.date)
    return bool(other.done), elsewhere, other.created or dt.date.min, other.title
