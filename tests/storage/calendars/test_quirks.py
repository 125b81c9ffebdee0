"""What other CalDAV servers are known to do, imitated in front of Radicale."""

import re
import zlib
from dataclasses import replace
from urllib.parse import quote

import pytest

from core.assistant.calendars.agenda import events
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from core.assistant.calendars.sources import connect_account, discover_calendars, refresh_sources
from core.assistant.daily.setup import choose_target
from core.domain.errors import SourceError
from core.domain.state import Put, Remove
from tests.support.feed import FeedServer
from tests.support.ics import AT_TEN, vcalendar, vevent
from tests.support.other_app import FOREIGN, TUESDAY, PhoneApp, at, meetings, planned_times, store_blocks
from tests.support.quirks import Quirks

DENIED = 403, {}, b""


@pytest.fixture
def quirks(ctx, phone, server):
    """Dayloom's target is now the phone's calendar, reached through these."""
    with Quirks(server) as quirks:
        quirks.calendar = phone.url.replace(server.url, quirks.url)
        choose_target(ctx, replace(ctx.state.settings.caldav_target, url=quirks.calendar), server.password)
        yield quirks


def connect(ctx, quirks, server):
    [result] = connect_account(ctx, discover_calendars(ctx, quirks.calendar, server.username))
    return result.source


def uid_in(request):
    return re.search(rb"\nUID:(\S+)", request.body)[1].decode()


def change_blocks(ctx):
    """Of three, it drops the first and renames the second."""
    first, second, _ = sorted(ctx.store.load().blocks.values(), key=lambda block: block.id)
    ctx.store.commit([Remove(first), Put(replace(second, title="Renamed"))], "Change")


@pytest.mark.parametrize("status", [403, 500])
def test_a_refused_entry_does_not_hold_up_the_others(ctx, phone, quirks, status):
    quirks.answer = lambda request: (status, {}, b"") if "t1-1" in request.path else quirks.forward(request)
    store_blocks(ctx, 3)
    [warning] = publish(ctx)
    assert 'refused "Task 1"' in warning
    assert set(phone.times()) == {"t0-1", "t2-1"}


def test_nextcloud_refuses_a_removal_until_its_trash_bin_is_emptied(ctx, phone, quirks):
    store_blocks(ctx, 3)
    publish(ctx)
    quirks.answer = lambda request: DENIED if request.method == "DELETE" else quirks.forward(request)
    change_blocks(ctx)
    [warning] = publish(ctx)
    assert 'remove "Task 0"' in warning and "password" not in warning
    assert b"Renamed" in phone.get("dayloom-t1-1.ics")
    quirks.answer = quirks.forward
    assert publish(ctx) == []
    assert phone.times() == planned_times(ctx)


@pytest.mark.parametrize("way", ["silently", "by a redirect", "by a redirect to another port", "to a name of its own"])
def test_a_server_that_renames_entries(ctx, phone, quirks, server, way):
    def answer(request):
        if request.method != "PUT":
            return quirks.forward(request)
        name = zlib.crc32(uid_in(request).encode()) if way == "to a name of its own" else quote(uid_in(request))
        path = f"{request.path.rpartition('/')[0]}/{name}.ics"
        if "redirect" in way and path != request.path:
            return 302, {"Location": (server.url if "port" in way else quirks.url) + path[1:]}, b""
        return quirks.forward(request._replace(path=path))

    quirks.answer = answer
    store_blocks(ctx, 3)
    assert publish(ctx) == take_outside_edits(ctx) == []
    change_blocks(ctx)
    assert publish(ctx) == take_outside_edits(ctx) == []
    assert phone.times() == planned_times(ctx) and len(phone.times()) == 2
    assert not ctx.store.load().rules
    assert choose_target(ctx, None) == []
    assert phone.times() == {}


def test_changing_the_target_where_a_uid_may_stand_once_in_an_account(ctx, phone, quirks, server):
    def answer(request):
        taken = request.method == "PUT" and uid_in(request).partition("@")[0] in phone.times()
        return DENIED if taken else quirks.forward(request)

    store_blocks(ctx, 2)
    publish(ctx)
    quirks.answer = answer
    second = PhoneApp(server, server.make_calendar("same-account"))
    target = replace(ctx.state.settings.caldav_target, url=second.url.replace(server.url, quirks.url))
    assert choose_target(ctx, target) == []
    assert (phone.times(), second.times()) == ({}, planned_times(ctx))


def test_a_listing_that_is_cut_short_is_neither_read_nor_taken_for_deletions(ctx, phone, quirks, server):
    store_blocks(ctx, 2)
    publish(ctx)
    connect(ctx, quirks, server)
    cut = "<response><href>/</href><status>HTTP/1.1 507 Insufficient Storage</status></response>"
    quirks.rewrite(lambda body: re.sub(r"<response><href>[^<]*t1-1.*?</response>", cut, body))
    assert "cut its list" in refresh_sources(ctx).errors[0]
    assert "cut its list" in take_outside_edits(ctx)[0]
    assert len(ctx.store.load().blocks) == 2


