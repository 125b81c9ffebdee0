"""Shifts a guess by what the user has said and done."""

import datetime as dt
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from statistics import median_low

from core.language.sense.tables import lengths
from core.language.sense.words import words_of
from core.model.sense import ClockRange, Guess, Memory
from core.model.settings import Shift

_DAY = 24 * 60
_RECENT = 5  # observations that count; older ones give way to new habits
_AGREEING_DRAGS = 2  # one drag is an exception, two alike are a habit
_ALIKE_MINUTES = 60
_LEEWAY_MINUTES = 30

Hours = Mapping[str, Sequence[Shift]]


class Recollection:
    """Stated preferences outrank observations, and a title's own outrank those of its category."""

    def __init__(self, memories: Iterable[Memory], hours: Hours) -> None:
        self._hours = hours
        self._memories = [(_subject(memory.subject), memory) for memory in sorted(memories, key=lambda m: m.day)]

    def shift(self, title: str, guess: Guess) -> Guess:
        if not self._memories:
            return guess
        words = _subject(title)
        groups = [_subject(guess.category), *([_subject("focus")] if guess.focus else [])]
        own = [memory for subject, memory in self._memories if subject == words]
        # "Gym in the morning" also speaks of "gym session", but not of "pay the gym".
        wider = [
            memory
            for subject, memory in self._memories
            if memory.basis == "stated" and (subject in groups or _is_variant(words, subject, guess, memory))
        ]
        wider.sort(key=lambda memory: _subject(memory.subject) not in groups)
        stated = [memory for memory in own if memory.basis == "stated"]
        if minutes := _last_minutes(stated) or _measured_minutes(own, guess) or _last_minutes(wider):
            guess = replace(guess, basis="memory", **lengths(minutes))
        if starts := _last_starts(stated) or _dragged_starts(own) or _last_starts(wider):
            guess = self._starting(guess, starts)
        return guess

    def _starting(self, guess: Guess, starts: ClockRange) -> Guess:
        """The user's own habit is never refused: a window or hours that would shut it out give way."""
        first, width = _minute(starts.start), _width(starts)
        if starts.start == starts.end:
            starts = _around(first, first)
        window = guess.window
        if window and (first - _minute(window.start)) % _DAY + min(width, 60) + guess.minutes > _width(window):
            window = None
        shifts = self._hours.get(guess.hours, ())
        open_days = {shift.weekday for shift in shifts if _meet(ClockRange(shift.start, shift.end), first, width)}
        fits = open_days == {shift.weekday for shift in shifts}
        ideal = _clock(first + width // 2) if width <= 2 * _ALIKE_MINUTES else None
        hours = guess.hours if fits else "any"
        return replace(guess, starts=(starts,), ideal_start=ideal, window=window, hours=hours, basis="memory")


def _subject(text: str) -> frozenset[str]:
    return frozenset(words_of(text) or [text])


def _is_variant(words: frozenset[str], subject: frozenset[str], guess: Guess, memory: Memory) -> bool:
    from core.language.sense.built_in import guess as built_in

    return subject < words and built_in(memory.subject).category in (guess.category, "other")


def _last_minutes(memories: Sequence[Memory]) -> int | None:
    return next((memory.minutes for memory in reversed(memories) if memory.minutes), None)


def _last_starts(memories: Sequence[Memory]) -> ClockRange | None:
    return next((memory.starts for memory in reversed(memories) if memory.starts), None)


def _measured_minutes(memories: Sequence[Memory], guess: Guess) -> int | None:
    """The median of the recent lengths. A single one counts half, beside the guess."""
    seen = [memory.minutes for memory in memories if memory.basis == "took" and memory.minutes][-_RECENT:]
    if not seen:
        return None
    minutes = median_low(seen) if len(seen) > 1 else (seen[0] + guess.minutes) / 2
    return max(5, round(minutes / 5) * 5)


def _dragged_starts(memories: Sequence[Memory]) -> ClockRange | None:
    seen = [_minute(m.starts.start) for m in memories if m.basis == "moved" and m.starts][-_RECENT:]
    for drag in reversed(seen):
        alike = [other for other in seen if abs(other - drag) <= _ALIKE_MINUTES]
        if len(alike) >= _AGREEING_DRAGS:
            return _around(median_low(alike), median_low(alike))
    return None


def _around(first: int, last: int) -> ClockRange:
    return ClockRange(_clock(first - _LEEWAY_MINUTES), _clock(last + _LEEWAY_MINUTES))


def _meet(shift: ClockRange, first: int, width: int) -> bool:
    middle = first + width // 2
    return (middle - _minute(shift.start)) % _DAY < (_width(shift) or _DAY)


def _width(clocks: ClockRange) -> int:
    return (_minute(clocks.end) - _minute(clocks.start)) % _DAY


def _minute(clock: dt.time) -> int:
    return clock.hour * 60 + clock.minute


def _clock(minute: int) -> dt.time:
    return dt.time(*divmod(minute % _DAY, 60))
