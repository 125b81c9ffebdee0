from dataclasses import replace
from decimal import Decimal

import pytest

from core.domain.errors import Cancelled, InvalidInput
from core.domain.watch import Watch
from core.trips.engines import plan_from_words, run_trip_engine
from core.trips.protocol import Contribution
from core.trips.search import Search, exact_agents
from tests.support.trips import (
    EUROPE,
    TODAY,
    both_ways,
    day,
    planned,
    request,
    ride,
    shortlist,
    sight,
    stay,
    table,
    tables,
)

TOUR = {"destinations": ("Bend", "Cody"), "days": 5}
LOOP = (ride("Ames", "Bend"), ride("Bend", "Cody"), ride("Cody", "Ames"))


def said(trip):
    return [str(remark) for remark in trip.exchange]


def eaten(trip):
    return {place.name for today in trip.days for place in today.meals.values()}


def changes(trip):
    return [remedy.text for remedy in trip.remedies]


def test_the_papers_budget_exchange():
    trip = planned(request(budget=365), shortlist(lodgings=(stay(price=92),), restaurants=tables(3)))
    assert [line for line in said(trip) if line.startswith(("Budget", "Lodging"))] == [
        "Budget: I allot $146 for transport, $73 for meals and $146 for lodging.",
        "Lodging to budget: The cheapest stay is $184 and I have $146: $38 short.",
        "Budget: I move $38 from transport to lodging, which now has $184.",
        "Lodging: Inn in Bend, for $184.",
    ]
    assert trip.total == 234


def test_lodging_backtracks_to_the_route_agent_for_stays_of_different_lengths():
    trip = planned(request(**TOUR), shortlist(rides=LOOP, lodgings=(stay(), stay(city="Cody", min_nights=3))))
    assert [line for line in said(trip) if "oute" in line] == [
        "Route: From Ames: 2 nights in Bend, then 2 nights in Cody, and home.",
        "Lodging to route: Every suitable lodging in Cody asks for 3 nights or more, and the route has only 2 nights"
        " there.",
        "Route: From Ames: 1 night in Bend, then 3 nights in Cody, and home.",
    ]
    assert [today.city for today in trip.days] == ["Bend", "Cody", "Cody", "Cody", "Ames"]


def test_transport_backtracks_to_the_route_agent_for_the_day_of_the_only_ride():
    rides = (LOOP[0], ride("Bend", "Cody", date=day(4)), LOOP[2])
    trip = planned(request(**TOUR), shortlist(rides=rides, lodgings=(stay(), stay(city="Cody"))))
    assert "Transport to route: There is no ride from Bend to Cody on Thu 18 Mar." in said(trip)
    assert trip.days[3].where == "Bend to Cody"


def test_meals_backtrack_to_transport_for_time_in_town():
    late = ride("Ames", "Bend", 5, name="Late", departs="21:00", arrives="23:00")
    early = ride("Ames", "Bend", 700, name="Early", departs="12:00", arrives="14:00")
    home = ride("Bend", "Ames", departs="07:00", arrives="09:00")
    cuisines = ("Thai", "Greek", "French", "Indian")
    options = shortlist(rides=(late, early, home), restaurants=tuple(table(c, cuisines=(c,)) for c in cuisines))
    trip = planned(request(cuisines=cuisines), options)
    assert any(line.startswith("Meals to transport") for line in said(trip))
    assert (trip.days[0].travel.name, eaten(trip)) == ("Early", set(cuisines))


def test_an_agent_that_repeats_a_refused_answer_is_not_asked_again():
    class Stubborn:
        role = "budget"

        def answer(self, draft, refusals):
            return Contribution(replace(draft, shares={"transport": Decimal(0)}), "Nothing.")

    agents = exact_agents(request(), shortlist())
    search = Search([agents[0], Stubborn(), *agents[2:]], Watch())
    assert (list(search.drafts()), search.out_of_turns) == ([], False)
    assert search.dead_ends[0].text == "The budget agent has no other answer."


def test_the_search_stops_at_its_limit_and_when_cancelled():
    search = Search(exact_agents(request(), shortlist()), Watch(), max_turns=3)
    assert (list(search.drafts()), search.out_of_turns) == ([], True)
    watch = Watch()
    watch.cancel()
    with pytest.raises(Cancelled):
        run_trip_engine("backtrack", request(), shortlist(), None, watch)


def test_money_buys_better_ratings_and_nothing_else():
    stays = (stay("Shack", 20, rating=2), stay("Loft", 300, rating=4.5), stay("Overpriced", 400, rating=4.5))
    diners = (*(table(f"Plain {n}", 5, rating=3) for n in range(9)), table("Star", 40, rating=5))
    rich, poor = (planned(request(budget=b), shortlist(lodgings=stays, restaurants=diners)) for b in (1000, 75))
    assert (rich.days[0].lodging.name, "Star" in eaten(rich)) == ("Loft", True)
    assert (poor.days[0].lodging.name, len(eaten(poor))) == ("Shack", 3)


def test_a_short_flight_beats_a_long_drive_only_if_the_budget_allows():
    options = shortlist(rides=(*both_ways(40, "car", minutes=17 * 60), *both_ways(300, "flight", minutes=120)))
    assert [planned(request(budget=b), options).days[0].travel.mode for b in (750, 650)] == ["flight", "car"]


