import pytest

from core.domain.problem import Cap
from tests.support import generated
from tests.support.problems import daily, event, problem, solved, span, task


@pytest.mark.parametrize(
    ("given", "words", "conflicts"),
    [
        (problem(task("X", 30, windows=())), "None of its allowed times", ()),
        (problem(task("X", (60, 30))), "may take at most 30 min", ()),
        (problem(task("X", 90, "09:00-10:00")), "offer only 1 h", ()),
        (problem(event("E", "09:20-10:00"), task("X", 30, "09:00-10:00")), "longest stretch left is 20 min", ("E",)),
        (problem(task("A", 60, "09:00-10:00", rank=2), task("X", 30, "09:00-10:00")), "In the way: A.", ("A",)),
        (problem(task("A", 30, windows=()), task("X", 30, needs=("A",))), "needs A first", ("A",)),
        (problem(event("E", "15:00-16:00"), task("X", 30, "09:00-12:00", after=("E",))), '"X" comes after "E"', ("E",)),
        (
            problem(task("A", 60, "15:00-17:00", rank=2), task("X", 30, "09:00-12:00", after=("A",))),
            '"A" takes 1 h, "X" comes after "A"',
            ("A",),
        ),
        (
            problem(task("A", 60, focus=True, rank=2), task("X", 60, focus=True), caps=(Cap(span("06:00-23:00"), 90),)),
            "limit on focus work",
            ("A",),
        ),
        (problem(task("A", 60, series="s", rank=2), task("X", 60, series="s")), "once already", ("A",)),
        (problem(task("X", 30, "06:00-07:00", place="b"), origin="a", travel_minutes={"a": {"b": 45}}), "travel", ()),
        (
            problem(
                task(
                    "X",
                    120,
                    windows=(*daily("09:00-10:00", 1), span("14:00-15:00")),
                    chunk_minutes=30,
                    one_block_a_day=True,
                )
            ),
            "one block a day",
            (),
        ),
    ],
)
def test_the_reason_names_the_rule_and_what_is_in_the_way(given, words, conflicts):
    entry = next(entry for entry in solved(given).unplaced if entry.task == "X")
    assert words in entry.reason
    assert entry.conflicts == conflicts
    assert entry.impossible


def test_what_ranks_lower_is_not_in_the_way():
    rivals = task("High", 90, "09:00-12:00", rank=2), task("Low", 60, "09:00-12:00", rank=0)
    [entry] = solved(problem(*rivals, task("X", 120, "09:00-12:00"))).unplaced
    assert entry.conflicts == ("High",)


def test_without_a_proof_it_says_that_the_search_ran_out():
    plan = solved(generated.fortnight(0, todos=100))
    assert not plan.optimal
    assert {entry.impossible for entry in plan.unplaced} == {True, False}
    assert all(entry.impossible != ("ran out of time" in entry.reason) for entry in plan.unplaced)
