"""The task view with 2,000 ToDos against 100: python -m tests.benchmarks.tasks

Times are the GUI thread's processor time, with the repaint. It exits with 1 if a target is missed.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from itertools import cycle
from pathlib import Path

from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import main
from core.assistant.daily.run import run_daily
from core.domain.project import Project
from core.domain.settings import Settings
from core.domain.state import Put
from storage.home import Home
from tests.benchmarks.drag import todos
from tests.benchmarks.window import run_until
from tests.support.doubles import SetClock
from ui.window.application import Application

FEW, MANY, REPEATS = 100, 2000, 21
EVERY_FRAME = {"scroll a page", "arrow key", "drag over a row"}
FRAME_RATIO, REFRESH_RATIO = 2, 6


def fill(ctx, count):
    """In four projects, and in families of a parent and three subtasks beside as many single ones."""
    rng, projects = random.Random(count), [Project(name=f"Project {n}") for n in range(4)]
    items = list(todos(count, ctx.today, rng))
    for n, todo in enumerate(items):
        place = {"parent": items[n - n % 8].id} if 0 < n % 8 < 4 else {"project": rng.choice(projects).id}
        items[n] = replace(todo, **place)
    ctx.store.commit(map(Put, [Settings(welcomed=True, notify_minutes=None), *projects, *items]), None)
    run_daily(ctx)


def measure(count, folder):
    home, clock = Home(folder), SetClock()
    ctx = main.build_context(home, clock)
    fill(ctx, count)
    ctx.store.close()
    application = Application(lambda: main.build_context(home, clock), clock, home.root)
    application.window.resize(1400, 900)
    application.show()
    run_until(lambda: application.presence and application.workers.idle)
    control, session = application.controller.tasks, application.controller.session
    view, times = control.view, {}
    control.open("all")
    assert sum(bool(row.todo) for row in view.rows) == count

    def timed(name, step, values):
        samples = []
        for _, value in zip(range(REPEATS), cycle(values), strict=False):
            began = time.thread_time()
            step(value)
            view.viewport().grab()  # the window would put a repaint off to its next turn
            samples.append(1000 * (time.thread_time() - began))
        times[name] = statistics.median(samples)

    def refresh(listed):
        session.lists = replace(session.lists, listed=listed)
        control.fill()

    bar, listed = view.verticalScrollBar(), session.lists.listed
    orders = [dict(reversed(listed.items())), listed]
    timed("scroll a page", bar.setValue, range(0, bar.maximum(), bar.pageStep()))
    view.select_first()
    timed("arrow key", lambda key: QTest.keyClick(view, key), [Qt.Key.Key_Down])
    QTest.mousePress(view.viewport(), Qt.MouseButton.LeftButton, pos=view.visualRect(view.currentIndex()).center())
    timed("drag over a row", lambda y: QTest.mouseMove(view.viewport(), QPoint(150, y)), range(60, 400, 17))
    QTest.keyClick(view, Qt.Key.Key_Escape)
    QTest.mouseRelease(view.viewport(), Qt.MouseButton.LeftButton)
    timed("refresh, nothing moved", refresh, [listed])
    timed("refresh, all moved", refresh, orders)
    view.selectAll()
    timed("the same, all selected", refresh, orders)
    assert len(view.chosen) == count
    view.clearSelection()
    timed("a key in the filter", control.pane.filter.setText, ["r", "re", "rep", "re"])
    application.close()
    return times


if __name__ == "__main__":
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ["DBUS_SESSION_BUS_ADDRESS"] = "disabled:"  # no notifications on the real desktop
    qt = QApplication([])
    with tempfile.TemporaryDirectory() as scratch:
        few, many = (measure(count, Path(scratch) / str(count)) for count in (FEW, MANY))
    for name in few:
        print(f"{name:24} {few[name]:5.1f} ms, with {MANY} {many[name]:5.1f} ms: {many[name] / few[name]:.1f} times")
    sys.exit(any(many[name] / few[name] > (FRAME_RATIO if name in EVERY_FRAME else REFRESH_RATIO) for name in few))
