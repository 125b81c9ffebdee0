import json

import pytest

STAND_UP = {"id": "a", "title": "Stand-up", "kind": "event", "start": "2027-03-08T09:30", "end": "2027-03-08T09:45"}
LUNCH = {"id": "b", "title": "Déjeuner", "kind": "habit", "windows": [["2027-03-08T12:00", "2027-03-08T14:00"]]}
DAY = {"id": "monday", "zone": "Europe/Berlin", "from": "2027-03-08T06:00", "to": "2027-03-08T23:00"}


def line(*items, **fields):
    return json.dumps(DAY | {"items": items or [STAND_UP, LUNCH]} | fields, ensure_ascii=False)


def plans(result):
    assert result.code == 0, result.err
    return [json.loads(text) for text in result.out.splitlines()]


def test_one_plan_a_line_and_nothing_stored(cli, home):
    too_long = LUNCH | {"min_minutes": 180}
    first, second = plans(cli("solve", "-", stdin=f"{line()}\n{line(too_long, id='full')}\n"))
    assert first["blocks"][0] == {"item": "a", "start": "2027-03-08T09:30+01:00", "end": "2027-03-08T09:45+01:00"}
    assert (first["id"], first["unplaced"], first["optimal"]) == ("monday", [], True)
    assert first["ms"] > 0
    assert (second["id"], second["unplaced"][0]["item"]) == ("full", "b")
    assert not home.root.exists()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_however_the_file_was_saved(cli, tmp_path, encoding):
    path = tmp_path / "problems.jsonl"
    path.write_bytes(f"\r\n{line()}\r\n  \r\n{line()}".encode(encoding))
    [clean] = plans(cli("solve", "-", stdin=line()))
    assert [plan["blocks"] for plan in plans(cli("solve", path))] == [clean["blocks"]] * 2


def test_nulls_whole_floats_and_fields_that_do_not_apply_are_accepted(cli):
    event = STAND_UP | {"min_minutes": "any", "place": None}
    task = LUNCH | {"min_minutes": 30.0, "max_minutes": 30, "start": "noon", "rank": 1, "priority": "top"}
    [plan] = plans(cli("solve", "-", stdin=line(event, task, travel_minutes={"a": None, "b": {"a": None}}, id=None)))
    assert [block["item"] for block in plan["blocks"]] == ["a", "b"]


def test_a_plans_blocks_serve_as_previous(cli):
    [first] = plans(cli("solve", "-", "--engine", "symplan", stdin=line()))
    [second] = plans(cli("solve", "-", stdin=line(previous=first["blocks"])))
    assert second["blocks"] == first["blocks"]


def test_the_further_rules_are_read(cli):
    focus = {"title": "Write", "kind": "todo", "min_minutes": 60, "focus": True, "after": None}
    caps = [{"from": DAY["from"], "to": DAY["to"], "minutes": 90}]
    [plan] = plans(
        cli("solve", "-", stdin=line(focus | {"id": "x", "rank": 5}, focus | {"id": "y", "rank": 9}, caps=caps))
    )
    assert [block["item"] for block in plan["blocks"]] == ["y"]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        ("{oops", "not valid JSON"),
        ("[1]", "must be a JSON object"),
        ("{}", '"zone" is missing'),
        (line(zone="Mars/Olympus"), "not a known time zone"),
        (line(to="2027-03-07T00:00"), 'must be after "from"'),
        (line(to="2037-03-08T00:00"), "the limit is"),
        (line(items=None), '"items" is missing'),
        (line(gap_minutes=-5), "gap_minutes"),
        (line(travel_minutes={"home": {"office": "far"}}), "a whole number"),
        (line(STAND_UP | {"end": "2027-03-08T09:00"}), 'item "a", "end"'),
        (line(STAND_UP | {"start": "soon"}), "a time like"),
        (line(LUNCH, {"title": "No id"}), 'In entry 2 of "items", "id" is missing'),
        (line(LUNCH | {"chunk_minutes": 0}), 'In item "b", "chunk_minutes" must be at least 1, not 0'),
        (line(previous=[{"item": "b", "start": DAY["from"]}]), '"end" of entry 1 of "previous" is missing'),
        (line(LUNCH, LUNCH), "used twice"),
        (line(LUNCH | {"after": ["z"]}), 'names "z"'),
        (line(LUNCH | {"after": "a"}), "must be a list"),
        (line(LUNCH | {"min_minutes": True}), "a whole number"),
        (line(LUNCH | {"min_minutes": 60, "max_minutes": 30}), "more than max_minutes"),
        (line(LUNCH | {"priority": "urgent"}), "\"priority\" must be 'low', 'normal' or 'high'"),
        (line(LUNCH | {"windows": [["2027-03-08T14:00", "2027-03-08T12:00"]]}), "before its start"),
        (line({"id": "A", "after": ["B"]}, {"id": "B", "needs": ["A"]}), '"A" after "B" after "A"'),
    ],
)
def test_a_bad_line_is_named_before_any_output(cli, bad, words):
    result = cli("solve", "-", stdin=f"{line()}\n\n{bad}\n")
    assert (result.code, result.out, result.err.count("\n")) == (1, "", 1)
    assert "Line 3: " in result.err
    assert words in result.err
