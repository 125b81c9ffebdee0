"""`samples/tasks.json` is an export of Taskwarrior 2.6.2, made in Berlin's zone."""

import datetime as dt
from dataclasses import replace
from pathlib import Path

import pytest

from core.assistant.calendars.sources import import_source, refresh_sources
from core.assistant.changes import change
from core.assistant.items.add import describe_item
from core.assistant.undo import undo
from core.domain.errors import SourceError
from core.domain.state import Put, Remove

SAMPLES = Path(__file__).with_name("samples")
EXPECTED = {
    "Garden.csv": {
        "Build the raised bed": {"date": "2027-03-13", "due": "2027-03-20", "priority": "high", "min_minutes": "180"},
        "Buy screws": {"parent": "Build the raised bed", "project": "Garden", "priority": "None"},
        "Water the ferns": {"kind": "habit", "interval": "3", "after_done": "True", "tags": "('Upkeep',)"},
        "Mow the lawn": {"weekdays": "('SA',)", "start": "10:00:00"},
        "Call Zoë at the café": {"date": "2027-02-02"},
        "Order seeds": {"date": "2027-03-12", "start": "15:00:00", "notes": "https://example.org/seeds"},
    },
    "tasks.json": {
        "Order tiles": {"due": "2027-03-12", "due_time": "None", "priority": "high", "project": "Kitchen"},
        "Lay tiles": {"earliest_time": "10:00:00", "due_time": "17:00:00", "needs": "('Order tiles',)"},
        "Pay rent": {"kind": "habit", "period": "month", "month_days": "(31,)"},
        "Stand-up notes": {"weekdays": "('MO', 'TU', 'WE', 'TH', 'FR')", "area": "work", "project": "None"},
        "Café für Zoë buchen": {"earliest": "2027-03-10", "priority": "low"},
        "Learn Welsh": {"someday": "True"},
        "Return the drill": {"done": "2026-12-29"},
    },
    "todo.txt": {
        "Call the plumber": {"due": "2027-03-10", "priority": "high", "project": "Flat", "tags": "('phone',)"},
        "Return the keys": {"done": "2027-03-05"},
        "Plan the Garden party for Zoë at the café": {"earliest": "2027-03-15", "project": "Garden"},
        "Pay rent": {"period": "month", "date": "2027-04-01", "after_done": "False"},
        "Descale the kettle": {"period": "week", "interval": "6", "after_done": "True"},
        "Read https://example.org/a?b=1 at 10:30": {"start": "None"},
    },
    "notes.md": {
        "Investor deck": {"due": "2027-03-12", "project": "Launch"},
        "Outline": {"done": "2027-03-08", "parent": "Investor deck"},
        "Slides for Zoë's café": {"min_minutes": "120"},
        "Partners": {"tags": "('Press',)"},
        "Email the editor": {"due": "2027-03-18", "priority": "high", "parent": "Partners"},
        "Check mentions": {"kind": "habit", "date": "2027-03-09", "period": "week"},
        "Dentist": {"kind": "todo", "date": "2027-03-09", "start": "15:00:00"},
    },
}
HEADER = "TYPE,CONTENT,PRIORITY,DATE\n"


