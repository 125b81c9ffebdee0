"""Prompts the question "is anything due?" while the window or the tray runs.

APScheduler keeps no schedule of its own here: a daily cron job skips or doubles a day at a clock change and is dropped
after sleep. The answer comes from the database, so the window, the command line and the system's timer agree on it.
"""

import datetime as dt
import threading
import time
from collections.abc import Callable
from dataclasses import replace

from apscheduler.jobstores.memory import MemoryJobStore
from apscheduler.schedulers.background import BackgroundScheduler
from apscheduler.triggers.interval import IntervalTrigger

from core.assistant.api import Context, Report, keep_up, news, serve_feed
from core.domain.errors import OutletError

TICK_SECONDS = 60.0
TICKS_OF_SLEEP = 3  # a silence this long means that the computer slept

Job = Callable[[Context], Report | None]


class Timer:
    """`submit` is called on the scheduler's thread, and must hand the job to the thread that owns the context."""

    def __init__(
        self, submit: Callable[[Job], object], seconds: float = TICK_SECONDS, wall: Callable[[], float] = time.time
    ) -> None:
        self._submit = submit
        self._seconds = seconds
        self._wall = wall
        self._last_tick = wall()
        self._woke = threading.Event()
        self._feed_trouble = ""
        self._scheduler = BackgroundScheduler(timezone=dt.UTC, jobstores={"default": _NeverFarAhead(seconds)})

    def start(self) -> None:
        """The first prompt comes at once, which makes up a run missed while Dayloom was closed."""
        now = dt.datetime.now(dt.UTC)
        trigger = IntervalTrigger(seconds=self._seconds, timezone=dt.UTC)
        self._scheduler.add_job(self.prompt, trigger, next_run_time=now, misfire_grace_time=None, coalesce=True)
        self._scheduler.start()

    def stop(self) -> None:
        if self._scheduler.running:
            self._scheduler.shutdown()

    def prompt(self) -> None:
        """Also for the window to call, after the settings have changed."""
        now = self._wall()
        if abs(now - self._last_tick) > TICKS_OF_SLEEP * self._seconds:
            self._woke.set()
        self._last_tick = now
        self._submit(self._job)

    def _job(self, ctx: Context) -> Report | None:
        woke = self._woke.is_set()
        self._woke.clear()
        trouble = self._serve(ctx)
        report = keep_up(ctx, woke)
        if not (told := [*news(ctx), *filter(None, [trouble])]):
            return report
        report = report or Report()
        return replace(report, warnings=(*told, *report.warnings))

    def _serve(self, ctx: Context) -> str:
        """Tries on every prompt, and says only once why it cannot."""
        known, self._feed_trouble = self._feed_trouble, ""
        try:
            serve_feed(ctx)
        except OutletError as error:
            self._feed_trouble = str(error)
        return "" if self._feed_trouble == known else self._feed_trouble


class _NeverFarAhead(MemoryJobStore):  # type: ignore[misc]
    """When the system's clock is set back, APScheduler would wait for as long as it was set back."""

    def __init__(self, seconds: float) -> None:
        super().__init__()
        self._tick = dt.timedelta(seconds=seconds)

    def get_due_jobs(self, now: dt.datetime) -> object:
        for job in self.get_all_jobs():
            if job.next_run_time > now + self._tick:
                job.next_run_time = now
                self.update_job(job)
        return super().get_due_jobs(now)
