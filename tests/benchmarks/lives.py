"""Four-week lives through the real daily run, beside earliest deadline first.

`python -m tests.benchmarks.lives [COUNT [FIRST_SEED]]`

Both planners live the same life. Meetings arrive at short notice, three ToDos in ten take longer than was said, and one
working hour in eight is lost, with the blocks that begin in it. The baseline plans afresh each morning in the same
hours, around the same meetings and a lunch, and takes as few undated ToDos a day.
"""

import datetime as dt
import random
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import main
from core.assistant.calendars.sources import import_source
from core.assistant.changes import change
from core.assistant.daily.deadlines import warned
from core.assistant.daily.run import run_daily
from core.assistant.items import editing
from core.assistant.items.add import add
from core.assistant.plan.formulation.capacity import WORK_A_DAY
from core.domain.item import Item
from core.domain.problem import BREAK_MINUTES
from core.domain.state import Put
from core.domain.time import ONE_DAY, Span, clock_span, day_of, day_span, difference, each_day, to_moment
from storage.home import Home
from storage.system.services import PlatformServices
from tests.support.doubles import BERLIN, SetClock
from tests.support.other_app import meetings

FIRST = dt.date(2027, 3, 8)
DAYS = list(each_day(FIRST, FIRST + 28 * ONE_DAY))
DEEP = ("write the proposal", "draft the roadmap", "write the report", "prepare the presentation")
SMALL = ("reply to the client", "approve the invoice", "review the pull request", "update the wiki")
DEEP_MINUTES = 120
LEAST_BLOCK = 30


def hours(day, start, end):
    return clock_span(day, dt.time(*start), dt.time(*end), BERLIN)


def working_hours(day):
    return [hours(day, (9,), (18,))] if day.weekday() < 5 else []


@dataclass(frozen=True)
class Job:
    title: str
    arrives: dt.date
    due: dt.date | None
    said: int
    takes: int


class Life:
    """What happens, whoever plans."""

    def __init__(self, seed):
        self._random = chance = random.Random(seed)
        self.jobs, self.meetings, self.lost = [], [], set()
        load = chance.uniform(0.6, 1.1)
        for _ in range(chance.randint(5, 25)):
            self._job(FIRST, SMALL, chance.choice([15, 30, 45, 60]), None)
        for day in filter(working_hours, each_day(FIRST, DAYS[-1] + 15 * ONE_DAY)):
            for hour in chance.sample([9, 10, 11, 14, 15, 16, 17], chance.randint(1, 4)):
                notice = chance.choice([0, 1, 2]) if chance.random() < 0.25 else 30
                start = hours(day, (hour,), (18,)).start
                self.meetings.append((day - notice * ONE_DAY, Span(start, start + chance.choice([30, 60, 60]))))
            self.lost |= {(day, hour) for hour in range(24) if chance.random() < 1 / 8}
            for _ in range(3 if day == FIRST else chance.random() < 0.6 * load):
                self._job(day, DEEP, chance.choice([2, 3, 4, 6, 8, 12]) * 60, chance.randint(3, 14))
            for _ in range(round(chance.uniform(0, 3) * load)):
                self._job(day, SMALL, chance.choice([15, 30, 45, 60]), chance.choice([None, 0, 1, 2, 3, 5]))

    def _job(self, day, titles, minutes, days):
        chance = self._random
        overrun = max(1, round(minutes * chance.uniform(0.2, 0.5) / 15)) * 15 if chance.random() < 0.3 else 0
        due = None if days is None else day + days * ONE_DAY
        self.jobs.append(Job(f"{chance.choice(titles)} {len(self.jobs)}", day, due, minutes, minutes + overrun))

    def known_meetings(self, day):
        return [span for announced, span in self.meetings if announced <= day]


