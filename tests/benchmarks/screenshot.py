"""Makes docs/screenshot.png from the real window and the sample week: python -m tests.benchmarks.screenshot"""

import os
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QLocale
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import main
from core.assistant.calendars.sources import import_source
from core.assistant.changes import change
from core.assistant.daily.run import run_daily
from core.assistant.items import editing
from core.assistant.settings.demo import load_demo
from core.domain.time import to_minute, to_moment
from storage.home import Home
from tests.benchmarks.window import run_until
from tests.support.doubles import SetClock
from tests.support.ics import vcalendar, vevent
from ui.window.application import Application

PICTURE = Path(main.__file__).parent / "docs" / "screenshot.png"
NOW = "2027-03-09T12:35"
MEETINGS = [
    ("Budget review", "10", "1100", "1200"),
    ("Interview", "11", "1100", "1200"),
    ("Board prep", "12", "1600", "1700"),
]
REQUEST = "Dentist Friday 12:00-13:00"


def a_week_under_way(ctx, folder):
    meetings = [
        vevent(f"DTSTART:202703{day}T{start}00|DTEND:202703{day}T{end}00", title, title)
        for title, day, start, end in MEETINGS
    ]
    (folder / "Work.ics").write_text(vcalendar(*meetings), encoding="utf-8", newline="")
    load_demo(ctx)
    import_source(ctx, str(folder / "Work.ics"))
    run_daily(ctx)
    for block in sorted(ctx.store.load().blocks.values(), key=lambda block: block.span):
        if block.span.end <= to_minute(SetClock(NOW).now()):
            ctx.clock.set(to_moment(block.span.end, ctx.zone))
            change(ctx, "Done", partial(editing.finish_block, block=block))
    ctx.clock.set(NOW)
    run_daily(ctx)


def take(folder):
    home, clock = Home(folder / "home"), SetClock()
    ctx = main.build_context(home, clock)
    a_week_under_way(ctx, folder)
    ctx.store.close()
    application = Application(lambda: main.build_context(home, clock), clock, home.root)
    window = application.window
    window.resize(1720, 900)
    application.show()
    run_until(lambda: application.presence and application.workers.idle)
    QTest.keyClicks(window.toolbar.line, REQUEST + "\r")
    run_until(lambda: application.workers.idle)
    window.toast.hide()
    QTest.qWait(1000)
    window.grab().save(str(PICTURE))
    application.close()


if __name__ == "__main__":
    os.environ |= {"QT_QPA_PLATFORM": "offscreen", "QT_SCALE_FACTOR": "1.5", "DBUS_SESSION_BUS_ADDRESS": "disabled:"}
    QLocale.setDefault(QLocale("en_GB"))
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        take(Path(scratch))
    print(f"Wrote {PICTURE}")
