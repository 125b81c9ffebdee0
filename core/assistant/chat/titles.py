"""Which titles a spoken name means. People pad names, use another word for the same thing, and mistype."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from core.domain.item import Item
from core.domain.names import best_matches, respelled, words_of
from core.domain.source import Occurrence

Titled = TypeVar("Titled", bound=Item | Occurrence)

_GENERIC_TEXT = """block blocks session sessions task todo habit slot event appointment appt visit meeting call thing
    stuff job item entry reminder one time work class whole daily usual next upcoming scheduled planned
    plans with 일정 약속 予定"""
_SYNONYM_TEXT = """
    gym workout exercise training ジム 헬스 운동; run jog ランニング 달리기; walk 散歩 산책; yoga ヨガ 요가;
    groceries shopping 買い物 장보기; laundry washing 洗濯 빨래; bins trash rubbish garbage; hoover vacuum;
    emails email inbox メール 이메일; report レポート 보고서; slides deck; call phone ring; taxes tax;
    dentist dental 歯医者 치과; doctor doctors gp; meds medication medicine pills; meditate meditation;
    lunch 昼食 점심; dinner supper 夕食; read reading 読書 독서; film movie; holiday vacation; mum mom mother; dad
    father
"""
_GENERIC = frozenset(_GENERIC_TEXT.split())
_SYNONYMS = {word: row.split() for row in _SYNONYM_TEXT.split(";") for word in row.split()}
_LETTERS_A_SLIP = 5


def is_generic(name: str) -> bool:
    """Such as "the call", which needs a time to mean anything."""
    return _GENERIC.issuperset(words_of(name))


def called(name: str, things: Sequence[Titled]) -> list[Titled]:
    found = (best_matches(" ".join(words), things, lambda thing: thing.title) for words in _forms(name, things))
    return next(filter(None, found), [])


def _forms(name: str, things: Sequence[Titled]) -> Iterator[Sequence[str]]:
    """Its words; then without words such as "session"; then with a synonym; then with typos mended."""
    yield words_of(name)
    telling = [word for word in words_of(name) if word not in _GENERIC and word != "s"]
    yield telling
    vocabulary = {word for thing in things for word in words_of(thing.title)}
    yield [next((one for one in (word, *_SYNONYMS.get(word, ())) if one in vocabulary), word) for word in telling]
    yield [_mended(word, vocabulary) for word in telling]


def _mended(word: str, vocabulary: set[str]) -> str:
    return respelled(word, (known for known in vocabulary if known[0] == word[0]), len(word) // _LETTERS_A_SLIP) or word
