import datetime as dt

import pytest
from PySide6.QtCore import QLocale

from core.domain.errors import InvalidInput
from core.language.values.reader import read_length
from ui.window import formats
from ui.window.dialogs.fields.reading import read_clock, read_day

MONDAY = dt.date(2027, 3, 8)


@pytest.mark.parametrize(
    ("text", "clock"),
    [
        ("9", "09:00"),
        ("17", "17:00"),
        ("930", "09:30"),
        ("1745", "17:45"),
        ("9.05", "09:05"),
        ("5 PM", "17:00"),
        ("5:30p", "17:30"),
        ("12am", "00:00"),
        ("12 p.m.", "12:00"),
        ("24:00", "00:00"),
        ("24:01", "00:01"),  # these three as the line reads them
        ("13 pm", "13:00"),
        ("noonish", "12:00"),
        ("１８：３０", "18:30"),
        ("9時30分", "09:30"),
    ],
)
def test_clock_times(text, clock):
    assert read_clock(text) == dt.time.fromisoformat(clock)


@pytest.mark.parametrize(
    ("text", "near", "hour"),
    [("5", 18, 17), ("5", 6, 5), ("12", 9, 12), ("12", 23, 0), ("05:00", 18, 5), ("5am", 18, 5)],
)
def test_an_hour_without_its_half_of_the_day_is_the_nearer_one(text, near, hour):
    assert read_clock(text, dt.time(near)) == dt.time(hour)


@pytest.mark.parametrize(
    ("text", "minutes"),
    [("45", 45), ("45 mins", 45), ("2h", 120), ("1,5 hours", 90), ("1:15", 75), ("1 h 30 min", 90), ("2시간", 120)],
)
def test_lengths(text, minutes):
    assert read_length(text) == minutes


@pytest.mark.parametrize(
    ("locale", "text", "day"),
    [
        ("en_GB", "Tomorrow", "2027-03-09"),
        ("en_GB", "fri", "2027-03-12"),
        ("en_GB", "12 march", "2027-03-12"),
        ("en_GB", "Jan 5", "2028-01-05"),
        ("en_GB", "4/5", "2027-05-04"),
        ("en_US", "4/5", "2027-04-05"),
        ("en_US", "March 1, 2027", "2027-03-01"),
        ("en_US", "2027-04-05", "2027-04-05"),
        ("de_DE", "4.5.28", "2028-05-04"),
        ("de_DE", "12 März", "2027-03-12"),
        ("de_DE", "Freitag", "2027-03-12"),
        ("fr_FR", "mer. 3 févr. 2027", "2027-02-03"),
        ("es_ES", "mar", "2027-03-09"),
        ("en_GB", "wedn", "2027-03-10"),
        ("ko_KR", "27. 4. 5.", "2027-04-05"),
        ("ja_JP", "27/04/05", "2027-04-05"),
        ("ja_JP", "4月5日", "2027-04-05"),
        ("en_GB", "Mon 12 Mar 2027", "2027-03-12"),  # the number was changed, and the weekday left
    ],
)
def test_days(monkeypatch, locale, text, day):
    monkeypatch.setenv("LC_ALL", locale)
    QLocale.setDefault(QLocale(locale))
    assert read_day(text, MONDAY) == dt.date.fromisoformat(day)


@pytest.mark.parametrize("locale", ["en_GB", "en_US", "de_DE", "ja_JP", "ko_KR", "fr_FR"])
def test_what_a_field_shows_reads_back(locale):
    QLocale.setDefault(QLocale(locale))
    for clock in (dt.time(0), dt.time(0, 5), dt.time(12), dt.time(23, 59)):
        assert read_clock(formats.clock(clock)) == clock
    for day in (dt.date(2027, month, 3) for month in range(1, 13)):
        assert read_day(f"{formats.short_day(day)} {day.year}", MONDAY) == day


@pytest.mark.parametrize(
    ("read", "texts"),
    [
        (read_clock, ["25", "9:60", "13 am", "24:60", "teatime", "pm", "9:5"]),
        (read_length, ["soon", "h", "-5", "1.5", "9" * 30]),
        (lambda text: read_day(text, MONDAY), ["31/2", "someday", "12", "1/1/1066", "-", "1/2/3/4", "9" * 30 + "/1"]),
    ],
)
def test_nonsense_is_refused_with_an_example(read, texts):
    for text in texts:
        with pytest.raises(InvalidInput, match="such as"):
            read(text)
