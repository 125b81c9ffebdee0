"""What the task view does to ToDos. Each change is one undo step, however many it is for."""

import datetime as dt
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from core.assistant import api
from core.assistant.api import Context, ListedTodo, Outcome
from core.domain.item import Item
from core.domain.state import Edit, Put, State
from core.domain.text import counted
from core.domain.time import ONE_DAY, length_text, monday_of
from ui.window import formats
from ui.window.control.session import WindowSession
from ui.window.tasks.fields import shared_tags

Todos = Sequence[ListedTodo]
Fields = Mapping[str, Any]


def fields_for(verb: str, today: dt.date) -> Fields | None:
    """What one of the view's verbs sets, if that is all that it does."""
    table: dict[str, Fields] = {
        "today": on_day(today),
        "tomorrow": on_day(today + ONE_DAY),
        "next_week": {"date": None, "earliest": monday_of(today) + 7 * ONE_DAY},
        "anytime": on_day(None),
        "someday": {"someday": True},
        **{priority: {"priority": priority} for priority in ("high", "normal", "low")},
        **{area: {"area": area} for area in ("work", "personal")},
    }
    return table.get(verb)


def on_day(day: dt.date | None) -> Fields:
    return {"date": day, "earliest": None, "someday": False} | ({} if day else {"start": None, "end": None})


class TaskChanges:
    def __init__(self, session: WindowSession) -> None:
        self._session = session

    def tick(self, todos: Todos) -> None:
        """Finishes them, or reopens them if all are finished."""
        ids, session = _ids(todos), self._session
        if all(todo.item.done for todo in todos):
            session.change(
                f"Reopen {_name(todos)}", lambda _, state: api.reopen_todos(state, ids), f"Reopened {_quoted(todos)}"
            )
            return
        said = f"Finished {_quoted(todos)}{_with_parts(todos)}"
        if len(todos) == 1 and session.overview and not todos[0].parts:
            left = api.unworked_minutes(session.overview.state, todos[0].stored, session.now)
            said = f"Finished all of {_quoted(todos)}, which had {length_text(left)} left" if left else said
        session.change(f"Finish {_name(todos)}", partial(api.finish_todos, ids=ids), said)

    def delete(self, todos: Todos) -> None:
        said, ids = f"Deleted {_quoted(todos)}{_with_parts(todos)}", _ids(todos)
        self._session.change(f"Delete {_name(todos)}", lambda _, state: api.delete_todos(state, ids), said)

    def edit(self, name: str, todos: Todos, value: Any) -> None:
        """One of the fields that are edited in place."""
        if name == "tags":
            gone = [tag for tag in shared_tags([todo.stored for todo in todos]) if tag not in value]
            build = partial(api.tag_todos, ids=_ids(todos), add=value, remove=gone)
            self._session.change(f"Tag {_name(todos)}", build, f"Changed the tags of {_quoted(todos)}")
        elif name == "length":
            self.set(todos, {"min_minutes": value, "max_minutes": value, "end": None})
        elif name == "date" and value and value < self._session.window.clock.now().date():
            self._session.window.banner.show_error(f"{formats.long_day(value)} is over. Choose today or a later day.")
        else:
            self.set(todos, on_day(value) if name == "date" else {name: value})

    def set(self, todos: Todos, fields: Fields, order: Sequence[str] = (), *, whole_order: bool = False) -> None:
        """With `order`, they also take their places in it. `whole_order` ranks the others in it too."""
        session, ids, lost = self._session, _ids(todos), set[str]()
        label = f"{'Change' if fields.keys() - {'parent'} else 'Move'} {_name(todos)}"

        def build(ctx: Context, state: State) -> list[Edit]:
            edits = api.change_todos(ctx, state, ids, fields) if fields else []
            if "due" not in fields:
                changed = (edit.record for edit in edits if isinstance(edit, Put) and isinstance(edit.record, Item))
                lost.update(one.id for one in changed if not one.due and state.items[one.id].due)
            return [
                *edits,
                *(api.rank_todos(state.after(edits), order, () if whole_order else set(ids)) if order else ()),
            ]

        def warn(_: Outcome) -> None:
            if lost:
                which = _quoted([todo for todo in todos if todo.item.id in lost])
                undo = ("Undo", session.window.commands["undo"].trigger)
                session.window.banner.say(
                    f"The deadline of {which} was removed, as it could not be kept.", "warning", undo
                )

        session.run(lambda ctx: session.bench.change(ctx, label, build), self._said(todos, fields), on_done=warn)

    def _said(self, todos: Todos, fields: Fields) -> str:
        name, overview = _quoted(todos), self._session.overview
        if not (fields and overview):
            return f"Moved {name}"
        near, state = partial(formats.near_day, today=overview.today), overview.state
        match dict(fields):
            case {"title": title}:
                return f"Renamed {name} to “{title}”"
            case {"parent": parent} if parent in state.items:
                return f"Put {name} under “{state.items[parent].title}”"
            case {"project": project}:
                return f"Moved {name} to {state.projects[project].name if project in state.projects else 'no project'}"
            case {"someday": True}:
                return f"Kept {name} for someday"
            case {"earliest": dt.date() as day}:
                return f"Put {name} off until {near(day)}"
            case {"date": day}:
                return f"Moved {name} to {near(day)}" if day else f"{name} will be planned where there is room"
            case {"due": day}:
                return f"Made {name} due {near(day)}" if day else f"Removed the deadline of {name}"
            case {"min_minutes": minutes}:
                return f"Gave {name} {length_text(minutes) if minutes else 'an assumed length'}"
            case {"priority": priority}:
                return f"Gave {name} {priority} priority"
            case {"area": area}:
                return f"Filed {name} under {area or 'no area'}"
        return f"Moved {name}"


def _ids(todos: Todos) -> list[str]:
    return [todo.item.id for todo in todos]


def _name(todos: Todos) -> str:
    return todos[0].item.title if len(todos) == 1 else counted(len(todos), "ToDo")


def _quoted(todos: Todos) -> str:
    return f"“{_name(todos)}”" if len(todos) == 1 else _name(todos)


def _with_parts(todos: Todos) -> str:
    more = {key for todo in todos for key in todo.parts} - set(_ids(todos))
    return f" and {counted(len(more), 'open subtask')}" if more else ""
