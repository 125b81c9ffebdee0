import datetime as dt

import pytest
from dateutil.rrule import rrulestr
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.ics import AT_TEN, events, read, times, vcalendar, vevent

BERLIN = ";TZID=Europe/Berlin:"
THREE_DAYS = f"{AT_TEN}|RRULE:FREQ=DAILY;COUNT=3"
WHOLE_DAYS = "DTSTART;VALUE=DATE:20270308|RRULE:FREQ=DAILY;COUNT=3"


def days(*components):
    return [one.start.day for one in events(vcalendar(*components), stop="2027-04-01")]


@pytest.mark.parametrize(
    ("rule", "expected"),
    [
        ("FREQ=DAILY;UNTIL=20270310", [8, 9, 10]),
        ("FREQ=DAILY;UNTIL=20270310T090000Z", [8, 9, 10]),
        ("FREQ=DAILY;UNTIL=20270310T085959Z", [8, 9]),
        ("FREQ=DAILY;UNTIL=20270310T093000", [8, 9]),
        ("UNTIL=20270309;FREQ=DAILY;COUNT=5", [8, 9]),
        ("FREQ=DAILY;COUNT=2;UNTIL=20270320", [8, 9]),
        ("FREQ=DAILY;COUNT=1", [8]),
        ("FREQ=DAILY;UNTIL=20270301", []),
        ("FREQ=WEEKLY;COUNT=-1;UNTIL=99991231T235959Z", [8, 15, 22, 29]),
        ("freq=weekly;byday=MO, WE;count=3;", [8, 10, 15]),
        ("FREQ=WEEKLY\\;BYDAY=MO\\,WE\\;COUNT=3", [8, 10, 15]),
        ("FREQ=WEEKLY;X-NAME=1;BYDAY=;COUNT=2", [8, 15]),
        ("FREQ=WEEKLY;BYDAY=WE;COUNT=3", [8, 10, 17]),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,MO;WKST=SU", [8, 21, 22]),
        ("FREQ=WEEKLY;INTERVAL=2;BYDAY=SU,MO;WKST=MO", [8, 14, 22, 28]),
        ("FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", [8, 31]),
        ("FREQ=WEEKLY;BYDAY=SU,MO,TU;BYSETPOS=2;WKST=SU;COUNT=3", [8, 15, 22]),
        ("FREQ=WEEKLY;BYHOUR=10,16;BYSETPOS=1;WKST=SU;COUNT=2", [8, 15]),
        ("FREQ=YEARLY;BYWEEKNO=10,12", [8, 22]),
        ("FREQ=SECONDLY;COUNT=3", [8, 8, 8]),
        ("FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", [8]),
        ("FREQ=HOURLY;BYMONTH=2;BYMONTHDAY=30;BYHOUR=1", [8]),
        ("FREQ=HOURLY;INTERVAL=2;BYHOUR=9", [8]),
        ("FREQ=WEEKLY;BYDAY=MO;BYSETPOS=2", [8]),
        ("FREQ=DAILY;INTERVAL=99999999999", [8]),
        ("FREQ=DAILY;COUNT=2|RRULE:FREQ=WEEKLY;COUNT=2", [8, 9, 15]),
        ("FREQ=DAILY;COUNT=8|EXRULE:FREQ=WEEKLY;BYDAY=SA,SU", [8, 9, 10, 11, 12, 15]),
    ],
)
def test_rules(rule, expected):
    assert days(vevent(f"{AT_TEN}|RRULE:{rule}")) == expected


@pytest.mark.parametrize(
    ("rule", "expected"),
    [("BYWEEKNO=10", ["03-10"]), ("BYWEEKNO=-1;BYHOUR=9", ["12-29"]), ("BYMONTHDAY=4,20", ["03-04", "03-20"])],
)
def test_what_a_yearly_rule_leaves_open_comes_from_its_start_years_later_too(rule, expected):
    text = vcalendar(vevent(f"DTSTART:20150304T090000Z|RRULE:FREQ=YEARLY;{rule}"))  # a Wednesday
    assert [f"{one.start:%m-%d}" for one in events(text, "2027-01-01", "2028-01-01")] == expected


