"""Waits between habits and ToDos as the days pass, and days that fall behind."""

import pytest

from core.assistant.chat.dialogue import ask
from core.assistant.items.add import add
from core.assistant.plan.absorb import absorbed
from core.assistant.plan.delays import delay
from core.assistant.plan.explain import why_here
from core.assistant.plan.propose import propose
from core.domain.time import DAY_MINUTES, ONE_DAY
from tests.support.plans import MON, SAT, THU, applied, at, blocks, days, meeting, store, times

WASH = ["start the washing machine 10 min on saturday", "hang the washing 15 min, 2 hours after the washing machine"]


def planned(ctx, *lines):
    assert not any(reading.error for reading in add(ctx, lines).result)
    return applied(ctx)


def span_of(proposal, word, day=None):
    (title,) = {block.title for block in proposal.blocks if word in block.title.lower()}
    return blocks(proposal, title, day)[0].span


def test_a_plain_wait_means_about_then(ctx):
    plan = planned(ctx, *WASH)
    assert 120 <= span_of(plan, "hang").start - span_of(plan, "machine").end <= 150
    assert "It comes 2 h to 2 h 30 min after" in " ".join(why_here(plan, plan.blocks[-1]))


def test_a_plain_wait_stretches_past_a_meeting(ctx):
    meeting(ctx, "Match", SAT, "11:00", "14:00")
    store(ctx, "Start the washing machine", 10, date=SAT, start="09:00")
    plan = planned(ctx, WASH[1])
    assert at(SAT, "14:00") <= span_of(plan, "hang").start <= at(SAT, "14:35")


def test_a_wait_counts_from_the_tick_when_the_first_is_done_early(ctx):
    planned(ctx, "start the washing machine 10 min", WASH[1])
    ctx.clock.set("2027-03-08T07:01")
    ask(ctx, "move the washing machine to saturday")
    applied(ctx)
    ctx.clock.set("2027-03-08T18:00")
    ask(ctx, "the washing machine is done")
    assert at(MON, "20:00") <= span_of(propose(ctx), "hang").start <= at(MON, "20:30")


def test_days_of_waiting_outlive_the_first_todo(ctx):
    sent = span_of(planned(ctx, "send the draft 1h today", "revise 2h, at least 3 days after send the draft"), "send")
    ctx.clock.set("2027-03-08T18:00")
    ask(ctx, "send the draft is done")
    ctx.clock.set("2027-03-10T07:00")
    plan = propose(ctx, fresh=True)
    assert span_of(plan, "revise").start >= sent.end + 3 * DAY_MINUTES
    assert days(plan, plan.blocks[-1].title) == [THU]


def test_a_wait_beyond_the_horizon_is_no_failure(ctx):
    plan = planned(ctx, "send the offer 30 min today", "chase the client 15 min, 6 weeks after send the offer")
    assert (plan.unplaced, len(plan.blocks)) == ((), 1)


def test_a_wait_between_habits_holds_each_day(ctx):
    plan = planned(ctx, "dinner every day 45 min", "take the tablets every day for 5 min, 1 hour after dinner")
    for day in (MON + n * ONE_DAY for n in range(14)):
        assert 60 <= span_of(plan, "tablets", day).start - span_of(plan, "dinner", day).end <= 75


def test_a_wait_that_cannot_hold_is_told_in_the_users_words(ctx):
    plan = planned(ctx, "send the draft 1h tomorrow", "revise 2h by thursday, at least 3 days after send the draft")
    (left_out,) = plan.unplaced
    assert 'comes at least 3 days after "send the draft"' in left_out.reason.lower()
    assert "more than there is" in left_out.reason


@pytest.fixture
def morning(ctx):
    meeting(ctx, "Staff meeting", MON, "09:00", "11:00")
    meeting(ctx, "Workshop", MON, "13:30", "18:00")
    lines = [
        "summary 60 min today between 11:00 and 13:30",
        "invoice 30 min today between 11:00 and 13:30 after summary",
    ]
    return planned(ctx, *lines, "budget 2h tomorrow")


@pytest.mark.parametrize("told", ["10:50", "11:05", "11:40"])
@pytest.mark.parametrize("words", ["the staff meeting is overrunning by 25 minutes", "the meeting ran 25 min over"])
def test_an_overrun_moves_the_same_whenever_it_is_told(ctx, morning, told, words):
    ctx.clock.set(f"2027-03-08T{told}")
    ask(ctx, words)
    plan = propose(ctx)
    assert [times(block) for block in plan.blocks[:2]] == [("11:25", "12:25"), ("12:25", "12:55")]
    assert plan.blocks[2:] == morning.blocks[2:]


@pytest.mark.parametrize(("now", "ends"), [("10:50", "12:15"), ("11:20", "12:30"), ("12:00", "12:30")])
def test_a_delay_within_slack_needs_no_search_and_search_leaves_it_so(ctx, morning, now, ends):
    ctx.clock.set(f"2027-03-08T{now}")
    standing = propose(ctx)
    edits = delay(ctx, ctx.state, standing, 15).edits
    found = absorbed(ctx, standing, edits)
    assert times(found.blocks[0])[1] == ends
    assert found.blocks == propose(ctx, edits).blocks
    assert absorbed(ctx, standing, delay(ctx, ctx.state, standing, 90).edits) is None


def test_a_block_tells_how_late_it_can_start(morning):
    assert "Start by 12:00" in " ".join(why_here(morning, morning.blocks[0]))
