"""A planner's answer to a problem."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.domain.time import Span


@dataclass(frozen=True, kw_only=True)
class Unplaced:
    task: str
    reason: str
    conflicts: tuple[str, ...] = ()  # ids of the tasks and fixed things in the way
    impossible: bool = False  # proven; otherwise the search ran out of work
    missing_minutes: int = 0  # if it has blocks for the rest


@dataclass(frozen=True, kw_only=True)
class Extra:
    """A block that a model added on its own, such as free time."""

    title: str
    span: Span


@dataclass(frozen=True, kw_only=True)
class Plan:
    spans: Mapping[str, tuple[Span, ...]] = field(default_factory=dict)  # by id, fixed things too; each sorted
    unplaced: tuple[Unplaced, ...] = ()
    waiting: tuple[str, ...] = ()  # optional tasks that get some or all of their time later
    optimal: bool = False  # the number of tasks placed is proven best
    violations: tuple[str, ...] = ()  # only a model's own plan can have any, and then it is never applied
    extras: tuple[Extra, ...] = ()
    notes: tuple[str, ...] = ()  # for the user, such as that the model was unreachable
