import datetime as dt
import re

import pytest

from core.assistant.chat.dialogue import ask
from core.assistant.plan.propose import propose
from core.domain.settings import Settings
from core.language.requests.reader import hear
from tests.support.plans import FRI, MON, THU, TUE, WED, habit, put, store
from tests.support.requests import Titles
from tests.support.sentences import NOW


@pytest.fixture(autouse=True)
def _short_horizon(ctx):
    put(ctx, Settings(horizon_days=5))


def reply(ctx, text):
    before = ctx.state.revision
    answer = ask(ctx, text)
    assert answer.understood and not answer.edits and ctx.state.revision == before
    return answer.reply


def work(ctx, title, hours, **fields):
    return store(ctx, title, hours * 60, area="work", **fields)


@pytest.mark.parametrize(
    ("text", "minutes", "due"),
    [
        ("can I take on 40 hours before Friday?", 2400, THU),
        ("do I have time for a 6h review before Thursday", 360, WED),
        ("can I take on 10 more hours of work by friday without working late?", 600, FRI),
        ("can I take on a 3 day project due friday?", 1440, FRI),
        ("could I fit a 1 hour 30 min review in by tuesday", 90, TUE),
        ("a client wants 20 hours by friday, can I do it?", 1200, FRI),
    ],
)
def test_the_length_and_the_deadline_are_heard(text, minutes, due):
    [request] = hear(text, NOW, Titles()).requests
    assert (request.item.min_minutes, request.item.due) == (minutes, due)


def test_a_no_names_what_would_give_way_and_the_first_day_that_works(ctx):
    work(ctx, "landing page", 12, due=TUE, priority="high")
    said = reply(ctx, "can I take on 12 hours by tuesday?")
    assert said.startswith("No") and re.search('give way: "landing page"', said)
    assert "The earliest day that works is Wed 10 Mar" in said
    work(ctx, "more", 12, due=WED)
    assert not propose(ctx).unplaced


def test_what_cannot_fit_alone_says_so(ctx):
    work(ctx, "landing page", 4, due=TUE)
    assert 'Even if "landing page" gave way' in reply(ctx, "can I take on 25 hours by tuesday?")


def test_a_yes_can_be_taken_up(ctx):
    work(ctx, "landing page", 4, due=FRI)
    said = reply(ctx, "can I take on a 6 hour audit due friday?")
    assert said.startswith("Yes") and "The earliest day that works is Mon 8 Mar" in said
    [edit] = ask(ctx, "yes").edits
    assert (edit.record.title, edit.record.min_minutes, edit.record.due) == ("audit", 360, FRI)


def test_a_habit_that_gives_way_is_named(ctx):
    habit(ctx, "deep work", 180, area="work", weekdays=("MO",))
    said = reply(ctx, "can I take on 7 hours today?")
    assert said.startswith("Yes") and 'give way: "deep work"' in said


def test_how_soon_counts_the_work_that_is_due_before(ctx):
    assert reply(ctx, "when could I finish 12 hours of work?").startswith("By Tue 9 Mar")
    work(ctx, "landing page", 12, due=TUE)
    assert reply(ctx, "when could I finish 12 hours of work?").startswith("By Wed 10 Mar")


def test_asking_about_a_todo_leaves_its_deadline_alone(ctx):
    work(ctx, "write the report", 12, due=FRI)
    assert reply(ctx, "can I finish the report by tuesday?").startswith("Yes")
    assert reply(ctx, "can I finish the report today?").startswith("No")


@pytest.mark.parametrize("text", ["can I take on a project by tuesday?", "how many hours can I take on by tuesday?"])
def test_without_a_length_the_room_is_told(ctx, text):
    work(ctx, "landing page", 12, due=TUE)
    said = reply(ctx, text)
    assert re.match("There is room for about [3-6] h", said)


def test_what_is_past_a_limit_is_refused(ctx):
    assert "at most 1000 hours" in ask(ctx, "can I take on 2000 hours by friday?").reply
    assert "too far ahead" in ask(ctx, f"can I take on 9 hours by {MON + dt.timedelta(days=900)}?").reply
