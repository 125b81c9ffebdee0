"""Waits from events, and habits that go by events."""

from dataclasses import replace

import pytest

from core.assistant import api
from core.assistant.plan.apply import apply
from core.assistant.plan.explain import diagnose
from core.assistant.plan.propose import propose
from core.assistant.views.progress import habit_weeks
from core.domain.errors import InvalidInput
from core.domain.item import Item, Recurrence, Wait
from core.domain.state import Put, Remove
from core.domain.time import ONE_DAY
from tests.support.conversation import item
from tests.support.plans import FRI, MON, SAT, SUN, THU, TUE, WED, applied, at, blocks, days, meeting, times


def planned(ctx, *lines):
    assert [reading.error for reading in api.add(ctx, lines).result] == [None] * len(lines)
    return propose(ctx)


@pytest.mark.parametrize(
    ("wait", "day", "first", "last"),
    [
        ("2 hours after", WED, "13:00", "13:30"),
        ("right after", WED, "11:00", "11:15"),
        ("exactly 3 hours after", WED, "14:00", "14:00"),
        ("within an hour of", WED, "11:00", "12:00"),
        ("4-5 hours after", WED, "15:00", "16:00"),
        ("2 hours before", WED, "07:00", "07:30"),
        ("2 days after", FRI, "00:00", "23:00"),
        ("the day before", TUE, "00:00", "23:00"),
    ],
)
def test_a_wait_from_an_event(ctx, wait, day, first, last):
    meeting(ctx, "Viewing", WED, "10:00", "11:00")
    [block] = blocks(planned(ctx, f"water the plants 30 min, {wait} the viewing"), "water the plants")
    assert at(day, first) <= block.span.start <= at(day, last)


def test_about_widens_when_there_is_no_room_and_a_bound_does_not(ctx):
    meeting(ctx, "Viewing", WED, "10:00", "11:00")
    meeting(ctx, "Workshop", WED, "11:00", "15:00")
    plan = planned(
        ctx, "send notes 30 min, 2 hours after the viewing", "email Jo 30 min, within an hour of the viewing"
    )
    assert at(WED, "15:00") <= blocks(plan, "send notes")[0].span.start <= at(WED, "17:00")
    assert [one.item.title for one in plan.unplaced] == ["email Jo"]


@pytest.mark.parametrize("wait", ["within an hour of", "1 hour after"])
def test_a_todo_whose_wait_has_passed_is_not_forgotten(ctx, wait):
    meeting(ctx, "Viewing", MON, "10:00", "11:00")
    planned(ctx, f"email Jo 30 min, {wait} the viewing")
    ctx.clock.set("2027-03-09T07:00")
    assert days(propose(ctx), "email Jo") == [TUE]


def test_a_wait_that_ends_beyond_the_horizon_is_left_for_later(ctx):
    meeting(ctx, "Flight", MON + 40 * ONE_DAY, "10:00", "12:00")
    plan = planned(ctx, "order currency 3 days before the flight")
    assert (plan.blocks, plan.unplaced) == ((), ())


def test_a_wait_from_a_time_of_day(ctx):
    plan = planned(ctx, "take vitamins 5 min daily, 1 hour before breakfast")
    assert len(blocks(plan, "take vitamins")) >= 13
    assert max(times(block)[1] for block in blocks(plan, "take vitamins")) <= "07:30"


def test_one_occurrence_for_each_event_and_they_follow_it(ctx):
    first = meeting(ctx, "1:1 Priya", TUE, "11:00", "11:30")
    second = meeting(ctx, "Tom 1-on-1", TUE, "11:30", "12:00")
    meeting(ctx, "Sprint 1 review", WED, "11:00", "12:00")
    planned(ctx, "prepare notes 15 min before every 1:1")
    plan = applied(ctx)
    assert days(plan, "prepare notes") == [TUE, TUE]
    assert all(at(TUE, "10:00") <= one.span.start <= at(TUE, "10:45") for one in blocks(plan, "prepare notes"))
    assert [week.wanted for week in habit_weeks(ctx.state, MON, ctx.zone)] == [2]
    [block] = blocks(propose(ctx, [Remove(first), Put(replace(second, date=THU))]), "prepare notes")
    assert at(THU, "11:00") <= block.span.start <= at(THU, "11:15")


def test_long_work_before_an_early_meeting_goes_to_the_day_before(ctx):
    meeting(ctx, "Board meeting", WED, "09:00", "10:00")
    [block] = blocks(planned(ctx, "write the slides 2h before every board meeting"), "write the slides")
    assert at(TUE, "13:00") <= block.span.start and block.span.end <= at(TUE, "18:00")


