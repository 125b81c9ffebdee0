import pytest

from core.domain.plan import Plan, Unplaced
from core.domain.problem import Allowance, Cap
from core.planning.verify import violations
from tests.support.problems import event, problem, span, task

NINE, TEN, NOON = span("09:00-10:00"), span("10:00-11:00"), span("12:00-13:00")
COMMUTE = {"travel_minutes": {"home": {"office": 90}}}


def check(given, unplaced=(), **blocks):
    spans = {one.id: (one.span,) for one in given.fixed} | {key: tuple(own) for key, own in blocks.items()}
    return violations(given, Plan(spans=spans, unplaced=tuple(Unplaced(task=key, reason="Full.") for key in unplaced)))


@pytest.mark.parametrize(
    ("given", "blocks", "words"),
    [
        (problem(task("A", 60)), {}, "A is missing"),
        (problem(), {"X": [NINE]}, "not part of the problem"),
        (problem(event("E", "09:00-10:00")), {"E": [TEN]}, "E must stay"),
        (problem(task("A", 90)), {"A": [NINE]}, "at least 1 h 30 min"),
        (problem(task("A", 30)), {"A": [NINE]}, "at most 30 min"),
        (problem(task("A")), {"A": [span("10:00-09:00")]}, "must end after it starts"),
        (problem(task("A", 120)), {"A": [NINE, NOON]}, "one block"),
        (problem(task("A", 120, chunk_minutes=30, partial=True)), {"A": [NINE]}, "at least 2 h"),  # and nobody is told
        (problem(task("A", 60, longest_minutes=45)), {"A": [NINE]}, "longer than 45 min"),
        (problem(task("A", 120, chunk_minutes=60, longest_minutes=60)), {"A": [NINE, TEN]}, "needs a break"),
        (
            problem(
                *(task(key, 60, optional=True, allowance="g") for key in "AB"),
                allowances=(Allowance("g", span("00:00-23:59"), 1),),
            ),
            {"A": [NINE], "B": [NOON]},
            "more than its 1",
        ),
        (problem(task("A", 120, chunk_minutes=61)), {"A": [NINE, NOON]}, "part shorter"),
        (problem(task("A", 120, chunk_minutes=60, one_block_a_day=True)), {"A": [NINE, NOON]}, "two blocks on one day"),
        (problem(task("A", 60)), {"A": [span("05:30-06:30")]}, "outside the time being planned"),
        (problem(task("A", 120, windows=(NINE, TEN))), {"A": [span("09:00-11:00")]}, "outside its allowed times"),
        (problem(task("A", 60), task("B", 60, after=("A",))), {"A": [TEN], "B": [NINE]}, "must start after A"),
        (problem(task("A", 60, needs=("Gone",))), {"A": [NINE]}, "needs Gone"),
        (problem(task("A", 60), task("B", 60, after=("A",), next_day=True)), {"A": [NINE], "B": [TEN]}, "day after A"),
        (problem(task("A", 60, series="s"), task("B", 60, series="s")), {"A": [NINE], "B": [NOON]}, "twice"),
        (problem(event("E", "08:00-12:00"), event("F", "08:10-08:20"), task("A", 60)), {"A": [TEN]}, "overlap"),
        (problem(task("A", 60), task("B", 60), gap_minutes=5), {"A": [NINE], "B": [TEN]}, "5 min apart"),
        (problem(event("E", "10:00-11:00", before=10), task("A", 60)), {"A": [NINE]}, "10 min apart"),
        (problem(event("E", "09:00-10:00", after=15), task("A", 60)), {"A": [TEN]}, "15 min apart"),
        (
            problem(
                event("E", "09:00-10:00", focus=True), task("A", 60, focus=True), caps=(Cap(span("06:00-23:00"), 90),)
            ),
            {"A": [NOON]},
            "the limit is 1 h 30 min",
        ),
        (problem(task("A", 60, place="office"), origin="home", **COMMUTE), {"A": [span("07:00-08:00")]}, "from home"),
        (
            problem(task("A", 60, place="home"), task("Call", 60), task("B", 60, place="office"), **COMMUTE),
            {"A": [NINE], "Call": [TEN], "B": [NOON]},
            "to get from A to B",
        ),
    ],
)
def test_each_broken_rule_is_named(given, blocks, words):
    [found] = check(given, **blocks)
    assert words in found


def test_events_are_not_held_to_the_rules_among_themselves():
    given = problem(
        event("E", "09:00-10:00", place="home", focus=True),
        event("F", "09:30-10:30", place="office"),
        task("A", 60, place="office"),
        caps=(Cap(span("06:00-23:00"), 30),),
        gap_minutes=5,
        **COMMUTE,
    )
    assert check(given, A=[NOON]) == []


def test_after_binds_only_when_both_are_placed():
    assert check(problem(task("A", 60), task("B", 60, after=("A",))), unplaced=["A"], B=[NINE]) == []
