"""How well a model reads requests that the grammar does not: python -m tests.benchmarks.model_requests [FILE]

DAYLOOM_LLM_URL and DAYLOOM_LLM_MODEL name the model. Each request meets the same week, and a preview is confirmed.
`--check` asks no model: it only checks that the labels can be read, and that the requests cannot.
"""

import argparse
import os
import re
import shutil
import statistics
import sys
import tempfile
import time
import tomllib
from collections import Counter
from contextlib import contextmanager
from dataclasses import replace
from itertools import permutations
from pathlib import Path

import main
from core.assistant import api
from storage.home import Home
from tests.support.doubles import SetClock
from tests.support.ics import vcalendar, vevent
from tests.support.plans import applied

FRESH = Path(__file__).with_name("model_requests_fresh.toml")
OUTCOMES = ("right", "wrong but previewed", "unconfirmed wrong", "wrong answer", "not understood")
ITEMS = """\
Run every day at 10:00 for 30 min
Gym on mondays, wednesdays and fridays 1h after 5pm
Spanish practice every day 20 min
Piano on tuesdays and thursdays 45 min
Lunch every day 45 min
Quarterly report 4h by friday
Slides for the board 2h by thursday
Expense claims 30 min
Review the contract 1h
Groceries 45 min
Call the plumber 15 min
Clean the garage 2h
Renew passport 40 min
Dentist wednesday 3pm-4pm
Dinner with Priya thursday 7pm-9pm
""".splitlines()
MEETINGS = (
    ("Standup", "08T0900", "08T0915", "RRULE:FREQ=WEEKLY;BYDAY=MO,TU,WE,TH,FR"),
    ("Budget meeting", "09T1400", "09T1500", ""),
    ("Marketing sync", "11T1100", "11T1200", ""),
)


@contextmanager
def opened(folder, model=False):
    ctx = main.build_context(Home(folder), SetClock())
    yield ctx if model else replace(ctx, environment=lambda _: None)
    ctx.store.close()


def furnish(folder):
    """The week of Monday 8 March 2027, planned at 07:00."""
    events = [
        vevent(f"DTSTART;TZID=Europe/Berlin:202703{start}00|DTEND;TZID=Europe/Berlin:202703{end}00|{rule}", name, name)
        for name, start, end, rule in MEETINGS
    ]
    (calendar := folder / "work.ics").write_text(vcalendar(*events), encoding="utf-8")
    with opened(folder / "week") as ctx:
        api.import_source(ctx, str(calendar), "Work")
        assert not any(reading.error for reading in api.add(ctx, ITEMS).result)
        applied(ctx)
    return folder / "week"


def meant(week, case):
    """The grammar's answers to the plain wordings of the label."""
    with opened(week) as ctx:
        alone = api.ask(ctx, case["text"], dry_run=True)
        answers = [api.ask(ctx, plain, dry_run=True) for plain in case.get("same_as", ())]
    faults = [f"the grammar reads it: {alone.reply}"] if alone.understood else []
    return answers, faults + [f"its label is not read: {one.reply}" for one in answers if not one.understood]


def is_right(case, answer, answers, parent):
    if "changes" in case:
        patterns = case["changes"]
        return len(patterns) == len(answer.changes) and any(
            all(re.search(pattern, change, re.I) for pattern, change in zip(patterns, order, strict=True))
            for order in permutations(answer.changes)
        )
    if "steps" in case:
        new = [edit.record for edit in answer.edits if getattr(edit.record, "parent", None)]
        in_order = all(step.after for step in new[1:]) and all(step.min_minutes for step in new)
        return len(new) >= 3 and in_order and bool(re.search(case["steps"], parent, re.I))
    return any(
        sorted(one.changes) == sorted(answer.changes) and (one.changes or answer.reply.startswith(one.reply))
        for one in answers
    )


def run(week, case, answers):
    home = Path(shutil.copytree(week, week.with_name("copy")))
    with opened(home, model=True) as ctx:
        before, began = ctx.state.revision, time.perf_counter()
        first = api.ask(ctx, case["text"].strip())
        seconds, at_once = time.perf_counter() - began, ctx.state.revision != before
        answer = api.ask(ctx, "yes") if first.preview else first
        parents = {getattr(edit.record, "parent", None) for edit in answer.edits}
        titles = " ".join(item.title for item in ctx.state.items.values() if item.id in parents)
    shutil.rmtree(home)
    if is_right(case, answer, answers, titles):
        outcome = "right"
    else:
        outcome = OUTCOMES[2 if at_once else 1 if first.preview else 3 if first.understood else 4]
    return outcome, seconds, first.reply


def measure(week, cases, check):
    outcomes, times, unfit = Counter(), [], 0
    for case in cases:
        answers, faults = meant(week, case)
        line = " ".join(case["text"].split())[:80]
        if faults:
            unfit += 1
            print(f"{'left out':20} {line}\n    {' '.join(faults)}")
        elif not check:
            outcome, seconds, reply = run(week, case, answers)
            outcomes[outcome] += 1
            times.append(seconds)
            print(f"{outcome:20} {seconds:5.1f} s  {line}", flush=True)
            if outcome != "right":
                print("    " + " ".join(reply.split())[:400], flush=True)
    print(f"\n{len(cases) - unfit} of {len(cases)} requests are not read by the grammar.")
    if times:
        for outcome in OUTCOMES:
            print(f"{outcome:20} {outcomes[outcome]:3}  {outcomes[outcome] / len(times):4.0%}")
        print(f"median {statistics.median(times):.1f} s, slowest {max(times):.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", nargs="?", type=Path, default=FRESH)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--only", default="", metavar="PATTERN", help="the requests that match it")
    args = parser.parse_args()
    if not args.check and not os.environ.get("DAYLOOM_LLM_URL"):
        sys.exit("Set DAYLOOM_LLM_URL and DAYLOOM_LLM_MODEL.")
    requests = tomllib.loads(args.file.read_text(encoding="utf-8"))["requests"]
    with tempfile.TemporaryDirectory() as temporary:
        measure(furnish(Path(temporary)), [one for one in requests if re.search(args.only, one["text"])], args.check)
