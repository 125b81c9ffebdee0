"""The menus of the task view."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QActionGroup, QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QMenu, QWidget

from core.assistant.api import Grouping, ListedTodo, Sorting
from core.domain.project import Project
from ui.window.icons import icon
from ui.window.tasks.keys import VERBS, key_text
from ui.window.widgets import unmnemonic

Run = Callable[[str], object]
WHEN = ("today", "tomorrow", "next_week", "date", "anytime", "someday")
GROUPINGS: dict[Grouping, str] = {
    "none": "Nothing",
    "day": "Day",
    "project": "Project",
    "deadline": "Deadline",
    "priority": "Priority",
    "area": "Area",
}
SORTINGS: dict[Sorting, str] = {
    "rank": "My order",
    "time": "Planned time",
    "deadline": "Deadline",
    "priority": "Priority",
    "length": "Length",
    "title": "Title",
}


def new_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_verbs(menu: QMenu, verbs: Iterable[str], run: Run) -> None:
    for verb in verbs:
        command = VERBS[verb]
        text = "\t".join(filter(None, [command.text, key_text(verb)]))
        menu.addAction(icon(command.glyph) if command.glyph else QIcon(), text, partial(run, verb))


def add_projects(menu: QMenu, projects: Iterable[Project], choose: Run) -> None:
    for project in projects:
        menu.addAction(_dot(project.colour), unmnemonic(" ".join(project.name.split())), partial(choose, project.id))


def add_filing(menu: QMenu, projects: Iterable[Project], file: Callable[[str | None], object]) -> None:
    add_projects(menu, projects, file)
    menu.addAction(icon("close"), "No project", partial(file, None))


def add_choices(menu: QMenu, names: Mapping[Any, str], chosen: str, choose: Run) -> None:
    group = QActionGroup(menu)
    for key, name in names.items():
        action = group.addAction(menu.addAction(name, partial(choose, key)))
        action.setCheckable(True)
        action.setChecked(key == chosen)


def fill_for_todos(
    menu: QMenu,
    todos: Sequence[ListedTodo],
    projects: Iterable[Project],
    run: Run,
    file: Callable[[str | None], object],
) -> None:
    single, finished = len(todos) == 1, all(todo.item.done for todo in todos)
    menu.addAction(icon("check"), f"{'Not done' if finished else 'Done'}\t{key_text('tick')}", partial(run, "tick"))
    if single:
        add_verbs(menu, ["title", "edit", *["show"] * bool(todos[0].block), *["subtask"] * (not finished)], run)
    menu.addSeparator()
    if not finished:
        add_verbs(menu.addMenu(icon("calendar"), "When"), WHEN, run)
        add_verbs(menu, ["due", "length"], run)
        add_verbs(menu.addMenu(icon("warning"), "Priority"), ["high", "normal", "low"], run)
    add_filing(menu.addMenu(icon("folder"), "Project"), projects, file)
    add_verbs(menu.addMenu(icon("place"), "Area"), ["work", "personal"], run)
    add_verbs(menu, ["tags"], run)
    if not finished:
        add_verbs(menu.addMenu(icon("sort"), "Move"), ["up", "down", "indent", "outdent"], run)
    menu.addSeparator()
    add_verbs(menu, ["delete"], run)


def _dot(shade: str) -> QIcon:
    picture = QPixmap(32, 32)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(shade))
        painter.drawEllipse(7, 7, 18, 18)
    return QIcon(picture)
