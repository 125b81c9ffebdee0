"""Time that is closed to some items, though nothing fills it: days off, time kept free or away from home, and rest."""

import datetime as dt
from collections.abc import Iterable, Iterator, Sequence

from core.assistant.plan.formulation.nights import WIND_DOWN
from core.assistant.plan.formulation.recurrence import is_weekly
from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item
from core.domain.public_holidays import holiday_on
from core.domain.rule import KeepFree, Skip
from core.domain.sense import Guess
from core.domain.settings import Settings
from core.domain.source import Occurrence
from core.domain.time import ONE_DAY, Span, clock_span, day_span
from core.language.sense.nights import is_sleep

LONG_ABSENCE_MINUTES = 12 * 60
_ANYWHERE = frozenset({"meal", "break", "routine", "mindfulness", "planning", "study", "call", "admin"})


def is_day_off(event: Occurrence, zone: dt.tzinfo) -> bool:
    """It keeps work away, and leaves room for meals and the rest of life."""
    return event.out_of_office and event.span(zone).minutes >= LONG_ABSENCE_MINUTES


def holiday_off(settings: Settings, day: dt.date) -> str | None:
    """The name of the public holiday that frees the day. Shifts, and life without a job, take no notice of one."""
    return holiday_on(day, settings.country) if settings.job_hours else None


def holidays_off(settings: Settings, days: Iterable[dt.date], zone: dt.tzinfo) -> list[tuple[str, Span]]:
    return [(name, day_span(day, zone)) for day in days if (name := holiday_off(settings, day))]


def times_away(events: Iterable[Occurrence], zone: dt.tzinfo) -> list[tuple[str, Span]]:
    """On business, each with its label."""
    return [(f"Away for {event.title}", event.span(zone)) for event in events if event.overruled == "away"]


def is_medicine(guess: Guess) -> bool:
    """Or other care of one's own. A visit to a practice has opening hours."""
    return guess.category == "health" and guess.window is None


def is_bodily_need(item: Item, guess: Guess) -> bool:
    """A meal out is an outing, so only the habit counts."""
    return (item.kind == "habit" and guess.category == "meal") or is_medicine(guess) or is_sleep(item.title)


def closes(rule: KeepFree, item: Item, guess: Guess, work: bool) -> bool:
    concerned = {
        "everything": True,
        "work": work and not is_sleep(item.title),
        "home": not work and _needs_home(item, guess),
    }
    return concerned[rule.of] and item.id not in rule.spared


def _needs_home(item: Item, guess: Guess) -> bool:
    return guess.category not in _ANYWHERE and not is_medicine(guess) and not is_sleep(item.title)


class Closures:
    def __init__(self, situation: Situation) -> None:
        self._situation, self._zone = situation, situation.zone
        self._keep_free, self._skips = situation.state.rules_of(KeepFree), situation.state.rules_of(Skip)
        self._days_off = [(e.title, e.span(self._zone)) for e in situation.events if is_day_off(e, self._zone)]
        self._away = times_away(situation.events, self._zone)

    def kept_free(self, item: Item, work: bool, days: Sequence[dt.date]) -> Iterator[tuple[str, Span]]:
        """The times around those days that are closed to the item, each with its label."""
        guess = self._situation.advisor(item.title)
        if not is_sleep(item.title) and item.start is None:
            spared = WIND_DOWN if is_medicine(guess) else 0
            yield from ((one.label, Span(one.rest.start + spared, one.rest.end)) for one in self._situation.nights)
        if work and not is_sleep(item.title):
            yield from self._days_off
            chosen = item.date if item.kind == "todo" else None  # as at a weekend, the user may choose to work
            yield from holidays_off(self._situation.state.settings, (day for day in days if day != chosen), self._zone)
        elif _needs_home(item, guess):
            yield from self._away
        touched = sorted({day + n * ONE_DAY for day in days for n in (-1, 0, 1)}) if self._keep_free else []
        for rule in self._keep_free:
            if closes(rule, item, guess, work):
                for day in filter(rule.holds_on, touched):
                    yield rule.label, clock_span(day, rule.start, rule.end, self._zone)

    def without_work(self, days: Sequence[dt.date]) -> Iterator[Span]:
        """The times on those days that are closed to all work."""
        holidays = holidays_off(self._situation.state.settings, days, self._zone)
        yield from (span for _, span in (*self._days_off, *holidays))
        for rule in self._keep_free:
            if rule.of != "home":
                yield from (clock_span(day, rule.start, rule.end, self._zone) for day in days if rule.holds_on(day))

    def closed(self, item: Item, work: bool, days: Sequence[dt.date]) -> Iterator[Span]:
        """With the days on which it is skipped."""
        if item.kind == "todo" or is_weekly(item):  # any other loses that day's occurrence, and keeps the night before
            yield from (day_span(skip.day, self._zone) for skip in self._skips if skip.item == item.id)
        yield from (span for _, span in self.kept_free(item, work, days))
