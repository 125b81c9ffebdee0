"""What the user stored, seen through the plans that come of it."""

import datetime as dt
from dataclasses import replace
from itertools import pairwise

import pytest

from core.assistant.plan.propose import propose
from core.domain.errors import InvalidInput
from core.domain.rule import Buffer, FocusCap, KeepFree, Skip, Standby
from core.domain.settings import Settings, Shift
from core.domain.state import Remove
from core.domain.time import ONE_DAY, WEEKDAYS
from tests.support.plans import (
    FRI,
    MON,
    SAT,
    SUN,
    THU,
    TUE,
    WED,
    applied,
    at,
    blocks,
    clock,
    days,
    habit,
    meeting,
    put,
    store,
    times,
)

WEEK = [MON, TUE, WED, THU, FRI, SAT, SUN]


def total(found):
    return sum(block.span.minutes for block in found)


def with_hours(ctx, **hours):
    put(ctx, Settings(hours=Settings().hours | hours))


class TestCommonSense:
    def test_meals_are_at_meal_times(self, ctx):
        for title in ("Breakfast", "Lunch", "Dinner"):
            habit(ctx, title)
        proposal = propose(ctx)
        starts = [times(blocks(proposal, title, TUE)[0])[0] for title in ("Breakfast", "Lunch", "Dinner")]
        assert "06:00" <= starts[0] <= "09:00" < "11:30" <= starts[1] <= "13:30" < "17:30" <= starts[2] <= "20:30"

    def test_an_evening_plan_skips_breakfast_and_lets_the_bank_wait(self, ctx):
        ctx.clock.set("2027-03-08T20:00")
        habit(ctx, "Breakfast")
        store(ctx, "Call the bank")
        proposal = propose(ctx)
        assert days(proposal, "Breakfast")[0] == days(proposal, "Call the bank")[0] == TUE
        assert not proposal.unplaced

    @pytest.mark.parametrize("said", [{"not_before": "20:00"}, {"start": "20:00"}, {"part_of_day": "night"}])
    def test_the_users_words_beat_it(self, ctx, said):
        habit(ctx, "Breakfast", **said)
        assert times(blocks(propose(ctx), "Breakfast", TUE)[0])[0] >= "19:00"

    def test_named_hours_replace_it(self, ctx):
        ctx.clock.set("2027-03-08T20:00")
        store(ctx, "Call the bank", hours="awake", date=MON)
        assert days(propose(ctx), "Call the bank") == [MON]

    def test_work_asked_for_today_is_planned_after_hours(self, ctx):
        ctx.clock.set("2027-03-08T19:00")
        store(ctx, "Write report", 45, date=MON)
        store(ctx, "Write another report", 45)
        proposal = propose(ctx)
        assert (days(proposal, "Write report"), days(proposal, "Write another report")) == ([MON], [TUE])

    def test_long_desk_work_is_split_without_being_asked(self, ctx):
        store(ctx, "Write the thesis", 20 * 60, due=FRI)
        found = blocks(propose(ctx), "Write the thesis")
        assert total(found) == 20 * 60
        assert all(block.span.minutes >= 60 for block in found)

    def test_an_assumed_block_length_never_costs_a_deadline(self, ctx):
        for hour in range(9, 18):
            meeting(ctx, "Interview", MON, f"{hour:02}:00", f"{hour:02}:20")
        store(ctx, "Write report", 200, due=MON, hours="work")
        assert total(blocks(applied(ctx), "Write report")) == 200
        assert propose(ctx).moves == ()

    def test_a_habit_whose_own_times_are_too_short_is_reported(self, ctx):
        habit(ctx, "Gym", 120, not_before="08:00", not_after="09:00", weekdays=("TU",))
        assert [one.day for one in propose(ctx).unplaced] == [TUE, TUE + 7 * ONE_DAY]


