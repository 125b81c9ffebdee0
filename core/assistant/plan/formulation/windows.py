"""When an item may be planned. The user's words and working hours always hold; the rest only where it leaves room."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from core.assistant.plan.formulation.boundaries import Boundaries, spans_of
from core.assistant.plan.formulation.closures import Closures
from core.assistant.plan.formulation.situation import Situation
from core.domain.errors import InvalidInput
from core.domain.item import PARTS_OF_DAY, Item
from core.domain.public_holidays import holiday_on
from core.domain.rule import Overtime
from core.domain.sense import ClockRange, Guess, area_of
from core.domain.time import (
    ALWAYS,
    MIDNIGHT,
    Span,
    clock_span,
    day_of,
    day_span,
    difference,
    intersection,
    minute_at,
    union,
)

NIGHT_ENDS = dt.time(4)  # "before 1 am" means the coming night
STUDY_HOURS = (dt.time(9), dt.time(21, 30))
_AFTER_LUNCH = ClockRange(dt.time(13, 30), dt.time(16))
_LIGHT_MINUTES = 60


def has_room(spans: Iterable[Span], minutes: int) -> bool:
    return any(span.minutes >= minutes for span in spans)


class Windows:
    def __init__(self, situation: Situation) -> None:
        self._situation = situation
        self._zone = situation.zone
        self._overtime = situation.state.rules_of(Overtime)
        self._closures = Closures(situation)
        self.boundaries = Boundaries(situation, self._closures)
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
        area, named = area_of(item, guess), self.boundaries.names_its_time(item, days)
        assumed = (
            area,
            guess.window,
            guess.boundary,
            guess.business_days,
            guess.closed_on_sundays,
            guess.boundary == "office" and guess.starts,
        )
        question = (said, named, item.times_per_week, assumed, tuple(days), minutes, tuple(likely))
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
        if area_of(item, guess) == "work" and guess.boundary != "none" and not self.boundaries.outgrows_the_week(item):
            working = intersection(spans, self.boundaries.for_work(days))
            usable = intersection(self.from_now(working) if item.kind == "todo" else working, likely)
            is_after_hours = item.part_of_day in ("evening", "night")
            if not is_after_hours and (has_room(usable, minutes) or not self.boundaries.names_its_time(item, days)):
                spans = working
        stays_up = MIDNIGHT < (_latest_end(item) or MIDNIGHT) < NIGHT_ENDS
        for assumed, gives_way_today in self._assumptions(item, guess, days, minutes):
            narrower = intersection(spans, assumed)
            usable = intersection(narrower, likely)
            if (gives_way_today or stays_up) and item.kind == "todo":
                usable = self.from_now(usable)
            if has_room(usable, minutes):
                spans = narrower
        return spans

    def study_hours(self, item: Item, days: Sequence[dt.date]) -> list[Span]:
        """Study is no job, so it may go on after hours. Not once the user has said when, or that it is work."""
        said = item.area or item.hours or item.part_of_day or item.start or item.not_before or _latest_end(item)
        if said or self._situation.advisor(item.title).category != "study" or not self._is_work(item):
            return []
        spans = intersection([clock_span(day, *STUDY_HOURS, self._zone) for day in days], self.hours("awake", days))
        return self.without_closed(item, days, spans)

    def good_starts(self, item: Item, spans: Sequence[Span], minutes: int) -> tuple[Span, ...]:
        """Empty where common sense about the title says it all."""
        guess = self._situation.advisor(item.title)
        if item.date and item.date > self._situation.today and _is_light_work(item, guess, minutes):
            # It leaves the morning to demanding work. Today's is wanted soon, and undated work fills any gap.
            return tuple(intersection([clock_span(item.date, *_AFTER_LUNCH, self._zone)], spans))
        if guess.boundary != "office" or area_of(item, guess) == "work" or guess.basis == "memory":
            return ()
        days = sorted({day_of(span.start, self._zone) for span in spans})
        return tuple(intersection(self.boundaries.least_disturbing(guess, days, minutes), spans))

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

    def _assumptions(
        self, item: Item, guess: Guess, days: Sequence[dt.date], minutes: int
    ) -> Iterator[tuple[list[Span], bool]]:
        """Strongest first, each with whether it gives way to a ToDo that is due before it comes round again."""
        is_work = area_of(item, guess) == "work"
        job = spans_of(self._situation.state.settings.job_hours, days, self._zone)
        yield union([*self.hours("awake", days), *job]), False
        if guess.business_days or guess.closed_on_sundays:
            open_days = 5 if guess.business_days else 6
            opening = (day for day in days if day.weekday() < open_days)
            yield [day_span(day, self._zone) for day in opening if not holiday_on(day, self._situation.country)], False
        if guess.window:
            yield [clock_span(day, *guess.window, self._zone) for day in days], is_work
        if not is_work and guess.boundary != "none":
            yield from ((spans, True) for spans in self.boundaries.for_personal(guess, days, minutes))

    def _shifts(self, name: str, day: dt.date) -> list[Span]:
        if (name, day) not in self._hours:
            self._hours[name, day] = spans_of(self._situation.state.settings.hours[name], [day], self._zone)
        return self._hours[name, day]

    def _is_work(self, item: Item) -> bool:
        return area_of(item, self._situation.advisor(item.title)) == "work"


def _is_light_work(item: Item, guess: Guess, minutes: int) -> bool:
    """A small ToDo that any working hour would suit."""
    said = item.priority == "high" or item.part_of_day or item.not_before or item.not_after or item.due_time
    if item.kind != "todo" or said or item.names or guess.basis == "memory" or area_of(item, guess) != "work":
        return False
    any_hour = all(start < _AFTER_LUNCH.start and _AFTER_LUNCH.end <= end for start, end in guess.starts)
    return any_hour and minutes <= _LIGHT_MINUTES and not (guess.focus if item.focus is None else item.focus)


def _latest_end(item: Item) -> dt.time | None:
    """A deadline's time without a day of its own holds on any day."""
    has_its_day = item.kind == "todo" and (item.due or item.date)
    return item.not_after or item.end or (None if has_its_day else item.due_time)
