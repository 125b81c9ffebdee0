"""English questions for times to offer to somebody else."""

from collections.abc import Sequence

from core.domain.sense import ClockRange
from core.domain.time import clock_at, minute_of
from core.language.engine.parser import Table, same
from core.language.requests.pieces import Here, Timing
from core.language.requests.values import Days, FindTime, InZone

Detail = int | str | Timing | bool  # a length, a place, when, or True for words that only say that it is a meeting


def _find(here: Here, *parts: Detail | Sequence[Detail] | None) -> FindTime | None:
    details = [one for part in parts for one in (part if isinstance(part, tuple | list) else [part])]
    lengths = [one for one in details if type(one) is int]
    places = [one for one in details if isinstance(one, str)]
    timings = [one for one in details if isinstance(one, Timing)]
    timing, minutes = next(iter(timings), Timing()), next(iter(lengths), None)
    if lengths[1:] or places[1:] or timings[1:] or timing.every or timing.due_time:
        return None
    within = timing.within
    if timing.start is not None:
        within = ClockRange(timing.start, timing.end or clock_at(minute_of(timing.start) + (minutes or 30)))
    days = Days(here.today, timing.due) if timing.due else timing.days
    return FindTime(minutes, days, timing.weekdays, within, next(iter(places), None))


def _for_a_meeting(here: Here, details: Sequence[Detail]) -> FindTime | None:
    """Without a length, a zone or a word such as "call", it asks for the gaps in the user's own day."""
    return None if all(isinstance(one, Timing) for one in details) else _find(here, details)


TABLE: Table = {
    "REQUEST": {
        "HERE <when_free> MEETING_DETAIL+": _for_a_meeting,
        "HERE ((when|where) do i have SPAN [free|spare]|do i have SPAN free) [MEETING_DETAIL+]": _find,
        "HERE <when_to_meet> [MEETING_DETAIL+]": _find,
        "HERE <find_me> [SPAN] <slots> [MEETING_DETAIL+]": _find,
        "HERE <find_me> (SPAN|<slots>|time) for <a_meeting> [MEETING_DETAIL+]": _find,
        "HERE <find_me> (<slots>|time) for SPAN <meeting_word> [MEETING_DETAIL+]": _find,
        "[(.|…)+] [<same_again>] in THEIR_ZONE": InZone,
    },
    "MEETING_DETAIL": {
        "[for] [at least] SPAN [<meeting_word>|slot] | [,] TIMING": same,
        "[for] <a_meeting> | to (meet|talk|chat) | with !TIMING <word> [!(in|for|on|TIMING) <word>]": True,
        "[,|(.|…)+] [in] THEIR_ZONE | `(` THEIR_ZONE `)` | in !TIMING ZONE_PLACE &<finished>": same,
    },
    "THEIR_ZONE": {"[the] !(TIMING|SPAN) ZONE_PLACE ['s] (time [zone]|timezone) | ZONE_SIGN": same},
    "ZONE_PLACE": {"HERE (!(<no_place>|NUMBER|TIMING|<sign>) TOKEN)+": Here.words},
    "ZONE_SIGN": {"HERE &(<zone_sign>|<word> /) ZONE_TOKENS": Here.words},
    "ZONE_TOKENS": {"TOKEN [(&<unspaced> TOKEN)+] !<unspaced>": lambda first, more: (first, *(more or ()))},
    "unspaced": "~ !(<tail>|`)`) TOKEN",
}
