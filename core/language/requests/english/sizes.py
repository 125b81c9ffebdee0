"""English requests about how long an item is, and in how many parts."""

from core.language.engine.parser import Table, same
from core.language.requests import meanings
from core.language.requests.meanings import flipped
from core.language.requests.values import Days, Resize, Split, Target


def _split(target: Target, pieces: tuple[int | None, int | None], different_days: bool | None) -> Split:
    parts, minutes = pieces
    return Split(target, parts, minutes, bool(different_days))


_LENGTHS = {
    """(make|making|set|change|resize|shorten|cut|trim|reduce|extend|lengthen|increase|stretch|shrink|limit|keep) THING
    [down|back|length|duration] [<from_span>] (to|last) SPAN [long] |
    (shorten|cut|trim|reduce|shrink|squish) THING [down] to BARE_MINUTES |
    make THING [only|just] (SPAN|BARE_MINUTES) [long|task|job|<piece>] |
    (set|change|update) the (length|duration) (of|for) THING to SPAN""": Resize,
    """(end|finish|stop) THING at END | THING ((will|should|now) [now] (run|go [on]|last)|(is|'s) (running|
    going [on])|runs|lasts) until END |
    extend THING (to|until) END""": lambda target, end: Resize(target, end=end),
    """(extend|lengthen|increase|stretch|prolong) THING [by|for] EXTRA | make THING SPAN longer | give THING MORE |
    THING `+` SPAN""": meanings.LENGTHEN_BY,
    "(shorten|cut|trim|reduce|shrink) THING [short|down] by SPAN | make THING SPAN shorter": meanings.SHORTEN_BY,
    "[i need|need|give me|add] MORE (for|on|to|with) THING": flipped(meanings.LENGTHEN_BY),
    "(take|cut|trim|shave|knock) (SPAN|NUMBER) (off|from|off of) THING": flipped(meanings.SHORTEN_BY),
    "halve THING | cut THING (in|by) half": lambda target: Resize(target, factor=0.5),
    "double [the (time|length) (for|of)] THING": lambda target: Resize(target, factor=2),
    "shorten THING | make THING [<a_bit>] shorter": meanings.SHORTEN,
    "(extend|lengthen) THING | make THING [<a_bit>] longer": meanings.LENGTHEN,
    "<split> [up|down] THING [up|down] (into|in|over|across|as) PIECES [DIFFERENT_DAYS]": _split,
    """<split> [up|out] THING [up|out] (over|across|between|into) (NUMBER|[a] (few|couple of)|several|multiple)
    [different|separate] days""": lambda target, parts: Split(target, parts, different_days=True),
    "spread [out] THING [out] [evenly] (over|across|through|throughout) (the|this) week | spread THING out": (
        lambda target: Split(target, different_days=True)
    ),
    "<split> [up] THING [up] (over|across|between) &(DAY and) DAYS [[,] SPAN each]": (
        lambda target, days, minutes: Split(target, 2, minutes, different_days=True, days=days)
    ),
    "<do> half [of] DEFINITE [on] DATE [,] [and] [the] (half|other half|rest) [on] DATE": lambda name, first, last: (
        Split(Target(name), 2, different_days=True, days=Days(first, last)) if first < last else None
    ),
    "(split|divide) [up] THING [up] | break up THING | break THING up": Split,
}

_LOOSE = {
    """(i cant|i cannot|i dont want to|dont) do THING <in_one_go> |
    THING (is|'s) too (much|long|big) [to do] (<in_one_go>|for one (go|sitting))""": Split,
    "THING (is|'s) [<a_bit>] too long": meanings.SHORTEN,
    "THING (is|'s) [<a_bit>] too short": meanings.LENGTHEN,
    "(do|split|spread|work on) THING [for] SPAN (a|per|each|every) day [until (it 's|its|it is) <done>]": (
        lambda target, minutes: Split(target, minutes=minutes, different_days=True)
    ),
    "<at_most> SPAN (of|on) THING (at a time|at once|in one go|per (session|sitting))": (
        lambda minutes, target: Split(target, minutes=minutes)
    ),
    "THING (will take|takes|needs|will need|is going to take) MORE | THING (will take|takes|needs) SPAN longer": (
        meanings.LENGTHEN_BY
    ),
    """THING [only|actually|really] (will [only] take|takes|needs|will need|is [only] going to take|
    should (be|take|last)|is) [only|just|more like] SPAN [long] [[,] not <anything>] | give THING SPAN |
    [just] [a] (quick|short|shorter|longer) &(<word>+ DAY) THING [,] [just|only] SPAN""": Resize,
    "!(<verb>|<adding>|<command>|<small_word>) <word> THING [down|up] to SPAN": Resize,  # any verb
    """THING (will take|takes|is taking|is going to take|needs) (longer|more time|less time) [than (i thought|expected|
    planned)] [,|-|:] [more like|maybe|probably|say|make it] SPAN""": Resize,
    "add SPAN to THING": flipped(meanings.LENGTHEN_BY),
    "[i] [only|just] (need|have) [only] SPAN for THING": flipped(Resize),
    """(<do> THING|[can] THING [should|(has|needs) to] be (split|divided|broken up|done)) (into|in|as)
    PIECES [DIFFERENT_DAYS]""": _split,
}

TABLE: Table = {
    "REQUEST": _LENGTHS,
    "LOOSE_REQUEST": _LOOSE,
    "MORE": {
        "(another|an extra|an additional|extra) SPAN | SPAN (more|extra)": same,
        "COUNT (more|extra) LENGTH_UNIT": lambda count, unit: count * unit,
        "(another|an extra) hour": 60,
    },
    "END": {"HOUR": lambda clock: clock.time(8)},
    "EXTRA": {"SPAN|MORE": same},
    "PIECES": {
        "[NUMBER [x|×]] SPAN [<piece>] [each] | [NUMBER] <piece> of SPAN [each]": (
            lambda parts, minutes: (parts, minutes)
        ),
        "NUMBER [equal|shorter|smaller|separate] [<piece>]": lambda parts: (parts, None),
        "half|halves": (2, None),
        "[smaller|shorter] <piece>": (None, None),
    },
    "DIFFERENT_DAYS": {
        """[,] [on|over|across] [NUMBER] (different|separate) days | [,] one (a|per|each) day |
        (over|across) (NUMBER days|(the|this) week)""": True
    },
}