class TestDeadlines:
    def test_small_undated_todos_never_push_one_out(self, ctx):
        put(ctx, Settings(horizon_days=1))
        for n in range(12):
            store(ctx, f"Small {n}", 45, hours="work", priority="high")
        store(ctx, "Report", 6 * 60, hours="work", due=MON)
        assert total(blocks(propose(ctx), "Report")) == 6 * 60

    def test_a_clock_time_holds(self, ctx):
        meeting(ctx, "Workshop", MON, "09:00", "18:00")
        store(ctx, "Report", 120, hours="work", due=TUE, due_time="11:00")
        assert [block.span for block in blocks(propose(ctx), "Report")] == [at(TUE, "09:00", "11:00")]

    def test_a_soft_one_is_missed_only_to_keep_a_hard_one(self, ctx):
        store(ctx, "Soft", 6 * 60, hours="work", due=MON, soft_due=True, priority="high")
        assert set(days(propose(ctx), "Soft")) == {MON}
        store(ctx, "Hard", 6 * 60, hours="work", due=MON)
        proposal = propose(ctx)
        assert (set(days(proposal, "Hard")), days(proposal, "Soft")[-1] > MON, proposal.unplaced) == ({MON}, True, ())

    def test_a_later_one_lengthens_the_horizon(self, ctx):
        store(ctx, "Thesis", 150 * 60, hours="work", due=MON + 32 * ONE_DAY)
        assert total(blocks(propose(ctx), "Thesis")) == 150 * 60

    def test_an_overdue_todo_is_planned_soon(self, ctx):
        store(ctx, "Report", 60, due=MON - 3 * ONE_DAY)
        assert days(propose(ctx), "Report") == [MON]

    def test_an_earliest_start_holds(self, ctx):
        store(ctx, "Report", 60, earliest=THU)
        store(ctx, "Far off", 60, earliest=MON + 60 * ONE_DAY)
        proposal = propose(ctx)
        assert (days(proposal, "Report")[0] >= THU, days(proposal, "Far off"), proposal.unplaced) == (True, [], ())

    def test_a_day_too_far_ahead_is_refused(self, ctx):
        with pytest.raises(InvalidInput, match="too far ahead"):
            propose(ctx, through=dt.date(2031, 1, 1))


class TestHabits:
    def test_by_weekday(self, ctx):
        habit(ctx, "Yoga", weekdays=("TU", "TH"))
        assert days(propose(ctx), "Yoga") == [TUE, THU, TUE + 7 * ONE_DAY, THU + 7 * ONE_DAY]

    def test_three_times_a_week_is_spread_out(self, ctx):
        habit(ctx, "Gym", 60, times_per_week=3)
        week = [day for day in days(propose(ctx), "Gym") if day <= SUN]
        assert len(week) == 3
        assert all((b - a).days >= 2 for a, b in pairwise(week))

    def test_sessions_already_past_count_for_their_week(self, ctx):
        habit(ctx, "Gym", 60, times_per_week=3)
        first = days(applied(ctx), "Gym")
        ctx.clock.set(f"{first[0]}T23:30")
        assert days(propose(ctx), "Gym")[:6] == first

    def test_a_weekly_habit_begun_on_saturday_asks_for_its_share(self, ctx):
        ctx.clock.set("2027-03-13T07:00")
        habit(ctx, "Gym", 60, times_per_week=3)
        assert len([day for day in days(propose(ctx), "Gym") if day <= SUN]) == 1

    @pytest.mark.parametrize(
        ("repeat", "expected"),
        [
            ({"period": "day", "interval": 20}, ["03-08", "03-28", "04-17"]),
            ({"period": "week", "interval": 3, "weekdays": ("FR",)}, ["03-12", "04-02", "04-23"]),
            ({"period": "month", "date": dt.date(2027, 1, 31)}, ["03-31", "04-30"]),
            ({"period": "month", "date": TUE, "weekdays": ("TU",)}, ["03-09", "04-13"]),
            ({"period": "year", "date": dt.date(2020, 4, 2)}, ["04-02"]),
            ({"until": TUE}, ["03-08", "03-09"]),
        ],
    )
    def test_other_rhythms(self, ctx, repeat, expected):
        habit(ctx, "Water the plants", 10, **repeat)
        found = days(propose(ctx, through=dt.date(2027, 4, 30)), "Water the plants")
        assert [f"{day:%m-%d}" for day in found] == expected

    def test_a_skip_drops_one_day(self, ctx):
        put(ctx, Skip(item=habit(ctx, "Lunch").id, day=TUE))
        assert days(propose(ctx), "Lunch")[:3] == [MON, WED, THU]


