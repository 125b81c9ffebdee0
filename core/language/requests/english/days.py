"""English requests about whole days."""

import datetime as dt
from collections.abc import Collection
from dataclasses import replace

from core.domain.item import PARTS_OF_DAY
from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, weekdays
from core.language.engine.parser import Table, same
from core.language.requests.pieces import Timing, clear, delay_from, end_day, end_work, free_for, start_day, stop_work
from core.language.requests.values import Breaks, Clear, Days, Late, Lighten, Meals, Replan, Undo

_SECOND_HALF = ClockRange(dt.time(13), MIDNIGHT)


def _other_days(working: Collection[int]) -> Clear | None:
    off = weekdays(set(range(7)) - set(working))
    return Clear(weekdays=off, of="work") if off else None


_HISTORY = {
    """[no] (undo|revert|reverse|roll back) [it|that|this|[the|my|that] last [change|one|thing|
    step|edit]|the change|what you [just] did] | [no] (take|put|change) (it|that) back | scratch that | go back |
    cancel (that|the last change) | (put|change) (it|that|everything) back (the way|how|as|where) it was |
    (that 's|thats|that is) not what i (meant|wanted) | [i] didnt mean (that|to [do that]) | ctrl [`+`|-] z""": Undo(),
    "redo [it|that|[the] last [change|one]]": Undo(redo=True),
}

_KEEPING_FREE = {
    "CLEAR [,] [but|and] (except [for]|apart from|other than|besides|(but|and) (keep|leave|not)|keep|but) THINGS": (
        lambda cleared, spared: replace(cleared, spared=spared)
    ),
    """CLEAR [,|.|-] [and|so] (move|do|pull|put|shift|bring|fit) (it|that|them|those|the (work|rest)|<things>)
    [to|in] <earlier>""": lambda cleared: replace(cleared, pull_earlier=True),
    "CLEAR": same,
}

