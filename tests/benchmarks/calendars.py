"""Import plus one week's agenda, against icalendar and recurring-ical-events used plainly.

Run as `python -m tests.benchmarks.calendars [EVENTS]` on Linux or macOS. Each figure is for whole processes, start-up
included. It exits with 1 if a target is missed.
"""

import datetime as dt
import json
import os
import random
import subprocess
import sys
import tempfile
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
WEEK = ("2027-03-22", "2027-03-29")  # the clocks change in it
TOPICS = ["roadmap", "hiring", "Übergabe", "budget", "release", "support", "retro", "onboarding", "metrics"]

PLAIN = """
import datetime as dt, json, sys, zoneinfo, icalendar, recurring_ical_events
week = [dt.datetime.fromisoformat(day).replace(tzinfo=zoneinfo.ZoneInfo("Europe/Berlin")) for day in sys.argv[2:]]
found = recurring_ical_events.of(icalendar.Calendar.from_ical(open(sys.argv[1], "rb").read())).between(*week)
print(json.dumps([{"title": e["SUMMARY"], "start": e.start.isoformat(), "end": e.end.isoformat()} for e in found]))
"""
REFRESH_WITHOUT_A_PARSER = """
import sys, main, storage.ical.scan
del storage.ical.scan.components
sys.exit(main.main(["--home", sys.argv[1], "sources", "refresh"]))
"""


class Run(NamedTuple):
    seconds: float  # of processor time
    megabytes: float
    output: str


def calendar_lines(events, zone):
    """Ten years of meetings. One in forty repeats, with one instance dropped and two moved."""
    rng = random.Random(7)

    def meeting(uid, start, *more):
        yield from ["BEGIN:VEVENT", f"UID:{uid}", "DTSTAMP:20270101T000000Z", "CREATED:20170101T000000Z", *more]
        yield from ["LAST-MODIFIED:20270101T000000Z", "SEQUENCE:0", "STATUS:CONFIRMED", "TRANSP:OPAQUE"]
        yield moment("DTSTART", start)
        yield moment("DTEND", start + dt.timedelta(minutes=15 * rng.randint(1, 8)))
        yield "SUMMARY:" + " and ".join(rng.sample(TOPICS, 2))
        yield "DESCRIPTION:" + " ".join(rng.choices(TOPICS, k=rng.randint(2, 45)))
        for guest in range(rng.randint(0, 4)):
            yield f"ATTENDEE;CN=Colleague {guest};PARTSTAT=ACCEPTED:mailto:colleague{guest}@example.org"
        yield "END:VEVENT"

    def moment(name, value):
        return f"{name};TZID={zone}:{value:%Y%m%dT%H%M%S}"

    yield from ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Dayloom//Benchmark//EN", "BEGIN:VTIMEZONE", f"TZID:{zone}"]
    for kind, month, before, after in (("STANDARD", 10, 2, 1), ("DAYLIGHT", 3, 1, 2)):
        yield from [f"BEGIN:{kind}", f"DTSTART:16010101T0{before + 1}0000", f"TZOFFSETFROM:+0{before}00"]
        yield from [f"TZOFFSETTO:+0{after}00", f"RRULE:FREQ=YEARLY;BYMONTH={month};BYDAY=-1SU", f"END:{kind}"]
    yield "END:VTIMEZONE"
    series = events // 40
    for uid in range(events - 2 * series):
        start = dt.datetime(2018, 1, 1, 8) + dt.timedelta(days=rng.randrange(3652), minutes=15 * rng.randrange(36))
        if uid >= series:
            yield from meeting(uid, start)
            continue
        step = dt.timedelta(days=rng.choice([1, 7, 7, 7, 7, 7, 14, 14]))
        rule = "RRULE:FREQ=DAILY" if step.days == 1 else f"RRULE:FREQ=WEEKLY;INTERVAL={step.days // 7}"
        if uid % 5:
            rule += f";UNTIL={start + dt.timedelta(days=rng.randint(100, 700)):%Y%m%d}T220000Z"
        yield from meeting(uid, start, rule, moment("EXDATE", start + 2 * step))
        for slot in (start + step, start + 5 * step):
            yield from meeting(uid, slot + dt.timedelta(minutes=90), moment("RECURRENCE-ID", slot))
    yield "END:VCALENDAR"


def write_calendar(path, events, zone):
    with path.open("w", encoding="utf-8", newline="\r\n") as file:
        for line in calendar_lines(events, zone):
            file.write("\n ".join(textwrap.wrap(line, 70, drop_whitespace=False) if len(line) > 70 else [line]) + "\n")


def run(*words):
    with subprocess.Popen([sys.executable, *map(str, words)], cwd=ROOT, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"Failed: {words}")
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Run(usage.ru_utime + usage.ru_stime, megabytes, output)


def dayloom(path, home):
    common = ["main.py", "--home", home, "--zone", "Europe/Berlin"]
    read, show = run(*common, "import", path), run(*common, "agenda", "--from", WEEK[0], "--to", WEEK[1], "--json")
    return Run(read.seconds + show.seconds, max(read.megabytes, show.megabytes), show.output)


def occurrences(output):
    read = dt.datetime.fromisoformat
    return sorted((read(one["start"]), read(one["end"]), one["title"]) for one in json.loads(output))


def compare(path, home):
    """Prints one file's figures. Returns Dayloom's run, and whether it met the targets."""
    ours, plain = dayloom(path, home), run("-c", PLAIN, path, *WEEK)
    refresh = run("-c", REFRESH_WITHOUT_A_PARSER, home)
    found = occurrences(ours.output)
    same = bool(found) and found == occurrences(plain.output)
    speed, memory = plain.seconds / ours.seconds, ours.megabytes / plain.megabytes
    print(f"{path.stem}, {path.stat().st_size / 1e6:.1f} MB: {len(found)} occurrences, {'same' if same else 'UNLIKE'}")
    print(f"  time    {ours.seconds:.2f} s against {plain.seconds:.2f} s: {speed:.1f} times faster (target 4)")
    print(f"  memory  {ours.megabytes:.0f} MB against {plain.megabytes:.0f} MB: {memory:.0%} (target under 50%)")
    print(f"  unchanged refresh {refresh.seconds:.2f} s, with the parser taken away")
    return ours, same and speed >= 4 and memory < 0.5


def main(events):
    with tempfile.TemporaryDirectory() as scratch:
        standard, outlook, small = (Path(scratch, f"{name}.ics") for name in ("standard zone", "Outlook zone", "small"))
        write_calendar(standard, events, "Europe/Berlin")
        write_calendar(outlook, events, "Customized Time Zone")
        write_calendar(small, events // 10, "Europe/Berlin")
        (large_run, standard_met), (_, outlook_met) = (compare(one, one.with_suffix("")) for one in (standard, outlook))
        growth = large_run.seconds / dayloom(small, small.with_suffix("")).seconds
        size = standard.stat().st_size / small.stat().st_size
    print(f"From {events // 10:,} to {events:,} events the file grows {size:.1f} times and the time {growth:.1f} times")
    return 0 if standard_met and outlook_met and growth <= size else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 20_000))
