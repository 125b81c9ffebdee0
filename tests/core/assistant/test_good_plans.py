"""Plans as the person who lives them would judge them: urgency, partial work, capacity, long work and calm."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise

import pytest

from core.assistant.items.editing import put_item
from core.assistant.plan.apply import apply
from core.assistant.plan.explain import why_here
from core.assistant.plan.propose import propose
from core.domain.item import Item
from core.domain.problem import BREAK_MINUTES
from core.domain.rule import KeepFree
from core.domain.time import ONE_DAY, WEEKDAYS, Span, day_of, difference, union
from tests.benchmarks import lives
from tests.support.plans import FRI, MON, SAT, SUN, THU, TUE, WED, applied, at, blocks, days, habit, meeting, put, store


def work(ctx, title, hours, **fields):
    return store(ctx, title, int(60 * hours), area="work", **fields)


def hours(proposal, title, day=None):
    coming = (block for block in blocks(proposal, title, day) if block.span.start >= proposal.situation.now)
    return sum(block.span.minutes for block in coming) / 60


def trifles(ctx, count=30):
    for number in range(count):
        work(ctx, f"Trifle {number}", 0.5)


class TestPartialWork:
    def test_what_cannot_all_fit_gets_the_time_that_there_is(self, ctx):
        work(ctx, "Report", 40, due=THU)
        proposal = propose(ctx)
        (short,) = proposal.unplaced
        assert 30 <= hours(proposal, "Report") == 40 - short.missing_minutes / 60

    def test_it_costs_no_other_deadline(self, ctx):
        work(ctx, "Report", 40, due=WED)
        work(ctx, "Memo", 3, due=WED)
        proposal = propose(ctx)
        assert ([one.item.title for one in proposal.unplaced], hours(proposal, "Memo")) == (["Report"], 3)

    def test_it_takes_the_time_of_work_that_is_due_later(self, ctx):
        work(ctx, "Handbook", 12, due=FRI + 7 * ONE_DAY)
        assert hours(applied(ctx), "Handbook", MON)
        work(ctx, "Report", 20, due=TUE)
        proposal = propose(ctx)
        assert hours(proposal, "Report") >= 15 and hours(proposal, "Handbook") == 12

    def test_it_does_not_put_off_what_is_urgent(self, ctx):
        work(ctx, "Report", 20, due=TUE)
        work(ctx, "Incident", 2, priority="high")
        assert set(days(propose(ctx), "Incident")) == {MON}

    def test_a_quota_gives_way_to_it_and_the_reason_says_so(self, ctx):
        habit(ctx, "Portfolio", 300, times_per_week=1, area="work")
        applied(ctx)
        work(ctx, "Report", 50, due=FRI)
        report, quota = propose(ctx).unplaced
        assert report.missing_minutes < 13 * 60 and "its time goes to Report" in quota.reason

    def test_overdue_work_that_outlasts_the_horizon_waits(self, ctx):
        work(ctx, "Archive", 100, due=MON - ONE_DAY)
        proposal = propose(ctx)
        assert hours(proposal, "Archive", MON) >= 6 and not proposal.unplaced
        assert [todo.title for todo in proposal.waiting] == ["Archive"]

    def test_a_habit_moves_or_gives_way_to_save_a_deadline(self, ctx):
        habit(ctx, "Piano", 60, weekdays=("MO",), not_before="09:00", not_after="12:00")
        work(ctx, "Report", 3, date=MON, not_before="09:00", not_after="12:00")
        assert [one.item.title for one in propose(ctx).unplaced] == ["Piano"]


class TestUrgency:
    @pytest.mark.parametrize("fields", [{"priority": "high"}, {"due": MON - ONE_DAY}])
    def test_it_comes_first_and_pushes_the_backlog_back(self, ctx, fields):
        trifles(ctx)
        applied(ctx)
        work(ctx, "Report", 2, **fields)
        (block,) = blocks(propose(ctx), "Report")
        assert block.span.start <= at(MON, "10:00")

    @pytest.mark.parametrize("fields", [{"priority": "high"}, {"due": MON - ONE_DAY}])
    def test_long_urgent_work_comes_before_what_has_time_but_after_what_is_due(self, ctx, fields):
        for number in range(12):
            work(ctx, f"Trifle {number}", 0.5, due=FRI + 7 * ONE_DAY)
        work(ctx, "Handbook", 10, due=FRI + 7 * ONE_DAY)
        work(ctx, "Memo", 1, due=MON)
        applied(ctx)
        work(ctx, "Report", 6, **fields)
        proposal = propose(ctx)
        assert hours(proposal, "Report", MON) >= 4 and days(proposal, "Report")[-1] <= TUE and not proposal.unplaced

    def test_a_mountain_of_overdue_work_fills_the_days_but_costs_no_deadline(self, ctx):
        work(ctx, "Report", 12, due=THU)
        applied(ctx)
        late = {"min_minutes": 60, "max_minutes": 60, "due": MON - ONE_DAY, "area": "work"}
        put(ctx, *(Item(title=f"Late {number}", **late) for number in range(100)))
        proposal = applied(ctx)
        assert hours(proposal, "Report") == 12 and 0 < len(proposal.waiting) < 50 and not proposal.unplaced
        assert not propose(ctx).moves

    def test_a_todo_that_becomes_urgent_comes_forward(self, ctx):
        trifles(ctx, 12)
        work(ctx, "Handbook", 20, due=FRI + 14 * ONE_DAY)
        memo = work(ctx, "Memo", 2)
        assert days(applied(ctx), "Memo")[0] > TUE
        proposal = propose(ctx, put_item(ctx, ctx.state, replace(memo, priority="high")))
        assert blocks(proposal, "Memo")[0].span.start <= at(MON, "10:00")

    def test_it_is_split_rather_than_kept_waiting_for_a_long_gap(self, ctx):
        for day in (MON, TUE, WED):
            meeting(ctx, "Workshop", day, "10:00", "14:00")
            meeting(ctx, "Board", day, "15:00", "18:00")
        work(ctx, "Write the report", 2, priority="high")
        assert days(propose(ctx), "Write the report") == [MON, MON]

    def test_what_was_missed_comes_first_the_next_day(self, ctx):
        trifles(ctx)
        missed = {block.title for block in applied(ctx).blocks if block.span.end < at(TUE, "00:00")}
        ctx.clock.set("2027-03-09T07:00")
        proposal = propose(ctx)
        assert missed and all(hours(proposal, title, TUE) for title in missed)

    @pytest.mark.parametrize(
        ("title", "is_before"),
        [
            ("revise for the exam", True),
            ("study chemistry", True),
            ("chemistry exam flash cards", True),
            ("follow up on the chemistry exam", False),
            ("buy chemistry goggles", False),
        ],
    )
    def test_work_that_names_a_coming_event_is_due_before_it(self, ctx, title, is_before):
        meeting(ctx, "Chemistry exam", WED, "09:00", "12:00")
        todo = work(ctx, title, 1)
        assert (propose(ctx).formulation.demands[todo.id].task.deadline == at(WED, "09:00")) == is_before

    def test_a_cake_is_baked_shortly_before_the_party(self, ctx):
        meeting(ctx, "Birthday party", SAT, "14:00", "17:00")
        store(ctx, "bake a cake for the party", 120)
        assert days(propose(ctx), "bake a cake for the party") in ([THU], [FRI], [SAT])

    @pytest.mark.parametrize("fields", [{"date": TUE}, {"date": MON - ONE_DAY}, {"priority": "high"}, {}])
    def test_no_reason_cites_a_deadline_that_nobody_set(self, ctx, fields):
        work(ctx, "Memo", 1, **fields)
        proposal = propose(ctx)
        assert "due" not in " ".join(why_here(proposal, proposal.blocks[0]))


class TestCapacity:
    def test_a_backlog_waits_in_the_order_written(self, ctx):
        trifles(ctx, 60)
        proposal = propose(ctx)
        by_day = Counter(day_of(block.span.start, ctx.zone) for block in proposal.blocks)
        assert (max(by_day.values()), proposal.unplaced) == (4, ())
        assert [todo.title for todo in proposal.waiting] == [f"Trifle {n}" for n in range(len(proposal.blocks), 60)]

    def test_the_users_limit_gives_way_only_to_a_deadline(self, ctx):
        put(ctx, replace(ctx.state.settings, todos_a_day=2))
        trifles(ctx, 10)
        for number in range(3):
            work(ctx, f"Due {number}", 0.5, due=MON)
        by_day = Counter(day_of(block.span.start, ctx.zone) for block in propose(ctx).blocks)
        assert (by_day.pop(MON), set(by_day.values())) == (3, {2})

    def test_a_counter_is_not_visited_on_a_sunday(self, ctx):
        store(ctx, "return library books", earliest=SUN)
        (day,) = days(propose(ctx), "return library books")
        assert day > SUN


class TestLongWork:
    @pytest.mark.parametrize("title", ["Zephyr", "make figures", "organise the party", "clear out the loft"])
    def test_it_splits_spreads_and_has_breaks_whatever_its_title(self, ctx, title):
        store(ctx, title, 10 * 60, due=SUN)
        proposal = propose(ctx)
        spans = [block.span for block in blocks(proposal, title)]
        assert hours(proposal, title) == 10 and len(set(days(proposal, title))) >= 2
        assert all(60 <= span.minutes <= 180 for span in spans)
        assert all(later.start - earlier.end >= BREAK_MINUTES for earlier, later in pairwise(spans))

    def test_an_outing_stays_whole(self, ctx):
        store(ctx, "hike", 5 * 60, date=SAT)
        assert days(propose(ctx), "hike") == [SAT]

    def test_lunchtime_stays_free_without_a_lunch_habit(self, ctx):
        work(ctx, "Report", 20, due=FRI)
        assert not any(b.span.overlaps(at(day, "12:30", "13:00")) for b in propose(ctx).blocks for day in (MON, TUE))

    def test_deep_work_takes_the_long_gaps_from_small_jobs(self, ctx):
        for start, end in (("09:30", "10:30"), ("11:00", "14:00"), ("16:00", "17:30")):
            meeting(ctx, "Call", MON, start, end)
        for number in range(3):
            work(ctx, f"Reply {number}", 0.5, due=MON)
        applied(ctx)
        work(ctx, "Write the roadmap", 2, due=MON)
        proposal = propose(ctx)
        assert [block.span for block in blocks(proposal, "Write the roadmap")] == [at(MON, "14:00", "16:00")]
        assert not proposal.unplaced

    @pytest.mark.parametrize(("now", "owed"), [("2027-03-08T07:00", 10), ("2027-03-11T07:00", 4)])
    def test_hours_a_week_are_a_quota_and_a_late_start_is_owed_its_share(self, ctx, now, owed):
        ctx.clock.set(now)
        habit(ctx, "Thesis", 600, times_per_week=1, area="work")
        proposal = propose(ctx)
        by_day = [hours(proposal, "Thesis", day) for day in (MON, TUE, WED, THU, FRI, SAT, SUN)]
        assert (sum(by_day), max(by_day)) == (owed, 2)

    def test_a_quota_makes_up_for_a_day_off(self, ctx):
        habit(ctx, "Thesis", 600, times_per_week=1, area="work")
        applied(ctx)
        ctx.clock.set("2027-03-09T07:00")
        put(ctx, KeepFree(label="Off", first=WED, last=WED))
        proposal = propose(ctx)
        assert sum(hours(proposal, "Thesis", day) for day in (TUE, THU, FRI)) == 8


def longest_stretch(spans, rest):
    runs = union(Span(start, end + rest - 1) for start, end in spans)
    return max(run.minutes for run in runs) - rest + 1


class TestBreaks:
    def test_no_three_hours_of_todos_pass_without_one(self, ctx):
        for number in range(5):
            work(ctx, f"Report {number}", 3, due=TUE)
        proposal = propose(ctx)
        assert not proposal.unplaced and longest_stretch((b.span for b in proposal.blocks), BREAK_MINUTES) <= 180

    def test_it_is_given_up_for_a_deadline_that_needs_every_minute(self, ctx):
        for number in range(4):
            work(ctx, f"Reply {number}", 1, date=MON, not_before="14:00", not_after="18:00")
        assert not propose(ctx).unplaced

    def test_chores_need_a_longer_one_sooner(self, ctx):
        for title in ("mow the lawn", "clean the windows", "wash the car", "weed the garden"):
            store(ctx, title, 60, date=SAT)
        proposal = propose(ctx)
        assert len(proposal.blocks) == 4 and longest_stretch((b.span for b in proposal.blocks), 30) <= 135

    def test_one_follows_a_long_meeting(self, ctx):
        meeting(ctx, "Workshop", MON, "09:00", "14:00")
        work(ctx, "Memo", 2, priority="high")
        assert at(MON, "14:10") <= blocks(propose(ctx), "Memo")[0].span.start <= at(MON, "15:00")

    def test_the_evening_after_a_long_shift_takes_nothing_that_can_wait(self, ctx):
        put(ctx, replace(ctx.state.settings, job="shifts"))
        meeting(ctx, "Long day", MON, "07:00", "19:30")
        store(ctx, "clean the oven", 45, due=FRI)
        assert days(propose(ctx), "clean the oven") > [MON]


class TestStudy:
    @pytest.mark.parametrize(("area", "fits"), [(None, True), ("work", False)])
    def test_a_pressing_deadline_opens_evenings_and_weekends_unless_it_is_called_work(self, ctx, area, fits):
        store(ctx, "revise for the exam", 16 * 60, earliest=FRI, due=SUN, area=area)
        proposal = propose(ctx)
        assert (not proposal.unplaced, bool(hours(proposal, "revise for the exam", SAT))) == (fits, fits)

    def test_with_time_to_spare_it_keeps_to_working_hours(self, ctx):
        store(ctx, "revise for the exam", 10 * 60, due=FRI + 7 * ONE_DAY)
        spans = [block.span for block in propose(ctx).blocks]
        assert all(any(at(day, "09:00", "18:00").contains(span) for day in (MON, TUE, WED, THU, FRI)) for span in spans)


class TestCalm:
    def test_written_days_stay_when_the_rest_was_not_applied(self, ctx):
        habit(ctx, "Lunch", weekdays=WEEKDAYS)
        habit(ctx, "Deep work", 600, times_per_week=1)
        work(ctx, "Report", 14, due=FRI)
        trifles(ctx, 12)
        shown = propose(ctx)
        apply(ctx, shown, "Plan", (MON, WED))
        assert [(b.title, b.span) for b in propose(ctx).blocks] == [(b.title, b.span) for b in shown.blocks]

    def test_new_work_with_time_to_spare_moves_nothing_today_or_tomorrow(self, ctx):
        work(ctx, "Report", 10, due=FRI)
        trifles(ctx, 12)
        applied(ctx)
        work(ctx, "Handbook", 6, due=MON + 25 * ONE_DAY)
        assert not [move for move in propose(ctx).moves if move.before and move.before.span.start < at(WED, "00:00")]

    def test_later_days_keep_room_for_what_has_yet_to_arrive(self, ctx):
        titles = [work(ctx, f"Chapter {number}", 2, due=FRI + 14 * ONE_DAY).title for number in range(12)]
        proposal = propose(ctx)
        assert 0 < max(sum(hours(proposal, title, day) for title in titles) for day in (TUE, WED, THU)) <= 7


def test_a_long_personal_todo_leaves_dinner_free(ctx):
    store(ctx, "Sort the photos", 180, area="personal", due=THU)
    for day in days(proposal := propose(ctx), "Sort the photos"):
        dinner = at(day, "18:00", "20:30")
        free = difference([dinner], [block.span for block in blocks(proposal, "Sort the photos", day)])
        assert max((span.minutes for span in free), default=0) >= 30


def test_the_backlog_goes_in_the_order_written_whatever_the_lengths(ctx):
    for number, length in enumerate((0.5, 1, 0.25, 1.5, 0.5, 0.25, 1, 0.75)):
        work(ctx, f"Trifle {number}", length)
    proposal = propose(ctx)
    planned = [min(days(proposal, f"Trifle {number}")) for number in range(8)]
    assert planned == sorted(planned)


def test_a_week_of_a_life_keeps_to_working_hours_and_is_calmer_than_the_baseline(monkeypatch):
    monkeypatch.setattr(lives, "DAYS", lives.DAYS[:5])
    ours, theirs = (lives.measure(planner, [0]) for planner in (lives.Dayloom, lives.EarliestDeadlineFirst))
    assert ours["deep"] and not ours["outside"] and ours["moves"] < theirs["moves"]


def test_the_last_free_day_takes_the_fewest_chores(ctx):
    for n in range(40):
        store(ctx, f"chore {n}", 30, area="personal")
    planned = [day_of(block.span.start, ctx.zone) for block in propose(ctx).blocks]
    assert (planned.count(SAT), planned.count(SUN)) == (4, 3)