_CLEARING = {
    "HERE (keep|leave) ALWAYS (free|clear) [for [my] <word>] (every day|daily)": clear,
    "HERE (keep|leave) TIMING (free|clear) for [my] <word>": clear,
    "HERE (keep|leave) TIMING (free|clear|open) DAYS": lambda here, timing, days: clear(
        here, replace(timing, days=days)
    ),
    "HERE (<i_am> (done|finished) [working] for (today|the day)|call it a (day|night)|that 's it for today)": clear,
    "HERE [<i_am>] (done|finished) (with work|working) <for_today>": stop_work,
    "HERE (take|give me|i want|i need) the PART off DATE": lambda here, part, day: clear(
        here, Timing(Days.of(day), within=ClockRange(*PARTS_OF_DAY[part])), True
    ),
    "HERE [take|taking|<i_am> (taking|working|doing)|<i_have>] [a] half [-] day [on] DATE": lambda here, day: clear(
        here, Timing(Days.of(day), within=_SECOND_HALF), True
    ),
    "HERE DATE 's (&(a|my|our) <time_off>|off)": lambda here, day: clear(here, Timing(Days.of(day)), True),
    "HERE i want &(my PARTS) TIMING (back|free|to myself)": clear,
    "HERE never (schedule|plan|book|put) anything ALWAYS": clear,
    "HERE <dont> (schedule|plan|book|put) anything &((before|after) HOUR <finished>) TIMING": (
        lambda here, timing: clear(here, timing if here.spoken_of else replace(timing, always=True))
    ),
    "i (only work|work only) [on] WEEKDAYS": _other_days,
    "HERE [i] never work ALWAYS | HERE i dont (work|do &<repeating>) ALWAYS [anymore|any more]": stop_work,
    "HERE (push|shift|move|delay) (<things>|&((my|the|this) PART)) TIMING [back] [by] SPAN [later|back]": delay_from,
    "HERE (push|shift|move|delay) <things> after lunch [back] [by] SPAN [later|back]": (
        lambda here, minutes: delay_from(here, Timing(within=_SECOND_HALF), minutes)
    ),
    "HERE (free up|clear|block [out|off]|give me) SPAN [free|off] TIMING": free_for,
    "HERE [TIMING] <day_ends> (by|at|before|around|no later than) HOUR [[-] ish] [TIMING]": end_day,
    "HERE <day_ends> [early] [TIMING] [,] (by|at|before|say|around) HOUR": end_day,
    "HERE [TIMING] <work_ends> (by|at|before|around) HOUR [TIMING]": end_work,
    "HERE [TIMING] <day_starts> HOUR [TIMING]": start_day,
    "HERE (start|begin) [late|later] TIMING [,] (at|from|after|like|say|around) HOUR": start_day,
    """HERE (no [more] (work|working) [tasks|stuff] | nothing work [-] related |
    <dont> (work|(schedule|plan|put) [any] work)
    | [<i_am>] not working | i wont be (working|at work) | <i_am> not (in|at work) | <i_am> off [work] |
    [its|it 's|it is] [a] (bank|public|national) holiday |
    [<i_am>] (on [annual|parental|maternity|paternity|unpaid|study|compassionate] (holiday|vacation|leave)|out of
    [the] office|ooo) | [take|
    taking|<i_am> taking|i have] [a|the] day off | holiday | vacation) TIMING |
    HERE [take|taking|<i_am> (taking|having)|give me|i have|i want|i need|ive (got|taken)] TIMING off [work] |
    HERE TIMING (is|are|will be) <time_off> |
    HERE (keep|[i] want) [my] TIMING (free (of|from) work|work [-] free) |
    HERE TIMING [(is|are) for <word>+] [,] no work""": stop_work,
    """HERE <wipe> [[out|off] <my_plan>|<things>] [for|from|off] TIMING |
    HERE (keep|leave) TIMING (free|clear|open|empty) | HERE <wipe> TIMING ['s] (<plan>|<things>) | HERE (nothing|
    no [meetings or] <things>|no plans|<dont> (schedule|plan|book|put) ([me] anything|me)|
    i (dont want anything|want nothing)) [planned|scheduled] TIMING |
    HERE <dont> (schedule|plan|book) anything [then] | HERE no (tasks|plans) [then] |
    HERE (keep|leave) (it|that day|the day) (free|clear|open) | HERE TIMING (is|'s) a write [-] off |
    HERE ((cancel|skip|drop) [all [of]] [my|the] <things> [for]|(move|take) <things> off) TIMING |
    HERE <i_am> (at|in|on) (a|an) <word> [<word>] &(all day) TIMING |
    HERE <i_am> (away|out|busy|unavailable|not available|travelling|traveling|not around) TIMING |
    HERE (<wipe>|cancel) (<my_plan>|(my|the) [whole] day|everything) [[for] TIMING] | HERE (<i_am> [<a_bit>] (sick|ill|
    unwell|poorly)|[<i_am>] not [feeling] (well|great|good)|i dont feel (well|good)|[taking|take] [a] sick day|sick|
    [<i_am>] on sick leave|[<i_am>] [signed] off (sick|ill)|(i have|ive got) (a (cold|fever|migraine)|[the] flu|
    covid)) [TIMING]""": clear,
}

