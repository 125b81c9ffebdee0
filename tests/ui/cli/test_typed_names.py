"""File names, names of hours and lists, as people type them."""


def test_a_file_name_may_begin_with_a_tilde(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli("add", "dentist tomorrow 10:00-11:00")
    assert cli("export", "~my-plan.ics", "--json").json["entries"] == 1
    assert cli("import", "~my-plan.ics").code == 0
    assert cli("data", "export", "~my-data.json").code == cli("data", "restore", "~my-data.json").code == 0
    assert "Cannot read" in cli("solve", "~no-such-file").err


def test_hours_are_named_whatever_the_capitals(cli):
    hours = cli("settings", "hours", "Work", "MO 9-10", "--json").json["hours"]
    assert (sorted(hours), len(hours["work"])) == (["awake", "personal", "work"], 1)
    assert "need a name" in cli("settings", "hours", " ", "MO 9-10").err


def test_a_stray_comma_adds_nothing_to_a_list(cli):
    cli("add", "write report")
    assert cli("items", "edit", "report", "after=lunch, ", "--json").json["after"] == ["lunch"]
