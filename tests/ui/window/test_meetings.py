"""Joining, reading and offering meetings."""

import pytest
from PySide6.QtCore import QObject, QPoint, QUrl, Slot
from PySide6.QtGui import QDesktopServices, QGuiApplication
from PySide6.QtWidgets import QSystemTrayIcon

from tests.support.ics import vcalendar, vevent
from tests.support.window import find, texts
from ui.window.links import open_link

MEET = "https://meet.google.com/abc-defg-hij"
TEAMS = "https://teams.microsoft.com/l/meetup-join/19%3Ameeting_N2E%40thread.v2/0?context=%7B%22Tid%22%3A%221%22%7D"
BO = "ATTENDEE;CN=Bo;PARTSTAT={}:mailto:bo@example.org"


class Browser(QObject):
    def __init__(self):
        super().__init__()
        self.opened = []

    @Slot(QUrl)
    def open(self, url):
        self.opened.append(url.toEncoded().toStdString())


@pytest.fixture
def opened(qapp):
    browser, schemes = Browser(), ("http", "https", "file", "smb")
    for scheme in schemes:
        QDesktopServices.setUrlHandler(scheme, browser, "open")
    yield browser.opened
    for scheme in schemes:
        QDesktopServices.unsetUrlHandler(scheme)


@pytest.fixture
def work_calendar(tmp_path):
    def meeting(title, start, end, more):
        return vevent(f"DTSTART:20270308T{start}00|DTEND:20270308T{end}00|{more}", title, title)

    notes = "DESCRIPTION:https://example.org/draft <img src=x> is &lt\\;b&gt\\; file:///notes.txt"
    meetings = [
        meeting("Review", "1000", "1100", f"X-GOOGLE-CONFERENCE:{MEET}|{notes}|{BO.format('ACCEPTED')}"),
        meeting("Board", "1100", "1200", f"LOCATION:{TEAMS}|ORGANIZER;CN=Ann:mailto:ann@example.org|STATUS:TENTATIVE"),
        meeting("All hands", "1030", "1130", BO.format("DECLINED")),
    ]
    (path := tmp_path / "Work.ics").write_text(vcalendar(*meetings), encoding="utf-8", newline="")
    return path


def at(me, ctx, time):
    ctx.clock.set(f"2027-03-08T{time}")
    me.controller.tick()
    me.wait()


def test_the_card_joins_and_its_notes_are_text_with_web_links(planned, opened):
    me = planned()
    card = me.open(me.tiles("Review")[0])
    notes = find(card, "Notes")
    assert notes.toPlainText() == "example.org/draft <img src=x> is &lt;b&gt; file:///notes.txt"
    assert find(card, "People").toPlainText() == "Going: Bo"
    me.click_at(notes.viewport(), QPoint(15, 8))
    me.click("Join", card)
    assert not open_link("file:///notes.txt") and not open_link("smb://server/share")
    assert opened == ["https://example.org/draft", MEET]


def test_the_now_card_and_the_notification_join_the_call_that_is_due(planned, ctx, opened, monkeypatch):
    sent = []
    monkeypatch.setattr("storage.system.services.PlatformServices.notify", lambda _, *words: sent.append(words) or True)
    me = planned()
    at(me, ctx, "09:56")
    assert sent == [("Review", f"In 4 min, 10:00–11:00. Join: {MEET}")]
    me.click("Join", me.window.toast)
    at(me, ctx, "10:10")
    me.click("Join", me.window.sidebar.now)
    presence = me.application.presence
    presence.tray = presence._make_tray()  # the offscreen platform has none of its own
    at(me, ctx, "10:57")
    me.click("Join", me.window.sidebar.now)
    presence.findChild(QSystemTrayIcon).messageClicked.emit()
    assert opened == [MEET, MEET, TEAMS, TEAMS]


def test_saying_who_i_am_frees_what_i_declined(planned, ctx):
    me = planned()
    at(me, ctx, "07:01")
    assert me.window.banner.text().startswith("Are you bo@example.org?") and me.tiles("All hands")[0].busy
    me.click("Not me")
    me.open(me.tiles("All hands")[0])
    me.click("Which one is you?")
    me.choose("I am Bo <bo@example.org>")
    assert me.tiles("All hands")[0].not_going and not me.tiles("All hands")[0].busy
    me.press("Ctrl+Z")
    at(me, ctx, "07:02")
    assert me.tiles("All hands")[0].busy and "Are you" not in me.window.banner.text()


def test_free_times_are_copied_from_the_conversation_and_from_the_dialog(planned):
    me, clipboard = planned(), QGuiApplication.clipboard()
    me.enter("when am I free for 45 minutes today in London time?")
    me.click("Copy for an e-mail")
    assert "(London time):\nMon 8 Mar: 08:00–09:00, 11:00–" in clipboard.text()
    me.press("Ctrl+Shift+F")
    dialog = me.dialog()
    find(dialog, "Their time zone").setFocus()
    me.type("Narnia")
    me.press("Return")
    assert "not a known time zone" in texts(dialog)
    me.press("Ctrl+A")
    me.type("New York")
    me.press("Return")
    me.click("Copy", dialog)
    assert clipboard.text().startswith("I am free for 30 min at any of these times (New York time):\nMon 8 Mar: 08:00–")


def test_declined_takes_no_width_and_can_still_be_opened(planned, ctx):
    me = planned()
    shared = me.box(me.tiles("Review")[0]).width()
    me.open(me.tiles("All hands")[0])
    me.click("Not going")
    assert me.box(me.tiles("Review")[0]).width() > 1.9 * shared
    assert not me.box(me.tiles("All hands")[0]).intersects(me.box(me.tiles("Review")[0]))
    assert "not going" in texts(me.open(me.tiles("All hands")[0]))


def test_tentative_is_striped_and_says_so(planned):
    me = planned()

    def shades(title):
        box = me.box(me.tiles(title)[0])
        image = me.grid.grab(box).toImage()
        return len({image.pixel(x, box.height() - 5) for x in range(8, box.width() - 8)})

    assert shades("Review") == 1 < shades("Board")
    assert "tentative" in texts(me.open(me.tiles("Board")[0]))
