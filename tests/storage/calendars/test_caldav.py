import socket
import threading
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer

import icalendar
import pytest

import main
from core.assistant.calendars.agenda import events
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from core.assistant.calendars.sources import import_source
from core.assistant.daily.setup import choose_target
from core.domain.errors import OutletError
from core.domain.remote import RemoteCalendar
from core.domain.source import password_name
from core.domain.state import Put
from storage.calendars.caldav import UNKNOWN_ETAG, Collection
from tests.support.other_app import FOREIGN, TUESDAY, PhoneApp, at, planned_times, store_blocks


def test_a_wrong_password_is_a_warning_and_the_local_calendar_is_written(ctx, phone, folder, server):
    ctx.secrets.put(password_name(phone.url, server.username), "wrong-horse")
    store_blocks(ctx, 2)
    [warning] = publish(ctx)
    assert "password" in warning and "horse" not in warning
    assert folder.times() == planned_times(ctx)
    ctx.secrets.put(password_name(phone.url, server.username), server.password)
    assert publish(ctx) == []
    assert phone.times() == planned_times(ctx)


def test_writes_cut_off_by_the_server_going_away_are_finished_later(ctx, phone, server, monkeypatch):
    write, written = Collection.write, []

    def lose_the_second_reply(self, *arguments):
        written.append(write(self, *arguments))
        if len(written) == 2:
            server.stop()
            return write(self, *arguments)
        return written[-1]

    monkeypatch.setattr(Collection, "write", lose_the_second_reply)
    store_blocks(ctx, 4)
    assert "will try again" in publish(ctx)[0]
    assert "will try again" in take_outside_edits(ctx)[0]
    server.start()
    assert len(phone.times()) == 2
    assert take_outside_edits(ctx) == publish(ctx) == []
    assert phone.times() == planned_times(ctx)
    assert not ctx.store.load().rules


def test_an_edit_between_the_listing_and_the_write_is_kept(ctx, phone, monkeypatch):
    store_blocks(ctx, 1)
    publish(ctx)
    write = Collection.write
    with monkeypatch.context() as patch:
        patch.setattr(Collection, "write", lambda *arguments: phone.move("t0-1", at(15)) or write(*arguments))
        ctx.store.commit([Put(replace(ctx.store.load().blocks["t0-1"], title="Renamed"))], "Rename")
        assert "Another app changed" in publish(ctx)[0]
    take_outside_edits(ctx)
    assert phone.times() == planned_times(ctx) == {"t0-1": (at(15), at(16))}


def test_a_server_that_returns_no_etag_causes_no_pins_and_no_rewrites(ctx, phone, monkeypatch):
    write, written = Collection.write, []
    monkeypatch.setattr(Collection, "write", lambda *arguments: written.append(write(*arguments)) or UNKNOWN_ETAG)
    store_blocks(ctx, 2)
    assert publish(ctx) == take_outside_edits(ctx) == publish(ctx) == []
    assert len(written) == 2
    assert not ctx.store.load().rules


def test_with_nothing_to_write_the_server_is_not_asked(ctx, phone, server):
    store_blocks(ctx, 1)
    publish(ctx)
    ctx.secrets.put(password_name(phone.url, server.username), "wrong")
    assert publish(ctx) == take_outside_edits(ctx, remote=False) == []


def test_entries_of_another_installation_are_left_alone(ctx, phone):
    phone.put("dayloom-theirs.ics", FOREIGN.replace(b"dentist@example.org", b"theirs@dayloom.local"))
    store_blocks(ctx, 1)
    assert publish(ctx) == take_outside_edits(ctx) == []
    assert set(phone.times()) == {"theirs", "t0-1"}


def test_the_plan_leaves_the_former_target(ctx, phone, server):
    store_blocks(ctx, 2)
    publish(ctx)
    phone.put("dentist.ics", FOREIGN)
    second = PhoneApp(server, server.make_calendar("second"))
    assert choose_target(ctx, RemoteCalendar(url=second.url, username=server.username)) == []
    assert (phone.times(), second.times()) == ({}, planned_times(ctx))
    assert b"dentist" in phone.get("")
    assert choose_target(ctx, None) == []
    assert second.times() == {}


def test_a_former_target_that_stays_out_of_reach_is_given_up(ctx, phone, server):
    store_blocks(ctx, 1)
    publish(ctx)
    ctx.secrets.put(password_name(phone.url, server.username), "wrong")
    assert choose_target(ctx, None) != []
    ctx.clock.set("2027-03-16T07:00")
    assert publish(ctx) == []


