"""What every kind of calendar that Dayloom writes must do."""

import datetime as dt
from dataclasses import replace
from typing import get_args

import pytest

from core.domain.entry import Entry, EntryChanged
from core.domain.source import Source, SourceKind
from core.ports import Found
from storage.calendars.backend import KINDS
from tests.support.doubles import BERLIN
from tests.support.other_app import FOREIGN, TUESDAY, at

GYM = Entry("gym", "event", "Gym", at(17).astimezone(dt.UTC), at(18).astimezone(dt.UTC))


def write(calendar, entry, etag=None):
    with calendar.writing():
        return calendar.write(entry, etag, "1-home")


@pytest.mark.parametrize(
    "entry",
    [
        GYM._replace(place="Hall 2", notes="Towel,\nwater"),
        GYM._replace(start=TUESDAY, end=dt.date(2027, 3, 12), busy=False),
        GYM._replace(title='a, b; c\\d "e"\nEND:VEVENT\nBEGIN:VEVENT\nUID:x <b>&amp; ' + "会議🙂" * 40),
    ],
)
def test_an_entry_reads_back_as_written(calendar, app, entry):
    etag = write(calendar, entry)
    assert calendar.etags() == {"gym": etag}
    assert calendar.read("gym", BERLIN) == Found(entry, writer="1-home")
    assert app.times() == {"gym": (entry.start, entry.end)}


def test_update_and_delete_with_the_current_etag(calendar, app):
    first = write(calendar, GYM)
    second = write(calendar, GYM._replace(end=at(19).astimezone(dt.UTC)), first)
    assert second != first
    assert app.times() == {"gym": (at(17), at(19))}
    calendar.delete("gym", second)
    assert calendar.etags() == {}


def test_a_stale_etag_neither_updates_nor_deletes(calendar, app):
    stale = write(calendar, GYM)
    app.move("gym", at(7))
    for attempt in (
        lambda: write(calendar, GYM, stale),
        lambda: write(calendar, GYM),
        lambda: calendar.delete("gym", stale),
    ):
        with pytest.raises(EntryChanged):
            attempt()
    assert app.times() == {"gym": (at(7), at(8))}


def test_an_update_does_not_bring_back_a_deleted_entry(calendar, app):
    stale = write(calendar, GYM)
    app.delete("gym")
    with pytest.raises(EntryChanged):
        write(calendar, GYM, stale)
    assert app.times() == {}


def test_other_peoples_entries_are_invisible(calendar, app):
    app.put("dentist.ics", FOREIGN)
    assert calendar.etags() == {}
    app.remove("dentist.ics")
    app.put("dayloom-gym.ics", FOREIGN)
    assert calendar.read("gym", BERLIN) is None


def test_a_calendar_that_is_gone_says_so_and_is_made_again(calendar, app):
    write(calendar, GYM)
    app.remove_calendar()
    assert calendar.etags() is None
    write(calendar, GYM)
    assert list(app.times()) == ["gym"]


def test_the_same_kind_reads_what_others_wrote_and_sees_when_it_changes(ctx, calendar, app):
    source = Source(name="Plan", kind="folder", location=str(ctx.outlets.local_path))
    if target := ctx.state.settings.caldav_target:
        source = Source(name="Plan", kind=target.kind, location=target.url, username=target.username)
    etag = write(calendar, GYM)
    app.put("dentist.ics", FOREIGN)
    fetched = ctx.reader.fetch(source, BERLIN, ctx.watch)
    assert fetched.events == 1
    source = replace(source, snapshot=fetched.snapshot.id, fingerprint=fetched.fingerprint)
    assert ctx.reader.fetch(source, BERLIN, ctx.watch) is None
    calendar.delete("gym", etag)
    assert (ctx.reader.fetch(source, BERLIN, ctx.watch) or fetched).snapshot == fetched.snapshot
    app.put("dentist.ics", FOREIGN.replace(b"SUMMARY:Meeting", b"SUMMARY:Check-up"))
    assert ctx.reader.fetch(source, BERLIN, ctx.watch).snapshot != fetched.snapshot


def test_every_kind_is_registered():
    assert set(KINDS) == set(get_args(SourceKind))
