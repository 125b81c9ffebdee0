import datetime as dt
import sys
from dataclasses import replace

import pytest
from shiboken6 import isValid

from core.domain.item import Item
from core.domain.rule import Buffer, KeepFree
from core.domain.sense import Memory
from core.domain.settings import Settings, Shift
from core.domain.state import Put
from tests.support.dialogs import Key, choose, fill, pick_path, press, said, tick
from tests.support.window import click, find, texts


def stored(ctx):
    return ctx.store.load().settings


def shifts(ctx, name, day):
    return [(s.start.hour, s.end.hour) for s in stored(ctx).hours[name] if s.weekday == day]


def test_looking_at_every_page_stores_nothing(settings, wait, ctx):
    odd = Settings(refresh_minutes=7, notify_minutes=3, reminder_minutes=90, travel_minutes={"a": {"b": 0}})
    ctx.store.commit([Put(odd)], None)
    revision, dialog = ctx.store.load().revision, settings(None)
    for _ in range(10):
        press(Key.Key_Down)
        wait()
        assert said(dialog) == ""
    assert "Backups" in texts(dialog)
    click(dialog, "Done")
    wait()
    assert not isValid(dialog)
    assert (ctx.store.load().revision, dialog.heard) == (revision, [])


def test_only_the_changed_fields_go_over_the_current_settings(settings, wait, ctx):
    dialog = settings("planning")
    ctx.store.commit([Put(Settings(horizon_days=30, daily_time=dt.time(5)))], "Elsewhere")
    for name, text in {"Gap between items": "5", "Buffer after meetings": "10", "Focus work a day": "4h"}.items():
        fill(dialog, name, text)
    choose(dialog, "Engine", "Solver alone")
    wait()
    wanted = Settings(gap_minutes=5, buffer_after=10, focus_cap_minutes=240, engine="symplan")
    assert stored(ctx) == replace(wanted, horizon_days=30, daily_time=dt.time(5))
    assert find(dialog, "Days planned ahead").text() == "30"
    assert dialog.heard


def test_closing_stores_what_is_still_being_typed(settings, wait, ctx):
    dialog = settings("planning")
    fill(dialog, "Gap between items", "15", then=None)
    dialog.close()
    wait()
    assert not isValid(dialog)
    assert (stored(ctx).gap_minutes, len(dialog.heard)) == (15, 1)


def test_a_failure_while_closing_brings_the_dialog_back(settings, wait, ctx):
    dialog = settings("planning")
    fill(dialog, "Gap between items", "25 h", then=Key.Key_Escape)
    wait()
    assert dialog.isVisible() and "0 minutes to 24 hours" in said(dialog)
    assert stored(ctx) == Settings()


def test_an_unreadable_field_holds_up_no_other(settings, wait, ctx):
    dialog = settings("planning")
    fill(dialog, "Days planned ahead", "999")
    fill(dialog, "Gap between items", "5")
    wait()
    click(dialog, "Done")
    assert dialog.isVisible() and "1 to 182" in said(dialog)
    assert stored(ctx) == Settings(gap_minutes=5)


def test_an_engine_that_needs_a_model_is_refused_without_one(settings, wait):
    dialog = settings("planning")
    choose(dialog, "Engine", "My model writes the plan")
    wait()
    assert "needs a language model" in said(dialog)
    assert find(dialog, "Engine").currentText().startswith("Solver with common sense")


def test_shifts_can_be_changed_added_copied_and_removed(settings, wait, ctx):
    dialog = settings("hours")
    fill(dialog, "Monday shift 1 until", "12")
    click(dialog, "Add a shift on Monday")
    fill(dialog, "Monday shift 2 from", "10 pm")
    fill(dialog, "Monday shift 2 until", "2")
    click(dialog, "Remove Friday shift 1")
    click(dialog, "Copy Monday to all days with hours")
    wait()
    assert shifts(ctx, "work", "MO") == shifts(ctx, "work", "TH") == [(9, 12), (22, 2)]
    assert shifts(ctx, "work", "FR") == shifts(ctx, "work", "SA") == []
    assert "+1" in texts(dialog)
    assert stored(ctx).hours["personal"] == Settings().hours["personal"]


def test_hours_of_ones_own(settings, wait, ctx):
    dialog = settings("hours")
    fill(dialog, "Name of new hours", "勉強", Key.Key_Return)
    wait()
    click(dialog, "Add a shift on Sunday")
    wait()
    assert Shift("SU", dt.time(9), dt.time(17)) in stored(ctx).hours["勉強"]
    ctx.store.commit([Put(Item(title="Kanji", hours="勉強"))], "Arrange")
    click(dialog, "Remove")
    wait()
    assert '"Kanji" still uses' in said(dialog)
    ctx.store.undo()
    click(dialog, "Remove")
    wait()
    assert stored(ctx) == Settings()
    choose(dialog, "Which hours", "Waking")
    assert find(dialog, "Sunday shift 1 until").text() == "23:00"


def test_days_off_are_added_and_any_rule_is_removed(settings, wait, ctx):
    buffer = Buffer(title="<b>x</b>", before=10, after=0)
    ctx.store.commit([Put(buffer)], "Arrange")
    dialog = settings("rules")
    fill(dialog, "First day off", "fri")
    fill(dialog, "Last day off", "wed", Key.Key_Return)
    wait()
    assert "before the first" in said(dialog)
    fill(dialog, "Last day off", "16 March", Key.Key_Return)
    wait()
    assert "No work from Fri 12 Mar to Tue 16 Mar" in texts(dialog)
    click(dialog, 'Remove Buffer around "<b>x</b>"')
    wait()
    assert [type(rule) for rule in ctx.store.load().rules.values()] == [KeepFree]
    click(dialog, "Undo")
    wait()
    assert buffer in ctx.store.load().rules.values()
    assert "10 min before" in texts(dialog)


