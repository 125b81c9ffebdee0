"""Applied plans over time: what stays, what rolls over, and what the user does to blocks."""

from dataclasses import replace

import pytest

from core.assistant.items import editing
from core.assistant.items.rules import expired_rules
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.assistant.settings.demo import load_demo
from core.assistant.undo import redo, undo
from core.assistant.views import progress
from core.assistant.views.review import week_in_review
from core.domain.errors import InvalidInput, StaleState
from core.domain.rule import Release, Skip
from core.domain.state import Put
from core.domain.time import ONE_DAY, Span, to_moment
from tests.support.doubles import BERLIN
from tests.support.other_app import unmarked
from tests.support.plans import FRI, MON, THU, TUE, WED, applied, at, blocks, days, habit, meeting, put, store, times


def files(home):
    return {path.name: unmarked(path.read_bytes()) for path in home.calendar.iterdir()}


def go_to(ctx, minute):
    ctx.clock.set(to_moment(minute, BERLIN))


def act(ctx, build, *arguments):
    return applied(ctx, build(ctx, ctx.store.load(), *arguments))


def test_planning_again_changes_nothing(ctx, home):
    load_demo(ctx)
    before, revision = files(home), ctx.store.load().revision
    assert applied(ctx).moves == ()
    assert (files(home), ctx.store.load().revision) == (before, revision)


def test_the_plan_stays_put_as_the_day_passes(ctx):
    load_demo(ctx)
    for hour in range(8, 24, 3):
        ctx.clock.set(f"2027-03-08T{hour:02}:10")
        assert propose(ctx).moves == ()


def test_a_new_meeting_moves_one_block_and_says_why(ctx):
    for title in ("Slides", "Contract", "Expenses"):
        store(ctx, title, 60, hours="work", due=MON)
    start, end = times(blocks(applied(ctx), "Contract")[0])
    meeting(ctx, "Urgent call", MON, start, end)
    (move,) = propose(ctx).moves
    assert move.title == "Contract"
    assert "Urgent call" in move.why


def test_running_and_past_blocks_never_move(ctx):
    store(ctx, "Report", 120, date=MON, start="09:00")
    first = applied(ctx).blocks
    ctx.clock.set("2027-03-08T09:30")
    meeting(ctx, "Surprise", MON, "10:00", "11:00")
    assert propose(ctx, fresh=True).blocks == first


def test_nothing_is_placed_before_now(ctx):
    ctx.clock.set("2027-03-08T12:47")
    habit(ctx, "Lunch")
    store(ctx, "Report", 30, date=MON)
    assert min(block.span.start for block in propose(ctx).blocks) >= at(MON, "12:47")


def test_a_missed_habit_expires_and_a_missed_todo_rolls_over_with_what_remains(ctx):
    habit(ctx, "Lunch")
    store(ctx, "Thesis", 180, chunk_minutes=60, one_block_a_day=True, due=FRI)
    block = blocks(applied(ctx), "Thesis")[0]
    act(ctx, editing.pin_block, block, at(MON, "09:00", "10:00"))
    ctx.clock.set("2027-03-08T10:00")
    act(ctx, editing.finish_block, ctx.store.load().blocks[block.id])
    ctx.clock.set("2027-03-15T07:00")
    coming = [block for block in propose(ctx).blocks if block.span.start >= ctx.minute]
    assert sum(block.span.minutes for block in coming if block.title == "Thesis") == 120
    assert sum(block.title == "Lunch" for block in coming) == 14


def test_a_todo_of_yesterday_rolls_over(ctx):
    store(ctx, "Report", 45, date=MON)
    applied(ctx)
    ctx.clock.set("2027-03-09T07:00")
    assert days(propose(ctx), "Report") == [MON, TUE]


def test_a_pin_stays_under_a_meeting_and_the_user_is_told(ctx):
    habit(ctx, "Gym", 60)
    act(ctx, editing.pin_block, blocks(propose(ctx), "Gym", TUE)[0], at(TUE, "12:00", "13:00"))
    meeting(ctx, "Lunch talk", TUE, "12:30", "13:30")
    proposal = propose(ctx, fresh=True)
    assert [block.span for block in blocks(proposal, "Gym", TUE)] == [at(TUE, "12:00", "13:00")]
    assert "Lunch talk" in proposal.clashes()[0]


def test_a_block_cannot_be_pinned_in_the_past(ctx):
    habit(ctx, "Gym", 60)
    with pytest.raises(InvalidInput, match="past"):
        act(ctx, editing.pin_block, propose(ctx).blocks[0], at(MON, "05:00", "06:00"))


def test_resizing_changes_a_todos_length(ctx):
    todo = store(ctx, "Report", 60)
    block = propose(ctx).blocks[0]
    proposal = act(ctx, editing.resize_block, block, Span(block.span.start, block.span.start + 30))
    assert [b.span.minutes for b in proposal.blocks] == [ctx.store.load().items[todo.id].min_minutes] == [30]