def test_own_blocks_that_come_back_through_a_source_are_no_meetings(ctx, phone, tmp_path):
    store_blocks(ctx, 2)
    publish(ctx)
    phone.put("dentist.ics", FOREIGN)
    (tmp_path / "all.ics").write_bytes(phone.get(""))
    import_source(ctx, str(tmp_path / "all.ics"))
    found = events(ctx, ctx.store.load(), ctx.today, TUESDAY.replace(day=10))
    assert [event.uid for event in found] == ["dentist@example.org"]


def test_a_login_page_is_not_taken_for_an_empty_calendar(ctx):
    class Portal(BaseHTTPRequestHandler):
        def do_PROPFIND(self):
            self.rfile.read(int(self.headers["Content-Length"]))
            self.wfile.write(b"HTTP/1.0 200 OK\r\nContent-Type: text/html\r\n\r\n<html><p>Sign in</p></html>")

    with HTTPServer(("127.0.0.1", 0), Portal) as portal:
        threading.Thread(target=portal.handle_request, daemon=True).start()
        target = RemoteCalendar(url=f"http://127.0.0.1:{portal.server_port}/plan/", username="ada")
        with pytest.raises(OutletError, match="did not answer"):
            choose_target(ctx, target, "secret")
    assert ctx.store.load().settings.caldav_target is None


def test_a_server_that_timed_out_is_not_waited_for_again_at_once(ctx, home, monkeypatch):
    monkeypatch.setattr("storage.calendars.web.TIMEOUT_SECONDS", 0.2)
    store_blocks(ctx, 1)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        target = RemoteCalendar(url=f"http://127.0.0.1:{silent.getsockname()[1]}/plan/", username="ada")
        ctx.secrets.put(password_name(target.url, "ada"), "secret")
        ctx.store.commit([Put(replace(ctx.store.load().settings, caldav_target=target))], None)
        [warning] = publish(ctx)
    assert "in time" in warning
    another_process = main.build_context(home, ctx.clock)
    assert publish(another_process) == [warning]
    ctx.clock.set("2027-03-08T07:05")
    assert "failed" in publish(another_process)[0]  # a new attempt finds the port closed
    another_process.store.close()


def test_an_entry_that_the_server_refuses_does_not_hold_up_the_others(ctx, phone):
    phone.put("dayloom-theirs.ics", FOREIGN.replace(b"dentist@example.org", b"t1-1@dayloom.local"))  # UID is taken
    store_blocks(ctx, 2)
    [warning] = publish(ctx)
    assert 'refused "Task 1"' in warning
    assert "t0-1" in phone.times()


def test_the_command_line_chooses_a_calendar_by_name(ctx, cli, server, monkeypatch):
    monkeypatch.setenv("DAYLOOM_CALDAV_PASSWORD", server.password)
    phone = PhoneApp(server, server.make_calendar("chosen", "Chosen"))
    server.make_calendar("passed-over")
    store_blocks(ctx, 1)
    unclear = cli("target", "caldav", server.url, "--user", server.username)
    assert unclear.code == 1 and '"Chosen"' in unclear.err
    chosen = cli("target", "caldav", server.url, "--user", server.username, "--calendar", "chosen", "--json")
    assert chosen.json["caldav"]["url"] == phone.url
    assert phone.times() == planned_times(ctx)
    assert cli("target", "off", "--json").json["caldav"] is None
    assert phone.times() == {}


@pytest.mark.parametrize("kind", ["folder", "phone"])
def test_each_revision_is_marked_as_later_than_the_other_apps(ctx, request, kind):
    other = request.getfixturevalue(kind)
    store_blocks(ctx, 1)
    publish(ctx)
    other.edit("t0-1", sequence=4, dtstart=at(15), dtend=at(16))
    ctx.clock.set("2027-03-08T08:30")
    take_outside_edits(ctx)
    ctx.store.commit([Put(replace(ctx.store.load().blocks["t0-1"], title="Renamed"))], "Rename")
    publish(ctx)
    [event] = icalendar.Calendar.from_ical(other.get("dayloom-t0-1.ics")).events
    assert event["SEQUENCE"] > 4
    assert event["DTSTAMP"].dt == event["LAST-MODIFIED"].dt == at(8, 30, ctx.today)
