from dataclasses import replace

import pytest

from core.domain.trip import MEALS, Place, Travel, TripDay
from core.trips.benchmark_format import read_day, write_plan
from core.trips.verifier import COMMONSENSE, HARD, verify
from tests.support.trips import both_ways, request, shortlist, sight, stay, table

OPTIONS = shortlist(
    rides=(*both_ways(10, "flight", name="F1"), *both_ways(10, "car", name="Self-driving")),
    lodgings=(stay(room="private", forbids=("pets",)), stay("Loft, top floor", min_nights=2)),
    restaurants=(*(table(meal, cuisines=("Thai",)) for meal in MEALS), table("Far", city="Cody")),
    sights=(sight("Mill"),),
)
INN, MILL, FLIGHT = Place("Inn", "Bend"), Place("Mill", "Bend"), Travel("flight", "F1")
PLAN = (
    TripDay(origin="Ames", city="Bend", travel=FLIGHT, lodging=INN),
    TripDay(
        origin="Bend", city="Bend", meals={meal: Place(meal, "Bend") for meal in MEALS}, sights=(MILL,), lodging=INN
    ),
    TripDay(origin="Bend", city="Ames", travel=FLIGHT),
)
BREAKS = [
    ("within sandbox", 0, {"sights": (Place("Invented", "Bend"),)}, {}),
    ("within sandbox", 2, {"travel": Travel("flight", "F9")}, {}),
    ("complete information", 1, {"meals": {}}, {}),
    ("complete information", 1, {"sights": ()}, {}),
    ("complete information", 0, {"lodging": None}, {}),
    ("complete information", 2, {"travel": None}, {}),
    ("complete information", 0, {}, {"days": 4}),
    ("within current city", 0, {"meals": {"lunch": Place("Far", "Cody")}}, {}),
    ("reasonable city route", 2, {"origin": "Ames", "travel": None}, {}),
    ("diverse restaurants", 0, {"meals": {"dinner": Place("lunch", "Bend")}}, {}),
    ("diverse attractions", 2, {"sights": (MILL,)}, {}),
    ("non-conflicting transportation", 2, {"travel": Travel("car", "Self-driving")}, {}),
    ("minimum nights stay", 0, {"lodging": Place("Loft, top floor", "Bend")}, {}),
    ("budget", 0, {}, {"budget": 149}),
    ("house rule", 0, {}, {"must_allow": ("pets",)}),
    ("room type", 0, {}, {"room": "entire"}),
    ("cuisine", 0, {}, {"cuisines": ("Thai", "Greek")}),
    ("transportation", 0, {}, {"refused": ("flight",)}),
]


def test_a_right_plan_passes_at_exactly_its_cost():
    assert verify(request(budget=150, room="not shared", cuisines=("thai",), refused=("car",)), OPTIONS, PLAN) == {}


@pytest.mark.parametrize(("constraint", "number", "change", "asked"), BREAKS)
def test_each_fault_breaks_its_constraint_alone(constraint, number, change, asked):
    plan = [replace(today, **change) if n == number else today for n, today in enumerate(PLAN)]
    assert list(verify(request(**asked), OPTIONS, plan)) == [constraint]


def test_those_faults_cover_all_thirteen():
    assert {case[0] for case in BREAKS} == {*COMMONSENSE, *HARD}
    assert len({*COMMONSENSE, *HARD}) == 13


def test_the_benchmarks_format_is_written_and_read_back():
    first = replace(PLAN[0], lodging=Place("Loft, top floor", "Bend"), sights=(MILL, MILL))
    plan = (first, PLAN[1], replace(PLAN[2], travel=Travel("car", "Self-driving")))
    rows = write_plan(plan)
    assert rows[0] == {
        "days": 1,
        "current_city": "from Ames to Bend",
        "transportation": "Flight Number: F1, from Ames to Bend",
        "breakfast": "-",
        "attraction": "Mill, Bend;Mill, Bend;",
        "lunch": "-",
        "dinner": "-",
        "accommodation": "Loft, top floor, Bend",
    }
    assert (rows[1]["current_city"], rows[2]["transportation"]) == ("Bend", "Self-driving, from Bend to Ames")
    assert tuple(read_day({key: str(value) for key, value in row.items()}) for row in rows) == plan
