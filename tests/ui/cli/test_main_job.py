"""The whole job on the command line."""

import datetime as dt
import subprocess
import sys
from itertools import pairwise
from pathlib import Path

import pytest

import main
from tests.support.other_app import unmarked

NOW = "2027-03-09T07:00"
MEETINGS = """BEGIN:VCALENDAR
VERSION:2.0
BEGIN:VEVENT
UID:standup
SUMMARY:Stand-up
DTSTART:20270308T081500Z
DTEND:20270308T083000Z
RRULE:FREQ=DAILY;COUNT=5
END:VEVENT
BEGIN:VEVENT
UID:review
SUMMARY:Review\x1b[2J
DTSTART:20270309T110000Z
DTEND:20270309T120000Z
END:VEVENT
END:VCALENDAR
"""


@pytest.fixture
def filled(cli, tmp_path):
    (tmp_path / "work.ics").write_text(MEETINGS)
    assert cli("import", tmp_path / "work.ics", "--json", now=NOW).json["events"] == 2
    for text in (
        "lunch every day",
        "dinner every day",
        "write report 45 min today",
        "nap today for 20 min after lunch",
    ):
        assert cli("add", text, now=NOW).code == 0
    return lambda *words: cli(*words, now=NOW)


def contents(home):
    return {path.name: unmarked(path.read_bytes()) for path in home.calendar.glob("*")}


def test_import_add_plan_write_export_undo(filled, home, tmp_path):
    preview = filled("plan", "--json").json
    assert not contents(home)
    plan = filled("plan", "2027-03-09", "--write", "--json").json
    assert plan["blocks"] == preview["blocks"]
    own = {block["title"].lower(): block for block in plan["blocks"] if block["kind"] != "event"}
    assert own.keys() == {"lunch", "dinner", "write report", "nap"}
    assert all(a["end"] <= b["start"] for a, b in pairwise(plan["blocks"]))
    assert "11:00" <= own["lunch"]["start"][11:16] <= "13:30" < "17:30" <= own["dinner"]["start"][11:16] <= "20:30"
    assert own["lunch"]["end"] <= own["nap"]["start"]

    agenda = filled("agenda", "--from", "2027-03-09", "--to", "2027-03-10", "--json").json
    assert [(e["title"], e["start"]) for e in agenda] == [(b["title"], b["start"]) for b in plan["blocks"]]
    written = contents(home)
    assert len(written) == 4
    assert filled("plan", "--write").code == 0
    assert contents(home) == written

    assert filled("export", tmp_path / "out.ics").code == 0
    assert (tmp_path / "out.ics").read_text().count("BEGIN:VEVENT") == 4
    assert filled("undo").out.startswith("Undone: Plan")
    assert not contents(home)


def test_titles_cannot_steer_the_terminal(filled):
    assert "Review" in filled("plan").out
    assert "\x1b" not in filled("plan").out


def test_a_todo_that_cannot_fit_is_never_dropped_quietly(filled):
    filled("add", "write thesis 30 hours by tomorrow")
    (left_out,) = filled("plan", "--fixes", "--json").json["unplaced"]
    assert "short" in left_out["reason"] and "of its 30 h fit by" in left_out["reason"]
    assert left_out["fixes"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["--zone", "Mars/Olympus", "plan"], "not a known time zone"),
        (["--now", "soon", "plan"], "is not a time"),
        (["plan", "2027-02-30"], "is not a date"),
        (["plan", "--days", "0"], "--days"),
        (["plan", "--engine", "llmplan"], "model"),
        (["agenda", "--from", "2027-03-09", "--to", "2027-03-01"], "before it starts"),
        (["demo"], "empty home"),
        (["items", "edit", "nothing like it", "priority=high"], "Nothing is called"),
        (["items", "edit", "lunch", "priority=urgent"], "does not suit priority"),
        (["items", "edit", "lunch", "after=nap"], "order is impossible"),
        (["items", "edit", "lunch", "hours=never"], "no hours called"),
        (["items", "done", "lunch"], "not a ToDo"),
        (["settings", "set", "horizon_days=0"], "horizon"),
        (["settings", "set", "colour=red"], "FIELD=VALUE"),
        (["settings", "hours", "work", "MO-FR 9-25"], "is not a shift"),
        (["data", "restore", "missing.json"], "Cannot read"),
    ],
)
def test_bad_input_gets_one_message_and_changes_nothing(filled, ctx, words, cause):
    revision = ctx.store.load().revision
    result = filled(*words)
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert cause in result.err
    assert ctx.store.load().revision == revision


def test_wrong_usage_exits_with_2(cli):
    assert cli("plan", "--nonsense").code == 2


def test_fields_and_hours_can_be_edited(filled):
    filled("settings", "hours", "studio", "SU-TU 22-1:30")
    edited = filled(
        "items", "edit", "report", "hours=studio", "date=", "due_time=9:00", "due=2027-03-12", "--json"
    ).json
    assert (edited["date"], edited["due_time"]) == (None, "09:00:00")
    (block,) = [b for b in filled("plan", "--days", "2", "--json").json["blocks"] if "report" in b["title"]]
    assert not dt.time(1, 30) < dt.datetime.fromisoformat(block["start"]).time() < dt.time(22)
    assert "still uses" in filled("settings", "hours", "studio").err


@pytest.mark.parametrize("now", ["2027-03-08T07:00", "2027-03-12T17:30", "2027-03-27T23:30"])
def test_the_sample_week_fits_whenever_it_is_loaded(cli, now):
    assert cli("demo", now=now).code == 0
    plan = cli("plan", "--days", "7", "--json", now=now).json
    assert (plan["unplaced"], {block["kind"] for block in plan["blocks"]}) == ([], {"event", "habit", "todo"})


def test_the_command_line_loads_neither_qt_nor_a_solver_to_list_the_agenda(home):
    heavy = "{'PySide6', 'ortools', 'openai', 'pandas'}"
    script = f"import sys, main; main.main(sys.argv[1:]); print(*{heavy} & set(sys.modules))"
    words = [sys.executable, "-c", script, "--home", home.root, "agenda", "--json"]
    assert subprocess.run(words, cwd=Path(main.__file__).parent, capture_output=True, text=True).stdout == "[]\n\n"


def test_a_standing_rule_is_listed_and_removed(filled):
    filled("ask", "no work on fridays")
    (rule,) = filled("rules", "--json").json
    assert "every Fri" in rule["detail"]
    assert filled("rules", "remove", rule["id"]).code == 0
    assert filled("rules", "--json").json == []
    assert "no rule" in filled("rules", "remove", rule["id"]).err
