import datetime as dt

import pytest

from core.assistant.calendars.agenda import agenda
from core.assistant.calendars.outside_edits import take_outside_edits
from core.assistant.items.placing import shift_days
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.assistant.trips.calendar import apply_trip
from core.assistant.trips.plan import plan_trip, sample_shortlist
from core.domain.errors import InvalidInput
from core.domain.item import Item
from core.domain.state import Put
from core.domain.time import WEEKDAYS, to_moment
from tests.support.trips import ride, shortlist

WORDS = "From Berlin to Prague by train, 10 to 12 March, 600 euros"


def march(day):
    return dt.date(2027, 3, day)


def meeting(title, day, hour, **fields):
    return Item(title=title, kind="event", date=march(day), start=dt.time(hour), end=dt.time(hour + 1), **fields)


def starts(ctx, title):
    blocks = agenda(ctx, march(8), march(15)).blocks
    return [to_moment(block.span.start, ctx.zone) for block in blocks if block.title == title]


def calendar(home):
    return sorted(path.name for path in home.calendar.rglob("*.ics"))


@pytest.fixture
def week(ctx):
    items = (
        Item(title="Piano", kind="habit", weekdays=WEEKDAYS, start=dt.time(12), min_minutes=30, created=march(8)),
        Item(title="Report", earliest=march(11), min_minutes=60, created=march(8)),
    )
    apply(ctx, propose(ctx, map(Put, items)), "Set up")


@pytest.fixture
def trip(ctx):
    return plan_trip(ctx, WORDS, sample_shortlist())


def test_applying_writes_the_trip_pauses_habits_and_moves_todos_in_one_undo_step(ctx, home, cli, week, trip):
    before = (ctx.store.load().records(), calendar(home))
    assert starts(ctx, "Report")[0].day in (11, 12)
    apply_trip(ctx, trip)
    events = {event.title: event for event in agenda(ctx, march(10), march(13)).events}
    assert set(events) == {"Trip to Prague", *(entry.title for entry in trip.itinerary)}
    assert f"{events['Morning train, Berlin to Prague'].start:%d %H:%M}" == "10 07:16"
    assert [start.day for start in starts(ctx, "Piano")] == [8, 9, 13, 14]
    assert [block.span.start for block in ctx.store.load().blocks.values() if block.title == "Report"]
    assert all(start.replace(tzinfo=None) >= trip.away[1] for start in starts(ctx, "Report"))
    assert len(set(calendar(home)) - set(before[1])) >= len(events)
    assert cli("undo").code == 0
    assert (sorted(map(repr, ctx.store.load().records())), calendar(home)) == (sorted(map(repr, before[0])), before[1])


def test_applying_again_makes_no_duplicates_and_a_changed_trip_replaces_the_first(ctx, home, trip):
    apply_trip(ctx, trip)
    once = calendar(home)
    again = plan_trip(ctx, WORDS, sample_shortlist())
    assert not any("collides" in warning for warning in again.warnings)
    apply_trip(ctx, again)
    assert calendar(home) == once
    shorter = plan_trip(ctx, WORDS.replace("12", "11"), sample_shortlist())
    assert shorter.warnings[-1] == 'Writing it replaces "Trip to Prague", which starts on the same day.'
    apply_trip(ctx, shorter)
    assert not agenda(ctx, march(12), march(13)).events
    assert all(rule.last < march(12) for rule in ctx.store.load().rules.values())


def test_it_warns_of_the_busy_meetings_while_away(ctx):
    meetings = [meeting("Before", 9, 10), meeting("Board", 11, 10), meeting("Webinar", 11, 14, busy=False)]
    ctx.store.commit(map(Put, [*meetings, meeting("Back in time", 12, 22)]), "Set up")
    warnings = plan_trip(ctx, WORDS, sample_shortlist()).warnings
    assert [w for w in warnings if "collides" in w] == ['The trip collides with "Board", Thu 11 Mar 10:00–11:00.']


def test_a_deadline_that_the_trip_makes_impossible_is_reported(ctx, trip):
    ctx.store.commit([Put(Item(title="Tax", earliest=march(11), due=march(11), min_minutes=60))], "Set up")
    assert apply_trip(ctx, trip)[0].startswith('"Tax" does not fit around the trip.')


