"""Reads a file of tasks from another app as a source, so that the same merge serves it as a calendar's ToDos."""

import hashlib
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from core.assistant.context import Context
from core.assistant.task_lists.formats import checklist, taskwarrior, todo_txt, todoist
from core.assistant.task_lists.listing import Listing
from core.domain.errors import InvalidInput, SourceError
from core.domain.item import Item
from core.domain.source import Snapshot, Source
from core.domain.text import counted, decode
from core.ports import Fetched

MAX_BYTES = 20_000_000
MAX_WARNINGS = 50
ACCEPTED = (
    "It is neither a calendar nor a task list that Dayloom knows. Import iCalendar (.ics), a Todoist CSV,"
    ' the JSON of Taskwarrior\'s "task export", a todo.txt, or a Markdown checklist with lines like "- [ ] Call Sam".'
)
_FORMATS = (taskwarrior, todoist, checklist, todo_txt)  # the most distinctive first
_NO_EVENTS = Snapshot(id="no-events", shared="{}", series=())
_COPY_MARKS = re.compile(r"(?: ?\(\d{1,3}\)| \[\w+\]|(?: -)? [Cc]opy)+$")  # a browser's, Todoist's id, a file manager's
_NOISE = re.compile(r"\0|\x1b\[[\d;]*m")  # padding, and the colours of a list that was printed
_VERSION = "tasks-1:"  # raise it when the same bytes would be read differently


def read_task_file(ctx: Context, source: Source, data: bytes) -> Fetched | None:
    """None if it still has its fingerprint. Raises `SourceError`."""
    if (fingerprint := _fingerprint(data)) == source.fingerprint:
        return None
    if len(data) > MAX_BYTES:
        raise SourceError(f"It is no calendar, and a task list can have at most {MAX_BYTES // 10**6} MB.")
    try:
        text = re.sub(r"\r\n?", "\n", _NOISE.sub("", decode(data)))
    except InvalidInput:
        raise SourceError(ACCEPTED) from None
    path = Path(source.location)
    kind = next((one for one in _FORMATS if one.fits(text, path.name)), None)
    if not kind and source.format == todo_txt.NAME:  # its last marked line has been finished
        kind = todo_txt
    if not kind:
        raise SourceError(ACCEPTED if text.strip(" \n[]") else f"It is empty. {ACCEPTED.partition('. ')[2]}")
    listing = Listing(ctx, _list_name(path))
    kind.read(text, listing)
    bases = {todo.id: todo for todo in source.todos if source.entries.get(todo.id) == listing.wordings.get(todo.id, 0)}
    warnings = listing.warnings[:MAX_WARNINGS] or ([] if listing.items else ["The list has no tasks."])
    if more := len(listing.warnings[MAX_WARNINGS:]):
        warnings.append(f"There were {counted(more, 'more warning')}.")
    return Fetched(
        snapshot=_NO_EVENTS,
        fingerprint=fingerprint,
        name=listing.name,
        events=0,
        todos=tuple(_as_first_read(item, bases.get(item.id)) for item in listing.items.values()),
        warnings=tuple(warnings),
        entries=listing.wordings,
        format=kind.NAME,
        projects=tuple(listing.projects.values()),
    )


def earlier_copy(ctx: Context, sources: Iterable[Source], new: Source) -> Source | None:
    """The source that this file is a copy of, or a later download of, such as "Garden (1).csv"."""
    lists, path = [one for one in sources if one.format], Path(new.location)
    if not lists or new.kind != "file" or (data := ctx.reader.task_file(new)) is None:
        return None
    for source in lists:
        old = Path(source.location)
        is_download = source.format in (todoist.NAME, taskwarrior.NAME) and old.parent == path.parent
        if is_download and (_list_name(old), old.suffix) == (_list_name(path), path.suffix):
            return replace(source, location=new.location)
        if source.fingerprint == _fingerprint(data):
            return source if old.exists() else replace(source, location=new.location)
    return None


def is_shortlist(ctx: Context, location: str) -> bool:
    """A table of a trip's options, which is for the trip planner."""
    from core.trips.shortlist.grid import has_header, split

    try:
        text = decode(ctx.reader.task_file(Source(name="", kind="file", location=location)) or b"")[:10_000]
        return not todoist.fits(text, location) and has_header(split(text))
    except (InvalidInput, SourceError):
        return False


def _fingerprint(data: bytes) -> str:
    return _VERSION + hashlib.sha256(data).hexdigest()[:32]


def _list_name(path: Path) -> str:
    return _COPY_MARKS.sub("", path.stem) or path.stem


def _as_first_read(item: Item, base: Item | None) -> Item:
    """While its words are the same, "by Friday" stays the Friday that it first meant."""
    if not base or base.kind != item.kind:
        return item
    return replace(item, date=base.date, earliest=base.earliest, due=base.due, until=base.until)