def test_a_redirect_to_another_server_is_named_and_not_followed(ctx, server):
    with FeedServer() as web, pytest.raises(SourceError, match=f"redirects to {server.url}ada/. If you trust"):
        web.replies["/.well-known/caldav"] = 301, {"Location": server.url + "ada/?key=1"}, b""
        discover_calendars(ctx, web.url, server.username, server.password)


def test_a_refresh_asks_only_for_other_peoples_entries_that_changed(ctx, phone, quirks, server):
    phone.put("dentist.ics", FOREIGN)
    connect(ctx, quirks, server)
    store_blocks(ctx, 1)
    publish(ctx)
    quirks.requests.clear()
    assert not refresh_sources(ctx).changed
    assert [request.method for request in quirks.requests] == ["PROPFIND"]
    phone.put("lunch.ics", meetings(("lunch", at(12), at(13))))
    assert refresh_sources(ctx).changed
    [asked] = [request.body for request in quirks.requests if request.method == "REPORT"]
    assert re.findall(rb"\w+\.ics", asked) == [b"lunch.ics"]
    assert len(events(ctx, ctx.store.load(), TUESDAY, TUESDAY.replace(day=10))) == 2


def test_a_meeting_declined_under_an_address_of_the_account_is_free(ctx, phone, quirks, server):
    own = "<C:calendar-user-address-set><href>mailto:Ada@example.org</href>"
    quirks.rewrite(lambda body: body.replace("<C:calendar-user-address-set>", own))
    phone.put("a.ics", vcalendar(vevent(f"{AT_TEN}|ATTENDEE;PARTSTAT=DECLINED:mailto:ada@example.org")).encode())
    connect(ctx, quirks, server)
    [meeting] = events(ctx, ctx.store.load(), ctx.today, TUESDAY)
    assert meeting.declined and not meeting.busy


@pytest.mark.parametrize("transparent", [True, False])
def test_a_colleagues_calendar_takes_no_plan_and_blocks_time_as_the_server_says(ctx, cli, quirks, server, transparent):
    rights = "<current-user-privilege-set><privilege><read/></privilege></current-user-privilege-set>"
    rights += "<C:schedule-calendar-transp><C:transparent/></C:schedule-calendar-transp>" * transparent
    quirks.rewrite(lambda body: re.sub("<current-user-privilege-set>.*?</current-user-privilege-set>", rights, body))
    assert connect(ctx, quirks, server).blocks_time is not transparent
    assert "that you may edit" in cli("target", "caldav", quirks.calendar, "--user", server.username, stdin="").err
    store_blocks(ctx, 2)
    [warning] = publish(ctx)
    assert "may only read" in warning


def test_a_short_retry_after_is_waited_for(ctx, phone, quirks, monkeypatch):
    waits = []
    monkeypatch.setattr("storage.calendars.dav.time.sleep", waits.append)
    quirks.answer = lambda request: quirks.forward(request) if waits else (429, {"Retry-After": "2"}, b"")
    store_blocks(ctx, 1)
    assert (publish(ctx), waits, phone.times()) == ([], [2], planned_times(ctx))


def test_a_long_retry_after_pauses_writing_for_that_long(ctx, phone, quirks):
    quirks.answer = lambda request: (503, {"Retry-After": "600"}, b"")
    store_blocks(ctx, 1)
    [warning] = publish(ctx)
    quirks.answer = quirks.forward
    ctx.clock.set("2027-03-08T07:09")
    assert publish(ctx) == take_outside_edits(ctx) == [warning]
    ctx.clock.set("2027-03-08T07:10")
    assert (publish(ctx), phone.times()) == ([], planned_times(ctx))


def test_cyrus_offers_a_digest_login_that_fails_beside_a_basic_one(ctx, server):
    challenge = {"WWW-Authenticate": 'Digest nonce="n", realm="r", qop="auth", Basic realm="r"'}
    with FeedServer() as web, pytest.raises(SourceError, match="HTTP 404"):  # it got past the login
        web.replies["/"] = lambda sent: (404 if "Basic" in sent.get("Authorization", "") else 401, challenge, b"")
        discover_calendars(ctx, web.url, server.username, server.password)


def test_cyrus_fails_when_its_root_is_asked_for_a_calendars_properties(ctx, quirks, server):
    def answer(request):
        return (500, {}, b"") if request.path == "/" and b"privilege" in request.body else quirks.forward(request)

    quirks.answer = answer
    assert quirks.calendar in [one.url for one in discover_calendars(ctx, quirks.url, server.username)]


def test_a_wrong_password_is_named_where_the_root_asks_for_none(ctx):
    with FeedServer() as web, pytest.raises(SourceError, match="user name or password"):
        web.replies["/"] = 207, {"Content-Type": "text/xml"}, '<multistatus xmlns="DAV:"/>'
        web.replies["/.well-known/caldav"] = 401, {"WWW-Authenticate": 'Basic realm="r"'}, ""
        discover_calendars(ctx, web.url, "ada", "wrong")
