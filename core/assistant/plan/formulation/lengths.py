"""How long a task is: the user's words first, common sense for what they leave open."""

import datetime as dt
from typing import NamedTuple

from core.domain.item import Item
from core.domain.sense import Guess
from core.domain.time import clock_span

LONGEST_SITTING = 120  # desk work beyond this is split unless the user set a block length
LONGEST_OUTING = 8 * 60
ASSUMED_CHUNK = 60
FINER_CHUNK = 30  # an assumption must not cost a deadline
_ANY_DAY = dt.date(2001, 1, 1)


class Lengths(NamedTuple):
    least: int
    usual: int
    most: int
    chunk: int | None

    @property
    def piece(self) -> int:
        """The shortest block that is of any use."""
        return min(self.least, self.chunk or self.least)


def lengths_of(item: Item, guess: Guess, finer: bool = False) -> Lengths:
    if item.start is not None and item.end is not None and not item.min_minutes:
        exact = clock_span(_ANY_DAY, item.start, item.end, dt.UTC).minutes
        return Lengths(exact, exact, exact, None)
    # A habit may be cut short on a full day. A ToDo cut as far would not get done.
    shortest = guess.least_minutes if item.kind == "habit" else max(guess.least_minutes, guess.minutes * 2 // 15 * 5)
    least = item.min_minutes or min(shortest, item.max_minutes or shortest)
    most = item.max_minutes or max(guess.most_minutes, least)
    usual = min(max(guess.minutes, least), most)
    if item.min_minutes and item.max_minutes and usual == least:
        usual += (most - least) // 2 // 5 * 5
    if item.start is not None:
        return Lengths(usual, usual, usual, None)
    assumed = assumed_chunk(item, guess)
    return Lengths(least, usual, most, item.chunk_minutes or (FINER_CHUNK if assumed and finer else assumed))


def on_day(item: Item, lengths: Lengths, day: dt.date, zone: dt.tzinfo) -> Lengths:
    """From a start to an end is an hour more or less in the night when the clocks change."""
    if item.start is None or item.end is None or item.min_minutes:
        return lengths
    exact = clock_span(day, item.start, item.end, zone).minutes
    return Lengths(exact, exact, exact, None) if exact > 0 else lengths


def assumed_chunk(item: Item, guess: Guess) -> int | None:
    if item.kind != "todo" or item.chunk_minutes or item.start is not None:
        return None
    longest = LONGEST_SITTING if guess.focus or guess.hours == "work" or guess.basis == "default" else LONGEST_OUTING
    return ASSUMED_CHUNK if (item.min_minutes or 0) > longest else None


def remaining(item: Item, lengths: Lengths, covered: int) -> Lengths | None:
    """What is left after `covered` minutes, or None if that is enough."""
    if not covered:
        return lengths
    if covered >= lengths.least or (not item.min_minutes and not lengths.chunk):
        return None
    least = lengths.least - covered
    return Lengths(least, lengths.usual - covered, lengths.most - covered, lengths.chunk and min(lengths.chunk, least))
