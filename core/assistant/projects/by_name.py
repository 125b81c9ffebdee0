"""Changes the project that the user named, for the command line."""

from collections.abc import Sequence
from dataclasses import replace

from core.assistant.changes import Change, Committed, commit
from core.assistant.context import Context
from core.assistant.items.fields import find_project, read_fields
from core.assistant.projects.manage import delete_project, new_project, put_project
from core.domain.project import PROJECT_COLOURS, Project
from core.domain.state import State


def save_project(ctx: Context, name: str, assignments: Sequence[str], *, new: bool) -> Committed[Project]:
    def prepare(state: State) -> Change[Project]:
        project = new_project(state, name) if new else find_project(state, name)
        changes = read_fields(project, assignments, ctx.today, ctx.state.settings.country)
        if colour := changes.get("colour"):
            changes["colour"] = PROJECT_COLOURS.get(colour.casefold(), colour)
        edits = put_project(state, replace(project, **changes))
        project = state.after(edits).projects[project.id]
        return Change(f"{'Add' if new else 'Edit'} project {project.name}", edits, project)

    return commit(ctx, prepare)


def delete_project_named(ctx: Context, name: str, with_todos: bool) -> Committed[Project]:
    def prepare(state: State) -> Change[Project]:
        project = find_project(state, name)
        return Change(f"Delete project {project.name}", delete_project(state, project, with_todos=with_todos), project)

    return commit(ctx, prepare)
