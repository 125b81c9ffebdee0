"""What Google and Microsoft need beyond the contract, against their fakes."""

import datetime as dt
from dataclasses import replace

import keyring
import pytest

from core.assistant.calendars import accounts
from core.assistant.calendars.agenda import agenda
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.calendars.publish import publish
from core.assistant.calendars.sources import connect_account, refresh_sources
from core.assistant.daily.setup import choose_target
from core.domain.entry import Entry
from core.domain.errors import SourceError
from core.domain.item import Item
from core.domain.source import Guest
from core.domain.state import Put, Remove
from core.ports import Found
from tests.support.doubles import BERLIN
from tests.support.other_app import TUESDAY, at, planned_times, store_blocks
from tests.support.providers.app import ProviderApp, as_target, signed_in
from tests.support.providers.server import USER

MONDAY = dt.date(2027, 3, 8)
GYM = Entry("gym", "event", "Gym", at(17).astimezone(dt.UTC), at(18).astimezone(dt.UTC))
CALL = "https://calls.example.org/j/1?a=b,c;d"


def read(ctx, fake):
    [result] = connect_account(ctx, accounts.calendars_of(ctx, signed_in(ctx, fake), for_writing=False)[:1])
    return result.source, {one.title: one for one in agenda(ctx, MONDAY, MONDAY + dt.timedelta(14)).events}


def meet(fake, title, start=None, end=None, **more):
    start = start or at(10)
    patch = fake.patch_for(start, end or start + dt.timedelta(hours=1), summary=title)
    return fake.add_event(fake.main, patch | more)


def move_block(ctx, key, minutes):
    block = ctx.state.blocks[key]
    ctx.store.commit([Put(replace(block, span=block.span._make(edge + minutes for edge in block.span)))], "Move")


def test_from_sign_in_to_sign_out_on_the_command_line(cli, ctx, home, provider):
    kind, app = provider.kind, ProviderApp(provider)
    for hour in (9, 10, 11, 12, 13):
        meet(provider, f"Meeting at {hour}", at(hour, day=MONDAY))
    assert "--client-id" in cli("sources", kind).err
    added = cli("sources", kind, "--client-id", provider.client.id, "--json", stdin=provider.client.secret or "")
    assert added.json[0]["events"] == 5

    assert cli("add", "Write the report, 2 h, today").code == 0
    assert cli("target", kind, "--json").json["caldav"]["name"] == "Dayloom"
    assert cli("plan", "--write").code == 0
    [(block, (start, _))] = app.times().items()
    assert start >= at(14, day=MONDAY) and app.times() == planned_times(ctx)

    app.move(block, at(16, day=MONDAY))
    provider.fail(2, *provider.throttled)
    assert cli("plan", "--write").code == 0 and not provider.faults
    assert planned_times(ctx)[block] == app.times()[block] == (at(16, day=MONDAY), at(18, day=MONDAY))

    provider.lapse()
    meet(provider, "Late")
    assert all(words in cli("sources", "refresh").err for words in ("has lapsed", "accounts sign-in", "iCal address"))
    assert "has lapsed" in cli("add", "Dentist on Wednesday at 10:00").err
    assert cli("accounts", "sign-in", kind).out == f"Signed in to {kind.title()} as {USER}.\n"
    assert cli("sources", "--json").json[0]["events"] == 6
    assert len(app.times()) == 2 and app.times() == planned_times(ctx)

    secrets = [*provider.refresh_tokens, *provider.access_tokens, provider.client.secret or "no secret"]
    files = [path.read_bytes() for path in home.root.rglob("*") if path.is_file()]
    assert not any(secret.encode() in data for secret in secrets for data in files)

    assert cli("accounts", "sign-out", kind) == (0, f"Signed out of {USER}.\n", "")
    assert app.times() == {} and len(provider.live(provider.main)) == 6
    assert cli("accounts", "--json").json == cli("sources", "--json").json == []
    assert not [name for _, name in keyring.get_keyring().passwords if USER in name]
    assert kind == "microsoft" or not provider.refresh_tokens


def test_googles_meetings(ctx, fake_google):
    fake, boss = fake_google, {"email": "boss@example.org", "displayName": 'Kim "K"; Lee', "responseStatus": "accepted"}
    room = {"email": "room@example.org", "resource": True}
    ways = [{"entryPointType": "phone", "uri": "tel:1"}, {"entryPointType": "video", "uri": CALL}]
    meet(fake, "Call", attendees=[boss, room], organizer={"email": boss["email"]}, conferenceData={"entryPoints": ways})
    for answer in ("declined", "tentative"):
        meet(fake, answer, attendees=[{"email": "alias@example.org", "self": True, "responseStatus": answer}])
    meet(fake, "Free", transparency="transparent", description="<b>Bring</b> it")
    meet(fake, "Away", TUESDAY, dt.date(2027, 3, 11), eventType="outOfOffice")
    meet(fake, "Office", TUESDAY, dt.date(2027, 3, 10), eventType="workingLocation")
    for day in (TUESDAY, dt.date(2027, 3, 16)):
        meet(
            fake,
            f"Weekly {day.day}",
            at(8, day=day),
            iCalUID="w",
            originalStartTime={"dateTime": at(9, day=day).isoformat()},
        )
    meet(fake, "Backwards", at(10), at(9))
    check_meetings(*read(ctx, fake))


