"""A parent stands for its parts: they take its area and its links, and it needs only the time that they leave."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from core.assistant.plan.formulation.links import Links, Precedence
from core.domain.item import AREAS, Area, Item
from core.domain.sense import Advisor
from core.domain.state import State
from core.language.sense.areas import area_for, lean_of, sign

_NAME_VOTES = 2.5


def as_planned(state: State, item: Item, advisor: Advisor) -> Item:
    """With all that it inherits. "Buy snacks" is work if it is part of something that sounds like work."""
    item = state.inherited(item)
    if (item.parent or item.project) and not item.area and item.hours not in AREAS:
        guesses = (advisor(one.title) for one in reversed(state.ancestors(item)))
        area = _area_of_project(state, item.project, advisor) if item.project else None
        return replace(item, area=area or next((one.area for one in guesses if one.area_basis != "default"), None))
    return item


def _area_of_project(state: State, project: str, advisor: Advisor) -> Area | None:
    """One word says little, so its items vote too, unless the user has corrected that name."""
    named = advisor(state.projects[project].name)
    if named.area_basis == "memory":
        return named.area
    votes = _votes(state.titles_by_project[project]) + _NAME_VOTES * sign(named.area) * (named.area_basis != "default")
    return area_for(votes) if votes else None


@lru_cache(maxsize=256)
def _votes(titles: tuple[str, ...]) -> int:
    return sum(sign(area_for(lean)) for title in titles if (lean := lean_of(title)))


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
