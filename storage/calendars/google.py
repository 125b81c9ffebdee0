"""Google Calendar, through its REST interface v3."""

import datetime as dt
import html
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal
from zoneinfo import ZoneInfo

from core.domain.entry import UID_PREFIX, Entry, EntryChanged
from core.domain.remote import RemoteCalendar
from core.domain.source import Guest
from core.domain.source import Reply as Answer
from core.ports import Found
from storage.calendars import ics
from storage.calendars.meeting import Meeting
from storage.calendars.oauth import Authority
from storage.calendars.provider import OWN_NAME, Api, ProviderBackend, segment
from storage.calendars.rest import Json, Reply

# By this Dayloom knows its own calendar, whatever the user calls it.
OWN_DESCRIPTION = "The plan, as Dayloom writes it."
MAX_GENERATIONS = 20
_SCOPE = "https://www.googleapis.com/auth/calendar."
_LIST_SCOPE = f"{_SCOPE}calendarlist.readonly"
_PAGE = 2500
_EVENT_ID = re.compile(rf"{UID_PREFIX}((?:[0-9a-f]{{2}})+)v\d+")
_ANSWERS: dict[str, Answer] = {"accepted": "accepted", "tentative": "tentative", "declined": "declined"}


class GoogleApi(Api):
    authority = Authority(
        kind="google",
        authorize_url="https://accounts.google.com/o/oauth2/v2/auth",
        token_url="https://oauth2.googleapis.com/token",
        revoke_url="https://oauth2.googleapis.com/revoke",
        redirect_host="127.0.0.1",
        scopes={
            "read": (_LIST_SCOPE, f"{_SCOPE}events.readonly"),
            "write_own": (_LIST_SCOPE, f"{_SCOPE}app.created"),
            "write": (_LIST_SCOPE, f"{_SCOPE}events"),
        },
        parameters={"access_type": "offline", "prompt": "select_account consent"},  # consent: for a refresh token
    )
    base = "https://www.googleapis.com/calendar/v3/"

    def owner(self) -> str:
        return str(next(one["id"] for one in self._calendar_list() if one.get("primary")))

    def calendars(self) -> list[RemoteCalendar]:
        return [
            RemoteCalendar(
                kind="google",
                url=self.url_of(one["id"]),
                username=self.username,
                name=one.get("summaryOverride") or one.get("summary") or one["id"],
                role=_role(one),
                blocks_time=one.get("accessRole") == "owner",
            )
            for one in self._calendar_list()
        ]

    def make_calendar(self, zone: ZoneInfo) -> str:
        body = {"summary": OWN_NAME, "description": OWN_DESCRIPTION, "timeZone": zone.key}
        return str(self.checked(self.send("POST", "calendars", body=body, once=True))["id"])

    def versions(self, calendar: str, first: str, stop: str) -> list[tuple[str, str]]:
        query = _between(first, stop) | {"fields": "nextPageToken,items(id,etag)"}
        return [(event["id"], event["etag"]) for event in self.listing(_events(calendar), query)]

    def meetings(self, calendar: str, first: str, stop: str) -> Iterator[Meeting]:
        for event in self.listing(_events(calendar), _between(first, stop)):
            if event.get("status") != "cancelled" and event.get("eventType") != "workingLocation":
                yield _meeting(event)

    def entries(self, calendar: str) -> dict[str, tuple[str, str]]:
        """A copy that the user made of an entry has another id, and so is the user's."""
        query = {"privateExtendedProperty": "dayloom=entry", "maxResults": _PAGE}
        events = self.listing(_events(calendar), query | {"fields": "nextPageToken,items(id,etag)"})
        named = ((_EVENT_ID.fullmatch(event["id"]), event) for event in events)
        return {bytes.fromhex(own[1]).decode(errors="replace"): (one["id"], one["etag"]) for own, one in named if own}

    def get(self, calendar: str, event: str) -> Reply:
        return self.send("GET", _events(calendar, event))

    def create(self, calendar: str, entry: Entry, mark: str) -> Reply:
        """The id of a deleted event stays taken. That event is brought back, or if Google refuses, the next id used."""
        for generation in range(MAX_GENERATIONS):
            event = f"{UID_PREFIX}{entry.id.encode().hex()}v{generation}"
            reply = self.send("POST", _events(calendar), body=_body(entry, mark, patch=False) | {"id": event})
            if reply.status != 409:
                return reply
            if not (there := self.get(calendar, event)).ok:
                continue
            if there.body.get("status") != "cancelled" and "dayloom" in _properties(there.body):
                if reply.repeated and _properties(there.body).get("dayloomHome") == mark:
                    return there
                raise EntryChanged(entry.id)
            if (revived := self.update(calendar, event, entry, mark, there.body["etag"])).ok:
                return revived
            if revived.repeated and (there := self.get(calendar, event)).body.get("status") == "confirmed":
                return there
        return reply

    def update(self, calendar: str, event: str, entry: Entry, mark: str, etag: str) -> Reply:
        """A patch, so that a colour or a guest that the user added stays."""
        return self.send("PATCH", _events(calendar, event), body=_body(entry, mark, patch=True), etag=etag)

    def delete(self, calendar: str, event: str, etag: str) -> Reply:
        return self.send("DELETE", _events(calendar, event), etag=etag)

    def etag_of(self, event: Json) -> str:
        return str(event["etag"])

    def found(self, entry_id: str, event: Json) -> Found:
        from storage.ical.invitation import plain_text

        properties, notes = _properties(event), event.get("description", "")
        if event.get("status") == "cancelled" and "start" not in event:
            return Found(None, cancelled=True)
        entry = Entry(
            id=entry_id,
            kind=ics.kind_called(properties.get("dayloomKind")),
            title=event.get("summary", ""),
            start=_moment(event["start"]),
            end=_moment(event["end"]),
            busy=event.get("transparency") != "transparent",
            place=event.get("location", ""),
            notes=plain_text(notes) if "<" in notes else notes,
        )
        return Found(entry, event.get("status") == "cancelled", properties.get("dayloomHome"))

    def _calendar_list(self) -> Iterator[Json]:
        return self.listing("users/me/calendarList", {"maxResults": 250, "showHidden": "true"})

    def _turn(self, page: Json, path: str, query: Json | None) -> tuple[list[Json], str | None, Json | None]:
        token = page.get("nextPageToken")
        return page.get("items", []), token and path, {**(query or {}), "pageToken": token}


