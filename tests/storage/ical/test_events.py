"""Single events: their times, whether they are busy, their UIDs, and what a broken one costs."""

import pytest

from core.domain.errors import SourceError
from storage.ical import copy
from tests.support.ics import AT_TEN, events, read, times, vcalendar, vevent

BERLIN = ";TZID=Europe/Berlin:"
ALL_DAY = "DTSTART;VALUE=DATE:20270308"
NOON = "DTSTART:20270309T120000Z"


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        ("DTSTART:20270308T090000Z", "03-08 09:00 09:00"),
        ("DTSTART:20270308T090000Z|DTEND:|RRULE:|DURATION:PT1H30M", "03-08 09:00 10:30"),
        ("DTSTART:2027-03-08T10:00:00+01:00|DTEND:2027-03-08T10:00:00.000Z", "03-08 09:00 10:00"),
        ("DTSTART:20270308T0900Z|DTEND:20270308T240000Z", "03-08 09:00 00:00"),
        (f"DTSTART{BERLIN}20270308T090000Z", "03-08 09:00 09:00"),
        ("DTSTART;TZID=Asia/Tokyo:20270308T100000|DTEND:20270308T110000", "03-08 01:00 02:00"),
        ("DTSTART;TZID=Asia/Tokyo:20270308T170000|DTEND;TZID=America/Denver:20270308T120000", "03-08 08:00 19:00"),
        ("DTSTART:20270308T090000Z|DTEND;VALUE=DATE:20270308", "03-08 09:00 00:00"),
        (f"DTSTART{BERLIN}20270327T120000|DURATION:P1D", "03-27 11:00 10:00"),
        (f"DTSTART{BERLIN}20270327T120000|DURATION:PT24H", "03-27 11:00 11:00"),
        (f"DTSTART{BERLIN}20270328T023000|DTEND{BERLIN}20270328T030000", "03-28 01:30 02:00"),
        (ALL_DAY, "03-08 03-09"),
        ("DTSTART:20270308|DTEND:20270308", "03-08 03-09"),
        (f"{ALL_DAY}|DURATION:P1W", "03-08 03-15"),
        (f"{ALL_DAY}|DTEND:20270309T235959", "03-08 03-10"),
        (f"{ALL_DAY}|DURATION:PT2H", "03-07 23:00 01:00"),
        ("DTSTART;TZID=Asia/Tokyo;VALUE=DATE:20270308|DTEND;VALUE=DATE:20270310T000000", "03-08 03-10"),
        ("DTSTART;VALUE=DATE:20200101|DTEND;VALUE=DATE:20300601", "01-01 06-01"),
    ],
)
def test_times(lines, expected):
    assert times(vcalendar(vevent(lines))) == [expected]


def test_a_range_includes_its_first_midnight_but_not_its_last():
    ends_there = vevent(f"DTSTART{BERLIN}20270307T230000|DURATION:PT1H", uid="a")
    points = [vevent(f"DTSTART{BERLIN}2027030{day}T000000", uid=day) for day in "89"]
    day_before = vevent("DTSTART:20270307", uid="b")
    assert times(vcalendar(ends_there, day_before, *points), "2027-03-08", "2027-03-09") == ["03-07 23:00 23:00"]


@pytest.mark.parametrize(
    ("lines", "busy"),
    [
        (AT_TEN, True),
        (f"{AT_TEN}|STATUS:TENTATIVE", True),
        (f"{AT_TEN}|TRANSP:transparent", False),
        (f"{AT_TEN}|TRANSP:OPAQUE|X-MICROSOFT-CDO-BUSYSTATUS:FREE", False),
        (f"{AT_TEN}|X-MICROSOFT-CDO-BUSYSTATUS:TENTATIVE", True),
        (f"{AT_TEN}|ATTENDEE;PARTSTAT=DECLINED:MAILTO:Me@example.org", False),
        (f"{AT_TEN}|ATTENDEE;PARTSTAT=DECLINED:mailto:owner@example.org", False),
        (f"{AT_TEN}|ATTENDEE;EMAIL=me@example.org;PARTSTAT=DECLINED:/123/principal/", False),
        (f"{AT_TEN}|ATTENDEE;PARTSTAT=DECLINED:mailto:some@example.org", True),
        (f'{AT_TEN}|ATTENDEE;CN="A;PARTSTAT=DECLINED";PARTSTAT=ACCEPTED:mailto:me@example.org', True),
        (ALL_DAY, False),
        (f"{ALL_DAY}|TRANSP:OPAQUE", True),
        (f"{ALL_DAY}|X-MICROSOFT-CDO-BUSYSTATUS:OOF", True),
        ("DTSTART:20270308T000000|DURATION:P1D|X-MICROSOFT-CDO-ALLDAYEVENT:TRUE", False),
    ],
)
def test_busy_or_free(lines, busy):
    text = vcalendar(vevent(lines), header="X-WR-CALNAME:Owner@example.org")
    assert [one.busy for one in events(text, addresses=["me@Example.org"])] == [busy]


def test_carries_the_place_and_out_of_office():
    [event] = events(vcalendar(vevent(f"{AT_TEN}|LOCATION:Room 4\\, Berlin|X-MICROSOFT-CDO-BUSYSTATUS:OOF", title="")))
    assert (event.title, event.place, event.out_of_office) == ("(no title)", "Room 4, Berlin", True)