def test_each_days_sights_are_close_together():
    spots = [
        sight(f"{side} {n}", position=(50 + north, n / 500))
        for n in range(4)
        for side, north in (("N", 0.15), ("S", 0))
    ]
    trip = planned(request(days=4), shortlist(sights=tuple(spots)))
    for today in trip.days[1:3]:
        assert len(today.sights) > 1
        assert len({place.name[0] for place in today.sights[:2]}) == 1


def test_a_party_needs_more_rooms_and_cars():
    options = shortlist(rides=both_ways(10, "car"), lodgings=(stay(sleeps=2),), restaurants=tables(3))
    assert planned(request(people=7), options).costs == {
        "transport": 40,
        "meals": 210,
        "attractions": 0,
        "lodging": 400,
    }


def test_a_region_takes_the_cities_that_work():
    rides = (*LOOP, ride("Bend", "Dale"), ride("Dale", "Ames"))
    stays = (stay(), stay(city="Cody", forbids=("pets",)), stay(city="Dale"))
    asked = request(days=5, destinations=(), region="Oregon", city_count=2, must_allow=("pets",))
    assert planned(asked, shortlist(rides=rides, lodgings=stays)).title == "Trip to Bend and Dale"


def test_the_missing_money_is_exact_and_enough():
    options = shortlist(restaurants=tables(5))
    trip = planned(request(budget=112), options)
    assert (trip.days, trip.reason, changes(trip)[0]) == ((), "No trip fits the budget of $112.", "spend $38 more")
    assert planned(trip.remedies[0].request, options).total == 150
    assert not planned(request(budget="149.99"), options).days


@pytest.mark.parametrize(
    ("asked", "options", "why", "change"),
    [
        ({"refused": ("flight",)}, {"rides": both_ways(10, "flight")}, "Without flights", "allow flights"),
        ({"must_allow": ("pets",)}, {"lodgings": (stay(forbids=("pets",)),)}, "pets allowed", "allows no pets"),
        ({"room": "entire"}, {"lodgings": (stay(room="shared"),)}, "an entire place", "take any kind of room"),
        (
            {"cuisines": ("Thai",)},
            {"restaurants": (table("A", cuisines=("Greek",)),)},
            "serves Thai",
            "without Thai food",
        ),
        ({}, {"lodgings": (stay(min_nights=3),)}, "3 nights or more", "come home on Fri 19 Mar"),
        ({"refused": ("flight",)}, {"rides": both_ways(500, "flight")}, "flights", "allow flights and spend $100 more"),
        (
            {"refused": ("flight",), "room": "entire", "must_allow": ("pets",)},
            {"rides": both_ways(10, "flight"), "lodgings": (stay(room="shared"),)},
            "flights",
            "allow flights and take any kind of room",
        ),
    ],
)
def test_no_plan_comes_with_its_reason_and_the_smallest_change(asked, options, why, change):
    trip = planned(request(**asked), shortlist(**options))
    assert why in trip.reason
    assert changes(trip)[0].endswith(change)
    assert planned(trip.remedies[0].request, shortlist(**options)).days


@pytest.mark.parametrize(
    ("asked", "options", "why"),
    [
        ({}, {"rides": both_ways()[:1]}, "no ride from Bend to Ames"),
        ({"destinations": ("Paris",)}, {}, "no ride from Ames to Paris"),
        ({}, {"lodgings": (stay(city="Cody"),)}, "no lodging in Bend"),
        ({}, {"rides": (ride("Ames", "Bend", mode="car"), ride("Bend", "Ames", mode="flight"))}, "whole round trip"),
    ],
)
def test_a_gap_in_the_shortlist_is_named(asked, options, why):
    assert why in planned(request(**asked), shortlist(**options)).advice


def test_two_currencies_are_refused():
    with pytest.raises(InvalidInput, match="no exchange rates"):
        planned(request(currency="€"), shortlist())


def test_wishes_that_the_shortlist_cannot_confirm_are_warned_of():
    trip = planned(request(cuisines=("Thai",), room="private"), shortlist())
    assert trip.days
    assert ["Thai" in trip.warnings[0], "what kind of room Inn" in trip.warnings[1]] == [True, True]


def test_the_nights_asked_for_are_kept_if_a_plan_has_them():
    words = "From Berlin on 14 May: one night in Vienna and three in Prague"
    trip = plan_from_words("backtrack", words, EUROPE, TODAY, None, Watch())
    assert sorted(today.lodging.city for today in trip.days[:-1]) == ["Prague", "Prague", "Prague", "Vienna"]
    strict = replace(EUROPE, lodgings=(stay(city="Prague"), stay(city="Vienna", min_nights=2)))
    trip = plan_from_words("backtrack", words, strict, TODAY, None, Watch())
    assert "give no plan, so it has 2 nights in Vienna and 2 nights in Prague." in trip.warnings[-1]


def test_without_a_budget_a_small_saving_does_not_cost_a_day_in_town():
    there = (ride("Ames", "Bend", 39, name="Early", departs="07:15"), ride("Ames", "Bend", 29, departs="15:15"))
    options = shortlist(rides=(*there, ride("Bend", "Ames", 10)), lodgings=(stay(price=90),))
    assert planned(request(budget=None), options).days[0].travel.name == "Early"
