"""Reads the lines of a list in their places: under a heading, in a project, as part of another ToDo."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from core.assistant.chat.conversation import recall
from core.assistant.context import Context
from core.assistant.items.filing import MAX_DEPTH, filed
from core.assistant.projects.manage import new_project
from core.domain.errors import InvalidInput
from core.domain.item import AREAS, Item
from core.domain.project import Project, label_key
from core.domain.reading import Chip, Reading
from core.domain.resources import read_table
from core.domain.state import Put, State
from core.domain.time import ONE_DAY
from core.language.items.reader import read
from core.language.outline import OutlineLine, read_outline

_WORDS = {name: frozenset(words.split()) for name, words in read_table("items/headings.toml").items()}
_DAYS = ("date", "earliest", "due", "due_time", "soft_due", "someday")
_OF_A_PROJECT = {"title", "kind", "area", "due", "tags"}
_NEAR = 92 * ONE_DAY  # a heading's date that is further off is more likely the day on which the notes were taken
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*m")
_HEADING = "A heading is no ToDo. List its ToDos under it."


@dataclass(frozen=True)
class _Place:
    """What a line hands down to those under it."""

    project: Project | None = None  # perhaps one that is not stored yet
    fields: Mapping[str, Any] = field(default_factory=dict)  # for the ToDos that do not say otherwise
    parents: tuple[Item, ...] = ()  # the outermost first
    ticked: bool = False


class OutlineReader:
    """Give `read` each index in turn, with the state that holds what was added so far."""

    def __init__(
        self, ctx: Context, lines: Sequence[str], literal: Sequence[tuple[int, int]] = (), keep_words: bool = False
    ) -> None:
        """`keep_words` leaves unused words in the title, without asking."""
        self._ctx, self._literal, self._keep_words = ctx, literal, keep_words
        self._typed = [_TERMINAL_COLOUR.sub("", line) for line in lines]
        self._lines = read_outline(self._typed)
        self._places: dict[int | None, _Place] = {None: _Place()}
        self._last: str | None = None  # the id of the item on the line before

    def start_inside(self, state: State, outer: Item | Project) -> None:
        if isinstance(outer, Project):
            self._places[None] = _Place(outer)
        elif outer.kind != "todo" or outer.done:
            raise InvalidInput(f'"{outer.title}" is not an open ToDo, so it cannot get subtasks.')
        else:
            self._places[None] = _Place(state.project_of(outer), parents=(outer,))

    def read(self, state: State, index: int) -> Reading:
        line = self._lines[index]
        place = self._places[index] = self._places[line.under]
        if line.heading:
            self._places[index] = self._section(state, line.text, place)
            said = {"title": line.text}
            return Reading(text=self._typed[index], error=_HEADING, heading=True, said=said)
        words, country = _joined(state, line.text), state.settings.country
        reading = read(words, self._ctx.now, self._literal, country)
        if reading.unused and self._keep_words:
            reading = read(words, self._ctx.now, (*self._literal, *reading.unused), country)
        reading = replace(reading, text=self._typed[index])
        if not reading.item:
            return reading
        try:
            return self._placed(state, index, reading, place)
        except InvalidInput as error:
            return replace(reading, item=None, more=(), error=str(error))

    def _placed(self, state: State, index: int, reading: Reading, place: _Place) -> Reading:
        line = self._lines[index]
        project = place.project and (state.project_called(place.project.name) or place.project)
        if project and project.id not in state.projects:
            state = state.after([Put(project)])
        items = [self._after_the_last(state, item) for item in reading.items]
        items = [filed(state, self._item(state, item, line, place, project)) for item in items]
        if (day := place.fields.get("date")) and not any(chip.field == "date" for chip in reading.chips):
            items = [replace(item, date=day) if item.start and item.kind != "habit" else item for item in items]
        item, project, self._last = items[0], state.project_of(items[0]), items[0].id
        parents = (*state.ancestors(item)[::-1], item) if item.kind == "todo" else place.parents
        fields = place.fields if item.kind != "todo" else {}
        self._places[index] = _Place(project, fields, parents[: MAX_DEPTH - 1], bool(item.done) or place.ticked)
        said = {name: getattr(item, name) for name in (*reading.said, *place.fields, "done")}
        said = {name: value for name, value in said.items() if value or name in reading.said.keys() - {"tags"}}
        said |= {"project": project.name} if project else {}
        said |= {"parent": state.items[item.parent].title} if item.parent else {}
        chips = tuple(_as_project(chip, project) for chip in reading.chips)
        return replace(reading, item=item, more=tuple(items[1:]), said=said, chips=chips, project=project)

    def _after_the_last(self, state: State, item: Item) -> Item:
        """A bare "2 hours after" counts from the line before, or from what was just spoken of."""
        if not item.wait_for("") or not (last := state.items.get(self._last or recall(self._ctx).subject or "")):
            return item
        waits = tuple(wait._replace(name=wait.name or last.title) for wait in item.waits)
        return replace(item, after=(*item.after, last.title), waits=waits)

    def _item(self, state: State, item: Item, line: OutlineLine, place: _Place, project: Project | None) -> Item:
        ticked = place.ticked if line.ticked is None else line.ticked
        if ticked and item.kind != "habit":
            item = replace(item, kind="todo", until=None, zone=None, done=self._ctx.today)
        has_days = item.kind != "todo" or any(getattr(item, name) for name in _DAYS)
        handed = {name: value for name, value in place.fields.items() if not (has_days and name in _DAYS)}
        handed = {name: getattr(item, name) or value for name, value in handed.items()}
        handed["tags"] = (*item.tags, *place.fields.get("tags", ()))
        item = replace(item, **handed)
        # An open box under a ticked one stays open, and its parent done, so they part.
        parents = [one for one in place.parents if one.id in state.items and (item.done or not one.done)]
        named = next(filter(None, map(state.project_called, item.tags)), None)
        parent = parents[-1].id if parents and item.kind == "todo" else None
        return replace(item, parent=parent, project=project.id if project and not named else None)

    def _section(self, state: State, words: str, outer: _Place) -> _Place:
        """A heading names a project, or inside one a tag, unless it only says when, which area, or nothing."""
        key, outer = label_key(words), replace(outer, parents=())
        if project := state.project_called(words):
            return replace(outer, project=project)
        if key in AREAS or key in _WORDS["done"]:
            return replace(outer, fields={**outer.fields, "area": key}) if key in AREAS else replace(outer, ticked=True)
        said: dict[str, Any] = dict(read(words, self._ctx.now, country=state.settings.country).said)
        name = said.get("title") or ""
        if _is_general(name):
            handed = {one: said[one] for one in (*_DAYS, "area", "priority") if said.get(one)}
            is_far = any(handed.get(one, self._ctx.today) > self._ctx.today + _NEAR for one in ("date", "earliest"))
            return outer if is_far or (name and "date" in handed) else replace(outer, fields={**outer.fields, **handed})
        if said.keys() - _OF_A_PROJECT:
            said, name = {}, words
        handed, tags = {one: said[one] for one in ("area", "due") if one in said}, said.get("tags", ())
        project = state.project_called(name)
        if outer.project and not project:
            project, tags = outer.project, (*tags, name)
        elif not project:
            try:
                project, handed = replace(new_project(state, name), **handed), {}
            except InvalidInput:  # too long for a name
                project = None
        tags = (*outer.fields.get("tags", ()), *tags)
        return replace(outer, project=project, fields={**outer.fields, **handed, "tags": tags})


def _is_general(name: str) -> bool:
    return all(word.isdigit() or word in _WORDS["general"] for word in re.findall(r"\w+", name.casefold()))


def _joined(state: State, text: str) -> str:
    """With "#Q3 launch" as one name, if a project is called so."""
    names = (project.name for project in state.projects.values() if " " in project.name) if "#" in text else ()
    for name in sorted(names, key=len, reverse=True):
        text = re.sub(rf"#{re.escape(name)}\b", lambda match: match[0].replace(" ", "-"), text, flags=re.IGNORECASE)
    return text


def _as_project(chip: Chip, project: Project | None) -> Chip:
    named = project and chip.field == "tags" and label_key(chip.label) == label_key(project.name)
    return replace(chip, field="project", label=f"in {project.name}") if project and named else chip
