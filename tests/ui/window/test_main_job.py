from itertools import pairwise

from PySide6.QtCore import Qt

from core.assistant.calendars.agenda import events
from core.domain.time import ONE_DAY
from tests.support.other_app import own_times, planned_times
from tests.support.window import find, item, stored, texts, written
from ui.window.trip.dialog import TripDialog


def test_import_add_plan_apply_undo_and_export(start, ctx, home, work_calendar, tmp_path):
    me = start()
    me.press("Ctrl+O")
    me.name_file(work_calendar)
    assert me.window.toast.text == "Imported 4 events from Work"
    assert len(me.tiles("Stand-up")) == 5

    me.enter("lunch every day", "dinner every day", "write report 45 min today", "nap today for 20 min after lunch")
    me.click("Re-plan")
    assert {tile.change for tile in me.tiles("lunch")} == {"new"}
    assert written(home) == {}

    me.click("Apply")
    state = ctx.store.load()
    assert written(home) == planned_times(ctx)
    assert len(written(home)) == 16
    assert all("11:30" <= time[4:9] <= "14:00" for time in stored(ctx, "lunch"))
    assert all("17:30" <= time[4:9] <= "20:30" for time in stored(ctx, "dinner"))
    assert stored(ctx, "nap")[0][4:9] >= stored(ctx, "lunch")[0][-5:]
    meetings = [one.span(ctx.zone) for one in events(ctx, state, ctx.today, ctx.today + 7 * ONE_DAY) if one.busy]
    spans = sorted(block.span for block in state.blocks.values())
    assert not any(one.overlaps(other) for one, other in pairwise(spans))
    assert not any(span.overlaps(meeting) for span in spans for meeting in meetings)

    me.press("Ctrl+Z")
    assert written(home) == {}
    assert not me.tiles("lunch")
    me.click("Redo")
    assert written(home) == planned_times(ctx) != {}

    me.press("Ctrl+E")
    me.name_file(tmp_path / "plan.ics")
    assert own_times((tmp_path / "plan.ics").read_bytes()) == written(home)
    assert me.window.toast.text == "Exported 16 entries to plan.ics"


def test_a_new_user_is_welcomed_and_gets_a_planned_day(start, ctx):
    me = start(new_user=True)
    me.click("Plan my day", me.dialog())
    assert "Where should the plan go?" in texts(me.dialog())
    me.click("Keep it in Dayloom", me.dialog())
    me.until(lambda: me.grid.placed)
    assert ctx.store.load().settings.welcomed
    assert {one.tile.key for one in me.grid.placed} <= set(ctx.store.load().blocks)


def test_an_empty_calendar_says_what_to_do_and_offers_the_sample(start):
    me = start()
    assert "Bring in your meetings" in texts(me.window)
    me.click("Try the sample week")
    assert me.tiles("Lunch")
    assert "Bring in your meetings" not in texts(me.window)


def test_a_dropped_file_is_imported_and_a_bad_one_is_refused_in_place(start, ctx, work_calendar, tmp_path):
    me = start()
    (tmp_path / "notes.ics").write_text("no calendar")
    me.drop(tmp_path / "notes.ics")
    assert "notes.ics" in me.window.banner.text()
    assert not ctx.store.load().sources

    me.drop(work_calendar)
    assert me.window.banner.isHidden()
    assert me.row("Work").detail == "Read just now"
    me.click("Undo", me.window.toast)
    assert not me.tiles("Stand-up")


def test_a_dropped_csv_is_a_task_list_or_a_shortlist_by_its_header(start, ctx, tmp_path):
    me = start()
    (tmp_path / "Garden.csv").write_text("TYPE,CONTENT,DATE\ntask,Buy screws,\ntask,Mow,every saturday")
    (tmp_path / "Prague.csv").write_text("Kind,Name,Price\nhotel,Lipa,80")
    me.drop(tmp_path / "Garden.csv")
    assert me.window.toast.text == "Imported 1 ToDo and 1 habit from Garden"
    assert not me.window.findChildren(TripDialog)
    me.drop(tmp_path / "Prague.csv")
    assert (len(me.window.findChildren(TripDialog)), len(ctx.state.sources)) == (1, 1)


def test_discard_keeps_what_was_added(start, ctx):
    me = start()
    me.enter("call the bank")
    me.click("Discard")
    assert item(ctx, "call the bank")
    assert not me.tiles("call the bank")
    me.open_list("All ToDos")
    assert me.todo("call the bank").endswith(", Not planned yet")
    me.click("Review suggested changes")
    me.press("Ctrl+Return")
    assert len(stored(ctx, "call the bank")) == 1


def test_the_editor_changes_an_item_and_its_blocks_in_one_step(planned, ctx):
    me = planned("write report 1 h")
    me.click_at(me.grid, me.box(me.tiles("write report")[0]).center(), double=True)
    find(me.dialog(), "Title").setFocus()
    me.press("Ctrl+A")
    me.type("write summary")
    me.press("Return")
    me.focus(me.window)
    assert me.tiles("write summary")
    me.press("Ctrl+Z")
    assert me.tiles("write report")
    assert item(ctx, "write report")


def test_every_dialog_opens_from_the_menu(planned):
    me = planned("lunch every day")
    for entry in (
        "New ToDo…",
        "New habit…",
        "New event…",
        "Week in review…",
        "Plan a trip…",
        "Add a calendar…",
        "Settings…",
        "Keyboard shortcuts",
    ):
        me.click("Menu")
        me.choose(entry)
        dialog = me.dialog()
        assert dialog.windowTitle(), entry
        me.qtbot.keyClick(dialog, Qt.Key.Key_Escape)
        me.focus(me.window)
    assert me.window.banner.isHidden()
