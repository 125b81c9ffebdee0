"""Sessions, deadlines, limits, areas and absences, from the words to the plan."""

import pytest

from core.assistant.calendars.sources import import_source
from core.assistant.chat.line import say
from core.assistant.items.add import add
from core.assistant.items.by_name import edit_named, finish_named
from core.assistant.plan.apply import apply
from core.assistant.plan.propose import propose
from core.assistant.views.progress import lighter_plan
from core.domain.settings import Settings
from core.domain.state import Put
from tests.support.conversation import item, times
from tests.support.ics import vcalendar, vevent

CHORES = [f"write memo {letter} 20 min" for letter in "ABCDEFGHIJKLMNOP"]


@pytest.fixture(autouse=True)
def one_week(ctx):
    ctx.store.commit([Put(Settings(horizon_days=7))], None)


@pytest.fixture
def workshop(ctx, tmp_path):
    """All of Tuesday's and Wednesday's working hours."""
    path = tmp_path / "work.ics"
    lines = "DTSTART:20270309T080000Z|DTEND:20270309T170000Z|RRULE:FREQ=DAILY;COUNT=2"
    path.write_bytes(vcalendar(vevent(lines, title="Sales workshop")).encode())
    import_source(ctx, str(path), "Work")


def planned(ctx, *lines):
    add(ctx, lines)
    apply(ctx, propose(ctx), "Plan")


def said(ctx, text):
    answer = say(ctx, text)
    assert answer.understood, answer.reply
    return answer.reply


def minutes(ctx, title, *statuses):
    return sum(b.span.minutes for b in propose(ctx).blocks if b.title == title and b.status in statuses)


def days(ctx, title):
    return sorted({int(entry[:2]) for entry in times(ctx, title)})


@pytest.mark.parametrize(
    "text",
    ["thesis done for today", "that's enough thesis for now", "finished this session", "finished the thesis session"],
)
def test_a_session_ends_where_it_stands_and_the_rest_comes_on_other_days(ctx, text):
    planned(ctx, "thesis 12h by friday")
    start = times(ctx, "thesis")[0][3:8]
    ctx.clock.set(f"2027-03-08T{int(start[:2]) + 1:02}{start[2:]}")
    assert "11 h left" in said(ctx, text)
    assert not item(ctx, "thesis").done and len(times(ctx, "thesis", day=8)) == 1
    assert (minutes(ctx, "thesis", "done"), minutes(ctx, "thesis", "planned")) == (60, 660)


def test_a_session_never_finishes_its_todo(ctx):
    planned(ctx, "memo 1h today", "letter 1h today")
    said(ctx, "letter done for today")
    assert days(ctx, "letter") == [9]
    ctx.clock.set("2027-03-08T19:00")
    assert "stays open" in said(ctx, "memo done for today") and not item(ctx, "memo").done


def test_finishing_with_hours_left_says_so(ctx):
    add(ctx, ["thesis 12h", "report 3h", "laundry 45m"])
    assert "12 h left" in said(ctx, "thesis done") and "left" not in said(ctx, "laundry done")
    assert "3 h left" in finish_named(ctx, "report").warnings[0]


def test_a_deadline_frees_a_todo_from_its_day_unless_that_is_given_again(ctx):
    add(ctx, ["essay 1h thursday", "memo 1h thursday", "letter 1h thursday"])
    said(ctx, "the essay is due friday")
    edit_named(ctx, "memo", ["due=friday"])
    edit_named(ctx, "letter", ["due=friday", "date=thursday"])
    assert [bool(item(ctx, title).date) for title in ("essay", "memo", "letter")] == [False, False, True]


def test_a_block_that_passed_unticked_is_not_on_track(ctx):
    planned(ctx, "write the memo 45m today before 11:00")
    assert said(ctx, "will I make my deadlines?").startswith("Yes")
    ctx.clock.set("2027-03-08T10:59")
    assert said(ctx, "will I make my deadlines?").startswith(("Only if", "No"))
    said(ctx, "I missed the memo")
    assert said(ctx, "will I make my deadlines?").startswith("No")


def test_a_change_that_leaves_work_short_says_by_how_much(ctx):
    add(ctx, ["write the handbook 20h by friday"])
    reply = said(ctx, "I'm off tuesday to friday")
    missing = f"{(1200 - minutes(ctx, 'write the handbook', 'planned')) // 60} h"
    assert "only in part" in reply and missing in reply and missing in said(ctx, "will I make my deadlines?")


def test_days_that_were_asked_for_are_not_called_a_deadline(ctx):
    add(ctx, ["buy stamps"])
    said(ctx, "move stamps to the weekend")
    assert "due" not in said(ctx, "why is stamps there?")


def test_a_limit_holds_and_the_rest_is_said_to_wait(ctx):
    add(ctx, CHORES)
    said(ctx, "at most 2 a day")
    assert len(times(ctx, day=9)) == 2
    assert "waits" in said(ctx, f"when is {propose(ctx).waiting[0].title}?")
    said(ctx, "no limit")
    assert ctx.store.load().settings.todos_a_day is None


def test_days_of_missed_blocks_bring_the_offer_of_a_lighter_plan(ctx):
    planned(ctx, *CHORES)
    ctx.clock.set("2027-03-10T07:00")
    assert lighter_plan(ctx, ctx.store.load()) is None
    ctx.clock.set("2027-03-11T07:00")
    assert "at most 2 tasks a day" in said(ctx, "help me catch up")
    said(ctx, "yes")
    assert ctx.store.load().settings.todos_a_day == 2 and lighter_plan(ctx, ctx.store.load()) is None


