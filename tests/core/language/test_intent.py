"""The learned second opinion, and that the shipped model comes from the shipped sentences."""

import json
import runpy

import pytest

from core.domain.resources import RESOURCES
from core.language.intent import MODEL, classify


def test_the_model_was_trained_on_todays_sentences():
    trainer = runpy.run_path(str(RESOURCES.parent / "packaging" / "train_intent.py"))
    head = json.loads(MODEL.read_bytes().partition(b"\n")[0])
    assert head["digest"] == trainer["digest"](), "Run `make model`."
    assert MODEL.stat().st_size < 500_000


@pytest.mark.parametrize(
    ("text", "route"),
    [
        ("Cancel gym membership", "add"),
        ("remind me to oil the hinges", "add"),
        ("Delete my next meeting", "change"),
        ("Show me all my reminders", "question"),
        ("It seems cold.", "none"),
        ("明日の会議を削除して", "change"),
        ("내일 일정 알려줘", "question"),
    ],
)
def test_routes(text, route):
    assert classify(text).route == route


@pytest.mark.parametrize("text", ["", "?", "\ud800", "🙂", "a" * 100_000], ids=range(5))
def test_any_text_has_chances_that_sum_to_one(text):
    assert classify(text).chance("add", "change", "question", "none") == pytest.approx(1)
