"""Descriptions, people and call links, in the forms that calendar programs write."""

from urllib.parse import quote

import pytest

from core.domain.source import Guest
from core.domain.weblinks import is_web_link, web_links
from tests.support.ics import AT_TEN, component, events, read, vcalendar, vevent

MEET = "https://meet.google.com/abc-defg-hij"
TEAMS = "https://teams.microsoft.com/l/meetup-join/19%3ameeting_N2E%40thread.v2/0?context=%7b%22Tid%22%3a%221%22%7d"
ZOOM = "https://us02web.zoom.us/j/81234567890?pwd=aB3.1"
WEBEX = "https://acme.webex.com/acme/j.php?MTID=m12ab"
JITSI = "https://meet.jit.si/WeeklySync"
OWN = "https://talk.example.org/call/x7"


def meeting(lines, header="", **options):
    return events(vcalendar(vevent(f"{AT_TEN}|{lines}"), header=header), **options)[0]


@pytest.mark.parametrize(
    ("lines", "link"),
    [
        (f"X-GOOGLE-CONFERENCE:{MEET}|DESCRIPTION:Last time: {ZOOM}", MEET),
        (f"DESCRIPTION:-::~:~::~:~:~:~::-\\nJoin with Google Meet: {MEET}\\nhttps://tel.meet/abc-defg-hij", MEET),
        (f"X-MICROSOFT-SKYPETEAMSMEETINGURL:{TEAMS}|LOCATION:Microsoft Teams Meeting", TEAMS),
        (f"DESCRIPTION:Need help?<https://aka.ms/JoinTeamsMeeting>\\nJoin the meeting now<{TEAMS}>", TEAMS),
        (f"DESCRIPTION:<https://eur01.safelinks.protection.outlook.com/?url={quote(TEAMS, safe='')}&data=5>", TEAMS),
        (f'X-ALT-DESC;FMTTYPE=text/html:<html><a href="{TEAMS}">Join</a></html>|DESCRIPTION:Join', TEAMS),
        (f"LOCATION:Room 4\\; {ZOOM}\\, or by phone", ZOOM),
        (f"DESCRIPTION:Numbers: https://us02web.zoom.us/u/kb1\\nJoin Zoom Meeting ({ZOOM}).", ZOOM),
        (f'DESCRIPTION:<a href="https://www.google.com/url?q={quote(ZOOM)}&amp\\;sa=D">{ZOOM}</a>', ZOOM),
        (f"DESCRIPTION:JOIN WEBEX MEETING\\n{WEBEX}\\nhttps://help.webex.com", WEBEX),
        (f"URL;VALUE=URI:{JITSI}", JITSI),
        (f"CONFERENCE;FEATURE=CHAT:https://chat.example.org/a|CONFERENCE;VALUE=URI;FEATURE=AUDIO,VIDEO:{OWN}", OWN),
        (f"DESCRIPTION:{'Agenda ' * 2000} Join the call: {OWN}", OWN),
        ("URL:https://example.org/tickets|DESCRIPTION:Read https://docs.google.com/document/d/1", None),
        ("DESCRIPTION:https://zoom.us.example.org/j/123 https://zoom.us@example.org/j/123", None),
        ("CONFERENCE:tel:+1555|X-GOOGLE-CONFERENCE:file:///notes.txt|URL:zoommtg://zoom.us/join?confno=1", None),
    ],
    ids=lambda value: str(value)[:30],
)
def test_the_link_that_joins_the_call(lines, link):
    assert meeting(lines).link == link


