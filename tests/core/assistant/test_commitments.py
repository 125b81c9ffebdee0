"""Fixed times, sleep, rest after a night's work, and time away, seen through the plans that come of them."""

import pytest

from core.assistant.items.editing import pin_block, skip_block
from core.assistant.plan.propose import propose
from core.assistant.views.overview import overview
from core.domain.rule import KeepFree, Skip
from core.domain.settings import Settings, Shift
from core.domain.time import Span
from core.language.sense.nights import is_sleep
from tests.support.other_app import FolderApp, planned_times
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

WORKING_DAYS = ("MO", "TU", "WE", "TH", "FR")


@pytest.fixture(autouse=True)
def one_week(ctx):
    put(ctx, Settings(horizon_days=7))


def kept_free(ctx, day):
    return next(one.kept_free for one in overview(ctx, day, SUN).days)


class TestCommitments:
    @pytest.fixture
    def pick_up(self, ctx):
        return habit(ctx, "Pick up kids", 30, start="15:30", weekdays=WORKING_DAYS)

    def test_it_stays_under_a_meeting_as_a_clash(self, ctx, home, pick_up):
        before = blocks(applied(ctx), "Pick up kids")
        meeting(ctx, "Interview", TUE, "15:00", "16:00")
        proposal = applied(ctx)
        assert blocks(proposal, "Pick up kids") == before
        assert not proposal.unplaced
        assert proposal.clashes() == ['"Pick up kids" is fixed at Tue 9 Mar 15:30 and overlaps "Interview".']
        assert [tile.clashes for tile in overview(ctx, TUE, THU).tiles if tile.block] == [("Interview",), ()]
        assert planned_times(ctx).items() <= FolderApp(home.calendar).times().items()

    def test_skipping_or_moving_it_ends_the_clash(self, ctx, pick_up):
        meeting(ctx, "Interview", TUE, "15:00", "16:00")
        (block,) = blocks(applied(ctx), "Pick up kids", TUE)
        skipped = propose(ctx, skip_block(ctx, ctx.state, block))
        moved = propose(ctx, pin_block(ctx, ctx.state, block, at(TUE, "16:00", "16:30")))
        assert skipped.clashes() == moved.clashes() == blocks(skipped, "Pick up kids", TUE) == []
        assert [(one.id, times(one)) for one in blocks(moved, "Pick up kids", TUE)] == [(block.id, ("16:00", "16:30"))]

    def test_two_that_clash_every_day_are_named_once(self, ctx, pick_up):
        habit(ctx, "Team sync", 30, start="15:45", weekdays=WORKING_DAYS)
        assert propose(ctx).clashes() == [
            '"Team sync" is fixed at Mon 8 Mar 15:45 and overlaps "Pick up kids", and 4 more times after that.'
        ]

    def test_a_todo_at_a_fixed_time_is_one_too(self, ctx):
        meeting(ctx, "Interview", TUE, "15:00", "16:00")
        store(ctx, "Collect the parcel", 20, date=TUE, start="15:10")
        proposal = propose(ctx)
        assert [times(one) for one in blocks(proposal, "Collect the parcel")] == [("15:10", "15:30")]
        assert proposal.clashes() and not proposal.unplaced

    def test_a_weekly_one_takes_the_free_days_first(self, ctx, pick_up):
        habit(ctx, "Yoga", 30, start="15:30", times_per_week=3)
        assert days(propose(ctx), "Yoga") == [MON, SAT, SUN]

    def test_orders_that_name_it_hold(self, ctx, pick_up):
        meeting(ctx, "Interview", TUE, "15:00", "16:00")
        store(ctx, "Buy flowers", 30, date=TUE, not_before="14:00", before=("Pick up kids",))
        store(ctx, "Buy stamps", 30, date=TUE, after=("Pick up kids",))
        proposal = propose(ctx)
        assert blocks(proposal, "Buy flowers")[0].span.end <= at(TUE, "15:00")
        assert blocks(proposal, "Buy stamps")[0].span.start >= at(TUE, "16:00")

    def test_it_waits_for_what_it_needs(self, ctx):
        store(ctx, "Buy shoes", 30, date=WED, not_before="12:00")
        habit(ctx, "Run", 30, start="07:30", needs=("Buy shoes",))
        proposal = propose(ctx)
        assert days(proposal, "Buy shoes") == [WED]
        assert days(proposal, "Run") == [THU, FRI, SAT, SUN]

    def test_time_kept_free_removes_it(self, ctx, pick_up):
        put(ctx, KeepFree(label="Sick", first=TUE, last=THU))
        assert days(propose(ctx), "Pick up kids") == [MON, FRI]

    def test_a_whole_day_event_pauses_habits_with_one_note(self, ctx, pick_up):
        habit(ctx, "Lunch")
        habit(ctx, "Take my pills", 5, start="08:00")
        store(ctx, "Offsite", kind="event", date=TUE, until=THU, busy=True)
        proposal = propose(ctx)
        assert days(proposal, "Pick up kids") == [MON, FRI]
        assert len(days(proposal, "Take my pills")) == 7
        assert not proposal.clashes() and not proposal.unplaced
        assert proposal.notes == ('"Offsite" takes the whole day, so the plan does without "Pick up kids" then.',)