def test_cancelled_events_are_left_out():
    assert events(vcalendar(vevent(f"{AT_TEN}|STATUS:CANCELLED"))) == []
    assert events(vcalendar(vevent(), header="METHOD:CANCEL")) == []
    assert events(vcalendar(vevent(), vevent(f"{AT_TEN}|SEQUENCE:1|STATUS:CANCELLED"))) == []


@pytest.mark.parametrize(
    ("first", "second", "hours", "warned"),
    [
        (vevent(), vevent(), [10], False),
        (vevent(f"{NOON}|SEQUENCE:10"), vevent(f"{AT_TEN}|SEQUENCE:9"), [13], False),
        (vevent(f"{NOON}|DTSTAMP:20270102T000000Z"), vevent(f"{AT_TEN}|DTSTAMP:20270101T000000Z"), [13], False),
        (vevent(), vevent(f"{NOON}|SEQUENCE:1", title="Choir"), [13], True),
        (vevent(), vevent(NOON, title="Choir"), [10, 13], True),
        (vevent(), vevent(NOON), [10, 13], True),
        (vevent(uid=None), vevent(NOON, uid=None), [10, 13], False),
        (vevent(uid=None), vevent(uid=None), [10], False),
        (vevent(), vevent(uid="two"), [10, 10], False),
    ],
)
def test_missing_and_repeated_uids(first, second, hours, warned):
    for text in (vcalendar(first, second), vcalendar(second, first)):
        assert [one.start.hour for one in events(text)] == hours
        assert bool(read(text).warnings) == warned


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ("", "no start"),
        ("DTSTART:soon", "not a date"),
        ("DTSTART:20270230T100000", "not a date"),
        (f"{NOON}|DTEND:20270309T110000Z", "ends before"),
        (f"{NOON}|DURATION:-PT1H", "ends before"),
        (f"{NOON}|DURATION:an hour", "not a length"),
        (f"{NOON}|DURATION:P99999W", "centuries"),
        (f"{NOON}|RRULE:FREQ=SOMETIMES", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=DAILY;INTERVAL=0", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=YEARLY;BYMONTH=13", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=MONTHLY;BYDAY=9MO", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=YEARLY;RSCALE=HEBREW", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=SECONDLY;BYSETPOS=2", "repeat rule"),
        (f"{NOON}|RRULE:FREQ=MINUTELY;COUNT=20000;BYHOUR=23;BYMONTH=2;BYDAY=FR", "repeat rule"),
        (f"{NOON}|RECURRENCE-ID;RANGE=THISANDFUTURE:99991231T235959Z", "centuries"),
        ("DTSTART:19700101T000000Z|RRULE:FREQ=SECONDLY", "limit of 300"),
        (f"{NOON}|RRULE:FREQ=MINUTELY;COUNT=999999999", "limit of 300"),
        (f"{NOON}|RRULE:FREQ=YEARLY;BYHOUR=1,2,3,4,5,6,7;BYMINUTE=1,2,3,4,5,6,7;BYSECOND=1,2,3,4,5,6,7", "limit"),
        (f"{NOON}|DURATION:P900D|RRULE:FREQ=HOURLY", "overlap"),
    ],
)
def test_a_broken_event_costs_only_itself_and_is_named(lines, cause):
    text = vcalendar(vevent(lines, title="Broken", uid="two"), vevent())
    [warning] = read(text).warnings
    assert '"Broken"' in warning
    assert cause in warning
    assert [one.title for one in events(text)] == ["Review"]


def test_dayloom_never_reads_its_own_entries_back():
    fetched = read(vcalendar(vevent(uid="a@dayloom.local"), vevent(f"{AT_TEN}|X-DAYLOOM-KIND:todo", uid="b"), vevent()))
    assert fetched.snapshot.id == read(vcalendar(vevent())).snapshot.id
    assert "2 events that Dayloom wrote" in fetched.warnings[0]


def test_what_dayloom_does_not_use_leaves_the_snapshot_as_it_was():
    one, other = (vcalendar(vevent(f"{AT_TEN}|DTSTAMP:2027010{n}T000000Z|COMMENT:{n}")) for n in (1, 2))
    assert read(one).snapshot.id == read(other).snapshot.id


def test_warnings_are_capped():
    warnings = read(vcalendar(*(vevent("", title=n, uid=n) for n in range(1, 61)))).warnings
    assert (len(warnings), warnings[-1]) == (51, "There were 10 more warnings.")


def test_a_source_that_is_too_dense_as_a_whole_is_refused():
    hourly = [vevent(f"{NOON}|RRULE:FREQ=HOURLY", uid=n) for n in range(1, 100)]
    with pytest.raises(SourceError, match="2,000 times a day"):
        read(vcalendar(*hourly))


@pytest.mark.parametrize(("limit", "cause"), [("MAX_ENTRIES", "entries"), ("MAX_RULE_SECONDS", "too long")])
def test_other_limits(monkeypatch, limit, cause):
    monkeypatch.setattr(copy, limit, -1)
    with pytest.raises(SourceError, match=cause):
        read(vcalendar(vevent(f"{NOON}|RRULE:FREQ=DAILY")))
