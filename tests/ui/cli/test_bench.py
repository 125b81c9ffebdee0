import pytest

from core.domain.settings import ENGINES
from tests.support.model_server import FAILURES, ModelServer


def test_without_a_model_the_solvers_run_and_it_says_so(cli):
    result = cli("bench", "days", "--limit", 10, "--json")
    hybrid, symplan = result.json
    assert (hybrid["engine"], hybrid["mean"], symplan["mean"], hybrid["model_calls"]) == ("hybrid", 100, 100, 0)
    assert hybrid["odd_mean"] < symplan["odd_mean"]
    assert "No model is set" in result.err


def test_prints_the_papers_columns(cli):
    header = cli("bench", "days", "--limit", 1).out.splitlines()[0].split()
    assert header[3:9] == ["CO", "NO", "DC", "OC", "SEC", "mean"]


def test_a_failing_model_counts_against_the_papers_engines(cli, monkeypatch):
    with ModelServer() as server:
        server.switch_on(monkeypatch)
        server.say(FAILURES["chatter"])
        rows = cli("bench", "days", "--limit", 2, "--json").json
    assert {row["engine"]: row["CO"] for row in rows} == dict(zip(ENGINES, [100, 100, 0, 0, 0], strict=True))
    assert [row["failures"] for row in rows[2:]] == [2, 2, 2]
    assert [row["model_calls"] for row in rows[2:]] == [2, 2, 2]


@pytest.mark.parametrize("words", [["--limit", 0], ["--limit", 10**9], ["--engine", "llmplan"]])
def test_refuses_what_it_cannot_run(cli, words):
    assert cli("bench", "days", *words).code == 1
