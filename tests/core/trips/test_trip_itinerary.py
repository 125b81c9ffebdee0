import pytest

from tests.support.trips import request, ride, shortlist, sight, tables, timed


def trip_with(out, home=None):
    rides = (ride("Ames", "Bend", **out), ride("Bend", "Ames", **(home or {"departs": "07:00", "arrives": "09:00"})))
    sights = tuple(sight(f"Sight {n}") for n in range(6))
    return timed(request(), shortlist(rides=rides, restaurants=tables(9), sights=sights))


def times(trip, part):
    return [entry.when for entry in trip.itinerary if entry.part == part]


def test_nobody_eats_in_town_during_a_flight():
    trip = trip_with(
        {"mode": "flight", "departs": "11:00", "arrives": "14:00"},
        {"mode": "flight", "departs": "13:00", "arrives": "16:00"},
    )
    assert [list(day.meals) for day in trip.days] == [["dinner"], ["breakfast", "lunch", "dinner"], ["breakfast"]]
    assert times(trip, "transport") == ["11:00–14:00", "13:00–16:00"]


def test_a_whole_day_has_its_meals_at_the_usual_times():
    trip = trip_with({"departs": "20:00", "arrives": "23:00"})
    assert times(trip, "meals") == ["08:00–08:45", "12:30–13:30", "19:00–20:15"]
    assert times(trip, "attractions") == ["10:00–11:30", "14:15–15:45", "16:00–17:30"]
    assert trip.warnings == ()


def test_a_night_ride_is_allowed_with_a_warning_and_takes_the_breakfast():
    trip = trip_with({"departs": "22:00", "arrives": "10:30"})
    assert trip.warnings == (
        "The ride from Ames to Bend runs through the night: Tue 16 Mar 22:00 to Wed 17 Mar 10:30.",
    )
    assert list(trip.days[1].meals) == ["lunch", "dinner"]


@pytest.mark.parametrize(
    ("out", "when"),
    [
        ({"departs": "10:05", "arrives": "09:55", "minutes": 50}, "10:05–10:55"),  # westwards over a zone's border
        ({"departs": "15:40", "arrives": "17:04", "minutes": 144}, "15:40–17:04"),
        ({"departs": "23:00", "arrives": "06:30", "minutes": 270}, "23:00–06:30 +1"),
        ({"arrives": "12:00", "minutes": 90}, "10:30–12:00"),
        ({"mode": "car", "minutes": 15 * 60}, "07:00–22:00"),
        ({"mode": "car", "minutes": 23 * 60}, "05:00–04:00 +1"),
    ],
)
def test_the_times_of_a_ride(out, when):
    assert times(trip_with(out, {"mode": out.get("mode", "train"), "minutes": 60}), "transport")[0] == when


def test_assumed_times_are_owned_up_to():
    assert "gives no times for the ride to Bend" in trip_with({}).warnings[0]
