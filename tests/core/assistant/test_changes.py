import ast
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import main
from core.assistant import api, changes
from core.assistant.items.by_name import edit_named
from core.assistant.plan.workbench import Workbench
from core.assistant.settings.general import change_settings, set_travel, update_settings
from core.domain.errors import StaleState
from core.domain.state import Put
from tests.support.doubles import SetClock
from tests.support.other_app import unmarked
from tests.support.plans import FRI, applied, store

ROOT = Path(main.__file__).parent


@pytest.fixture
def other(home):
    """A second process on the same home."""
    with closing(main.build_context(home, SetClock())) as context:
        yield context


def written(home):
    paths = [*home.calendar.iterdir(), home.root / "dayloom.ics"]
    return b"".join(unmarked(path.read_bytes()) for path in paths).decode().replace("\r\n", "\n")


def test_an_edit_that_is_overtaken_is_built_again(ctx, other):
    report, overtaking = store(ctx, "Report"), [["place=annex"], ["notes=blue"]]

    def build(_, state):
        if overtaking:
            edit_named(other, "report", overtaking.pop())
        return [Put(replace(state.items[report.id], priority="high"))]

    changes.change(ctx, "Edit", build)
    assert other.state.items[report.id] == replace(report, priority="high", place="annex", notes="blue")


def test_settings_changed_at_once_are_all_kept(ctx, other):
    def update(settings):
        set_travel(other, "home", "office", 20)
        return replace(settings, gap_minutes=5)

    update_settings(ctx, "Gap", update)
    assert (other.state.settings.gap_minutes, other.state.settings.travel_minutes) == (5, {"home": {"office": 20}})


def test_a_change_that_never_gets_its_turn_says_so_and_stores_nothing(ctx, other):
    report = store(ctx, "Report")

    def build(_, state):
        change_settings(other, {"gap_minutes": state.settings.gap_minutes + 1})
        return [Put(replace(report, priority="high"))]

    with pytest.raises(StaleState, match="nothing was stored"):
        changes.change(ctx, "Edit", build)
    assert ctx.state.items[report.id] == report


@pytest.mark.parametrize("meanwhile", [["edit", "report", "notes=blue"], ["delete", "report"]])
def test_a_preview_does_not_undo_what_was_stored_while_it_was_open(ctx, cli, meanwhile):
    report, bench = store(ctx, "Report", 60), Workbench()
    applied(ctx)
    assert bench.suggest(ctx, "Move", lambda *_: [Put(replace(report, date=FRI))]).preview
    assert cli("items", *meanwhile).code == 0
    while bench.accept(ctx).preview:
        pass
    assert list(ctx.state.items.values()) == [replace(report, date=FRI, notes="blue")][: "edit" in meanwhile]


@pytest.mark.parametrize(
    ("words", "title"),
    [
        (["items", "delete", "dentist"], "dentist"),
        (["items", "delete", "lunch"], "lunch"),
        (["items", "done", "report"], "report"),
        (["items", "edit", "report", "title=summary"], "report"),
        (["ask", "delete the dentist"], "dentist"),
        (["say", "delete the report"], "report"),
    ],
)
def test_a_change_reaches_the_calendar_at_once_and_undo_takes_it_back(cli, home, words, title):
    cli("add", "-", stdin="lunch every day\nreport 2h by friday\ndentist tomorrow 3pm")
    cli("plan", "--days", 5, "--write")
    before = written(home)
    assert cli(*words).code == 0
    assert title in before and title not in written(home)
    cli("undo")
    assert sorted(written(home).splitlines()) == sorted(before.splitlines())


def test_a_deleted_habit_keeps_its_past_blocks(cli):
    cli("add", "lunch every day")
    cli("plan", "--days", 3, "--write")
    cli("items", "delete", "lunch", now="2027-03-09T07:00")
    agenda = cli("agenda", "--from", "2027-03-08", "--to", "2027-03-15", "--json").json
    assert [entry["start"][:10] for entry in agenda] == ["2027-03-08"]


def attributes_in(folder):
    for path in (ROOT / folder).rglob("*.py"):
        nodes = ast.walk(ast.parse(path.read_bytes()))
        yield from ((path.name, ast.unparse(node)) for node in nodes if isinstance(node, ast.Attribute))


def test_only_the_door_commits():
    assert {name for name, used in attributes_in("core") if used.endswith("store.commit")} == {"changes.py"}


def test_the_interface_reaches_no_port(ctx):
    ports = tuple(f"ctx.{name}" for name in vars(ctx) if name != "watch")
    assert [pair for pair in attributes_in("ui") if pair[1].endswith(ports)] == []


def test_the_api_offers_all_that_it_lists_and_nothing_else():
    assert all(getattr(api, name) is not None for name in api._modules())
    assert not hasattr(api, "commit")
