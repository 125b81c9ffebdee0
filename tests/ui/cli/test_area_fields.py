"""The area of an item, on the command line."""


def test_it_is_assumed_until_it_is_said(cli):
    assert cli("add", "Zephyr 2h", "--json").json["assumed"] == {"area": "work"}
    assert "(work, assumed)" in cli("items").out
    item = cli("items", "edit", "zephyr", "area=personal", "someday=true", "--json").json
    assert (item["area"], item["someday"], item["assumed"]) == ("personal", True, {})
    assert "Zephyr is personal" in cli("memory").out


def test_the_job_and_the_default_are_settings(cli):
    settings = cli("settings", "set", "job=shifts", "default_area=personal", "todos_a_day=3", "--json").json
    assert (settings["job"], settings["default_area"], settings["todos_a_day"]) == ("shifts", "personal", 3)
    assert cli("settings", "set", "job=sometimes").code == 1