def test_a_dense_rule_from_long_ago_is_followed_from_nearby():
    text = vcalendar(vevent("DTSTART:16010101T000000Z|RRULE:FREQ=MINUTELY;INTERVAL=5"))
    assert len(events(text, "2027-03-08", "2027-03-09")) == 288


def test_a_birthday_on_29_february():
    text = vcalendar(vevent("DTSTART;VALUE=DATE:16040229|RRULE:FREQ=YEARLY"))
    assert times(text, "2026-01-01", "2030-01-01") == ["02-29 03-01"]


def test_a_series_keeps_its_clock_time_and_its_exact_length_across_a_change():
    nights = vevent(f"DTSTART{BERLIN}20270326T220000|DTEND{BERLIN}20270327T060000|RRULE:FREQ=DAILY;COUNT=3")
    assert times(vcalendar(nights)) == ["03-26 21:00 05:00", "03-27 21:00 05:00", "03-28 20:00 04:00"]


def test_a_long_instance_is_found_from_its_last_day():
    text = vcalendar(vevent("DTSTART;VALUE=DATE:20200101|DURATION:P20D|RRULE:FREQ=MONTHLY;UNTIL=20270301"))
    assert times(text, "2027-03-20", "2027-03-21") == ["03-01 03-21"]


@pytest.mark.parametrize(
    ("series", "second_day"),
    [
        (THREE_DAYS, f"{BERLIN}20270309T100000"),
        (THREE_DAYS, ":20270309T090000Z"),
        (THREE_DAYS, ":20270309T100000"),
        (THREE_DAYS, ";TZID=Asia/Tokyo:20270309T180000"),
        (THREE_DAYS, ";VALUE=DATE:20270309"),
        (WHOLE_DAYS, ";VALUE=DATE:20270309"),
        (WHOLE_DAYS, ";TZID=W. Europe Standard Time:20270309T000000"),
        (WHOLE_DAYS, ":20270308T230000Z"),
        (WHOLE_DAYS, ":20270309T050000Z"),
    ],
)
def test_an_instance_is_recognised_in_any_type_or_zone(series, second_day):
    assert days(vevent(f"{series}|EXDATE{second_day}")) == [8, 10]
    assert days(vevent(f"RECURRENCE-ID{second_day}|STATUS:CANCELLED"), vevent(series)) == [8, 10]
    assert days(vevent(f"RECURRENCE-ID{second_day}|DTSTART:20270320T120000Z"), vevent(series)) == [8, 10, 20]


def test_an_exception_spares_the_instance_one_offset_away():
    text = vcalendar(vevent(f"DTSTART{BERLIN}20270308T090000|RRULE:FREQ=HOURLY;COUNT=3|EXDATE{BERLIN}20270308T100000"))
    assert times(text) == ["03-08 08:00 08:00", "03-08 10:00 10:00"]


def test_one_bad_exception_costs_only_itself():
    event = vevent(f"{THREE_DAYS}|EXDATE:never,20270309T090000Z,")
    assert days(event) == [8, 10]
    assert "never" in read(vcalendar(event)).warnings[0]


def test_added_dates_and_periods():
    lines = "RDATE;VALUE=DATE:20270302|RDATE:20270308T090000Z|RDATE;VALUE=PERIOD:20270420T120000Z/PT2H"
    assert times(vcalendar(vevent(f"{AT_TEN}|{lines},20270421T120000Z/20270421T121500Z"))) == [
        "03-02 09:00 10:00",
        "03-08 09:00 10:00",
        "04-20 12:00 14:00",
        "04-21 12:00 12:15",
    ]


def test_an_instance_moved_far_beyond_its_series_is_found_there():
    moved = vevent("RECURRENCE-ID:20270309T090000Z|DTSTART:20280101T120000Z|TRANSP:TRANSPARENT", title="Later")
    [event] = events(vcalendar(vevent(THREE_DAYS), moved), "2028-01-01", "2028-01-02")
    assert (event.title, event.busy) == ("Later", False)


def test_the_newest_version_of_an_instance_wins():
    newer = vevent("RECURRENCE-ID:20270309T090000Z|DTSTART:20270321T120000Z|SEQUENCE:2")
    older = vevent(f"RECURRENCE-ID{BERLIN}20270309T100000|DTSTART:20270320T120000Z|SEQUENCE:1")
    assert days(newer, older, vevent(THREE_DAYS)) == [8, 10, 21]


