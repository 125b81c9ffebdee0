"""The last resort for English: a request about one item, in any word order.

Every word but the item's name must be known, so that a sentence which says more than this can read is not acted on.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.domain.time import MIDNIGHT
from core.language.engine.parser import Table, same
from core.language.requests.meanings import LENGTHEN, SHORTEN
from core.language.requests.pieces import Timing, move, omit, prioritise
from core.language.requests.values import (
    Delete,
    Finish,
    Lock,
    Omit,
    Request,
    Reschedule,
    Resize,
    Split,
    Target,
    Update,
    When,
    Why,
)

Bit = str | int | Timing | Reschedule  # a cue, a length in minutes, a timing, or a place beside other items

_WEAK = {"move", "size", "set", "instead"}  # cues that mean nothing without a time or a length


def sort_bits(bits: Sequence[Bit]) -> tuple[set[str], list[int], list[Timing]]:
    return (
        {bit for bit in bits if isinstance(bit, str) and bit},
        [bit for bit in bits if isinstance(bit, int)],
        [bit for bit in bits if isinstance(bit, Timing)],
    )


def _gist(before: Sequence[Bit] | None, name: str, after: Sequence[Bit] | None) -> Request | None:
    cues, lengths, timings = sort_bits([*(before or ()), *(after or ())])
    if len(lengths) > 1 or len(timings) > 1:
        return None
    timing = next(iter(timings), None)
    target = Target(name, timing.days.first if timing and timing.days else None)
    if cues & {"why", "when"}:
        return Why(target) if "why" in cues else When(target)
    if order := next((bit for bit in (*(before or ()), *(after or ())) if isinstance(bit, Reschedule)), None):
        only_days = not lengths and (timing is None or timing == Timing(timing.days))
        fits = only_days and cues and cues <= _WEAK
        return replace(order, target=Target(name), days=timing.days if timing else None) if fits else None
    if lengths:
        only_a_day = timing is None or timing == Timing(timing.days)
        return _with_length(target, cues, lengths[0]) if only_a_day and "not" not in cues else None
    return _with_timing(target, cues, timing) if timing else _plain(target, cues)


def _with_length(target: Target, cues: set[str], minutes: int) -> Request | None:
    if cues & {"done", "skip", "delete", "due", "high", "low", "split"}:
        return None
    if cues & {"later", "earlier"}:
        return Reschedule(target, by_minutes=minutes if "later" in cues else -minutes)
    if "brief" in cues:
        return Resize(target, minutes)
    if cues & {"longer", "shorter"} and "total" not in cues:
        return Resize(target, by_minutes=minutes if "longer" in cues else -minutes)
    return Resize(target, minutes) if cues & {"size", "total", "set"} else None


def _with_timing(target: Target, cues: set[str], timing: Timing) -> Request | None:
    if cues & {"high", "low"}:
        return _plain(replace(target, day=None), cues) if timing == Timing(timing.days) else None
    if timing.due and not cues & {"not", "skip", "delete"}:
        return move(target, timing) if cues & {"due", "done", *_WEAK} else None
    if "due" in cues:
        due = timing.days.last if timing.days and "not" not in cues else None
        clock = timing.start or (timing.within.end if timing.within and timing.within.start == MIDNIGHT else None)
        return Update(replace(target, day=None), due=due, due_time=clock) if due else None
    if cues - _WEAK == {"not"} and "instead" in cues:  # "can't face it, tomorrow instead"
        return move(replace(target, day=None), timing)
    if cues & {"not", "skip"} or cues - _WEAK == {"delete"}:
        plain = len(cues - _WEAK) == 1
        return omit(replace(target, day=None), timing) if plain and timing.days and timing.start is None else None
    if "done" in cues and not cues & _WEAK:
        return Finish(target)
    if cues & {"longer", "shorter", "brief", "split", "unlock"}:
        return _plain(target, cues) if timing == Timing(timing.days) else None
    if cues & {"later", "earlier"} and "vaguely" in cues and timing == Timing(timing.days):
        return Reschedule(target, direction="later" if "later" in cues else "earlier")
    return (
        move(replace(target, day=None), timing)
        if cues & {"move", "set", "instead", "lock", "later", "earlier"}
        else None
    )


def _plain(target: Target, cues: set[str]) -> Request | None:
    by_cue: dict[str, Request] = {
        "done": Finish(target),
        "delete": Delete(target),
        "skip": Omit(target),
        "lock": Lock(target),
        "unlock": Lock(target, locked=False),
        "split": Split(target),
        "double": Resize(target, factor=2),
        "halve": Resize(target, factor=0.5),
        "brief": SHORTEN(target),
        "high": prioritise(target, "high"),
        "low": prioritise(target, "low"),
        "normal": prioritise(target, "normal"),
        "elsewhen": Reschedule(target),
        "later": Reschedule(target, direction="later"),
        "earlier": Reschedule(target, direction="earlier"),
        "longer": LENGTHEN(target),
        "shorter": SHORTEN(target),
    }
    telling = cues - _WEAK - {"vaguely"}
    wished = "done" in cues and len(cues) > 1  # "I need to get it done"
    return by_cue.get(telling.pop()) if len(telling) == 1 and not wished else None


TABLE: Table = {
    "GIST": {"!(<doubting>|<adding> SPAN to !<the>|<sized>) [BIT+] !(BIT|a|an) NAME [BIT+] !instead": _gist},
    "IT_GIST": {
        "HERE !<doubting> [BIT+] (it|its|them) [BIT+]": lambda here, before, after: _gist(before, here.it.name, after)
    },
    "BESIDE": {
        "[right|just|straight|directly] (after|following) ANCHOR_NAME": lambda other: Reschedule(Target(), after=other),
        "[right|just|straight|directly] (before|ahead of|prior to) ANCHOR_NAME": lambda other: Reschedule(
            Target(), before=other
        ),
        "between ANCHOR_NAME and ANCHOR_NAME": lambda first, last: Reschedule(Target(), after=first, before=last),
    },
    "ANCHOR_NAME": {"!(TIMING|HOUR|all|everything) &([<the>] <word> [<word>] [<word>] (and|<finished>)) THING": same},
    "BIT": {
        "SPAN | !(until|from DAY) TIMING | ITEM_CUE | BESIDE &<finished>": same,
        "<filler>": "",
        ", not (SPAN|NUMBER) &<finished>": "total",
    },
}
