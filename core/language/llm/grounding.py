"""Which values a text states, each in its role: the 8 of "8 times a month" is no length and no time of day."""

import datetime as dt
from collections.abc import Iterator
from functools import cached_property

from core.domain.names import stem
from core.domain.time import MIDNIGHT, length_text, weekday_of
from core.language.items.chips import date_text, labels
from core.language.items.facts import Facts
from core.language.llm.phrases import Match, apart, longest, matches
from core.language.requests.pieces import Here, Timing
from core.language.sense.tables import tables
from core.language.sense.words import is_cjk, words_of


class Grounds:
    """Values are compared by their labels, which say their role, and are what the user is shown."""

    def __init__(self, here: Here) -> None:
        self.here = here
        self._found: dict[str, list[Match]] = {}

    def found(self, rule: str) -> list[Match]:
        """Kept, as each search parses the whole text."""
        if rule not in self._found:
            self._found[rule] = list(matches(rule, self.here))
        return self._found[rule]

    @cached_property
    def timings(self) -> list[Timing]:
        return [one.value for one in longest(self.found("TIMING"))]

    @cached_property
    def lengths(self) -> list[int]:
        return [one.value for one in longest(self.found("ANY_LENGTH"))]

    @cached_property
    def counts(self) -> list[int]:
        taken = [range(one.at, one.end) for rule in ("ANY_LENGTH", "TIMING") for one in self.found(rule)]
        return [one.value for one in self.found("NUMBER") if not any(one.at in span for span in taken)]

    @cached_property
    def _stated(self) -> set[str]:
        timings = [match.value for match in self.found("TIMING")]
        timings += [Timing(start=clock.time()) for clock in apart("CLOCK", self.here) if clock.exists]
        open_hours = [one.start for one in timings if one.start and one.either_half]
        timings += [Timing(start=clock.replace(hour=(clock.hour + 12) % 24)) for clock in open_hours]
        single = (one.days.first for one in timings if one.days and one.days.first == one.days.last)
        timings += [Timing(weekdays=(weekday_of(day),)) for day in single]
        return {label for timing in timings for label in self._labels(timing)}

    def lacks_timing(self, timing: Timing) -> list[str]:
        return [label for label in dict.fromkeys(self._labels(timing)) if label not in self._stated]

    def lacks_length(self, minutes: int) -> list[str]:
        return [] if minutes in self.lengths else [f"the length {length_text(minutes)}"]

    def lacks_count(self, count: int) -> list[str]:
        return [] if count in self.counts else [f"the number {count}"]

    def shared_words(self, title: str) -> int:
        """How many telling words of the title the text has."""
        telling = {word for word in words_of(title) if "@link" not in tables().classes.get(word, ())}
        return sum(stem(word) in self._stems or (is_cjk(word) and word in self.here.text) for word in telling)

    @cached_property
    def _stems(self) -> set[str]:
        return set(map(stem, words_of(self.here.text)))

    def _labels(self, timing: Timing) -> Iterator[str]:
        days: list[dt.date | None] = [timing.days.first, timing.days.last] if timing.days else []
        yield from (f"the day {date_text(day, self.here.today)}" for day in (*days, timing.due) if day)
        edges = [clock for clock in timing.within or () if clock != MIDNIGHT]
        yield from (f"the time {clock:%H:%M}" for clock in (timing.start, timing.end, timing.due_time, *edges) if clock)
        repeats: list[Facts] = [{"weekdays": (day,)} for day in timing.weekdays]
        period = dict(zip(("period", "interval"), timing.every or (), strict=False))
        rhythm = {name: value for name, value in (timing.rhythm._asdict() if timing.rhythm else {}).items() if value}
        repeats += [{"times_per_week": timing.times_per_week}, period | rhythm]
        for fields in repeats:
            yield from labels(fields)
