"""Projects, tags and subtasks on the command line."""

import pytest

OUTLINE = "# Launch\r\n- Deck #deep\r\n\t- [x] Outline 30m\r\n\t- Slides 2h\r\n"


def titles(cli, *words):
    return [item["title"] for item in cli("items", *words, "--json").json]


def test_a_project_from_start_to_end(cli):
    made = cli("projects", "add", "Launch", "area=work", "due=friday", "colour=teal", "--json").json
    assert (made["due"], made["colour"]) == ("2027-03-12", "#1a9aa6")
    heading, deck, outline, slides = cli("add", "-", "--json", stdin=OUTLINE).json
    assert heading["heading"] and (deck["project"], deck["tags"], outline["done"]) == ("Launch", ["deep"], "2027-03-08")
    assert (slides["parent"], slides["assumed"]["area"], slides["assumed"]["due"]) == ("Deck", "work", "2027-03-12")
    (figures,) = cli("projects", "--json").json
    assert (figures["done_minutes"], figures["left_minutes"], figures["finish"][:10]) == (30, 120, "2027-03-08")
    assert cli("projects", "edit", "launch", "name=Relaunch", "due=", "--json").json["due"] is None
    assert cli("projects", "delete", "relaunch", "--with-todos", "--json").json["todos_deleted"] == 3
    cli("undo")
    assert "Relaunch" in cli("projects").out


def test_filters_and_filing(cli):
    cli("add", "-", stdin=OUTLINE + "# Personal\nBins #quick")
    cli("add", "Script", "--parent", "deck")
    cli("add", "Blog", "--project", "launch")
    assert titles(cli, "--project", "launch") == ["Blog", "Deck", "Slides", "Script"]
    assert titles(cli, "list", "--parent", "deck") == ["Outline", "Slides", "Script"]
    assert "todo     Slides" in cli("items").out
    edited = cli("items", "edit", "bins", "parent=slides", "tags=a,#b", "--json").json
    assert (edited["project"], edited["tags"]) == ("Launch", ["a", "b"])
    assert cli("items", "edit", "script", "project=", "--json").json["parent"] is None
    assert titles(cli, "--tag", "#DEEP") == ["Deck", "Slides", "Bins"]
    assert cli("tags", "--json").json[-1] == {"name": "deep", "open": 3}
    cli("items", "reopen", "outline")
    assert "Outline" in titles(cli)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["projects", "add", "LAUNCH"], "already a project"),
        (["projects", "edit", "launch", "colour=sparkly"], "is not a colour"),
        (["projects", "edit", "launch", "name="], "needs a name"),
        (["items", "--project", "Mars"], 'No project is called "Mars"'),
        (["items", "edit", "deck", "parent=slides"], "part of itself"),
        (["items", "edit", "deck", "kind=habit"], "has subtasks"),
        (["items", "edit", "deck", "rank=nan"], "rank"),
        (["add", "# Hiring"], "A heading is no ToDo"),
    ],
)
def test_bad_input_names_its_cause_and_changes_nothing(cli, ctx, words, message):
    cli("add", "-", stdin=OUTLINE)
    before, result = ctx.state.revision, cli(*words)
    assert result.code == 1 and message in result.err and ctx.state.revision == before