class TestSleep:
    @pytest.mark.parametrize("when", [{"start": "08:30"}, {"not_before": "08:00", "not_after": "16:00"}])
    def test_it_outranks_meals_and_deadlines(self, ctx, when):
        habit(ctx, "Lunch")
        store(ctx, "Write the report", 6 * 60, date=TUE, priority="high")
        applied(ctx)
        store(ctx, "Sleep", 7 * 60, date=TUE, **when)
        proposal = propose(ctx)
        assert [block.span.minutes for block in blocks(proposal, "Sleep")] == [7 * 60]
        assert TUE not in days(proposal, "Lunch")
        assert [one.item.title for one in proposal.unplaced] == ["Write the report"]
        assert [move.why for move in proposal.moves if move.title == "Lunch"] == ['It gives way to "Sleep".']

    def test_without_a_length_it_lasts_until_the_time_given(self, ctx):
        store(ctx, "Sleep", date=SAT, not_after="14:00")
        assert [block.span for block in blocks(propose(ctx), "Sleep")] == [at(SAT, "07:00", "14:00")]

    @pytest.mark.parametrize("part_of_day", [None, "night"])
    def test_without_a_time_it_takes_the_night_or_the_rest(self, ctx, part_of_day):
        habit(ctx, "Sleep", 7 * 60, part_of_day=part_of_day)
        meeting(ctx, "Night shift", TUE, "21:00", "07:00")
        starts = [block.span.start for block in blocks(propose(ctx), "Sleep")]
        assert starts[:3] == [at(MON, "23:30"), at(WED, "07:30"), at(WED, "23:30")]

    def test_without_a_length_it_fills_a_rest(self, ctx):
        meeting(ctx, "Night shift", MON, "21:00", "07:00")
        store(ctx, "Sleep", date=TUE)
        assert [block.span for block in blocks(propose(ctx), "Sleep")] == [at(TUE, "07:30", "14:30")]

    def test_at_a_fixed_time_it_lapses_under_night_work(self, ctx):
        habit(ctx, "Sleep", start="23:00", end="07:00")
        meeting(ctx, "Night shift", TUE, "21:00", "07:00")
        proposal = propose(ctx)
        assert days(proposal, "Sleep")[:2] == [MON, WED]
        assert not proposal.clashes()

    def test_a_meal_lapses_under_a_long_shift_but_not_under_meetings(self, ctx):
        habit(ctx, "Lunch")
        meeting(ctx, "Long day", TUE, "07:00", "19:30")
        meeting(ctx, "Workshop", WED, "11:00", "15:30")
        assert [one.day for one in propose(ctx).unplaced] == [WED]

    def test_titles(self):
        assert all(map(is_sleep, ["Sleep", "go to bed", "Day sleep", "sleep after nights", "get some sleep", "睡眠"]))
        assert not any(map(is_sleep, ["sleep study", "put Mia to bed", "buy a sleep mask", "make bed", "bed linen"]))