def test_a_night_ride_ends_on_the_next_day_and_a_far_trip_can_be_applied(ctx):
    apply_trip(ctx, plan_trip(ctx, "Berlin to Prague, 10 to 12 March 2029, by bus only", sample_shortlist()))
    bus = next(e for e in agenda(ctx, dt.date(2029, 3, 10), dt.date(2029, 3, 11)).events if "Night bus" in e.title)
    assert f"{bus.start:%d %H:%M} {bus.end:%d %H:%M}" == "10 23:30 11 04:15"


def leftovers(ctx):
    state = ctx.store.load()
    return [key for key in (*state.items, *state.rules) if key.startswith("trip-")]


@pytest.mark.parametrize("name", ["prague", "Trip to Prague", "2027-03-10"])
def test_cancelling_gives_the_days_back_in_one_undo_step(ctx, home, cli, week, trip, name):
    before = calendar(home)
    apply_trip(ctx, trip)
    away = calendar(home)
    assert cli("trip", "--cancel", name).out.startswith("Cancelled: Trip to Prague.")
    assert (leftovers(ctx), calendar(home)) == ([], before)
    assert [start.day for start in starts(ctx, "Piano")] == list(range(8, 15))
    cli("undo")
    assert calendar(home) == away


def test_cancelling_needs_one_trip_of_that_name(ctx, cli, trip):
    assert "no trip on the calendar" in cli("trip", "--cancel", "Prague").err
    apply_trip(ctx, trip)
    later = plan_trip(ctx, WORDS.replace("10 to 12", "11 to 13"), sample_shortlist())
    assert later.warnings[1:] == ('It overlaps "Trip to Prague", which stays on the calendar until you cancel it.',)
    apply_trip(ctx, later)
    assert "Trip to Prague, 2027-03-10; Trip to Prague, 2027-03-11" in cli("trip", "--cancel", "Prague").err
    assert "is not a trip" in cli("trip", "--cancel", "Rome").err
    assert cli("trip", "--cancel", "2027-03-10").code == 0
    assert {key[:15] for key in leftovers(ctx)} == {"trip-2027-03-11"}


def test_deleting_the_trips_own_event_leaves_nothing_but_deleting_a_part_leaves_the_rest(ctx, cli, trip):
    apply_trip(ctx, trip)
    whole = len(leftovers(ctx))
    assert cli("items", "delete", "Morning train, Berlin to Prague").code == 0
    assert len(leftovers(ctx)) == whole - 1
    assert cli("items", "delete", "Trip to Prague").code == 0
    assert leftovers(ctx) == []


def test_deleting_it_in_another_calendar_app_cancels_it_too(ctx, home, week, trip):
    before = set(calendar(home))
    apply_trip(ctx, trip)
    next(path for path in home.calendar.rglob("*.ics") if b"SUMMARY:Trip to Prague" in path.read_bytes()).unlink()
    assert "all of it is cancelled" in take_outside_edits(ctx)[0]
    assert leftovers(ctx) == []
    assert set(calendar(home)) <= before


def test_a_day_trip_pauses_only_its_own_hours(ctx, week):
    ctx.store.commit([Put(Item(title="Diary", date=march(10), start=dt.time(22), min_minutes=15))], "Set up")
    apply_trip(ctx, plan_trip(ctx, "A day trip from Berlin to Prague on 10 March, by train", sample_shortlist()))
    assert [start.day for start in starts(ctx, "Piano")] == [8, 9, 11, 12, 13, 14]
    assert [f"{start:%d %H}" for start in starts(ctx, "Diary")] == ["10 22"]


def test_it_warns_of_a_ride_that_has_left(ctx):
    options = shortlist(rides=(ride("Ames", "Bend", departs="05:30"), ride("Bend", "Ames")))
    warnings = plan_trip(ctx, "Ames to Bend today for two nights", options).warnings
    assert any(warning.startswith("The first ride left at 05:30 today.") for warning in warnings)


def test_a_trip_cannot_be_dragged_away_from_its_rides(ctx):
    apply_trip(ctx, plan_trip(ctx, WORDS, sample_shortlist(), "backtrack"))
    state = ctx.store.load()
    head = next(item for item in state.items.values() if item.title == "Trip to Prague")
    with pytest.raises(InvalidInput, match="has parts with times of their own"):
        shift_days(ctx, state, head, 1)
