import datetime as dt
from zoneinfo import ZoneInfo

import pytest

from tests.support.ics import component, events, outlook_zone, read, times, vcalendar, vevent

NEW_YORK = ["03-08 15:00 16:00", "03-15 14:00 15:00"]  # its clocks change between the two
BERLIN = ["03-08 09:00 10:00", "03-15 09:00 10:00"]
CUSTOM = "Customized Time Zone"


def weekly(zone, uid="one"):
    return vevent(f"DTSTART;TZID={zone}:20270308T100000|DURATION:PT1H|RRULE:FREQ=WEEKLY;COUNT=2", uid=uid)


@pytest.mark.parametrize(
    "name",
    [
        "America/New_York",
        '"America/New_York"',
        "america/new_york",
        "US/Eastern",
        "US-Eastern",
        "America/New York",
        "/mozilla.org/20070129_1/America/New_York",
        "/freeassociation.sourceforge.net/Tzfile/America/New_York",
        "Eastern Standard Time",
        "Eastern Standard Time 1",
        "Eastern Daylight Time",
        "Eastern",
        "EST",
        '"(UTC-05:00) Eastern Time (US & Canada)"',
        "(UTC-05:00) Eastern Time (US & Canada)",
        '"(GMT-05.00) Eastern Time (US & Canada)"',
        "Eastern Time (US & Canada)",
    ],
)
def test_knows_a_zone_by_its_many_names(name):
    assert times(vcalendar(weekly(name))) == NEW_YORK
    assert read(vcalendar(weekly(name))).warnings == ()


@pytest.mark.parametrize(
    ("name", "july_in_utc"),
    [
        ('"(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna"', "10:00"),
        ("(GMT+01.00) Amsterdam / Berlin / Bern / Rome", "10:00"),
        ('"(UTC+01:00) Amsterdam, Berlin, Bern, Rom, Stockholm, Wien"', "10:00"),
        ('"(UTC) Dublin, Edinburgh, Lisbon, London"', "11:00"),
        ('"(UTC+00:00) Monrovia, Reykjavik"', "12:00"),
        ('"(UTC) Coordinated Universal Time"', "12:00"),
        ('"(UTC-07:00) Arizona"', "19:00"),
        ('"(UTC-08:00) Pacific Time (US & Canada)"', "19:00"),
        ('"(UTC-09:00) Alaska"', "20:00"),
        ('"(UTC-06:00) Central America"', "18:00"),
        ('"(UTC-06:00) Guadalajara, Mexico City, Monterrey"', "18:00"),
        ('"(UTC+05:30) Chennai, Kolkata, Mumbai, New Delhi"', "06:30"),
        ('"(UTC+10:00) Canberra, Melbourne, Sydney"', "02:00"),
        ('"(UTC+03:00) Somewhere else"', "09:00"),
        ("GMT+05:30", "06:30"),
        ("UTC-3", "15:00"),
        ("GMT+0200", "10:00"),
        ("Etc/GMT-2", "10:00"),
        ("CET", "10:00"),
        ("Romance Standard Time", "10:00"),
        ('"tzone://Microsoft/Utc"', "12:00"),
    ],
)
def test_reads_labels_and_offsets(name, july_in_utc):
    text = vcalendar(vevent(f"DTSTART;TZID={name}:20270701T120000"))
    assert times(text, "2027-06-30", "2027-07-03") == [f"07-01 {july_in_utc} {july_in_utc}"]
    assert read(text).warnings == ()


@pytest.mark.parametrize("name", [CUSTOM, "Tokyo Standard Time", "GMT"])
def test_the_file_defines_its_own_zones_even_after_the_events(name):
    assert times(vcalendar(weekly(name), outlook_zone(name, "-0500", "-0400"))) == NEW_YORK


def test_an_escaped_name_matches_a_quoted_one():
    assert times(vcalendar(outlook_zone("Here\\, there", "-0500", "-0400"), weekly('"Here, there"'))) == NEW_YORK


