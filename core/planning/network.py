"""A problem as a temporal network: a start and an end node an item, and an edge a constraint."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.domain.problem import Problem, Task
from core.domain.text import listed
from core.domain.time import Span, length_text, moment_text
from core.planning.stn import DATUM, NegativeCycle, Network


class Constraint(NamedTuple):
    """What an edge stands for."""

    kind: Literal["opens", "closes", "least", "most", "follows"]
    item: str
    value: int = 0
    other: str = ""


@dataclass(frozen=True)
class Contradiction:
    items: tuple[str, ...]
    reasons: tuple[str, ...]  # one clause a constraint
    excess: int

    @property
    def sentence(self) -> str:
        return f"These cannot all hold: {listed(self.reasons)}."


class TaskNetwork:
    """Holds the tasks that were added, as if all of them were placed. It knows nothing of overlap."""

    def __init__(self, gap_minutes: int, fixed: Mapping[str, Span]) -> None:
        self.network: Network[Constraint] = Network()
        self.nodes: dict[str, tuple[int, int]] = {}
        self._gap = gap_minutes
        self._fixed = fixed

    def add(self, task: Task, within: Span) -> None:
        start, end = self._add_item(task.id, within, task.min_minutes or 1)
        if task.max_minutes is not None and not task.chunk_minutes:  # the parts of a split task may lie far apart
            self.network.at_most(start, end, task.max_minutes, Constraint("most", task.id, task.max_minutes))

    def order(self, task_id: str, earlier: Iterable[str]) -> None:
        """Ids that are neither fixed nor added are passed over."""
        for other in earlier:
            if other in self._fixed and other not in self.nodes:
                self._add_item(other, self._fixed[other], self._fixed[other].minutes)
            if other in self.nodes:
                label = Constraint("follows", task_id, other=other)
                self.network.at_least(self.nodes[other][1], self.nodes[task_id][0], self._gap, label)

    def _add_item(self, item: str, within: Span, least: int) -> tuple[int, int]:
        network = self.network
        start, end = self.nodes[item] = network.add_node(), network.add_node()
        network.at_least(DATUM, start, within.start, Constraint("opens", item, within.start))
        network.at_least(start, end, least, Constraint("least", item, least))
        network.at_most(DATUM, end, within.end, Constraint("closes", item, within.end))
        return start, end


def network_of(problem: Problem) -> TaskNetwork:
    """All the tasks, each between the opening of its first window and the close of its last."""
    network = TaskNetwork(problem.gap_minutes, {thing.id: thing.span for thing in problem.fixed})
    for task in problem.tasks:
        windows = (problem.horizon,) if task.windows is None else task.windows
        opens = min((window.start for window in windows), default=problem.horizon.end)
        closes = max((window.end for window in windows), default=problem.horizon.start)
        network.add(task, Span(max(opens, problem.horizon.start), min(closes, problem.horizon.end)))
    for task in problem.tasks:
        network.order(task.id, task.after + task.needs)
    return network


def contradiction(problem: Problem) -> Contradiction | None:
    """Why the tasks cannot all be placed even if they may overlap."""
    outcome = network_of(problem).network.solve()
    return in_words(outcome, problem) if isinstance(outcome, NegativeCycle) else None


def in_words(cycle: NegativeCycle[Constraint], problem: Problem) -> Contradiction:
    labels = cycle.labels
    if not any(label.kind in ("opens", "closes") for label in labels):
        labels = tuple(label for label in labels if label.kind == "follows") or labels
    first = next((n for n, label in enumerate(labels) if label.kind == "opens"), 0)
    labels = labels[first:] + labels[:first]
    reasons = tuple(f"{problem.titles[label.item]} {_clause(label, problem)}" for label in labels)
    return Contradiction(tuple(dict.fromkeys(label.item for label in labels)), reasons, cycle.excess)


def _clause(label: Constraint, problem: Problem) -> str:
    match label.kind:
        case "opens":
            return f"cannot start before {moment_text(label.value, problem.zone)}"
        case "closes":
            return f"must end by {moment_text(label.value, problem.zone)}"
        case "least":
            return f"takes {length_text(label.value)}"
        case "most":
            return f"takes at most {length_text(label.value)}"
        case "follows":
            return f"comes after {problem.titles[label.other]}"