@pytest.mark.parametrize(
    ("description", "notes"),
    [
        ("<b>Agenda</b><br><ul><li>Q1 &amp\\; Q2</li><li>Hiring</li></ul>", "Agenda\n• Q1 & Q2\n• Hiring"),
        ('Read <a href="https://example.org/d">the draft</a>', "Read the draft <https://example.org/d>"),
        ('<p>Hi<script>x()</script> <a href="javascript:x()">there</a><img src="a.png"></p>', "Hi there"),
        ("If a < b\\, ask Ann <ann@example.org> &amp\\; <TBD>", "If a < b, ask Ann <ann@example.org> &amp; <TBD>"),
        ("One\\n\\n\\n________________________\\n\\nTwo", "One\n\nTwo"),
    ],
)
def test_a_description_reads_as_text(description, notes):
    assert meeting(f"DESCRIPTION:{description}").notes == notes


def test_people_without_rooms_or_those_whom_an_alarm_mails():
    alarm = component("VALARM", "ATTENDEE:mailto:alarm@example.org|DESCRIPTION:Reminder").strip()
    one = meeting(
        'ORGANIZER;CN="Lee, Ann":MAILTO:Ann@example.org|ATTENDEE;CUTYPE=ROOM;CN=Room 4:mailto:room@example.org'
        f"|ATTENDEE;CN=Bo;PARTSTAT=DECLINED;EMAIL=bo@example.org:/123/principal/|{alarm}"
    )
    assert (str(one.organiser), one.notes) == ("Lee, Ann <ann@example.org>", "")
    assert one.guests == (Guest("Bo", "bo@example.org", "declined"),)


@pytest.mark.parametrize(
    ("lines", "tentative", "declined"),
    [
        ("STATUS:TENTATIVE", True, False),
        ("X-MICROSOFT-CDO-BUSYSTATUS:TENTATIVE", True, False),
        ("ATTENDEE;PARTSTAT=TENTATIVE:mailto:me@example.org", True, False),
        ("STATUS:TENTATIVE|ATTENDEE;PARTSTAT=DECLINED:mailto:ME@example.org", False, True),
        ("ATTENDEE;PARTSTAT=DECLINED:mailto:bo@example.org|ATTENDEE;PARTSTAT=TENTATIVE:mailto:a@b.org", False, False),
    ],
)
def test_only_the_users_own_reply_counts(lines, tentative, declined):
    for one in (meeting(lines, addresses=["me@example.org"]), meeting(lines, "X-WR-CALNAME:me@example.org")):
        assert (one.tentative, one.declined, one.busy) == (tentative, declined, not declined)


def test_a_moved_instance_keeps_the_link_of_its_series():
    moved = "RECURRENCE-ID;TZID=Europe/Berlin:20270309T100000|DTSTART;TZID=Europe/Berlin:20270309T150000"
    data = vcalendar(vevent(f"{AT_TEN}|RRULE:FREQ=DAILY;COUNT=2|DESCRIPTION:{ZOOM}"), vevent(moved))
    assert [one.link for one in events(data)] == [ZOOM, ZOOM]


def test_who_is_in_every_meeting_is_a_hint_and_frees_no_time():
    guests = "ATTENDEE;PARTSTAT=DECLINED:mailto:boss@example.org|ATTENDEE:mailto:guest{}@example.org"
    data = vcalendar(*(vevent(f"{AT_TEN}|{guests.format(n)}", uid=str(n)) for n in range(9)))
    assert read(data).regular == "boss@example.org"
    assert all(one.busy for one in events(data))


def test_only_web_links_count():
    text = "See (https://a.org/x_(y)), <http://b.org/?q=1>. Not file:///c, ftp://d.org, https:// or view=https://e.org"
    assert [link for _, link in web_links(text)] == ["https://a.org/x_(y)", "http://b.org/?q=1"]
    assert not any(map(is_web_link, ["javascript:x()", "smb://a/b", " https://a.org", "https://[", "https:///a"]))


@pytest.mark.parametrize("rubbish", ["<a ", '<a b="', "<!--", "</", "<![x[", "&#99999999999", "https://[ "])
def test_broken_markup_costs_neither_the_meeting_nor_its_link(rubbish):
    assert meeting(f"DESCRIPTION:{ZOOM}<br>{rubbish * 30_000}").link == ZOOM
