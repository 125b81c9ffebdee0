"""The user's own word on an imported event. It is a rule in this home, so the calendar is never touched."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace

from core.domain.rule import Overrule
from core.domain.source import Occurrence, Verdict
from core.domain.state import Edit, Put, Remove, State
from core.domain.time import ONE_DAY


def overrule(state: State, event: Occurrence, how: Verdict | None, series: bool) -> list[Edit]:
    """For this occurrence, or all of its series. With None it counts as its calendar says again."""
    own = [rule for rule in state.rules_of(Overrule) if _concerns(rule, event)]
    whole = series or (how is None and not event.repeats)
    replaced = [rule for rule in own if whole or rule.occurrence == _start_of(event)]
    otherwise = next((rule.how for rule in own if rule.occurrence is None and rule not in replaced), None)
    edits: list[Edit] = [Remove(rule) for rule in replaced]
    if how == otherwise:
        return edits
    first, last = (_date(edge) for edge in (event.start, event.end - ONE_DAY if event.all_day else event.end))
    rule = Overrule(source=event.source, uid=event.uid, title=event.title, how=how, first=first)
    return [*edits, Put(rule if series else replace(rule, occurrence=_start_of(event), last=last))]


def as_overruled(state: State, events: Iterable[Occurrence]) -> list[Occurrence]:
    rules = sorted(state.rules_of(Overrule), key=lambda rule: rule.occurrence is None)

    def judged(event: Occurrence) -> Occurrence:
        own = (rule.how for rule in rules if _concerns(rule, event) and rule.occurrence in (None, _start_of(event)))
        how = next(own, None)
        return replace(event, overruled=how, busy=False, out_of_office=False) if how else event

    return [judged(event) for event in events]


def _concerns(rule: Overrule, event: Occurrence) -> bool:
    """The same meeting may come from two calendars."""
    return rule.uid == event.uid and (rule.source == event.source or rule.title == event.title)


def _start_of(event: Occurrence) -> str:
    start = event.start
    return (start.astimezone(dt.UTC) if isinstance(start, dt.datetime) else start).isoformat()


def _date(edge: dt.date) -> dt.date:
    return edge.date() if isinstance(edge, dt.datetime) else edge
