import datetime as dt
import re
from urllib.parse import unquote

from core.domain.account import Registration
from tests.support.providers import discovery
from tests.support.providers.server import FakeProvider, Refusal

SCOPE = "https://www.googleapis.com/auth/calendar."


class FakeGoogle(FakeProvider):
    kind, redirect_host, rotates, refresh_bytes = "google", "127.0.0.1", False, 50
    client = Registration(id="1-test.apps.googleusercontent.com", secret="not-so-secret")
    throttled = (403, "rateLimitExceeded")
    revives = True  # whether a deleted event can be confirmed again

    def __init__(self):
        self.made_by_app = set()
        super().__init__()

    def is_offline(self, query):
        return query.get("access_type") == "offline" and "consent" in query["prompt"]

    def error(self, refusal):
        return {"error": {"code": refusal.status, "message": refusal.code, "errors": [{"reason": refusal.code}]}}

    def add_calendar(self, name, main=False, editable=True):
        key = self.user if main else f"c#{next(self.numbers)}@group.calendar.google.com"
        self.calendars[key] = {"id": key, "summary": name, "accessRole": "owner" if editable else "reader"}
        self.calendars[key] |= {"primary": True} if main else {}
        return key

    def rename(self, calendar, name):
        self.calendars[calendar]["summary"] = name

    def names(self):
        return {one["summary"]: key for key, one in self.calendars.items()}

    def add_event(self, calendar, event):
        key = event.get("id") or f"e{next(self.numbers):05}"
        self.events_of(calendar)[key] = {"id": key, "iCalUID": f"{key}@google.com", "status": "confirmed"}
        return self.change(calendar, key, event)

    def change(self, calendar, key, patch):
        event = self.events[calendar][key] = _patched(self.events[calendar][key], patch)
        event["etag"] = f'"{next(self.numbers)}"'
        return event

    def remove(self, calendar, key):
        self.change(calendar, key, {"status": "cancelled"})

    def live(self, calendar):
        return {key: one for key, one in self.events_of(calendar).items() if one["status"] != "cancelled"}

    def entry_id(self, event):
        own = re.fullmatch(r"da1l00m(\w+)v\d+", event["id"])
        return own and bytes.fromhex(own[1]).decode()

    def shown(self, event):
        texts = {name: event.get(name, "") for name in ("summary", "location", "description")}
        free = event.get("transparency") == "transparent"
        return {"dtstart": _moment(event["start"]), "dtend": _moment(event["end"]), **texts, "free": free}

    def patch_for(self, dtstart, dtend, free=False, **texts):
        def time(moment):
            name = "dateTime" if isinstance(moment, dt.datetime) else "date"
            return {"date": None, "dateTime": None, name: moment.isoformat()}

        return {
            "start": time(dtstart),
            "end": time(dtend),
            "transparency": "transparent" if free else "opaque",
            **texts,
        }

    def route(self, request, scopes):
        reply = self._route(request, {scope.removeprefix(SCOPE) for scope in scopes})
        discovery.check(request.method, request.path, request.query, request.body, scopes, reply)
        return reply

    def _route(self, request, scopes):
        method, path, query, headers, body = request
        if path == "users/me/calendarList":
            return self._page(list(self.calendars.values()), query)
        if path == "calendars":
            self._allow("app.created" in scopes)
            self.made_by_app.add(key := self.add_calendar(body["summary"]))
            self.calendars[key] |= body
            return {"id": key, **body}
        _, calendar, _, *key = map(unquote, path.split("/"))
        events = self.events_of(calendar)
        self._allow(
            ("app.created" in scopes and calendar in self.made_by_app)
            or ("events" in scopes and self.calendars[calendar]["accessRole"] == "owner")
            or (method == "GET" and scopes & {"events", "events.readonly"})
        )
        if method == "POST":
            assert re.fullmatch("[a-v0-9]{5,1024}", body["id"])
            if body["id"] in events:
                raise Refusal(409, "duplicate")
            return self.add_event(calendar, body)
        if not key:
            return self._page([one for one in self.live(calendar).values() if _is_listed(one, query)], query)
        if not (event := events.get(key[0])):
            raise Refusal(404, "notFound")
        if method == "GET":
            return event
        if headers["If-Match"] != event["etag"]:
            raise Refusal(412, "conditionNotMet")
        if method == "DELETE":
            if event["status"] == "cancelled":
                raise Refusal(410, "deleted")
            return self.remove(calendar, key[0])
        if event["status"] == "cancelled" and not self.revives:
            raise Refusal(403, "forbidden")
        event = self.change(calendar, key[0], body)
        assert len(event["start"].keys() & {"date", "dateTime"}) == 1
        return event

    def _allow(self, allowed):
        if not allowed:
            raise Refusal(403, "insufficientPermissions")

    def _page(self, items, query):
        """The second page is empty, as any may be."""
        pages = [items[start : start + self.page_size] for start in range(0, len(items), self.page_size)] or [[]]
        pages[1:1] = [[]] * (len(pages) > 1)
        number = int(query.get("pageToken", 0))
        fields = re.search(r"items\((.*)\)", query.get("fields", ""))
        page = [{name: one[name] for name in fields[1].split(",")} if fields else one for one in pages[number]]
        more = number + 1 < len(pages) and "nextPageToken" in query.get("fields", "nextPageToken")
        return {"items": page} | ({"nextPageToken": str(number + 1)} if more else {})


def _is_listed(event, query):
    if wanted := query.get("privateExtendedProperty"):
        return tuple(wanted.split("=")) in event.get("extendedProperties", {}).get("private", {}).items()
    assert query["singleEvents"] == "true"
    start, end = (
        next((one[name] for name in ("dateTime", "date") if name in one), query["timeMin"])
        for one in (event["start"], event["end"])
    )
    return end >= query["timeMin"] and start < query["timeMax"]


def _moment(time):
    return dt.date.fromisoformat(time["date"]) if "date" in time else dt.datetime.fromisoformat(time["dateTime"])


def _patched(old, patch):
    merged = {name: _patched(old.get(name, {}), one) if isinstance(one, dict) else one for name, one in patch.items()}
    return {name: one for name, one in (old | merged).items() if one not in (None, "")}
