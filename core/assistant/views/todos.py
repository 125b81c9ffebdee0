"""Each ToDo with all that a list shows of it, as far as that can be told without planning."""

import datetime as dt
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from core.assistant.context import Context
from core.domain.block import Block
from core.domain.item import Item
from core.domain.project import Project, label_key
from core.domain.state import State
from core.domain.time import day_of, day_span


@dataclass(frozen=True, kw_only=True, eq=False)
class ListedTodo:
    item: Item  # with what it inherits
    stored: Item
    project: Project | None
    ancestors: tuple[Item, ...]  # its parent first
    parts: tuple[str, ...]  # the open ToDos under it, at any depth
    steps: tuple[int, int]  # how many of its direct subtasks are done, and how many it has
    block: Block | None  # the next, its own or a part's
    own_time: bool  # it has a block of its own
    passed: int | None  # the start of a block of today that is over, and was not ticked off
    day: dt.date | None  # when it is next worked on, or else may be
    day_minutes: int  # of its own open blocks on that day

    @cached_property
    def text(self) -> str:
        """What a filter looks in."""
        above = [self.project.name if self.project else "", *(one.title for one in self.ancestors)]
        return " ".join([self.item.title, self.item.notes, *self.item.tags, *above]).casefold()

    @cached_property
    def labels(self) -> list[str]:
        """What `#name` finds it by."""
        names = [*self.item.tags, self.item.area, self.project and self.project.name]
        return [label_key(name) for name in names if name]


def listed_todos(
    ctx: Context, state: State, blocks: Iterable[Block], next_blocks: Mapping[str, Block]
) -> dict[str, ListedTodo]:
    today, now, zone = ctx.today, ctx.minute, ctx.zone
    midnight = day_span(today, zone).start
    passed: dict[str, int] = {}
    planned: Counter[tuple[str, dt.date | None]] = Counter()
    for block in blocks:
        if block.span.end > midnight and block.status in ("planned", "started"):
            planned[block.item, day_of(block.span.start, zone)] += block.span.minutes
            if block.span.end <= now:
                passed[block.item] = block.span.start

    def listed(todo: Item) -> ListedTodo:
        item, steps = state.inherited(todo), state.subtasks.get(todo.id, ())
        parts = tuple(part.id for part in state.descendants(todo) if not part.done) if steps else ()
        ahead = (next_blocks[key] for key in (todo.id, *parts) if key in next_blocks)
        block = min(ahead, key=lambda block: block.span, default=None)
        if todo.id in passed:
            day: dt.date | None = today
        elif block:
            day = day_of(block.span.start, zone)
        else:
            day = item.date or (item.earliest if item.earliest and item.earliest > today else None)
        return ListedTodo(
            item=item,
            stored=todo,
            project=state.project_of(todo),
            ancestors=tuple(state.ancestors(todo)),
            parts=parts,
            steps=(sum(bool(step.done) for step in steps), len(steps)),
            block=block,
            own_time=todo.id in next_blocks or todo.id in passed,
            passed=passed.get(todo.id),
            day=day,
            day_minutes=planned[todo.id, day],
        )

    todos = [item for item in state.items.values() if item.kind == "todo"]
    todos.sort(key=lambda todo: (todo.rank is None, todo.rank or 0, todo.created or dt.date.min))
    return {todo.id: listed(todo) for todo in ctx.watch.paced(todos)}
