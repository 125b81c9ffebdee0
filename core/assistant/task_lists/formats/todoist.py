"""Todoist's CSV: one project a file, with a row for each section, task and comment."""

import csv
import datetime as dt
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from core.assistant.task_lists.listing import Listing
from core.assistant.task_lists.merge import RHYTHM
from core.domain.errors import InvalidInput, SourceError
from core.domain.item import Item
from core.domain.time import ONE_DAY, zone_named
from core.language.items.reader import read as read_item

NAME = "Todoist"
_HEADER = re.compile(r"""(?im)^(?=.{0,500}\bCONTENT\b)(?:.{0,500}?[,;\t|])??[ "]*TYPE[ "]*(?:([,;\t|])|$)""")
_LABEL = re.compile(r"(?:^|\s)@([\w/-]+)(?=\s|$)")
_PRIORITIES = {"1": "high", "2": "normal", "3": "normal"}  # 4 is what a task without one has
_TIMING = {*RHYTHM, "part_of_day"}
_SLASHED = re.compile(r"\b(\d\d?)/(\d\d?)/(\d{4}|\d\d)\b")
_IDIOMS = {r"^ev\b": "every", r"^every last day\b": "on the last day of every month"}
_LATELY = 92 * ONE_DAY  # a date without a year that passed so recently is overdue, and not next year's
_STAND_IN = "Zzz"  # the item reader needs a title

Row = dict[str, str]


def fits(text: str, name: str) -> bool:
    return bool(_HEADER.search(text[:10_000]))


def read(text: str, listing: Listing) -> None:
    rows = list(_rows(text))
    dates = _Dates(listing, [row.get(column, "") for _, row in rows for column in ("DATE", "DEADLINE")])
    line: list[tuple[int, Item]] = []  # the last task and those above it, with their indents
    section = ""
    for number, row in rows:
        kind, content = unicodedata.normalize("NFKC", row.get("TYPE", "")).lower(), row.get("CONTENT", "")
        if kind == "section":
            section, line = content, []
        elif kind == "note" and line:
            listing.note(line[-1][1], content)
        elif kind == "task":
            indent = _number(row.get("INDENT", "")) or 1
            line = [above for above in line if above[0] < indent]
            line.append((indent, _task(listing, dates, f"Row {number}", row, section, line[-1][1] if line else None)))
        elif content and kind not in ("meta", "type"):
            listing.warnings.append(f'Row {number} was left out: "{content[:60]}" is no task, section or task\'s note.')


def _rows(text: str) -> Iterator[tuple[int, Row]]:
    header = _HEADER.search(text[:10_000])
    assert header
    delimiter = max(",;\t|", key=text[header.start() :].partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text[header.start() :]), delimiter=delimiter, skipinitialspace=delimiter != "\t")
    try:
        columns = [cell.strip().upper() for cell in next(reader)]
        for number, cells in enumerate(reader, text.count("\n", 0, header.start()) + 2):
            if len(cells) < len(columns) and cells and "\ntask" + delimiter in cells[-1]:
                raise SourceError(f"Row {number} opens a quotation mark that is never closed. Export it again.")
            yield number, dict(zip(columns, map(str.strip, cells), strict=False))
    except csv.Error:
        raise SourceError("A cell is far too long. Check its quotation marks, or export it again.") from None


