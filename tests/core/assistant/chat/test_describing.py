"""Items as people name them, and the doubts that cost a question."""

import pytest

from core.assistant.chat.dialogue import ask
from core.assistant.items.add import add
from core.domain.settings import Settings
from core.domain.state import Put
from tests.support.conversation import item

WEEK = [
    "budget meeting with Dana today 11am",
    "eye test tomorrow 9am",
    "fire training tomorrow 2pm",
    "swim every day at 5pm 30 min",
    "buy groceries",
    "write the memo 1h by thursday",
]


@pytest.fixture(autouse=True)
def week(ctx):
    ctx.store.commit([Put(Settings(horizon_days=4))], None)
    add(ctx, WEEK)


def titles(ctx):
    return {one.title for one in ctx.store.load().items.values() if not one.done}


@pytest.mark.parametrize(
    ("text", "gone"),
    [
        ("Delete my next meeting", "budget meeting with Dana"),
        ("get rid of the reminder about the training", "fire training"),
        ("cancel tomorrow's 9 am", "eye test"),
        ("drop every appointment with Dana", "budget meeting with Dana"),
        ("hi, could you scrap the eye test because my car broke down", "eye test"),
        ("I can't make the eye test, so delete it", "eye test"),
        ("the memo is in the bag", "write the memo"),
    ],
)
def test_a_clear_order_or_idiom_takes_just_that_item(ctx, text, gone):
    before = titles(ctx)
    assert ask(ctx, text).changes and before - titles(ctx) == {gone}


@pytest.mark.parametrize(
    "text",
    [
        "the groceries are gone",
        "It seems cold.",
        "I did nothing today",
        "she's running late",
        "Dana can't do today",
        "I don't think I need to cancel the eye test",
        "skip the eye test on friday",
        "delete the 4pm eye test",
        "delete my swims",
        "delete all my reminders",
    ],
)
def test_a_doubt_changes_nothing(ctx, text):
    assert not ask(ctx, text).edits


@pytest.mark.parametrize(("choice", "kept"), [("1", True), ("2", False)])
def test_a_habit_named_by_its_time_is_skipped_or_deleted_as_chosen(ctx, choice, kept):
    assert ask(ctx, "Delete my 5 pm reminder").options == ('Skip "swim" today', 'Delete "swim" for good')
    assert ask(ctx, choice).changes and bool(item(ctx, "swim")) == kept


def test_cancelling_a_time_skips_its_habit_once(ctx):
    assert ask(ctx, "cancel my 5 pm").changes == ('"swim" is skipped today',)


def test_several_are_lost_only_once_that_is_chosen(ctx):
    before = titles(ctx)
    assert ask(ctx, "cancel tomorrow's appointments").options[0] == "Both" and titles(ctx) == before
    ask(ctx, "both")
    assert before - titles(ctx) == {"eye test", "fire training"}


def test_a_plural_moves_each_of_them(ctx):
    ask(ctx, "move all of tomorrow's appointments to thursday")
    assert [item(ctx, title).date.day for title in ("eye test", "fire training", WEEK[0][:24])] == [11, 11, 8]


def test_a_condition_is_asked_about_and_can_be_dropped(ctx):
    answer = ask(ctx, "move the eye test to wednesday if it rains")
    assert '"if it rains"' in answer.reply and not answer.changes
    assert answer.options == ("move the eye test to wednesday",)
    assert ask(ctx, "yes").changes and item(ctx, "eye test").date.day == 10


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        ("when is my next meeting?", "Mon 8 Mar 11:00", "eye test"),
        ("how many appointments do I have tomorrow", "2 events tomorrow", "swim"),
        ("any meetings tomorrow afternoon?", "fire training", "eye test"),
        ("do I have a meeting with Omar today?", 'No, you have nothing like "omar" today', "Yes"),
        ("what time am I meeting Dana", "11:00", "nothing"),
        ("read me my to do list", "2 ToDos", "swim"),
        ("is anything due by friday?", "write the memo", "groceries"),
        ("what's due tomorrow?", "Nothing is due", "memo"),
    ],
)
def test_a_question_lists_what_fits(ctx, text, said, unsaid):
    answer = ask(ctx, text)
    assert said in answer.reply and unsaid not in answer.reply and not answer.edits


def test_the_quietest_and_the_busiest_day_are_found_among_those_asked_for(ctx):
    reply = ask(ctx, "which day is the quietest this week?").reply
    assert reply.startswith("Quietest: Wed 10 Mar") and "Busiest: Mon 8 Mar" in reply


def test_what_is_under_way_answers_a_question_about_a_time(ctx):
    assert "swim" in ask(ctx, "what am I doing at 5:15pm?").reply