def test_a_habit_done_early_frees_its_time_and_counts(ctx):
    gym = habit(ctx, "Gym", 60, times_per_week=3)
    proposal = act(ctx, editing.finish_block, applied(ctx).blocks[0])
    assert len(blocks(proposal, "Gym")) == 5
    assert progress.habit_weeks(ctx.store.load(), MON, BERLIN) == [progress.HabitWeek(gym, 1, 3)]


def test_starting_and_finishing_records_the_real_length(ctx):
    todo = store(ctx, "Report", 60)
    block = act(ctx, editing.start_block, applied(ctx).blocks[0]).blocks[0]
    go_to(ctx, block.span.start + 40)
    act(ctx, editing.finish_block, block)
    state = ctx.store.load()
    assert (state.items[todo.id].done, state.blocks[block.id].span) == (MON, at(MON, "07:00", "07:40"))
    assert [memory.minutes for memory in state.memories.values()] == [40]


def test_skipping_a_running_todo_moves_it_to_another_day(ctx):
    store(ctx, "Report", 60, date=MON)
    block = applied(ctx).blocks[0]
    go_to(ctx, block.span.start + 5)
    assert days(act(ctx, editing.skip_block, block), "Report") == [TUE]


def test_links_follow_a_new_title(ctx):
    draft, proof = store(ctx, "Draft"), store(ctx, "Proofread", after=("draft",))
    act(ctx, editing.put_item, replace(draft, title="Write chapter"))
    assert ctx.store.load().items[proof.id].after == ("Write chapter",)


def test_a_partial_write_never_leaves_a_todo_twice(ctx):
    todo = store(ctx, "Report", 60, date=WED)
    habit(ctx, "Lunch")
    apply(ctx, propose(ctx), "Plan", (WED, THU))
    apply(ctx, propose(ctx, [Put(replace(todo, date=TUE))]), "Plan", (TUE, WED))
    titles = [(to_moment(b.span.start, BERLIN).date(), b.title) for b in ctx.store.load().blocks.values()]
    assert sorted(titles) == [(TUE, "Lunch"), (TUE, "Report"), (WED, "Lunch")]


def test_a_release_lets_a_block_move_once(ctx):
    meeting(ctx, "Offsite", MON, "09:00", "18:00")
    store(ctx, "Write report", 60)
    assert days(applied(ctx), "Write report") == [TUE]
    offsite = next(item for item in ctx.store.load().items.values() if item.kind == "event")
    assert days(applied(ctx, editing.delete_item(ctx.store.load(), offsite)), "Write report") == [TUE]
    assert days(applied(ctx, [Put(Release())]), "Write report") == [MON]
    assert not ctx.store.load().rules


def test_a_proposal_from_an_older_state_or_time_is_refused(ctx):
    habit(ctx, "Lunch")
    proposal = propose(ctx)
    ctx.clock.set("2027-03-08T16:00")
    with pytest.raises(StaleState):
        apply(ctx, proposal, "Plan")
    proposal = propose(ctx)
    habit(ctx, "Dinner")
    with pytest.raises(StaleState):
        apply(ctx, proposal, "Plan")
    assert not ctx.store.load().blocks


def test_undo_and_redo_restore_the_calendar_but_for_its_revision_marks(ctx, home):
    habit(ctx, "Gym", 60)
    block, before = applied(ctx).blocks[1], files(home)
    act(ctx, editing.pin_block, block, at(TUE, "12:00", "13:00"))
    after = files(home)
    assert after != before
    assert (undo(ctx).label, files(home)) == ("Plan", before)
    assert (redo(ctx).label, files(home)) == ("Plan", after)


@pytest.mark.parametrize(
    ("choice", "coming"), [("done", []), ("drop", []), ("today", [FRI]), ("later", [FRI + 3 * ONE_DAY])]
)
def test_the_catch_up(ctx, choice, coming):
    store(ctx, "Write report", 60)
    applied(ctx)
    ctx.clock.set("2027-03-12T07:00")
    (leftover,) = progress.leftovers(ctx, ctx.store.load())
    assert days(act(ctx, progress.settle, leftover, choice), "Write report") == [MON, *coming]
    assert not progress.leftovers(ctx, ctx.store.load())


def test_the_week_in_review_sets_done_against_planned(ctx):
    habit(ctx, "Stretching", 30)
    monday = applied(ctx).blocks[0]
    ctx.clock.set("2027-03-09T20:00")
    act(ctx, editing.finish_block, monday)
    review = week_in_review(ctx, MON).days
    assert [(day.planned_minutes, day.done_minutes) for day in review[:2]] == [(30, 30), (30, 0)]


def test_only_old_rules_expire(ctx):
    old, recent = Skip(item="a", day=MON - 30 * ONE_DAY), Skip(item="a", day=MON - ONE_DAY)
    put(ctx, old, recent, Release())
    assert [edit.record for edit in expired_rules(ctx.state, [MON - n * ONE_DAY for n in range(20)], MON)] == [old]
