"""CalDAV against a real Radicale."""

import datetime as dt

import keyring
import pytest
from keyring.backends import fail

from core.assistant.calendars.agenda import agenda
from core.assistant.calendars.sources import connect_account, discover_calendars, list_sources, refresh_sources
from core.domain.errors import SourceError
from core.domain.source import password_name
from tests.support.feed import FeedServer
from tests.support.ics import vcalendar, vevent, vtodo
from tests.support.radicale import Radicale


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Radicale(tmp_path_factory.mktemp("dav")) as server:
        server.make_calendar("home", "Zuhause & Büro")
        server.put(server.make_calendar("work", "Work") + "a.ics", vcalendar(vevent()))
        yield server


@pytest.fixture
def calendar(server):
    url = server.make_calendar("scratch")
    server.put(url + "a%20%C3%BC%40b.ics", vcalendar(vevent(title="Büro")))
    yield url
    server.start()
    server.delete(url)


def connect(ctx, server, url):
    found = discover_calendars(ctx, url, server.username, server.password)
    return connect_account(ctx, found, server.password)


def titles(ctx):
    return [event.title for event in agenda(ctx, dt.date(2027, 3, 8), dt.date(2027, 3, 9)).events]


@pytest.mark.parametrize("path", ["", "ada/", "ada", "nowhere/at/all"])
def test_finds_the_calendars_from_any_address_of_the_account(ctx, server, path):
    found = discover_calendars(ctx, server.url + path, server.username, server.password)
    assert [(one.name, one.url) for one in found] == [
        ("Work", server.url + "ada/work/"),
        ("Zuhause & Büro", server.url + "ada/home/"),
    ]


def test_follows_changes_on_the_server(ctx, server, calendar):
    [result] = connect(ctx, server, calendar)
    assert titles(ctx) == ["Büro"]
    assert ctx.reader.fetch(result.source, ctx.zone, ctx.watch) is None
    server.put(calendar + "todo.ics", vcalendar(vtodo()))
    server.put(calendar + "own.ics", vcalendar(vevent(uid="block@dayloom.local")))
    server.delete(calendar + "a%20%C3%BC%40b.ics")
    assert refresh_sources(ctx).changed
    assert (titles(ctx), [item.title for item in ctx.store.load().items.values()]) == ([], ["Taxes"])
    assert not connect(ctx, server, calendar)[0].changed


def test_keeps_the_copy_while_the_server_is_away(ctx, server, calendar):
    connect(ctx, server, calendar)
    server.stop()
    assert "failed" in refresh_sources(ctx).errors[0]
    assert titles(ctx) == ["Büro"]
    server.start()
    assert refresh_sources(ctx).errors == ()


def test_a_wrong_or_missing_password(ctx, server):
    with pytest.raises(SourceError, match="user name or password"):
        discover_calendars(ctx, server.url, server.username, "wrong")
    connect(ctx, server, server.url + "ada/work/")
    ctx.secrets.remove(password_name(server.url, server.username))
    assert "DAYLOOM_CALDAV_PASSWORD" in refresh_sources(ctx).errors[0]


@pytest.mark.parametrize("reply", [(200, {"Content-Type": "text/html"}, "<html>Hi"), (207, {}, "<broken")])
def test_a_server_that_is_not_caldav(ctx, reply):
    with FeedServer() as web:
        web.replies["/"] = reply
        with pytest.raises(SourceError, match="as a CalDAV server does"):
            discover_calendars(ctx, web.url, "ada", "secret")


def test_the_command_line_connects_chosen_calendars(cli, ctx, server, home):
    words = ["sources", "connect", server.url, "--user", server.username]
    assert cli(*words, "--list", stdin=server.password + "\n").out == "Work\nZuhause & Büro\n"
    assert "Choose from: Work" in cli(*words, "--calendar", "Play", stdin=server.password).err
    assert list_sources(ctx) == []
    assert cli(*words, "--calendar", "work", "--json", stdin=server.password).json[0]["events"] == 1
    assert len(cli(*words, "--json").json) == len(list_sources(ctx)) == 2
    assert not any(server.password.encode() in path.read_bytes() for path in home.root.rglob("*") if path.is_file())


def test_without_a_keyring_the_environment_supplies_the_password(cli, ctx, server, monkeypatch):
    keyring.set_keyring(fail.Keyring())
    words = ["sources", "connect", server.url, "--user", server.username]
    assert "DAYLOOM_CALDAV_PASSWORD" in cli(*words, stdin=server.password).err
    assert list_sources(ctx) == []
    monkeypatch.setenv("DAYLOOM_CALDAV_PASSWORD", server.password)
    assert cli(*words).code == 0
    assert cli("sources", "refresh", "--json").json == {"changed": False, "errors": []}
    assert ctx.secrets.get("model-key") is None
