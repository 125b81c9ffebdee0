"""What others see of the plan."""

import datetime as dt
from dataclasses import replace

from core.assistant.calendars.entries import wanted_entries
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.sources import import_source, refresh_sources
from core.assistant.settings.general import change_privacy
from core.domain.item import Item
from core.domain.settings import Privacy
from core.domain.state import Put
from tests.support.other_app import TUESDAY, at, meetings, store_blocks


def due_on(ctx, day):
    store_blocks(ctx, 1)
    ctx.store.commit([Put(replace(ctx.state.items["t0"], due=day, hours="work"))], "Due")


def test_a_block_turns_busy_when_a_meeting_takes_the_room_before_its_deadline(ctx, folder, tmp_path):
    (work := tmp_path / "work.ics").write_bytes(meetings(("a", at(10), at(11))))
    import_source(ctx, str(work))
    due_on(ctx, TUESDAY)
    change_privacy(ctx, "folder", Privacy(free_until_needed=True))
    assert b"TRANSP:TRANSPARENT" in folder.get("dayloom-t0-1.ics") and wanted_entries(ctx, "feed")["t0-1"].busy
    work.write_bytes(meetings(("a", at(10), at(17)), ("b", at(6), at(7))))
    assert refresh_sources(ctx).changed
    assert b"TRANSP:OPAQUE" in folder.get("dayloom-t0-1.ics")


def test_an_edit_of_an_entry_that_says_busy_keeps_the_hidden_texts(ctx, folder):
    event = Item(id="e", kind="event", title="Therapy", place="Clinic", date=TUESDAY, start=dt.time(19))
    ctx.store.commit([Put(event)], "Add")
    change_privacy(ctx, "folder", Privacy(busy_only=True))
    folder.edit("e", summary="Busy!", dtstart=at(20), dtend=at(21))
    take_outside_edits(ctx)
    event = ctx.state.items["e"]
    assert (event.title, event.place, event.start) == ("Therapy", "Clinic", dt.time(20))
    assert b"Therapy" not in folder.get("dayloom-e.ics")


def test_an_export_shows_what_the_feed_does(cli, ctx, tmp_path):
    store_blocks(ctx, 1)
    assert 'Only "Busy" shows in: feed' in cli("target", "privacy", "feed", "--titles", "hide").out
    assert cli("export", tmp_path / "plan.ics").code == 0
    text = (tmp_path / "plan.ics").read_text()
    assert "SUMMARY:Busy" in text and "Task" not in text
