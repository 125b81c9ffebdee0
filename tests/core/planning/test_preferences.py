import datetime as dt

import pytest

from core.domain.sense import ClockRange, Guess
from core.planning.preferences import with_preferences
from tests.support.problems import at, daily, problem, span, task

NOON = ClockRange(dt.time(12), dt.time(14))


def advisor(**fields):
    usual = {"minutes": 45, "least_minutes": 20, "most_minutes": 90, "starts": (NOON,), "basis": "known"}
    return lambda title: Guess(**usual | fields)


def filled(one, days=1, **fields):
    return with_preferences(problem(one, days=days), advisor(**fields)).tasks[0]


def test_it_adds_preferences_and_no_rules():
    starts = {"good_starts": daily("12:00-14:00", 2), "ideal_starts": (at("12:30"), at("12:30", 1))}
    assert filled(task("Lunch"), days=2, ideal_start=dt.time(12, 30)) == task("Lunch", ideal_minutes=45, **starts)


@pytest.mark.parametrize(
    ("minutes", "ideal"),
    [((30, 60), 45), ((10, 20), 20), ((60, 120), 90), ((60, None), 60), ((None, 30), 30), (25, 25)],
)
def test_the_ideal_length_lies_within_what_was_said(minutes, ideal):
    assert filled(task("Lunch", minutes)).ideal_minutes == ideal


def test_what_a_task_already_prefers_wins():
    own = task("Lunch", ideal_minutes=10, good_starts=(span("15:00-16:00"),))
    assert filled(own, ideal_start=dt.time(12, 30)) == own


def test_doing_it_twice_changes_nothing():
    once = with_preferences(problem(task("A"), task("B", 30, "09:00-10:00"), task("C", windows=()), days=3), advisor())
    assert with_preferences(once, advisor()) == once


def test_offices_are_closed_at_weekends():
    assert filled(task("Call the bank"), days=7, business_days=True).good_starts == daily("12:00-14:00", 5)
