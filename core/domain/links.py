"""Which item a name in `after`, `before` or `needs` stands for. Once that is clear, the link is kept by id."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from core.domain.item import Item, Link
from core.domain.names import SAME_WORDS, best_matches, closeness


def linked_item(item: Item, name: str, items: Mapping[str, Item]) -> Item | None:
    """The one that the name is tied to. When that is done or gone, an open item of exactly this name succeeds it."""
    other = items.get(item.link_of(name) or "")
    if other and not other.done:
        return other
    heirs = [one for one in candidates(item, name, items) if not one.done and closeness(name, one.title) == SAME_WORDS]
    return heirs[0] if len(heirs) == 1 else other


def candidates(item: Item, name: str, items: Mapping[str, Item], events: bool = False) -> list[Item]:
    """The items that match the name best."""
    others = (one for one in items.values() if one.id != item.id and (events or one.kind != "event"))
    others = (one for one in others if name != item.each or one.kind == "habit")
    return [one for one in best_matches(name, others, lambda one: one.title) if not _mentions(one, name)]


def with_links(item: Item, items: Mapping[str, Item], meetings: Callable[[str], Iterable[str]]) -> Item:
    """With a link for each of its names that means one item. `meetings` gives the imported titles like a name."""
    links = []
    for name in dict.fromkeys(item.names):
        other = linked_item(item, name, items) if item.link_of(name) else _sole_meaning(item, name, items, meetings)
        if key := other.id if other else item.link_of(name):
            links.append(Link(name, key))
    return item if tuple(links) == item.links else replace(item, links=tuple(links))


def needing(item: Item, other: Item) -> Item:
    """It waits for that very item, even if it waits for a namesake too."""
    name = f"{other.title} ({len(item.needs) + 1})" if other.title in item.names else other.title
    return replace(item, needs=(*item.needs, name), links=(*item.links, Link(name, other.id)))


def _sole_meaning(
    item: Item, name: str, items: Mapping[str, Item], meetings: Callable[[str], Iterable[str]]
) -> Item | None:
    found = candidates(item, name, items, events=True)
    found = [one for one in found if not one.done]
    if len(found) != 1:
        return None
    other, close = found[0], closeness(name, found[0].title)
    if other.kind != "event":
        return other if close == SAME_WORDS or all(closeness(name, one) <= close for one in meetings(name)) else None
    # A habit follows every event of that name, and a ToDo one that was still to come when it was written.
    coming = item.kind == "todo" and other.date and item.created and (other.until or other.date) >= item.created
    return other if coming and all(closeness(name, one) < close for one in meetings(name)) else None


def _mentions(item: Item, name: str) -> bool:
    """In "slides for the review, before the review", the review is something else than this item."""
    return closeness(name, item.title) < SAME_WORDS and any(closeness(name, own) == SAME_WORDS for own in item.names)
