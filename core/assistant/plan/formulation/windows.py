"""When an item may be planned. What the user said always holds; an assumption holds only where it leaves room."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from core.assistant.plan.formulation.closures import Closures
from core.assistant.plan.formulation.situation import Situation
from core.domain.errors import InvalidInput
from core.domain.item import PARTS_OF_DAY, Item
from core.domain.rule import Overtime
from core.domain.sense import Guess
from core.domain.time import (
    ALWAYS,
    MIDNIGHT,
    Span,
    clock_span,
    day_span,
    difference,
    intersection,
    minute_at,
    union,
    weekday_of,
)

NIGHT_ENDS = dt.time(4)  # "before 1 am" means the coming night


def has_room(spans: Iterable[Span], minutes: int) -> bool:
    return any(span.minutes >= minutes for span in spans)


def is_work(item: Item, guess: Guess) -> bool:
    return item.hours == "work" if item.hours else guess.hours == "work" or (guess.hours == "any" and guess.focus)


class Windows:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._zone = situation.zone
        self._overtime = situation.state.rules_of(Overtime)
        self._closures = Closures(situation)
        self._hours: dict[tuple[str, dt.date], list[Span]] = {}
        self._answers: dict[object, list[Span]] = {}

    def hours(self, name: str, days: Iterable[dt.date]) -> list[Span]:
        """The shifts that begin on those days."""
        return union(span for day in days for span in self._shifts(name, day))

    def allowed(
        self, item: Item, days: Sequence[dt.date], minutes: int, likely: Sequence[Span] = (ALWAYS,)
    ) -> list[Span]:
        """Where a block of `minutes` may lie, past or future. `likely` is where its links will put it."""
        guess = self._situation.advisor(item.title)
        said = (item.kind, item.start, item.not_before, _latest_end(item), item.part_of_day, item.hours)
        question = (said, guess.window, guess.hours, guess.business_days, tuple(days), minutes, tuple(likely))
        if question not in self._answers:  # most ToDos ask the same
            self._answers[question] = self._allowed(item, guess, days, minutes, likely)
        return self._answers[question]

    def _allowed(
        self, item: Item, guess: Guess, days: Sequence[dt.date], minutes: int, likely: Sequence[Span]
    ) -> list[Span]:
        if item.start is not None:
            starts = (minute_at(day, item.start, self._zone) for day in days)
            return [Span(start, start + minutes) for start in starts]
        spans = union(self._stated(item, day, minutes) for day in days)
        if item.part_of_day:
            part = [clock_span(day, *PARTS_OF_DAY[item.part_of_day], self._zone) for day in days]
            spans = intersection(spans, part)
        if item.hours:
            if item.hours not in self._situation.state.settings.hours:
                raise InvalidInput(f'"{item.title}" uses the hours "{item.hours}", which do not exist. Edit it.')
            return intersection(spans, self.hours(item.hours, days))
        stays_up = MIDNIGHT < (_latest_end(item) or MIDNIGHT) < NIGHT_ENDS
        for assumed, gives_way_today in self._assumptions(guess, days):
            narrower = intersection(spans, assumed)
            usable = intersection(narrower, likely)
            if (gives_way_today or stays_up) and item.kind == "todo":
                usable = self.from_now(usable)
            if has_room(usable, minutes):
                spans = narrower
        return spans

    def from_now(self, spans: Iterable[Span]) -> list[Span]:
        now = self._situation.now
        return [Span(max(span.start, now), span.end) for span in spans if span.end > now]

    def without_closed(self, item: Item, days: Sequence[dt.date], spans: Sequence[Span]) -> list[Span]:
        closed = list(self._closures.closed(item, self._is_work(item), days))
        return difference(spans, closed) if closed else list(spans)

    def kept_free(self, item: Item, days: Sequence[dt.date]) -> Iterator[tuple[str, Span]]:
        return self._closures.kept_free(item, self._is_work(item), days)

    def with_overtime(self, item: Item, days: Sequence[dt.date], spans: Sequence[Span]) -> list[Span]:
        extra = [rule.span for rule in self._overtime if rule.item == item.id]
        if not extra:
            return list(spans)
        return union([*spans, *intersection(extra, [day_span(day, self._zone) for day in days])])

    def _stated(self, item: Item, day: dt.date, minutes: int) -> Span:
        if (latest := _latest_end(item)) is not None:
            earliest = item.not_before or (latest if latest < NIGHT_ENDS else MIDNIGHT)
            return clock_span(day, earliest, latest, self._zone)
        start = minute_at(day, item.not_before or MIDNIGHT, self._zone)
        nights = [span.end for name in self._situation.state.settings.hours for span in self._shifts(name, day)]
        return Span(start, max(day_span(day, self._zone).end, start + minutes, *nights))

    def _assumptions(self, guess: Guess, days: Sequence[dt.date]) -> Iterator[tuple[list[Span], bool]]:
        """Strongest first, each with whether it gives way to a ToDo that is due before it comes round again."""
        yield union([*self.hours("awake", days), *self.hours("work", days)]), False
        if guess.business_days:
            yield [day_span(day, self._zone) for day in days if day.weekday() < 5], False
        if guess.hours == "work":
            yield self.hours("work", days), True
        if guess.window:
            yield [clock_span(day, *guess.window, self._zone) for day in days], False
        if guess.hours == "personal":
            yield self.hours("personal", days), True

    def _shifts(self, name: str, day: dt.date) -> list[Span]:
        if (name, day) not in self._hours:
            shifts = [shift for shift in self._situation.state.settings.hours[name] if shift.weekday == weekday_of(day)]
            self._hours[name, day] = [clock_span(day, shift.start, shift.end, self._zone) for shift in shifts]
        return self._hours[name, day]

    def _is_work(self, item: Item) -> bool:
        return is_work(item, self._situation.advisor(item.title))


def _latest_end(item: Item) -> dt.time | None:
    """A deadline's time without a day of its own holds on any day."""
    has_its_day = item.kind == "todo" and (item.due or item.date)
    return item.not_after or item.end or (None if has_its_day else item.due_time)
