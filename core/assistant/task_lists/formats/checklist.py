"""A Markdown checklist. Its headings and boxes are read as a pasted outline is, and its prose is passed over."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import replace
from typing import Any

from core.assistant.items.add import MAX_LINES, additions
from core.assistant.task_lists.listing import Listing, without_links
from core.domain.errors import SourceError
from core.domain.item import Item
from core.domain.project import label_key
from core.domain.state import State
from core.domain.text import short_digest
from core.language.outline import read_outline

NAME = "Markdown"
_BOX = re.compile(r"(?m)^[ \t>]{0,80}(?:(?:[-*+]|[0-9]{1,3}[.)])[^\S\n]+)?\[[ xX/-]\][^\S\n]+\S")
_NOT_TEXT = re.compile(r"(?ms)\A---\n\w+:.*?^---$|^ {0,8}(```|~~~).*?(?:^ {0,8}\1|\Z)|<!--.*?(?:-->|\Z)")
_BULLET = re.compile(r"\s*(?:[-*+]|[0-9]{1,3}[.)])\s")
# How Obsidian's Tasks marks dates, repeats and priorities.
_DATED = re.compile(r"([📅⏳🛫✅➕❌])\ufe0f?\s*([0-9]{4}-[0-9]{2}-[0-9]{2})")
_DATES = {"📅": "due", "⏳": "date", "🛫": "earliest", "✅": "done"}
_PRIORITIES = {"🔺": "high", "⏫": "high", "🔼": "normal", "🔽": "low", "⏬": "low"}
_SIGNS = re.compile(f"[🔁{''.join(_PRIORITIES)}]\ufe0f?")
_BLANK = Item(title="blank")
_NOT_TAKEN = ("id", "title", "created", "project", "parent", "links")


def fits(text: str, name: str) -> bool:
    return bool(_BOX.search(text))


def read(text: str, listing: Listing) -> None:
    text = _NOT_TEXT.sub(lambda found: "\n" * found[0].count("\n"), text)
    if len(_BOX.findall(text)) > MAX_LINES or len(typed := _checklist(text.split("\n"))) > MAX_LINES:
        raise SourceError(f"It has more than the limit of {MAX_LINES:,} boxes and headings. Split it.")
    plain = [_plain(line) for _, line in typed]
    # From an empty state, so that what the user has done since cannot change which task a line is.
    readings = additions(listing.ctx, State(settings=listing.ctx.state.settings), plain).result
    ids: dict[str | None, str] = {}
    wordings: dict[int | None, str] = {}  # by index
    for (number, line), reading, outlined in zip(typed, readings, read_outline(plain), strict=True):
        project = reading.project
        under = wordings.get(outlined.under, "")  # a heading such as "Friday" dates the lines under it
        marked = [day for sign, day in _DATED.findall(line) if sign != "✅"]
        wording = wordings[len(wordings)] = short_digest(under, outlined.text.strip(), *marked)
        if reading.refused and outlined.text.strip():
            listing.warnings.append(f"Line {number} was added as it stands. {reading.error}")
            listing.add(outlined.text, {"done": listing.ctx.today if outlined.ticked else None})
        for item in reading.items:
            fields = _fields(item, line, listing.ctx.today if outlined.ticked else None)
            fields["parent"] = ids.get(item.parent)
            ids[item.id] = listing.add(item.title, fields, project.name if project else "", wording=wording).id
        if project and (listed := listing.projects.get(label_key(project.name))):
            listing.projects[label_key(project.name)] = replace(listed, area=project.area, due=project.due)


def _checklist(lines: list[str]) -> list[tuple[int, str]]:
    """The boxes, with the headings and the bullets that they stand under, by their line numbers."""
    outline = read_outline([re.sub(r"^(?: ?>)+ ?", "", line) for line in lines])
    kept = {index for index, line in enumerate(lines) if _BOX.match(line)}
    for index in reversed(range(len(lines))):
        above = outline[index].under
        if index in kept and above is not None and (outline[above].heading or _BULLET.match(lines[above])):
            kept.add(above)
    for index in kept:
        if outline[index].heading and not lines[index].lstrip().startswith("#"):  # its neighbours made it one
            level = {"===": 1, "---": 2}.get(lines[index + 1].strip()[:3], 6)
            lines[index] = f"{'#' * level} {outline[index].text}"
    return [(index + 1, lines[index]) for index in sorted(kept)]


def _plain(line: str) -> str:
    words = _SIGNS.sub("", _DATED.sub("", without_links(line)[0]))
    return re.sub(r"\bwhen done\b", "after completion", words) if "🔁" in line else words


def _fields(item: Item, line: str, ticked: dt.date | None) -> dict[str, Any]:
    fields = {name: value for name, value in vars(item).items() if value != getattr(_BLANK, name)}
    fields = {name: value for name, value in fields.items() if name not in _NOT_TAKEN}
    if item.kind == "event":  # a box is there to be ticked
        fields |= {"kind": "todo", "until": None, "zone": None, "busy": None}
    fields["notes"] = "\n".join(without_links(line)[1])
    fields["done"] = item.done or ticked
    fields["priority"] = next((_PRIORITIES[sign] for sign in _PRIORITIES if sign in line), item.priority)
    for sign, day in _DATED.findall(line):
        if name := _DATES.get(sign):
            with suppress(ValueError):
                fields["date" if item.kind == "habit" and name != "done" else name] = dt.date.fromisoformat(day)
    if item.times_per_week == 1 and "🔁" in line and fields.get("date"):  # there, "every week" keeps its weekday
        fields |= {"times_per_week": None, "period": "week"}
    return fields
