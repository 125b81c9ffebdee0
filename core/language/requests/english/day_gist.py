"""The last resort for English requests that name no item.

A change needs every word to be known. A question changes nothing, so one telling word is enough.
"""

from collections.abc import Sequence

from core.language.grammar.engine import Table, same
from core.language.requests.english.gist import FILLERS, Bit, sort_bits
from core.language.requests.pieces import Here, buffer, clear
from core.language.requests.values import Late, Lighten, Meals, Question, Request, SetCap, SetGap, Undo

_CUES = {
    "free": """free|clear|cleared|empty|blocked|unscheduled|nothing|unavailable|to myself|not available|
        (wont|cant) (be available|do anything)""",
    "off": "off|no work|holiday|vacation|pto",
    "sick": "sick|(im|am|feel|feeling) [<a_bit>] ill|unwell|flu|fever|migraine|headache|under the weather|[a] cold",
    "late": "late|behind|overran|overrunning|ran over|delayed|held up|lost|overslept",
    "light": "<lighter>|<tired>|lighten|essentials|too (much|hard)|breather",
    "meals": "[dont let me] forget to eat|eat|eating|meal|meals|food",
    "between": "between|in between|apart",
    "around": "around|before and after",
    "meetings": "<meetings>",
    "cap": "cap|limit|<at_most>",
    "focus": "<focus>",
    "undo": "undo|revert|reverse",
}
_MORE_FILLERS = """<a_bit>|<things>|<plan>|gap|gaps|break|breaks|buffer|space|keep|leave|make|need|needs|want|have|give|
    take|taking|stay|staying|feel|feeling| be|get|go|put|add|any|a|an|whole|entire|day|home|bed|down with|came|
    coming|woke|running|schedule|call|meeting|traffic| stuck|to (breathe|rest|reset|stretch|recover)|train|bus|say|last|
    did|change|and|sure|room|air|(a|per) day"""


def _gist(here: Here, bits: Sequence[Bit]) -> Request | None:
    cues, lengths, timings = sort_bits(bits)
    if len(lengths) > 1 or len(timings) > 1:
        return None
    timing = next(iter(timings), None)
    if timing and timing.days and timing.days.last < here.today:
        return None
    if "late" in cues and timing and timing.days and timing.days.first != here.today:
        return None
    if lengths:
        return _with_length(cues, lengths[0]) if timing is None or "late" in cues else None
    if cues and cues <= {"sick", "free", "off"} and (timing or "sick" in cues):
        return clear(here, timing, work_only=cues == {"off"})
    if timing and not timing.days:
        return None
    days = timing.days if timing else None
    plain: dict[str, Request] = {
        "light": Lighten(days or here.usual_days),
        "late": Late(),
        "meals": Meals(days),
        "undo": Undo(),
    }
    return plain.get(cues.pop()) if len(cues) == 1 else None


def _with_length(cues: set[str], minutes: int) -> Request | None:
    meanings: list[tuple[set[str], Request]] = [
        ({"late"}, Late(minutes)),
        ({"late", "meetings"}, Late(minutes)),
        ({"between"}, SetGap(minutes)),
        ({"between", "meetings"}, buffer(minutes, (False, True))),
        ({"around", "meetings"}, buffer(minutes, (True, True))),
        ({"cap", "focus"}, SetCap(minutes)),
    ]
    return next((request for wanted, request in meanings if wanted == cues - {"free"}), None)


TABLE: Table = {
    "GIST": {
        "HERE !(<asking>|[<anything>] <i_am> free|i (have|got) nothing|<verb> !<the>) DAY_BIT+": _gist,
        "&<asking> [<anything>] TOPIC [<anything>] DAYS [<anything>]": Question,
        "&<asking> [<anything>] DAYS [<anything>] TOPIC [<anything>]": lambda days, topic: Question(topic, days),
        "&<asking> [<anything>] TOPIC [<anything>]": Question,
    },
    "DAY_BIT": {
        **{words: cue for cue, words in _CUES.items()},
        "SPAN | TIMING": same,
        "by NUMBER &<finished>": same,  # overran by 15
        f"{FILLERS}|{_MORE_FILLERS}": "",
    },
    "TOPIC": {
        "deadline|deadlines|overdue|due|on (time|track)|at risk": "deadlines",
        "drop|dropping|skip|skipping|sacrifice|cut|postpone|give up|let go|should go": "drop",
        "free|spare|gap|gaps|available|open slot|opening|least busy|quietest|lightest": "free",
        "next !(week|month|WEEKDAY)|right now|most (important|urgent)|first|prioritise|prioritize|focus on": "next",
        "(i|ive) [get|got|have] (done|finished|accomplished)": "progress",
        "packed|busy|full|planned|agenda|(my|the) (schedule|plan|calendar)": "agenda",
        "overbooked|overloaded|realistic|too much|left out": "unplaced",
    },
}