def test_undo_in_place_takes_back_nothing_else(settings, wait, ctx):
    ctx.store.commit([Put(Buffer(title="Talk", before=10, after=0))], "Arrange")
    dialog = settings("rules")
    click(dialog, 'Remove Buffer around "Talk"')
    wait()
    ctx.store.commit([Put(Item(title="Added elsewhere"))], "Elsewhere")
    click(dialog, "Undo")
    wait()
    assert "Something else has changed" in said(dialog) and ctx.store.load().items


def test_travel_times(settings, wait, ctx):
    dialog = settings("places")
    for start, end in (("Home", "Office"), ("Home", "Gym"), ("Gym", "gym")):
        fill(dialog, "From place", start)
        fill(dialog, "To place", end)
        fill(dialog, "Travel time", "20", Key.Key_Return)
        wait()
    assert "two different places" in said(dialog)
    fill(dialog, "Home to Office", "35")
    click(dialog, "Remove Home to Gym")
    wait()
    assert stored(ctx).travel_minutes == {"Home": {"Office": 35}}


def test_the_daily_run(settings, wait, ctx):
    ctx.store.commit([Put(Item(title="Lunch", kind="habit"))], "Arrange")
    dialog = settings("daily")
    fill(dialog, "Time of the daily run", "5:30")
    for name, option in {
        "Check calendars": "Every hour",
        "If a meeting changes": "Show",
        "Notifications": "Off",
    }.items():
        choose(dialog, name, option)
    click(dialog, "Run now")
    wait()
    wanted = Settings(daily_time=dt.time(5, 30), refresh_minutes=60, on_calendar_change="offer", notify_minutes=None)
    assert stored(ctx) == wanted
    assert ctx.store.load().blocks and "Daily plan, today at 07:00" in texts(dialog)


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere, starting at login needs a command too")
def test_starting_with_the_system(settings, wait, ctx):
    dialog, timer = settings("daily"), "Plan even while Dayloom is closed, with the system's timer"
    tick(dialog, timer)
    wait()
    assert "did not take the job" in said(dialog) and not find(dialog, timer).isChecked()
    for wanted in (True, False):
        tick(dialog, "Start Dayloom when I log in")
        wait()
        assert ctx.system.installed("login") == wanted


def test_memory_is_shown_and_forgotten(settings, wait, ctx):
    known = [Memory(subject=f"Thing {n:02}", basis="took", day=ctx.today, minutes=5) for n in range(15)]
    ctx.store.commit(map(Put, known), "Arrange")
    dialog = settings("memory")
    click(dialog, "Show 5 more")
    wait()
    click(dialog, "Forget: Thing 14 took 5 min on Mon 8 Mar.")
    wait()
    click(dialog, "Forget everything")
    wait()
    assert set(ctx.store.load().memories.values()) == set(known[:-1])
    press(Key.Key_Return)
    wait()
    assert not ctx.store.load().memories and "Nothing yet" in texts(dialog)


def test_export_and_import(settings, wait, ctx, tmp_path):
    item = Item(title="Report")
    ctx.store.commit([Put(item)], "Arrange")
    dialog = settings("data")
    click(dialog, "Export…")
    pick_path(dialog, tmp_path / "mine")
    wait()
    ctx.store.undo()
    (tmp_path / "bad.json").write_text("[1]")
    for name, expected in (("bad.json", []), ("mine.json", [item])):
        click(dialog, "Import…")
        pick_path(dialog, tmp_path / name)
        wait()
        click(dialog, "Replace")
        wait()
        assert list(ctx.store.load().items.values()) == expected
        assert said(dialog).startswith("Restored") == bool(expected)


def test_a_backup_is_restored_only_after_a_yes(settings, wait, ctx):
    ctx.store.commit([Put(Item(title="Old"))], "Arrange")
    ctx.clock.set("2027-03-09T08:00")
    ctx.store.commit([Put(Item(title="New"))], "Arrange")
    dialog = settings("data")
    click(dialog, "Restore Tuesday 9 March at 08:00")
    wait()
    assert len(ctx.store.load().items) == 2
    click(dialog, "Replace")
    wait()
    assert [item.title for item in ctx.store.load().items.values()] == ["Old"] and dialog.heard


def test_a_backup_is_restored_over_a_database_that_was_damaged_meanwhile(settings, wait, ctx, home):
    ctx.store.commit([Put(Item(title="Old"))], "Arrange")
    ctx.store.commit([Put(Item(title="New"))], "Arrange")
    dialog = settings("data")
    ctx.store._db.execute("DROP TABLE history")
    click(dialog, "Restore Monday 8 March at 07:00")
    click(dialog, "Replace")
    wait()
    assert [item.title for item in ctx.state.items.values()] == ["Old"] and said(dialog).startswith("Restored")


def test_the_job_the_default_area_and_the_todos_a_day(settings, wait, ctx):
    dialog = settings("planning")
    fill(dialog, "ToDos a day", "3")
    choose(dialog, "Your job", "Shifts")
    choose(dialog, "When in doubt", "Personal")
    wait()
    assert stored(ctx) == Settings(job="shifts", default_area="personal", todos_a_day=3)


def test_a_country_and_its_region_are_chosen(settings, wait, ctx):
    dialog = settings("rules")
    for part, name, code in [("country", "Germany", "DE"), ("region", "Bayern", "DE-BY"), ("country", "Japan", "JP")]:
        choose(dialog, f"Public holidays: {part}", name)
        wait()
        assert stored(ctx).country == code