def test_microsofts_meetings(ctx, fake_microsoft):
    fake, boss = fake_microsoft, {"emailAddress": {"address": "boss@example.org", "name": 'Kim "K"; Lee'}}
    people = [boss | {"status": {"response": "accepted"}}, {"type": "resource", "emailAddress": {"name": "Room"}}]
    meet(fake, "Call", attendees=people, organizer=boss, onlineMeeting={"joinUrl": CALL})
    meet(fake, "declined", responseStatus={"response": "declined"})
    meet(fake, "tentative", responseStatus={"response": "tentativelyAccepted"}, showAs="tentative")
    meet(fake, "Free", showAs="workingElsewhere", body={"contentType": "text", "content": "Bring it"})
    meet(fake, "Away", TUESDAY, dt.date(2027, 3, 11), showAs="oof")
    meet(fake, "Canceled: Review", isCancelled=True)
    for day in (TUESDAY, dt.date(2027, 3, 16)):
        meet(fake, f"Weekly {day.day}", at(8, day=day), seriesMasterId="w", originalStart=f"{day}T08:00:00Z")
    meet(fake, "Backwards", at(10), at(9))
    check_meetings(*read(ctx, fake))


def check_meetings(source, events):
    busy = {"Call": True, "declined": False, "tentative": True, "Free": False, "Away": True}
    assert {title: one.busy for title, one in events.items()} == busy | {"Weekly 9": True, "Weekly 16": True}
    call, away, weekly = events["Call"], events["Away"], events["Weekly 16"]
    assert (call.start, call.link, call.organiser.address) == (at(10), CALL, "boss@example.org")
    assert call.guests == (Guest('Kim "K"; Lee', "boss@example.org", "accepted"),)
    assert events["declined"].declined and events["tentative"].tentative and events["Free"].notes == "Bring it"
    assert (away.start, away.end, away.out_of_office) == (TUESDAY, dt.date(2027, 3, 11), True)
    assert (weekly.start, weekly.repeats, weekly.uid) == (at(8, day=dt.date(2027, 3, 16)), True, events["Weekly 9"].uid)
    assert source.events == 6 and "Backwards" in source.warnings[0]


def test_someone_elses_calendar_is_shown_but_neither_blocks_time_nor_takes_the_plan(ctx, provider):
    provider.add_calendar("Boss", editable=False)
    provider.add_calendar("Club")
    account = signed_in(ctx, provider)
    found = [(one.name, one.blocks_time) for one in accounts.calendars_of(ctx, account, for_writing=False)]
    assert found == [("Calendar", True), ("Club", True), ("Boss", False)]
    assert [one.name for one in accounts.calendars_of(ctx, account, for_writing=True)] == [
        "Dayloom",
        "Calendar",
        "Club",
    ]


def test_the_main_calendar_shows_what_the_user_chose_and_is_not_read_back(cli, ctx, provider):
    meet(provider, "Review", at(15))
    read(ctx, provider)
    store_blocks(ctx, 2)
    ctx.store.commit(
        [Put(Item(id="e", kind="event", title="Therapy", place="Clinic", date=TUESDAY, start=dt.time(19)))], ""
    )
    assert cli("target", provider.kind, "--calendar", "main", "--titles", "hide", "--flexible", "free").code == 0
    app = ProviderApp(provider, "Calendar")
    shown = {key: (one["summary"], one["location"], one["free"]) for key, one in app.shown().items()}
    assert shown == {"t0-1": ("Busy", "", True), "t1-1": ("Busy", "", True), "e": ("Busy", "", False)}
    assert not any(word in str(request.body) for request in provider.requests for word in ("Task", "Therapy", "Clinic"))
    assert not refresh_sources(ctx).changed and take_outside_edits(ctx) == []

    assert "show as free in: account" in cli("target", "privacy", "account", "--titles", "show").out
    assert app.shown()["e"]["summary"] == "Therapy"
    assert cli("target", provider.kind).code == 0
    assert app.times() == {} and ProviderApp(provider).times() == planned_times(ctx)


def test_its_own_calendar_stays_its_own_under_another_name(ctx, provider):
    app = as_target(ctx, provider)
    provider.rename(app.calendar, "My plan")
    store_blocks(ctx, 1)
    assert publish(ctx) == []
    assert list(provider.names()) == ["Calendar", "My plan"] and ProviderApp(provider, "My plan").times()


def test_a_chosen_calendar_that_is_gone_is_not_made_again(ctx, provider):
    club = provider.add_calendar("Club")
    choose_target(ctx, accounts.calendars_of(ctx, signed_in(ctx, provider, "write"), for_writing=True)[-1])
    del provider.calendars[club]
    store_blocks(ctx, 1)
    assert 'no longer has the calendar "Club"' in publish(ctx)[0]


