"""Travel as a circuit through the stops, on a clock that stands still during every block that is no stop."""

from itertools import pairwise, permutations
from typing import NamedTuple

from ortools.sat.python import cp_model

from core.domain.time import Span
from core.planning.search.exact.variables import Number, Part, Variables
from core.planning.search.route import Route, Stop


class _Node(NamedTuple):
    place: str
    start: Number
    end: Number
    arrival: Number  # on the travel clock
    departure: Number
    latest_start: int
    earliest_end: int
    used: cp_model.IntVar | None  # None for a stop that stays


def add_travel(variables: Variables, route: Route) -> None:
    model = variables.model
    parts = [(job.task.place, part) for job, choice in variables.choices.items() for part in choice.parts]
    if not parts:
        return
    hull = Span(min(part.hull.start for _, part in parts), max(part.hull.end for _, part in parts))
    stops = route.stops_around(hull)
    clock = _Clock(variables, route, [part for place, part in parts if place is None], hull, stops)
    nodes = [clock.staying(stop) for stop in stops]
    nodes += [clock.moving(place, part) for place, part in parts if place is not None]
    arcs: list[tuple[int, int, cp_model.LiteralT]] = [] if stops else [(0, 0, model.new_bool_var(""))]
    for number, node in enumerate(nodes, 1):
        if node.used is not None:
            arcs.append((number, number, ~node.used))
        if node.used is not None or number == 1:
            arcs.append((0, number, model.new_bool_var("")))
        if node.used is not None or number == len(stops):
            arcs.append((number, 0, model.new_bool_var("")))

    def add_leg(here: int, there: int, binding: bool) -> None:
        arcs.append((here + 1, there + 1, taken := model.new_bool_var("")))
        if binding:
            minutes = route.travel(nodes[here].place, nodes[there].place)
            model.add(nodes[there].start >= nodes[here].end).only_enforce_if(taken)
            model.add(nodes[there].arrival >= nodes[here].departure + minutes).only_enforce_if(taken)

    for here, there in pairwise(range(len(stops))):
        add_leg(here, there, stops[here].job is not None or stops[there].job is not None)
    for here, there in permutations(range(len(nodes)), 2):
        if max(here, there) >= len(stops) and nodes[here].earliest_end <= nodes[there].latest_start:
            add_leg(here, there, True)
    model.add_circuit(arcs)


class _Clock:
    def __init__(
        self, variables: Variables, route: Route, placeless: list[Part], hull: Span, stops: list[Stop]
    ) -> None:
        self._variables = variables
        self._route = route
        self._placeless = placeless
        self._since = min([hull.start, *(stop.end for stop in stops)])

    def staying(self, stop: Stop) -> _Node:
        zero, begins = self._variables.zero, max(stop.start, self._since)
        start = begins - zero if stop.start >= self._since else self._since - zero - 1
        held = self._held(start, Span(begins, stop.end))
        arrival, departure = (self._reading(moment) - held for moment in (begins, stop.end))
        return _Node(stop.place, start, stop.end - zero, arrival, departure, stop.start, stop.end, None)

    def moving(self, place: str, part: Part) -> _Node:
        model, zero = self._variables.model, self._variables.zero
        lags = [room.start - zero - self._reading(room.start) for room in part.rooms]
        lag: Number = lags[0]
        if len(set(lags)) > 1:  # nothing that stays lies inside a room, so the lag is the same all through it
            lag = model.new_int_var(min(lags), max(lags), "")
            for room, minutes in zip(part.rooms, lags, strict=True):
                model.add(lag == minutes).only_enforce_if(self._variables.starts_in(part, room))
        lag += self._held(part.start, part.hull)
        latest, earliest = part.hull.end - part.shortest, part.hull.start + part.shortest
        return _Node(place, part.start, part.end, part.start - lag, part.end - lag, latest, earliest, part.used)

    def _reading(self, minute: int) -> int:
        return self._route.free(self._since, minute)

    def _held(self, start: Number, hull: Span) -> Number:
        """The minutes that movable blocks without a place take before a stop."""
        model, held = self._variables.model, list[Number]()
        for part in self._placeless:
            if part.hull.end <= hull.start:
                held.append(self._variables.size_if(part, part.used))
            elif part.hull.start < hull.end:
                before = model.new_bool_var("")
                model.add_implication(before, part.used)
                model.add(part.start < start).only_enforce_if(before)
                model.add(part.start >= start).only_enforce_if(part.used, ~before)
                held.append(self._variables.size_if(part, before))
        return sum(held)
