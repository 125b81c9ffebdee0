"""A ToDo that prepares a coming event, such as "revise for the exam", is assumed to be due before it."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable

from core.domain.item import Item
from core.domain.names import stem, words_of
from core.domain.source import Occurrence
from core.domain.time import day_span

_PURPOSE = re.compile(r"\b(?:for|ahead of)\s+(.+)", re.IGNORECASE)
_PREPARES = frozenset(
    map(stem, "prep prepare preparation revise revision study cram rehearse practise practice pack agenda".split())  # noqa: SIM905
)
_KEEPS_BADLY = frozenset(map(stem, ["bake", "cook", "marinate", "defrost", "pack", "iron", "flowers", "decorate"]))
_FOLLOWS = frozenset(
    map(stem, "after from follow followup minutes recap debrief thank thanks expense reimbursement unpack".split())  # noqa: SIM905
)
_VAGUE = frozenset(map(stem, "meeting call session with and of for on in at next this time work".split()))  # noqa: SIM905


def _stems(text: str) -> set[str]:
    return {stem(word) for word in words_of(text)}


def is_for_the_eve(todo: Item) -> bool:
    """A cake is not baked a week before the party."""
    return bool(_stems(todo.title) & _KEEPS_BADLY)


class Occasions:
    """The coming events, by the words of their titles."""

    def __init__(self, events: Iterable[Occurrence], now: int, zone: dt.tzinfo) -> None:
        self._zone = zone
        self._by_word: dict[str, list[Occurrence]] = defaultdict(list)
        for event in events:
            for word in _stems(event.title) - _VAGUE if event.span(zone).start > now and not event.not_going else ():
                self._by_word[word].append(event)

    def prepared_by(self, todo: Item) -> Occurrence | None:
        """Only where the user gave it no day and no order. The closest title wins, and then the first to come."""
        words, purpose = _stems(todo.title), _PURPOSE.search(todo.title)
        if todo.due or todo.date or todo.names or words & _FOLLOWS:
            return None
        named = (_stems(purpose[1]) if purpose else words - _PREPARES if words & _PREPARES else set()) - _VAGUE
        ready = day_span(todo.earliest, self._zone).start if todo.earliest else 0
        found = []
        for event in (event for word in words for event in self._by_word.get(word, ())):
            title, start = _stems(event.title), event.span(self._zone).start
            telling = title - _VAGUE
            is_named = named and (named <= title or telling <= named)
            if start > ready and (is_named or (len(title) > 1 and title < words)):
                found.append((-len(words & telling), start, event))
        return min(found, key=lambda one: one[:2])[2] if found else None
