"""A parent stands for its parts: they take its area and its links, and it needs only the time that they leave."""

from collections.abc import Iterator
from dataclasses import replace

from core.assistant.plan.formulation.links import Links, Precedence
from core.domain.item import AREAS, Item
from core.domain.sense import Advisor
from core.domain.state import State


def as_planned(state: State, item: Item, advisor: Advisor) -> Item:
    """With all that it inherits. "Buy snacks" is work if it is part of something that sounds like work."""
    item = state.inherited(item)
    if (item.parent or item.project) and not item.area and item.hours not in AREAS:
        project = [state.projects[item.project].name] if item.project else []
        guesses = map(advisor, [*project, *(one.title for one in reversed(state.ancestors(item)))])
        return replace(item, area=next((one.area for one in guesses if one.area_basis != "default"), None))
    return item


def through_parts(state: State, links: Links) -> Links:
    """What comes after a parent comes after each of its parts, and so they follow whatever it follows."""
    if not state.subtasks:
        return links
    return {key: list(_links_of(state, state.items[key], links)) for key in links}


def _links_of(state: State, item: Item, links: Links) -> Iterator[Precedence]:
    for owner in (item, *state.ancestors(item)):
        for link in links.get(owner.id, ()):
            if not link.item:
                yield from [link] if owner is item or link.events else []
                continue
            parts = [part for part in state.descendants(link.item) if not (part.done or state.inherited(part).someday)]
            family = {owner.id, *(one.id for one in state.descendants(owner))} if owner is not item else {item.id}
            inside = link.item in state.ancestors(item)
            for other in [link.item] if inside else [link.item, *parts]:
                if other.id not in family:
                    yield replace(link, item=other)
