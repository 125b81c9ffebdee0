import pytest

from tests.support.sentences import FOLDER, cases, expected, understood


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.txt")), ids=lambda path: path.stem)
def test_every_sentence_gives_its_facts_and_no_others(path):
    assert {text: understood(text) for text, _ in cases(path)} == {text: expected(label) for text, label in cases(path)}
