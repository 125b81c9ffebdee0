import pytest

from core.planning.explain import allowed_spans, why_here, why_moved
from tests.support.problems import at, event, problem, solved, span, task


def reasons_for(given, key):
    plan = solved(given)
    return " ".join(why_here(given, plan, key, plan.spans[key][0]))


def test_allowed_spans_follow_windows_fixed_things_and_the_network():
    given = problem(
        event("E", "11:00-12:00", after=15),
        task("Before", 60, "09:00-17:00"),
        task("X", 30, "08:00-17:00", after=("Before",)),
        task("After", 60, "09:00-15:00", needs=("X",)),
        task("Unrelated", 60, "13:00-14:00"),
    )
    assert allowed_spans(given, "X", 30) == [span("10:00-11:00"), span("12:15-14:00")]
    assert allowed_spans(given, "X", 90) == [span("12:15-14:00")]


def test_why_here_gives_the_rules_and_then_the_choice():
    given = problem(
        event("Briefing", "09:00-10:00"), task("X", 60, "09:00-17:00", after=("Briefing",), deadline=at("17:00"))
    )
    assert reasons_for(given, "X") == (
        "It is allowed between Mon 8 Mar 09:00 and 17:00. It comes after Briefing. "
        "It is due by Mon 8 Mar 17:00; it is done 6 h before that. It is the first free time that is long enough."
    )


def test_a_deadline_at_midnight_is_told_as_the_day_that_it_ends():
    assert "due by the end of Fri 12 Mar" in reasons_for(problem(task("X", 60, deadline=at("00:00", 5))), "X")


def test_why_here_names_what_has_the_usual_time():
    given = problem(event("Review", "12:00-13:00"), task("Lunch", 45, kind="habit", ideal_starts=(at("12:30"),)))
    assert "Its usual time, 12:30, is taken by Review." in reasons_for(given, "Lunch")


def test_why_here_admits_an_odd_time_and_a_short_length():
    given = problem(task("Lunch", (20, 60), "08:00-08:30", ideal_minutes=45, good_starts=(span("12:00-13:00"),)))
    assert "unusual time" in reasons_for(given, "Lunch")
    assert "30 min rather than 45 min" in reasons_for(given, "Lunch")


@pytest.mark.parametrize(
    ("items", "cause"),
    [
        ((event("Budget review", "10:30-11:30"), task("X", 60)), "Budget review took its slot"),
        ((task("Urgent", 60, "10:00-11:00"), task("X", 60)), "Urgent took its slot"),
        ((task("X", 90),), "its length changed"),
        ((task("X", 60, "14:00-17:00"),), "it now has to be between Mon 8 Mar 14:00 and 17:00"),
        ((event("Stand-up", "09:45-10:00", after=10), task("X", 60)), "it was too close to Stand-up"),
        ((event("E", "14:00-15:00"), task("X", 60, after=("E",))), "it has to follow E"),
        ((task("Y", 30, "08:00-09:00", after=("X",)), task("X", 60)), "it has to come before Y"),
        ((task("X", 60),), ""),
    ],
)
def test_why_moved(items, cause):
    given = problem(*items, previous={"X": (span("10:00-11:00"),)})
    plan = solved(given)
    assert why_moved(given, plan, "X", span("10:00-11:00"), plan.spans["X"][0]) == cause
