"""The project dialog, and an item's project, parent and tags in its editor."""

from dataclasses import replace

import pytest
from PySide6.QtWidgets import QComboBox, QLineEdit

from core.domain.project import PROJECT_COLOURS, Project
from tests.support.dialogs import Key, choose, fill, said
from tests.support.plans import FRI, put, store
from tests.support.window import click, find
from ui.window.dialogs.item_editor import ItemEditor
from ui.window.dialogs.project import ProjectDialog


@pytest.fixture
def launch(ctx):
    project = Project(name="Launch", area="work", due=FRI)
    put(ctx, project, Project(name="Hiring"))
    return project


@pytest.fixture
def saved(ctx, wait):
    def press(dialog, name):
        click(dialog, name)
        wait()
        return ctx.state.after(dialog.heard[0][1])

    return press


def test_a_new_project_needs_a_name_of_its_own(opened, worker, ctx, wait, launch, saved):
    dialog = opened(ProjectDialog(worker, ctx.state, None))
    for name, message in (("", "Give the project a name"), ("launch", "already a project"), ("Work", "sets the area")):
        fill(dialog, "Name", name, Key.Key_Return)
        wait()
        assert message in said(dialog) and not dialog.heard
    fill(dialog, "Name", "Garden")
    choose(dialog, "Colour", "Teal")
    choose(dialog, "Area", "Personal")
    fill(dialog, "Deadline", "friday")
    garden = saved(dialog, "Add").project_called("garden")
    assert (garden.colour, garden.area, garden.due) == (PROJECT_COLOURS["teal"], "personal", FRI)


def test_renaming_and_deleting_keep_its_todos(opened, worker, ctx, launch, saved):
    todo = store(ctx, "Slides", project=launch.id)
    dialog = opened(ProjectDialog(worker, ctx.state, launch))
    fill(dialog, "Name", "Relaunch")
    assert saved(dialog, "Save").project_of(todo) == replace(launch, name="Relaunch")
    state = saved(opened(ProjectDialog(worker, ctx.state, launch)), "Delete")
    assert launch.id not in state.projects and state.items[todo.id].due == FRI


def test_the_editor_files_a_todo_and_shows_what_it_inherits(opened, worker, ctx, wait, launch, saved):
    dialog = opened(ItemEditor(worker, ctx.state, "todo"))
    fill(dialog, "Title", "Water the plants")
    choose(dialog, "Project", "Launch")
    fill(dialog, "Tags", "#quick, office")
    wait()
    assert find(dialog, "Area", QComboBox).currentText() == "Work (inherited)"
    assert "12" in find(dialog, "Due date", QLineEdit).placeholderText()
    (todo,) = saved(dialog, "Add").items.values()
    assert (todo.project, todo.tags, todo.area, todo.due) == (launch.id, ("quick", "office"), None, None)


def test_the_editor_makes_a_subtask_and_moves_one_out(opened, worker, ctx, wait, launch, saved):
    deck, notes = store(ctx, "Deck", project=launch.id), store(ctx, "Notes")
    slides = store(ctx, "Slides", parent=deck.id)
    dialog = opened(ItemEditor(worker, ctx.state, deck))
    assert find(dialog, "Length", QLineEdit).placeholderText() == "That of its subtasks"
    click(dialog, "More options")
    wait()
    assert find(dialog, "Part of", QComboBox).count() == 2  # neither itself nor its part
    choose(dialog, "Part of", "Notes")
    assert saved(dialog, "Save").items[deck.id].parent == notes.id
    dialog = opened(ItemEditor(worker, ctx.state, slides))
    assert find(dialog, "Project", QComboBox).currentText() == "Launch"
    choose(dialog, "Project", "Hiring")
    state = saved(dialog, "Save")
    assert state.items[slides.id].parent is None and state.project_of(state.items[slides.id]).name == "Hiring"
