import datetime as dt
from dataclasses import replace

import pytest

from core.domain.errors import Cancelled, InvalidInput
from core.domain.problem import Cap
from core.domain.settings import ENGINES
from core.domain.time import Span, day_span
from core.domain.watch import Watch
from core.language.sense import guess
from core.planning.engines import DAY_ENGINES, run_engine
from core.planning.limits import MAX_DAYS, MAX_TASKS
from core.planning.solver import symplan
from tests.support import generated
from tests.support.problems import BERLIN, at, day_numbers, event, problem, solved, span, task, times


def hybrid(given, watch=None):
    return run_engine("hybrid", given, guess, None, watch or Watch())


def left_out(plan):
    return {entry.task for entry in plan.unplaced}


def test_one_task_of_a_higher_rank_outweighs_any_number_below():
    small = [task(f"Small {n}", 10, "09:00-10:00", rank=-7) for n in range(6)]
    plan = solved(problem(*small, task("Big", 60, "09:00-10:00", rank=1000)))
    assert left_out(plan) == {one.id for one in small}
    assert plan.optimal


def test_more_ranks_than_one_objective_can_hold():
    lengths = [10] * 28 + [25, 20, 15, 10, 10, 5]
    tasks = [task(f"T{n}", minutes, "09:00-14:10", rank=-n) for n, minutes in enumerate(lengths)]
    plan = solved(problem(*tasks, previous={one.id: (Span(at("09:00"), at("09:10")),) for one in tasks}))
    assert left_out(plan) == {"T29", "T30", "T31", "T32"}
    assert plan.optimal


def test_a_low_task_is_placed_for_the_high_one_that_needs_it():
    tasks = [task("Prepare", 30, rank=0), task("Present", 30, rank=2, needs=("Prepare",)), task("Other", 30, rank=1)]
    assert left_out(solved(problem(*tasks, horizon=span("09:00-10:00")))) == {"Other"}


def test_a_circle_of_order_costs_one_task():
    assert len(solved(problem(task("A", 30, after=("B",)), task("B", 30, after=("A",)))).unplaced) == 1


def test_splitting_uses_holes_that_the_whole_would_not_fit():
    meetings = event("E", "10:20-11:00"), event("F", "11:45-12:00")
    plan = solved(problem(*meetings, task("A", 135, "09:00-12:45", chunk_minutes=45)))
    assert [block.minutes for block in plan.spans["A"]] == [45, 45, 45]


def test_an_untidy_start_beats_no_start():
    plan = solved(problem(event("E", "09:00-09:07"), event("F", "09:38-10:00"), task("A", 31, "09:00-10:00")))
    assert times(plan, "A") == ["09:07-09:38"]


def test_a_block_without_a_place_is_no_travel_time():
    items = event("Office", "09:00-10:00", place="office"), event("Call", "10:00-10:30")
    given = problem(*items, task("Gym", 60, "10:00-11:50", place="gym"), travel_minutes={"office": {"gym": 20}})
    assert times(solved(given), "Gym") == ["10:50-11:50"]


def test_the_cap_spreads_focus_work_over_days():
    caps = tuple(Cap(Span(at("00:00", day), at("00:00", day + 1)), 120) for day in range(2))
    plan = solved(problem(*(task(key, 120, focus=True) for key in "ABC"), days=2, caps=caps))
    assert len(plan.unplaced) == 1
    assert sorted(day_numbers(plan, key)[0] for key in set("ABC") - left_out(plan)) == [0, 1]


def test_the_next_day_rule_pulls_the_earlier_task_along():
    bake = task("Bake", 60, windows=(span("09:00-12:00", 3),), needs=("Dough",), next_day=True)
    assert day_numbers(solved(problem(task("Dough", 30), bake, days=5)), "Dough") == [2]


@pytest.mark.parametrize(("day", "hours"), [(dt.date(2027, 3, 28), 23), (dt.date(2027, 10, 31), 25)])
def test_a_day_holds_as_many_hours_as_it_has(day, hours):
    plan = hybrid(problem(*(task(f"Shift {n}", 60) for n in range(26)), horizon=day_span(day, BERLIN)))
    assert len(plan.spans) == hours
    assert plan.optimal


@pytest.mark.parametrize("day", [dt.date(2027, 3, 28), dt.date(2027, 10, 31)])
def test_lunch_keeps_its_clock_time_when_the_clocks_change(day):
    usual = hybrid(problem(task("Lunch", kind="habit")))
    assert times(hybrid(problem(task("Lunch", kind="habit"), horizon=day_span(day, BERLIN))), "Lunch") == times(
        usual, "Lunch"
    )


def test_only_what_a_new_meeting_hits_is_moved():
    previous = {
        "A": (span("09:07-10:07"),),
        "B": (span("11:00-12:00"),),
        "C": (span("13:00-13:45"), span("15:00-15:45")),
    }
    tasks = task("A", (30, 60)), task("B", 60), task("C", 90, chunk_minutes=30)
    plan = solved(problem(event("New", "11:30-12:30"), *tasks, previous=previous))
    assert [key for key in previous if plan.spans[key] != previous[key]] == ["B"]


def test_placing_more_outweighs_staying_put():
    given = problem(task("A", 60), task("B", 60, "09:00-10:00", rank=0), previous={"A": (span("09:00-10:00"),)})
    assert not solved(given).unplaced


def test_symplan_takes_the_least_span_and_knows_nothing_of_dinner():
    plan = symplan(
        problem(event("E", "09:00-10:00"), task("Dinner"), task("Report", (60, 120), "10:30-18:00")), Watch()
    )
    assert (times(plan, "Dinner"), times(plan, "Report")) == (["10:00-10:30"], ["10:30-11:30"])


def test_symplan_drops_no_task_for_a_length_that_nobody_gave():
    assert not symplan(problem(task("A"), task("B"), horizon=span("09:00-09:25")), Watch()).unplaced


def test_a_model_engine_without_a_model_names_the_remedy():
    with pytest.raises(InvalidInput, match="DAYLOOM_LLM_URL"):
        run_engine("llmplan", problem(), guess, None, Watch())


def test_cancelling_stops_the_search():
    class Impatient(Watch):
        checks = 0

        def check(self):
            self.checks += 1
            if self.checks == 200:
                self.cancel()
            super().check()

    with pytest.raises(Cancelled):
        hybrid(generated.planted(0, days=7), Impatient())


@pytest.mark.parametrize(
    "given",
    [problem(days=MAX_DAYS + 2), replace(problem(), tasks=(task("A"),) * (MAX_TASKS + 1))],
    ids=["days", "tasks"],
)
def test_past_a_limit_it_refuses(given):
    with pytest.raises(InvalidInput, match="the limit is"):
        hybrid(given)


def test_every_engine_that_can_be_chosen_is_registered():
    assert tuple(DAY_ENGINES) == ENGINES
