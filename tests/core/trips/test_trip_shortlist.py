import datetime as dt
import json
from decimal import Decimal

import pytest

from core.assistant.trips.plan import sample_shortlist
from core.domain.errors import InvalidInput
from core.trips.shortlist.cells import clock_of, forbidden_by, minutes_of
from core.trips.shortlist.reader import read_rows, read_shortlist
from core.trips.shortlist.writer import write_rows
from tests.support.trips import planned, request, ride, shortlist, sight, stay, table

CLEAN = "Kind,Name,Price\ntrain,Day train,€1250.50\nlodging,Inn,€60\n"


def prices(*cells):
    return [
        place.price
        for place in read_shortlist(
            "Kind\tName\tPrice\n" + "".join(f"sight\tS{n}\t{cell}\n" for n, cell in enumerate(cells))
        ).sights
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Kind;Name;Price\r\ntrain;Day train;1.250,50 €\r\nlodging;Inn;60,- €\r\n",
        'Prague, in May\n\n,,\nKind,Name,Price\ntrain,Day train,"€1,250.50"\n,,\nlodging,Inn,€60\nTotal,,1310.5\n',
        "sep=;\nKIND ; name ; Price (EUR)\nTrain ; Day train ; 1 250,5\nHotel ; Inn ; 60\n",
        "\tCost\tType\tName\tNotes\n\tEUR 1250.50\trail\tDay train\n\t60 euros\taccommodation\tInn\tnice\n",
        "| Kind | Name | Price |\n|---|---|---|\n| train | Day train | €1250.50 |\n| lodging | Inn | €60/night |\n",
        "Name,Price,Currency\rDay train,1250.50,EUR\rInn,60,EUR\r",
        "Trains\nName,Fare\nDay train,€1250.50\n\nLodging\nPrice per night,Name\n€60,Inn\n",
        "Kind,Mode,Name,Price (€)\n,,,(EUR)\nride,rail,Day train,1.2505E+03\nlodging,,Inn,６０\n",
        CLEAN + "lodging,Inn,€60\nPrices as of March\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(text):
    assert read_shortlist(text) == read_shortlist(CLEAN)
    assert read_shortlist(text).rides[0].price == Decimal("1250.50")


@pytest.mark.parametrize(
    ("cells", "amounts"),
    [
        (("1.234", "12,50"), (1234, 12.5)),
        (("1,234", "12.50"), (1234, 12.5)),
        (("$1,234", "free", ""), (1234, 0, 0)),
        (("1.234.567", "2.000"), (1234567, 2000)),
        (("CHF 1'200.50", "12 CHF"), (1200.5, 12)),
        (("₹1,20,000",), (120000,)),
        (("450 Kč", "90 CZK"), (450, 90)),
    ],
)
def test_prices(cells, amounts):
    assert prices(*cells) == list(amounts)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Kind;Name;Price\nhotel;Inn;1.234\n", r'Cell C2 \(row 2, Price\): "1.234" could be 1234 or about 1'),
        ("Trip\nKind,Name,Price,Date\nbus,B,5,03/04/2027\n", "Cell D3 .* could be Thu 4 Mar or Sat 3 Apr"),
        ("Kind,Name,Price\nhotel,Inn,12,50\n", "Cell D2 .* beyond the last column"),
        ("Kind,Name,Price\nhotel,Inn,€5\nbus,B,$5\n", "Cell C3 .* one currency"),
        ("Kind,Name,Price\nhotel,Inn,\n", "Cell C2 .* needs a price"),
        ("Name,Price\nGrand Hotel\n", "Cell B2 .* needs a price"),
        ("Kind,Name,Price\nhotel,Inn,-5\n", "Cell C2 .* is no price"),
        ("Kind,Name,Price\nhotel,Inn,50-70\n", "Cell C2 .* is no price"),
        ("Kind,Name,Price\nhotel,,5\n", "Cell B2 .* needs a name"),
        ("Kind,Name,Price\nspaceship,X,5\n", "Cell A2 .* no kind of option"),
        ("Name,Price\nRosa,5\n", 'Cell A2 .* in a "Kind" column'),
        ("Kind,Name,Price,Departs\nbus,B,5,25:00\n", "Cell D2 .* no time of day"),
        ("Kind,Name,Price,Duration\nbus,B,5,3\n", "Cell D2 .* with its unit"),
        ("", "is empty"),
        ("Kind,Name,Price\n", "no options"),
        ("Kind,Name,Price\n" + "bus,B,1\n" * 6000, "at most 5000 options"),
        ('{"a": 1}\n{"a": 2}', "more than one object"),
        ("[" * 100_000, "not valid JSON"),
        ("[1]", "must be one JSON object"),
        ('{"Flight from A to B on 2027-02-30": []}', "no real date"),
    ],
    ids=lambda value: value[:30],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(InvalidInput, match=message):
        read_shortlist(text)


