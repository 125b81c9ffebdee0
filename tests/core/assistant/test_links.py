"""A name that means one item is tied to that item."""

import pytest

from tests.support.ics import vcalendar, vevent


def items(cli):
    return {one["title"]: one for one in cli("items", "list", "--json").json}


def starts(cli):
    return {block["title"]: block["start"][:16] for block in cli("plan", "--days", 7, "--json").json["blocks"]}


@pytest.fixture
def linked(cli):
    cli("add", "-", stdin="proofread 30m after the draft\ndraft the report 1h on wednesday")
    return cli


def test_the_order_of_adding_makes_no_difference_and_json_gives_the_name(linked):
    known = items(linked)
    assert known["proofread"]["after"] == ["draft"]
    assert known["proofread"]["links"] == [["draft", known["draft the report"]["id"]]]


def test_a_closer_name_that_comes_later_does_not_take_the_link(linked):
    linked("add", "draft 1h today")
    assert starts(linked)["proofread"] > starts(linked)["draft the report"]


@pytest.mark.parametrize("verb", ["done", "delete"])
def test_it_does_not_pass_to_a_look_alike(linked, verb):
    linked("add", "draft the budget 1h on friday")
    linked("items", verb, "draft the report")
    assert starts(linked)["proofread"] < "2027-03-10"


def test_an_item_of_exactly_that_name_succeeds_one_that_is_done(cli):
    cli("add", "-", stdin="groceries\ncook 30m after groceries")
    cli("items", "done", "groceries")
    cli("add", "groceries on thursday")
    assert starts(cli)["cook"] > starts(cli)["groceries"]


def test_a_new_title_shows_in_the_link_and_undo_takes_both_back(linked):
    before = items(linked)
    linked("items", "edit", "draft the report", "title=first version")
    assert items(linked)["proofread"]["after"] == ["first version"]
    assert items(linked)["proofread"]["links"] == [["first version", before["draft the report"]["id"]]]
    linked("undo")
    assert items(linked) == before


def test_a_name_of_several_items_is_not_tied(cli):
    cli("add", "-", stdin="call Sam\ncall Kim\nfile notes after the call")
    assert items(cli)["file notes"]["links"] == []


def test_a_name_that_means_a_meeting_is_not_tied_to_a_todo(cli, tmp_path):
    (tmp_path / "work.ics").write_text(vcalendar(vevent("DTSTART:20270311T090000Z|DURATION:PT1H", "Review")))
    cli("import", tmp_path / "work.ics")
    cli("add", "-", stdin="code review 1h\nsend minutes 15m after the review")
    assert items(cli)["send minutes"]["links"] == []
    assert starts(cli)["send minutes"] > starts(cli)["Review"]


def test_a_todo_stays_with_the_event_that_it_named(cli):
    cli("add", "-", stdin="interview at Acme thursday 10am\nsend a card 15m after the interview")
    cli("add", "interview tuesday 10am")
    assert starts(cli)["send a card"] > starts(cli)["interview at Acme"]
