"""Microsoft 365 and Outlook.com, through Microsoft Graph v1.0."""

import datetime as dt
import json
import uuid
from collections.abc import Iterator
from contextlib import suppress
from typing import ClassVar, Literal
from zoneinfo import ZoneInfo

from core.domain.account import Access
from core.domain.entry import Entry
from core.domain.remote import RemoteCalendar
from core.domain.source import Guest
from core.domain.source import Reply as Answer
from core.ports import Found
from storage.calendars import ics
from storage.calendars.meeting import Meeting
from storage.calendars.oauth import Authority
from storage.calendars.provider import OWN_NAME, Api, ProviderBackend, segment
from storage.calendars.rest import Json, Reply

# Marks Dayloom's entries and its own calendar. Mailboxes hold this id, so it can never change.
PROPERTY = "String {6f1d7a52-3c0e-4b8f-9a41-d5a1100e7c23} Name Dayloom"
MAX_SUBJECT_LENGTH = 255
_MARKED = {"$filter": f"singleValueExtendedProperties/Any(ep: ep/id eq '{PROPERTY}' and ep/value ne null)"}
_OWN = {"$filter": f"singleValueExtendedProperties/Any(ep: ep/id eq '{PROPERTY}' and ep/value eq 'plan')"}
_WITH_MARK = {"$expand": f"singleValueExtendedProperties($filter=id eq '{PROPERTY}')"}
_MEETING_FIELDS = (
    "iCalUId,seriesMasterId,originalStart,subject,start,end,isAllDay,isCancelled,showAs,responseStatus,location,body,"
    "onlineMeeting,onlineMeetingUrl,organizer,attendees"
)
_PAGE = 250
_LOGIN = "https://login.microsoftonline.com/{tenant}/oauth2/v2.0/"
_SHOWN = {"free": "FREE", "workingElsewhere": "FREE", "tentative": "TENTATIVE", "oof": "OOF"}
_ANSWERS: dict[str, Answer] = {
    "organizer": "accepted",
    "accepted": "accepted",
    "tentativelyAccepted": "tentative",
    "declined": "declined",
}


class Graph(Api):
    authority = Authority(
        kind="microsoft",
        authorize_url=f"{_LOGIN}authorize",
        token_url=f"{_LOGIN}token",
        redirect_host="localhost",
        scopes={"read": ("Calendars.Read",), "write_own": ("Calendars.ReadWrite",), "write": ("Calendars.ReadWrite",)},
        offline_scopes=("offline_access",),
        parameters={"prompt": "select_account"},
    )
    base = "https://graph.microsoft.com/v1.0/"
    headers: ClassVar = {"Prefer": 'IdType="ImmutableId", outlook.timezone="UTC", outlook.body-content-type="text"'}

    def owner(self) -> str:
        return str(self.checked(self.send("GET", "me/calendar"))["owner"]["address"])

    def calendars(self) -> list[RemoteCalendar]:
        """A mailbox has one calendar of a name, so one that is already called Dayloom is taken as its own."""
        found = list(self.listing("me/calendars", {"$top": _PAGE}))
        marked = {one["id"] for one in self.listing("me/calendars", _OWN)}
        users = [one for one in found if _text(one, "owner", "address").lower() in ("", self.username)]
        own = [one for one in users if one["id"] in marked]
        own = own or [one for one in users if one["name"].casefold() == OWN_NAME.casefold()]
        return [
            RemoteCalendar(
                kind="microsoft",
                url=self.url_of(one["id"]),
                username=self.username,
                name=one["name"],
                role=_role(one, own),
                blocks_time=one in users and bool(one.get("canEdit")),
            )
            for one in found
        ]

    def make_calendar(self, zone: ZoneInfo) -> str:
        body = {"name": OWN_NAME, "singleValueExtendedProperties": [{"id": PROPERTY, "value": "plan"}]}
        return str(self.checked(self.send("POST", "me/calendars", body=body, once=True))["id"])

    def versions(self, calendar: str, first: str, stop: str) -> list[tuple[str, str]]:
        return [(one["id"], self.etag_of(one)) for one in self._view(calendar, first, stop, {"$select": "id"})]

    def meetings(self, calendar: str, first: str, stop: str) -> Iterator[Meeting]:
        for event in self._view(calendar, first, stop, {"$select": _MEETING_FIELDS} | _WITH_MARK):
            if not event.get("isCancelled") and not _mark_of(event):
                yield _meeting(event)

    def entries(self, calendar: str) -> dict[str, tuple[str, str]]:
        """A copy that the user made has the mark too. The oldest is the entry."""
        query = {"$select": "createdDateTime", "$top": _PAGE} | _MARKED | _WITH_MARK
        events = sorted(self.listing(_events(calendar), query), key=lambda one: one["createdDateTime"], reverse=True)
        return {key: (one["id"], self.etag_of(one)) for one in events if (key := _mark_of(one).get("id"))}

    def get(self, calendar: str, event: str) -> Reply:
        return self.send("GET", _events(calendar, event), _WITH_MARK)

    def create(self, calendar: str, entry: Entry, mark: str) -> Reply:
        """With the same `transactionId`, a repeated request makes no second event."""
        return self.send("POST", _events(calendar), body=_body(entry, mark) | {"transactionId": str(uuid.uuid4())})

    def update(self, calendar: str, event: str, entry: Entry, mark: str, etag: str) -> Reply:
        return self.send("PATCH", _events(calendar, event), body=_body(entry, mark), etag=etag)

    def delete(self, calendar: str, event: str, etag: str) -> Reply:
        return self.send("DELETE", _events(calendar, event), etag=etag)

    def etag_of(self, event: Json) -> str:
        return str(event["@odata.etag"])

    def found(self, entry_id: str, event: Json) -> Found:
        mark, subject = _mark_of(event), event.get("subject") or ""
        title = mark.get("title", "")
        entry = Entry(
            id=entry_id,
            kind=ics.kind_called(mark.get("kind")),
            title=title if title and subject == _subject(title) else subject,
            start=_moment(event, event["start"]["dateTime"]),
            end=_moment(event, event["end"]["dateTime"]),
            busy=_SHOWN.get(event.get("showAs", "")) != "FREE",
            place=_text(event, "location", "displayName"),
            notes=_text(event, "body", "content").replace("\r\n", "\n").strip(),
        )
        return Found(entry, bool(event.get("isCancelled")), mark.get("home"))

    def _view(self, calendar: str, first: str, stop: str, query: Json) -> Iterator[Json]:
        days = {"startDateTime": first, "endDateTime": stop, "$top": _PAGE}
        return self.listing(f"me/calendars/{segment(calendar)}/calendarView", days | query)

    def _turn(self, page: Json, path: str, query: Json | None) -> tuple[list[Json], str | None, Json | None]:
        link = page.get("@odata.nextLink")
        return page["value"], link and self.connection.path_of(link), None


