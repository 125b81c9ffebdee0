"""A year of daily use: `python -m tests.benchmarks.year [DAYS]`.

Nine habits, two new ToDos a working day, a work calendar that gains three meetings a day, most blocks marked done, and
one block a week moved in another app. It compares the first 30 days with the last 30, in CPU time.
"""

import datetime as dt
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import main
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from core.assistant.calendars.sources import import_source
from core.assistant.changes import change
from core.assistant.daily.run import keep_up, run_daily
from core.assistant.items import editing
from core.assistant.items.add import add
from core.domain.time import ONE_DAY, day_span, each_day, to_moment
from storage.home import Home
from storage.system.services import PlatformServices
from tests.support.doubles import SetClock
from tests.support.other_app import FolderApp, at, meetings, planned_times

FIRST_DAY = dt.date(2027, 3, 8)
MONTH = 30
HABITS = [f"{title} every day" for title in ("breakfast", "lunch", "dinner", "walk", "read 30 min", "stretch 10 min")]
HABITS += ["meditate every day", "journal every day", "tidy up 15 min every day"]
TODOS = ["write report", "review the budget", "call supplier", "prepare slides", "answer letters", "fix the build"]


class Year:
    def __init__(self, folder):
        self.home, self.source, self.rows = Home(folder / "home"), folder / "work.ics", []
        ctx = main.build_context(self.home, SetClock())
        self.ctx = replace(ctx, system=PlatformServices(self.home, run=lambda words, variables: None))
        self.random = random.Random(1)
        for day in each_day(FIRST_DAY, FIRST_DAY + 7 * ONE_DAY):
            self.book(day)
        import_source(self.ctx, str(self.source))
        add(self.ctx, HABITS)

    def book(self, day):
        if day.weekday() < 5:
            hours = self.random.sample([9, 10, 11, 14, 15, 16], 3)
            self.rows += [(f"{day}-{hour}", at(hour, day=day), at(hour, 45, day)) for hour in hours]
            self.source.write_bytes(meetings(*self.rows))

    def live(self, day):
        """Returns the day's figures."""
        ctx = self.ctx
        self.book(day + 7 * ONE_DAY)
        ctx.clock.set(at(6, day=day))
        ctx.store.close()  # as for the system's timer, nothing is in memory
        figures = {
            "daily run, ms": cpu_ms(run_daily, ctx, True),
            "publish with no change, ms": cpu_ms(publish, ctx),
            "look for outside edits, ms": cpu_ms(take_outside_edits, ctx, False),
            "idle timer prompt, ms": cpu_ms(keep_up, ctx),
        }
        today = [block for block in ctx.store.load().blocks.values() if block.span.overlaps(day_span(day, ctx.zone))]
        ctx.clock.set(at(23, day=day))
        for block in today:
            if self.random.random() < 0.85:
                change(ctx, "Done", partial(editing.finish_block, block=block))
        if day.weekday() < 5:
            due = day + self.random.randint(3, 9) * ONE_DAY
            add(
                ctx,
                [f"{title} {self.random.choice([30, 60, 90])} min by {due}" for title in self.random.sample(TODOS, 2)],
            )
        if day.weekday() == 2:
            block = next(block for block in ctx.store.load().blocks.values() if block.span.start > ctx.minute)
            FolderApp(self.home.calendar).move(block.id, to_moment(block.span.start + 15, dt.UTC))
        ctx.store.close()
        return figures | {"database, kB": self.home.database.stat().st_size / 1000, "entries": len(planned_times(ctx))}


def cpu_ms(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def report(length):
    with tempfile.TemporaryDirectory() as folder:
        year = Year(Path(folder))
        days = [year.live(day) for day in each_day(FIRST_DAY, FIRST_DAY + length * ONE_DAY)]
        take_outside_edits(year.ctx)
        publish(year.ctx)
        assert FolderApp(year.home.calendar).times() == planned_times(year.ctx)
        year.ctx.store.close()
    print(f"{'median':28}{'first month':>12}{'last month':>12}{'ratio':>8}")
    for name in days[0]:
        first, last = (statistics.median(day[name] for day in month) for month in (days[:MONTH], days[-MONTH:]))
        print(f"{name:28}{first:12.1f}{last:12.1f}{last / first:8.1f}")
    print(f"After {length} days: {days[-1]['entries']} entries, a database of {days[-1]['database, kB']:.0f} kB.")


if __name__ == "__main__":
    report(int(sys.argv[1]) if sys.argv[1:] else 365)
