import socket
import threading
import urllib.request

import pytest
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog
from shiboken6 import isValid

from core.assistant.calendars.publish import whereabouts_of_plan
from core.assistant.calendars.sources import edit_source, import_source
from core.assistant.daily.run import run_daily
from core.domain.item import Item
from core.domain.state import Put
from tests.support.dialogs import Key, choose, fill, pick_path, said, tick
from tests.support.feed import FeedServer
from tests.support.ics import vcalendar, vevent
from tests.support.radicale import Radicale
from tests.support.window import click, find, texts
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.destination import DestinationDialog
from ui.window.dialogs.settings.target import TargetDialog

WORK = vcalendar(vevent(), header="X-WR-CALNAME:Work")
PARTLY_BROKEN = vcalendar(vevent(), vevent("DTSTART:never", "<b>x</b>", "two"), header="X-WR-CALNAME:Work")


def sources(ctx):
    return list(ctx.store.load().sources.values())


def sign_in(dialog, server, password):
    fill(dialog, "Server", server.url)
    fill(dialog, "User name", server.username)
    fill(dialog, "Password", password, Key.Key_Return)


@pytest.fixture
def adding(opened, worker):
    return opened(AddCalendarDialog(worker, None))


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "calendars" / "work.ics"
    path.parent.mkdir()
    path.write_text(WORK, newline="")
    return path


@pytest.fixture(scope="module")
def radicale(tmp_path_factory):
    with Radicale(tmp_path_factory.mktemp("dav")) as server:
        server.put(server.make_calendar("work", "R&D") + "one.ics", vcalendar(vevent()))
        server.plan = server.make_calendar("plan", "Plan")
        yield server


@pytest.mark.parametrize("kind", ["file", "folder"])
def test_a_file_or_a_folder(adding, wait, ctx, file, kind):
    click(adding, "From: File or folder")
    click(adding, f"{kind.capitalize()}…")
    pick_path(adding, file if kind == "file" else file.parent)
    wait()
    assert [(source.kind, source.events) for source in sources(ctx)] == [(kind, 1)]
    assert adding.heard and not isValid(adding)


def test_a_path_that_is_pasted_as_an_address(adding, wait, ctx, file):
    fill(adding, "Address", str(file), Key.Key_Return)
    wait()
    assert [source.kind for source in sources(ctx)] == ["file"]


def test_warnings_stay_in_view(adding, wait, file):
    file.write_text(PARTLY_BROKEN, newline="")
    click(adding, "From: File or folder")
    fill(adding, "Path", f'"{file}"', Key.Key_Return)
    wait()
    assert "Added Work, with 1 event" in said(adding) and "<b>x</b>" in said(adding)
    assert QApplication.focusWidget() is find(adding, "Close")


def test_a_subscription_after_a_wrong_address(adding, wait, ctx):
    with FeedServer() as server:
        server.replies["/login"], server.replies["/work"] = (200, {}, b"<html></html>"), (200, {}, WORK.encode())
        fill(adding, "Address", f"{server.url}/login", Key.Key_Return)
        wait()
        assert "Cannot read 127.0.0.1" in said(adding) and not sources(ctx) and not adding.heard
        fill(adding, "Address", f"{server.url}/work".removeprefix("http://"), Key.Key_Return)
        wait()
    assert [(source.kind, source.name) for source in sources(ctx)] == [("feed", "Work")]


@pytest.mark.parametrize("how", ["Stop", "Cancel"])
def test_a_slow_download_can_be_stopped(adding, wait, ctx, qtbot, how):
    asked, answer = threading.Event(), threading.Event()
    with FeedServer() as server:
        server.replies["/work"] = lambda _: (asked.set(), answer.wait(60), (200, {}, WORK.encode()))[-1]
        fill(adding, "Address", f"{server.url}/work", Key.Key_Return)
        qtbot.waitUntil(asked.is_set, timeout=90_000)
        assert not find(adding, "Add").isEnabled() and "Reading" in texts(adding)
        click(adding, how)
        assert adding.isVisible() == (how == "Stop")
        answer.set()
        wait()
    assert not sources(ctx) and not adding.heard
    assert isValid(adding) == (how == "Stop")


def test_a_caldav_account(adding, wait, ctx, radicale):
    click(adding, "From: CalDAV account")
    assert QApplication.focusWidget() is find(adding, "Server")
    sign_in(adding, radicale, "wrong")
    wait()
    assert "password" in said(adding) and QApplication.focusWidget() is find(adding, "Password")
    sign_in(adding, radicale, radicale.password)
    wait()
    tick(adding, "Plan")
    click(adding, "Add")
    wait()
    assert [(source.kind, source.name, source.events) for source in sources(ctx)] == [("caldav", "R&D", 1)]


def test_adding_from_the_settings(settings, wait, file):
    dialog = settings("calendars")
    click(dialog, "Add a calendar…")
    inner = dialog.findChild(AddCalendarDialog)
    click(inner, "From: File or folder")
    fill(inner, "Path", str(file), Key.Key_Return)
    wait()
    assert "Read just now · 1 event" in texts(dialog) and "Added Work" in said(dialog) and dialog.heard


def test_a_read_that_found_nothing_new_counts_as_a_read(settings, wait, ctx, file):
    import_source(ctx, str(file))
    ctx.clock.set("2027-03-12T09:00")
    dialog = settings("calendars")
    click(dialog, "Refresh all")
    wait()
    assert "Read just now" in texts(dialog)


