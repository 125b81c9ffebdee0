from dataclasses import replace

import pytest

from core.domain.problem import Cap
from core.domain.watch import Watch
from core.planning.explain import fitting_minutes, smallest_conflict
from tests.support import generated
from tests.support.problems import event, problem, solved, span, task


def only(given, keys):
    tasks = (replace(one, needs=tuple(set(one.needs) & keys)) for one in given.tasks if one.id in keys)
    return replace(given, fixed=tuple(one for one in given.fixed if one.id in keys), tasks=tuple(tasks))


def test_bystanders_are_no_part_of_the_conflict():
    given = problem(
        event("Meeting", "10:00-11:00"),
        event("Later", "15:00-16:00"),
        task("Notes", 45, "09:00-11:00", rank=2),
        task("Flexible", 10, "09:00-17:00"),
        task("X", 30, "09:00-11:00"),
    )
    found = smallest_conflict(given, solved(given), "X", Watch())
    assert (found.conflicts, found.impossible) == (("Notes", "Meeting"), True)
    assert found.reason.endswith("cannot fit together with Notes and Meeting.")


def test_the_cap_is_named_when_it_is_part_of_the_conflict():
    given = problem(task("A", 60, focus=True, rank=2), task("X", 60, focus=True), caps=(Cap(span("06:00-23:00"), 90),))
    assert "A within the limit on focus work" in smallest_conflict(given, solved(given), "X", Watch()).reason


@pytest.mark.parametrize("seed", [0, 1, 3])
def test_the_conflict_is_real_and_nothing_in_it_can_be_spared(seed):
    given = generated.overloaded(seed)
    plan = solved(given)
    key = next(entry.task for entry in plan.unplaced if "needs" not in entry.reason)
    conflict = {key, *smallest_conflict(given, plan, key, Watch()).conflicts}
    assert solved(only(given, conflict)).unplaced
    assert not any(solved(only(given, conflict - {spared})).unplaced for spared in conflict - {key})


@pytest.mark.parametrize(("chunk", "minutes"), [(None, 120), (30, 157)])
def test_how_much_fits_counts_on_others_moving_but_not_on_their_going(chunk, minutes):
    items = event("E", "10:07-11:00"), task("Low", 30, "09:00-13:00", rank=0)
    given = problem(*items, task("X", 300, "09:00-13:00", chunk_minutes=chunk))
    assert fitting_minutes(given, solved(given), "X", Watch()) == minutes


def test_nothing_fits_without_what_it_needs():
    given = problem(task("A", 30, windows=()), task("X", 30, needs=("A",)))
    assert fitting_minutes(given, solved(given), "X", Watch()) == 0