class TestRest:
    @pytest.mark.parametrize(
        ("title", "day", "start", "end"),
        [
            ("Night shift", MON, "19:30", "07:30"),
            ("On call", MON, "08:00", "08:00"),
            ("LH 401", TUE, "00:30", "06:00"),
            ("Bar", MON, "18:00", "02:30"),
            ("Bank holiday shift", MON, "22:00", "06:00"),
        ],
    )
    def test_it_follows_work_through_the_night(self, ctx, title, day, start, end):
        meeting(ctx, title, day, start, end)
        habit(ctx, "Breakfast")
        store(ctx, "Buy groceries", 45, date=TUE)
        proposal, rest = propose(ctx), Span(at(TUE, end), at(TUE, end) + 8 * 60)
        assert kept_free(ctx, TUE) == ((f"Rest after {title}", rest),)
        assert not [block for block in proposal.blocks if block.span.overlaps(rest)]
        assert days(proposal, "Buy groceries") == [TUE]
        assert not proposal.unplaced

    @pytest.mark.parametrize(
        ("title", "start", "end", "more"),
        [
            ("Sleep", "22:00", "06:00", {}),
            ("Hotel", "15:00", "11:00", {}),
            ("Concert", "20:00", "01:00", {}),
            ("Early shift", "04:00", "12:00", {}),
            ("Summit", "09:00", "12:00", {"until": WED}),
            ("Night shift", "22:00", "06:00", {"busy": False}),
        ],
    )
    def test_other_nights_need_none(self, ctx, title, start, end, more):
        meeting(ctx, title, MON, start, end, **more)
        assert not any(day.kept_free for day in overview(ctx, MON, SUN).days)

    def test_a_habit_is_night_work_unless_it_is_skipped_or_called_off(self, ctx):
        shift = habit(ctx, "Night shift", start="21:00", end="07:00", weekdays=("MO", "TU", "WE"))
        put(ctx, Skip(item=shift.id, day=TUE), KeepFree(label="Sick", first=WED, last=WED))
        put(ctx, KeepFree(label="Running late", first=MON, last=MON, start=clock("20:50"), end=clock("21:15")))
        assert [night.rest for night in propose(ctx).situation.nights] == [at(TUE, "07:00", "15:00")]

    def test_working_hours_can_be_night_work(self, ctx):
        put(ctx, Settings(hours=Settings().hours | {"work": (Shift("MO", clock("22:00"), clock("06:00")),)}))
        assert kept_free(ctx, TUE) == (("Rest after work", at(TUE, "06:00", "14:00")),)

    def test_reasons_name_it(self, ctx):
        habit(ctx, "Lunch")
        habit(ctx, "School run", 30, start="08:15", weekdays=("TU",))
        store(ctx, "Write the report", 60, earliest=TUE, due=TUE, due_time="14:00")
        applied(ctx)
        meeting(ctx, "Night shift", MON, "19:30", "07:30")
        proposal = propose(ctx)
        assert {move.why for move in proposal.moves} == {"That time is kept free: Rest after Night shift."}
        assert "Rest after Night shift" in proposal.unplaced[0].reason
        assert proposal.clashes() == [
            '"School run" is fixed at Tue 9 Mar 08:15 and falls in the rest after "Night shift".'
        ]

    def test_the_day_between_two_nights_is_light(self, ctx):
        for day in (MON, TUE):
            meeting(ctx, "Night shift", day, "22:00", "06:00")
        habit(ctx, "Gym", times_per_week=3)
        for n in range(20):
            store(ctx, f"Clean shelf {n}", 15)
        store(ctx, "Buy groceries", date=TUE)
        assert [b.title for b in propose(ctx).blocks if at(TUE, "06:00", "22:00").overlaps(b.span)] == ["Buy groceries"]

    def test_morning_habits_lapse_but_medicine_is_taken(self, ctx):
        meeting(ctx, "Night shift", MON, "20:00", "08:00")
        habit(ctx, "Run", 30, part_of_day="morning")
        habit(ctx, "Take my pills", 5, part_of_day="morning")
        proposal = propose(ctx)
        assert [b.title for b in proposal.blocks if at(TUE, "08:00", "16:00").overlaps(b.span)] == ["Take my pills"]
        assert not proposal.unplaced and not proposal.notes


def test_away_on_business_pauses_home_and_keeps_the_rest(ctx):
    kept, paused = ["Lunch", "Take my pills", "Check emails"], ["Gym", "Walk the dog", "Do the dishes"]
    for title in kept + paused:
        habit(ctx, title)
    habit(ctx, "School run", 30, start="07:45")
    habit(ctx, "Sleep", start="23:00", end="06:00")
    store(ctx, "Mow the lawn", date=TUE)
    put(ctx, KeepFree(label="Berlin", first=TUE, last=WED, of="home"))
    proposal = propose(ctx)
    assert {b.title for b in proposal.blocks if at(TUE, "00:00") <= b.span.start < at(THU, "00:00")} == {*kept, "Sleep"}
    assert days(proposal, "Mow the lawn")[0] >= THU
    assert not proposal.unplaced
    assert overview(ctx, TUE, WED).days[0].working == (at(TUE, "09:00", "18:00"),)
