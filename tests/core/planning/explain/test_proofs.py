"""What counting proves, where the search has no proof of its own."""

from dataclasses import replace

import pytest

from core.domain.problem import Cap
from core.domain.watch import Watch
from core.planning.explain.proofs import Proofs
from core.planning.explain.reasons import reasons
from core.planning.search.bounds import bounded_space
from core.planning.search.construct import homes_of, laid_out
from core.planning.search.exact.solver import place_all
from tests.support import generated
from tests.support.problems import daily, event, problem, solved, span, task

CAP = (Cap(span("06:00-23:00"), 90),)


def unproven(given):
    """The reasons as a large plan gets them."""
    space = bounded_space(given)
    layout = laid_out(space, homes_of(space, solved(given).spans), {})
    return {one.task: one for one in reasons(layout, False, [job for job in space.jobs if job not in layout.blocks])}


@pytest.mark.parametrize(
    ("given", "figures"),
    [
        (
            problem(
                event("E", "10:00-10:10"), event("F", "10:50-11:00"), task("X", 120, "09:00-11:40", chunk_minutes=60)
            ),
            "at most 1 h of it can fit",
        ),
        (
            problem(task("Lunch", 30, "12:00-12:30", rank=2), task("X", 240, "09:00-16:00")),
            "at most 3 h 30 min of it can fit",
        ),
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
            "at most 1 h of it can fit",
        ),
        (problem(task("X", 120, focus=True), caps=CAP), "at most 1 h 30 min of it can fit"),
        (
            problem(task("A", 60, focus=True, rank=2), task("X", 60, focus=True), caps=CAP),
            "limit on focus work is overbooked by at least 30 min",
        ),
        (
            problem(task("Later", 150, "09:00-12:00", rank=2), task("X", 60, "09:00-10:30")),
            "overbooked by at least 30 min",
        ),
        (
            problem(task("Beside", 90, "08:00-10:00", rank=2), task("X", 120, "09:00-11:00")),
            "overbooked by at least 30 min",
        ),
    ],
)
def test_what_plainly_cannot_fit_is_called_impossible_with_figures(given, figures):
    entry = unproven(given)["X"]
    assert (entry.impossible, figures in entry.reason, "ran out" in entry.reason) == (True, True, False)


def test_what_needs_an_impossible_task_is_impossible_too():
    assert unproven(problem(task("A", 120, focus=True), task("X", 30, needs=("A",)), caps=CAP))["X"].impossible


def test_the_exact_solver_never_places_what_was_proven_impossible():
    proven = 0
    for seed in range(60):
        wild = generated.wild(seed, 8, 240, 12)
        free = tuple(replace(one, after=(), needs=(), place=None) for one in wild.tasks)
        space = bounded_space(replace(wild, tasks=free, previous={}))
        placed = homes_of(space, solved(space.problem).spans)
        for job in (job for job in space.jobs if job.possible):
            # One that has a place is the sharpest test: no proof against it may exist.
            rivals = {other: own for other, own in placed.items() if other is not job and other.weight >= job.weight}
            for other in (others := [o for o in space.jobs if o.possible and o is not job and o not in rivals]):
                other.possible = False
            layout = laid_out(space, rivals, {})
            if Proofs(layout, job.weight).of(job):
                proven += 1
                assert job not in placed
                assert not place_all(layout, [*rivals, job], 2000, Watch())
            for other in others:
                other.possible = True
    assert proven > 10