@pytest.fixture
def load(ctx, tmp_path):
    def run(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return import_source(ctx, str(tmp_path / name))

    return run


def by_title(ctx):
    return {item.title: item for item in ctx.state.items.values()}


@pytest.mark.parametrize(("encoding", "ending"), [("utf-16", "\r\n"), ("utf-8-sig", "\r")])
@pytest.mark.parametrize("name", EXPECTED)
def test_each_format_however_it_is_saved(ctx, load, name, encoding, ending):
    source = load(name, (SAMPLES / name).read_text("utf-8").replace("\n", ending).encode(encoding)).source
    state, found = ctx.state, {}
    for item in state.items.values():
        project, parent = state.project_of(item), state.items.get(item.parent)
        fields = vars(item) | {"project": project and project.name, "parent": parent and parent.title}
        found[item.title] = {field: str(fields[field]) for field in EXPECTED[name].get(item.title, ())}
    assert (found, len(state.items), source.warnings) == (EXPECTED[name], len(found), ())


@pytest.mark.parametrize("name", EXPECTED)
def test_importing_again_or_a_copy_makes_no_duplicates_and_one_undo_takes_all_back(ctx, load, name):
    text = (SAMPLES / name).read_text("utf-8")
    load(name, text)
    before = sorted(map(describe_item, ctx.state.items.values()))
    assert not load(name, text + "\n").changed
    load(f"other-{name}", text + "\n")
    assert (sorted(map(describe_item, ctx.state.items.values())), len(ctx.state.sources)) == (before, 1)
    undo(ctx)
    assert (ctx.state.items, ctx.state.projects) == ({}, {})


def test_a_later_download_updates_the_list_and_keeps_what_the_user_did(ctx, load, tmp_path):
    load("Trip [7aB].csv", HEADER + "task,Pack,4,\ntask,Book,4,\ntask,Insure,4,\ntask,Print,4,")
    todos, [project] = by_title(ctx), ctx.state.projects.values()
    edits = [Put(replace(todos["Pack"], min_minutes=45)), Remove(todos["Print"]), Put(replace(project, name="Rome"))]
    change(ctx, "Edit", lambda *_: edits)
    load("Trip [7aB] (1).csv", (HEADER + "task,Pack,1,\ntask,Book,4,\ntask,Print,4,\ntask,Tip,4,").replace(",", ";"))
    todos = by_title(ctx)
    assert (sorted(todos), todos["Pack"].min_minutes, todos["Pack"].priority) == (["Book", "Pack", "Tip"], 45, "high")
    assert ({todo.project for todo in todos.values()}, len(ctx.state.sources)) == ({project.id}, 1)
    (tmp_path / "Trip [7aB] (1).csv").unlink()
    assert (refresh_sources(ctx).errors, len(ctx.state.items)) == ((), 3)


def test_a_weekday_keeps_its_date_while_its_line_is_the_same(cli, ctx, load, tmp_path):
    load("week.md", "- [ ] Report by Friday\n- [ ] Slides by Friday")
    (tmp_path / "week.md").write_text("- [ ] Invoice by Friday\n- [ ] Report by Friday\n- [x] Slides by Friday")
    cli("sources", "refresh", now="2027-03-14T08:00")
    dues = {title: (todo.due.day, bool(todo.done)) for title, todo in by_title(ctx).items()}
    assert dues == {"Report": (12, False), "Slides": (12, True), "Invoice": (19, False)}


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", HEADER + "task,Pack,4,03/04/2027", "03/04/2027"),
        ("a.csv", HEADER + "task,Pack,4,elke maandag", "elke maandag"),
        ("a.csv", HEADER + "task,Pack,high,", "PRIORITY high"),
        ("todo.txt", "Pack due:2027-02-30", "due:2027-02-30"),
        ("a.json", '{"uuid": "1", "description": "Pack", "recur": "4h"},', "4h"),
    ],
)
def test_what_cannot_be_read_is_named_and_kept_in_the_notes(ctx, load, name, text, words):
    [warning] = load(name, text).source.warnings
    todo = by_title(ctx)["Pack"]
    assert (words in warning, todo.notes, todo.date, todo.due) == (True, words, None, None)


def test_what_a_terminal_adds_to_an_export_is_passed_over(ctx, load):
    load("a.json", 'TASKRC override: rc\n[\n{"uuid": "1", "description": "\x1b[1mPack"}\n]\nConfiguration override')
    assert list(by_title(ctx)) == ["Pack"]


def test_another_date_shows_which_number_is_the_day(ctx, load):
    load("a.csv", HEADER + "task,Pack,4,03/04/2027\ntask,Book,4,03/25/2027")
    assert by_title(ctx)["Pack"].date == dt.date(2027, 3, 4)


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("letter.txt", "Dear Sam,\nthank you.", "Todoist CSV.*Taskwarrior.*todo.txt.*Markdown"),
        ("people.csv", "name,email\nAda,ada@example.org", "Todoist CSV"),
        ("todo.txt", b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 4, "Todoist CSV"),
        ("data.json", '[{"description": "Pack", "uuid": "1"', "cut off"),
        ("data.json", '[{"description": "Pack", "uuid": "1", "due": "soon"}]', '"due" of task 1'),
        ("a.csv", HEADER + 'task,"Pack,4,\ntask,Book,4,', "Row 2 opens a quotation mark"),
    ],
)
def test_other_files_are_refused_with_the_reason(ctx, load, name, content, words):
    with pytest.raises(SourceError, match=words):
        load(name, content)
    assert not ctx.state.sources