def test_name_colour_and_blocking(settings, wait, ctx, file):
    import_source(ctx, str(file))
    dialog = settings("calendars")
    tick(dialog, "Work blocks my time")
    choose(dialog, "Colour of Work", "Orange")
    fill(dialog, "Name of Work", "", Key.Key_Return)
    wait()
    assert "needs a name" in said(dialog)
    fill(dialog, "Name of Work", "仕事", Key.Key_Return)
    wait()
    assert [(one.name, one.colour, one.blocks_time) for one in sources(ctx)] == [("仕事", "#d9822b", False)]


def test_refresh_shows_errors_and_warnings_and_remove_can_be_undone(settings, wait, ctx, file):
    import_source(ctx, str(file))
    dialog = settings("calendars")
    file.unlink()
    click(dialog, "Refresh Work")
    wait()
    assert "last good copy is kept" in texts(dialog)
    file.write_text(PARTLY_BROKEN, newline="")
    click(dialog, "Refresh all")
    wait()
    click(dialog, "Warnings of Work")
    assert "<b>x</b>" in texts(dialog) and "last good copy" not in texts(dialog)
    click(dialog, "Remove Work")
    wait()
    assert not sources(ctx) and "No calendar yet" in texts(dialog)
    click(dialog, "Undo")
    wait()
    assert find(dialog, "Name of Work").text() == "Work"


def test_own_addresses(settings, wait, ctx):
    dialog = settings("calendars")
    for address in ("a@example.org", "b@example.org", "nobody"):
        fill(dialog, "Your e-mail addresses", address, Key.Key_Return)
        wait()
    assert '"nobody" is not an e-mail address' in said(dialog)
    click(dialog, "Remove a@example.org")
    wait()
    assert ctx.store.load().settings.addresses == ("b@example.org",)


@pytest.fixture
def output(settings, ctx):
    ctx.store.commit([Put(Item(title="Report", min_minutes=30, max_minutes=30))], "Arrange")
    run_daily(ctx)
    return settings("output")


def test_reminders_reach_the_folder_that_is_shown(output, wait, home):
    choose(output, "Reminders", "10 min")
    wait()
    click(output, "Copy folder")
    assert QApplication.clipboard().text() == str(home.calendar)
    assert ["VALARM" in path.read_text() for path in home.calendar.glob("*.ics")] == [True]


def test_the_feed_refuses_a_port_in_use_and_serves_on_a_free_one(output, wait, ctx):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        fill(output, "Port", str(port))
        tick(output, "Serve the file on port")
        wait()
        assert str(port) in said(output) and ctx.store.load().settings.feed_port is None
    tick(output, "Serve the file on port")
    wait()
    former = find(output, "Address").text()
    click(output, "Renew")
    wait()
    with pytest.raises(OSError, match="404"):
        urllib.request.urlopen(former, timeout=60)
    with urllib.request.urlopen(find(output, "Address").text(), timeout=60) as reply:
        assert b"SUMMARY:Report" in reply.read()
    tick(output, "Serve the file on port")
    wait()
    assert ctx.store.load().settings.feed_port is None


def test_the_plan_goes_to_a_chosen_caldav_calendar_and_leaves_it_again(output, wait, radicale):
    click(output, "Connect…")
    inner = output.findChild(QDialog)
    sign_in(inner, radicale, radicale.password)
    wait()
    click(inner, "Write to it")
    assert said(inner) == "Choose a calendar."
    QTest.keyClick(find(inner, "Plan"), Key.Key_Space)
    click(inner, "Write to it")
    wait()
    assert "Plan at 127.0.0.1" in texts(output) and "SUMMARY:Report" in radicale.get(radicale.plan)
    click(output, "Change…")
    click(output.findChild(QDialog), "Find calendars")  # with the password from the keyring
    wait()
    assert find(output.findChild(QDialog), "R&D")
    click(output.findChild(QDialog), "Cancel")
    click(output, "Stop writing")
    wait()
    assert "Not connected" in texts(output) and "SUMMARY:Report" not in radicale.get(radicale.plan)


def test_a_colour_that_is_not_on_offer_is_shown_and_kept(settings, wait, ctx, file):
    edit_source(ctx, import_source(ctx, str(file)).source.id, colour="#123456")
    dialog = settings("calendars")
    fill(dialog, "Name of Work", "Office")
    wait()
    assert find(dialog, "Colour of Office").currentText() == "#123456"
    assert [(one.name, one.colour) for one in sources(ctx)] == [("Office", "#123456")]


@pytest.fixture
def destination(opened, worker, ctx):
    ctx.store.commit([Put(Item(title="Report", min_minutes=30, max_minutes=30))], "Arrange")
    run_daily(ctx)
    return opened(DestinationDialog(worker))


def test_the_plan_is_said_to_be_in_an_account_only_once_it_is(destination, wait, ctx, radicale):
    click(destination, "Connect…")
    wait()
    inner = destination.findChild(TargetDialog)
    sign_in(inner, radicale, radicale.password)
    wait()
    QTest.keyClick(find(inner, "Plan"), Key.Key_Space)
    click(inner, "Write to it")
    wait()
    assert "The plan is in “Plan” at 127.0.0.1." in texts(destination)
    ctx.store.commit([Put(Item(title="Unsent", kind="event", date=ctx.today))], "Arrange")
    assert "“Plan” does not have all of it yet" in whereabouts_of_plan(ctx)


def test_the_plan_goes_to_an_app_on_this_computer(destination, wait, ctx, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as free:
        monkeypatch.setattr("ui.window.dialogs.destination.SUGGESTED_PORT", free.getsockname()[1])
    click(destination, "Get the address")
    wait()
    click(destination, "Copy address")
    with urllib.request.urlopen(QApplication.clipboard().text(), timeout=60) as reply:
        assert b"SUMMARY:Report" in reply.read()
    assert "where your calendar app can fetch it" in texts(destination)
