import pytest

from core.domain.errors import InvalidInput
from core.trips.benchmark_format import read_day, write_plan
from core.trips.verifier import verify
from tests.support.trips import both_ways, planned, request, ride, shortlist, sight, tables, timed

SIGHTS = tuple(sight(f"Sight {n}") for n in range(5))


def test_it_needs_no_lodging_and_fills_the_day():
    trip = timed(
        request(days=1), shortlist(rides=both_ways(minutes=60), lodgings=(), sights=SIGHTS, restaurants=tables(4))
    )
    parts = [entry.part for entry in trip.itinerary]
    assert (parts[0], parts[-1], parts.count("attractions"), parts.count("lodging")) == ("transport", "transport", 3, 0)
    assert [f"{entry.start:%H:%M}" for entry in trip.rides] == ["08:00", "20:00"]
    assert (trip.days[0].where, trip.costs["transport"]) == ("Ames to Bend to Ames", 20)


def test_it_prefers_the_rides_that_leave_the_day_in_town():
    there = [ride("Ames", "Bend", 10, name=clock, departs=clock, minutes=60) for clock in ("12:00", "08:00")]
    back = [ride("Bend", "Ames", 10, name=clock, departs=clock, minutes=60) for clock in ("07:00", "15:00", "19:00")]
    [day] = planned(request(days=1), shortlist(rides=(*there, *back))).days
    assert (day.travel.name, day.back.name) == ("08:00", "19:00")


def test_without_a_ride_back_in_time_it_offers_a_night():
    rides = (ride("Ames", "Bend", departs="15:00"), ride("Bend", "Ames", departs="09:00"))
    trip = planned(request(days=1), shortlist(rides=rides))
    assert "must arrive before the next leaves" in trip.reason
    assert "come home on Wed 17 Mar" in trip.advice


def test_the_verifier_sees_both_rides_in_the_benchmarks_format():
    trip = planned(request(days=1), shortlist())
    [written] = write_plan(trip.days)
    assert written["transportation"] == "Train, from Ames to Bend; Train, from Bend to Ames"
    assert read_day({key: str(value) for key, value in written.items()}) == trip.days[0]
    assert set(verify(request(days=1, budget=19, refused=("train",)), shortlist(), trip.days)) == {
        "budget",
        "transportation",
    }


def test_it_goes_to_one_city():
    with pytest.raises(InvalidInput, match="needs a night in each"):
        request(days=1, destinations=("Bend", "Cody"))
