import datetime as dt
import re
from urllib.parse import unquote, urlencode

from core.domain.account import Registration
from tests.support.providers.server import FakeProvider, Refusal

PROPERTIES = "singleValueExtendedProperties"
_FILTER = re.compile(rf"{PROPERTIES}/Any\(ep: ep/id eq '(String {{[\da-f-]{{36}}}} Name \w+)' and ep/value (.+)\)")
_EXPAND = re.compile(rf"{PROPERTIES}\(\$filter=id eq '(.+)'\)")
_BLANK = {
    **dict.fromkeys(["subject", "seriesMasterId", "originalStart", "onlineMeeting", "onlineMeetingUrl", "organizer"]),
    **dict.fromkeys(["isAllDay", "isCancelled", "isReminderOn"], False),
    **dict.fromkeys(["start", "end", "location", "body", "transactionId", "reminderMinutesBeforeStart"]),
    **{"showAs": "busy", "responseStatus": {"response": "organizer"}, "attendees": [], PROPERTIES: []},
}


class FakeMicrosoft(FakeProvider):
    kind, redirect_host, rotates, refresh_bytes = "microsoft", "localhost", True, 900
    client = Registration(id="00000000-1111-2222-3333-444444444444")
    throttled = (429, "ApplicationThrottled", {"Retry-After": "0.01"})

    def is_offline(self, query):
        return "offline_access" in query["scope"].split()

    def error(self, refusal):
        return {"error": {"code": refusal.code, "message": refusal.code}}

    def add_calendar(self, name, main=False, editable=True):
        key = f"AAMk/{next(self.numbers)}+Q=="
        owner = {"address": self.user.capitalize() if editable else "boss@example.org"}
        self.calendars[key] = {"id": key, "name": name, "isDefaultCalendar": main, "canEdit": editable, "owner": owner}
        return key

    def rename(self, calendar, name):
        self.calendars[calendar]["name"] = name

    def names(self):
        return {one["name"]: key for key, one in self.calendars.items()}

    def add_event(self, calendar, event):
        number = next(self.numbers)
        created = (dt.datetime(2027, 1, 1) + dt.timedelta(seconds=number)).isoformat() + "Z"
        own = {"id": f"AAkA/{number}=", "iCalUId": f"0400{number}", "createdDateTime": created, "@odata.etag": ""}
        self.events_of(calendar)[own["id"]] = _BLANK | own
        return self.change(calendar, own["id"], {name: one for name, one in event.items() if name not in own})

    def change(self, calendar, key, patch):
        event = self.events[calendar][key]
        assert patch.keys() <= event.keys()
        event |= patch | {"@odata.etag": f'W/"{next(self.numbers)}"'}
        assert len((event["subject"] or "").encode("utf-16-le")) <= 510
        for edge in ("start", "end"):
            assert event[edge]["timeZone"] == "UTC" and (
                not event["isAllDay"] or "T00:00:00" in event[edge]["dateTime"]
            )
            event[edge] = {"dateTime": event[edge]["dateTime"][:19] + ".0000000", "timeZone": "UTC"}
        if "body" in patch:
            event["body"] = patch["body"] | {"content": "\r\n".join([*patch["body"]["content"].splitlines(), ""])}
        return event

    def remove(self, calendar, key):
        del self.events[calendar][key]

    def live(self, calendar):
        return self.events_of(calendar)

    def entry_id(self, event):
        return next((re.search(r'"id": "(.*?)"', one["value"])[1] for one in event[PROPERTIES]), None)

    def shown(self, event):
        start, end = (dt.datetime.fromisoformat(event[edge]["dateTime"] + "Z") for edge in ("start", "end"))
        return {
            "dtstart": start.date() if event["isAllDay"] else start,
            "dtend": end.date() if event["isAllDay"] else end,
            "summary": event["subject"],
            "location": event["location"]["displayName"],
            "description": event["body"]["content"].strip(),
            "free": event["showAs"] == "free",
        }

    def patch_for(self, dtstart, dtend, free=False, summary="", location="", description=""):
        timed = isinstance(dtstart, dt.datetime)
        start, end = (f"{one.astimezone(dt.UTC) if timed else one:%Y-%m-%dT%H:%M:%S}" for one in (dtstart, dtend))
        return {
            "start": {"dateTime": start, "timeZone": "UTC"},
            "end": {"dateTime": end, "timeZone": "UTC"},
            "isAllDay": not timed,
            "subject": summary,
            "location": {"displayName": location},
            "body": {"contentType": "text", "content": description},
            "showAs": "free" if free else "busy",
        }

    def route(self, request, scopes):
        method, path, query, headers, body = request
        assert 'IdType="ImmutableId"' in headers["Prefer"]
        if not scopes & {"Calendars.ReadWrite", *["Calendars.Read"] * (method == "GET")}:
            raise Refusal(403, "ErrorAccessDenied")
        if path == "me/calendar":
            return self.calendars[self.main]
        if path == "me/calendars" and method == "GET":
            return self._page(request, self.calendars.values())
        if path == "me/calendars":
            if body["name"] in self.names():
                raise Refusal(409, "ErrorFolderExists")
            self.calendars[key := self.add_calendar(body["name"])] |= body
            return _selected(self.calendars[key], {})
        _, _, calendar, what, *key = map(unquote, path.split("/"))
        events = self.events_of(calendar)
        if what == "calendarView":
            first, stop = query["startDateTime"], query["endDateTime"]
            near = (
                one for one in events.values() if one["end"]["dateTime"] > first and one["start"]["dateTime"] < stop
            )
            return self._page(request, near)
        if method == "POST":
            again = [one for one in events.values() if one["transactionId"] == body["transactionId"]]
            return _selected(again[0] if again else self.add_event(calendar, body), {})
        if not key:
            return self._page(request, events.values())
        if not (event := events.get(key[0])):
            raise Refusal(404, "ErrorItemNotFound")
        if method == "GET":
            return _selected(event, query)
        if headers["If-Match"] != event["@odata.etag"]:
            raise Refusal(412, "ErrorIrresolvableConflict")
        if method == "DELETE":
            return self.remove(calendar, key[0])
        assert "transactionId" not in body
        return _selected(self.change(calendar, key[0], body), {})

    def _page(self, request, items):
        query, items = request.query, list(items)
        if "$filter" in query:
            name, test = _FILTER.fullmatch(query["$filter"]).groups()
            marked = ((one, own["value"]) for one in items for own in one.get(PROPERTIES, ()) if own["id"] == name)
            items = [one for one, value in marked if test in ("ne null", f"eq '{value}'")]
        start = int(query.get("$skip", 0))
        page = {"value": [_selected(one, query) for one in items[start : start + self.page_size]]}
        if start + self.page_size < len(items):
            following = urlencode(query | {"$skip": start + self.page_size})
            page["@odata.nextLink"] = f"{self.url}{self.prefix}{request.path}?{following}"
        return page


def _selected(item, query):
    names = ["id", "@odata.etag", *query["$select"].split(",")] if "$select" in query else item.keys() - {PROPERTIES}
    wanted = _EXPAND.fullmatch(query["$expand"])[1] if "$expand" in query else None
    expanded = [one for one in item.get(PROPERTIES, ()) if one["id"] == wanted]
    return {name: item[name] for name in names} | ({PROPERTIES: expanded} if expanded else {})
