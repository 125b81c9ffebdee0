"""An item's project, its parent and its tags."""

import re
from collections.abc import Iterable

from core.domain.item import Item
from core.domain.state import State
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.colour import dot
from ui.window.dialogs.fields.typed import TypedField


def project_field(state: State) -> ChoiceField:
    projects = sorted(state.projects.values(), key=lambda project: project.name.casefold())
    field = ChoiceField({None: "No project"} | {project.id: project.name for project in projects})
    for number, project in enumerate(projects, 1):
        field.setItemIcon(number, dot(project.colour))
    return field


def parent_field(state: State, item_id: str, parent_id: str | None) -> ChoiceField:
    """Every open ToDo but the item and its own parts. Typing the first letters finds one."""
    own = state.items.get(item_id)
    barred = {item_id, *(part.id for part in (state.descendants(own) if own else ()))}
    todos = [one for one in state.items.values() if one.kind == "todo" and (not one.done or one.id == parent_id)]

    def name(todo: Item) -> str:
        above = [one.title for one in state.ancestors(todo)] or [one.name for one in [state.project_of(todo)] if one]
        return " · ".join([todo.title, *above[:1]])

    todos.sort(key=lambda todo: todo.title.casefold())
    return ChoiceField({None: "No other ToDo"} | {todo.id: name(todo) for todo in todos if todo.id not in barred})


class TagsField(TypedField[tuple[str, ...]]):
    def __init__(self, known: Iterable[str]) -> None:
        super().__init__("Such as: #calls #waiting")
        self.suggest(f"#{tag}" for tag in known)

    def value(self) -> tuple[str, ...]:
        return super().value() or ()

    def _read(self, text: str) -> tuple[str, ...]:
        return tuple(re.findall(r"[^\s,#]+", text))

    def _write(self, value: tuple[str, ...]) -> str:
        return " ".join(f"#{tag}" for tag in value)
