import datetime as dt

from PySide6.QtCore import QPoint

from core.domain.rule import Pin
from core.domain.time import Span
from tests.support.other_app import planned_times
from tests.support.window import LEFT, item, minute_of, stored, texts, written


def test_a_dragged_block_is_pinned_the_rest_reflows_and_one_undo_covers_both(planned, ctx, home):
    me = planned("lunch every day", "write report 1 h")
    before, lunch = ctx.store.load().blocks, stored(ctx, "lunch")[2]
    me.drag_tile(me.tiles("write report")[0], f"2027-03-10T{lunch[4:9]}")
    assert stored(ctx, "write report")[0].startswith(lunch[:9])
    assert me.tiles("write report")[0].pinned
    assert stored(ctx, "lunch")[2] != lunch
    assert written(home) == planned_times(ctx)

    me.click("Details")
    assert "write report" in me.row("lunch", me.panels.changes.list).note
    me.press("Ctrl+Z")
    assert ctx.store.load().blocks == before
    assert written(home) == planned_times(ctx)
    me.press("Ctrl+Shift+Z")
    assert stored(ctx, "write report")[0].startswith(lunch[:9])


def test_allowed_times_are_shaded_and_escape_abandons_the_drag(planned, ctx):
    me = planned("write report 1 h by Tuesday")
    before = ctx.store.load()
    me.drag_tile(me.tiles("write report")[0], "2027-03-09T14:00", release=False)

    def shaded(moment):
        return any(span.contains(Span(minute_of(moment), minute_of(moment) + 60)) for span in me.grid.allowed)

    assert [shaded(f"2027-03-{time}") for time in ("09T14:00", "09T10:00", "10T14:00")] == [True, False, False]
    me.press("Esc")
    me.qtbot.mouseRelease(me.grid, LEFT)
    me.wait()
    assert me.grid.draft is None
    assert ctx.store.load() == before


def test_either_edge_resizes(planned, ctx):
    me = planned("write report 1 h")
    me.drag_tile(me.tiles("write report")[0], "2027-03-10T14:00")
    box = me.box(me.tiles("write report")[0])
    me.drag(QPoint(box.center().x(), box.bottom() - 1), me.point("2027-03-10T15:30"))
    me.drag(QPoint(box.center().x(), box.top() + 1), me.point("2027-03-10T13:30"))
    assert stored(ctx, "write report") == ["Wed 13:30-15:30"]
    assert item(ctx, "write report").min_minutes == 120


def test_a_drag_on_empty_space_creates_an_event_or_a_todo(planned, ctx):
    me = planned()
    me.drag(me.point("2027-03-10T14:00"), me.point("2027-03-10T15:30"))
    me.press("Return")
    assert not ctx.store.load().items
    me.type("Coffee")
    me.press("Return")
    coffee = item(ctx, "Coffee")
    assert (coffee.kind, coffee.date.day, coffee.start, coffee.end) == ("event", 10, dt.time(14), dt.time(15, 30))

    me.drag(me.point("2027-03-11T16:50"), me.point("2027-03-11T16:00"))
    me.type("Taxes")
    me.click("Add ToDo")
    assert stored(ctx, "Taxes") == ["Thu 16:00-17:00"]


def test_a_todo_is_dragged_in_from_the_list(planned, ctx):
    me = planned("write report 1 h")
    me.open_list("All ToDos")
    rows = me.todos.viewport()
    target = rows.mapFromGlobal(me.grid.mapToGlobal(me.point("2027-03-11T15:00")))
    me.drag(me.todo_box("write report").center(), target, widget=rows)
    assert stored(ctx, "write report") == ["Thu 15:00-16:00"]


def test_own_events_move_but_imported_meetings_do_not(planned, ctx, home):
    me = planned("dentist Thursday 15:00-16:00")
    me.drag_tile(me.tiles("dentist")[0], "2027-03-12T11:00")
    assert (item(ctx, "dentist").date.day, item(ctx, "dentist").start) == (12, dt.time(11))
    assert written(home) == planned_times(ctx)

    before = ctx.store.load()
    me.drag_tile(me.tiles("Review")[0], "2027-03-10T14:00")
    assert ctx.store.load() == before
    assert "To change the event, use its calendar" in texts(me.open(me.tiles("Review")[0]))


def test_a_drag_into_the_past_is_refused_in_place(planned, ctx):
    ctx.clock.set("2027-03-08T12:00")
    me = planned("write report 1 h")
    before = stored(ctx, "write report")
    me.drag_tile(me.tiles("write report")[0], "2027-03-08T10:00")
    assert "cannot move into the past" in me.window.banner.text()
    assert stored(ctx, "write report") == before
    assert me.grid.draft is None


def test_a_dragged_ghost_stays_part_of_the_preview(start, ctx):
    me = start()
    me.enter("write report 1 h")
    me.drag_tile(me.tiles("write report")[0], "2027-03-10T14:00")
    assert not ctx.store.load().rules_of(Pin)
    me.click("Apply")
    assert stored(ctx, "write report") == ["Wed 14:00-15:00"]


def test_the_keyboard_moves_resizes_unpins_creates_and_finishes(planned, ctx):
    me = planned("write report 1 h")
    me.drag_tile(me.tiles("write report")[0], "2027-03-10T14:00")
    me.press("Up", "Down")
    assert me.grid.accessibleDescription().startswith("write report, Wed 10 Mar, 14:00–15:00")
    me.press("Alt+Right", "Alt+Down", "Shift+Down")
    assert me.grid.allowed
    assert stored(ctx, "write report") == ["Wed 14:00-15:00"]
    me.press("Return")
    assert stored(ctx, "write report") == ["Thu 14:15-15:30"]
    me.press("P")
    assert not ctx.store.load().rules_of(Pin)

    me.press("N")
    me.type("Coffee")
    me.press("Return")
    assert f"{item(ctx, 'Coffee').start:%H:%M}" == stored(ctx, "write report")[0][-5:]
    me.press("Space")
    assert item(ctx, "write report").done


def test_all_day_events_and_deadlines_are_dragged_to_other_days(planned, ctx):
    me = planned("holiday on Wednesday all day", "write report 1 h by Tuesday")
    header = me.window.calendar.header

    def drag(thing, days):
        grip = header.box_of(thing).center().toPoint()
        me.drag(grip, grip + QPoint(round(days * me.grid.column_box(0).width()), 0), widget=header)

    drag(next(tile for tile in me.session.overview.tiles if tile.title == "holiday"), 3)
    assert (item(ctx, "holiday").date, item(ctx, "holiday").start) == (dt.date(2027, 3, 13), None)
    drag(item(ctx, "write report"), 1)
    assert item(ctx, "write report").due == dt.date(2027, 3, 10)
    header.setFocus()
    me.press("Alt+Left", "Alt+Left")
    assert item(ctx, "write report").due == dt.date(2027, 3, 8)
    me.press("Alt+Left")
    assert "cannot move into the past" in me.window.banner.text()
