import pytest

from storage.ical import scan
from tests.support.ics import events, outlook_zone, vcalendar, vevent


@pytest.mark.parametrize("size", [1, 7, 150])
def test_a_file_reads_the_same_however_it_is_sliced(size, monkeypatch):
    times = "DTSTART;TZID=Mine:20270308T100000|DTEND;TZID=Mine:20270308T110000"
    meetings = [vevent(times, f"Fol\r\n ded BEGIN:VEVENT {n}\r\n", str(n)) for n in range(4)]
    data = vcalendar(*meetings, outlook_zone("Mine", "-0500", "-0400"), header="X-WR-CALNAME:Work") * 2
    whole = events(data)
    monkeypatch.setattr(scan, "_SLICE", size)
    assert events(data) == whole
    assert [event.start.hour for event in whole] == [16] * 4
    assert scan.headers(scan.calendars(data.encode())[1]) == {"X-WR-CALNAME": "Work", "PRODID": "-//Tests//EN"}