class EarliestDeadlineFirst:
    def __init__(self, life, folder):
        self._life, self._left = life, {}

    def plan(self, today):
        self._left |= {job: job.said for job in self._life.jobs if job.arrives == today}
        days, busy = list(each_day(today, today + 15 * ONE_DAY)), self._life.known_meetings(today)
        lunches = [hours(day, (12, 30), (13, 15)) for day in days]
        free = difference([span for day in days for span in working_hours(day)], [*busy, *lunches])
        blocks, undated = [], Counter()
        for job in sorted(self._left, key=lambda job: job.due or dt.date.max):
            left = self._left[job]
            for room in list(free):
                day, minutes = day_of(room.start, BERLIN), min(left, room.minutes)
                least = min(left, LEAST_BLOCK) if job.said >= DEEP_MINUTES else left
                if left and minutes >= least and (job.due or undated[day] < WORK_A_DAY):
                    blocks.append((job, Span(room.start, room.start + minutes)))
                    free, left = difference(free, [blocks[-1][1]]), left - minutes
                    undated[day] += not job.due
        return blocks

    def report(self, today, worked, left):
        self._left = {job: minutes for job in self._left if (minutes := left.get(job, self._left[job]))}


class Dayloom:
    def __init__(self, life, folder):
        self._life, self._source, home = life, folder / "work.ics", Home(folder / "home")
        ctx = main.build_context(home, SetClock())
        self._ctx = replace(ctx, system=PlatformServices(home, run=lambda words, variables: None))
        self._jobs = {job.title: job for job in life.jobs}
        self.flagged, self.at_risk = {}, {}  # by job, the day of the first warning
        self._book(FIRST)
        import_source(self._ctx, str(self._source))
        add(self._ctx, ["lunch every day", "gym 3 times a week"])

    def _book(self, today):
        known = self._life.known_meetings(today)
        rows = [(f"Meeting-{span.start}", *(to_moment(minute, dt.UTC) for minute in span)) for span in known]
        self._source.write_bytes(meetings(*rows))

    def plan(self, today):
        ctx = self._ctx
        ctx.clock.set(f"{today}T06:00")
        self._book(today)
        new = [
            Item(title=job.title, due=job.due, min_minutes=job.said, max_minutes=job.said, created=today)
            for job in self._life.jobs
            if job.arrives == today
        ]
        change(ctx, "Add", lambda *_: map(Put, new))
        run_daily(ctx)
        for key, warning in warned(ctx).items():
            job = self._jobs[ctx.state.items[key].title]
            self.flagged.setdefault(job, today)
            if warning.standing == "at_risk":
                self.at_risk.setdefault(job, today)
        coming = (b for b in ctx.state.blocks.values() if b.kind == "todo" and b.span.start >= ctx.minute)
        return [(self._jobs[block.title], block.span) for block in coming]

    def report(self, today, worked, left):
        """In the evening: ticks what was worked, and lengthens what has turned out longer."""

        def edits(ctx, state):
            ticked = [Put(replace(b, status="done")) for b in state.blocks.values() if b.span in worked]
            state = state.after(ticked)
            yield from ticked
            for item in state.items.values():
                if (minutes := left.get(self._jobs.get(item.title))) is not None:
                    total = editing.done_minutes(state, item) + minutes
                    yield Put(replace(item, min_minutes=total, max_minutes=total, done=None if minutes else today))

        self._ctx.clock.set(f"{today}T23:00")
        change(self._ctx, "Done", edits)
        self._ctx.close()