def test_one_plain_date_settles_the_order_of_the_others():
    rides = read_shortlist("Kind,Name,Price,Date\nbus,A,5,03/04/2027\nbus,B,5,13/04/2027\nbus,C,5,14 Apr 2027\n").rides
    assert [one.date for one in rides] == [dt.date(2027, 4, day) for day in (3, 13, 14)]


def test_names_and_prices_alone_give_a_trip():
    trip = planned(request(), read_shortlist("Name,Price\nTrain,20\nHotel Central,50\n"))
    assert (trip.total, trip.days[0].lodging) == (140, ("Hotel Central", "Bend"))


def test_a_rides_name_can_give_its_ends():
    rides = read_shortlist("Name,Price\nTrain from Ames to Bend,20\nNight bus Bend to Ames,9\nFerry to Cody,3").rides
    assert [(r.mode, r.origin, r.destination) for r in rides] == [
        ("train", "Ames", "Bend"),
        ("bus", "Bend", "Ames"),
        ("ferry", "", "Cody"),
    ]


def test_namesakes_are_told_apart():
    rides = read_shortlist("Name,Price,From,To\nTrain,20,A,B\nTrain,30,A,B\nTrain,20,B,A\n").rides
    assert [one.name for one in rides] == ["Train", "Train (2)", "Train"]


def test_single_values():
    assert [clock_of(text) for text in ("8:05 PM", "20.05", "2005", "20:05:00", "20h05")] == [dt.time(20, 5)] * 5
    assert [minutes_of(text) for text in ("2:30", "2h30", "2,5 h", "2 hours 30 mins", "150 min")] == [150] * 5
    assert forbidden_by("No pets, parties or visitors; smoking allowed") == ("pets", "parties", "visitors")


def test_the_sample_survives_the_table():
    assert read_rows(write_rows(sample_shortlist())) == sample_shortlist()


def test_values_off_any_scale_count_as_unknown():
    rows = [{"Name": "Far", "Latitude": 1e11, "Longitude": 2, "Average Cost": 1, "Aggregate Rating": 70}]
    read = read_shortlist(json.dumps({"Attractions in Bend": rows, "Restaurants in Bend": rows}))
    assert (read.sights[0].position, read.restaurants[0].rating) == (None, None)


