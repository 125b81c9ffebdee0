"""Shifts a guess by what the user has said and done."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import median_low

from core.domain.item import Area
from core.domain.sense import ClockRange, Guess, Memory
from core.domain.settings import Settings, Shift
from core.domain.time import clock_at, minute_of
from core.language.sense import built_in
from core.language.sense.areas import area_for, lean_of, sign, telling_words
from core.language.sense.clocks import holds, span_of
from core.language.sense.tables import lengths
from core.language.sense.words import is_cjk, words_of

_RECENT = 5  # observations that count; older ones give way to new habits
_AGREEING_DRAGS = 2  # one drag is an exception, two alike are a habit
_ALIKE_MINUTES = 60
_LEEWAY_MINUTES = 30
_TELLING_VOTE = 6
_LONGEST_AIMED_AT = 4 * 60  # the middle of a wider range of starts is no better than its edges


class Recollection:
    """A title's own memories outrank those of its category, and what the user said outranks what they did."""

    def __init__(self, memories: Iterable[Memory], settings: Settings) -> None:
        self._settings = settings
        self._memories = [(_words(memory.subject), memory) for memory in sorted(memories, key=lambda m: m.day)]
        self._areas = {words: memory.area for words, memory in self._memories if memory.area}
        self._telling: Counter[str] = Counter()
        for _, memory in self._memories:
            if memory.area:
                self._telling.update(dict.fromkeys(telling_words(memory.subject), sign(memory.area)))

    def shift(self, title: str, guess: Guess) -> Guess:
        if guess.area_basis == "default":
            guess = replace(guess, area=self._settings.default_area)
        if not self._memories:
            return guess
        words = _words(title)
        if area := self._areas.get(words) or self._area_by_words(title, words):
            guess = replace(guess, area=area, area_basis="memory")
        groups = [_words(guess.category), *([_words("focus")] if guess.focus else [])]
        own = [memory for subject, memory in self._memories if subject == words]
        said = [(subject, memory) for subject, memory in self._memories if memory.basis == "stated"]
        wider = [memory for subject, memory in said if subject in groups]
        wider += [memory for subject, memory in said if _within(subject, words) and _is_akin(memory.subject, guess)]
        stated = [memory for memory in own if memory.basis == "stated"]
        if minutes := _last_minutes(stated) or _measured_minutes(own, guess) or _last_minutes(wider):
            guess = replace(guess, basis="memory", **lengths(minutes))
        if starts := _last_starts(stated) or _dragged_starts(own) or _last_starts(wider):
            guess = self._starting(guess, starts)
        return guess

    def _area_by_words(self, title: str, words: frozenset[str]) -> Area | None:
        """A name from a corrected title votes with the other words, so "birthday card for Dana" stays personal."""
        vote = _TELLING_VOTE * max(-1, min(1, sum(self._telling[word] for word in words)))
        return area_for(vote) if vote * (vote + lean_of(title)) > 0 else None

    def _starting(self, guess: Guess, starts: ClockRange) -> Guess:
        """The user's own habit is never refused: a window or hours that would shut it out give way."""
        if starts.start == starts.end:
            starts = _around(minute_of(starts.start))
        span = span_of(starts)
        middle = (span.start + span.end) // 2

        def has_room(clocks: ClockRange) -> bool:
            return holds(clocks, middle) and holds(clocks, middle + guess.least_minutes)

        def fits(shifts: Sequence[Shift]) -> bool:
            return any(has_room(ClockRange(shift.start, shift.end)) for shift in shifts)

        own = self._settings.hours_for(guess.area)
        if guess.area == "work":  # "mornings are for focus" is no wish to work before hours, or at the weekend
            keeps_hours = fits(own) or any(holds(starts, minute_of(one.start) + guess.least_minutes) for one in own)
        else:
            keeps_hours = fits(own) and not fits(self._settings.job_hours)
        return replace(
            guess,
            starts=(starts,),
            ideal_start=clock_at(middle) if span.minutes <= _LONGEST_AIMED_AT else None,
            window=guess.window if guess.window and has_room(guess.window) else None,
            boundary=guess.boundary if keeps_hours else "none",
            basis="memory",
        )


def _words(text: str) -> frozenset[str]:
    return frozenset(word for word in words_of(text) if word != "to") or frozenset([text or " "])


def _within(subject: frozenset[str], words: frozenset[str]) -> bool:
    return all(part in words or (is_cjk(part) and any(part in word for word in words)) for part in subject)


def _is_akin(subject: str, guess: Guess) -> bool:
    """What is said of "gym" holds for "gym session", but not for "pay the gym"."""
    return built_in.guess(subject).category in (guess.category, "other")


def _last_minutes(memories: Sequence[Memory]) -> int | None:
    return next((memory.minutes for memory in reversed(memories) if memory.minutes), None)


def _last_starts(memories: Sequence[Memory]) -> ClockRange | None:
    return next((memory.starts for memory in reversed(memories) if memory.starts), None)


def _measured_minutes(memories: Sequence[Memory], guess: Guess) -> int | None:
    """The median of the recent lengths. The guess has a vote until three are known, so one slip counts little."""
    seen = [memory.minutes for memory in memories if memory.basis == "took" and memory.minutes][-_RECENT:]
    if not seen:
        return None
    if len(seen) == 1:
        minutes = (min(seen[0], 3 * guess.minutes) + guess.minutes) // 2
    else:
        minutes = median_low(seen if len(seen) > 2 else [*seen, guess.minutes])
    return max(5, round(minutes / 5) * 5)


def _dragged_starts(memories: Sequence[Memory]) -> ClockRange | None:
    seen = [minute_of(m.starts.start) for m in memories if m.basis == "moved" and m.starts][-_RECENT:]
    for drag in reversed(seen):
        alike = [other for other in seen if abs(other - drag) <= _ALIKE_MINUTES]
        if len(alike) >= _AGREEING_DRAGS:
            return _around(median_low(alike))
    return None


def _around(minute: int) -> ClockRange:
    return ClockRange(clock_at(minute - _LEEWAY_MINUTES), clock_at(minute + _LEEWAY_MINUTES))
