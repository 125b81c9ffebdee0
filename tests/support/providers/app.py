"""The provider's own calendar app, with the same handles as the other apps."""

from dataclasses import replace

import icalendar

from core.assistant.calendars import accounts
from core.domain.account import Account
from core.domain.state import Put
from tests.support.other_app import OWN, OtherApp

_TEXTS = ("summary", "location", "description")


class ProviderApp(OtherApp):
    """On the calendar of that name. Entries go by the names of their files in a vdir."""

    def __init__(self, fake, name="Dayloom"):
        self.fake, self._name, self._others = fake, name, {}

    @property
    def calendar(self):
        return self.fake.names()[self._name]

    def entries(self):
        own = [(self.fake.entry_id(one), one) for one in self.fake.live(self.calendar).values()]
        own = [(key, one) for key, one in own if key]
        assert len(own) == len(dict(own))
        return dict(own)

    def shown(self):
        return {key: self.fake.shown(one) for key, one in self.entries().items()}

    def times(self):
        return {key: (one["dtstart"], one["dtend"]) for key, one in self.shown().items()}

    def get(self, name):
        event = self.fake.live(self.calendar)[self._key(name)]
        shown = self.fake.shown(event)
        vevent = icalendar.Event(uid=f"{self.fake.entry_id(event)}{OWN}")
        for field in ("dtstart", "dtend", *_TEXTS):
            vevent.add(field, shown[field])
        vevent.add("transp", "TRANSPARENT" if shown["free"] else "OPAQUE")
        calendar = icalendar.Calendar()
        calendar.add_component(vevent)
        return calendar.to_ical()

    def put(self, name, data):
        [event] = icalendar.Calendar.from_ical(data).events
        texts = {field: str(event.get(field, "")) for field in _TEXTS}
        patch = self.fake.patch_for(event.start, event.end, event.get("transp") == "TRANSPARENT", **texts)
        if key := self._key(name):
            self.fake.change(self.calendar, key, patch)
        else:
            self._others[name] = self.fake.add_event(self.calendar, patch)["id"]

    def remove(self, name):
        self.fake.remove(self.calendar, self._key(name))
        self._others.pop(name, None)

    def remove_calendar(self):
        del self.fake.calendars[self.calendar]

    def _key(self, name):
        own = self.entries().get(name.removeprefix("dayloom-").removesuffix(".ics"))
        return own["id"] if own else self._others.get(name)


def signed_in(ctx, fake, access="read"):
    accounts.register_client(ctx, fake.kind, fake.client)
    return accounts.sign_in(ctx, Account(fake.kind, ""), access, fake.browse)


def as_target(ctx, fake):
    """The app on Dayloom's own calendar there, which is made the target."""
    signed_in(ctx, fake, "write_own")
    target = accounts.calendars_of(ctx, accounts.account_named(ctx, fake.kind, None), for_writing=True)[0]
    ctx.store.commit([Put(replace(ctx.state.settings, caldav_target=target))], None)
    with ctx.outlets.remote(target) as calendar, calendar.writing():
        return ProviderApp(fake)