class TestOrder:
    def test_after_a_habit_on_the_same_day(self, ctx):
        habit(ctx, "Lunch")
        store(ctx, "Nap", 20, date=TUE, after=("lunch",))
        store(ctx, "Write notes", 30, after=("the lunch",))
        proposal = propose(ctx)
        for title in ("Nap", "Write notes"):
            assert (
                blocks(proposal, title)[0].span.start >= blocks(proposal, "Lunch", days(proposal, title)[0])[0].span.end
            )

    def test_it_beats_assumed_hours(self, ctx):
        habit(ctx, "Dinner")
        habit(ctx, "Write report", 60, after=("dinner",))
        proposal = propose(ctx)
        assert not proposal.unplaced
        assert times(blocks(proposal, "Dinner", TUE)[0])[0] >= "18:00"
        assert blocks(proposal, "Write report", TUE)[0].span.start >= blocks(proposal, "Dinner", TUE)[0].span.end

    def test_after_a_weekly_habit(self, ctx):
        habit(ctx, "Gym", 60, times_per_week=3)
        habit(ctx, "Stretch", 10, after=("gym",))
        proposal = propose(ctx)
        assert len(days(proposal, "Gym")) == 6
        for gym, day in zip(blocks(proposal, "Gym"), days(proposal, "Gym"), strict=True):
            assert blocks(proposal, "Stretch", day)[0].span.start >= gym.span.end

    def test_around_a_meeting(self, ctx):
        meeting(ctx, "Design review", WED, "10:00", "11:00")
        store(ctx, "Prepare slides", 60, before=("the review",))
        store(ctx, "Send minutes", 20, after=("review",))
        proposal = propose(ctx)
        assert blocks(proposal, "Prepare slides")[0].span.end <= at(WED, "10:00")
        assert blocks(proposal, "Send minutes")[0].span.start >= at(WED, "11:00")

    def test_what_follows_a_far_event_waits_for_it(self, ctx):
        meeting(ctx, "Wedding", MON + 40 * ONE_DAY, "14:00", "20:00")
        store(ctx, "Send thanks", 30, after=("wedding",))
        proposal = propose(ctx)
        assert (days(proposal, "Send thanks"), proposal.unplaced) == ([], ())

    def test_after_work_means_after_the_hours(self, ctx):
        habit(ctx, "Run", 30, after=("work",), weekdays=("TU",))
        assert times(blocks(propose(ctx), "Run")[0])[0] >= "18:00"

    def test_a_chain_with_a_next_day(self, ctx):
        store(ctx, "Outline", 30)
        store(ctx, "Draft", 120, after=("outline",))
        store(ctx, "Proofread", 20, after=("draft",), next_day=True, due=FRI)
        proposal = propose(ctx)
        assert blocks(proposal, "Outline")[0].span.end <= blocks(proposal, "Draft")[0].span.start
        assert days(proposal, "Proofread") == [days(proposal, "Draft")[-1] + ONE_DAY]

    def test_what_is_needed_must_fit_first(self, ctx):
        store(ctx, "Impossible", 120, date=MON, not_before="09:00", not_after="10:00")
        store(ctx, "Follow up", 30, needs=("impossible",))
        assert {one.item.title for one in propose(ctx).unplaced} == {"Impossible", "Follow up"}

    def test_an_unknown_name_is_noted(self, ctx):
        store(ctx, "Report", 30, after=("zorbling",))
        proposal = propose(ctx)
        assert blocks(proposal, "Report")
        assert "zorbling" in proposal.notes[0]

    def test_a_cycle_is_refused_and_nothing_is_stored(self, ctx):
        store(ctx, "Paint", after=("sand",))
        with pytest.raises(InvalidInput, match=r'"\w+" after "\w+" after "\w+"'):
            store(ctx, "Sand", after=("paint",))
        assert [item.title for item in ctx.store.load().items.values()] == ["Paint"]