class Google(ProviderBackend):
    api = GoogleApi


def _events(calendar: str, event: str = "") -> str:
    return f"calendars/{segment(calendar)}/events" + (f"/{segment(event)}" if event else "")


def _between(first: str, stop: str) -> Json:
    return {"singleEvents": "true", "timeMin": first, "timeMax": stop, "maxResults": _PAGE}


def _role(calendar: Json) -> Literal["", "main", "own", "shared"]:
    access = calendar.get("accessRole", "")
    if calendar.get("primary"):
        return "main"
    if access == "owner":
        return "own" if OWN_DESCRIPTION in calendar.get("description", "") else ""
    return "" if access.startswith("writer") else "shared"


def _properties(event: Json) -> dict[str, str]:
    return dict(event.get("extendedProperties", {}).get("private", {}))


def _body(entry: Entry, mark: str, patch: bool) -> Json:
    def time(moment: dt.date) -> Json:
        cleared = {"date": None, "dateTime": None} if patch else {}
        return cleared | {"dateTime" if isinstance(moment, dt.datetime) else "date": moment.isoformat()}

    reminders = [] if entry.reminder_minutes is None else [{"method": "popup", "minutes": entry.reminder_minutes}]
    as_html = "<p>" + html.escape(entry.notes).replace("\n", "<br>") + "</p>"
    return {
        "status": "confirmed",
        "summary": entry.title,
        "start": time(entry.start),
        "end": time(entry.end),
        "transparency": "opaque" if entry.busy else "transparent",
        "location": entry.place,
        "description": as_html if "<" in entry.notes else entry.notes,  # Google shows tags as HTML
        "reminders": {"useDefault": False, "overrides": reminders},
        "extendedProperties": {"private": {"dayloom": "entry", "dayloomKind": entry.kind, "dayloomHome": mark}},
    }


def _moment(time: Json) -> dt.date:
    if not time.get("dateTime"):
        return dt.date.fromisoformat(time["date"])
    moment = dt.datetime.fromisoformat(time["dateTime"])
    return (moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(time["timeZone"]))).astimezone(dt.UTC)


def _meeting(event: Json) -> Meeting:
    start = end = original = None
    with suppress(KeyError, ValueError, OverflowError):
        start, end = _moment(event["start"]), _moment(event["end"])
        original = _moment(event["originalStartTime"])
    people = [one for one in event.get("attendees", []) if not one.get("resource")]
    ways_in = event.get("conferenceData", {}).get("entryPoints", [])
    links = [one.get("uri") for one in ways_in if one.get("entryPointType") == "video"] + [event.get("hangoutLink")]
    if event.get("transparency") == "transparent" or event.get("eventType") == "birthday":
        shown = "FREE"
    else:
        shown = "OOF" if event.get("eventType") == "outOfOffice" else "BUSY"
    return Meeting(
        uid=event["id"] if event["id"].startswith(UID_PREFIX) else event.get("iCalUID") or event["id"],
        title=event.get("summary", ""),
        start=start,
        end=end,
        original_start=original,
        shown_as="TENTATIVE" if shown == "BUSY" and event.get("status") == "tentative" else shown,
        reply=next((_guest(one).reply for one in people if one.get("self")), ""),
        place=event.get("location", ""),
        notes=event.get("description", ""),
        link=next(filter(None, links), ""),
        organiser=_guest(event["organizer"]) if people and "organizer" in event else None,
        guests=tuple(map(_guest, people)),
    )


def _guest(person: Json) -> Guest:
    answer = _ANSWERS.get(person.get("responseStatus", ""), "")
    return Guest(person.get("displayName", ""), person.get("email", ""), answer)