def test_days_from_each_event_reach_back(ctx):
    meeting(ctx, "Interview Sam", MON, "10:00", "11:00")
    planned(ctx, "send feedback 3 days after each interview")
    ctx.clock.set("2027-03-11T07:00")
    assert days(propose(ctx), "send feedback") == [THU]


def test_without_its_event_it_is_not_planned_and_the_user_is_told(ctx):
    plan = planned(ctx, "prepare 15 min before every retro")
    assert plan.blocks == ()
    assert plan.notes == ('Nothing in these days is called "retro", so "prepare" is not planned yet.',)


@pytest.mark.parametrize("length", ["7 hours ", ""])
def test_sleep_after_each_night_of_a_shift_that_is_a_habit(ctx, length):
    plan = planned(ctx, "night shift Mondays and Tuesdays 19:30-07:30", f"sleep {length}after each night shift")
    assert days(plan, "sleep")[:2] == [TUE, WED]
    assert all("07:30" <= times(one)[0] <= "08:30" and one.span.minutes == 420 for one in blocks(plan, "sleep"))


def test_each_of_a_habit_whose_days_the_planner_chooses(ctx):
    plan = planned(ctx, "stretch 10 min after each run", "run 3 times a week", "swim daily on days without a run")
    assert days(plan, "stretch") == days(plan, "run")
    assert sorted(days(plan, "swim") + days(plan, "run")) == [MON + n * ONE_DAY for n in range(14)]


def test_days_with_and_without(ctx):
    for day in (MON, TUE, THU, SAT, SUN):
        meeting(ctx, "Day shift", day, "09:00", "17:00")
    plan = planned(
        ctx, "pack snacks on shift days", "batch cook on my days off", "sort photos on a day without a shift"
    )
    assert days(plan, "pack snacks") == [MON, TUE, THU, SAT, SUN]
    assert days(plan, "batch cook")[:2] == [WED, FRI]
    [day] = days(plan, "sort photos")
    assert day not in days(plan, "pack snacks")


@pytest.mark.parametrize(
    ("words", "fields"),
    [
        ("move the laundry to 2 hours after the viewing", {"waits": (Wait("Viewing", 120, about=True),)}),
        ("laundry should be at least 2 days before the viewing", {"waits": (Wait("Viewing", 2880),)}),
        ("yoga should be 2 hours after lunch", {"waits": (Wait("lunch", 120, about=True),)}),
        ("move yoga to 1 hour after the viewing", {"waits": (), "after": ()}),
        ("do yoga after every viewing", {"each": "viewing", "weekdays": ()}),
        ("yoga only on days without a viewing", {"days_without": ("a viewing",)}),
        ("move yoga to the last Friday of every month", {"positions": (-1,), "weekdays": ("FR",), "period": "month"}),
        ("make yoga twice a month", {"times_per_month": 2, "weekdays": ()}),
        ("repeat yoga 10 days after it was last done", {"after_done": True, "interval": 10, "period": "day"}),
    ],
)
def test_requests_change_waits_and_repeats(ctx, words, fields):
    meeting(ctx, "Viewing", THU, "10:00", "11:00")
    api.add(ctx, ["laundry", "yoga daily"])
    assert api.say(ctx, words).understood
    changed = item(ctx, "yoga" if "yoga" in words else "laundry")
    assert {name: getattr(changed, name) for name in fields} == fields
    assert len(ctx.state.items) == 3


@pytest.mark.parametrize(
    "words",
    [
        "prepare notes 15 min before every 1:1",
        "sleep 7 hours after each night shift",
        "hang the washing 2 hours after the wash",
        "gym twice a week on days without a shift",
        "pay the cleaner on the 1st and 15th of every month",
    ],
)
def test_the_line_adds_them(ctx, words):
    meeting(ctx, "1:1 Tom", TUE, "10:00", "11:00")
    meeting(ctx, "Night shift", THU, "19:30", "07:30")
    api.add(ctx, ["start the wash"])
    assert api.say(ctx, words).changes[0].startswith("Added")


def test_a_ban_is_not_added_as_something_to_do(ctx):
    meeting(ctx, "Dentist", TUE, "10:00", "11:00")
    assert "when not to" in api.add(ctx, ["no eating within 2 hours after the dentist"]).result[0].error


@pytest.mark.parametrize("wait", ["2 days", "at least 2 days"])
def test_work_that_would_fall_on_a_weekend_comes_on_the_friday(ctx, wait):
    meeting(ctx, "Board meeting", TUE + 7 * ONE_DAY, "10:00", "11:00")
    assert days(planned(ctx, f"send the agenda {wait} before each board meeting"), "send the agenda") == [FRI]