class TestHoursAndSpace:
    def test_hours_across_midnight(self, ctx):
        with_hours(ctx, night=tuple(Shift(day, clock("22:00"), clock("02:00")) for day in WEEKDAYS))
        habit(ctx, "Observe", 240, hours="night")
        assert times(blocks(propose(ctx), "Observe", TUE)[0]) == ("22:00", "02:00")

    def test_last_nights_hours_still_count_after_midnight(self, ctx):
        with_hours(ctx, night=(Shift("MO", clock("22:00"), clock("03:00")),))
        ctx.clock.set("2027-03-09T00:30")
        store(ctx, "Observe", 60, hours="night", due=WED)
        assert days(propose(ctx), "Observe") == [TUE]

    @pytest.mark.parametrize(("day", "real_minutes"), [(dt.date(2027, 3, 28), 180), (dt.date(2027, 10, 31), 300)])
    def test_days_of_23_and_25_hours(self, ctx, day, real_minutes):
        ctx.clock.set(f"{day - ONE_DAY}T12:00")
        store(ctx, "Fits", real_minutes, date=day, not_before="00:00", not_after="04:00", chunk_minutes=real_minutes)
        assert times(blocks(propose(ctx), "Fits")[0]) == ("00:00", "04:00")
        store(ctx, "One more", 1, date=day, not_before="00:00", not_after="04:00", priority="low")
        assert [one.item.title for one in propose(ctx).unplaced] == ["One more"]

    def test_buffers_and_travel(self, ctx):
        put(
            ctx,
            Settings(buffer_before=10, travel_minutes={"office": {"pool": 25}}),
            Buffer(title="dentist", before=0, after=30),
        )
        meeting(ctx, "Dentist", MON, "09:00", "10:00")
        meeting(ctx, "Sync", MON, "11:00", "12:00", place="Office, room 4")
        store(ctx, "Squeezed", 20, date=MON, not_before="09:00", not_after="11:00")
        store(ctx, "Swim", 35, date=MON, not_before="12:00", not_after="13:00", place="Pool")
        proposal = propose(ctx)
        assert [times(blocks(proposal, t)[0]) for t in ("Squeezed", "Swim")] == [("10:30", "10:50"), ("12:25", "13:00")]

    def test_the_daily_focus_cap(self, ctx):
        put(ctx, Settings(focus_cap_minutes=180), FocusCap(day=MON, minutes=60))
        store(ctx, "Thesis", 13 * 60, chunk_minutes=60, focus=True, due=FRI)
        proposal = propose(ctx)
        assert [total(blocks(proposal, "Thesis", day)) for day in WEEK[:5]] == [60, 180, 180, 180, 180]

    def test_a_day_off_frees_the_day_of_work_only(self, ctx):
        put(ctx, KeepFree(label="Day off", first=MON, last=MON, of="work"))
        habit(ctx, "Lunch")
        store(ctx, "Write report", 60, date=MON)
        proposal = propose(ctx)
        assert (days(proposal, "Lunch")[0], days(proposal, "Write report")) == (MON, [TUE])

    def test_so_does_an_imported_absence(self, ctx, cli, tmp_path):
        lines = ["BEGIN:VCALENDAR", "BEGIN:VEVENT", "UID:away", "SUMMARY:Away", "DTSTART;VALUE=DATE:20270308"]
        lines += ["DTEND;VALUE=DATE:20270310", "X-MICROSOFT-CDO-BUSYSTATUS:OOF", "END:VEVENT", "END:VCALENDAR"]
        (tmp_path / "away.ics").write_text("\r\n".join(lines))
        assert cli("import", tmp_path / "away.ics").code == 0
        habit(ctx, "Lunch")
        store(ctx, "Write report", 60)
        proposal = propose(ctx)
        assert (days(proposal, "Lunch")[0], days(proposal, "Write report")) == (MON, [WED])

    def test_an_own_all_day_event_is_free_unless_marked_busy(self, ctx):
        habit(ctx, "Lunch")
        store(ctx, "Birthday", kind="event", date=MON)
        store(ctx, "Conference", kind="event", date=TUE, busy=True)
        assert days(propose(ctx), "Lunch")[:2] == [MON, WED]

    def test_a_standby_takes_the_slot_once_the_event_is_gone(self, ctx):
        review = meeting(ctx, "Review", THU, "14:00", "15:00")
        put(ctx, Standby(title="Review", span=at(THU, "14:00", "15:00"), item=store(ctx, "Thesis", 60).id))
        assert blocks(propose(ctx), "Thesis")[0].span != at(THU, "14:00", "15:00")
        assert blocks(propose(ctx, [Remove(review)]), "Thesis")[0].span == at(THU, "14:00", "15:00")


def test_two_homes_with_the_same_items_get_the_same_plan(ctx):
    items = [store(ctx, f"Task {n}", 30 + 15 * n) for n in range(8)]
    first = [(block.title, block.span) for block in propose(ctx).blocks]
    ctx.store.commit(map(Remove, items), None)
    put(ctx, *(replace(item, id=f"other{9 - n}") for n, item in enumerate(items)))
    assert [(block.title, block.span) for block in propose(ctx).blocks] == first


def test_a_meal_in_the_calendar_stands_in_for_that_days_habit(ctx):
    habit(ctx, "Dinner")
    habit(ctx, "Lunch")
    meeting(ctx, "dinner with Sam", TUE, "19:00", "21:00")
    meeting(ctx, "Plan the team dinner", WED, "17:00", "18:00")
    meeting(ctx, "Team lunch", THU, "12:00", "13:00")
    proposal = propose(ctx)
    assert [day for day in WEEK if day not in days(proposal, "Dinner")] == [TUE]
    assert [day for day in WEEK if day not in days(proposal, "Lunch")] == [THU]
    assert not proposal.unplaced
