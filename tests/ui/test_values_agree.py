"""The line, a request, the form, the command line and a shortlist read a value alike."""

import datetime as dt

import pytest
from PySide6.QtCore import QLocale

from core.language.items.reader import read
from core.language.requests.reader import hear
from core.trips.shortlist.cells import clock_of, dates_of, minutes_of
from tests.support.requests import Titles
from tests.support.sentences import NOW
from ui.window.dialogs.fields.typed import DateField, LengthField, TimeField

DATES = {  # in Britain, in the US
    "4/5/2027": ("2027-05-04", "2027-04-05"),
    "4/5": ("2027-05-04", "2027-04-05"),
    "4-5-2027": ("2027-05-04", "2027-04-05"),
    "4.5.2027": ("2027-05-04", "2027-04-05"),
    "4.5.": ("2027-05-04", "2027-05-04"),
    "25/3/27": ("2027-03-25", "2027-03-25"),
    "3/25/2027": ("2027-03-25", "2027-03-25"),
    "2027-04-05": ("2027-04-05", "2027-04-05"),
    "Mon 5 April 2027": ("2027-04-05", "2027-04-05"),
    "next friday": ("2027-03-19", "2027-03-19"),
    "tomorow": ("2027-03-09", "2027-03-09"),
    "the end of the month": ("2027-03-31", "2027-03-31"),
    "Good Friday": ("2027-03-26", "2027-03-26"),
    "christmas eve": ("2027-12-24", "2027-12-24"),
}
CLOCKS = {"930": "09:30", "17:45": "17:45", "5.30 pm": "17:30", "noon": "12:00", "quarter to 6 pm": "17:45"}
LENGTHS = {"1.5h": 90, "2h30": 150, "1 h 30 min": 90, "45 mins": 45, "half an hour": 30}


@pytest.fixture(params=["en_GB", "en_US"])
def locale(request, monkeypatch, qapp):
    monkeypatch.setenv("LC_ALL", f"{request.param}.UTF-8")
    QLocale.setDefault(QLocale(request.param))
    return request.param


@pytest.fixture
def edit(cli):
    cli("add", "report")
    return lambda name, text: cli("items", "edit", "report", f"{name}={text}", "--json").json[name]


def in_form(field, text):
    field.setText(text)
    return field.value()


def test_dates(locale, cli, edit):
    for text, days in DATES.items():
        day = dt.date.fromisoformat(days[locale == "en_US"])
        assert read(f"report by {text}", NOW).item.due == day, text
        assert hear(f"the report is due {text}", NOW, Titles()).requests[0].due == day, text
        assert in_form(DateField(NOW.date), text) == day, text
        assert edit("due", text) == str(day), text
        cli("add", f"Launch on {day} at 10:00")
        assert {entry["start"][:10] for entry in cli("agenda", "--from", text, "--json").json} == {str(day)}, text


def test_the_forms_know_feasts(edit, qapp):
    assert in_form(DateField(NOW.date), "Easter") == dt.date(2027, 3, 28)
    assert edit("due", "Halloween") == "2027-10-31"


def test_clocks(locale, edit):
    for text, written in CLOCKS.items():
        clock = dt.time.fromisoformat(written)
        assert read(f"report tomorrow at {text}", NOW).item.start == clock, text
        assert in_form(TimeField(), text) == clock_of(text) == clock, text
        assert edit("not_before", text) == str(clock), text


def test_lengths(locale, edit):
    for text, minutes in LENGTHS.items():
        assert read(f"report for {text}", NOW).item.min_minutes == minutes, text
        assert in_form(LengthField(), text) == minutes_of(text) == edit("min_minutes", text) == minutes, text


def test_japanese_and_korean(locale, edit):
    assert [edit("due", text) for text in ("来週の金曜日", "4월 5일")] == ["2027-03-19", "2027-04-05"]
    assert [edit("not_before", text) for text in ("午後5時半", "오후 5시")] == ["17:30:00", "17:00:00"]
    assert [edit("min_minutes", text) for text in ("1時間半", "두 시간")] == [90, 120]


def test_a_shortlist_leaves_the_order_open_in_any_locale(locale):
    assert dates_of("4/5/2027") == {"dmy": dt.date(2027, 5, 4), "mdy": dt.date(2027, 4, 5)}
    assert dates_of("25/3/27") == {"dmy": dt.date(2027, 3, 25)}
    assert dates_of("4.5.2027") == {"dmy": dt.date(2027, 5, 4)}
    assert dates_of("Mon 5 April 2027") == dates_of("2027-04-05") == {"": dt.date(2027, 4, 5)}
    assert dates_of("next friday") == {}


def test_weekdays_shifts_and_settings(cli):
    cli("add", "gym every day")
    assert cli("items", "edit", "gym", "weekdays=mo, thu-sat", "--json").json["weekdays"] == ["MO", "TH", "FR", "SA"]
    assert cli("settings", "hours", "studio", "sat 9am - 5.30pm", "--json").json["hours"]["studio"] == [
        ["SA", "09:00:00", "17:30:00"]
    ]
    changed = cli("settings", "set", "daily_time=7:15", "focus_cap_minutes=4h", "--json").json
    assert (changed["daily_time"], changed["focus_cap_minutes"]) == ("07:15:00", 240)


@pytest.mark.parametrize("assignment", ["due=someday", "due=31/2", "start=25", "min_minutes=1.5", "weekdays=often"])
def test_an_unreadable_value_is_refused_with_its_field_and_an_example(cli, assignment):
    cli("add", "report")
    refusal = cli("items", "edit", "report", assignment)
    assert refusal.code == 1 and assignment.partition("=")[0] in refusal.err and "such as" in refusal.err
