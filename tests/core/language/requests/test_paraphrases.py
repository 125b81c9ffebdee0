from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from core.domain.errors import InvalidInput
from tests.support.requests import heard
from tests.support.sentences import cases

CASES = dict(cases(Path(__file__).with_name("paraphrases.txt")))
WORDS = sorted({word for text in CASES for word in text.split()} | {"0", "99999", "25:00", '"'})


def test_every_model_labelled_paraphrase():
    assert {text: heard(text) for text in CASES} == CASES


@settings(max_examples=40)
@given(st.lists(st.sampled_from(WORDS), max_size=8))
def test_any_words_give_requests_nothing_or_a_clear_error(words):
    try:
        assert heard(" ".join(words))
    except InvalidInput as error:
        assert str(error).endswith(".")
