"""Adds, changes or deletes a project."""

from dataclasses import replace

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from core.assistant.api import delete_project, new_project, put_project
from core.domain.project import MAX_PROJECT_NAME_LENGTH, PROJECT_COLOURS, Project
from core.domain.state import State
from core.domain.text import counted
from ui.window.dialogs.base import PAGE_MARGINS, EditDialog
from ui.window.dialogs.fields.choices import ChoiceField
from ui.window.dialogs.fields.colour import ColourField
from ui.window.dialogs.fields.form import Form
from ui.window.dialogs.fields.typed import DateField, TextField
from ui.window.dialogs.parts import note
from ui.window.dialogs.words import AREA_NAMES
from ui.window.theme import M, font
from ui.window.widgets import button, column, scrolling
from ui.window.worker import Worker


class ProjectDialog(EditDialog):
    def __init__(self, worker: Worker, state: State, project: Project | None, parent: QWidget | None = None) -> None:
        """Without `project`, it makes a new one."""
        super().__init__(worker, "Edit project" if project else "New project", QSize(460, 300), parent)
        self._new, self._project = project is None, project or new_project(state, "Untitled")
        self._name = TextField("What is the project called?", "Name")
        self._name.setFont(font(1.25))
        self._name.setMaxLength(MAX_PROJECT_NAME_LENGTH)
        self._name.set_value(project.name if project else None)
        self._form = Form(80)
        colours = {shade: name.capitalize() for name, shade in PROJECT_COLOURS.items()}
        self._form.add_field("colour", "Colour", ColourField(colours), None)
        self._form.add_field("area", "Area", ChoiceField({None: "Decide for each ToDo", **AREA_NAMES}), None)
        self._form.add_field("due", "Deadline", DateField(self.today, "No deadline", state.settings.country), None)
        self._form.load(vars(self._project))
        remark = "Its ToDos take this area and this deadline, unless they have their own."
        if members := sum(not item.done and state.project_of(item) == self._project for item in state.items.values()):
            remark += f" Deleting the project keeps its {counted(members, 'open item')}."
        body = scrolling(column(self._name, self._form, note(remark), None, spacing=M, margins=PAGE_MARGINS))
        delete = [] if self._new else [button("Delete", self._delete, "danger", glyph="trash")]
        save = self.main_button("Add" if self._new else "Save", self._save)
        self.lay_out(body, *delete, None, button("Cancel", self.reject), save)
        self.fit_to(body)
        self._name.setFocus()

    def _save(self) -> None:
        if self.activity.busy:
            return
        opened, name = self._project, self._name.needed("Give the project a name.")
        changes = self._form.changes()
        changes |= {"name": name} if name != opened.name else {}
        self.hand_over(
            f"{'Add' if self._new else 'Edit'} project {name}",
            lambda _, state: put_project(state, replace(state.projects.get(opened.id, opened), **changes)),
        )

    def _delete(self) -> None:
        project = self._project
        self.hand_over(f"Delete project {project.name}", lambda _, state: delete_project(state, project))
