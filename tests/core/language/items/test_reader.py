import datetime as dt
import unicodedata
from dataclasses import asdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.item import MAX_TITLE_LENGTH
from core.language.items.chips import labels
from core.language.items.reader import read
from core.language.values.reader import read_date
from tests.support.sentences import FOLDER, NOW, cases, understood

WORDS = sorted({word for path in FOLDER.glob("*.txt") for text, _ in cases(path) for word in text.split()})
ODD = [
    "0",
    "24",
    "99",
    "999999",
    "9" * 40,
    "½",
    "\u200d",
    "\u0301",
    "٣",
    "\0",
    '"',
    "(",
    ")",
    "2199-12-31",
    "0000-00-00",
]


def test_chips_say_which_characters_meant_what():
    text = "URGENT essay by fri 5pm, ２ hours after lunch"
    assert [(text[chip.start : chip.end], chip.field, chip.label) for chip in read(text, NOW).chips] == [
        ("URGENT", "priority", "high priority"),
        ("by fri 5pm", "due", "due Fri 12 Mar 17:00"),
        ("２ hours", "min_minutes", "2 h"),
        ("after lunch", "after", "after lunch"),
    ]


def test_a_correction_shares_the_chip_of_what_it_corrects_and_shifts_no_other():
    text = "call at 8pm, no wait, 9 for 2 hours with Sunday Okeke"
    reading = read(text, NOW, [(text.index("Sunday"), text.index(" Okeke"))])
    assert reading.item.title == "call with Sunday Okeke"
    assert [(text[chip.start : chip.end], chip.label) for chip in reading.chips] == [
        ("at 8pm, no wait, 9", "at 21:00"),
        ("for 2 hours", "2 h"),
    ]


def test_a_literal_range_stays_in_the_title():
    item = read("call Sunday Okeke tomorrow", NOW, [(5, 11)]).item
    assert (item.title, item.date) == ("call Sunday Okeke", dt.date(2027, 3, 9))


@pytest.mark.parametrize("text", ['"gym every day at 5"', "“gym every day at 5”", "'gym every day at 5'"])
def test_a_quoted_line_is_its_own_title(text):
    assert understood(text) == {"title": "gym every day at 5", "kind": "todo"}


def test_addresses_are_literal():
    assert understood("read https://example.org/2027-03-09/10:30")["kind"] == "todo"


def test_decomposed_korean_reads_the_same():
    assert understood(unicodedata.normalize("NFD", "내일 오후 3시 치과"))["start"] == "15:00"


@pytest.mark.parametrize(
    ("text", "now", "start"),
    [
        ("call at 9am", "2027-03-08T10:00", "2027-03-09T09:00"),
        ("call at 10am", "2027-03-08T10:00:30", "2027-03-08T10:00"),
        ("call today at 8", "2027-03-08T10:00", "2027-03-08T20:00"),
        ("call monday 9am", "2027-03-08T10:00", "2027-03-15T09:00"),
        ("call tonight at midnight", "2027-03-08T10:00", "2027-03-09T00:00"),
        ("call in 2 hours", "2027-03-28T01:30", "2027-03-28T04:30"),
        ("call 29 feb 9am", "2027-03-08T10:00", "2028-02-29T09:00"),
        ("call 10/3 9am", "2027-03-08T10:00", "2027-03-10T09:00"),
        ("call tomorrow 3pm EST", "2027-03-08T10:00", "2027-03-09T21:00"),
    ],
)
def test_an_event_gets_the_next_such_moment(text, now, start):
    item = read(text, dt.datetime.fromisoformat(now).replace(tzinfo=NOW.tzinfo)).item
    assert dt.datetime.combine(item.date, item.start) == dt.datetime.fromisoformat(start)


