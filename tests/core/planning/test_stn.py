from itertools import product
from math import inf
from random import Random

import pytest

from core.planning.network import contradiction, network_of
from core.planning.stn import DATUM, Bounds, NegativeCycle, Network
from tests.support.problems import at, event, problem, task


def floyd_warshall(network):
    nodes = range(network.size)
    distance = [[0 if a == b else inf for b in nodes] for a in nodes]
    for tail, head, weight, _ in network.edges:
        distance[tail][head] = min(distance[tail][head], weight)
    for via, a, b in product(nodes, repeat=3):
        distance[a][b] = min(distance[a][b], distance[a][via] + distance[via][b])
    return distance


def random_network(seed):
    random, network = Random(seed), Network()
    nodes = [network.add_node() for _ in range(random.randint(1, 8))]
    for node in nodes:
        network.at_least(DATUM, node, random.randint(0, 40), len(network.edges))
        network.at_most(DATUM, node, random.randint(40, 100), len(network.edges))
    for _ in range(random.randint(0, 12)):
        network.at_most(random.choice(nodes), random.choice(nodes), random.randint(-25, 60), len(network.edges))
    return network


def test_bounds_and_contradictions_equal_floyd_warshalls():
    kinds = set()
    for network in map(random_network, range(300)):
        distance, outcome = floyd_warshall(network), network.solve()
        kinds.add(type(outcome))
        if any(distance[node][node] < 0 for node in range(network.size)):
            cycle = [network.edges[label] for label in outcome.labels]
            assert sorted(edge[0] for edge in cycle) == sorted(edge[1] for edge in cycle)
            assert -sum(edge[2] for edge in cycle) == outcome.excess > 0
        else:
            assert outcome == Bounds([-row[DATUM] for row in distance], distance[DATUM])
    assert kinds == {Bounds, NegativeCycle}


def test_bounds_pass_along_a_chain_in_both_directions():
    given = problem(
        event("Briefing", "09:00-10:00"),
        task("Draft", 60, after=("Briefing",)),
        task("Send", 15, "09:00-12:00", after=("Draft",)),
        gap_minutes=5,
    )
    tasks = network_of(given)
    bounds = tasks.network.solve()
    assert bounds.earliest[tasks.nodes["Send"][0]] == at("11:10")
    assert bounds.latest[tasks.nodes["Draft"][1]] == at("11:40")


def test_a_missed_deadline_is_told_link_by_link():
    found = contradiction(problem(task("Draft", 120, "09:00-17:00"), task("Send", 30, "09:00-11:00", needs=("Draft",))))
    assert found.excess == 30
    assert found.reasons == (
        '"Draft" cannot start before Mon 8 Mar 09:00',
        '"Draft" takes 2 h',
        '"Send" comes after "Draft"',
        '"Send" takes 30 min',
        '"Send" must end by Mon 8 Mar 11:00',
    )


@pytest.mark.parametrize("minutes", [None, 30, 400])
def test_a_circle_of_order_is_a_contradiction(minutes):
    found = contradiction(problem(task("A", minutes, after=("B",)), task("B", minutes, after=("A",))))
    assert {'"A" comes after "B"', '"B" comes after "A"'} & set(found.reasons)
    assert set(found.items) == {"A", "B"}


def test_overlap_is_beyond_the_network():
    assert contradiction(problem(task("A", 60, "09:00-10:00"), task("B", 60, "09:00-10:00"))) is None