def test_instances_without_their_series_take_time():
    assert days(*(vevent(f"RECURRENCE-ID:202703{n}T090000Z|DTSTART:202703{n}T120000Z") for n in (10, 17))) == [10, 17]


def test_an_earlier_version_of_the_series_is_not_an_instance():
    left_over = vevent("RECURRENCE-ID:20270302T090000Z|DTSTART:20270302T090000Z|RRULE:FREQ=DAILY|SEQUENCE:1")
    assert days(vevent(f"{THREE_DAYS}|SEQUENCE:2"), left_over) == [8, 9, 10]


def test_this_and_future():
    series, onwards = vevent(THREE_DAYS), "RECURRENCE-ID;RANGE=THISANDFUTURE:20270309T090000Z"
    text = vcalendar(series, vevent(f"{onwards}|DTSTART:20270319T130000Z|DURATION:PT30M", title="Short"))
    assert times(text) == ["03-08 09:00 10:00", "03-19 13:00 13:30", "03-20 13:00 13:30"]
    assert [one.title for one in events(text, "2027-03-20", "2027-03-21")] == ["Short"]
    assert days(series, vevent(f"{onwards}|STATUS:CANCELLED")) == [8]


def test_cancelling_a_series_cancels_its_earlier_exceptions():
    moved = vevent("RECURRENCE-ID:20270309T090000Z|DTSTART:20270320T120000Z|SEQUENCE:1")
    assert days(vevent(f"{THREE_DAYS}|STATUS:CANCELLED|SEQUENCE:2"), moved) == []


def test_browsing_back_and_forth_gives_each_day_its_own_instance():
    text = vcalendar(vevent(f"{AT_TEN}|RRULE:FREQ=DAILY", title="Browsed"))
    for offset in (50, 51, 80, 88, 89, 90, 49, 10, 0, 400):
        day = dt.date(2027, 3, 8) + dt.timedelta(days=offset)
        assert [one.start.date() for one in events(text, str(day), str(day + dt.timedelta(days=1)))] == [day]


def listed(values):
    return st.lists(st.sampled_from(values), min_size=1, max_size=3, unique=True).map(",".join)


WEEKDAYS = ["MO", "TU", "WE", "TH", "FR", "SA", "SU"]
PATTERNS = st.one_of(
    st.sampled_from(["FREQ=DAILY", "FREQ=WEEKLY", "FREQ=MONTHLY", "FREQ=YEARLY", "FREQ=HOURLY;BYDAY=MO;BYMONTH=3"]),
    st.builds("FREQ=WEEKLY;BYDAY={};WKST={}".format, listed(WEEKDAYS), st.sampled_from(WEEKDAYS)),
    st.builds("FREQ=MONTHLY;BYMONTHDAY={}".format, listed(["1", "15", "28", "-1"])),
    st.builds("FREQ=MONTHLY;BYDAY={}".format, listed(["1MO", "2TU", "-1FR", "5SU"])),
    st.builds("FREQ={};BYDAY={};BYSETPOS=-1".format, st.sampled_from(["WEEKLY", "MONTHLY"]), listed(WEEKDAYS)),
    st.builds("FREQ=YEARLY;BYWEEKNO={};BYDAY=MO".format, listed(["1", "10", "53"])),
)


@settings(max_examples=150)
@given(PATTERNS, st.integers(1, 5), st.dates(dt.date(2022, 1, 1), dt.date(2027, 6, 1)), st.none() | st.integers(1, 99))
def test_agrees_with_following_the_rule_from_its_start(pattern, interval, day, count):
    rule = f"{pattern};INTERVAL={interval}" + (f";COUNT={count}" if count else "")
    start = rrulestr(rule, dtstart=dt.datetime.combine(day, dt.time(10)))[0]
    expected = rrulestr(rule, dtstart=start).between(dt.datetime(2027, 2, 3), dt.datetime(2027, 12, 30), inc=True)
    text = vcalendar(vevent(f"DTSTART:{start:%Y%m%dT%H%M%S}Z|RRULE:{rule}"))
    assert [one.start.replace(tzinfo=None) for one in events(text, "2027-02-03", "2027-12-30", dt.UTC)] == expected