def test_travelplanner_options_with_their_gaps():
    inn = {"NAME": "Inn ", "price": 50.0, "room type": "Private room", "house_rules": "No pets & No children under 10"}
    inn |= {"minimum nights": 2.0, "maximum occupancy": 3, "review rate number": None}
    flight = {"Flight Number": "F1", "Price": 90, "DepTime": "15:40", "ArrTime": "17:04"}
    options = {
        "Attractions in Bend": [{"Name": "Mill", "Latitude": 44.0, "Longitude": -121.3}, {"Name": None}, 7],
        "Restaurants in Bend": [{"Name": "Rosa", "Average Cost": 10, "Cuisines": "Tea, French", "Aggregate Rating": 0}],
        "Accommodations in Bend": [inn, inn | {"price": 1}, {"NAME": "Unpriced", "price": float("nan")}],
        "Flight from Ames to Bend on 2027-03-16": [flight | {"ActualElapsedTime": "2 hours 24 minutes"}],
        "Flight from Bend to Ames on 2027-03-18": "There is no flight from Bend to Ames on 2027-03-18.",
        "Self-driving from Ames to Bend": "No valid information.",
        "Taxi from Bend to Ames": "taxi, from Bend to Ames, duration: 1 day 2 hours, distance: 1,863 km, cost: 1863",
    }
    assert read_shortlist(json.dumps(options)) == shortlist(
        rides=(
            ride("Ames", "Bend", 90, "flight", "F1", "15:40", "17:04", minutes=144, date=dt.date(2027, 3, 16)),
            ride("Bend", "Ames", 1863, "taxi", minutes=26 * 60),
        ),
        lodgings=(stay(room="private", sleeps=3, min_nights=2, forbids=("pets", "children under 10")),),
        restaurants=(table("Rosa", cuisines=("Tea", "French")),),
        sights=(sight("Mill", position=(44.0, -121.3)),),
        currency="",
    )


def test_a_ride_home_is_not_taken_on_the_way_out():
    trip = planned(request(), read_shortlist("Name,Price\nTrain out,30\nTrain home,20\nHotel,50\n"))
    assert [day.travel.name for day in trip.days if day.travel] == ["Train out", "Train home"]


@pytest.mark.parametrize("cells", ["46521,07:16", ",2027-05-14T07:16", ",14.05.2027 7:16 am", "Fri 14 May 2027,7.16"])
def test_a_departure(cells):
    [bus] = read_shortlist(f"Name,Price,Date,Departs\nBus,5,{cells}\n").rides
    assert (bus.date, bus.departs) == (dt.date(2027, 5, 14), dt.time(7, 16))


def test_names_lose_control_codes_and_get_whole_accents():
    options = read_shortlist("Kind,Name,Price\nhotel,\x1b[32mCafe\u0301 Inn\x1b[0m,60\n")
    assert options.lodgings[0].name == "Caf\u00e9 Inn"


def test_each_kind_has_its_own_scale_of_ratings():
    options = read_shortlist("Kind,Name,Price,Rating\nhotel,A,60,9\nhotel,B,60,5\nrestaurant,C,12,4.5 (230 reviews)\n")
    assert [venue.rating for venue in options.venues] == [4.5, 2.5, 4.5]


def test_the_columns_that_people_add():
    options = read_shortlist(
        "[Draft] Prague\nType;Name;Price per night;Price per person;Route;Departs;Pets;Smoking\n"
        "hotel;Inn;from €60;;;;no;yes\ntrain;EC;;39;Baden-Baden - Prague;0,302777778;;\n"
    )
    [inn], [train] = options.lodgings, options.rides
    assert (inn.price, inn.forbids) == (60, ("pets",))
    assert (train.price, train.origin, train.destination, train.departs) == (
        39,
        "Baden-Baden",
        "Prague",
        dt.time(7, 16),
    )


def test_a_ride_named_after_its_cities_goes_only_that_way():
    options = read_shortlist("Kind,Name,Price\ntrain,Bend–Ames,10\ntrain,Ames-Bend express,30\nhotel,Inn,50\n")
    assert [today.travel.name for today in planned(request(2), options).days] == ["Ames-Bend express", "Bend–Ames"]


def test_an_options_file_may_be_fenced_and_have_prices_as_text_but_never_loses_a_row_to_a_slip():
    text = '```json\n// Bend\n{"Accommodations in Bend": [{"NAME": "Loft", "price": "$1,210"}]}\n```\n'
    assert read_shortlist(text).lodgings[0].price == 1210
    with pytest.raises(InvalidInput, match='"12o" as a "price"'):
        read_shortlist(text.replace("$1,210", "12o"))