@pytest.mark.parametrize("text", ["bring back the garage", "do the garage on saturday", "the garage is due sunday"])
def test_someday_stays_off_the_calendar_until_it_is_brought_back(ctx, text):
    planned(ctx, "tidy the garage 1h")
    said(ctx, "put the garage on the back burner")
    assert not times(ctx) and "someday" in said(ctx, "when is the garage?")
    said(ctx, text)
    assert times(ctx) and not item(ctx, "tidy the garage").someday


def test_that_means_what_was_just_added(ctx):
    add(ctx, ["Marigold 1h tomorrow"])
    add(ctx, ["Zephyr 1h tomorrow"])
    said(ctx, "that's personal")
    assert (item(ctx, "Zephyr").area, item(ctx, "Marigold").area) == ("personal", None)
    assert not "09:00" <= times(ctx, "Zephyr")[0][3:8] < "18:00"


def test_the_job_can_be_stated(ctx):
    for text, job in [("I'm retired", "none"), ("my shifts are in my calendar", "shifts"), ("I work 9 to 5", "hours")]:
        said(ctx, text)
        assert ctx.store.load().settings.job == job


@pytest.mark.parametrize(
    ("text", "free"),
    [
        ("I'm not going to the workshop", [9]),
        ("skip the workshop on wednesday", [10]),
        ("the workshop is just FYI", [9, 10]),
        ("I don't go to the workshop anymore", [9, 10]),
    ],
)
def test_an_overruled_meeting_frees_its_time_until_that_is_taken_back(ctx, workshop, text, free):
    add(ctx, ["write the memo 2h tomorrow", "write the memo 2h wednesday"])
    said(ctx, text)
    assert days(ctx, "write the memo") == free
    said(ctx, "I'm going to the workshop after all")
    assert not times(ctx)


def test_a_business_trip_pauses_home_and_keeps_work(ctx):
    add(ctx, ["water the plants every day", "write the memo 2h wednesday"])
    assert "water the plants" in said(ctx, "I'm in Lisbon for work Tue to Thu")
    assert days(ctx, "water the plants") == [8, 12, 13, 14] and days(ctx, "write the memo") == [10]
    said(ctx, "I'm not away on thursday")
    assert days(ctx, "water the plants") == [8, 11, 12, 13, 14]


@pytest.mark.parametrize(
    ("text", "reply"),
    [
        ("I'm off thursday and friday", "No work on Thu 11 Mar and Fri 12 Mar."),
        ("I'm off friday and monday", "No work on Fri 12 Mar and Mon 15 Mar."),
        ("I don't work Fridays", "No work on Fridays from now on."),
        ("no work on weekends", "No work on weekends from now on."),
    ],
)
def test_days_off_are_confirmed_in_everyday_words(ctx, text, reply):
    assert said(ctx, text) == reply


def test_the_day_names_its_clashes(ctx, workshop):
    add(ctx, ["dentist tomorrow 3pm"])
    assert '"Sales workshop" and "dentist" overlap from 15:00' in said(ctx, "what's on tomorrow?")
    said(ctx, "skip the workshop")
    assert "Clash" not in said(ctx, "what's on tomorrow?")


def test_preparation_is_not_put_off_past_its_event(ctx):
    add(ctx, ["statistics exam thursday 9:30-12:30", "revise for the statistics exam 6h"])
    assert "revise" not in said(ctx, "what can I drop?")
    said(ctx, "go easy on me this week")
    assert minutes(ctx, "revise for the statistics exam", "planned") == 360


def test_a_question_about_one_deadline_is_not_answered_with_another(ctx):
    add(ctx, ["write the handbook 60h by friday", "mow the lawn 1h by sunday"])
    reply = said(ctx, "is the lawn on track?")
    assert "On track" in reply and "1 h to go" in reply and "handbook" not in reply
    assert said(ctx, "can I fit 5 hours of coding in by friday?").startswith(("Only at the cost", "No"))


def test_a_limit_for_one_day_keeps_what_is_due_and_changes_no_setting(ctx):
    add(ctx, [*CHORES, "write the letter 1h by today"])
    said(ctx, "only 2 tasks today")
    assert len(times(ctx, day=8)) == 2 and days(ctx, "write the letter") == [8] and len(times(ctx, day=9)) > 2


def test_the_same_change_to_many_items_takes_one_line(ctx):
    add(ctx, CHORES)
    reply = said(ctx, "move all my memos to friday")
    assert reply.count("to be done on Fri") == 1 and "11 more are" in reply


def test_a_new_todo_that_cannot_all_fit_says_so(ctx):
    assert "short" not in said(ctx, "write the memo 1h by friday")
    assert "only in part" in said(ctx, "write the handbook 60h by friday")


def test_the_offer_of_a_lighter_plan_can_be_turned_down_for_four_weeks(ctx):
    planned(ctx, *CHORES)
    ctx.clock.set("2027-03-11T07:00")
    assert "before Thu 8 Apr" in said(ctx, "no lighter plan")
    assert "lighter" not in said(ctx, "help me catch up") and ctx.store.load().settings.todos_a_day is None


def test_a_sick_day_keeps_meals_and_medicine(ctx):
    planned(ctx, "lunch daily", "take my pills every day at 9", "gym daily", "write the memo 1h")
    assert "Kept, as you still need them" in said(ctx, "I'm sick today")
    assert times(ctx, "lunch", day=8) and len(times(ctx, day=8)) == 2