def test_the_database_outranks_a_stale_copy_of_a_standard_zone():
    stale = outlook_zone("America/New_York", "-0500", "-0400", "1SU;BYMONTH=4", "-1SU;BYMONTH=10")
    assert times(vcalendar(stale, weekly("America/New_York"))) == NEW_YORK


def test_a_name_holds_only_in_its_own_calendar():
    east = vcalendar(outlook_zone(CUSTOM, "-0500", "-0400"), weekly(CUSTOM))
    west = vcalendar(outlook_zone(CUSTOM, "-0800", "-0700"), weekly(CUSTOM, "two"))
    assert times(east + west) == [NEW_YORK[0], "03-08 18:00 19:00", NEW_YORK[1], "03-15 17:00 18:00"]


@pytest.mark.parametrize("clock", ["013000", "023000", "120000"])
def test_a_defined_zone_agrees_with_the_database_on_every_day(clock):
    def daily(zone):
        return vevent(f"DTSTART;TZID={zone}:20260101T{clock}|DURATION:PT2H|RRULE:FREQ=DAILY")

    year = ("2027-01-01", "2028-01-01")
    defined = vcalendar(outlook_zone(CUSTOM, "-0500", "-0400"), daily(CUSTOM))
    assert times(defined, *year) == times(vcalendar(daily("America/New_York")), *year)


@pytest.mark.parametrize("fault", [("-0400", "-9900"), ("YEARLY", "DAILY"), ("TZOFFSETTO", "X")])
def test_a_broken_definition_gives_way_to_the_name(fault):
    zone = outlook_zone("Eastern Standard Time", "-0500", "-0400").replace(*fault)
    assert times(vcalendar(zone, weekly("Eastern Standard Time"))) == NEW_YORK


def test_a_zone_without_summer_time_needs_no_sound_rules():
    zone = outlook_zone(CUSTOM, "+0100", "+0100", "0SU;BYMONTH=0", "0SU;BYMONTH=0")
    assert times(vcalendar(zone, weekly(CUSTOM)), zone=dt.UTC) == BERLIN


def test_a_zone_with_listed_changes():
    summer = component("DAYLIGHT", "DTSTART:20260308T020000|RDATE:20270314T020000|TZOFFSETFROM:-0500|TZOFFSETTO:-0400")
    winter = component("STANDARD", "DTSTART:20261101T020000|TZOFFSETFROM:-0400|TZOFFSETTO:-0500")
    assert times(vcalendar(f"BEGIN:VTIMEZONE\nTZID:Here\n{summer}{winter}END:VTIMEZONE\n", weekly("Here"))) == NEW_YORK


@pytest.mark.parametrize("name", ["Head Office", "../../zone", "America"])
def test_an_unknown_zone_is_local_and_reported(name):
    assert times(vcalendar(weekly(name))) == BERLIN
    assert name in read(vcalendar(weekly(name))).warnings[0]


def test_floating_times_follow_the_viewer_unless_the_calendar_names_a_zone():
    floating = vevent("DTSTART:20270308T100000|DTEND:20270308T110000|RRULE:FREQ=WEEKLY;COUNT=2")
    assert times(vcalendar(floating)) == BERLIN
    assert times(vcalendar(floating), zone=ZoneInfo("America/New_York")) == NEW_YORK
    assert times(vcalendar(floating, header="X-WR-TIMEZONE:America/New_York")) == NEW_YORK


def test_an_event_is_found_from_the_other_side_of_the_date_line():
    text = vcalendar(vevent("DTSTART;TZID=Pacific/Kiritimati:20270310T003000"))
    [event] = events(text, "2027-03-08", "2027-03-09", zone=ZoneInfo("Pacific/Pago_Pago"))
    assert event.start.replace(tzinfo=None) == dt.datetime(2027, 3, 8, 23, 30)