class Microsoft(ProviderBackend):
    api = Graph

    def scopes(self, access: frozenset[Access]) -> list[str]:
        """There is none for one calendar alone."""
        return super().scopes(access if access == {"read"} else frozenset({"write"}))


def _events(calendar: str, event: str = "") -> str:
    return f"me/calendars/{segment(calendar)}/events" + (f"/{segment(event)}" if event else "")


def _role(calendar: Json, own: list[Json]) -> Literal["", "main", "own", "shared"]:
    if not calendar.get("canEdit"):
        return "shared"
    return "main" if calendar.get("isDefaultCalendar") else "own" if calendar in own else ""


def _mark_of(event: Json) -> dict[str, str]:
    """Dayloom asks for no property but its own."""
    for one in event.get("singleValueExtendedProperties") or []:
        with suppress(ValueError, TypeError):
            return {str(name): str(value) for name, value in dict(json.loads(one["value"])).items()}
    return {}


def _subject(title: str) -> str:
    """Exchange counts in UTF-16."""
    return title.encode("utf-16-le")[: 2 * MAX_SUBJECT_LENGTH].decode("utf-16-le", "ignore")


def _body(entry: Entry, mark: str) -> Json:
    def time(moment: dt.date) -> Json:
        return {"dateTime": f"{moment:%Y-%m-%dT%H:%M:%S}", "timeZone": "UTC"}

    subject = _subject(entry.title)
    # With the whole title, one that was cut is not taken for the user's edit.
    kept = {"id": entry.id, "kind": entry.kind, "home": mark} | (
        {} if subject == entry.title else {"title": entry.title}
    )
    return {
        "subject": subject,
        "start": time(entry.start),
        "end": time(entry.end),
        "isAllDay": not isinstance(entry.start, dt.datetime),
        "showAs": "busy" if entry.busy else "free",
        "location": {"displayName": entry.place},
        "body": {"contentType": "text", "content": entry.notes},
        "isReminderOn": entry.reminder_minutes is not None,
        "reminderMinutesBeforeStart": entry.reminder_minutes or 0,
        "singleValueExtendedProperties": [{"id": PROPERTY, "value": json.dumps(kept)}],
    }


def _moment(event: Json, text: str) -> dt.date:
    """An all-day event runs between midnights, which may be those of another zone."""
    moment = dt.datetime.fromisoformat(text).replace(tzinfo=dt.UTC)
    return (moment + dt.timedelta(hours=13)).date() if event.get("isAllDay") else moment


def _text(value: Json, *path: str) -> str:
    """Graph has null for whatever is not set."""
    for name in path[:-1]:
        value = value.get(name) or {}
    return str(value.get(path[-1]) or "")


def _meeting(event: Json) -> Meeting:
    start = end = original = None
    with suppress(ValueError, OverflowError):
        start, end = (_moment(event, _text(event, edge, "dateTime")) for edge in ("start", "end"))
        original = _moment(event, event.get("originalStart") or "")
    people = [one for one in event.get("attendees") or [] if one.get("type") != "resource"]
    series = event.get("seriesMasterId")
    return Meeting(
        uid=series or event.get("iCalUId") or event["id"],
        title=_text(event, "subject"),
        start=start,
        end=end,
        original_start=(original or start) if series else None,
        shown_as=_SHOWN.get(_text(event, "showAs"), "BUSY"),
        reply=_ANSWERS.get(_text(event, "responseStatus", "response"), ""),
        place=_text(event, "location", "displayName"),
        notes=_text(event, "body", "content"),
        link=_text(event, "onlineMeeting", "joinUrl") or _text(event, "onlineMeetingUrl"),
        organiser=_guest(event["organizer"]) if people and event.get("organizer") else None,
        guests=tuple(map(_guest, people)),
    )


def _guest(person: Json) -> Guest:
    answer = _ANSWERS.get(_text(person, "status", "response"), "")
    return Guest(_text(person, "emailAddress", "name"), _text(person, "emailAddress", "address"), answer)
