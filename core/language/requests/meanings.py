"""What the patterns of every language mean, for a request about one item. Each takes the item first."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.language.requests.values import Change, Delete, Lock, Move, Progress, Request, Resize, Target

Meaning = Callable[[Any, Any], Request]


def flipped(meaning: Meaning) -> Meaning:
    """For a pattern that names the item last."""
    return lambda value, target: meaning(target, value)


def _sets(kind: Callable[..., Request], field: str) -> Meaning:
    return lambda target, value: kind(target, **{field: value})


def _backwards(meaning: Meaning) -> Callable[[Target, int], Request]:
    return lambda target, minutes: meaning(target, -minutes)


MOVE_BY = _sets(Move, "by_minutes")
MOVE_EARLIER_BY = _backwards(MOVE_BY)
MOVE_TOWARDS = _sets(Move, "direction")
MOVE_AFTER = _sets(Move, "after")
MOVE_BEFORE = _sets(Move, "before")
LENGTHEN_BY = _sets(Resize, "by_minutes")
SHORTEN_BY = _backwards(LENGTHEN_BY)
LENGTHEN = partial(Resize, factor=1.25)
SHORTEN = partial(Resize, factor=0.75)
RENAME = _sets(Change, "title")
DUE_LATER_BY = _sets(Change, "due_by_days")
RAISE = partial(Change, priority="high")
LOWER = partial(Change, priority="low")
CANCEL = partial(Delete, once=True)
UNLOCK = partial(Lock, locked=False)
MINUTES_LEFT = _sets(Progress, "left")
SHARE_DONE = _sets(Progress, "share")
