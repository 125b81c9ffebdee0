"""Small calendars written in a line or two, and what Dayloom reads in them."""

import datetime as dt

from core.domain.source import Source
from core.domain.watch import Watch
from storage.ical.copy import Copy
from storage.ical.expand import occurrences
from storage.ical.scan import calendars
from tests.support.doubles import BERLIN

AT_TEN = "DTSTART;TZID=Europe/Berlin:20270308T100000|DTEND;TZID=Europe/Berlin:20270308T110000"


def component(kind, lines):
    """`lines` are separated by "|"."""
    return "".join(f"{line}\r\n" for line in [f"BEGIN:{kind}", *filter(None, lines.split("|")), f"END:{kind}"])


def vevent(lines=AT_TEN, title="Review", uid="one"):
    return component("VEVENT", f"{f'UID:{uid}' if uid else ''}|SUMMARY:{title}|{lines}")


def vtodo(lines="", title="Taxes", uid="task"):
    return component("VTODO", f"UID:{uid}|SUMMARY:{title}|{lines}")


def vcalendar(*components, header=""):
    lines = "".join(f"{line}\r\n" for line in filter(None, header.split("|")))
    return f"BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:-//Tests//EN\r\n{lines}{''.join(components)}END:VCALENDAR\r\n"


def outlook_zone(name, winter, summer, spring="2SU;BYMONTH=3", autumn="1SU;BYMONTH=11"):
    def part(kind, before, after, rule):
        lines = f"DTSTART:16010101T020000|TZOFFSETFROM:{before}|TZOFFSETTO:{after}|RRULE:FREQ=YEARLY;BYDAY={rule}"
        return component(kind, lines)

    parts = part("STANDARD", summer, winter, autumn) + part("DAYLIGHT", winter, summer, spring)
    return f"BEGIN:VTIMEZONE\r\nTZID:{name}\r\n{parts}END:VTIMEZONE\r\n"


def read(data):
    copy = Copy(Source(id="source", name="Test", kind="file", location="test.ics"), BERLIN, Watch())
    copy.add(calendars(data.encode() if isinstance(data, str) else data))
    return copy.finish("", None)


def events(data, first="2027-03-01", stop="2027-05-01", zone=BERLIN, addresses=()):
    days = map(dt.date.fromisoformat, (first, stop))
    return occurrences(read(data).snapshot, *days, zone, addresses)


def times(data, *range_, **options):
    """Such as "03-08 09:00 10:00" in UTC, or "03-08 03-09" for whole days."""
    return [
        f"{one.start:%m-%d} {one.end:%m-%d}"
        if one.all_day
        else f"{one.start.astimezone(dt.UTC):%m-%d %H:%M} {one.end.astimezone(dt.UTC):%H:%M}"
        for one in events(data, *range_, **options)
    ]