@pytest.mark.parametrize("fault", [(), (503, "backendError")])
def test_a_lost_reply_makes_no_duplicate_and_no_outside_edit(ctx, provider, fault):
    app = as_target(ctx, provider)
    store_blocks(ctx, 2)
    for method, change in (
        ("POST", lambda: None),
        ("PATCH", lambda: move_block(ctx, "t0-1", 240)),
        ("DELETE", lambda: ctx.store.commit([Remove(ctx.state.blocks["t1-1"])], "Drop")),
    ):
        provider.fail(1, *fault, method=method)
        change()
        assert publish(ctx) == take_outside_edits(ctx) == provider.faults == []
        assert app.times() == planned_times(ctx) and not ctx.state.rules


def test_a_long_retry_after_is_not_waited_for_but_respected(ctx, provider):
    app = as_target(ctx, provider)
    store_blocks(ctx, 1)
    provider.fail(1, 429, "TooManyRequests", {"Retry-After": "120"})
    assert "busy" in publish(ctx)[0]
    asked = len(provider.requests)
    assert "busy" in publish(ctx)[0] and len(provider.requests) == asked
    ctx.clock.set("2027-03-08T07:03")
    assert publish(ctx) == [] and app.times() == planned_times(ctx)


def test_endless_throttling_keeps_the_last_copy(ctx, provider):
    meet(provider, "Review")
    read(ctx, provider)
    provider.fail(9, *provider.throttled)
    assert "busy" in refresh_sources(ctx).errors[0] and len(provider.faults) == 5
    assert len(agenda(ctx, MONDAY, MONDAY + dt.timedelta(7)).events) == 1


@pytest.mark.parametrize("fault", [(403, "forbidden"), (400, "invalid")])
def test_one_refused_entry_does_not_stop_the_others(ctx, provider, fault):
    app = as_target(ctx, provider)
    store_blocks(ctx, 3)
    provider.fail(1, *fault, method="POST")
    assert 'refused "Task 2"' in publish(ctx)[0] and len(app.times()) == 2
    assert publish(ctx) == [] and app.times() == planned_times(ctx)


def test_a_conflict_with_nobody_is_tried_again(ctx, fake_microsoft):
    app = as_target(ctx, fake_microsoft)
    store_blocks(ctx, 1)
    publish(ctx)
    move_block(ctx, "t0-1", 60)
    fake_microsoft.fail(1, 412, "ErrorIrresolvableConflict", method="PATCH")
    assert publish(ctx) == [] and app.times() == planned_times(ctx)


@pytest.mark.parametrize("revives", [True, False])
def test_an_id_that_google_has_deleted_is_used_again(ctx, fake_google, revives):
    app, fake_google.revives = as_target(ctx, fake_google), revives
    with ctx.outlets.remote(ctx.state.settings.caldav_target) as calendar:
        for _ in range(3):
            calendar.delete("gym", calendar.write(GYM, None, "1-home"))
        assert calendar.etags() == {}
        assert {"gym": calendar.write(GYM, None, "1-home")} == calendar.etags()
    assert app.times() == {"gym": (GYM.start, GYM.end)}


def test_awkward_entries_read_back_as_written(ctx, provider):
    as_target(ctx, provider)
    long = GYM._replace(title="🙂 word" * 100, notes="a <b>not bold</b> & c\nnext")
    with ctx.outlets.remote(ctx.state.settings.caldav_target) as calendar:
        etag = None
        for entry in (long, GYM._replace(start=TUESDAY, end=dt.date(2027, 3, 10)), GYM):
            etag = calendar.write(entry._replace(reminder_minutes=5), etag, "1-home")
            assert calendar.read("gym", BERLIN) == Found(entry, writer="1-home")


def test_a_copy_that_the_user_made_is_left_alone(ctx, provider):
    app = as_target(ctx, provider)
    store_blocks(ctx, 1)
    publish(ctx)
    copy = provider.add_event(app.calendar, {name: one for name, one in app.entries()["t0-1"].items() if name != "id"})
    etag = copy.get("etag") or copy["@odata.etag"]
    move_block(ctx, "t0-1", 60)
    assert take_outside_edits(ctx) == publish(ctx) == []
    assert etag in provider.live(app.calendar)[copy["id"]].values()


def test_the_token_follows_no_link_to_another_place(ctx, fake_microsoft, monkeypatch):
    account = signed_in(ctx, fake_microsoft)
    monkeypatch.setattr(fake_microsoft, "route", lambda *_: {"value": [], "@odata.nextLink": f"{fake_microsoft.url}/x"})
    with pytest.raises(SourceError, match="did not answer as expected"):
        accounts.calendars_of(ctx, account, for_writing=False)


def test_signing_out_of_a_lapsed_account_says_what_is_left(ctx, provider):
    app = as_target(ctx, provider)
    store_blocks(ctx, 1)
    publish(ctx)
    provider.lapse()
    [warning] = accounts.sign_out(ctx, accounts.account_named(ctx, provider.kind, None))
    assert 'could not be taken out of "Dayloom"' in warning and app.times()
    assert publish(ctx) == accounts.accounts(ctx) == []
