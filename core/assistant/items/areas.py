"""Says that an item is work or personal, and learns from that for the titles to come."""

from dataclasses import replace

from core.assistant.context import Context
from core.domain.item import AREAS, Area, Item
from core.domain.rule import Release
from core.domain.sense import Memory
from core.domain.state import Edit, Put, Remove, State
from core.language.sense import guess
from core.language.sense.words import title_key


def with_area(item: Item, area: Area) -> Item:
    """Without the named hours of the other area, which would keep it where it was."""
    return replace(item, area=area, hours=None if item.hours in AREAS and item.hours != area else item.hours)


def set_area(ctx: Context, state: State, item: Item, area: Area) -> list[Edit]:
    item = with_area(item, area)
    return [Put(item), *area_learned(ctx, state, item)]


def area_learned(ctx: Context, state: State, item: Item) -> list[Edit]:
    """What follows from storing the item, if it states an area anew: a memory, and its blocks are free to move."""
    old = state.items.get(item.id)
    if not item.area or item.kind == "event" or (old and old.area == item.area):
        return []
    key, known = title_key(item.title), guess(item.title)
    earlier = [one for one in state.memories.values() if one.area and title_key(one.subject) == key]
    edits: list[Edit] = [Remove(memory) for memory in earlier]
    if old or known.area != item.area or known.area_basis == "default":
        edits.append(Put(Memory(subject=item.title, basis="area", day=ctx.today, area=item.area)))
    if any(block.item == item.id for block in state.blocks.values()):
        edits.append(Put(Release(items=(item.id,))))
    return edits
