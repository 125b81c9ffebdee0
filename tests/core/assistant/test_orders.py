"""What "after X" means as time passes and as other items come and go."""

from dataclasses import replace

import pytest

from core.assistant.calendars.sources import import_source
from core.assistant.changes import change
from core.assistant.items import editing
from core.assistant.plan.propose import propose
from core.assistant.settings.general import add_hours
from core.assistant.views.health import deadline_health
from core.domain.errors import InvalidInput
from core.domain.rule import Skip
from core.domain.time import ONE_DAY
from tests.support.plans import FRI, MON, THU, WED, applied, at, blocks, days, habit, meeting, put, store, times

NEXT_MONTH = MON + 30 * ONE_DAY


def test_a_todo_follows_the_same_meeting_days_later(ctx):
    for day in (MON, MON + 7 * ONE_DAY):
        meeting(ctx, "Sync", day, "10:00", "11:00")
    store(ctx, "Write minutes", 30, after=("sync",), due=FRI)
    ctx.clock.set("2027-03-11T07:00")
    assert days(propose(ctx), "Write minutes") == [THU]


@pytest.mark.parametrize("title", ["Board meeting", "Spring board meeting"])
def test_todos_that_mention_a_meeting_come_before_it_and_not_each_other(ctx, title):
    meeting(ctx, title, MON, "11:00", "12:00")
    for todo in ("Slides for the board meeting", "Agenda for the board meeting"):
        store(ctx, todo, 60, before=("board meeting",))
    proposal = propose(ctx)
    assert [block.span.end <= at(MON, "11:00") for block in proposal.blocks] == [True, True]
    assert {task.deadline for task in proposal.formulation.problem.tasks} == {at(MON, "11:00")}


def test_an_order_through_a_meeting_is_no_circle(ctx):
    meeting(ctx, "Review", WED, "11:00", "12:00")
    store(ctx, "Fix bugs", 30, after=("review",))
    store(ctx, "Send review notes", 30, after=("fix bugs",))
    assert [block.title for block in propose(ctx).blocks] == ["Fix bugs", "Send review notes"]


def test_a_link_to_a_meeting_does_not_follow_a_renamed_todo(ctx, tmp_path):
    event = "UID:r\nSUMMARY:Review\nDTSTART:20270310T100000Z\nDTEND:20270310T110000Z"
    (path := tmp_path / "work.ics").write_text(f"BEGIN:VCALENDAR\nBEGIN:VEVENT\n{event}\nEND:VEVENT\nEND:VCALENDAR\n")
    import_source(ctx, str(path))
    slides, notes = store(ctx, "Review slides"), store(ctx, "Send notes", after=("review",))
    applied(ctx, editing.put_item(ctx, ctx.store.load(), replace(slides, title="Slides")))
    assert ctx.store.load().items[notes.id].after == ("review",)


def test_what_follows_a_todo_that_waits_for_a_far_meeting_waits_too(ctx):
    meeting(ctx, "Conference", NEXT_MONTH, "09:00", "17:00")
    store(ctx, "Expenses", 30, after=("conference",))
    store(ctx, "Archive receipts", 30, after=("expenses",))
    proposal = propose(ctx)
    assert (proposal.blocks, proposal.unplaced) == ((), ())


def test_before_holds_against_a_todo_beyond_the_horizon(ctx):
    store(ctx, "Paint", 60)
    store(ctx, "Sand", 60, date=NEXT_MONTH, before=("paint",))
    assert propose(ctx).blocks == ()


@pytest.mark.parametrize("bound", ["due", "date"])
def test_a_deadline_that_waits_for_a_far_todo_is_reported(ctx, bound):
    store(ctx, "Sand", 60, date=NEXT_MONTH)
    store(ctx, "Paint", 60, after=("sand",), **{bound: FRI})
    (left_out,) = propose(ctx).unplaced
    assert left_out.item.title == "Paint"
    assert "Sand" in left_out.reason


def test_a_far_deadline_is_not_called_lost(ctx):
    store(ctx, "Write thesis", 150 * 60, due=MON + 200 * ONE_DAY, hours="work")
    assert [health.standing for health in deadline_health(propose(ctx))] == ["not_planned_yet"]


def test_a_circle_that_closes_later_stops_nothing_else(ctx):
    draft = store(ctx, "Draft", 30)
    store(ctx, "Proofread", 30, after=("draft",))
    store(ctx, "Draft", 30, after=("proofread",))
    change(ctx, "Delete", lambda *_: editing.delete_item(ctx.store.load(), draft))
    store(ctx, "Laundry", 30)
    proposal = propose(ctx)
    assert len(proposal.blocks) == 3
    assert "circle" in proposal.notes[0]
    with pytest.raises(InvalidInput, match="impossible"):
        store(ctx, "Iron", after=("laundry",), before=("laundry",))


def test_own_hours_are_found_however_they_are_capitalised(ctx):
    add_hours(ctx, "Zorbing")
    habit(ctx, "Check email", 30, after=("zorbing",))
    proposal = propose(ctx)
    assert not proposal.notes
    assert times(blocks(proposal, "Check email", MON)[0])[0] >= "18:00"


def test_a_weekly_habit_with_an_order_avoids_a_full_day(ctx):
    habit(ctx, "Gym", 60, times_per_week=2)
    habit(ctx, "Sauna", 30, weekdays=("TU",), after=("gym",))
    store(ctx, "Offsite", kind="event", date=MON, busy=True)
    assert not propose(ctx).unplaced


def test_a_weekly_habit_with_an_order_keeps_the_days_that_still_suit(ctx):
    habit(ctx, "Lunch")
    gym = habit(ctx, "Gym", 60, times_per_week=3, after=("lunch",))
    first, *others = days(applied(ctx), "Gym")
    put(ctx, Skip(item=gym.id, day=first))
    assert set(others) < set(days(propose(ctx), "Gym"))
