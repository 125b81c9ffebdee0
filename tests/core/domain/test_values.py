import datetime as dt

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.names import best_matches
from core.domain.text import decode
from core.domain.time import Span, day_span, difference, intersection, union, zone_named

spans = st.lists(st.builds(Span, st.integers(0, 40), st.integers(0, 40)), max_size=6)


def minutes(some):
    return {minute for span in some for minute in range(*span)}


@given(spans, spans)
def test_span_algebra_agrees_with_sets(a, b):
    assert minutes(union(a)) == minutes(a)
    assert minutes(intersection(a, b)) == minutes(a) & minutes(b)
    assert minutes(difference(a, b)) == minutes(a) - minutes(b)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [("Europe/Berlin", "2027-03-28", 23), ("Europe/Berlin", "2027-10-31", 25), ("America/Havana", "2027-03-14", 23)],
)
def test_days_on_which_the_clock_changes(zone, day, hours):
    assert day_span(dt.date.fromisoformat(day), zone_named(zone)).minutes == hours * 60


@pytest.mark.parametrize("name", ["Mars/Olympus", "", "../etc/passwd", "Europe"])
def test_an_unknown_zone(name):
    with pytest.raises(InvalidInput, match="not a known time zone"):
        zone_named(name)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"title": " "}, "needs a title"),
        ({"min_minutes": 0}, "needs a length"),
        ({"min_minutes": 60, "max_minutes": 30}, "least length"),
        ({"date": dt.date(2027, 3, 9), "until": dt.date(2027, 3, 8)}, "ends before it starts"),
        ({"earliest": dt.date(2027, 3, 9), "due": dt.date(2027, 3, 8)}, "due before"),
        ({"times_per_week": 8}, "1 to 7"),
    ],
)
def test_an_impossible_item(fields, cause):
    with pytest.raises(InvalidInput, match=cause):
        Item(**{"title": "x"} | fields)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        ("the lunch", ["Lunch"]),
        ("standup", ["Stand-up"]),
        ("running", ["Run"]),
        ("jo", ["Lunch with Jo"]),
        ("会議", ["定例会議"]),
        ("un", []),
    ],
)
def test_names(name, meant):
    assert best_matches(name, ["Lunch", "Lunch with Jo", "Stand-up", "Run", "定例会議"], str) == meant


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_text_reads_the_same_however_it_was_saved(encoding):
    text = "Café mit Jürgen – 30 min\r\nBüro aufräumen\r\n"
    assert decode(text.encode(encoding)) == text


@pytest.mark.parametrize("text", ["BMW service", "ID3 tags für Jo", "", "1+AGE-2", '<meta charset="koi8-r"> é'])
def test_utf8_is_never_taken_for_something_else(text):
    assert decode(text.encode()) == text
