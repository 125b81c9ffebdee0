"""What any release stored must open whole. The fixtures are never regenerated: add one for each released format."""

import json
import shutil
from pathlib import Path

import pytest

FIXTURES = Path(__file__).parents[2] / "fixtures"
FORMATS = sorted(path.name for path in FIXTURES.glob("format-*"))


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def holds(now, then):
    """Later versions may add fields, and must keep every old one."""
    if isinstance(then, dict):
        return all(key in now and holds(now[key], value) for key, value in then.items() if key != "dayloom")
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


def assert_whole(cli, fixture, tmp_path):
    assert cli("data", "export", tmp_path / "now.json").code == 0
    assert holds(read(tmp_path / "now.json"), read(fixture / "export.json"))
    agenda = cli("agenda", "--from", "2027-03-08", "--to", "2027-03-15", "--json").json
    assert holds(agenda, read(fixture / "agenda.json"))


@pytest.mark.parametrize("name", FORMATS)
def test_a_home_opens_whole_and_keeps_working(cli, home, tmp_path, name):
    shutil.copytree(FIXTURES / name / "home", home.root)
    assert_whole(cli, FIXTURES / name, tmp_path)
    plan = cli("plan", "--json")
    assert (plan.json["changes"], plan.err) == ([], "")
    assert cli("history", "--json").json
    while cli("undo", "--json").json["undone"]:
        pass
    assert (cli("items", "--json").json, list(home.calendar.iterdir())) == ([], [])


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("part", ["export.json", "home/dayloom.db"])
def test_an_export_and_a_backup_restore_whole(cli, tmp_path, name, part):
    copy = shutil.copy(FIXTURES / name / part, tmp_path)
    assert cli("data", "restore", copy).code == 0
    assert_whole(cli, FIXTURES / name, tmp_path)


@pytest.mark.parametrize("part", ["home", "export.json", "home/dayloom.db"])
def test_names_become_links_and_a_trip_keeps_its_parts(cli, ctx, home, tmp_path, part):
    fixture = FIXTURES / "format-1-trip"
    if part == "home":
        shutil.copytree(fixture / part, home.root)
    else:
        cli("data", "restore", shutil.copy(fixture / part, tmp_path))
    items = {item.title: item for item in ctx.state.items.values()}
    assert items["proofread"].links == (("report", items["draft the report"].id),)
    assert items["file notes"].links == ()
    assert cli("items", "delete", "Trip to Prague").code == 0
    assert ({item.kind for item in ctx.state.items.values()}, ctx.state.rules) == ({"todo"}, {})


def test_a_trip_that_redo_brings_back_from_the_first_formats_history_has_its_parts(cli, ctx, home):
    shutil.copytree(FIXTURES / "format-1-trip" / "home", home.root)
    parts = ctx.state.parts_of("trip-2027-03-19")
    while cli("undo", "--json").json["undone"] != "Trip to Prague":
        pass
    cli("redo")
    assert parts and sorted(map(str, ctx.state.parts_of("trip-2027-03-19"))) == sorted(map(str, parts))
