"""Links between items as an order between their tasks."""

import datetime as dt
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from core.assistant.posing.anchors import ALWAYS
from core.assistant.posing.ledger import Ledger
from core.assistant.posing.links import Link
from core.assistant.posing.situation import Situation
from core.assistant.posing.tasks import Draft
from core.model.item import Item
from core.model.problem import Task
from core.model.time import ONE_DAY, Span, day_of, day_span, intersection


@dataclass(frozen=True)
class _Part:
    """A task of an item, or one of its blocks that cannot move."""

    day: dt.date | None
    task: str | None = None
    span: Span | None = None


def ordered(
    situation: Situation, ledger: Ledger, drafts: Sequence[Draft], links: Mapping[str, Sequence[Link]]
) -> list[Task]:
    tasks = {draft.task.id: draft.task for draft in drafts}
    parts: dict[str, list[_Part]] = defaultdict(list)
    for draft in drafts:
        parts[draft.item.id].append(_Part(draft.day, task=draft.task.id))
    yesterday = day_span(situation.today - ONE_DAY, situation.zone).start
    for block in ledger.locked.values():
        if block.span.end > yesterday and block in ledger.counted(block.task):
            parts[block.item].append(_Part(day_of(block.span.start, situation.zone), span=block.span))
    waiting = set()
    for item in situation.items:
        for link in links[item.id]:
            if not link.item:
                continue
            first, second = (link.item, item) if link.side == "after" else (item, link.item)
            if link.side == "after" and _is_beyond_horizon(situation, first):
                waiting |= {part.task for part in parts[item.id] if not part.day or link.needed}
            for earlier, later in _pairs(first, parts[first.id], second, parts[second.id]):
                _join(situation, tasks, earlier, later, link.needed, link.side == "after" and item.next_day)
    return _with_inherited_urgency(_without(tasks, {key for key in waiting if key}))


def _is_beyond_horizon(situation: Situation, todo: Item) -> bool:
    return todo.kind == "todo" and not todo.done and (todo.date or todo.earliest or dt.date.min) >= situation.stop


def _pairs(first: Item, earlier: list[_Part], second: Item, later: list[_Part]) -> Iterator[tuple[_Part, _Part]]:
    """A habit is ordered against its own day only."""
    if first.kind == second.kind == "todo":
        yield from ((a, b) for a in earlier for b in later)
        return
    offset = ONE_DAY if second.next_day else dt.timedelta()
    for a in earlier:
        for b in later:
            if a.day and b.day and a.day + offset == b.day:
                yield a, b
    # A ToDo that is free to choose its day follows the habit's first occurrence, or precedes all of them.
    if first.kind == "todo":
        yield from ((a, b) for a in earlier if not a.day for b in later if b.task)
    elif second.kind == "todo":
        coming = sorted((a for a in earlier if a.day), key=lambda a: a.day or dt.date.min)[:1]
        yield from ((a, b) for a in coming for b in later if not b.day)


def _join(
    situation: Situation, tasks: dict[str, Task], earlier: _Part, later: _Part, needed: bool, next_day: bool
) -> None:
    if earlier.task and later.task:
        task = tasks[later.task]
        task = replace(task, needs=(*task.needs, earlier.task)) if needed else task
        tasks[task.id] = replace(task, after=(*task.after, earlier.task), next_day=task.next_day or next_day)
    elif earlier.span and later.task:
        start = day_span(earlier.day + ONE_DAY, situation.zone).start if next_day and earlier.day else earlier.span.end
        _narrow(tasks, later.task, Span(max(start, earlier.span.end), ALWAYS.end))
    elif earlier.task and later.span and (later.span.start > situation.now or earlier.day):
        _narrow(tasks, earlier.task, Span(ALWAYS.start, later.span.start))


def _narrow(tasks: dict[str, Task], key: str, span: Span) -> None:
    tasks[key] = replace(tasks[key], windows=tuple(intersection(tasks[key].windows or (), [span])))


def _without(tasks: dict[str, Task], waiting: set[str]) -> dict[str, Task]:
    """What follows a task that waits for a later horizon waits too."""
    while waiting:
        tasks = {key: task for key, task in tasks.items() if key not in waiting}
        waiting = {key for key, task in tasks.items() if waiting.intersection(task.after)}
    return tasks


def _with_inherited_urgency(tasks: dict[str, Task]) -> list[Task]:
    """A ToDo is as urgent as the most urgent ToDo that follows it."""
    pending = [key for key, task in tasks.items() if task.after and task.kind == "todo"]
    while pending:
        task = tasks[pending.pop()]
        for earlier in (tasks[key] for key in task.after if tasks[key].kind == "todo"):
            deadline = min((d for d in (task.deadline, earlier.deadline) if d is not None), default=None)
            urgent = replace(earlier, rank=max(task.rank, earlier.rank), deadline=deadline)
            if urgent != earlier:
                tasks[earlier.id] = urgent
                pending.append(earlier.id)
    return [replace(task, after=tuple(key for key in task.after if key not in task.needs)) for task in tasks.values()]
