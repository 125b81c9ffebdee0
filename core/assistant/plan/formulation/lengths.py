"""How long a task is: the user's words first, common sense for what they leave open."""

import datetime as dt
from typing import NamedTuple

from core.assistant.plan.formulation.recurrence import is_weekly
from core.domain.item import Item
from core.domain.sense import Advisor, Guess
from core.domain.state import State
from core.domain.time import clock_span

SHORT_JOB = 60
LEAST_REST = 15  # of a parent beyond its parts; less is rounding
LONGEST_SITTING = 120
LONGEST_BLOCK = 180
LONGEST_JOURNEY = 12 * 60
ASSUMED_CHUNK = 30  # the least of a block; the planner aims at two hours, and takes scraps only to keep a deadline
_ERRANDS = {"errand", "health", "meeting", "travel", "cooking", "meal", "routine"}
_OUTINGS = _ERRANDS | {"exercise", "leisure", "social", "family", "community"}
_OUTING_STRETCH = 3  # "run 12 hours" is more than one run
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

    @property
    def splits(self) -> bool:
        return self.chunk is not None and self.chunk < self.most

    @property
    def longest(self) -> int | None:
        return max(LONGEST_BLOCK, 2 * self.chunk - 1) if self.chunk and self.most > LONGEST_BLOCK else None


def lengths_of(item: Item, guess: Guess) -> Lengths:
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
    return Lengths(least, usual, most, item.chunk_minutes or assumed_chunk(item, guess))


def own_minutes(state: State, todo: Item, advisor: Advisor) -> int:
    """Its usual length. For a parent, only what the length that it was given exceeds that of its parts by."""
    usual = lengths_of(todo, advisor(todo.title)).usual
    if todo.id not in state.subtasks:
        return usual
    # One that is open although its parts are done still has something to it.
    least = 0 if todo.done or not all(part.done for part in state.subtasks[todo.id]) else LEAST_REST
    if not todo.min_minutes:
        return least
    totals: dict[str, int] = {}
    for part in reversed(state.descendants(todo)):
        below = sum(totals.get(one.id, 0) for one in state.subtasks.get(part.id, ()))
        totals[part.id] = max(
            below, lengths_of(part, advisor(part.title)).usual if part.min_minutes or not below else 0
        )
    rest = usual - sum(totals.get(part.id, 0) for part in state.subtasks[todo.id])
    return rest if rest >= LEAST_REST else least


def beyond_parts(state: State, todo: Item, whole: Lengths, advisor: Advisor) -> Lengths | None:
    """None for a parent that is nothing but its parts."""
    if todo.id not in state.subtasks:
        return whole
    own = own_minutes(state, todo, advisor)
    return Lengths(own, own, own, whole.chunk and min(whole.chunk, own)) if own else None


def on_day(item: Item, lengths: Lengths, day: dt.date, zone: dt.tzinfo) -> Lengths:
    """From a start to an end is an hour more or less in the night when the clocks change."""
    if item.start is None or item.end is None or item.min_minutes:
        return lengths
    exact = clock_span(day, item.start, item.end, zone).minutes
    return Lengths(exact, exact, exact, None) if exact > 0 else lengths


def assumed_chunk(item: Item, guess: Guess) -> int | None:
    """Whatever is long splits, but for what is one outing by nature, such as a hike or a party."""
    minutes = item.min_minutes or 0
    if item.chunk_minutes or item.start is not None or minutes <= SHORT_JOB:
        return None
    if minutes <= LONGEST_SITTING:  # the planner keeps it whole, unless that costs a deadline or days of urgency
        return ASSUMED_CHUNK if item.kind == "todo" and (guess.focus or guess.category == "work") else None
    # "Organise the party" only mentions one, so the title must name it, or its day be given.
    if is_one_outing(guess, minutes) and (guess.basis == "known" or item.date or item.kind == "habit"):
        return None
    is_quota = item.kind == "habit" and is_weekly(item) and (item.times_per_week or 1) == 1
    return ASSUMED_CHUNK if item.kind == "todo" or is_quota or (guess.focus and not is_weekly(item)) else None


def is_one_outing(guess: Guess, minutes: int) -> bool:
    longest = LONGEST_JOURNEY if guess.category == "travel" else _OUTING_STRETCH * guess.most_minutes
    return guess.category in _OUTINGS and guess.basis != "default" and minutes <= longest


def remaining(item: Item, lengths: Lengths, covered: int) -> Lengths | None:
    """What is left after `covered` minutes, or None if that is enough."""
    if not covered:
        return lengths
    if covered >= lengths.least or (not item.min_minutes and not lengths.chunk):
        return None
    least = lengths.least - covered
    return Lengths(least, lengths.usual - covered, lengths.most - covered, lengths.chunk and min(lengths.chunk, least))