def test_a_wait_without_a_name_counts_from_the_step_before(ctx):
    assert api.add(ctx, ["hang the washing 2 hours after"]).result[0].error.startswith("After what?")
    api.say(ctx, "start the wash 10 min, then hang it out 15 min, 2 hours later")
    assert item(ctx, "hang it out").waits == (Wait("start the wash", 120, about=True),)


def test_a_wait_without_a_name_counts_from_the_line_before_or_the_last_addition(ctx):
    api.add(ctx, ["soak the beans"])
    api.add(ctx, ["boil the beans 8 hours after", "freeze the beans at least 3 hours after"])
    assert item(ctx, "boil the beans").waits == (Wait("soak the beans", 480, about=True),)
    assert item(ctx, "freeze the beans").waits == (Wait("boil the beans", 180),)


@pytest.mark.parametrize(("words", "least", "most"), [("at least", 120, None), ("at most", 0, 120)])
def test_a_bound_between_a_length_and_a_wait_is_the_waits(ctx, words, least, most):
    api.add(ctx, ["sand the door", f"varnish the door 40 min {words} 2 hours after sand the door"])
    varnish = item(ctx, "varnish the door")
    assert (varnish.min_minutes, varnish.max_minutes) == (40, 40)
    assert varnish.waits == (Wait("sand the door", least, most),)


def test_waits_are_edited_by_name(ctx):
    api.add(ctx, ["sand the door", "buy varnish", "paint the frame after sand the door"])
    api.edit_named(ctx, "frame", ["waits=1-2 h"])
    assert item(ctx, "paint the frame").waits == (Wait("sand the door", 60, 120),)
    api.edit_named(ctx, "frame", ["before=buy varnish", "waits=varnish: at least 1 day"])
    assert item(ctx, "paint the frame").waits == (Wait("buy varnish", 1440),)
    with pytest.raises(InvalidInput, match="NAME is one of"):
        api.edit_named(ctx, "frame", ["waits=2 h"])
    api.edit_named(ctx, "frame", ["waits="])
    assert item(ctx, "paint the frame").waits == ()


@pytest.mark.parametrize(
    ("words", "before"), [("yoga should be before lunch", ("lunch",)), ("put yoga before lunch", ())]
)
def test_an_order_between_habits_is_a_rule_when_it_is_said_as_one(ctx, words, before):
    api.add(ctx, ["lunch daily", "yoga daily"])
    assert api.ask(ctx, words).changes
    assert item(ctx, "yoga").before == before


def test_a_repeating_todo_ticked_in_a_preview_has_its_next_block_there(ctx):
    ferns = Item(title="water the ferns", due=MON, recurs=Recurrence("FREQ=WEEKLY", MON, due=0))
    ctx.store.commit([Put(ferns)], None)
    preview = propose(ctx, [Put(replace(ferns, done=MON))])
    apply(ctx, preview, "Tick")
    assert [block.item for block in ctx.state.blocks.values()] == [ferns.id]
    assert {(todo.due, todo.done) for todo in ctx.state.items.values()} == {(MON, MON), (MON + 7 * ONE_DAY, None)}


def test_days_without_a_shift_avoid_every_kind_of_shift(ctx):
    meeting(ctx, "Late shift", THU, "13:00", "21:00")
    plan = planned(
        ctx, "nights mon tue 20:00-08:00", "day shift every friday 7:00-15:00", "swim on days without a shift"
    )
    assert [day for day in days(plan, "swim") if day <= SUN] == [WED, SAT, SUN]


def test_a_wait_from_an_event_is_named_when_it_leaves_no_time(ctx):
    meeting(ctx, "Dentist", TUE, "15:00", "16:00")
    [left_out] = planned(ctx, "take the painkiller within 30 minutes after the dentist, by tuesday 3pm").unplaced
    assert left_out.reason.endswith("It is to come at most 30 min after dentist.")


def test_the_diagnosis_keeps_the_rules_that_collide(ctx):
    plan = planned(ctx, "draft the memo 2h", "send the memo 15m at least 3 days after I draft it, by wednesday")
    assert "comes at least 3 days after" in diagnose(ctx, plan, plan.unplaced[0]).reason


def test_the_event_that_work_is_for_is_shown_as_assumed(ctx):
    meeting(ctx, "Algebra exam", FRI, "09:00", "11:00")
    api.add(ctx, ["revise for the algebra exam 6h"])
    assert 'due before "Algebra exam"' in api.assumptions(ctx, ctx.state, item(ctx, "revise for the algebra exam"))
