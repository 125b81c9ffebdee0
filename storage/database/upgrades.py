"""What each format changed in the records. Databases and JSON exports are upgraded by the same functions."""

import re
from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import TypeVar

from core.domain.item import Item
from core.domain.links import with_links
from core.domain.rule import KeepFree

T = TypeVar("T")


def with_parent(record: T) -> T:
    """In format 1, only its id showed that an event or a rule was part of a trip."""
    if isinstance(record, Item | KeepFree) and (trip := re.match(r"(trip-\d{4}-\d\d-\d\d)-", record.id)):
        return replace(record, parent=trip[1])
    return record


def items_of_format_2(items: Iterable[Item], meetings: Collection[str]) -> list[Item]:
    # A habit that had once been an event still had its zone, which then meant nothing.
    by_id = {item.id: with_parent(item if item.kind == "event" else replace(item, zone=None)) for item in items}
    return [with_links(item, by_id, lambda _: meetings) for item in by_id.values()]