def live(life, planner):
    figures, before, done, finished = Counter(), [], Counter(), {}
    for today in DAYS:
        blocks, soon = planner.plan(today), Span(day_span(today, BERLIN).start, day_span(today + ONE_DAY, BERLIN).end)
        starts = {(job, span.start) for job, span in blocks}
        figures["moves"] += sum(
            soon.contains(span) and job not in finished and (job, span.start) not in starts for job, span in before
        )
        todays = sorted((span, job.title, job) for job, span in blocks if day_of(span.start, BERLIN) == today)
        worked, left, before = [], {}, blocks
        for span, _, job in todays:
            figures["outside"] += not any(hours.contains(span) for hours in working_hours(today))
            if job.said >= DEEP_MINUTES:
                figures["deep"] += span.minutes
                figures["long"] += span.minutes * (span.minutes >= 60)
            if (today, to_moment(span.start, BERLIN).hour) not in life.lost:
                worked.append(span)
                done[job] += span.minutes
                left[job] = max(0, (job.said if done[job] < job.said else job.takes) - done[job])
                finished |= {} if left[job] else {job: today}
        figures["stretch"] = max(figures["stretch"], longest_stretch([span for span, *_ in todays]))
        planner.report(today, worked, left)
    due = [job for job in life.jobs if job.due and job.due <= DAYS[-1]]
    figures["deadlines"] = len(due)
    figures["kept"] = sum(finished.get(job, dt.date.max) <= job.due for job in due)
    figures["undated"] = sum(not job.due for job in finished)
    if isinstance(planner, Dayloom):
        for job in due:
            found = warning_figures(planner, job, kept=finished.get(job, dt.date.max) <= job.due)
            figures.update(name for name, holds in found.items() if holds)
    return figures


def last_working_day(day):
    return day if working_hours(day) else last_working_day(day - ONE_DAY)


def warning_figures(planner, job, kept):
    """Warnings come at 06:00, so one on the last working day leaves all of that day's working hours."""
    last, eve = last_working_day(job.due), last_working_day(job.due - ONE_DAY)
    flagged, at_risk = (days.get(job, dt.date.max) for days in (planner.flagged, planner.at_risk))
    if kept:
        return {"kept, flagged": flagged < dt.date.max, "kept, at risk": at_risk < dt.date.max}
    return {
        "missed": True,
        "missed, with a day left": flagged <= last,
        "known": job.arrives <= eve,
        "known, flagged": flagged <= eve,
        "known, at risk": at_risk <= eve,
    }


def longest_stretch(spans):
    """Minutes of ToDos without a break."""
    runs = []
    for start, end in spans:
        runs.append(Span(runs.pop().start if runs and start - runs[-1].end < BREAK_MINUTES else start, end))
    return max((run.minutes for run in runs), default=0)


def measure(planner, seeds):
    total = Counter()
    for seed in seeds:
        with tempfile.TemporaryDirectory() as folder:
            figures = live(life := Life(seed), planner(life, Path(folder)))
        total["stretch"] = max(total["stretch"], figures.pop("stretch"))
        total.update(figures)
    return total


def report(count=30, seed=0):
    totals = [measure(planner, range(seed, seed + count)) for planner in (Dayloom, EarliestDeadlineFirst)]
    rows = {
        f"deadlines kept, of {totals[0]['deadlines']}": lambda total: total["kept"],
        "undated ToDos done": lambda total: total["undated"],
        "moves within the next two days": lambda total: total["moves"],
        "blocks outside working hours": lambda total: total["outside"],
        "longest unbroken stretch, min": lambda total: total["stretch"],
        "deep work in blocks of 1 h or more, %": lambda total: round(100 * total["long"] / total["deep"]),
    }
    print(f"{f'{count} lives':40}{'Dayloom':>10}{'EDF':>10}")
    for name, figure in rows.items():
        print(f"{name:40}" + "".join(f"{figure(total):10}" for total in totals))
    shares = {
        "missed, flagged with a whole working day left": ("missed, with a day left", "missed"),
        "missed, flagged on the working day before the due day": ("known, flagged", "missed"),
        "  of those that existed by then": ("known, flagged", "known"),
        "  of those, called at risk": ("known, at risk", "known"),
        "kept, ever called at risk": ("kept, at risk", "kept"),
        "kept, ever flagged": ("kept, flagged", "kept"),
    }
    print("\nwarnings; flagged is tight or at risk")
    for name, keys in shares.items():
        part, whole = (totals[0][key] for key in keys)
        print(f"{name:56}{part:4} of {whole:4}{part / max(1, whole):6.0%}")


if __name__ == "__main__":
    report(*map(int, sys.argv[1:]))
