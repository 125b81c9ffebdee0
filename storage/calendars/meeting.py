"""A provider's events as iCalendar text, so that they are read by the same rules as any other calendar."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, NamedTuple

from core.domain.source import Guest, Reply
from storage.calendars import ics


class Meeting(NamedTuple):
    """One occurrence. Times are in UTC, and None if they cannot be read."""

    uid: str  # the same for a whole series
    title: str
    start: dt.date | None
    end: dt.date | None
    original_start: dt.date | None = None  # its place in the series
    shown_as: str = "BUSY"  # or FREE, TENTATIVE, OOF
    reply: Reply = ""
    place: str = ""
    notes: str = ""
    link: str = ""
    organiser: Guest | None = None
    guests: tuple[Guest, ...] = ()


def as_ical(meetings: Iterable[Meeting]) -> bytes:
    import icalendar

    calendar = icalendar.Calendar(VERSION="2.0", PRODID=ics.PRODUCT)
    for meeting in meetings:
        event = icalendar.Event()
        if meeting.start and meeting.end:  # otherwise the reader leaves it out, with a warning
            event.add("DTSTART", meeting.start)
            event.add("DTEND", meeting.end)
        if meeting.original_start:
            event.add("RECURRENCE-ID", meeting.original_start)
        texts = {
            "UID": meeting.uid,
            "SUMMARY": meeting.title,
            "LOCATION": meeting.place,
            "DESCRIPTION": meeting.notes,
            "X-GOOGLE-CONFERENCE": meeting.link,
            "X-MICROSOFT-CDO-BUSYSTATUS": meeting.shown_as,
            "X-DAYLOOM-REPLY": meeting.reply,
        }
        for name, text in texts.items():
            if text:
                event.add(name, icalendar.vText(ics.as_text(text)))
        if meeting.organiser:
            _add_person(event, "ORGANIZER", meeting.organiser)
        for guest in meeting.guests:
            _add_person(event, "ATTENDEE", guest)
        calendar.add_component(event)
    return ics.as_bytes(calendar)


def _add_person(event: Any, role: str, person: Guest) -> None:
    name, address = (" ".join(ics.plain(text).split()) for text in (person.name, person.address))
    parameters = {"CN": name, "PARTSTAT": person.reply.upper()}
    event.add(role, f"mailto:{address}", {key: value for key, value in parameters.items() if value})
