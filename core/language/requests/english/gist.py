"""The last resort for English: a request about one item, in any word order.

Every word but the item's name must be known, so that a sentence which says more than this can read is not acted on.
"""

from collections.abc import Sequence
from dataclasses import replace

from core.language.grammar.engine import Table, same
from core.language.requests.pieces import Timing, move, omit, prioritise
from core.language.requests.values import Delete, Finish, Lock, Move, Omit, Request, Resize, Target, When, Why

Bit = str | int | Timing  # a cue, a length in minutes, or a timing

_CUES = {
    "why": "why|whyd|whys|how come|reason",
    "when": "when|what time",
    "not": "not|no|cant|cannot|wont|dont|isnt|unable|without",
    "skip": "skip|a miss|skipping|pass on|(to|will|ill|gonna) miss|missing|bail on|ditch|drop|cancel",
    "delete": """delete|deleted|remove|removed|scrap|scrapped|gone|irrelevant|
        (no longer|not) (needed|necessary|relevant)""",
    "done": """done|finished|completed|complete|did|wrapped up|knocked out|handled|sorted|submitted|been (sent|paid)|
        filed|delivered|handed in|taken care of|dealt with|(crossed|ticked|checked) off|over with|✓|✔|✅""",
    "high": """(takes|has|gets) (<priority>|precedence)|crucial|vital|essential|asap|
        prioritise|prioritize|urgent|important|critical|(top|high|highest|first) <priority>|matters most""",
    "low": "unimportant|(low|lowest) <priority>|no (rush|hurry)|back burner|(not|less|least) (urgent|important)",
    "vaguely": "a (bit|little|touch|tad)|slightly|somewhat",
    "lock": "fixed|pin|pinned|lock|locked|stay|stays|in stone",
    "later": "later|back|delay|delayed|postpone|postponed",
    "earlier": "earlier|sooner|forward",
    "longer": "longer|more|extra|another|extend|extended|add|tack",
    "shorter": "shorter|less|fewer",
    "total": "more (like|of)|in total|total|altogether|, (like|about|maybe|say) &(SPAN <finished>)",
    "size": """bump|take|takes|eat|last|lasts|need|needs|long|be|shorten|cut|trim|make|only|give|spend|enough|plenty|
        allow""",
    "move": """move|moved|shift|push|pushed|reschedule|rescheduled|go|goes|happen|happens|do|doing|start|starts|wait|
        put|get|keep| instead|prefer|rather|better|fit|squeeze|slot|tackle|want|have|out of the way|works|suits|begin|
        begins|pushing|moving|shifting|stick|try|leave|throw|chuck|pop|shove|bump|hold off|scheduled|switch|
        switched|changed|slide""",
}
FILLERS = """job|exactly|ok|okay|fine|good|best|ideally|closer to|roughly|onto|i|im|ill|id|ive|we|you|me|it|its|my|the|
    that|this|is|'s|are|am|was|been|has|had|will|would|should|can|could|must|might| going|gonna|to|for|of|on|at|by|in|
    with|until|up|down|all|most|thing|so|just|really|actually|probably|maybe|definitely|about| like|now|please|think|
    guess|reckon|turns out|looks like|seems|finally|already|got|let|lets|there|work|time|giving|over everything [else]|
    way|a lot|much|quite|honestly|well|those|these|theyre|them|kinda|basically|totally|officially|some|,|.|`!`|?|-|:"""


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
    if lengths:
        only_a_day = timing is None or timing == Timing(timing.days)
        return _with_length(target, cues, lengths[0]) if only_a_day and "not" not in cues else None
    return _with_timing(target, cues, timing) if timing else _plain(target, cues)


def _with_length(target: Target, cues: set[str], minutes: int) -> Request | None:
    if cues & {"later", "earlier"}:
        return Move(target, by_minutes=minutes if "later" in cues else -minutes)
    if cues & {"longer", "shorter"} and "total" not in cues:
        return Resize(target, by_minutes=minutes if "longer" in cues else -minutes)
    return Resize(target, minutes) if cues & {"size", "total"} else None


def _with_timing(target: Target, cues: set[str], timing: Timing) -> Request | None:
    if cues & {"not", "skip"}:
        plain = not cues & {"delete", "done", "later", "earlier", "lock"} and not {"not", "skip"} <= cues
        return omit(replace(target, day=None), timing) if plain and timing.days and timing.start is None else None
    if "done" in cues and not cues & {"move", "size"}:
        return Finish(target)
    if cues & {"later", "earlier"} and "vaguely" in cues and timing == Timing(timing.days):
        return Move(target, direction="later" if "later" in cues else "earlier")
    return move(replace(target, day=None), timing) if cues & {"move", "lock", "later", "earlier"} else None


def _plain(target: Target, cues: set[str]) -> Request | None:
    meanings: dict[str, Request] = {
        "done": Finish(target),
        "delete": Delete(target),
        "skip": Omit(target),
        "lock": Lock(target),
        "high": prioritise(target, "high"),
        "low": prioritise(target, "low"),
        "later": Move(target, direction="later"),
        "earlier": Move(target, direction="earlier"),
        "longer": Resize(target, factor=1.25),
        "shorter": Resize(target, factor=0.75),
    }
    telling = cues - {"move", "size", "vaguely"}
    wished = "done" in cues and len(cues) > 1  # "I need to get it done"
    return meanings.get(telling.pop()) if len(telling) == 1 and not wished else None


TABLE: Table = {
    "GIST": {"!(is|are|did|have|has|was|should i|do i|will <the>) [BIT+] !(BIT|a|an) NAME [BIT+]": _gist},
    "BIT": {"SPAN | !until TIMING": same, **{words: cue for cue, words in _CUES.items()}, FILLERS: ""},
}
