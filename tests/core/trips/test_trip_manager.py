import datetime as dt
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.errors import InvalidInput
from core.domain.trip_options import Shortlist
from core.language.engine.notation import compile_pattern
from core.language.engine.spelling import spell
from core.language.engine.wording import wording
from core.language.trips.request import read_request
from core.language.trips.words import plain
from tests.support.trips import TEXAS, TODAY, both_ways, label_of, rewordings, ride, shortlist, stay

MISSES = "known misses"
PIECES = sorted({word for _, words, *_ in rewordings() for word in words.split()} | {"0", "99/99", "31st", "9" * 30})


def read(words, options=TEXAS):
    return read_request(words, options, TODAY)


@pytest.mark.parametrize("name", dict.fromkeys(row[0] for row in rewordings() if row[0] != MISSES))
def test_rewordings(name):
    rows = [row[1:] for row in rewordings() if row[0] == name]
    assert [(words, found) for words, options, label in rows if (found := label_of(words, options)) != label] == []


@pytest.mark.xfail(strict=True, reason="a known miss")
@pytest.mark.parametrize(("words", "options", "label"), [row[1:] for row in rewordings() if row[0] == MISSES])
def test_known_misses(words, options, label):
    assert label_of(words, options) == label


def test_no_rule_waits_for_a_word_that_is_respelled_first():
    def words_in(node):
        return {node.name} if node.operator == "word" else set().union(*map(words_in, node.parts))

    rules = [rule for table in wording("trips", "english") for rule in table.values()]
    patterns = [pattern for rule in rules for pattern in ([rule] if isinstance(rule, str) else rule)]
    words = set().union(*(words_in(compile_pattern(pattern)) for pattern in patterns))
    assert {word for word in words if word.islower() and plain(spell(word), word) != [word]} == set()


@pytest.mark.parametrize(
    ("locale", "when", "first"),
    [
        ("en_GB", "4/5/2027 for 3 days", "2027-05-04"),
        ("en_US", "4/5/2027 for 3 days", "2027-04-05"),
        ("en_US", "3/4/2027 to 5/4/2027", "2027-04-03"),  # no trip lasts two months
    ],
)
def test_the_locale_settles_digits_that_fit_both_ways(monkeypatch, locale, when, first):
    monkeypatch.setenv("LC_ALL", locale)
    assert str(read(f"Orlando to San Antonio, {when}").request().first) == first


@pytest.mark.parametrize(
    ("words", "missing"),
    [
        ("Plan me a trip", ["origin", "destination", "the dates"]),
        ("To San Antonio, March 16 to 18", ["origin"]),
        ("From Orlando, March 16 to 18", ["destination"]),
        ("From Orlando, Florida, March 16 to 18", ["destination"]),
        ("Three days in San Antonio from Orlando in March", ["the dates"]),
        ("Orlando to San Antonio on March 16", ["date you return"]),
        ("Orlando to San Antonio, back by March 18", ["date you leave"]),
    ],
)
def test_it_names_what_is_missing(words, missing):
    assert len(read(words).missing) == len(missing)
    with pytest.raises(InvalidInput, match=".*".join(missing)):
        read(words).request()


@pytest.mark.parametrize(
    ("when", "message"),
    [
        ("February 30 to March 2", "February has no day 30"),
        ("March 18 to March 16", "end before they start"),
        ("March 18 to 16", "end before they start"),
        ("from 3/4/2027 for 3 days", "could be Thu 4 Mar or Sat 3 Apr"),
        ("from 9999-12-31 for two nights", "missing the dates"),
        ("March 1 to June 1", "up to 31 days"),
        ("March 16 to 18, 0 people", "1 to 100 people"),
        ("x" * 3000, "at most 3000 characters"),
    ],
)
def test_bad_requests_name_their_fault(when, message):
    with pytest.raises(InvalidInput, match=message):
        read(f"Orlando to San Antonio, {when}").request()


