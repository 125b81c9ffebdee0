"""A plan as a temporal network. What search chose, each block's room and the order, becomes edges beside the rules."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Mapping
from itertools import pairwise

from core.domain.plan import Plan
from core.domain.problem import BREAK_MINUTES, Problem
from core.domain.time import ALWAYS, Span
from core.planning.network import orders
from core.planning.search.construct import homes_of
from core.planning.search.space import Blocks, Job, Space
from core.planning.stn import DATUM, Bounds, Network

_TIDY = 5
Point = tuple[int, int]
"""A node, and the minutes after it."""


def start_ranges(problem: Problem, plan: Plan) -> dict[tuple[str, Span], Span]:
    """The earliest and the latest start of each task's block, if the others shift but keep their rooms and order."""
    space = Space(problem)
    network = PlanNetwork(space, homes_of(space, plan.spans))
    bounds = network.solve()
    nodes = network.nodes.items()
    return (
        {(job.task.id, span): Span(bounds.earliest[n], bounds.latest[n]) for (job, span), n in nodes} if bounds else {}
    )


def pushed_back(space: Space, blocks: Mapping[Job, Blocks]) -> dict[Job, Blocks] | None:
    """Each block at its old start or as soon after it as it can be; None if the network is inconsistent."""
    network = PlanNetwork(space, blocks)
    for (_, span), node in network.nodes.items():
        network.hold(node, Span(span.start, ALWAYS.end))
    if not (bounds := network.solve()):
        return None
    moved = [node for (_, span), node in network.nodes.items() if bounds.earliest[node] != span.start]
    if untidy := [node for node in moved if bounds.earliest[node] % _TIDY]:
        network.hold(untidy[0], Span(-(-bounds.earliest[untidy[0]] // _TIDY) * _TIDY, ALWAYS.end))
        tidy = network.solve()
        if tidy and all(tidy.earliest[node] == bounds.earliest[node] for node in {*network.nodes.values()} - {*moved}):
            bounds = tidy
    return network.blocks_at(bounds.earliest)


def tightest(space: Space, blocks: Mapping[Job, Blocks], kept: Collection[Job]) -> Mapping[Job, Blocks]:
    """The earliest times between the latest first start and the earliest last end. The `kept` jobs stay."""
    network, fixed = PlanNetwork(space, blocks), list(space.fixed.values())
    first = min((span.start for span in (*fixed, *(span for _, span in network.nodes))), default=0)
    for (job, span), node in network.nodes.items():
        network.hold(node, Span(span.start, span.start) if job in kept else Span(first, ALWAYS.end))
    if not network.nodes or not (bounds := network.solve()):
        return blocks
    ends = (bounds.earliest[node] + span.minutes for (_, span), node in network.nodes.items())
    last = max([*ends, *(span.end for span in fixed)])
    for (_, span), node in network.nodes.items():
        network.hold(node, Span(first, last - span.minutes))
    first = min([*(network.solve() or bounds).latest[1:], *(span.start for span in fixed)])
    for node in network.nodes.values():
        network.hold(node, Span(first, last))
    return network.blocks_at((network.solve() or bounds).earliest)


class PlanNetwork:
    """One node a block, for its start: lengths stay as they are. Every solution keeps every hard rule."""

    def __init__(self, space: Space, blocks: Mapping[Job, Blocks]) -> None:
        self._space, self._blocks = space, blocks
        self._network: Network[None] = Network()
        self._fixed_starts = sorted(span.start for span in space.fixed.values())
        line = sorted(((job, span) for job, own in blocks.items() for span in own), key=lambda one: one[1])
        self.nodes = {block: self._network.add_node() for block in line}
        for (job, span), node in self.nodes.items():
            self.hold(node, self._starts(job, span))
        for before, after in pairwise(line):
            self._apart(self._end(*before), (self.nodes[after], 0), space.gap)
        for job, own in blocks.items():
            self._add_own_rules(job, own)
        self._add_orders()
        if space.travels:
            self._add_travel()

    def hold(self, node: int, starts: Span) -> None:
        """Both ends are allowed starts."""
        self._network.at_least(DATUM, node, starts.start, None)
        self._network.at_most(DATUM, node, starts.end, None)

    def solve(self) -> Bounds | None:
        outcome = self._network.solve()
        return outcome if isinstance(outcome, Bounds) else None

    def blocks_at(self, starts: list[int]) -> dict[Job, Blocks]:
        def shifted(job: Job, span: Span) -> Span:
            start = starts[self.nodes[job, span]]
            return Span(start, start + span.minutes)

        return {job: tuple(shifted(job, span) for span in own) for job, own in self._blocks.items()}

    def _starts(self, job: Job, span: Span) -> Span:
        """In its room, or in what a delay has left of it; never across a fixed thing, and never on another day."""
        rooms, space = job.rooms, self._space
        index = bisect_left(rooms.ends, span.end)
        if index == len(rooms.spans):
            return Span(ALWAYS.end, ALWAYS.start)
        room = rooms.spans[index]
        if bisect_right(self._fixed_starts, span.start) < bisect_left(self._fixed_starts, room.start):
            return Span(ALWAYS.end, ALWAYS.start)
        cut = bisect_right(space.cuts, span.start)
        return Span(max(room.start, space.cuts[cut - 1]), min(room.end - span.minutes, space.cuts[cut] - 1))

    def _add_own_rules(self, job: Job, own: Blocks) -> None:
        task, last = job.task, own[-1]
        for before, after in pairwise(own if task.longest_minutes else ()):
            self._apart(self._end(job, before), (self.nodes[job, after], 0), BREAK_MINUTES)
        if task.deadline is not None and last.end <= task.deadline:  # also a soft one is kept, if it is met
            self._apart(self._end(job, last), (DATUM, task.deadline), 0)
        if any(other.task.next_day for other in job.later):
            day = self._space.day_span(self._space.day(last.end - 1))
            self.hold(self.nodes[job, last], Span(day.start + 1 - last.minutes, day.end - last.minutes))

    def _add_orders(self) -> None:
        ends = {key: (DATUM, span.end) for key, span in self._space.fixed.items()}
        starts = {key: (DATUM, span.start) for key, span in self._space.fixed.items()}
        for job, own in self._blocks.items():
            starts[job.task.id], ends[job.task.id] = (self.nodes[job, own[0]], 0), self._end(job, own[-1])
        for first, second, least, most in orders(self._space.problem):
            if first in ends and second in starts and (ends[first][0] or starts[second][0]):
                self._apart(ends[first], starts[second], least)
                if most is not None:
                    self._apart(starts[second], ends[first], -most)

    def _add_travel(self) -> None:
        """What lies between two places stays between them, so its minutes add to the way."""
        problem = self._space.problem
        line = [(span, job.task.place, self.nodes[job, span]) for job, span in self.nodes]
        line += [(thing.span, thing.place, DATUM) for thing in problem.fixed]
        line.sort(key=lambda one: one[0])
        stops = [(Span(problem.horizon.start, problem.horizon.start), problem.origin, DATUM), *line]
        for (here, place, node), (there, goal, next_node) in pairwise(one for one in stops if one[1] is not None):
            if node or next_node:
                way = problem.travel_minutes.get(place or "", {}).get(goal or "", 0)
                between = sum(max(0, min(end, there.start) - max(start, here.end)) for (start, end), _, _ in line)
                end = (node, here.minutes if node else here.end)
                self._apart(end, (next_node, 0 if next_node else there.start), way + between)

    def _end(self, job: Job, span: Span) -> Point:
        return self.nodes[job, span], span.minutes

    def _apart(self, first: Point, second: Point, minutes: int) -> None:
        self._network.at_least(first[0], second[0], minutes + first[1] - second[1], None)
