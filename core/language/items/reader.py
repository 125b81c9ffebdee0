"""Reads one line as an item."""

import datetime as dt
from collections.abc import Sequence
from dataclasses import replace

from core.domain.errors import InvalidInput
from core.domain.item import MAX_TITLE_LENGTH, Item
from core.domain.reading import Chip, Reading
from core.domain.text import listed
from core.language.engine.spelling import spell
from core.language.engine.tokens import as_typed, tokenise
from core.language.items.chips import chips
from core.language.items.facts import Facts
from core.language.items.fields import occasions, settle
from core.language.items.hashtags import hashtags
from core.language.items.languages import item_parser
from core.language.items.names import with_names
from core.language.items.sentence import divide
from core.language.items.slips import amend
from core.language.items.title import Hints, title_text

Range = tuple[int, int]


def read(text: str, now: dt.datetime, literal: Sequence[Range] = (), country: str | None = None) -> Reading:
    """Never raises: what is wrong with the line is in the reading. `literal` ranges are left as title words."""
    if len(text) > MAX_TITLE_LENGTH:
        return Reading(text=text, error=f"A line can have at most {MAX_TITLE_LENGTH} characters. Shorten it.")
    said: Facts = {}
    found: list[Chip] = []
    items: list[Item] = []
    unused: list[Range] = []
    places: Sequence[int] = ()
    error = None
    plain, tags = hashtags("".join(" " if character < " " else character for character in text), literal)
    if tags:
        said["tags"] = tuple(dict.fromkeys(tag.label[1:] for tag in tags))
    try:
        meant = amend(plain, literal)
        places = meant.places
        items, unused = _items(meant.text, now, country, meant.ranges(literal), said, found)
    except InvalidInput as fault:
        error = str(fault)
    if unused := [(places[start], places[end - 1] + 1) for start, end in unused]:
        words = listed([f"“{text[start:end]}”" for start, end in unused])
        items, error = [], f"Dayloom did not use {words}. Say it another way, or keep it in the title?"
    found = [replace(chip, start=places[chip.start], end=places[chip.end]) for chip in found]
    return Reading(
        text=text,
        item=next(iter(items), None),
        more=tuple(items[1:]),
        error=error,
        chips=tuple(sorted([*found, *tags], key=lambda chip: chip.start)),
        unused=tuple(unused),
        said=said,
    )


def _items(
    text: str, now: dt.datetime, country: str | None, literal: Sequence[Range], said: Facts, found: list[Chip]
) -> tuple[list[Item], list[Range]]:
    """Fills `said` and `found` step by step, so that what was understood before a fault is kept."""
    parser = with_names(text, item_parser(tokenise(text, literal, spell)))
    sentence = divide(text, parser)
    hints = Hints(text, parser.on(sentence.title))
    said["title"] = title_text(text, sentence.title)
    if "  " in text:  # where marks and tags stood
        said["title"] = " ".join(said["title"].split())
    if not said["title"] and "each" in sentence.facts:  # "15 min before every 1:1"
        said["title"] = "Prepare" if "before" in sentence.facts else "Wrap up"
    if not said["title"] and sentence.facts:  # "remind me at two"
        said["title"] = Hints(text, parser).first("NAMELESS") or ""
    if parser.finds("reason_first"):
        said["notes"] = text
    if "waits" in sentence.facts and parser.on(sentence.title).matches("forbidding", 0):
        raise InvalidInput("That says when not to do something. Say when to, such as: lunch at least 2 hours after it.")
    settled = [settle(facts | {"country": country}, hints, now) for facts in occasions(sentence.facts)]
    found += chips(sentence, settled, now.date())
    if place := hints.place():
        said["place"] = as_typed(text, place)
        found.append(Chip(place[0].start, place[-1].end, "place", f"at {said['place']}"))
    named = dict(said)
    said |= settled[0]
    return [Item(**named, **fields, created=now.date()) for fields in settled], sentence.unused
