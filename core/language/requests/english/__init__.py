"""What English phrasings mean. resources/requests/english/phrasings/ calls these modules' functions by name."""

import inspect
from dataclasses import replace

from core.domain.resources import read_table
from core.domain.time import weekdays
from core.language.engine.parser import Table
from core.language.engine.wording import wording
from core.language.items.facts import LUNCHTIME, on_weekdays
from core.language.requests import pieces
from core.language.requests.english import ahead, changes, composed, composed_days, looking_back, naming
from core.language.requests.meanings import MEANINGS
from core.language.requests.pieces import Here, Timing
from core.language.requests.values import Days
from core.language.values import days

_MODULES = (pieces, naming, changes, ahead, looking_back, composed, composed_days)
ALL_MEANINGS = {
    **{name: one for module in _MODULES for name, one in inspect.getmembers(module, inspect.isfunction)},
    **MEANINGS,
    **{"end_day": pieces.end_day, "end_work": pieces.end_work, "buffer": pieces.buffer, "thing": pieces.thing},
    **{"words": Here.words, "item": Here.item, "one_day": Days.of, "Stretch": days.Stretch, "Timing": Timing},
    **{"TODAY": days.TODAY, "TWO_DAYS": days.Stretch(days.TODAY, days.TOMORROW), "LUNCHTIME": LUNCHTIME},
    **{"THIS_WEEK": days.week(0), "THIS_WEEKEND": days.weekend(0), "no_days": (), "Kept": naming.Kept},
    **{"facts": dict, "tuple": tuple, "weekdays": weekdays, "on_weekdays": on_weekdays},
    "changed": lambda what, **fields: replace(what, **fields),
    "either": lambda first, second: first or second,
    "pair": lambda first=None, second=None: (first, second),
    "row": lambda first, more: (first, *(more or ())),
    "times": lambda count, unit: round(count * unit),
}


def _inflected(verbs: str) -> str:
    """A pattern for each of the verbs with any regular ending. Forms that do not exist do no harm."""
    forms = []
    for verb in verbs.split():
        stems = (verb.removesuffix("e"), verb + verb[-1])
        forms += [verb, f"{verb}s", *(stem + ending for stem in stems for ending in ("es", "ed", "ing"))]
    return "|".join(forms)


def tables() -> list[Table]:
    verbs = {name: _inflected(verbs) for name, verbs in read_table("requests/verbs.toml")["inflected"].items()}
    return [verbs, *wording("requests", "english/phrasings", meanings=ALL_MEANINGS), *wording("requests", "english")]
