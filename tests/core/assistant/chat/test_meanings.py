"""Each request does what it means, judged by the resulting plan."""

from itertools import pairwise

import pytest

from core.assistant.chat.dialogue import ask
from core.assistant.items.add import add
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from tests.support.conversation import furnish, item, times


@pytest.fixture
def week(ctx, request):
    furnish(ctx, applied=getattr(request, "param", "applied") == "applied")
    return ctx


either_way = pytest.mark.parametrize("week", ["proposed", "applied"], indirect=True)


def said(ctx, text):
    answer = ask(ctx, text)
    assert answer.understood and answer.changes, answer.reply
    return answer.reply


def answered(ctx, text):
    revision = ctx.store.load().revision
    answer = ask(ctx, text)
    assert answer.understood and not answer.changes and ctx.store.load().revision == revision, answer.reply
    return answer.reply


def bounds(entry):
    """Minutes since midnight."""
    return [int(clock[:2]) * 60 + int(clock[3:]) for clock in entry[3:].split("-")]


def length(entries):
    return sum(end - start for start, end in map(bounds, entries))


def is_free(ctx, day, start, end):
    return all(high <= start * 60 or end * 60 <= low for low, high in map(bounds, times(ctx, day=day)))


@either_way
def test_move_keeps_the_length_and_the_other_days(week):
    said(week, "move gym to 6pm")
    assert times(week, "gym", 8) == ["08 18:00-19:00"]
    assert item(week, "gym").start is None and len(times(week, "gym")) == 7


@either_way
def test_earlier_by_half_an_hour(week):
    start, end = bounds(times(week, "emails", 8)[0])
    said(week, "do emails half an hour earlier")
    assert bounds(times(week, "emails", 8)[0]) == [start - 30, end - 30]


def test_move_a_todo_to_another_day_and_part_of_it(week):
    said(week, "shift laundry to saturday afternoon")
    (entry,) = times(week, "laundry")
    assert entry.startswith("13") and 12 * 60 <= bounds(entry)[0] < 18 * 60


def test_move_after_another_item(week):
    said(week, "do the tax forms after the dentist")
    assert times(week, "tax forms")[0] >= "10 16:00"


def test_move_an_own_event(week):
    said(week, "reschedule the dentist for friday at 10")
    event = item(week, "dentist")
    assert f"{event.date} {event.start} {event.end}" == "2027-03-12 10:00:00 11:00:00"


def test_move_everything_of_a_kind(week):
    said(week, "move all my errands to thursday")
    assert {times(week, title)[0][:2] for title in ("groceries", "post office", "pick up dry cleaning")} == {"11"}


@pytest.mark.parametrize(("text", "title"), [("cancel dentist", "dentist"), ("delte groceries", "groceries")])
def test_delete(week, text, title):
    said(week, text)
    assert item(week, title) is None and not times(week, title)


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("skip the run today", "run"),
        ("오늘 독서는 빼줘", "독서"),
        ("今日の読書はなしで", "読書"),
        ("cancel gym", "gym"),
    ],
)
def test_skip_drops_today_only(week, text, title):
    said(week, text)
    assert not times(week, title, 8) and len(times(week, title)) == 6


@either_way
def test_finish(week):
    said(week, "laundry done")
    said(week, "did my run")
    assert item(week, "laundry").done and not times(week, "laundry")
    assert not times(week, "run", 8) and times(week, "run", 9)
    said(week, "reopen laundry")
    assert times(week, "laundry")


@either_way
@pytest.mark.parametrize(
    ("text", "left"),
    [("I did 1 hour of the report", 120), ("half of the report is done", 90), ("4 hours left on the report", 240)],
)
def test_progress_leaves_only_the_rest_to_plan(week, text, left):
    said(week, text)
    assert length(times(week, "write the report")) == left and not item(week, "write the report").done


def test_reported_work_replaces_the_block_that_it_was_done_in(ctx):
    add(ctx, ["slides today 2h"])
    said(ctx, "move slides to 9am")
    apply(ctx, propose(ctx), "Plan")
    ctx.clock.set("2027-03-08T12:00")
    said(ctx, "I only did 45 minutes of the slides")
    worked, *rest = times(ctx, "slides")
    assert worked == "08 09:00-09:45" and length(rest) == 75
    assert "all the time" in answered(ctx, "did 2 hours of the slides")


def test_a_missed_todo_gets_its_time_again_the_same_day(ctx):
    add(ctx, ["slides today 2h"])
    said(ctx, "move slides to 9am")
    apply(ctx, propose(ctx), "Plan")
    assert "09:00–11:00" in answered(ctx, "I didn't get to the slides")
    ctx.clock.set("2027-03-08T12:00")
    said(ctx, "I didn't get to the slides")
    past, again = sorted(propose(ctx).blocks, key=lambda block: block.span)
    assert (past.status, again.status, again.span.minutes) == ("missed", "planned", 120)
    assert 0 <= again.span.start - ctx.minute < 6 * 60


