"""Finds habits, ToDos and meetings by words in them."""

from dataclasses import dataclass

from core.assistant.calendars.agenda import events_mentioning
from core.assistant.context import Context
from core.assistant.views.overview import event_tiles
from core.domain.item import Item
from core.domain.overview import Tile
from core.domain.time import ONE_DAY

MOST_MEETINGS = 60
REACH = 366 * ONE_DAY
REPEATS_SHOWN = 3


@dataclass(frozen=True)
class Matches:
    items: tuple[Item, ...]  # open ones first
    coming: tuple[Tile, ...]  # the nearest first, in both
    past: tuple[Tile, ...]


def search(ctx: Context, text: str) -> Matches:
    """Every word must occur. Meetings are looked for a year back and a year ahead."""
    state, words = ctx.store.load(), text.casefold().split()
    if not words:
        return Matches((), (), ())

    def matches(*texts: str | None) -> bool:
        whole = " ".join(filter(None, texts)).casefold()
        return all(word in whole for word in words)

    items = [one for one in state.items.values() if one.kind != "event" and matches(one.title, one.notes, one.place)]
    found = events_mentioning(ctx, state, words, ctx.today - REACH, ctx.today + REACH)
    tiles = list(event_tiles(state, found, ctx.zone))
    return Matches(
        items=tuple(sorted(items, key=lambda item: (item.done is not None, item.title.casefold()))),
        coming=_varied([tile for tile in tiles if tile.span.end > ctx.minute]),
        past=_varied([tile for tile in reversed(tiles) if tile.span.end <= ctx.minute]),
    )


def _varied(tiles: list[Tile]) -> tuple[Tile, ...]:
    """A daily meeting must not crowd out the rest."""
    by_title: dict[str, list[Tile]] = {}
    for tile in tiles:
        by_title.setdefault(tile.title, []).append(tile)
    kept = {tile.key for same in by_title.values() for tile in same[:REPEATS_SHOWN]}
    return tuple(tile for tile in tiles if tile.key in kept)[:MOST_MEETINGS]
