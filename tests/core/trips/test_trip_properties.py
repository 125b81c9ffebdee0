import datetime as dt
from itertools import combinations, pairwise, permutations, product
from random import Random
from typing import get_args

from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.trip import MEALS, Place, Travel, TripDay
from core.domain.trip_options import Shortlist
from core.trips.briefing import brief
from core.trips.verifier import verify
from tests.support.trips import day, planned, request, ride, sight, stay, table, timed

CITIES = ("Bend", "Cody", "Dale")
MODES = ("flight", "car", "train")
CUISINES = ("Thai", "Greek", "French")


def some(values):
    return st.lists(st.sampled_from(values), unique=True, max_size=2).map(tuple)


def wishes(draw):
    return {
        "people": draw(st.integers(1, 7)),
        "room": draw(st.sampled_from([None, None, "entire", "not shared"])),
        "must_allow": draw(some(["pets"])),
        "cuisines": draw(some(CUISINES)),
        "refused": draw(some(["flight"])),
    }


def venues(random, cities, counts):
    def several(count):
        return [(f"Place {n}", random.randint(0, 60), city) for city in cities for n in range(count())]

    lodgings = tuple(
        stay(
            *named,
            room=random.choice(["entire", "entire", "private", "shared"]),
            sleeps=random.randint(1, 4),
            min_nights=random.choice([1, 1, 2, 3]),
            forbids=random.choice([(), (), ("pets",)]),
            rating=random.randint(1, 5),
        )
        for named in several(lambda: random.randint(1, 3))
    )
    restaurants = tuple(table(*named, cuisines=tuple(random.sample(CUISINES, 1))) for named in several(counts))
    return {"lodgings": lodgings, "restaurants": restaurants}, several


@st.composite
def any_trip(draw):
    random = draw(st.randoms(use_true_random=True))
    stops = draw(st.integers(1, 3))
    days = draw(st.integers(stops + (stops > 1), 7))
    rides = tuple(
        ride(
            *ends,
            random.randint(0, 90),
            random.choice(MODES),
            f"Ride {n}",
            departs=random.choice([None, f"{random.randrange(24):02}:{random.randrange(60):02}"]),
            minutes=random.choice([None, 50, 300, random.randint(1, 3000)]),
            date=random.choice([None, None, day(random.randint(1, days))]),
        )
        for ends in permutations(("Ames", *CITIES), 2)
        for n in range(random.randint(1, 3))
    )
    places, several = venues(random, CITIES, lambda: random.randint(0, 8))
    sights = tuple(
        sight(*named, minutes=random.choice([None, 30, 600])) for named in several(lambda: random.randint(0, 4))
    )
    budget = random.choice([None, random.randint(0, 3000)])
    asked = request(days, budget, destinations=(), region="Oregon", city_count=stops, **wishes(draw))
    return asked, Shortlist(rides=rides, sights=sights, **places)


@settings(max_examples=60)
@given(any_trip())
def test_the_search_ends_with_a_verified_plan_or_with_a_reason_and_changes_that_work(case):
    asked, options = case
    trip = timed(asked, options)
    if not trip.days:
        assert trip.reason
        assert all(planned(remedy.request, options).days for remedy in trip.remedies)
        return
    assert verify(trip.request, brief(asked, options).shortlist, trip.days) == {}
    entries = [entry for entry in trip.itinerary if entry.part != "lodging"]
    assert len(entries) == sum(len(today.names) - bool(today.lodging) for today in trip.days)
    assert all(one.end <= other.start for one, other in pairwise(entries))
    assert sum(entry.cost for entry in trip.itinerary) == trip.total
    assert all(dt.time(7) <= entry.start.time() for entry in entries if entry.part != "transport")


@st.composite
def small_trip(draw):
    random = draw(st.randoms(use_true_random=True))
    ends = (("Ames", "Bend"), ("Bend", "Ames"))
    rides = tuple(
        ride(*hop, random.randint(0, 90), mode, minutes=60) for hop in ends for mode in random.sample(MODES, 2)
    )
    places, _ = venues(random, ["Bend"], lambda: 5)
    return request(budget=random.randint(100, 1800), **wishes(draw)), Shortlist(rides=rides, **places)


def every_plan(options):
    """For three days in Bend, with up to two meals on the day of arrival."""
    names = [Place(restaurant.name, "Bend") for restaurant in options.restaurants]
    menus = [menu for count in (3, 4, 5) for menu in combinations(names, count)]
    out, back = ([Travel(r.mode, r.name) for r in options.rides if r.origin == city] for city in ("Ames", "Bend"))
    for there, home, lodging, menu in product(out, back, options.lodgings, menus):
        bed, extra = Place(lodging.name, "Bend"), dict(zip(MEALS[1:], menu[3:], strict=False))
        yield (
            TripDay(origin="Ames", city="Bend", travel=there, meals=extra, lodging=bed),
            TripDay(origin="Bend", city="Bend", meals=dict(zip(MEALS, menu, strict=False)), lodging=bed),
            TripDay(origin="Bend", city="Ames", travel=home),
        )


@settings(max_examples=60)
@given(small_trip())
def test_it_finds_a_plan_exactly_when_trying_all_of_them_does(case):
    asked, options = case
    assert bool(planned(asked, options).days) == any(not verify(asked, options, plan) for plan in every_plan(options))


class Dice:
    """A model that answers in the right shape, at random."""

    def __init__(self, seed, budget):
        self.random = Random(seed)
        self.most = int(budget or 0) // self.random.choice([2, 4, 40])

    def structured(self, messages, shape, max_tokens):
        kinds = {name: field.annotation for name, field in shape.model_fields.items() if name != "reason"}
        rolled = {name: self.random.choice(get_args(kind) or range(self.most + 1)) for name, kind in kinds.items()}
        return shape(reason="Luck.", **rolled)


@settings(max_examples=60)
@given(any_trip() | small_trip(), st.integers())
def test_no_choice_of_a_model_loses_a_trip_that_exists(case, seed):
    asked, options = case
    by_model = planned(asked, options, "backtrack-llm", Dice(seed, asked.budget))
    assert bool(by_model.days) == bool(planned(asked, options).days)
