"""Google and Microsoft accounts in the dialogs, against their fakes."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QRadioButton
from shiboken6 import isValid

from core.assistant.calendars.accounts import accounts, calendars_of
from core.assistant.calendars.publish import publish
from core.assistant.calendars.sources import connect_account, refresh_sources
from core.domain.account import PROVIDERS
from tests.support.dialogs import Key, fill, said, tick
from tests.support.other_app import at, planned_times, store_blocks
from tests.support.providers.app import ProviderApp, signed_in
from tests.support.window import click, find, texts
from ui.window.dialogs.add_calendar import AddCalendarDialog
from ui.window.dialogs.destination import DestinationDialog
from ui.window.dialogs.settings.target import TargetDialog
from ui.window.dialogs.sign_in import SignInDialog


@pytest.fixture
def browser(monkeypatch):
    return lambda browse: monkeypatch.setattr("ui.window.dialogs.sign_in.open_link", browse)


def test_registering_signing_in_and_choosing_what_to_read(opened, worker, wait, ctx, provider, browser):
    browser(provider.browse)
    provider.add_calendar("R&D")
    provider.add_event(provider.main, provider.patch_for(at(9), at(10), summary="Review"))
    adding, name = opened(AddCalendarDialog(worker)), PROVIDERS[provider.kind]
    click(adding, f"From: {name}")
    wait()
    click(adding, f"Sign in to {name}")
    assert said(adding) == "Paste the client's ID."
    if provider.client.secret:
        fill(adding, "Client secret", provider.client.secret)
    fill(adding, "Client ID", provider.client.id, Key.Key_Return)
    wait()
    tick(adding, "R&D")
    click(adding, "Add")
    wait()
    assert [(one.kind, one.name, one.events) for one in ctx.state.sources.values()] == [(provider.kind, "Calendar", 1)]
    assert not isValid(adding)


def test_the_first_run_writes_the_main_calendar_without_titles(opened, worker, wait, ctx, fake_google, browser):
    browser(fake_google.browse)
    signed_in(ctx, fake_google)
    store_blocks(ctx, 2)
    destination = opened(DestinationDialog(worker))
    click(destination, "Google…")
    wait()
    dialog = destination.findChild(TargetDialog)
    click(dialog, "Sign in to Google")
    wait()
    assert find(dialog, "Dayloom", QRadioButton).isChecked()
    QTest.mouseClick(find(dialog, "Calendar", QRadioButton), Qt.MouseButton.LeftButton, pos=QPoint(8, 8))
    tick(dialog, "Only “Busy”, no titles")
    click(dialog, "Write to it")
    wait()
    app = ProviderApp(fake_google, "Calendar")
    assert app.times() == planned_times(ctx) and {one["summary"] for one in app.shown().values()} == {"Busy"}
    assert "The plan is in “Calendar” at Google." in texts(destination)


def test_a_sign_in_can_be_copied_stopped_and_refused(opened, worker, wait, qtbot, fake_microsoft, browser):
    browser(lambda _: False)
    adding = opened(AddCalendarDialog(worker))
    click(adding, "From: Microsoft")
    wait()
    fill(adding, "Client ID", fake_microsoft.client.id, Key.Key_Return)
    qtbot.waitUntil(lambda: "No browser opened" in said(adding), timeout=30_000)
    click(adding, "Copy the link")
    assert QApplication.clipboard().text().startswith(fake_microsoft.url)
    click(adding, "Stop")
    wait()
    browser(fake_microsoft.browse)
    fake_microsoft.answer = {"error": "consent_required"}
    click(adding, "Sign in to Microsoft")
    wait()
    assert "An administrator" in said(adding) and "iCal address" in said(adding)


def test_the_settings_renew_a_lapsed_sign_in_and_sign_out(settings, wait, ctx, fake_microsoft, browser):
    browser(fake_microsoft.browse)
    connect_account(ctx, calendars_of(ctx, signed_in(ctx, fake_microsoft), for_writing=False))
    fake_microsoft.lapse()
    refresh_sources(ctx)
    dialog = settings("calendars")
    assert "has lapsed" in texts(dialog)
    click(dialog, "Sign in as ada@example.org at Microsoft")
    wait()
    click(dialog.findChild(SignInDialog), "Sign in")
    wait()
    assert said(dialog) == "Signed in as ada@example.org." and "has lapsed" not in texts(dialog)
    click(dialog, "Sign out ada@example.org at Microsoft")
    wait()
    click(dialog.activity, "Sign out")
    wait()
    assert accounts(ctx) == [] and not ctx.state.sources and "Accounts" not in texts(dialog)


def test_each_place_has_its_own_privacy(settings, wait, ctx, home):
    store_blocks(ctx, 1)
    publish(ctx)
    dialog = settings("output")
    tick(dialog, "File and subscription: Only “Busy”, no titles")
    tick(dialog, "Folder: Free while flexible")
    wait()
    feed, entry = home.feed.read_text(), (home.calendar / "dayloom-t0-1.ics").read_text()
    assert "SUMMARY:Busy" in feed and "Task" not in feed and "TRANSP:OPAQUE" in feed
    assert "SUMMARY:Task 0" in entry and "TRANSP:TRANSPARENT" in entry
