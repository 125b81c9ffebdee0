"""A request about one item, composed of its action, its item and its values in any order.

Every word but the item's name must be known, so that a sentence which says more than this can read is not acted on.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.time import MIDNIGHT
from core.language.requests import values as v
from core.language.requests.meanings import LENGTHEN, PRIORITISE, SHORTEN
from core.language.requests.pieces import Timing, move, omit

Bit = str | int | Timing | v.Reschedule  # a cue, a length in minutes, a timing, or a place beside other items

_WEAK = {"move", "size", "set", "instead"}  # cues that mean nothing without a time or a length


def sort_bits(bits: Sequence[Bit]) -> tuple[set[str], list[int], list[Timing]]:
    return (
        {bit for bit in bits if isinstance(bit, str) and bit},
        [bit for bit in bits if isinstance(bit, int)],
        [bit for bit in bits if isinstance(bit, Timing)],
    )


def about_item(before: Sequence[Bit] | None, target: v.Target, after: Sequence[Bit] | None) -> v.Request | None:
    bits = [*(before or ()), *(after or ())]
    cues, lengths, timings = sort_bits(bits)
    if len(lengths) > 1 or len(timings) > 1:
        return None
    if "due" in cues and cues & {"skip", "delete"} and not lengths:  # "scrap its Friday deadline"
        return None
    timing = next(iter(timings), None)
    named, target = target, replace(target, day=timing.days.first) if timing and timing.days else target
    if cues & {"why", "when"}:
        return v.Why(target) if "why" in cues else v.When(target)
    only_days = timing is None or timing.only_days
    if order := next((bit for bit in bits if isinstance(bit, v.Reschedule)), None):
        fits = only_days and not lengths and cues and cues <= _WEAK
        return replace(order, target=named, days=timing.days if timing else None) if fits else None
    if lengths:
        return _with_length(target, cues, lengths[0]) if only_days and "not" not in cues else None
    return _with_timing(target, named, cues, timing) if timing else _plain(target, cues)


def _with_length(target: v.Target, cues: set[str], minutes: int) -> v.Request | None:
    if cues & {"done", "skip", "delete", "due", "high", "low", "split"}:
        return None
    if cues & {"later", "earlier"}:
        return v.Reschedule(target, by_minutes=minutes if "later" in cues else -minutes)
    if "brief" in cues:
        return v.Resize(target, minutes)
    if cues & {"longer", "shorter"} and "total" not in cues:
        return v.Resize(target, by_minutes=minutes if "longer" in cues else -minutes)
    return v.Resize(target, minutes) if cues & {"size", "total", "set"} else None


def _with_timing(target: v.Target, undated: v.Target, cues: set[str], timing: Timing) -> v.Request | None:
    if cues & {"high", "low"}:
        return _plain(undated, cues) if timing.only_days else None
    if timing.due and not cues & {"not", "skip", "delete"}:
        return move(target, timing) if cues & {"due", "done", *_WEAK} else None
    if "due" in cues:
        due = timing.days.last if timing.days and "not" not in cues else None
        clock = timing.start or (timing.within.end if timing.within and timing.within.start == MIDNIGHT else None)
        return v.Update(undated, due=due, due_time=clock) if due else None
    if cues - _WEAK == {"not"} and "instead" in cues:  # "can't face it, tomorrow instead"
        return move(undated, timing)
    if cues & {"not", "skip"} or cues - _WEAK == {"delete"}:
        plain = len(cues - _WEAK) == 1
        return omit(undated, timing) if plain and timing.days and timing.start is None else None
    if "done" in cues and not cues & _WEAK:
        return v.Finish(target)
    if cues & {"longer", "shorter", "brief", "split", "unlock"}:
        return _plain(target, cues) if timing.only_days else None
    if cues & {"later", "earlier"} and "vaguely" in cues and timing.only_days:
        return v.Reschedule(target, direction="later" if "later" in cues else "earlier")
    return move(undated, timing) if cues & {"move", "set", "instead", "lock", "later", "earlier"} else None


def _plain(target: v.Target, cues: set[str]) -> v.Request | None:
    by_cue: dict[str, v.Request] = {
        "done": v.Finish(target),
        "delete": v.Delete(target),
        "skip": v.Omit(target),
        "lock": v.Lock(target),
        "unlock": v.Lock(target, locked=False),
        "split": v.Split(target),
        "double": v.Resize(target, factor=2),
        "halve": v.Resize(target, factor=0.5),
        "brief": SHORTEN(target),
        **{priority: PRIORITISE(target, priority) for priority in ("high", "low", "normal")},
        "elsewhen": v.Reschedule(target),
        "later": v.Reschedule(target, direction="later"),
        "earlier": v.Reschedule(target, direction="earlier"),
        "longer": LENGTHEN(target),
        "shorter": SHORTEN(target),
    }
    telling = cues - _WEAK - {"vaguely"}
    wished = "done" in cues and len(cues) > 1  # "I need to get it done"
    return by_cue.get(telling.pop()) if len(telling) == 1 and not wished else None
