"""Plans should look as if a thoughtful person had made them."""

from itertools import pairwise

from tests.support.problems import at, daily, day_numbers, event, problem, solved, span, task, times

WORK = daily("09:00-17:00", 5)


def blocks_of(plan):
    return sorted(block for blocks in plan.spans.values() for block in blocks)


def test_the_ideal_start_and_length_are_taken_when_free():
    plan = solved(problem(task("Lunch", (20, 90), kind="habit", ideal_minutes=45, ideal_starts=(at("12:30"),))))
    assert times(plan, "Lunch") == ["12:30-13:15"]


def test_starts_are_tidy():
    assert times(solved(problem(event("E", "09:00-09:22"), task("A", 30, "09:00-17:00"))), "A") == ["09:30-10:00"]


def test_an_evening_ideal_does_not_pull_a_morning_walk_towards_noon():
    wishes = {"good_starts": (span("07:00-11:00"), span("17:00-20:00")), "ideal_starts": (at("18:00"),)}
    assert times(solved(problem(task("Walk", 30, "06:00-12:00", kind="habit", **wishes))), "Walk") == ["07:00-07:30"]


def test_a_flexible_task_yields_the_only_good_time_of_another():
    tasks = task("Report", 60, "12:00-15:00"), task("Lunch", 60, good_starts=(span("12:00-12:00"),), kind="habit")
    assert times(solved(problem(*tasks)), "Lunch") == ["12:00-13:00"]


def test_an_earlier_task_moves_so_that_its_follower_is_at_a_good_time():
    walk = task("Walk", 30, ideal_starts=(at("18:00"),), good_starts=(span("07:00-20:00"),))
    plan = solved(problem(walk, task("Lunch", 45, after=("Walk",), good_starts=(span("12:00-13:30"),))))
    assert at("12:00") <= plan.spans["Lunch"][0].start <= at("13:30")


def test_open_lengths_shrink_evenly_before_one_is_dropped():
    plan = solved(problem(*(task(key, ideal_minutes=60) for key in "ABC"), horizon=span("09:00-11:15")))
    assert all(35 <= plan.spans[key][0].minutes <= 55 for key in "ABC")


def test_urgent_work_comes_first_and_leaves_slack():
    chores = [task(f"Chore {n}", 120, windows=WORK, rank=0) for n in range(6)]
    plan = solved(problem(*chores, task("Report", 120, windows=WORK[:3], rank=2, deadline=at("17:00", 2)), days=5))
    assert plan.spans["Report"][0].start == at("09:00")


def test_a_deadline_that_is_only_preferred_is_met():
    others = [task(f"Other {n}", 60, "09:00-17:00", rank=2) for n in range(5)]
    plan = solved(problem(*others, task("Form", 60, "09:00-17:00", rank=0, deadline=at("10:30"))))
    assert plan.spans["Form"][0].end <= at("10:30")


def test_the_load_is_spread_over_the_days():
    plan = solved(problem(*(task(f"T{n}", 90, windows=WORK) for n in range(8)), days=5))
    days = [day_numbers(plan, key)[0] for key in plan.spans]
    assert max(map(days.count, days)) <= 3


def test_a_long_stretch_is_followed_by_a_breather():
    plan = solved(problem(event("Workshop", "09:00-12:00"), task("A", 90, "09:00-17:00"), task("B", 90, "09:00-17:00")))
    assert all(later.start - earlier.end >= 10 for earlier, later in pairwise(blocks_of(plan)))


def test_a_task_is_split_only_when_it_is_long():
    plan = solved(problem(*(task(str(n), n, windows=WORK, chunk_minutes=30) for n in (90, 360)), days=5))
    assert len(plan.spans["90"]) == 1
    assert all(90 <= block.minutes <= 150 for block in plan.spans["360"])


def test_a_series_has_rest_days():
    runs = [task(f"Run {n}", 45, kind="habit", series="run", windows=daily("17:00-20:00", 7)) for n in range(3)]
    plan = solved(problem(*runs, days=7))
    days = sorted(day_numbers(plan, run.id)[0] for run in runs)
    assert all(later - earlier >= 2 for earlier, later in pairwise(days))


def test_a_group_is_back_to_back():
    calls = [task(f"Call {n}", 20, windows=WORK, group="calls") for n in range(3)]
    plan = solved(problem(*calls, *(task(f"T{n}", 45, windows=WORK) for n in range(6)), days=5, gap_minutes=5))
    blocks = sorted(plan.spans[call.id][0] for call in calls)
    assert all(later.start - earlier.end < 10 for earlier, later in pairwise(blocks))


def test_a_displaced_habit_stays_near_its_old_time():
    given = problem(
        event("New", "15:00-15:30"), task("Walk", 30, kind="habit"), previous={"Walk": (span("15:00-15:30"),)}
    )
    assert abs(solved(given).spans["Walk"][0].start - at("15:00")) <= 45


def test_the_undisturbed_parts_of_a_split_task_stay():
    parts = span("15:00-16:45"), span("11:00-12:30", 2), span("14:00-15:45", 4)
    report = task("Report", 300, windows=WORK, chunk_minutes=45)
    plan = solved(problem(event("Dentist", "12:00-13:00", 2), report, days=5, previous={"Report": parts}))
    assert set(plan.spans["Report"]) & set(parts) == {parts[0], parts[2]}
