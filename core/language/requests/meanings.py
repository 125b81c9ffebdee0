"""What the patterns of every language mean, for a request about one item. Each takes the item first."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.language.requests.values import Delete, Lock, Progress, Request, Reschedule, Resize, Target, Update

Meaning = Callable[[Any, Any], Request]


def flipped(meaning: Meaning) -> Meaning:
    """For a pattern that names the item last."""
    return lambda value, target: meaning(target, value)


def _sets(kind: Callable[..., Request], field: str) -> Meaning:
    return lambda target, value: kind(target, **{field: value})


def _backwards(meaning: Meaning) -> Callable[[Target, int], Request]:
    return lambda target, minutes: meaning(target, -minutes)


MOVE_BY = _sets(Reschedule, "by_minutes")
MOVE_EARLIER_BY = _backwards(MOVE_BY)
MOVE_TOWARDS = _sets(Reschedule, "direction")
MOVE_AFTER = _sets(Reschedule, "after")
MOVE_BEFORE = _sets(Reschedule, "before")
LENGTHEN_BY = _sets(Resize, "by_minutes")
SHORTEN_BY = _backwards(LENGTHEN_BY)
LENGTHEN = partial(Resize, factor=1.25)
SHORTEN = partial(Resize, factor=0.75)
RENAME = _sets(Update, "title")
DUE_LATER_BY = _sets(Update, "due_by_days")
RAISE = partial(Update, priority="high")
LOWER = partial(Update, priority="low")
CANCEL = partial(Delete, once=True)
UNLOCK = partial(Lock, locked=False)
MINUTES_LEFT = _sets(Progress, "left")
SHARE_DONE = _sets(Progress, "share")
