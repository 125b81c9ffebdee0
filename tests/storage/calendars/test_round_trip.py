"""Publishing and outside edits, through the vdir and through a real CalDAV server."""

import datetime as dt
import shutil
from dataclasses import replace

import pytest

from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from core.assistant.undo import undo
from core.domain.item import Item
from core.domain.rule import Pin, Skip
from core.domain.state import Put, Remove
from core.domain.time import Span, to_minute
from tests.support.other_app import FOREIGN, TUESDAY, FolderApp, at, planned_times, store_blocks, unmarked

DINNER = Item(
    id="e", kind="event", title="Dinner", date=TUESDAY, start=dt.time(19), end=dt.time(21), zone="Europe/Berlin"
)


@pytest.fixture(autouse=True)
def published(ctx, app):
    store_blocks(ctx, 3)
    ctx.store.commit([Put(DINNER)], "Add")
    assert publish(ctx) == []


def change_block(ctx, key, **changes):
    ctx.store.commit([Put(replace(ctx.store.load().blocks[key], **changes))], "Change")


def span(start, end):
    return Span(to_minute(start), to_minute(end))


def test_the_calendar_follows_the_plan_and_spares_other_entries(ctx, app):
    app.put("dentist.ics", FOREIGN)
    foreign = app.get("dentist.ics")
    change_block(ctx, "t0-1", span=span(at(15), at(16)))
    ctx.store.commit([Remove(ctx.store.load().blocks["t1-1"])], "Drop")
    assert publish(ctx) == take_outside_edits(ctx) == []
    assert app.times() == {"t0-1": (at(15), at(16)), "t2-1": (at(11), at(12)), "e": (at(19), at(21))}
    assert app.get("dentist.ics") == foreign


def test_a_moved_block_is_pinned_and_undo_puts_it_back(ctx, app, home):
    before = app.get("dayloom-t0-1.ics")
    app.move("t0-1", at(15))
    assert "pinned at Tue 9 Mar 15:00–16:00" in take_outside_edits(ctx)[0]
    assert ctx.store.load().rules_of(Pin) == [Pin(id="t0-1", item="t0", task="t0", span=span(at(15), at(16)))]
    assert app.times() == FolderApp(home.calendar).times() == planned_times(ctx)
    assert take_outside_edits(ctx) == []

    assert undo(ctx).warnings == take_outside_edits(ctx) == []
    assert not ctx.store.load().rules
    assert unmarked(app.get("dayloom-t0-1.ics")) == unmarked(before)


def test_a_deleted_block_is_skipped_and_undo_puts_it_back(ctx, app):
    before = app.times()
    app.delete("t1-1")
    assert "skipped" in take_outside_edits(ctx)[0]
    assert [(skip.item, skip.day) for skip in ctx.store.load().rules_of(Skip)] == [("t1", TUESDAY)]
    assert "t1-1" not in planned_times(ctx)
    undo(ctx)
    assert app.times() == before


def test_publishing_waits_for_edits_that_are_not_yet_taken_in(ctx, app):
    app.move("t0-1", at(15))
    app.delete("t1-1")
    for key in ("t0-1", "t1-1", "t2-1"):
        change_block(ctx, key, span=span(at(7), at(8)))
    assert '"Task 0" and "Task 1"' in publish(ctx)[0]
    assert app.times() == {"t0-1": (at(15), at(16)), "t2-1": (at(7), at(8)), "e": (at(19), at(21))}
    assert len(take_outside_edits(ctx)) == 2
    assert planned_times(ctx)["t0-1"] == (at(15), at(16))
    assert app.times() == planned_times(ctx)


def test_an_own_event_takes_only_the_fields_that_were_edited(ctx, app):
    app.edit("e", dtstart=at(22), dtend=at(1, day=dt.date(2027, 3, 10)), location="Luigi's")
    ctx.store.commit([Put(replace(DINNER, title="Dinner with Mia"))], "Rename")
    take_outside_edits(ctx)
    event = ctx.store.load().items["e"]
    assert (event.title, event.place, event.start, event.end) == ("Dinner with Mia", "Luigi's", dt.time(22), dt.time(1))
    assert app.times() == planned_times(ctx)
    app.delete("e")
    take_outside_edits(ctx)
    assert "e" not in ctx.store.load().items


def test_a_note_added_to_a_block_is_no_move_and_stays(ctx, app):
    app.edit("t0-1", description="Bring the figures", dtstart=at(9))
    assert take_outside_edits(ctx) == publish(ctx) == []
    assert not ctx.store.load().rules
    assert b"Bring the figures" in app.get("dayloom-t0-1.ics")


@pytest.mark.parametrize("whole", [True, False])
def test_a_calendar_that_vanished_or_turned_empty_is_rewritten(ctx, app, whole):
    before = app.times()
    if whole:
        app.remove_calendar()
    else:
        for key in before:
            app.delete(key)
    [message] = take_outside_edits(ctx)
    assert "writes it again" in message
    assert app.times() == planned_times(ctx) == before


def test_deleting_the_only_two_blocks_is_a_real_delete(ctx, app):
    ctx.store.commit([Remove(DINNER), Remove(ctx.store.load().blocks["t2-1"])], "Drop")
    publish(ctx)
    app.delete("t0-1")
    app.delete("t1-1")
    take_outside_edits(ctx)
    assert len(ctx.store.load().rules_of(Skip)) == 2
    assert app.times() == {}


def test_a_database_from_a_backup_takes_no_block_for_edited_and_gets_later_events_back(ctx, app, home, tmp_path):
    before = app.times()
    ctx.store.close()
    shutil.copy(home.database, tmp_path / "old.db")
    change_block(ctx, "t0-1", span=span(at(15), at(16)))
    ctx.store.commit([Remove(ctx.store.load().blocks["t1-1"]), Put(replace(DINNER, id="later"))], "Change")
    publish(ctx)
    ctx.store.close()
    shutil.copy(tmp_path / "old.db", home.database)

    assert any("back among your events" in message for message in take_outside_edits(ctx))
    assert not ctx.store.load().rules
    assert app.times() == planned_times(ctx) == before | {"later": before["e"]}
    app.move("t2-1", at(16))
    assert "pinned" in take_outside_edits(ctx)[0]
