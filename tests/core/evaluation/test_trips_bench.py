import json

import pytest

from core.assistant.bench import bench_trips
from core.domain.errors import InvalidInput
from core.domain.trip import TRIP_ENGINES
from core.evaluation.trips_synthetic import synthetic_queries
from tests.support.model_server import FAILURES, ModelServer, error

OPTIONS = json.dumps(
    {
        "Accommodations in Bend": [{"NAME": "Inn", "price": 50, "house_rules": "No pets"}],
        "Taxi from Ames to Bend": "duration: 1 hour, cost: 10",
        "Taxi from Bend to Ames": "duration: 1 hour, cost: 10",
    }
)
QUERY = {"query": "Ames to Bend, March 16 to 18, 2027, $500", "org": "Ames", "dest": "Bend", "idx": 1, "budget": 500}
QUERY |= {"date": ["2027-03-16", "2027-03-18"], "people_number": 1, "visiting_city_number": 1}


def test_the_synthetic_queries_are_seeded_and_all_pass(cli):
    assert synthetic_queries(3) == synthetic_queries(6)[:3]
    [row] = cli("bench", "trips", "--limit", 12, "--json").json
    assert (row["engine"], row["queries"], row["final"]) == ("backtrack", 12, 100)


def test_a_plan_is_judged_by_the_labels_not_by_the_reading(ctx):
    unsaid = QUERY | {"local_constraint": {"house rule": "pets"}}
    [row] = bench_trips(ctx, None, None, "\n".join(map(json.dumps, [QUERY, unsaid])), OPTIONS).rows
    assert [row[rate] for rate in ("commonsense_macro", "hard_micro", "hard_macro", "final")] == [100, 66.7, 50, 50]


def test_with_a_model_every_engine_has_a_row_and_no_plan_fails_everything(ctx, monkeypatch):
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say(FAILURES["chatter"])
        rows, _ = bench_trips(ctx, None, 1)
    assert [row["engine"] for row in rows] == list(TRIP_ENGINES)
    assert [(row["commonsense_micro"], row["final"]) for row in rows[2:]] == [(0, 0)] * 4
    assert rows[1]["overruled"] == 100


def test_a_prompt_beyond_the_context_is_a_counted_failure_and_progress_shows(cli, monkeypatch):
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say(error(400, "request (9000 tokens) exceeds the available context size (8192 tokens)"))
        result = cli("bench", "trips", "--engine", "direct", "--limit", 2, "--json")
    assert (result.code, result.json[0]["failures"], result.json[0]["final"], len(server.requests)) == (0, 2, 0, 2)
    assert "direct: query 2 of 2" in result.err
    assert "failed for 2 of 2 queries. The model's server (HTTP 400) says that the prompt is too long" in result.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("cot", 1), "needs a language model"),
        ((None, 0), "limit"),
        ((None, 1, "{}", None), "both files"),
        ((None, 1, "{}", OPTIONS), "Query 1 cannot be used"),
    ],
)
def test_bad_input(ctx, arguments, message):
    with pytest.raises(InvalidInput, match=message):
        bench_trips(ctx, *arguments)
