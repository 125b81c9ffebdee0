"""A plan's network: what it allows breaks no rule, and a delay moves only what it must."""

from dataclasses import replace
from random import Random

import pytest

from core.domain.plan import Plan
from core.domain.problem import Lag
from core.domain.time import ALWAYS, Span
from core.planning.search.construct import homes_of
from core.planning.search.space import Space
from core.planning.slack import PlanNetwork, start_ranges
from core.planning.solver import absorb
from core.planning.verify import violations
from tests.support import generated
from tests.support.problems import at, event, problem, solved, span, task, times


def seeded(seed):
    given = generated.with_waits(generated.wild(seed, count=10, minutes=1200, unit=20), seed, 20)
    return generated.lived(given, seed) if seed % 3 == 0 else given


@pytest.mark.parametrize("seed", range(30))
def test_a_delay_within_a_blocks_slack_breaks_no_rule(seed):
    given, random = seeded(seed), Random(seed)
    plan, space = solved(given), Space(given)
    ranges = start_ranges(given, plan)
    assert len(ranges) == sum(len(plan.spans.get(one.id, ())) for one in given.tasks)
    for (key, block), starts in ranges.items():
        assert starts.start <= block.start <= starts.end
        for start in (starts.start, random.randint(block.start, starts.end), starts.end):
            network = PlanNetwork(space, homes_of(space, plan.spans))
            for (_, other), node in network.nodes.items() if start >= block.start else ():
                network.hold(node, Span(other.start, ALWAYS.end))
            network.hold(network.nodes[space.by_id[key], block], Span(start, start))
            shifted = {job.task.id: own for job, own in network.blocks_at(network.solve().earliest).items()}
            assert Span(start, start + block.minutes) in shifted[key]
            assert violations(given, replace(plan, spans=plan.spans | shifted)) == []


def absorbed(given):
    return absorb(given, Plan())


def morning(held_until, **fields):
    window = f"{held_until}-17:00"
    previous = {"A": "09:00-10:00", "B": "10:05-10:35", "C": "11:00-11:30", "D": "14:00-15:00"}
    return problem(
        event("Lunch", "12:00-13:00"),
        *(task(key, span(own).minutes, window) for key, own in previous.items()),
        previous={key: (span(own),) for key, own in previous.items()},
        gap_minutes=5,
        firm_until=at("00:00", 2),
        held_until=at(held_until),
        **fields,
    )


def test_slack_is_shared_up_to_the_next_fixed_thing():
    given = morning("09:00")
    ranges = start_ranges(given, absorbed(given))
    assert ranges["A", span("09:00-10:00")] == span("09:00-09:45")
    assert ranges["D", span("14:00-15:00")] == span("13:05-16:00")


@pytest.mark.parametrize("planner", [absorbed, solved])
def test_a_delay_within_slack_keeps_the_order_and_moves_no_more_than_it_must(planner):
    plan = planner(morning("09:13"))
    assert [times(plan, key) for key in "ABCD"] == [["09:15-10:15"], ["10:20-10:50"], ["11:00-11:30"], ["14:00-15:00"]]


def test_a_wait_carries_a_delay_to_what_follows():
    given = morning("09:15", lags=(Lag("A", "D", 240),))
    given = replace(given, tasks=(*given.tasks[:3], replace(given.tasks[3], after=("A",))))
    assert times(absorbed(given), "D") == ["14:15-15:15"]


def test_beyond_the_slack_search_takes_over():
    given = morning("09:50")
    assert absorbed(given) is None
    assert solved(given).unplaced == ()
