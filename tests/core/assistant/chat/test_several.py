"""Requests that name a project, a tag or several ToDos, and requests that file them."""

import datetime as dt
import re
from pathlib import Path

import pytest

from core.assistant import api
from tests.support.conversation import item
from tests.support.plans import FRI, THU

LIST = """perf review for Mia 1h
perf review for Tom 1h
Jo's perf review 45m by wednesday
call bank #admin
post the form #admin
science project
laundry
# Q3 Launch by friday
- deck
  - slides 2h
  - charts 30m tomorrow
# Hiring
- screen CVs 1h
- hiring advert"""
NEXT_MONDAY = dt.date(2027, 3, 15)
REVIEWS = {"perf review for Mia", "perf review for Tom", "Jo's perf review"}
HIRING, ADMIN, DECK = {"screen CVs", "hiring advert"}, {"call bank", "post the form"}, {"deck", "slides", "charts"}


@pytest.fixture(autouse=True)
def listed(ctx):
    api.add(ctx, LIST.splitlines())


def after(ctx, text):
    answer = api.ask(ctx, text, dry_run=True)
    assert answer.understood, answer.reply
    return ctx.state.after(answer.edits)


def test_who_is_meant(ctx):
    def changed(text):
        old, new = ctx.state, after(ctx, text)
        return {
            one.title
            for one in old.items.values()
            if one.id not in new.items or new.inherited(new.items[one.id]) != old.inherited(one)
        }

    meant = {
        "make all the perf reviews high priority": REVIEWS,
        "the perf reviews are done": REVIEWS,
        "tag all perf reviews with #people": REVIEWS,
        "move #admin to friday": ADMIN,
        "move all my admin to friday": ADMIN,
        "move the hiring project to next week": HIRING,
        "delete all hiring tasks": HIRING,
        "put everything in Q3 launch on hold": DECK,
        "move the deck to thursday": DECK,
        "hiring is done": {"hiring advert"},
        "finished the science project": {"science project"},
    }
    assert {text: changed(text) for text in meant} == meant


def test_those_that_would_miss_a_deadline_stay_and_are_named(ctx):
    reply = api.say(ctx, "move all the perf reviews to next week").reply
    assert [item(ctx, title).earliest for title in sorted(REVIEWS)] == [None, NEXT_MONDAY, NEXT_MONDAY]
    assert '"Jo\'s perf review" is due Wed 10 Mar' in reply
    assert "due Fri 12 Mar, which it would miss" in api.say(ctx, "move the slides to next week").reply


def test_a_parent_takes_no_time_on_top_of_its_parts(ctx):
    answer = api.say(ctx, "move the deck to 3pm")
    assert not answer.edits and 'such as "slides"' in answer.reply


def test_projects_are_made_changed_and_deleted(ctx):
    made = after(ctx, "new project Kitchen refit by thursday #personal").project_called("kitchen-refit")
    assert (made.due, made.area) == (THU, "personal")
    assert after(ctx, "the hiring project is due friday").project_called("hiring").due == FRI
    assert after(ctx, "rename project hiring to Recruiting").project_of(item(ctx, "screen CVs")).name == "Recruiting"
    state = after(ctx, "delete project hiring")
    assert not state.project_called("hiring") and len(state.items) == len(ctx.state.items)
    for todo in ("new project proposal by friday", "create project plan", "new project Atlas 2h"):
        assert api.say(ctx, todo, dry_run=True).reply.startswith("Added ToDo")


def test_filing(ctx):
    laundry, deck = item(ctx, "laundry").id, item(ctx, "deck").id
    for text in ("put laundry in project hiring", "move laundry to hiring", "add laundry to #hiring"):
        assert after(ctx, text).items[laundry].project == ctx.state.project_called("hiring").id
    assert after(ctx, "make laundry a subtask of the deck").items[laundry].parent == deck
    assert after(ctx, "tag laundry #home, #low-energy").items[laundry].tags == ("home", "low-energy")
    assert after(ctx, "remove #admin from call bank").items[item(ctx, "call bank").id].tags == ()
    assert after(ctx, "add a subtask to the deck: rehearse 30m").subtasks[deck][-1].min_minutes == 30
    assert 'No project is called "Mars"' in api.say(ctx, "put laundry in project Mars").reply


def test_a_project_says_when_it_will_finish(ctx):
    assert api.say(ctx, "when will Q3 launch be done?").reply.startswith("Q3 Launch: 2 h 30 min left · finishes Tue 9")


def test_the_manuals_requests(ctx):
    manual = (Path(__file__).parents[4] / "docs" / "projects.md").read_text(encoding="utf-8")
    texts = re.findall(r"^\| `(.+?)` \|", manual.split("## Requests")[1].split("\n## ")[0], re.MULTILINE)
    assert texts and [text for text in texts if (after(ctx, text) == ctx.state) != text.endswith("?")] == []
