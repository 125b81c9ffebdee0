import re
from dataclasses import replace
from pathlib import Path

import pytest

from core.assistant.calendars.sources import import_source
from core.assistant.chat.dialogue import ask
from core.assistant.items.add import describe_item, understand
from tests.support.conversation import furnish
from tests.support.ics import vcalendar, vevent
from tests.support.plans import put

MANUAL = (Path(__file__).parents[3] / "docs" / "typing.md").read_text(encoding="utf-8")


def examples(heading):
    section = MANUAL.split(f"## {heading}\n")[1].split("\n## ")[0].split("| Where words")[0]
    return re.findall(r"^\| `(.+?)` \| (.+) \|$", section, re.MULTILINE)


def test_the_manuals_items(ctx):
    rows = examples("New items")
    assert rows and [(text, "; ".join(map(describe_item, understand(ctx, text).items))) for text, _ in rows] == rows


@pytest.mark.parametrize(("heading", "changes"), [("Requests", True), ("Questions", False)])
def test_the_manuals_requests_and_questions(ctx, heading, changes, tmp_path):
    furnish(ctx)
    hours = "DTSTART:20270312T{0}0000Z|DTEND:20270312T{0}3000Z"
    titles = enumerate(["Sprint planning", "On-call slot", "Conference"], start=12)
    (tmp_path / "work.ics").write_text(vcalendar(*(vevent(hours.format(n), title, title) for n, title in titles)))
    import_source(ctx, str(tmp_path / "work.ics"))
    put(ctx, replace(ctx.state.settings, home_zone="Europe/Paris"))
    answers = {text: ask(ctx, text, dry_run=True) for cell, _ in examples(heading) for text in cell.split("`, `")}
    idle = {"I can work this weekend", "work later", "done for today"}  # all fits in this week, and nothing has begun
    odd = {t: a.reply for t, a in answers.items() if not a.understood or bool(a.changes) != (changes and t not in idle)}
    assert answers and odd == {}


def test_json_holds_only_what_was_said(cli):
    item = cli("add", "nap today for 20 min after lunch", "--json").json
    assert [word["text"] for word in item.pop("words")] == ["today", "for 20 min", "after lunch"]
    assert item.pop("assumed") == {"area": "personal"}
    assert item == {
        "title": "nap",
        "kind": "todo",
        "date": "2027-03-08",
        "min_minutes": 20,
        "max_minutes": 20,
        "after": "lunch",
    }


def test_people_are_told_what_is_assumed(cli):
    assert re.match(
        r'Added habit "lunch", every day.\n  Assumed: personal; about \d+ min', cli("add", "lunch every day").out
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_is_one_undo_step_and_a_bad_line_costs_only_itself(cli, ctx, encoding):
    lines = "- [ ] A after B\r\n• 읽기 30분\r\n\r\n2. B after A\r\nfour pm\r\n"
    items = cli("add", "-", "--json", stdin=lines.encode(encoding)).json
    assert [(item["title"], "error" in item) for item in items] == [
        ("A", False),
        ("읽기", False),
        ("", True),
        ("B", True),
        ("", True),
    ]
    assert "impossible" in items[3]["error"] and items[4]["start"] == "16:00" and len(ctx.store.load().items) == 2
    cli("undo")
    assert not ctx.store.load().items


@pytest.mark.parametrize("text", ["meeting 3pm to 2pm", "A after B after A"])
def test_a_bad_item_is_one_error(cli, ctx, text):
    result = cli("add", text)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1) and not ctx.store.load().items


def test_dry_runs_store_nothing(cli, ctx):
    assert cli("add", "laundry", "--dry-run").out.startswith("Would add")
    assert cli("ask", "add laundry tomorrow", "--dry-run", "--json").json["changes"]
    assert not ctx.store.load().items


def test_ask_stores_its_edits_and_says_when_it_does_not_understand(cli, ctx):
    cli("add", "laundry")
    assert cli("ask", "laundry done", "--json").json["changes"] == ['"laundry" is done']
    assert all(item.done for item in ctx.store.load().items.values())
    assert cli("ask", "flibber", "--json").json["understood"] is False


def test_say_adds_changes_and_answers(cli):
    assert cli("say", "essay 2h by friday", "--json").json["changes"] == ['Added ToDo "essay", due Fri 12 Mar, 2 h']
    assert cli("say", "make the essay 3 hours", "--json").json["changes"]
    answer = cli("say", "when is the essay?", "--json").json
    assert (answer["understood"], answer["changes"]) == (True, []) and "essay" in answer["reply"]
    assert [(one["title"], one["min_minutes"]) for one in cli("items", "--json").json] == [("essay", 180)]


def test_say_takes_a_pasted_list_and_names_the_lines_that_it_refuses(cli):
    answer = cli("say", "laundry\n\ntomorrow at 5pm\nlunch every day", "--json").json
    assert len(answer["changes"]) == 2 and '"tomorrow at 5pm" was not added' in answer["reply"]


@pytest.mark.parametrize("text", ["laundry", "no work on friday", " "])
def test_a_dry_run_of_say_stores_nothing(cli, ctx, text):
    assert cli("say", text, "--dry-run", "--json").json["understood"] == bool(text.strip())
    assert ctx.state.revision == 0


def test_unused_words_store_nothing_until_they_are_kept(cli):
    words = "water the ferns every few days"
    refused = cli("add", words)
    assert refused.code == 1 and "did not use “every few days”" in refused.err
    [line] = cli("add", "-", "--json", stdin=f"- {words}").json
    assert line["unused"] == ["every few days"] and line["error"]
    assert cli("items", "--json").json == []
    assert cli("add", words, "--keep-words", "--json").json["title"] == words


def test_ask_offers_to_keep_unused_words(cli):
    answer = cli("ask", "add mow the lawn saturday unless it rains", "--json").json
    assert not answer["changes"] and answer["options"] and '"unless it rains"' in answer["reply"]
    assert '"mow the lawn unless it rains", Sat 13 Mar' in cli("ask", "yes", "--json").json["changes"][0]