def test_a_missed_habit_expires_and_can_still_be_moved(week):
    week.clock.set("2027-03-08T12:00")
    said(week, "I missed the run")
    assert [block.title for block in week.store.load().blocks.values() if block.status == "missed"] == ["run"]
    said(week, "move the run to today at 9pm")
    assert "08 21:00-21:30" in times(week, "run") and len(times(week, "run", day=9)) == 1


def test_what_follows_a_meeting(week):
    heading, *lines = answered(week, "what's after the dentist?").splitlines()
    assert "dentist" in heading and any("gym" in line for line in lines)
    assert all(line.strip() >= "16:00" for line in lines)


def test_progress_on_a_todo_of_assumed_length(ctx):
    add(ctx, ["write the essay"])
    whole = length(times(ctx, "write the essay"))
    said(ctx, "spent 20 minutes on the essay")
    assert length(times(ctx, "write the essay")) == whole - 20


def test_a_skip_can_be_taken_back_later(week):
    said(week, "skip the run today and yoga tomorrow")
    assert not times(week, "run", 8) and not times(week, "yoga", 9)
    said(week, "bring back the run")
    assert times(week, "run", 8) and not times(week, "yoga", 9)


def test_a_habit_gains_a_day_changes_its_rhythm_and_ends(week):
    said(week, "do yoga on saturdays too")
    assert [entry[:2] for entry in times(week, "yoga")] == ["09", "11", "13"]
    said(week, "stop yoga after march 11")
    assert [entry[:2] for entry in times(week, "yoga")] == ["09", "11"]
    said(week, "do the run every other day")
    assert [entry[:2] for entry in times(week, "run")] == ["08", "10", "12", "14"]


def test_a_new_end_and_the_day_of_another_item(week):
    said(week, "the dentist will run until 5")
    said(week, "do the laundry on the same day as the dentist")
    assert str(item(week, "dentist").end) == "17:00:00" and times(week, "laundry")[0].startswith("10")


def test_a_todo_goes_after_another_on_the_day_named(week):
    said(week, "do the laundry on wednesday after the dentist")
    assert "10 16:00" <= times(week, "laundry")[0] < "11"


def test_a_habit_goes_between_two_meetings_once(week):
    said(week, "put 독서 between the team sync and the client call")
    assert times(week, "독서", 8) == ["08 12:00-12:30"] and not item(week, "독서").after


def test_what_is_left_leaves_out_the_past(week):
    week.clock.set("2027-03-08T13:00")
    reply = answered(week, "what's left today?")
    assert "client call" in reply and "team sync" not in reply


def test_calls_are_grouped_by_their_kind(ctx):
    add(ctx, ["call the bank", "phone the plumber", "ring the insurer", "laundry"])
    assert "laundry" not in said(ctx, "group my calls together")
    calls = sorted(times(ctx, title)[0] for title in ("call the bank", "phone the plumber", "ring the insurer"))
    assert bounds(calls[-1])[1] - bounds(calls[0])[0] <= length(calls) + 10


def test_more_exercise_avoids_the_gym_days(ctx):
    add(ctx, ["gym mon wed fri 1h"])
    assert "on any of Tue, Thu, Sat, Sun, 3 times a week" in said(ctx, "I want to get more exercise")
    assert len({entry[:2] for entry in times(ctx, "Exercise")[:3]} - {"08", "10", "12"}) == 3


def test_priority_name_and_deadline(week):
    said(week, "make the tax forms top priority")
    said(week, "tax forms are due tomorrow")
    said(week, "rename it to Tax return")
    assert item(week, "Tax return").priority == "high" and times(week, "Tax return")[0] < "10"


@either_way
def test_a_pinned_block_survives_a_fresh_plan_until_unpinned(week):
    before = times(week, "deep work")
    said(week, "lock the deep work block where it is")
    said(week, "I think best in the afternoon")
    assert times(week, "deep work") == before
    said(week, "unpin deep work")
    assert not propose(week).pinned


