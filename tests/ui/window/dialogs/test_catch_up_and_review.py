import datetime as dt

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QLabel, QPushButton

from core.assistant.views.progress import leftovers
from core.domain.block import Block
from core.domain.item import Item
from core.domain.project import Project
from core.domain.state import Put
from core.domain.time import Span, minute_at
from tests.support.dialogs import Key, press
from tests.support.window import click, find, texts
from ui.window.dialogs.catch_up import ROWS_AT_ONCE, CatchUpDialog
from ui.window.dialogs.review import ReviewDialog
from ui.window.theme import colour


def block_of(ctx, item, day, status="planned"):
    start = minute_at(dt.date(2027, 3, day), dt.time(10), ctx.zone)
    key, span = f"{item.id}-{day}", Span(start, start + 60)
    return Block(id=key, item=item.id, task=key, title=item.title, kind=item.kind, span=span, status=status)


@pytest.fixture
def catch_up(opened, worker, ctx):
    def show(count):
        due = [ctx.today + dt.timedelta(n + 2) for n in range(count)]
        todos = [Item(id=f"t{n}", title=f"ToDo {n}", min_minutes=60, due=day) for n, day in enumerate(due)]
        ctx.store.commit([Put(record) for todo in todos for record in (todo, block_of(ctx, todo, 5))], "Arrange")
        return opened(CatchUpDialog(worker, leftovers(ctx, ctx.store.load()), None))

    return show


def test_each_answer(catch_up, wait, ctx):
    dialog = catch_up(5)
    for number, answer in enumerate(["Done", "Today", "Later", "Drop"]):
        click(dialog, f"ToDo {number}: {answer}")
    click(dialog, "Continue")
    wait()
    ((_, edits),) = dialog.heard
    state = ctx.store.load().after(edits)
    assert (state.items["t0"].done, state.items["t1"].date) == (ctx.today, ctx.today)
    assert state.items["t2"].earliest == dt.date(2027, 3, 9) and "t3" not in state.items
    assert [one.item.id for one in leftovers(ctx, state)] == ["t4"]


def test_after_a_week_away_each_has_its_row_and_nothing_is_dropped_in_bulk(catch_up, wait, ctx):
    dialog = catch_up(ROWS_AT_ONCE + 2)
    assert sum(one.text() == "Drop" for one in dialog.findChildren(QPushButton)) == ROWS_AT_ONCE
    click(dialog, "ToDo 30: Drop")
    click(dialog, "All that are still open: Later")
    click(dialog, "Show 2 more")
    wait()
    assert find(dialog, "ToDo 40: Later").isChecked()
    click(dialog, "ToDo 41: Today")
    assert "1 today · 40 later · 1 drop" in texts(dialog)
    click(dialog, "Continue")
    wait()
    state = ctx.state.after(dialog.heard[0][1])
    assert not leftovers(ctx, state) and ctx.state.items.keys() - state.items.keys() == {"t30"}
    assert state.items["t41"].date == ctx.today


def test_what_keeps_being_put_off_is_offered_someday(opened, worker, wait, ctx):
    loft, tax = Item(title="Loft", date=dt.date(2027, 3, 5)), Item(title="Tax", due=dt.date(2027, 3, 20))
    past = [block_of(ctx, one, day, "missed" if day < 5 else "planned") for one in (loft, tax) for day in (2, 3, 5)]
    ctx.store.commit(map(Put, [loft, tax, *past]), "Arrange")
    dialog = opened(CatchUpDialog(worker, leftovers(ctx, ctx.state), None))
    stories = [one.text() for one in dialog.findChildren(QLabel) if "put off 3 times" in one.text()]
    assert [story.endswith("Someday?") for story in stories] == [False, True]
    click(dialog, "Loft: Someday")
    click(dialog, "Continue")
    wait()
    shelved = ctx.state.after(dialog.heard[0][1]).items[loft.id]
    assert (shelved.someday, shelved.date) == (True, None)


def test_by_keyboard_alone(catch_up, wait, ctx):
    dialog = catch_up(2)
    press(Key.Key_Space, Key.Key_Tab, Key.Key_Right, Key.Key_Space, Key.Key_Return)
    wait()
    items = ctx.store.load().after(dialog.heard[0][1]).items
    assert (items["t0"].done, items["t1"].date) == (ctx.today, ctx.today)


def test_not_now_changes_nothing(catch_up, wait):
    dialog = catch_up(1)
    click(dialog, "ToDo 0: Drop")
    click(dialog, "Not now")
    wait()
    assert dialog.heard == []


def has_done_bars(chart):
    image = chart.grab().toImage()
    return any(image.pixelColor(x, image.height() - 40) == colour("accent") for x in range(image.width()))


def test_the_review_counts_paints_and_turns(opened, worker, ctx, wait):
    gym = Item(title="ジム", kind="habit", times_per_week=3, created=dt.date(2027, 1, 1))
    blocks = [block_of(ctx, gym, 1, "done"), block_of(ctx, gym, 3, "missed"), block_of(ctx, gym, 10)]
    ctx.store.commit(map(Put, [gym, *blocks]), "Arrange")
    dialog = opened(ReviewDialog(worker, ctx.today, None))
    chart = find(dialog, "Planned against done")
    assert find(dialog, "ジム: 0 of 3") and not has_done_bars(chart)
    press(Key.Key_Left)
    wait()
    assert "1–7 March" in texts(dialog) and has_done_bars(chart)
    assert all(find(dialog, name) for name in ("ジム: 1 of 3", "Planned: 2 h", "Done: 1 h", "Kept so far: 50%"))
    assert chart.accessibleDescription().startswith("Monday 1 March: 1 h done of 1 h planned")
    click(dialog, "This week")
    click(dialog, "Next week")
    wait()
    assert "15–21 March" in texts(dialog)


def test_the_review_begins_on_the_locales_first_weekday(opened, worker, ctx):
    QLocale.setDefault(QLocale("en_US"))
    assert "March 7–13" in texts(opened(ReviewDialog(worker, ctx.today, None)))


def test_the_review_shows_projects_what_was_finished_and_what_slipped_and_spares_lunch(opened, worker, ctx, wait):
    launch, lunch = Project(name="Launch"), Item(title="Lunch", kind="habit", created=dt.date(2027, 1, 1))
    brief = Item(title="Brief", project=launch.id, done=dt.date(2027, 3, 2))
    demo = Item(title="Demo", project=launch.id, due=dt.date(2027, 3, 4))
    sync = Item(title="Sync", kind="event", date=dt.date(2027, 3, 5), start=dt.time(14), end=dt.time(15, 30))
    blocks = [block_of(ctx, brief, 2, "done"), block_of(ctx, demo, 3), *(block_of(ctx, lunch, n) for n in (1, 4, 5))]
    ctx.store.commit(map(Put, [launch, lunch, brief, demo, sync, *blocks]), "Arrange")
    dialog = opened(ReviewDialog(worker, ctx.today, None))
    click(dialog, "Previous week")
    wait()
    assert find(dialog, "Hours by project").accessibleDescription() == "Meetings: 1 h 30 min\nLaunch: 1 h"
    figures = ("Kept so far: 50%", "In meetings: 1 h 30 min", "ToDos finished: 1", "Slipped: 1")
    assert all(find(dialog, name) for name in figures)
    assert "Brief" in texts(dialog) and "Was due Thu 4 Mar · Left undone on 1 day" in texts(dialog)
    assert "Lunch" not in texts(dialog)
