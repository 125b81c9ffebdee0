"""Plans after an edit, a skip or a partial write, and across the night."""

import datetime as dt
from dataclasses import replace

import pytest

from core.assistant.changes import change
from core.assistant.items import editing
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.assistant.settings.general import add_hours, remove_hours
from core.domain.time import ONE_DAY
from tests.support.doubles import BERLIN
from tests.support.plans import FRI, MON, THU, TUE, WED, applied, at, blocks, days, habit, meeting, store, times


def edit(ctx, item, **fields):
    state = ctx.store.load()
    change(ctx, "Edit", lambda *_: editing.put_item(ctx, state, replace(state.items[item.id], **fields)))


def test_skipping_one_night_keeps_the_night_before(ctx):
    habit(ctx, "Sleep", start="23:00", end="07:00")
    tuesday = blocks(applied(ctx), "Sleep", TUE)[0]
    assert days(propose(ctx, editing.skip_block(ctx, ctx.store.load(), tuesday)), "Sleep")[:3] == [MON, WED, THU]


@pytest.mark.parametrize("night", [dt.date(2027, 3, 27), dt.date(2027, 10, 30)])
@pytest.mark.parametrize("kind", ["habit", "todo"])
def test_a_stated_end_holds_when_the_clocks_change(ctx, night, kind):
    ctx.clock.set(f"{night}T12:00")
    store(ctx, "Sleep", kind=kind, date=night, start="23:00", end="07:00")
    assert times(blocks(propose(ctx), "Sleep", night)[0]) == ("23:00", "07:00")


def test_before_one_in_the_morning_means_the_coming_night(ctx):
    ctx.clock.set("2027-03-08T23:30")
    store(ctx, "Submit the form", 60, date=MON, not_after="01:00")
    (block,) = propose(ctx).blocks
    assert block.span.end <= at(TUE, "01:00")


@pytest.mark.parametrize("kind", ["habit", "todo"])
def test_a_deadlines_time_without_a_day_holds_on_any_day(ctx, kind):
    store(ctx, "Write report", 30, kind=kind, due_time="08:00")
    assert max(times(block)[1] for block in propose(ctx).blocks) <= "08:00"


def test_a_weekly_habit_that_can_never_fit_is_reported(ctx, cli):
    habit(ctx, "Gym", 120, times_per_week=2, not_before="17:00", not_after="18:00")
    assert [one["title"] for one in cli("plan", "--json").json["unplaced"]] == ["Gym"]


def test_a_weekly_habit_begun_after_its_hours_waits_for_next_week(ctx):
    ctx.clock.set("2027-03-13T09:00")
    habit(ctx, "Filing", 30, times_per_week=2, hours="work")
    assert not propose(ctx).unplaced


@pytest.mark.parametrize(("before", "after"), [(None, 6), (6, None)])
def test_a_new_rhythm_does_not_repeat_what_was_done_today(ctx, before, after):
    gym = habit(ctx, "Gym", 60, times_per_week=before)
    block = applied(ctx).blocks[0]
    applied(ctx, editing.start_block(ctx, ctx.store.load(), block))
    edit(ctx, gym, times_per_week=after)
    this_week = [day for day in days(propose(ctx), "Gym") if day < MON + 7 * ONE_DAY]
    assert len(this_week) == len(set(this_week)) == (after or 7)


def test_a_todo_put_off_after_its_block_has_passed_is_planned_on_its_new_day(ctx):
    report = store(ctx, "Write report", 60, date=MON)
    applied(ctx)
    ctx.clock.set("2027-03-08T19:00")
    edit(ctx, report, date=FRI)
    assert days(propose(ctx), "Write report") == [MON, FRI]


@pytest.mark.parametrize(
    ("fields", "stays", "minutes"),
    [
        ({"due": TUE}, False, 60),
        ({"hours": "personal"}, False, 60),
        ({"min_minutes": 30, "max_minutes": 30}, True, 30),
        ({"min_minutes": 90, "max_minutes": 90}, True, 90),
        ({"max_minutes": 90}, True, 60),
        ({"due": FRI}, True, 60),
        ({"priority": "high"}, True, 60),
    ],
)
def test_a_pin_gives_way_only_to_an_edit_that_contradicts_it(ctx, fields, stays, minutes):
    report = store(ctx, "Write report", 60)
    applied(ctx, editing.pin_todo(ctx, ctx.store.load(), report, at(THU, "10:00", "11:00")))
    edit(ctx, report, **fields)
    proposal = propose(ctx)
    assert ([block.span.minutes for block in proposal.blocks], bool(proposal.pinned)) == ([minutes], stays)


def test_a_reopened_todo_outlives_its_hours(ctx):
    add_hours(ctx, "Study")
    essay = store(ctx, "Essay", 60, hours="Study")
    applied(ctx, editing.finish_item(ctx, ctx.store.load(), essay))
    remove_hours(ctx, "Study")
    state = ctx.store.load()
    assert len(propose(ctx, editing.reopen_item(state, state.items[essay.id])).blocks) == 1


def test_a_finished_todo_leaves_the_days_that_are_not_shown(ctx):
    report = store(ctx, "Write report", 60, date=WED)
    applied(ctx)
    apply(ctx, propose(ctx, editing.finish_item(ctx, ctx.store.load(), report)), "Plan", (MON, TUE))
    assert not ctx.store.load().blocks


def test_writing_one_day_of_a_split_todo_twice_changes_nothing(ctx):
    habit(ctx, "Lunch")
    meeting(ctx, "Sync", MON, "10:30", "11:00")
    store(ctx, "Write thesis", 12 * 60, due=FRI)
    store(ctx, "Prepare slides", 5 * 60, due=THU)
    for title in ("Expenses", "Answer email", "Review contract"):
        store(ctx, title, 45)
    for day in (MON, TUE):
        apply(ctx, propose(ctx), "Plan", (day, day + ONE_DAY))
        assert [move.text(BERLIN) for move in propose(ctx).moves if move.before] == []


def test_a_new_meeting_moves_only_the_part_of_a_split_todo_that_it_covers(ctx):
    store(ctx, "Write thesis", 12 * 60, due=FRI)
    first, *others = applied(ctx).blocks
    meeting(ctx, "Urgent call", MON, *times(first))
    assert {block.span for block in others} < {block.span for block in propose(ctx).blocks}


def test_a_missed_part_of_a_split_todo_leaves_the_other_parts_in_place(ctx):
    store(ctx, "Write thesis", 12 * 60, due=FRI)
    applied(ctx)
    ctx.clock.set("2027-03-09T07:00")
    proposal = propose(ctx)
    assert [move for move in proposal.moves if move.before] == []
    assert sum(block.span.minutes for block in proposal.blocks if block.span.start > ctx.minute) == 12 * 60