@pytest.mark.parametrize(
    ("text", "title", "hours"),
    [
        ("I hate doing the thesis in the afternoon", "thesis", range(7, 12)),
        ("I hate doing the thesis in the morning", "thesis", range(12, 18)),
        ("avoid mornings for the run", "run", range(16, 20)),
        ("avoid evenings for the run", "run", range(6, 12)),
    ],
)
def test_a_disliked_time_gives_way_to_the_best_other_one(week, text, title, hours):
    said(week, text)
    starts = [bounds(entry)[0] // 60 for entry in times(week, title)]
    assert starts and all(start in hours for start in starts)


def test_a_preference_says_when_a_set_time_overrules_it(week):
    assert 'The time that you set for "gym" comes first' in said(week, "I prefer the gym in the morning")
    assert all(bounds(entry)[0] >= 16 * 60 for entry in times(week, "gym"))


def test_change_of_weekdays(week):
    said(week, "change yoga from tue/thu to mon/wed")
    assert [entry[:2] for entry in times(week, "yoga")] == ["08", "10"]


def test_resize_once_or_for_good(week):
    said(week, "make laundry 90 minutes")
    said(week, "make gym 45 min")
    said(week, "shorten tomorrow's run by 10 minutes")
    assert length(times(week, "laundry")) == 90 and length(times(week, "gym")) == 7 * 45
    assert [length(times(week, "run", day)) for day in (8, 9, 10)] == [30, 20, 30]


def test_swap(week):
    said(week, "move 독서 to 20:00")
    said(week, "move 読書 to 22:00")
    said(week, "swap 독서 and 読書")
    assert times(week, "読書", 8) + times(week, "독서", 8) == ["08 20:00-20:20", "08 22:00-22:30"]


def test_end_of_the_day(week):
    said(week, "end my day by 8pm")
    assert is_free(week, 8, 20, 24) and times(week, "gym", 8) and not is_free(week, 9, 20, 24)


@either_way
def test_split_over_different_days(week):
    said(week, "split the report into two 90 minute sessions on different days")
    first, second = times(week, "write the report")
    assert length([first]) == length([second]) == 90 and first[:2] < second[:2] <= "12"


def test_split_in_three(week):
    said(week, "break the thesis into 3 parts")
    assert [length([entry]) for entry in times(week, "thesis")] == [40, 40, 40]


@either_way
def test_running_late_holds_up_what_can_move(week):
    start = bounds(times(week, day=8)[0])[0]
    week.clock.set(f"2027-03-08T{start // 60:02}:{start % 60:02}")
    said(week, "running 25 min late, shift whatever can move")
    assert bounds(times(week, day=8)[0])[0] >= start + 25
    assert str(item(week, "client call").start) == "14:00:00"


def test_running_late_lengthens_what_is_under_way(ctx):
    add(ctx, ["slides today 1h", "budget today 1h"])
    said(ctx, "move slides to 9am and move budget to 10am")
    said(ctx, "unpin budget")
    apply(ctx, propose(ctx), "Plan")
    ctx.clock.set("2027-03-08T09:40")
    said(ctx, "I'm 20 minutes behind")
    assert times(ctx, "slides") == ["08 09:00-10:20"] and times(ctx, "budget")[0] >= "08 10:20"


def test_displaced_work_moves_earlier(ctx):
    add(ctx, ["write slides friday 2h after 2pm", "code review friday 1h", "gym friday 1h after 5pm"])
    said(ctx, "no work on friday after 1pm, move it earlier in the week")
    assert times(ctx, "write slides")[0] < "12" and times(ctx, "code review")[0] <= "12 12:00"
    assert times(ctx, "gym", 12)


def test_travel_time_around_one_event(week):
    add(week, ["write slides wednesday 2h between 12:30 and 6:30pm"])
    said(week, "30 min travel each way for the dentist")
    assert is_free(week, 10, 14.5, 16.5) and times(week, "write slides")


@pytest.mark.parametrize("text", ["회의 앞뒤로 15분씩 비워줘", "keep 15 minutes free around meetings"])
def test_buffers_around_meetings(week, text):
    said(week, text)
    assert is_free(week, 8, 11.25, 12.25) and is_free(week, 8, 13.75, 14.75)


def test_gaps(week):
    said(week, "five minutes between events")
    today = list(map(bounds, times(week, day=8)))
    assert all(later[0] - earlier[1] >= 5 for earlier, later in pairwise(today))


def test_cap_and_hours(week):
    said(week, "I work from 10 to 4")
    said(week, "no more than 1 hour of focus work tomorrow")
    focus = [entry for title in ("thesis", "write the report", "tax forms") for entry in times(week, title)]
    assert length([entry for entry in focus if entry.startswith("09")]) <= 60
    assert all(600 <= bounds(entry)[0] < bounds(entry)[1] <= 960 for entry in times(week, "write the report"))


def test_a_chain_of_tasks(week):
    said(week, "outline 30m, then draft 2h, then proofread 20m the next day, all by friday")
    outline, draft, proofread = (times(week, title) for title in ("outline", "draft", "proofread"))
    assert list(map(length, (outline, draft, proofread))) == [30, 120, 20] and outline < draft
    assert int(proofread[0][:2]) == int(draft[0][:2]) + 1
    assert {str(item(week, title).due) for title in ("outline", "draft", "proofread")} == {"2027-03-12"}


def test_a_sick_day_flags_the_meetings_that_were_not_spared(week):
    reply = said(week, "i'm sick. clear today except the 2pm call")
    assert reply.startswith('Cleared today, except "client call"')
    assert not times(week, day=8) and times(week, "deep work") and item(week, "client call")
    assert "team sync" in reply.splitlines()[-1] and "client call" not in reply.splitlines()[-1]


def test_errands_in_one_trip(week):
    said(week, "do all my errands in one trip on saturday")
    entries = sorted(times(week, title)[0] for title in ("groceries", "post office", "pick up dry cleaning"))
    assert {entry[:2] for entry in entries} == {"13"} and bounds(entries[-1])[1] - bounds(entries[0])[0] <= 85


def test_standby_only_once_the_meeting_is_cancelled(week):
    said(week, "if the review gets cancelled use that slot for the thesis")
    assert is_free(week, 11, 10, 11)
    said(week, "cancel the design review")
    assert "11 10:00-11:00" in times(week, "thesis")


def test_meals_at_meal_times_and_only_once(week):
    said(week, "schedule meal breaks")
    starts = [bounds(times(week, meal, 9)[0])[0] / 60 for meal in ("Breakfast", "Lunch", "Dinner")]
    assert 6 <= starts[0] <= 10 and 11 <= starts[1] <= 14.5 and 17 <= starts[2] <= 21
    assert "already" in answered(week, "add meals")


def test_more_exercise(week):
    said(week, "I want to get more exercise")
    assert len(times(week, "Exercise")) == 3


def test_a_stated_preference_persists_and_moves_focus_work(ctx):
    add(ctx, ["write thesis chapter 2h"])
    for text, hours in [
        ("I focus best in the afternoon", range(13, 18)),
        ("brain works best in the morning fyi", range(7, 12)),
    ]:
        apply(ctx, propose(ctx), "Plan")
        said(ctx, text)
        assert bounds(times(ctx, "write thesis chapter")[0])[0] // 60 in hours
    assert "Focus work" in answered(ctx, "what do you know about me?")
    said(ctx, "forget what I said about focus")
    assert not ctx.store.load().memories


@pytest.mark.parametrize("text", ["go easy on me", "오늘 너무 피곤한데 좀 여유 있게 짜줘"])
@either_way
def test_an_easy_day_is_lighter_and_keeps_deadlines(week, text):
    before = length(times(week, day=8))
    said(week, text)
    assert length(times(week, day=8)) <= 0.7 * before and not propose(week).unplaced


def test_undo_and_redo(week):
    said(week, "cancel dentist and skip the run")
    said(week, "no, undo that")
    assert item(week, "dentist") and times(week, "run", 8)
    said(week, "redo")
    assert item(week, "dentist") is None


def test_questions_change_nothing(week):
    assert "run" in answered(week, "what next?")
    assert all(title in answered(week, "plan my day") for title in ("deep work", "client call", "gym"))
    assert "yoga" in answered(week, "what's on tomorrow?")
    assert "due" in answered(week, "why is the report on thursday??")
    assert answered(week, "will I make my deadlines?").startswith("Yes")
    assert "post office" in answered(week, "I have 20 minutes, what can I do?")
    assert "14:00" in answered(week, "when is the client call")
    assert "14:00–14:30" not in answered(week, "when am I free today?")
    easiest = answered(week, "this week looks awful. what can I drop")
    assert "tidy the garage" in easiest.splitlines()[1] and "report" not in easiest


def test_a_deadline_that_cannot_be_met(week):
    add(week, ["write grant proposal 30h by tomorrow"])
    assert answered(week, "will I make my deadlines?").startswith("No")
    assert "fits only in part" in answered(week, "why isn't the grant proposal scheduled?")


def test_can_i_fit_offers_to_add_it(week):
    assert answered(week, "can I fit a 20 hour hike in today?").startswith("No")
    assert "client call" in answered(week, "can I fit a chat at 2pm today?")
    assert answered(week, "can I fit a movie in this week").startswith("Yes")
    said(week, "yes")
    assert item(week, "movie").min_minutes >= 90


def test_catching_up(week):
    week.clock.set("2027-03-15T08:00")
    reply = answered(week, "been away for a week, help me catch up")
    assert '"write the report" (was due Fri 12 Mar): now' in reply and "deep work" in reply
