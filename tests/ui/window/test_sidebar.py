from PySide6.QtCore import QPoint
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from core.assistant.daily.run import run_daily
from tests.support.window import item, stored, texts


def go_on(me, ctx, moment):
    ctx.clock.set(moment)
    me.controller.tick()
    me.wait()


def tick(me, title):
    me.click_at(me.window.sidebar.lists.viewport(), me.row_box(title).topLeft() + QPoint(16, 12))


def test_the_now_card_starts_extends_and_finishes(planned, ctx):
    me = planned("write report 1 h today")
    card = me.window.sidebar.now
    me.drag_tile(me.tiles("write report")[0], "2027-03-08T14:00")
    go_on(me, ctx, "2027-03-08T13:50")
    assert {"NEXT", "in 10 min", "write report"} <= set(texts(card).splitlines())
    me.click("Start", card)
    assert stored(ctx, "write report") == ["Mon 13:50-14:50"]
    me.click("+15", card)
    go_on(me, ctx, "2027-03-08T15:00")
    assert "5 min left" in texts(card)
    me.click("Done", card)
    assert stored(ctx, "write report") == ["Mon 13:50-15:00"]
    assert item(ctx, "write report").done
    assert "Nothing more today" in texts(card)


def test_a_block_that_runs_over_stays_on_the_card_and_pushes_the_next(planned, ctx):
    me = planned("write report 1 h today", "review budget 30 min today")
    card = me.window.sidebar.now
    me.drag_tile(me.tiles("review budget")[0], "2027-03-08T15:00")
    me.grid.setFocus()
    me.press("P")
    me.drag_tile(me.tiles("write report")[0], "2027-03-08T14:00")
    go_on(me, ctx, "2027-03-08T14:00")
    me.click("Start", card)
    assert stored(ctx, "review budget") == ["Mon 15:00-15:30"]
    go_on(me, ctx, "2027-03-08T15:05")
    assert {"write report", "5 min over"} <= set(texts(card).splitlines())
    me.click("+15", card)
    assert stored(ctx, "write report") == ["Mon 14:00-15:20"]
    assert stored(ctx, "review budget")[0] >= "Mon 15:20"


def test_skip_and_running_late(planned, ctx):
    me = planned("lunch every day")
    start = stored(ctx, "lunch")[0][4:9]
    go_on(me, ctx, f"2027-03-08T{start}")
    me.click("Running late")
    me.choose("Running 15 min late")
    assert stored(ctx, "lunch")[0][4:9] > start
    me.click("Skip", me.window.sidebar.now)
    assert stored(ctx, "lunch")[0].startswith("Tue")


def test_a_tick_on_a_habit_counts_towards_its_week_and_can_be_taken_back(planned, ctx):
    me = planned("lunch every day")
    go_on(me, ctx, "2027-03-08T15:00")
    mark = me.box(me.tiles("lunch")[0]).topLeft() + QPoint(11, 10)
    me.click_at(me.grid, mark)
    assert me.row("lunch").aside == "1 of 7"
    me.click_at(me.grid, mark)
    assert me.row("lunch").aside == "0 of 7"


def test_an_assumed_length_is_shown_as_such_and_corrected_in_one_click(planned, ctx):
    me = planned("buy groceries")
    me.open_list("All ToDos")
    assert me.todo("buy groceries").startswith("~")
    details = me.open(me.tiles("buy groceries")[0])
    assert "Assumed, not said" in texts(details)
    me.click("90 min", details)
    assert me.todo("buy groceries").startswith("1 h 30 min, ")
    assert me.tiles("buy groceries")[0].span.minutes == 90


def test_the_context_menu_skips_a_block(planned, ctx):
    me = planned("lunch every day")
    point = me.box(me.tiles("lunch")[1]).center()
    QApplication.sendEvent(
        me.grid, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, me.grid.mapToGlobal(point))
    )
    me.choose("Skip")
    assert [time[:3] for time in stored(ctx, "lunch")[:2]] == ["Mon", "Wed"]


def test_a_calendar_shows_its_trouble_and_can_stop_blocking_time(planned, ctx, work_calendar):
    me = planned()
    tick(me, "Work")
    assert not me.tiles("Review")[0].busy
    work_calendar.write_text("<html>Log in</html>")
    me.press("F5")
    assert "last good copy" in me.window.banner.text()
    assert me.row("Work").detail == "Could not be read"
    assert me.tiles("Review")


def test_the_morning_catch_up_opens_once_and_settles_old_blocks(planned, ctx):
    me = planned("write report 1 h today")
    go_on(me, ctx, "2027-03-17T07:00")
    assert me.window.days[0].day == 15
    me.click("Not now", me.dialog())
    me.focus(me.window)
    assert not QApplication.activeModalWidget()
    me.click("Catch up on 1 ToDo")
    dialog = me.dialog()
    me.click("Done", dialog)
    me.click("Continue", dialog)
    assert item(ctx, "write report").done
    assert me.window.sidebar.catch_up.isHidden()


def test_a_todo_that_was_planned_again_and_again_is_done_once(planned, ctx):
    me = planned("call the bank 30 min")
    for day in ("09", "10"):
        ctx.clock.set(f"2027-03-{day}T06:00")
        run_daily(ctx)
    go_on(me, ctx, "2027-03-11T06:00")
    dialog = me.dialog()
    assert "30 min · put off 3 times" in texts(dialog)
    me.click("Done", dialog)
    me.click("Continue", dialog)
    blocks = sorted(ctx.store.load().blocks.values(), key=lambda block: block.span)
    assert [block.status for block in blocks] == ["missed", "missed", "done"]
