"""A wait between two items whose times are still open, as the bounds of a lag."""

from collections.abc import Sequence

from core.assistant.plan.formulation.ledger import Ledger
from core.assistant.plan.formulation.situation import Situation
from core.domain.item import Item, Wait
from core.domain.problem import Fixed, Task
from core.domain.time import DAY_MINUTES, Span, day_span, difference

LEAST_TOLERANCE, MOST_TOLERANCE = 15, 60


def tolerance(wait: Wait) -> int:
    """How much longer a plain "2 hours after" may be."""
    return min(max(wait.least // 4, LEAST_TOLERANCE), MOST_TOLERANCE)


def free_spans(task: Task, taken: Sequence[Span]) -> list[Span]:
    """A fixed time stays under a meeting, so it keeps its windows."""
    free = [span for span in difference(task.windows or (), taken) if span.minutes >= task.shortest_block]
    return free or list(task.windows or ())


def overshoot(ends: Sequence[Span], starts: Sequence[Span], least: int) -> int | None:
    """By how much the shortest possible wait exceeds `least`; None if none is that long. Spans include their ends."""
    pairs = ((end, start) for end in ends for start in starts if start.end >= end.start + least)
    return min((max(0, start.start - end.end - least) for end, start in pairs), default=None)


def greatest(wait: Wait, over: int, gap: int) -> int | None:
    """What was only "about" stretches to the first time with room."""
    if not wait.about:
        return None if wait.most is None else max(wait.most, gap)
    in_days = wait.least and not wait.least % DAY_MINUTES
    return max(wait.least, gap) + over + (DAY_MINUTES // 2 if in_days else tolerance(wait))


def finish_of(situation: Situation, ledger: Ledger, todo: Item) -> Fixed | None:
    """When the work on it ended: with its last block, unless it was ticked off ahead of its blocks."""
    ends = [block.span.end for block in ledger.counted(todo.id)]
    if todo.done and (not ends or todo.id in ledger.credited):
        ends = [todo.done_minute or day_span(todo.done, situation.zone).start]
    end = min(max(ends), situation.now) if ends else None
    return None if end is None else Fixed(id=f"{todo.id} finished", title=todo.title, span=Span(end - 1, end))
