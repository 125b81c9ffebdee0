"""Which ToDos a name means, when it means several: a project, a tag, or "all the reviews"."""

from dataclasses import dataclass

from core.assistant.chat.titles import called, is_generic
from core.domain.item import Item
from core.domain.names import SAME_WORDS, closeness, words_of
from core.domain.project import Project, label_key
from core.domain.resources import read_table
from core.domain.state import State

_WORDS = read_table("requests/names.toml")
_ALL, _BEFORE, _AFTER = (frozenset(_WORDS[f"group_{name}"].split()) for name in ("all", "before", "after"))


@dataclass(frozen=True)
class Group:
    name: str  # as a reply says it
    todos: tuple[Item, ...]  # the open ones
    project: Project | None = None
    members_meant: bool = False  # "the launch tasks", rather than the project itself

    @property
    def is_labelled(self) -> bool:
        return bool(self.project) or self.name.startswith("#")


def group_called(state: State, name: str, eagerly: bool = False) -> Group | None:
    """A bare name means a project only if no item has it in its title; `eagerly`, only if none has it as its title."""
    words = name.split()
    if not words:
        return None
    titles = [item for item in state.items.values() if not item.done]
    says_all = words[0].casefold() in _ALL
    if group := _labelled(state, words, says_all):
        bare = not says_all and label_key(name) == label_key(group.name) and not name.startswith("#")
        least = 1 if bare and not eagerly else SAME_WORDS
        is_item = not name.startswith("#") and any(closeness(name, item.title) >= least for item in titles)
        return None if is_item else group
    core = " ".join(_forms(words)[-1])
    last = words_of(core)[-1:]
    if name.startswith("#") or not last or not (says_all or last[0].endswith("s")) or is_generic(core.rstrip("s")):
        return None
    if not says_all and any(last[0] in words_of(item.title) for item in titles):
        return None  # it is no plural, but a word of a title
    todos = [item for item in titles if item.kind == "todo" and closeness(core, item.title)]
    if says_all:
        todos = todos or [item for item in called(core, titles) if item.kind == "todo"]
    return Group(f'"{core}"', tuple(todos), members_meant=True) if len(todos) > (not says_all) else None


def _labelled(state: State, words: list[str], says_all: bool) -> Group | None:
    todos = [item for item in state.items.values() if item.kind == "todo" and not item.done]
    tags = {label_key(tag): tag for todo in todos for tag in todo.tags}
    for form in _forms(words) if tags or state.projects else ():
        name = " ".join(form)
        padding = {word.casefold() for word in words if word not in form}
        if project := state.project_called(name):
            members = tuple(todo for todo in todos if state.project_of(todo) == project)
            return Group(project.name, members, project, says_all or bool(padding - {"project", "the", "my", "whole"}))
        if (key := label_key(name)) in tags and (name.startswith("#") or padding) and "project" not in padding:
            members = tuple(todo for todo in todos if key in map(label_key, state.inherited(todo).tags))
            return Group(f"#{tags[key]}", members, members_meant=True)
    return None


def _forms(words: list[str]) -> list[list[str]]:
    """With less and less of the padding around it."""
    starts = next((n for n, word in enumerate(words) if word.casefold() not in _ALL | _BEFORE), len(words) - 1)
    ends = next((n for n, word in enumerate(reversed(words)) if word.casefold() not in _AFTER), 0)
    forms = (words[start : len(words) - end] for start in range(starts + 1) for end in range(ends + 1))
    return sorted(filter(None, forms), key=len, reverse=True)
