"""What any earlier version stored must open whole. The fixtures are never regenerated: add one for each new format."""

import json
import shutil
from pathlib import Path

import pytest

from storage.database import archive

FIXTURES = Path(__file__).parents[2] / "fixtures"
FORMATS = [f"format-{number}" for number in range(1, archive.VERSION + 1)]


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