@pytest.mark.parametrize(
    ("when", "first", "last"),
    [
        ("December 30 to January 2", "2027-12-30", "2028-01-02"),
        ("Dec 30 - Jan 2, 2028", "2027-12-30", "2028-01-02"),
        ("30th to 2nd April", "2027-03-30", "2027-04-02"),
        ("March 1 to 28", "2027-03-01", "2027-03-28"),
        ("16.3.27 to 18.3.27", "2027-03-16", "2027-03-18"),
        ("the twenty-first of March for three days", "2027-03-21", "2027-03-23"),
        ("the 3rd to the 5th of next month", "2027-03-03", "2027-03-05"),
        ("from Valentine's Day to February 16", "2027-02-14", "2027-02-16"),
        ("the first weekend of January", "2028-01-01", "2028-01-02"),
        ("next Friday, back next Monday", "2027-02-12", "2027-02-15"),
        ("January 5 to 7", "2028-01-05", "2028-01-07"),
        ("3/4/2027 to 5/4/2027", "2027-04-03", "2027-04-05"),
        ("the 10th to the 12th", "2027-02-10", "2027-02-12"),
        ("this weekend", "2027-02-06", "2027-02-07"),
        ("in two weeks for 3 nights", "2027-02-15", "2027-02-18"),
        ("back by March 18, leaving March 16", "2027-03-16", "2027-03-18"),
    ],
)
def test_dates(when, first, last):
    asked = read(f"Orlando to San Antonio, {when}").request()
    assert (str(asked.first), str(asked.last)) == (first, last)


def test_the_rides_settle_the_year_and_the_order_of_day_and_month():
    options = shortlist(rides=both_ways(date=dt.date(2022, 4, 3)))
    assert read("Ames to Bend, 3/4 for three days", options).request().first == dt.date(2022, 4, 3)


def test_it_says_what_it_assumes():
    notes = read("Orlando to San Antonio for 4 days, March 16 to 18").assumptions
    assert ["3 days, not 4" in notes[0], "one traveller" in notes[1], "no limit" in notes[2]] == [True] * 3


@pytest.mark.parametrize(
    ("words", "origin", "where"),
    [
        ("from Saint Louis to new york", "St. Louis", "New York"),
        ("St Louis - NYC", "St. Louis", "New York"),
        ("2 cities in New York from St. Louis", "St. Louis", "New York"),
        ("from Kansas City to Zurich", "Kansas City", "Zürich"),
        ("from Washington to two cities in Washington state", "Washington", "Washington"),
        ("from Washington to two cities in Washington", "Washington", "Washington"),
        ("from New York to St. Louis", "New York", "St. Louis"),
        ("from St. Louis to New York, with a nice hotel", "St. Louis", "New York"),
        ("from St. Louis to New York and Paris", "St. Louis", "New York and Paris"),
        ("from St. Louis to Paris and Aix-en-Provence", "St. Louis", "Paris and Aix-en-Provence"),
        ("from St. Louis to two Texas cities", "St. Louis", "Texas"),
        ("from Kansas City to Zurihc", "Kansas City", "Zürich"),
        ("from St. Louis to Paris", "St. Louis", "Paris"),
    ],
)
def test_places_with_awkward_names(words, origin, where):
    rides = tuple(ride(home, "New York") for home in ("St. Louis", "Kansas City", "Washington"))
    asked = read(
        f"{words}, March 16 to 20",
        shortlist(rides=rides, lodgings=(stay(city="New York"), stay(city="Zürich"), stay(city="Nice"))),
    )
    assert (asked.request().origin, asked.request().where) == (origin, where)


@pytest.mark.parametrize(
    "words",
    [
        "From Bad Ems to Český Krumlov in May, 3 to 5 May",
        "from bad ems to český krumlov on 3 may for 3 days",
        "Bad Ems to Český Krumlov, May 3-5",
        "Weekend in Český Krumlov, leaving Bad Ems on May 3",
    ],
)
def test_places_that_no_shortlist_names(words):
    asked = read(words, Shortlist()).request()
    assert (asked.origin, asked.destinations) == ("Bad Ems", ("Český Krumlov",))


@pytest.mark.parametrize(
    ("money", "amount", "currency"),
    [("1.250,50 €", 1250.5, "€"), ("CHF 1'200", 1200, "CHF"), ("¥90,000", 90000, "¥"), ("£100 a day", 300, "£")],
)
def test_budgets_in_any_currency(money, amount, currency):
    asked = read(f"Orlando to San Antonio, March 16 to 18, {money}").request()
    assert (asked.budget, asked.currency) == (amount, currency)


@settings(max_examples=150)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_any_jumble_of_words_is_read_or_refused(words):
    with suppress(InvalidInput):
        assert read(" ".join(words)).request().days >= 1


@pytest.mark.parametrize("when", ["a weekend in May", "some weekend this summer", "Labor Day weekend"])
def test_a_weekend_that_only_the_user_knows_is_asked_for(when):
    assert read(f"Orlando to San Antonio, {when}").missing == ["the dates"]


def test_a_demand_that_it_took_nothing_from_is_named():
    words = "Orlando to San Antonio, March 16-18. We need step-free access. No flights. We have no other requirements."
    assert read(words).notes == ('I took nothing from "We need step-free access." Say it another way if it matters.',)
