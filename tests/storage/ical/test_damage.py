"""Whatever happens to a file, it is read or refused, and what was read can be expanded."""

import datetime as dt
import random
import re

from core.domain.errors import SourceError
from storage.ical.expand import occurrences
from tests.support.doubles import BERLIN
from tests.support.ics import AT_TEN, outlook_zone, read, vcalendar, vevent, vtodo

SOUND = vcalendar(
    outlook_zone("Here", "-0500", "-0400"),
    vevent(f"{AT_TEN}|RRULE:FREQ=WEEKLY;BYDAY=MO,WE;UNTIL=20270601T000000Z|EXDATE:20270310T090000Z|SEQUENCE:1"),
    vevent("RECURRENCE-ID;RANGE=THISANDFUTURE:20270315T090000Z|DTSTART;TZID=Here:20270315T100000|DURATION:PT1H"),
    vevent("RECURRENCE-ID;VALUE=DATE:20270317|DTSTART;VALUE=DATE:20270318|DTEND;VALUE=DATE:20270319"),
    vevent("DTSTART:20270301|RRULE:FREQ=MONTHLY;BYMONTHDAY=1;COUNT=9|RDATE:20270305T090000Z/PT1H", uid="two"),
    vtodo("DTSTART:20270301T090000Z|DUE;TZID=Here:20270309T170000|PRIORITY:1|ESTIMATED-DURATION:PT1H"),
    header="X-WR-TIMEZONE:Asia/Tokyo",
)
PIECES = [
    *["", "0", "-1", "366", "99999999999", "²", "٣", "\0", '"', ";", ":", ",", "/", "\\", "\n", "\n ", "Z", "P9999W"],
    *["00000000", "00010101T000000", "99991231T235959Z", "99991231", "20270229", "20280229", "+2359", "-2400"],
    *["SECONDLY", "HOURLY", "YEARLY", "BYSETPOS", "BYWEEKNO", "BYYEARDAY", "BYHOUR", "INTERVAL", "COUNT", "53SU"],
    *["RRULE", "EXRULE", "RDATE", "EXDATE", "DTEND", "DURATION", "RECURRENCE-ID", "BEGIN", "END", "VTODO", "VEVENT"],
]


def damaged(rng):
    lines = SOUND.split("\r\n")
    for _ in range(rng.randint(1, 6)):
        at = rng.randrange(1, len(lines) - 2)
        words = re.split("([:;=,/])", lines[at])
        words[rng.choice([-1, rng.randrange(len(words))])] = rng.choice(PIECES)
        changed = ["".join(words)]
        lines[at : at + 1] = rng.choice([[], [lines[at], rng.choice(lines)], changed, changed, changed])
    return "\r\n".join(lines)


def test_damaged_files(caplog):
    rng, found = random.Random(1), 0
    for _ in range(400):
        try:
            snapshot = read(damaged(rng)).snapshot
        except SourceError:
            continue
        for one in occurrences(snapshot, dt.date(2027, 3, 1), dt.date(2027, 4, 5), BERLIN, ()):
            assert one.span(BERLIN).minutes >= 0
            found += 1
    assert found > 2000
    assert not caplog.records
