import datetime as dt

import pytest
from shiboken6 import isValid

from core.domain.settings import Settings
from core.domain.time import day_of
from tests.support.dialogs import Key, choose, fill, press, said, tick
from tests.support.ics import vcalendar, vevent
from tests.support.window import click, find, texts
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.welcome import WelcomeDialog


@pytest.fixture
def welcome(opened, worker, ctx):
    return opened(WelcomeDialog(worker, ctx.store.load(), None))


def planned_today(ctx):
    return {
        block.title for block in ctx.store.load().blocks.values() if day_of(block.span.start, ctx.zone) == ctx.today
    }


def test_enter_alone_gives_a_written_plan(welcome, wait, ctx, home):
    press(Key.Key_Return)
    wait()
    assert planned_today(ctx) == {"Lunch", "Dinner"} and any(home.calendar.glob("*.ics"))
    assert ctx.store.load().settings == Settings(welcomed=True)
    assert len(welcome.heard) == 1 and not isValid(welcome)


def test_hours_a_calendar_habits_and_a_todo(welcome, wait, ctx, tmp_path):
    (tmp_path / "Work.ics").write_text(vcalendar(vevent()), newline="")
    click(welcome, "Friday")
    fill(welcome, "Work until", "16")
    click(welcome, "Add a calendar…")
    inner = welcome.findChild(AddCalendarDialog)
    click(inner, "From: File or folder")
    fill(inner, "Path", str(tmp_path / "Work.ics"), Key.Key_Return)
    wait()
    assert "Added Work, with 1 event." in texts(welcome)
    for habit in ("Dinner", "Answer email"):
        click(welcome, habit)
    fill(welcome, "First ToDo", "report 2 h today", Key.Key_Return)
    wait()
    assert {title.lower() for title in planned_today(ctx)} == {"lunch", "answer email", "report"}
    ctx.store.undo()
    state = ctx.store.load()
    assert not state.items and state.settings.welcomed
    assert [shift.end for shift in state.settings.hours["work"]] == [dt.time(16)] * 4


def test_the_sample_week(welcome, wait, ctx):
    tick(welcome, "Or look around with a sample week")
    click(welcome, "Plan my day")
    wait()
    assert {"Breakfast", "Lunch"} <= planned_today(ctx) and ctx.store.load().settings.welcomed


@pytest.mark.parametrize("leave", [lambda d: click(d, "Skip"), lambda _: press(Key.Key_Escape), WelcomeDialog.close])
def test_skipping_is_remembered_and_is_no_undo_step(welcome, wait, ctx, leave):
    leave(welcome)
    wait()
    state = ctx.store.load()
    assert (state.settings, state.items, ctx.store.undo_labels()) == (Settings(welcomed=True), {}, (None, None))
    assert welcome.heard and not isValid(welcome)


def test_a_bad_time_stores_nothing(welcome, wait, ctx):
    fill(welcome, "Work from", "early", Key.Key_Return)
    wait()
    assert "not a time of day" in said(welcome) and ctx.store.load().settings == Settings()


def test_without_a_job_there_are_no_work_hours_to_give(welcome, wait, ctx):
    choose(welcome, "Your job", "No job")
    assert not find(welcome, "Work until").isEnabled()
    click(welcome, "Plan my day")
    wait()
    assert ctx.store.load().settings.job == "none"
