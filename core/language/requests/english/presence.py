"""English statements of where the user will be: at a meeting or not, away on business, or in another zone."""

from dataclasses import replace
from functools import partial

from core.language.engine.parser import Table
from core.language.requests import values as v
from core.language.requests.pieces import Here, Timing, clear, omit


def _away(here: Here, timing: Timing) -> v.Clear | None:
    return replace(clear(here, timing), of="home") if timing.days and timing.start is None else None


_EVENTS = {
    """<not_going> (any|all) [of] THING | (skip|ignore|decline) (every|all [of] [<the>] (future|coming)) THING |
    (<not_going>|skip|ignore|decline) THING (<from_now>|every (week|time)) | i (never|dont ever) <attend> THING |
    [i] always (skip|ignore) THING""": partial(v.Attend, how="skipped", series=True),
    """THING (is|'s|are|:|-) <only> <informing> | THING (is|'s|are) <informing> [only] |
    THING (doesnt|does not|dont|do not|shouldnt|should not|wont|neednt) <block> [<my_time>] |
    <dont> let THING <block> [<my_time>] | THING (isnt|(is|'s) not) (blocking [<my_time>]|[really] a [real] (meeting|
    event)|busy
    time) |
    (mark|treat|show|count|set) THING (as|to) (free [time]|available|not busy|non [-] blocking|<informing>) |
    (mark|make) THING (free|non [-] blocking) | <i_am> [still] (free|available) (during|throughout) !TIMING THING |
    [(i|you) can] [still] (work|do (other|my own) (things|work|stuff)|(plan|schedule|book) [<things>|work])
    (during|through|over) !TIMING &<the> THING | (i|you) can [still] (work|plan|schedule) (during|through|over)
    !TIMING THING |
    <dont> (count|treat|show|mark) THING as busy | <i_am> <only> (listening [in]|observing) (on|to|in|at) THING |
    THING (is|'s) optional [,] [so|and] i can work (through|during) it | ignore THING""": partial(v.Attend, how="free"),
    """<i_am> <away> (during|for|at|throughout) [the whole [of]] !(TIMING|work|business) THING |
    THING (is|'s) (out of town|abroad|in another (city|country)|a <business_trip>) |
    THING means <i_am> <away> | (mark|treat|count) THING as (away|a <business_trip>)""": partial(v.Attend, how="away"),
    """^ (actually|wait|no) [,] <going> NAMED | (<going>|i can (make [it to]|<attend>)) THING &(after all) |
    <going> NAMED &again |
    [<i_am>] (attending|back in) THING &(after all|again) |
    (ill|i will) attend THING &(after all|<finished>) | count me [back] in (for|on) THING | stop ignoring THING |
    THING (does|should) <block> [<my_time>] | THING blocks <my_time> [&again] |
    THING (isnt|(is|'s) not) [<only>] <informing> |
    (mark|treat|show|count|set) THING (as|to) busy | mark THING busy | <i_am> busy during !TIMING THING |
    (<i_am> not|i wont be) <away> (during|for) !TIMING THING""": v.Attend,
}

_TRIPS = {
    """HERE [<i_am>] (<away>|<travelling>|[<travelling>] (in|to|at) <town>) <on_business> TIMING |
    HERE [<i_am>] (<away>|<travelling>|[<travelling>] (in|to|at) <town>) TIMING [,] <on_business> |
    HERE [<i_am>] (<away>|<travelling>) <on_business> (in|to) <town> TIMING |
    HERE [[<i_am>] [<away>|going] on|<i_have>] [a] <business_trip> [(to|in) <town>] TIMING |
    HERE [<i_am> on|<i_have>] [a] <business_trip> TIMING (to|in) <town> |
    HERE (<i_am> (at|attending) <a_venue> in <town>|[<i_am>] away at <a_venue> [in <town>]) TIMING |
    HERE <i_am> (on [-] site (with|at) (a|the) (client|customer)|visiting (the|our) <town> office) TIMING |
    HERE <i_am> working (away [from home]|abroad|(in|from|out of) (the|our) <town> office) TIMING |
    HERE TIMING [,] (<i_am> (<away>|<travelling>|[<travelling>] (in|to) <town>) <on_business>|
    (<i_am> on|<i_have>) a <business_trip> [to <town>])""": _away,
    """(<i_am> (not|no longer)|i wont be) (<away>|travelling|traveling) [<on_business>] DAYS [anymore] |
    <the> <business_trip> [DAYS] (is|'s|was|got|has been) (off|cancelled|canceled|called off) |
    (cancel|forget|no) [<the>] <business_trip> [DAYS]""": partial(v.Reinstate, of="home"),
    """((<i_am> [back] (working|at work|in))|(i|ill|i will) [have to] work) DAYS &(after all) |
    (<i_am> (not|no longer)) (off|on (leave|holiday|vacation)) DAYS [anymore] | <i_am> not taking DAYS off [anymore] |
    (cancel|forget|remove) my (day off|days off|time off|leave) [DAYS]""": v.Reinstate,
    """(ive|i have|i|weve|we) [just] (moved|relocated) (here|(country|countries|abroad)|time zones|to !the <town>)
    [for good|
    permanently] |
    i live here [now] | <i_am> (staying|living) here [now|for good|for (a while|a few (weeks|months))] |
    (stay|keep me|keep <my_plan>|keep everything|stick) (on|in|to|with) <local_time> |
    (use|keep|follow|switch to|go by|plan (in|on|by)) <local_time> [<from_now>|for (everything|good)] |
    <i_am> here for good | (change|set) my home (time zone|timezone|zone) to here |
    (make this|this is) my [new] home [[time] zone|timezone] [now]""": v.StayLocal(),
}

TABLE: Table = {
    "REQUEST": _EVENTS | _TRIPS,
    "LOOSE_REQUEST": {
        """(<not_going>|i dont <attend>) THING (anymore|any more) | (i|ive) stopped (going to|attending) THING |
        (i no longer <attend>|<i_am> no longer (going to|attending)) THING""": v.Quit,
        "(<not_going>|<i_am> not doing) NAMED [for] DAYS": v.Omit,
        "<not_going> NAMED &([on] (<repeating>|WEEKDAY <and>)) TIMING": omit,
        """THING (doesnt|does not) need me | <i_am> not in &<the> THING |(<not_going>|decline|<i_am> not doing) THING |
        (ill|i will|<i_am> going to) sit THING out""": v.Omit,
    },
}
