"""Collects the tasks of one file, whatever its format, under ids that are the same at each reading."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from core.assistant.context import Context
from core.assistant.task_lists.merge import RHYTHM
from core.domain.errors import InvalidInput, SourceError
from core.domain.item import AREAS, MAX_TITLE_LENGTH, Item, Period
from core.domain.project import MAX_PROJECT_NAME_LENGTH, Project, label_key
from core.domain.source import MAX_TODOS
from core.domain.text import short_digest

_LINK = re.compile(r"\[([^\[\]]{1,500})\]\((\w+:[^\s()]{1,2000})\)")
_CONTROLS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]")
_MAX_NOTES = 10_000
_NO_PROJECT = ("", "inbox")
_ONCE = [name for name in RHYTHM if name not in ("date", "start", "end")]


class Listing:
    def __init__(self, ctx: Context, name: str) -> None:
        """`name` is the file's, without its suffix or the number of a copy."""
        self.ctx, self.name = ctx, name
        self.items: dict[str, Item] = {}
        self.projects: dict[str, Project] = {}
        self.wordings: dict[str, str] = {}  # by id, where dates such as "Friday" were read from words
        self.warnings: list[str] = []
        self._seen: Counter[str] = Counter()

    def add(
        self, title: str, fields: Mapping[str, Any], project: str = "", key: str | None = None, wording: str = ""
    ) -> Item:
        """Without a `key` of its own, a task is known by its project, its parent and its title."""
        self.ctx.watch.check()
        if len(self.items) >= MAX_TODOS:
            raise SourceError(f"It has more than the limit of {MAX_TODOS:,} tasks. Leave the completed ones out.")
        title, links = without_links(title)
        title = " ".join(_CONTROLS.sub(" ", title).split()) or "(no title)"
        notes = [title if len(title) > MAX_TITLE_LENGTH else "", fields.get("notes"), *links]
        values = {name: value for name, value in fields.items() if not (fields.get("done") and name in _ONCE)}
        values |= self._filing(project) | {"title": title[:MAX_TITLE_LENGTH]}
        values["notes"] = _CONTROLS.sub("", "\n".join(filter(None, notes)))[:_MAX_NOTES]
        place = short_digest(label_key(project), values.get("parent") or "", values.get("kind", "todo"), title.lower())
        self._seen[place] += 1
        values["id"] = short_digest(key) if key else short_digest(place, str(self._seen[place]))
        try:
            item = Item(**values)
        except InvalidInput as fault:
            self.warnings.append(f"{fault} It was added without dates or a length.")
            kept = ("id", "title", "notes", "project", "parent", "area", "priority", "tags", "done")
            item = Item(**{name: values[name] for name in kept if name in values})
        self.items[item.id] = item
        if wording:
            self.wordings[item.id] = short_digest(wording)
        return item

    def note(self, item: Item, text: str) -> None:
        notes = "\n".join(filter(None, [self.items[item.id].notes, _CONTROLS.sub("", text)]))
        self.items[item.id] = replace(self.items[item.id], notes=notes[:_MAX_NOTES])

    def not_read(self, item: Item, where: str, words: str, why: str) -> None:
        self.note(item, words)
        self.warnings.append(f'{where}: "{words[:60]}" {why}. It is in the notes of "{item.title[:60]}".')

    def _filing(self, name: str) -> dict[str, Any]:
        name = " ".join(_CONTROLS.sub(" ", name).split())[:MAX_PROJECT_NAME_LENGTH]
        if (key := label_key(name)) in _NO_PROJECT or key in AREAS:
            return {"area": key} if key in AREAS else {}
        # By its first name, so that it is found again after the user has renamed it.
        return {"project": self.projects.setdefault(key, Project(id=short_digest("project", key), name=name)).id}


def without_links(text: str) -> tuple[str, list[str]]:
    """Markdown's links as their words alone, and their addresses."""
    return _LINK.sub(r"\1", text), [address for _, address in _LINK.findall(text)]


def habit(interval: int, period: Period, first: dt.date | None) -> dict[str, Any]:
    return {"kind": "habit", "period": period, "interval": interval, "date": first}
