"""The real openai client against a scripted server."""

import json
import threading

import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from pydantic import BaseModel

from core.domain.errors import Cancelled, ModelError
from core.domain.settings import ModelSettings
from core.domain.watch import Watch
from core.ports import Message
from storage.llm.client import OpenAIModel
from storage.llm.replies import read_completion, read_structured
from tests.support.model_server import FAILURES, HANG, ModelServer, Reply, completion, error

HELLO = [Message("system", "Be brief."), Message("user", "Hello")]


class Count(BaseModel):
    n: int


@pytest.fixture
def server():
    with ModelServer() as running:
        yield running


def test_asks_for_structured_output_with_the_key(server):
    server.say({"n": 3})
    model = server.model(key="secret")
    assert model.structured(HELLO, Count, 50) == Count(n=3)
    (request,) = server.requests
    assert request["response_format"]["json_schema"]["schema"]["required"] == ["n"]
    assert (request["max_tokens"], request["temperature"], server.keys, model.calls) == (50, 0, ["secret"], 1)


@pytest.mark.parametrize(
    ("failure", "cause"),
    [
        ("401", "key"),
        ("429", "rate limit"),
        ("500", "HTTP 500"),
        ("refusal", "refused"),
        ("cut off", "cut off"),
        ("html", "other than a chat reply"),
        ("chatter", "not in the form"),
    ],
)
def test_each_failure_names_its_cause(server, failure, cause):
    server.say(FAILURES[failure])
    with pytest.raises(ModelError, match=cause):
        server.model().structured(HELLO, Count, 50)
    assert len(server.requests) <= 2


def test_tries_once_more_after_a_rate_limit(server):
    server.say(error(429), "Hi")
    assert server.model().text(HELLO, 50) == "Hi"


def test_gives_up_at_the_timeout(server):
    server.say(HANG)
    with pytest.raises(ModelError, match="within 1 s"):
        server.model(timeout_seconds=1).text(HELLO, 50)


def test_can_be_cancelled_while_it_waits(server):
    watch = Watch()
    server.say(lambda request: threading.Thread(target=watch.cancel).start() or HANG)
    with pytest.raises(Cancelled):
        server.model(watch=watch, timeout_seconds=600).text(HELLO, 50)


def test_a_server_that_is_gone_is_named():
    with ModelServer() as server:
        model = server.model()
    with pytest.raises(ModelError, match=r"Cannot reach the model at 127\.0\.0\.1"):
        model.text(HELLO, 50)


@pytest.mark.parametrize("url", ["no address", "http://[", "http://"])
def test_a_malformed_address_is_a_model_error(url):
    with pytest.raises(ModelError, match="Cannot reach"):
        OpenAIModel(ModelSettings(url=url, name="x"), None, Watch()).text(HELLO, 50)


def test_the_key_never_appears_in_a_message(server):
    server.say(error(400, "Bad key sk-123"))
    with pytest.raises(ModelError) as raised:
        server.model(key="sk-123").text(HELLO, 50)
    assert "Bad key" in str(raised.value)
    assert "sk-123" not in str(raised.value)


def test_learns_which_parameters_a_reasoning_model_rejects(server):
    def strict(request):
        rejected = [name for name in ("max_tokens", "temperature", "stop") if name in request]
        return error(400, f"Unsupported parameter: '{rejected[0]}'") if rejected else "Done. END more"

    server.say(strict)
    model = server.model()
    assert model.text(HELLO, 50, stop=[" END"]) == "Done."
    assert server.requests[-1]["max_completion_tokens"] > 50
    asked = len(server.requests)
    model.text(HELLO, 50)
    assert len(server.requests) == asked + 1


def test_allows_more_tokens_to_a_model_that_spent_them_thinking(server):
    server.say(completion("<think>Hmm", finish_reason="length"), '<think>{"n": 0}</think>{"n": 1}')
    assert server.model().structured(HELLO, Count, 50) == Count(n=1)
    assert server.requests[1]["max_tokens"] > 50


@pytest.mark.parametrize("supported", ["json_object", None])
def test_falls_back_where_structured_output_is_lacking(server, supported):
    def plain(request):
        form = request.get("response_format", {}).get("type")
        return 'Sure {:}\n```json\n{"n": 3}\n```' if form == supported else error(400, "Invalid request")

    server.say(plain)
    assert server.model().structured(HELLO, Count, 50) == Count(n=3)
    assert '"required": ["n"]' in server.requests[-1]["messages"][0]["content"]


def test_an_error_page_is_not_quoted(server):
    server.say(Reply("<html>Bad gateway</html>", 502, "text/html"))
    with pytest.raises(ModelError, match=r"HTTP 502\) failed\. "):
        server.model().text(HELLO, 50)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.text(max_size=5),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["choices", "message", "content", "type", "text", "n"]), inner, max_size=3)
    ),
)


@given(JSON | JSON.map(lambda content: {"choices": [{"message": {"content": content}}]}))
@example({"choices": "abc"})
@example({"choices": [{"message": {"content": '{"n":' * 5000}}]})
@example({"choices": [{"message": {"content": '{"n": 1' + "0" * 5000 + "}"}}]})
@example({"choices": [{"message": {"content": '\ud800{"n": "\\ud800"}'}}]})
def test_any_body_is_an_answer_or_a_model_error(body):
    try:
        answer = read_structured(read_completion(json.dumps(body).encode()), Count)
    except ModelError:
        return
    assert isinstance(answer.n, int)
