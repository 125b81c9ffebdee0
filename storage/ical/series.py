"""Sorts the events of one UID into series, and finds the dates between which each lies."""

import datetime as dt
from collections.abc import Iterator
from typing import NamedTuple

from core.domain.source import Series
from storage.ical.values import Unreadable, shifted
from storage.ical.vevent import VEvent, days_between, pack

MAX_OVERLAPPING = 1000
_ZONE_MARGIN = 2  # days; no two clocks are further apart


class Revision(NamedTuple):
    entry: VEvent
    stamp: str  # when it was last changed, in a form that sorts


def split(revisions: list[Revision]) -> list[list[VEvent]]:
    """Each list has its master first, if there is one. Several lists mean that different events share the UID."""
    if len(revisions) == 1:
        return [[revisions[0].entry]]
    newest_first = sorted(revisions, key=lambda one: (one.entry.sequence, one.stamp, one.entry.busy), reverse=True)
    groups = [[master] for master in _distinct([one for one in newest_first if not one.entry.replaces])] or [[]]
    repeating = next((group for group in groups if group and group[0].rules), groups[0])
    repeating += {one.entry.replaces: one.entry for one in reversed(newest_first) if one.entry.replaces}.values()
    return groups


def _distinct(masters: list[Revision]) -> Iterator[VEvent]:
    """A higher SEQUENCE wins (RFC 5545 3.8.7.4). So does a later stamp, where two are plainly the same event."""
    stamps: dict[object, str] = {}
    seen = set()
    for entry, stamp in masters:
        identity = (entry.title, entry.start, entry.end, entry.rules)
        marks = [entry.start, entry.title] if len(masters) == 2 else [(entry.start, entry.title)]
        outdated = max(stamps.setdefault(mark, stamp) for mark in marks) > stamp
        if entry.sequence == masters[0].entry.sequence and not outdated and identity not in seen:
            seen.add(identity)
            yield entry


def doubt(revisions: list[Revision], groups: list[list[VEvent]]) -> str | None:
    """What the user should know about how `split` decided."""
    kept = groups[0][0]
    if len(groups) > 1:
        return f'"{kept.title[:80]}" shares its UID with different events. All of them were kept.'
    for entry, _ in revisions:
        if not entry.replaces and entry.title != kept.title and entry.start != kept.start:
            return f'"{entry.title[:80]}" was left out as an earlier version of "{kept.title[:80]}", which has its UID.'
    return None


def reach(entries: list[VEvent]) -> float:
    """How many days from its place in the rule an instance can start or end."""
    moves = [
        abs(days_between(entry.replaces, entry.start)) + entry.rough_days
        for entry in entries
        if entry.replaces and entry.onwards
    ]
    return max([entries[0].rough_days, *moves])


def per_day(entries: list[VEvent]) -> float:
    master = entries[0]
    return 0 if master.replaces else sum(rule.per_day(master.start.wall) for rule in master.rules)


def bounded(uid: str, entries: list[VEvent]) -> Series:
    master, days = entries[0], reach(entries)
    if days > 1 and per_day(entries) * days > MAX_OVERLAPPING:
        raise Unreadable(f"more than {MAX_OVERLAPPING} of its repeats overlap")
    spans = [(entry.start.wall, entry.rough_days) for entry in entries]
    rules = () if master.replaces else master.rules
    spans += [(start.wall, max(days, days_between(start, end) if end else 0)) for start, end in master.added]
    spans += [(rule.until, days) for rule in rules if rule.until]
    earlier = days if any(entry.onwards for entry in entries) else 0
    first = shifted(min(start for start, _ in spans), dt.timedelta(days=-_ZONE_MARGIN - earlier))
    last = max(shifted(start, dt.timedelta(days=length + _ZONE_MARGIN)) for start, length in spans)
    endless = any(rule.until is None for rule in rules)
    return Series(master.title, first.date(), None if endless else last.date(), pack(uid, entries))
