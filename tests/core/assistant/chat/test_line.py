"""The one line: what it adds, what it takes for a request, and what it offers in doubt."""

import pytest

from core.assistant import api
from core.assistant.chat.dialogue import ask, is_request
from core.assistant.chat.line import say
from core.assistant.items.add import add
from tests.support.conversation import item

TITLES = (
    *("Cancel gym membership", "Move sofa", "Check legal wording", "Delete old backups", "Clear my browser history"),
    *("Show Priya the new dashboard", "Delete my Twitter account", "I need to renew my railcard", "MOT"),
    *("古いファイルを削除", "넷플릭스 해지"),
)
NO_TITLES = (
    *("Delete my next meeting", "Show me all my reminders", "move deck to april", "cancel all my meetings"),
    *("get rid of the thing at 4", "remove swimming from my week", "give me a rundown of friday", "It seems cold."),
    *("thanks!", "リマインダーを全部削除", "이번 주 일정 보여줘"),
)


def titles(ctx):
    return [one.title for one in ctx.store.load().items.values()]


def test_a_title_may_begin_like_a_request(ctx):
    add(ctx, ["gym 3 times a week"])
    assert [text for text in TITLES if is_request(ctx, text)] == []
    assert say(ctx, "Cancel gym membership").changes == ('Added ToDo "Cancel gym membership"',) and item(ctx, "gym")


def test_requests_and_talk_are_never_stored(ctx):
    for text in NO_TITLES:
        say(ctx, text)
    assert titles(ctx) == []


def test_what_exists_outweighs_the_classifier(ctx):
    assert not is_request(ctx, "delete old backups")
    add(ctx, ["old backups"])
    assert is_request(ctx, "delete old backups")


@pytest.mark.parametrize("choice", ["1", "yes", "Add as a ToDo"])
def test_in_doubt_it_offers_to_add_the_words(ctx, choice):
    doubt = say(ctx, "Postpone jury duty")
    assert (doubt.understood, doubt.changes, doubt.options) == (False, (), ("Add as a ToDo",))
    assert say(ctx, choice).changes and titles(ctx) == ["Postpone jury duty"]


def test_the_offer_names_the_kind_of_item_and_can_be_declined(ctx):
    assert say(ctx, "get rid of the flibber thing at 4").options[-1] == "Add as an event"
    assert not say(ctx, "no").changes and titles(ctx) == []


def test_the_offer_comes_once_and_after_the_guesses(ctx):
    add(ctx, ["essay 1h"])
    answer = say(ctx, "the essay is sort of a tomorrow at 9 thing, maybe?")
    assert answer.options[-1].startswith("Add as") and not any(one.startswith("add ") for one in answer.options)
    assert answer.reply.count("Add as") == 1


def test_an_answered_question_and_ask_make_no_such_offer(ctx):
    assert say(ctx, "what's on tomorrow?").options == ask(ctx, "Postpone jury duty").options == ()


def test_yes_still_means_the_request_that_was_asked_back(ctx):
    assert say(ctx, "no work on friday?").options[0] == "no work on friday"
    assert say(ctx, "yes").changes == ("No work on Fri 12 Mar",)


@pytest.mark.parametrize("text", ["flights booked!", "bike's fixed"])
def test_a_report_that_the_grammar_cannot_read_is_offered_as_a_tick(ctx, text):
    add(ctx, ["book flights", "fix the bike"])
    assert not say(ctx, text).changes
    assert say(ctx, "1").changes[0].endswith("is done") and len(titles(ctx)) == 2


@pytest.mark.parametrize("text", ["Marta is off on wednesday", "skip the 1:1 on friday"])
def test_an_event_outlives_a_remark_and_a_skip_of_another_day(ctx, text):
    add(ctx, ["1:1 with Marta wednesday 11am"])
    assert not say(ctx, text).changes


@pytest.mark.parametrize("text", ["learn the ukulele someday", "fix the login bug urgent"])
def test_someday_and_urgent_mark_a_new_todo(ctx, text):
    assert api.say(ctx, text).reply.startswith("Added ToDo")


@pytest.mark.parametrize(
    "text",
    [
        *("Lena works from home on friday", "got mum's present", "the essay's growing by 2 pages a day", "essay's in"),
        *("we talked about painting the shed", "no idea what to cook", "the twins have no school on friday"),
        *("my cousin quit rowing", "the deli closes at 5", "quiz night was fun", "snow all weekend apparently"),
        *("cool", "maybe drop rowing at some point"),
    ],
)
def test_a_statement_is_only_offered_as_an_item(ctx, text):
    add(ctx, ["essay 1h"])
    assert not say(ctx, text).changes and titles(ctx) == ["essay"]


def test_a_person_who_is_off_does_not_cancel_the_meeting_with_them(ctx):
    add(ctx, ["lunch with Ana tomorrow at 12"])
    assert not say(ctx, "Ana is off tomorrow").changes and titles(ctx) == ["lunch with Ana"]


def test_overtime_for_one_todo_leaves_the_others_alone(ctx):
    add(ctx, ["write the report 14h by tomorrow 9pm", "review the budget 1h by 26 March"])
    assert "fits without overtime" in say(ctx, "allow overtime for the budget").reply
    assert not say(ctx, "allow overtime for the flibber").changes


def test_the_next_day_needs_something_to_follow(ctx):
    assert "The day after what?" in add(ctx, ["call Bob the next day"]).result[0].error and titles(ctx) == []


def test_asked_when_it_is_due_it_gives_the_deadline(ctx):
    add(ctx, ["renew passport by 26 March"])
    assert say(ctx, "when's the passport due").reply.startswith("It is due Fri 26 Mar.")