_PACE = {
    """!(<i_am>|i|<things>) OVERRUNNING (overran|overrun|overrunning|dragging [on]|dragged [on]|
    <goes> (over|long|late)) [by] [SPAN|NUMBER] |
    !(<i_am>|i) OVERRUNNING <goes> (SPAN|NUMBER) (over|long|late)""": (
        lambda cause, minutes: Late(minutes, cause.name)
    ),
    """[<i_am>|i] [running|run] [<a_bit>] [SPAN] (late|behind [schedule]) [today] |
    [<i_am>] [running] (late|behind|delayed) (by SPAN|NUMBER) |
    [<anything>] (ran|running|went|is going) (over|long|late) [by] [SPAN|NUMBER] |
    [<anything>] (overran|overrunning) [by] [SPAN|NUMBER] | i overslept [by SPAN] |
    [<anything>] (ran|running|went) (SPAN|NUMBER) (over|long) | [<i_am>] (delayed|stuck in traffic) [for] [SPAN] |
    everything (is|'s|will) [going to|gonna] [be|run|start] SPAN (late|later) |
    [<i_am>] (stuck|held up) [(at|in|on) <anything>] for (MORE|SPAN) |
    (push|shift|move|delay|bump) (<things>|(my|the) [whole|entire]
    (day|<plan>)|the rest [of (today|the day|my day)]) [else] [today] [back] [by] (SPAN|BARE_MINUTES) [later|back] |
    [<anything>] (is|'s) (dragging [on]|running (over|long)|overrunning) [,] [give me|i need] [MORE]""": Late,
    """go easy [on me] DAYS_OR_TODAY | take it (easy|slow) [on me] DAYS_OR_TODAY |
    (only|just) [the] (essentials|basics|bare minimum) DAYS_OR_TODAY |
    (lighten|ease) [up] [(my|the) load|<things>|it] [up] DAYS_OR_TODAY [up] [<a_bit>] |
    make [<things>|it] DAYS_OR_TODAY [<a_bit>|a|an] <lighter> [day|one] |
    [give me|i need|i want|plan] [a|an] <lighter> (day|week|<plan>|load) DAYS_OR_TODAY |
    keep [it|<things>] DAYS_OR_TODAY <lighter> | keep it <lighter> DAYS |
    (be gentle|slow down) [with me] DAYS_OR_TODAY | [do|plan] less DAYS | (give me|i need|i want) [some|more]
    (free time|rest|time to (relax|rest|myself)|a (break|rest|breather)) DAYS_OR_TODAY |
    [<i_am>] [<a_bit>] <tired> DAYS_OR_TODAY | [i have] (low|no|zero|little) energy DAYS_OR_TODAY |
    i (didnt sleep [well]|slept (badly|terribly)|barely slept) [last night] USUAL_DAYS |
    DAYS [is|looks|feels] [way] too (full|packed|busy|much|heavy)""": Lighten,
    """[add|schedule|plan|put in|fit in|work in|build in|include|make (time|room) for|leave (time|room) for|
    block [out] [time for]|
    give me| i need|dont forget] [in] [some|my] [time for] (meal (breaks|times)|meals|mealtimes|time to eat|food breaks|
    breaks (for meals|to eat)|[(breaks|time|slots) for] [breakfast [,]] lunch [,] and dinner [breaks]) [in]
    [every day|daily|[to|into] DAYS] |
    (i need|i (get|have)|give me|leave me|add|schedule) a lunch break [every day|daily|DAYS] |
    you forgot (lunch|dinner|meals) |
    i keep (skipping|missing|forgetting) (lunch|meals) | <dont> let me (work through|skip|miss) (lunch|meals) |
    i (eat|need to eat|
    get to eat|(have|get) time (to eat|for (lunch|meals))|keep forgetting to eat) [every day|daily|DAYS]""": Meals,
    """[add|schedule|plan|put in|give me|i need|i want|id like|leave|(can|could) i (get|have)] [me] [some|more|a few|
    regular|a &(<word>+ between)] [short|little|longer|bigger]
    (breaks|break &between|breathing room|breathers|downtime) [in] [between <things>|DAYS] |
    [<leave>] (a few minutes|some (time|space|room)|a (bit|little) [of] (time|space|room)) between <things> |
    (stop|<dont>) <word> <things> (back [-] to [-] back|so (close|tight|tightly) [together])""": Breaks(),
    """(plan|replan|re - plan|organise|organize|schedule|sort|figure|work out|map|arrange|update|fix) [out] [<my_plan>]
    DAYS [out] | (replan|re - plan|plan|reflow) [<things>] USUAL_DAYS""": Replan,
    """(shift|move|push|adjust|reschedule|fix) (whatever|what|anything that|<things> that) [you] can [move]
    USUAL_DAYS""": Replan,
    """fix (that|it) USUAL_DAYS | (shift|move|push|adjust|reschedule|fix|sort) (<things>|the rest|<my_plan>) [back|
    around|out|along] [accordingly] USUAL_DAYS""": Replan,
    "(make|build|create|draft) [me] (a|my|the) <plan> DAYS_OR_TODAY": Replan,
    """(start over|start again|reshuffle|rearrange|optimise|optimize|rebuild|redo) [<things>|<my_plan>] DAYS_OR_TODAY |
    (plan|replan) [<things>] DAYS_OR_TODAY (from scratch|afresh)""": lambda days: Replan(days, fresh=True),
}

TABLE: Table = {
    "REQUEST": _HISTORY | _KEEPING_FREE | _PACE,
    "CLEAR": _CLEARING,
    "OVERRUNNING": {"!(<anything> <auxiliary> <overruns>) THING | THING <auxiliary> &<overruns>": same},
    "auxiliary": "is|'s|has|was|will",
    "goes": "ran|run|running|went|going|gone",
    "overruns": "overran|overrun|overrunning|dragging|dragged|<goes>",
}
