"""A simple temporal network: time points, and bounds on the differences between them."""

from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

Label = TypeVar("Label")
DATUM = 0
"""The node of time zero."""
UNBOUNDED = 1 << 60


class Bounds(NamedTuple):
    """By node. Every time between the two belongs to some solution of the network."""

    earliest: list[int]
    latest: list[int]


@dataclass(frozen=True)
class NegativeCycle(Generic[Label]):
    """Constraints that cannot all hold: together they ask for `excess` minutes more than there are."""

    labels: tuple[Label, ...]
    excess: int


class Network(Generic[Label]):
    def __init__(self) -> None:
        self.size = 1
        self.edges: list[tuple[int, int, int, Label]] = []

    def add_node(self) -> int:
        self.size += 1
        return self.size - 1

    def at_most(self, first: int, second: int, minutes: int, label: Label) -> None:
        """`second` is at most `minutes` after `first`."""
        self.edges.append((first, second, minutes, label))

    def at_least(self, first: int, second: int, minutes: int, label: Label) -> None:
        """`second` is at least `minutes` after `first`."""
        self.edges.append((second, first, -minutes, label))

    def solve(self) -> Bounds | NegativeCycle[Label]:
        """Shortest paths from and to the datum. Every node needs a bound relative to the datum, however indirect."""
        edges = sorted(self.edges, key=lambda edge: max(edge[:2]))
        latest = self._distances(edges)
        if isinstance(latest, NegativeCycle):
            return latest
        back = self._distances([(head, tail, weight, label) for tail, head, weight, label in edges])
        if isinstance(back, NegativeCycle):
            return back
        return Bounds([-distance for distance in back], latest)

    def _distances(self, edges: list[tuple[int, int, int, Label]]) -> list[int] | NegativeCycle[Label]:
        """Bellman-Ford. Passes alternate in direction, so a chain whose nodes were added in order settles in a few."""
        distance = [UNBOUNDED] * self.size
        distance[DATUM] = 0
        reached_by: dict[int, tuple[int, int, int, Label]] = {}
        while True:
            changed = False
            for edge in edges:
                tail, head, weight, _ = edge
                if distance[tail] < UNBOUNDED and distance[tail] + weight < distance[head]:
                    distance[head] = distance[tail] + weight
                    reached_by[head] = edge
                    changed = True
            if not changed:
                return distance
            if cycle := _cycle_among(reached_by):
                return cycle
            edges = edges[::-1]


def _cycle_among(reached_by: dict[int, tuple[int, int, int, Label]]) -> NegativeCycle[Label] | None:
    """A cycle in the tree of shortest paths is always negative."""
    walk_of: dict[int, int] = {}
    for first in reached_by:
        node = first
        while node in reached_by and node not in walk_of:
            walk_of[node] = first
            node = reached_by[node][0]
        if walk_of.get(node) == first:
            cycle = [reached_by[node]]
            while cycle[-1][0] != node:
                cycle.append(reached_by[cycle[-1][0]])
            return NegativeCycle(tuple(edge[3] for edge in cycle), -sum(edge[2] for edge in cycle))
    return None