def test_a_place_is_noted_and_stays_in_the_title():
    item = read("print flyers at the office tomorrow", NOW).item
    assert (item.title, item.place) == ("print flyers at the office", "office")
    assert read("look at the contract", NOW).item.place is None


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("meeting tomorrow 3pm to 2pm", "not after the start"),
        ("meeting 10:00-09:00", "not after the start"),
        ("meeting 15:00-10:00", "not after the start"),
        ("meeting from 5 to 4", "not after the start"),
        ("party on 30 February", "February has no day 30"),
        ("party 2027-13-01", "no month 13"),
        ("party 2027-02-29", "has no day 29"),
        ("trip 20-15 March", "end before they start"),
        ("call at 25:00", "no time 25:00"),
        ("call at 10:75", "no time 10:75"),
        ("nap 0 min", "needs a length"),
        ("gym 9 times a week", "1 to 7 times"),
        ("retire in 99999 weeks", "years"),
        ("tomorrow at 3", "needs a title"),
        ("", "needs a title"),
        ("x" * (MAX_TITLE_LENGTH + 1), "at most 1000 characters"),
        ("mon " * 250, "too many ways"),
    ],
    ids=lambda value: value[:30],
)
def test_bad_input_names_its_cause(text, cause):
    reading = read(text, NOW)
    assert reading.item is None and cause in reading.error


@settings(max_examples=60)
@given(
    st.lists(st.sampled_from(WORDS) | st.sampled_from(ODD) | st.text(max_size=3), max_size=9),
    st.sampled_from([" ", ""]),
)
def test_any_line_gives_an_item_or_an_error(words, space):
    text = space.join(words)
    reading = read(text, NOW)
    assert (reading.item is None) != (reading.error is None)
    assert all(0 <= chip.start < chip.end <= len(text) and chip.label for chip in reading.chips)


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("take meds every day at 8 and 20", ["every day, at 08:00", "every day, at 20:00"]),
        ("meds daily at 8am, 2pm and 8pm", ["every day, at 08:00", "every day, at 14:00", "every day, at 20:00"]),
        ("pills twice a day at 9 and 9", ["every day, at 09:00", "every day, at 21:00"]),
        ("walk the dog every morning and evening", ["every day, in the morning", "every day, in the evening"]),
        ("brush teeth twice a day", ["every day, in the morning", "every day, in the evening"]),
        ("swim tue 7am and thu 6pm", ["Tue 9 Mar, at 07:00", "Thu 11 Mar, at 18:00"]),
        ("swim every tue 7am and thu 6pm", ["every Tue, at 07:00", "every Thu, at 18:00"]),
        ("毎日8時と20時に薬", ["every day, at 08:00", "every day, at 20:00"]),
        ("하루 두 번 약 먹기", ["every day, in the morning", "every day, in the evening"]),
    ],
)
def test_each_time_of_day_makes_an_item(text, times):
    items = read(text, NOW).items
    assert [", ".join(labels(asdict(item))) for item in items] == times
    assert len({item.title for item in items}) == 1 and len({item.id for item in items}) == len(times)


@pytest.mark.parametrize("text", ["stretch every 2 hours", "eye drops 6 times a day", "pills twice a day at 9"])
def test_times_that_are_not_named_are_refused_rather_than_lost(text):
    reading = read(text, NOW)
    assert not reading.items and "Name each time" in reading.error


def test_a_date_in_another_year_is_shown_with_it():
    assert [chip.label for chip in read("visa from 3 May, due 14 feb", NOW).chips] == [
        "from Mon 3 May",
        "due Mon 14 Feb 2028",
    ]


def test_a_date_field_follows_the_country():
    thursday = dt.date(2027, 3, 25)  # before Good Friday and Easter Monday
    assert read_date("next working day", thursday) == dt.date(2027, 3, 26)
    assert read_date("next working day", thursday, "DE") == dt.date(2027, 3, 30)


def test_an_event_over_days_shows_both_ends():
    chips = read("retreat Friday 6pm to Sunday 2pm", NOW).chips
    assert [chip.label for chip in chips] == ["Fri 12 Mar at 18:00 until Sun 14 Mar at 14:00"]


@pytest.mark.parametrize(
    "text",
    ["camp every Friday 6pm to Sunday 2pm", "stay 14 April 3pm to 12 April 11am", "call Ann tomorrow, Wednesday"],
)
def test_days_that_do_not_fit_together_store_nothing(text):
    assert read(text, NOW).item is None
