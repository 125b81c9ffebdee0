"""A problem as a temporal network: a start and an end node an item, and an edge a constraint."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from core.domain.problem import Lag, Problem, Task
from core.domain.text import listed
from core.domain.time import Span, end_text, length_text, moment_text, span_text, wait_text
from core.planning.stn import DATUM, NegativeCycle, Network

CANNOT_ALL_HOLD = "These cannot all hold"


class Constraint(NamedTuple):
    """What an edge stands for."""

    kind: Literal["opens", "closes", "least", "most", "follows", "within"]
    item: str
    value: int = 0
    other: str = ""


@dataclass(frozen=True)
class Contradiction:
    items: tuple[str, ...]
    reasons: tuple[str, ...]  # one clause a constraint
    excess: int  # 0 for a circle, which no amount of time would mend

    @property
    def sentence(self) -> str:
        short = f" That is {wait_text(self.excess)} more than there is." if self.excess else ""
        return f"{CANNOT_ALL_HOLD}: {listed(self.reasons)}.{short}"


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

    def order(self, lag: Lag) -> None:
        """Passed over unless one of the two was added, and the other was too or is fixed."""
        pair = lag.first, lag.second
        if all(key in self._fixed for key in pair) or not all(key in self.nodes or key in self._fixed for key in pair):
            return
        for key in pair:
            if key not in self.nodes:
                self._add_item(key, self._fixed[key], self._fixed[key].minutes)
        end, start = self.nodes[lag.first][1], self.nodes[lag.second][0]
        self.network.at_least(
            end, start, max(self._gap, lag.least), Constraint("follows", lag.second, lag.least, lag.first)
        )
        if lag.most is not None:
            self.network.at_most(end, start, lag.most, Constraint("within", lag.second, lag.most, lag.first))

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
    for lag in orders(problem):
        network.order(lag)
    return network


def orders(problem: Problem) -> Iterable[Lag]:
    """Every order in the problem, the plain ones as lags of any length."""
    plain = {(key, task.id): Lag(key, task.id) for task in problem.tasks for key in task.after + task.needs}
    return (plain | {(lag.first, lag.second): lag for lag in problem.lags}).values()


def contradiction(problem: Problem) -> Contradiction | None:
    """Why the tasks cannot all be placed even if they may overlap."""
    outcome = network_of(problem).network.solve()
    return in_words(outcome, problem) if isinstance(outcome, NegativeCycle) else None


def in_words(cycle: NegativeCycle[Constraint], problem: Problem) -> Contradiction:
    labels, kinds = cycle.labels, {label.kind for label in cycle.labels}
    is_circle = not kinds & {"opens", "closes", "within"} and "follows" in kinds
    labels = tuple(label for label in labels if label.kind == "follows") if is_circle else labels
    first = next((n for n, label in enumerate(labels) if label.kind == "opens"), 0)
    labels = labels[first:] + labels[:first]
    reasons = dict.fromkeys(f'"{problem.titles[label.item]}" {_clause(label, problem)}' for label in labels)
    items = dict.fromkeys(key for label in labels for key in (label.item, label.other) if key)
    return Contradiction(tuple(items), tuple(reasons), 0 if is_circle else cycle.excess)


def _clause(label: Constraint, problem: Problem) -> str:
    if span := next((thing.span for thing in problem.fixed if thing.id == label.item and not label.other), None):
        return f"is at {span_text(span, problem.shown_zone)}"
    match label.kind:
        case "opens":
            return f"cannot start before {moment_text(label.value, problem.shown_zone)}"
        case "closes":
            return f"must end by {end_text(label.value, problem.shown_zone)}"
        case "least":
            return f"takes {length_text(label.value)}"
        case "most":
            return f"takes at most {length_text(label.value)}"
        case "follows":
            wait = f"at least {wait_text(label.value)} " if label.value else ""
            return f'comes {wait}after "{problem.titles[label.other]}"'
        case "within":
            return f'comes at most {wait_text(label.value)} after "{problem.titles[label.other]}"'
