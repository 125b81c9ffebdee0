"""Events and blocks as a timetable for people to read."""

import datetime as dt
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from core.domain.block import Block
from core.domain.source import Occurrence
from core.domain.time import Span, day_of, day_text, to_moment


class TimetableRow(NamedTuple):
    span: Span
    title: str
    remark: str
    all_day: bool = False


def event_row(event: Occurrence, zone: dt.tzinfo) -> TimetableRow:
    free = "declined" if event.declined else {"skipped": "not going", "away": "away"}.get(event.overruled or "", "free")
    remarks = ["event", "tentative" * event.tentative, "" if event.busy else free]
    return TimetableRow(event.span(zone), event.title, ", ".join(filter(None, remarks)), event.all_day)


def block_row(block: Block, pinned: bool = False) -> TimetableRow:
    remarks = [block.kind, "pinned" if pinned else "", "" if block.status == "planned" else block.status]
    return TimetableRow(block.span, block.title, ", ".join(filter(None, remarks)))


def timetable(rows: Sequence[TimetableRow], first: dt.date, zone: dt.tzinfo) -> list[str]:
    """What began before `first` is listed under that day."""
    lines = []
    ordered = sorted(rows, key=lambda row: (row.span.start, not row.all_day, row.span.end))
    for day, own in groupby(ordered, key=lambda row: max(first, day_of(row.span.start, zone))):
        lines.append(f"{day_text(day)} {day.year}")
        lines += [f"  {_when(row, zone):<11}  {' '.join(row.title.split())}  ({_remark(row, zone)})" for row in own]
    return lines


def _when(row: TimetableRow, zone: dt.tzinfo) -> str:
    return "all day" if row.all_day else "–".join(f"{to_moment(minute, zone):%H:%M}" for minute in row.span)


def _remark(row: TimetableRow, zone: dt.tzinfo) -> str:
    first, last = day_of(row.span.start, zone), day_of(max(row.span.start, row.span.end - 1), zone)
    return row.remark if first == last else f"{row.remark}, {day_text(first)} to {day_text(last)}"