def _task(listing: Listing, dates: "_Dates", where: str, row: Row, section: str, parent: Item | None) -> Item:
    content, said = row.get("CONTENT", ""), {name: row.get(name, "") for name in ("DATE", "DEADLINE")}
    fields: dict[str, Any] = {
        "notes": row.get("DESCRIPTION", ""),
        "priority": _PRIORITIES.get(str(_number(row.get("PRIORITY", "")))),
        "tags": tuple(filter(None, [*_LABEL.findall(content), section])),
        "parent": parent and parent.id,
        "someday": content.startswith("* "),  # Todoist gives it no box: it is a heading or a reference
    }
    if (minutes := _number(row.get("DURATION", ""))) and row.get("DURATION_UNIT", "").lower() != "day":
        fields |= {"min_minutes": minutes, "max_minutes": minutes}
    unclear = (name for name in ("PRIORITY", "INDENT", "DURATION") if row.get(name) and _number(row[name]) is None)
    faults = [(f"{name} {row[name]}", "is not a whole number") for name in unclear]
    for column, words in said.items():
        try:
            timing = dates.read(words, row.get("TIMEZONE", "")) if words else {}
        except InvalidInput as fault:
            faults.append((words, str(fault)))
            continue
        if column == "DATE":
            fields |= timing
        elif due := timing.get("date"):
            too_late = fields.get("kind") != "habit" and (fields.get("date") or due) > due
            fields |= {"due": due, **({"date": None, "start": None} if too_late else {})}
    if parent and parent.someday:  # its subtasks are real ones
        fields |= {"parent": None, "tags": (*fields["tags"], parent.title)}
    title = _LABEL.sub("", content.removeprefix("* ")).replace("**", "") or content
    item = listing.add(title, fields, listing.name, wording="\n".join(said.values()))
    for words, why in faults:
        listing.not_read(item, where, words, why)
    return item


def _number(text: str) -> int | None:
    """A spreadsheet may have added decimals."""
    return int(found[1]) if (found := re.fullmatch(r"(\d{1,6})(?:[.,]0*)?", text)) else None


class _Dates:
    """Todoist exports a date as words, such as "22 Jul" or "every! 3 days"."""

    def __init__(self, listing: Listing, cells: list[str]) -> None:
        self._now = listing.ctx.now
        self._known: dict[str, dict[str, Any]] = {}
        pairs = [(int(found[1]), int(found[2])) for cell in cells if (found := _SLASHED.search(cell))]
        self._day_at = {place for pair in pairs for place in (0, 1) if pair[place] > 12}

    def read(self, words: str, zone: str) -> dict[str, Any]:
        if words not in self._known:
            self._known[words] = self._timing(_SLASHED.sub(self._iso, words))
        timing = dict(self._known[words])
        if timing.get("start") is not None and zone and zone != str(self._now.tzinfo):
            with suppress(InvalidInput):
                own = zone_named(zone)
                if timing.get("kind") == "habit":
                    return timing | {"zone": zone}
                local = dt.datetime.combine(timing.get("date") or self._now, timing["start"], own)
                local = local.astimezone(self._now.tzinfo)
                timing |= {"date": local.date(), "start": local.time(), "end": None}
        return timing

    def _timing(self, words: str) -> dict[str, Any]:
        for idiom, meaning in _IDIOMS.items():
            words = re.sub(idiom, meaning, words, flags=re.IGNORECASE)
        reading = read_item(f"{_STAND_IN} {words}", self._now)
        if not reading.item or reading.more or reading.item.title != _STAND_IN:
            raise InvalidInput("is no date or repeat that Dayloom can read")
        timing = {name: value for name, value in reading.said.items() if name in _TIMING}
        if timing.get("kind") == "habit":
            return timing
        day = reading.item.date or reading.item.due or reading.item.earliest
        if day and not re.search(r"\d{4}|\bin\b|\bnext\b|\d\.\d+\.\d", words):
            with suppress(ValueError):  # 29 February
                day = past if (past := day.replace(year=day.year - 1)) >= self._now.date() - _LATELY else day
        return timing | {"kind": "todo", "date": day, "until": None}

    def _iso(self, found: re.Match[str]) -> str:
        """Other dates of the file may show which number is the day."""
        pair = int(found[1]), int(found[2])
        places = {0} if pair[0] == pair[1] else {place for place in (0, 1) if pair[place] > 12} or self._day_at
        if len(places) != 1:
            raise InvalidInput("could have the day or the month first; write it like 2027-03-12")
        day = min(places)
        return f"{found[3] if len(found[3]) == 4 else '20' + found[3]}-{pair[1 - day]:02}-{pair[day]:02}"
