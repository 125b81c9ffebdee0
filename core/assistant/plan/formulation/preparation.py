"""A ToDo that prepares a coming event, such as "revise for the exam", is assumed to be due before it."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from core.domain.item import Item
from core.domain.names import stem, words_of
from core.domain.resources import read_table
from core.domain.source import Occurrence
from core.domain.time import day_span

_PURPOSE = re.compile(r"\b(?:for|ahead of)\s+(.+)", re.IGNORECASE)


@cache
def _words(name: str) -> set[str]:
    return set(map(stem, read_table("activities/preparation.toml")[name].split()))


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text)}


def is_for_the_eve(todo: Item) -> bool:
    """A cake is not baked a week before the party."""
    return bool(_stems(todo.title) & _words("keeps_badly"))


def may_prepare(todo: Item) -> bool:
    """By its title alone, which spares reading the calendar."""
    return bool(_PURPOSE.search(todo.title) or _stems(todo.title) & _words("prepares"))


class Occasions:
    """The coming events, by the words of their titles."""

    def __init__(self, events: Iterable[Occurrence], now: int, zone: dt.tzinfo) -> None:
        self._zone = zone
        self._by_word: dict[str, list[Occurrence]] = defaultdict(list)
        for event in events:
            is_coming = event.span(zone).start > now and not event.not_going
            for word in _stems(event.title) - _words("vague") if is_coming else ():
                self._by_word[word].append(event)

    def prepared_by(self, todo: Item) -> Occurrence | None:
        """Only where the user gave it no day and no order. The closest title wins, and then the first to come."""
        words, purpose = _stems(todo.title), _PURPOSE.search(todo.title)
        if todo.due or todo.date or todo.names or words & _words("follows"):
            return None
        prepares = words & _words("prepares")
        named = (_stems(purpose[1]) if purpose else words - prepares if prepares else set()) - _words("vague")
        ready = day_span(todo.earliest, self._zone).start if todo.earliest else 0
        found = []
        for event in (event for word in words for event in self._by_word.get(word, ())):
            title, start = _stems(event.title), event.span(self._zone).start
            telling = title - _words("vague")
            is_named = named and (named <= title or telling <= named)
            if start > ready and (is_named or (len(title) > 1 and title < words)):
                found.append((-len(words & telling), start, event))
        return min(found, key=lambda one: one[:2])[2] if found else None
