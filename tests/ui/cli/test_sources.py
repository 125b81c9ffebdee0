import subprocess
import sys
from pathlib import Path

import pytest

import main
from tests.support.feed import FeedServer
from tests.support.ics import vcalendar, vevent, vtodo

DAY = ["agenda", "--from", "2027-03-08", "--to", "2027-03-09", "--json"]


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "my work.ics"
    path.write_bytes(vcalendar(vevent(), vevent("", "Broken", "two"), vtodo(), header="X-WR-CALNAME:Work").encode())
    return path


def test_import_reports_counts_and_warnings(cli, path):
    result = cli("import", path, "--json")
    assert result.json == {
        "events": 1,
        "todos": 1,
        "name": "Work",
        "warnings": ['"Broken" was left out: it has no start.'],
    }
    assert "Broken" in result.err
    assert cli("import", path.as_uri()).out == "Work is unchanged: 1 event and 1 ToDo.\n"


def test_a_refusal_keeps_the_earlier_events(cli, path):
    cli("import", path)
    path.write_text("<html>")
    for words in (["import", path], ["sources", "refresh"]):
        result = cli(*words)
        assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert "error: It is a web page" in cli("sources").out
    assert len(cli(*DAY).json) == 1


def test_set_and_remove(cli, path):
    cli("import", path)
    cli("sources", "set", "work", "--name", "Job", "--colour", "AA00FF", "--blocks-time", "no")
    [source] = cli("sources", "--json").json
    assert (source["name"], source["colour"], source["last_success"]) == ("Job", "#aa00ff", "2027-03-08T07:00:00+01:00")
    assert [event["busy"] for event in cli(*DAY).json] == [False]
    assert "not a colour" in cli("sources", "set", "Job", "--colour", "red").err
    assert "Choose one of: Job" in cli("sources", "remove", "Work").err
    cli("sources", "remove", "Job")
    assert cli(*DAY).json == []


def test_a_feeds_address_is_never_shown(cli):
    with FeedServer() as server:
        server.replies["/private-token"] = (
            200,
            {},
            vcalendar(vevent(), header=f"X-WR-CALNAME:{server.url}/private-token"),
        )
        results = [cli("import", f"{server.url}/private-token"), cli("sources"), cli("sources", "--json")]
    assert [result.code for result in results] == [0, 0, 0]
    assert "private-token" not in repr(results)


def test_importing_a_file_loads_no_heavy_library(path, home):
    script = "import main, sys; assert not main.main(sys.argv[1:]); print(*sys.modules)"
    command = [sys.executable, "-c", script, "--home", str(home.root), "import", str(path)]
    loaded = subprocess.run(command, cwd=Path(main.__file__).parent, capture_output=True, text=True, check=True).stdout
    assert not {"icalendar", "caldav", "keyring"} & set(loaded.split())
