import sys

import pytest


@pytest.fixture(autouse=True)
def commands(monkeypatch):
    run = []
    monkeypatch.setattr("storage.system.commands.run_command", lambda words, variables: run.append(words))
    return run


def test_replan_runs_when_due_or_when_told(cli, home):
    cli("add", "lunch every day")
    assert cli("replan", "--if-due", "--json", now="2027-03-08T05:59").json == {"ran": False}
    assert [cli("replan", "--if-due", "--json").json["ran"] for _ in range(2)] == [True, False]
    assert len(list(home.calendar.iterdir())) == 14
    assert cli("replan", "--if-due", "--or-refresh", "--json", now="2027-03-08T09:00").json["ran"] is False
    assert cli("replan", "--json", now="2027-03-08T10:00").json["ran"] is True
    assert [run["at"] for run in cli("history", "--json").json] == ["2027-03-08T10:00+01:00", "2027-03-08T07:00+01:00"]
    assert 'Mon 8 Mar 07:00  daily: 1 block today, starting with "lunch"' in cli("history").out


def test_autostart_is_switched_together_or_singly(cli, commands):
    assert cli("autostart", "--json").json == {"login": False, "timer": False}
    assert cli("autostart", "on", "--json").json == {"login": True, "timer": True}
    assert cli("autostart", "off", "login", "--json").json == {"login": False, "timer": True}
    assert "The system timer is off." in cli("autostart", "off").out
    assert commands[0][0] == {"darwin": "launchctl", "win32": "schtasks"}.get(sys.platform, "systemctl")


def test_target_shows_the_file_to_subscribe_to(cli, ctx):
    assert cli("target", "--json").json == {"caldav": None, "feeds": [str(ctx.outlets.feed_path)]}
