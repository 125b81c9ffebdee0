import subprocess
import sys

from core.domain.resources import RESOURCES
from tests.support.model_server import ModelServer

WORDS = "From Berlin to Prague, 12 to 14 March, €400"


def test_json_has_the_plan_and_the_assumption_goes_to_standard_error(cli):
    result = cli("trip", WORDS, "--options", "sample", "--json")
    assert [day["current_city"] for day in result.json["plan"]] == [
        "from Berlin to Prague",
        "Prague",
        "from Prague to Berlin",
    ]
    assert result.json["total"] == sum(entry["cost"] for entry in result.json["itinerary"]) <= 400
    assert "assume one traveller" in result.err


def test_only_write_changes_the_calendar(cli, tmp_path):
    path = tmp_path / "options.csv"
    path.write_bytes(
        "My trip\r\nKind;Name;Price\r\nTrain;Day train;19,90 €\r\nHotel;Café Inn;60 €\r\n".encode("utf-8-sig")
    )
    shown = cli("trip", WORDS, "--options", path, "--explain").out
    assert "Total: €159.80 of €400, €240.20 left" in shown
    assert "Budget: I allot" in shown
    listing = ("agenda", "--from", "2027-03-12", "--to", "2027-03-15", "--json")
    assert cli(*listing).json == []
    assert cli("trip", WORDS, "--options", path, "--write").code == 0
    assert "Stay at Café Inn" in [event["title"] for event in cli(*listing).json]


def test_what_is_missing_and_what_would_help_exit_with_1(cli):
    vague = cli("trip", "A trip to Prague", "--options", "sample")
    assert (vague.code, vague.out) == (1, "")
    assert "missing the origin (where you start from) and the dates" in vague.err
    poor = cli("trip", WORDS.replace("400", "61"), "--options", "sample")
    assert (poor.code, "spend €38 more" in poor.err) == (1, True)


def test_a_models_faulty_plan_is_shown_but_never_written(cli, ctx, monkeypatch):
    fields = ("current_city", "transportation", "breakfast", "attraction", "lunch", "dinner", "accommodation")
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say({"plan": [dict.fromkeys(fields, "Atlantis")]})
        shown = cli("trip", WORDS, "--options", "sample", "--engine", "direct")
        assert (shown.code, "Atlantis" in shown.out, "not among the options" in shown.err) == (0, True, True)
        assert cli("trip", WORDS, "--options", "sample", "--engine", "direct", "--write").code == 1
    assert not ctx.store.load().items


def test_the_default_engine_loads_no_model_library():
    code = "import sys, core.assistant.trips.plan; print({'openai', 'pydantic'} & set(sys.modules))"
    printed = subprocess.run([sys.executable, "-c", code], cwd=RESOURCES.parent, capture_output=True, text=True)
    assert printed.stdout.strip() == "set()"
