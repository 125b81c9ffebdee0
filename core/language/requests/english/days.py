"""English requests about whole days, settings and preferences."""

from dataclasses import replace

from core.language.grammar.clocks import clock_range
from core.language.grammar.engine import Table, same
from core.language.grammar.facts import weekdays
from core.language.requests.pieces import Timing, always, buffer, clear, delay_from, end_day, good_starts, start_day
from core.language.requests.values import (
    Batch,
    Breaks,
    Days,
    Forget,
    IfCancelled,
    Late,
    Lighten,
    Meals,
    MoreOf,
    Prefer,
    Replan,
    SetBuffer,
    SetCap,
    SetGap,
    SetHours,
    Undo,
)
from core.model.item import PARTS_OF_DAY
from core.model.sense import ClockRange

_HISTORY = {
    """[no] (undo|revert|reverse|roll back) [it|that|this|[the|my|that] last [change|one|thing|
    step|edit]|the change|what you [just] did] | [no] (take|put|change) (it|that) back | scratch that | go back |
    cancel (that|the last change) | (put|change) (it|that|everything) back (the way|how|as|where) it was |
    (that 's|thats|that is) not what i (meant|wanted) | i didnt mean (that|to do that) | ctrl [`+`|-] z""": Undo(),
    "redo [it|that|[the] last [change|one]]": Undo(redo=True),
}

_KEEPING_FREE = {
    "CLEAR [,] [but|and] (except [for]|apart from|other than|besides|(but|and) (keep|leave|not)|keep|but) THINGS": (
        lambda cleared, spared: replace(cleared, spared=spared)
    ),
    """CLEAR [,|.|-] [and|so] (move|do|pull|put|shift|bring|fit) (it|that|them|those|the (work|rest)|<things>)
    [to|in] <earlier>""": (lambda cleared: replace(cleared, pull_earlier=True)),
    "CLEAR": same,
}

_CLEARING = {
    "HERE (keep|leave) TIMING (free|clear) [for [my] <word>] (every day|daily)": lambda here, timing: clear(
        here, always(timing)
    ),
    "HERE (keep|leave) TIMING (free|clear) for [my] <word>": clear,
    "HERE (<i_am> (done|finished) [working] for (today|the day)|call it a (day|night)|that 's it for today)": (
        lambda here: clear(here, None)
    ),
    "HERE (take|give me|i want|i need) the PART off DATE": lambda here, part, day: clear(
        here, Timing(Days(day, day), within=ClockRange(*PARTS_OF_DAY[part])), True
    ),
    "HERE never (schedule|plan|book|put) anything TIMING": lambda here, timing: clear(here, always(timing)),
    "HERE [i] never work TIMING | HERE i dont work TIMING": lambda here, timing: clear(here, always(timing), True),
    "HERE (push|shift|move|delay) (<things>|&((my|the|this) PART)) TIMING [back] [by] SPAN [later|back]": delay_from,
    "HERE [TIMING] <day_ends> (by|at|before|around|no later than) HOUR [TIMING]": (
        lambda here, a, clock, b: end_day(here, clock, a or b)
    ),
    "HERE <day_ends> [early] [TIMING] [,] (by|at|before) HOUR": lambda here, timing, clock: end_day(
        here, clock, timing
    ),
    "HERE [TIMING] <work_ends> (by|at|before|around) HOUR [TIMING]": (
        lambda here, a, clock, b: end_day(here, clock, a or b, True)
    ),
    "HERE [TIMING] <day_starts> HOUR [TIMING]": lambda here, a, clock, b: start_day(here, clock, a or b),
    """HERE (start|begin) [late|later] TIMING [,] (at|from|after|like|say|around)
    HOUR""": lambda here, timing, clock: start_day(here, clock, timing),
    """HERE (no (work|working) [tasks|stuff] | nothing work [-] related | <dont> (work|(schedule|plan|put) [any] work)
    | [<i_am>] not working | <i_am> off [work] | [<i_am>] (on (holiday|vacation|leave)|out of [the] office|ooo) | [take|
    taking|<i_am> taking|i have] [a|the] day off | holiday | vacation) TIMING |
    HERE [take|taking|<i_am> taking|give me|i have|i want|i need|ive got] TIMING off [work] |
    HERE TIMING is [a|my] (day off|[bank|public|national] holiday) |
    HERE keep TIMING (free (of|from) work|work [-] free) | HERE TIMING [(is|are) for <word>+] [,] no work""": (
        lambda here, timing: clear(here, timing, True)
    ),
    """HERE <wipe> [[out|off] <my_plan>|<things>] [for|from|off] TIMING |
    HERE (keep|leave) TIMING (free|clear|open|empty) | HERE <wipe> TIMING ['s] (<plan>|<things>) | HERE (nothing|
    no [meetings or] <things>|no plans|<dont> (schedule|plan|book|put) [me] anything) [planned|scheduled] TIMING |
    HERE <dont> (schedule|plan|book) anything [then] | HERE no (tasks|plans) [then] |
    HERE (keep|leave) (it|that day|the day) (free|clear|open) | HERE TIMING is a write [-] off |
    HERE ((cancel|skip|drop) <things> [for]|(move|take) <things> off) TIMING |
    HERE <i_am> (away|out|busy|unavailable|not available|travelling|traveling|not around) TIMING |
    HERE (<wipe>|cancel) (<my_plan>|(my|the) [whole] day|everything) [[for] TIMING] | HERE (<i_am> [<a_bit>] (sick|ill|
    unwell|poorly)|[<i_am>] not [feeling] (well|great|good)|i dont feel (well|good)|[taking|take] [a] sick day|sick|
    (i have|ive got) (a (cold|fever|migraine)|[the] flu|covid)) [TIMING]""": clear,
}

_PACE = {
    """[<i_am>|i] [running|run] [<a_bit>] [SPAN] (late|behind [schedule]) [today] |
    [<i_am>] [running] (late|behind|delayed) by SPAN |
    [<anything>] (ran|running|went|is going) (over|long|late) [by] [SPAN|NUMBER] |
    [<anything>] (overran|overrunning) [by] [SPAN|NUMBER] | i overslept [by SPAN] |
    [<anything>] (ran|running|went) (SPAN|NUMBER) (over|long) | [<i_am>] (delayed|stuck in traffic) [for] [SPAN] |
    [<i_am>] (stuck|held up) [(at|in|on) <anything>] for (MORE|SPAN) | (push|shift|move|delay|bump) (<things>|(my|the)
    day|the rest [of (today|the day|my day)]) [else] [today] [back] [by] (SPAN|BARE_MINUTES) [later|back] |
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
    """[add|schedule|plan|put in|fit in|include|make (time|room) for|leave (time|room) for|block [out] [time for]|
    give me| i need|dont forget] [in] [some|my] [time for] (meal (breaks|times)|meals|mealtimes|time to eat|food breaks|
    breaks (for meals|to eat)|[breakfast [,]] lunch [,] and dinner [breaks]) [in] [every day|daily|DAYS] |
    (i need|give me|leave me|add|schedule) a lunch break [every day|daily|DAYS] | you forgot (lunch|dinner|meals) |
    i keep (skipping|missing|forgetting) (lunch|meals) | <dont> let me (work through|skip|miss) (lunch|meals) | i (eat|
    get to eat|(have|get) time (to eat|for (lunch|meals))|keep forgetting to eat) [every day|daily|DAYS]""": Meals,
    """[add|schedule|plan|put in|give me|i need|i want|leave] [me] [some|more|a few|regular] [short]
    (breaks|breathing room|breathers|downtime) [in] [between <things>|DAYS] |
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

_SETTINGS = {
    """[<leave>] SPAN [of] [<slack>] (between|after) [each|every|all] [of] [my|the]
    (<things>|task|block|item|thing|activity)""": SetGap,
    """[<leave>] [a] <slack> of SPAN [between <things>] | [<leave>] SPAN (gap|gaps|breaks) |
    [<leave>] SPAN [<slack>] in between [<things>]""": SetGap,
    "(set|make|change) [the] (gap|gaps) [to] SPAN | space <things> [out] [by] SPAN [apart]": SetGap,
    "[<leave>|take] SPAN (break|breaks) (every|after every|after each) (LENGTH|hour)": (
        lambda minutes, _: SetGap(minutes)
    ),
    "(no|remove [the]) (gap|gaps|breaks) [between <things>]": SetGap(0),
    "(no|remove [the]) (buffer|buffers) [around <meetings>]": SetBuffer(0, 0),
    "[<leave>] SPAN [of] [<slack>] SIDES <meetings> | [<leave>] [a] <slack> of SPAN SIDES <meetings>": (buffer),
    "(pad|buffer) <meetings> (by|with) SPAN": lambda minutes: SetBuffer(minutes, minutes),
    "no back [-] to [-] back <meetings>": SetBuffer(after=10),
    """[<leave>] SPAN [of] (<slack>|to (prep|prepare|get ready|recover)) SIDES THING |
    (leave|keep) SPAN SIDES THING [free|clear] | [<leave>] SPAN &(before and|around|either|each) SIDES THING""": (
        buffer
    ),
    """[<leave>] SPAN [of] [<slack>] (each way|both ways|there and back) (for|to) THING |
    [<leave>] SPAN [of] (travel [time]|drive|commute) (for|to [and from]) THING [<each_way>]""": (
        lambda minutes, target: SetBuffer(minutes, minutes, target)
    ),
    """(it takes|it 's|its|i need) [me] SPAN (to (get|drive|travel|walk)|drive|walk|ride) to THING
    [and back|<each_way>]""": (lambda minutes, target: SetBuffer(minutes, minutes, target)),
    "(i need|give me|allow|leave [me]) SPAN to (get|drive|walk) (home|back) (after|from) THING": (
        lambda minutes, target: SetBuffer(None, minutes, target)
    ),
    "THING is [a] SPAN (away|drive [away]|walk [away]) [by <word>|on foot] [<each_way>]": (
        lambda target, minutes: SetBuffer(minutes, minutes, target)
    ),
    """(<dont> (schedule|plan|give me|do) (more than|over)|<at_most>|only|(cap|limit) me (at|to)) SPAN [of]
    <focus> CAP_DAYS | SPAN [of] <focus> (max|at most|tops) CAP_DAYS |
    SPAN [of] <focus> &((a|per) day (max|at most|tops)) CAP_DAYS |
    (cap|limit|keep) [my] [daily] <focus> (at|to|under) SPAN CAP_DAYS |
    i can only (work|focus|do) [for] SPAN [[of] <focus>] CAP_DAYS |
    (<dont> (work|focus|concentrate) [for] (more|longer) than|work <at_most>) SPAN CAP_DAYS""": (
        lambda minutes, days: SetCap(minutes, days or None)
    ),
    "(no|remove|lift|drop) [the|my] [daily] [<focus>] (cap|limit) [on <focus>]": SetCap(None),
    "<my_hours> [WEEKDAYS] [from|between] WORK_RANGE [[on] WEEKDAYS] [now]": (
        lambda before, clocks, after: SetHours(clocks[0], clocks[1], weekdays(before or after or ()))
    ),
    "i [usually|normally|always] (start|begin) [work|working] at HOUR [[on] &<repeating> WEEKDAYS]": (
        lambda clock, days: SetHours(start=clock.time(5), weekdays=weekdays(days or ()))
    ),
    "i [usually|normally|always] (finish|stop|end|leave) [work|working] at HOUR [[on] &<repeating> WEEKDAYS]": (
        lambda clock, days: SetHours(end=clock.within("pm").time(), weekdays=weekdays(days or ()))
    ),
}

_WISHES = {
    """[<i_or_mind>] <works> (best|better|well|most clearly) PREFERRED |
    [<i_am>] [<a_bit>] [at my] (best|sharpest|(most|more) (productive|focused|alert|creative|awake)) PREFERRED |
    <i_am> [more of|really] (a|an) PREFERRED person | PREFERRED (are|is) [best|better] for <focus> |
    [i] [prefer|like] [to] [do|doing|put|schedule|keep] [my|the] <focus> PREFERRED |
    (keep|save|reserve|protect|use) PREFERRED for <focus> |
    my (best|peak|most productive) (hours|time) (are|is) PREFERRED |
    PREFERRED (are|is) my (best|peak|most productive) (hours|time) | i do my best <word> PREFERRED |
    PREFERRED (are|is) when i (<works> best|<anything> (best|most) <anything>)""": (
        lambda starts: Prefer("focus", starts)
    ),
    """<i_am> (useless|no good|sluggish|slow|foggy) <late_hours> |
    i (get (sleepy|tired)|crash|cant (focus|think|concentrate)) <late_hours> |
    (afternoons|evenings) are (bad|no good|terrible|useless) for (<focus>|concentrating)""": (
        Prefer("focus", good_starts("morning"))
    ),
    "<i_am> not a morning person": Prefer("focus", good_starts("afternoon")),
    "<i_am> a night owl": Prefer("focus", good_starts("evening")),
    "<i_am> an early (bird|riser)": Prefer("focus", good_starts("morning")),
    """i [really] (prefer|like|love|usually|always|normally|tend) [to]
    [do|doing|have|having|go [to|for]|going [to]|eat|take] [a] DEFINITE PREFERRED |
    DEFINITE (is|are|works|work) (best|better) PREFERRED | always [do|put|schedule] DEFINITE PREFERRED""": Prefer,
    "PREFERRED (are|is) [best] for DEFINITE | i (prefer|like) PREFERRED [for] NAME": (
        lambda starts, subject: Prefer(subject, starts)
    ),
    "DEFINITE (usually|always|normally|typically) (takes|take|lasts) [me] SPAN": (
        lambda subject, minutes: Prefer(subject, minutes=minutes)
    ),
    "forget (what i (said|told you) about|my (preference|preferences) (for|about|on)) DEFINITE": Forget,
    "forget (my preferences|everything [about me]|what you know [about me])": Forget(""),
    "(get|be) (fit|fitter|in shape|more active)": MoreOf("exercise"),
    """(do|run|put|make|get|knock out) [all] [of] BATCHED [done] <together> [DAYS] |
    (batch|group|bundle|combine|cluster) [up] [all] [of] BATCHED [<together>] DAYS |
    (batch|group|bundle|combine|cluster) [up] [all] [of] BATCHED [<together>]""": Batch,
    "(do|run|put|make|get) [all] [of] BATCHED [done] DAYS <together> | all [of] BATCHED <together> [DAYS]": Batch,
    "(if|in case|should) THING <falls_through> [,] [then] <use_time> THING [<in_its_time>]": IfCancelled,
    "<use_time> THING [<in_its_time>] if THING <falls_through>": lambda item, event: IfCancelled(event, item),
}

TABLE: Table = {
    "REQUEST": _HISTORY | _KEEPING_FREE | _PACE | _SETTINGS | _WISHES,
    "WISH": {
        "[i should|i must] (get|do|have|make|spend|find|fit in) [some] more [time [for|to|on]] ACTIVITY": MoreOf,
        "(i want|i need|id like) more [time (for|to)] ACTIVITY | !^ ACTIVITY more [often|regularly]": MoreOf,
        """make [some] time for ACTIVITY | i (never|dont) (have|get|find) [enough] time (for|to) ACTIVITY |
        spend more time with [my|the] ACTIVITY""": MoreOf,
        """(i [really] should|i must) [really] ACTIVITY more [often|regularly] |
        !^ (start|take up|get back (into|to)) ACTIVITY""": MoreOf,
    },
    "ACTIVITY": {"!(<command>|<the>|it|time|be|really) &(<word> [<word>] (more|<finished>)) NAME": same},
    "CLEAR": _CLEARING,
    "day_ends": """(end|finish|wrap up) (my|the) day | [be|i want to be] (done|finished) [for the day|with everything] |
        call it a day | wrap [<things>] up | (finish|end|stop) [<things>] | (have|get) <things> (done|finished) |
        <things> done | [i want|id like] my day (ends|should end|to end) | wind down |
        <i_am> (leaving|heading (out|home)) | !^ (leave|head out|go home|be home|get home|be out of here|be out [of]
        the door|(get|go) to (bed|sleep)|be in bed) | [be] free""",
    "work_ends": """(stop|finish|end|quit|leave) (work|working|the office|my (workday|work day)) |
        (log|clock|knock|sign) (off|out) | [be] done (with work|working)""",
    "day_starts": """(ill|i will) (be in|get in|start) (at|around|from) |
        (start|begin) [(my|the) day] (at|from|after|no earlier than) | <dont> start [(my|the) day] (before|until) |
        [let me] sleep [in] until | my day starts at""",
    "wipe": "clear|free [up]|wipe|empty|block [out|off]|scrap|write off",
    "earlier": "earlier [in the week|this week|on|days] | forward | before [then|that]",
    "lighter": """light|lighter|easy|easier|quiet|quieter|gentle|gentler|relaxed|calmer|slow|chill|more relaxed|
        less (busy|packed|full|intense|hectic|crazy|stressful|crowded|brutal|heavy|insane)""",
    "tired": """tired|exhausted|knackered|wiped [out]|drained|shattered|worn out|(burnt|burned|burning) out|overwhelmed|
        stressed [out]|fried|beat|hungover""",
    "leave": """[always] (leave|keep|add|put|give|allow|block [out|off]|schedule|insert|reserve|include|account for|
        factor in|allow for|build in|i need|i want|id like) [me] [at least] | at least""",
    "slack": """gap|gaps|break|breaks|buffer|buffers|free [time]|clear|space|breather|breathing room|padding|rest|
        (travel|prep|buffer) [time]""",
    "each_way": "each way|both ways",
    "SIDES": {
        "before and after|around|[on] (either|each|both) (side|sides) of|for": (True, True),
        "before|ahead of": (True, False),
        "after|between": (False, True),
    },
    "focus": """focus [work|time]|focusing|
        (deep|focused|hard|demanding|difficult|creative|heavy) (work|tasks|stuff|things)|work|thinking|concentration""",
    "CAP_DAYS": {"[(a|per|each|every) day|daily] [max|at most|tops]": (), "DAYS": same},
    "my_hours": """i [only|usually|normally|now] work |
        [set|change|make] [my] (work|working|office) (hours|day) [are|is|to|:] | my (hours|workday) (are|is)""",
    "WORK_RANGE": {
        "HOUR (<to>|and) HOUR": (
            lambda start, end: clock_range(start.within("am" if 5 <= start.hour < 12 else None), end)
        )
    },
    "late_hours": "after lunch|in the (afternoon|afternoons|evening|evenings)",
    "i_or_mind": "i|[my] (brain|mind|head)",
    "works": "work|works|think|thinks|focus|focuses|concentrate|function|functions|am|is",
    "PREFERRED": {
        "[in|during|at] [the|my] [early|late] (PART|PARTS)": good_starts,
        "early [in the day]|first thing|before (lunch|noon)": good_starts("morning"),
        "after lunch": good_starts("afternoon"),
        "late at night": good_starts("night"),
        "late [in the day]|after (work|dinner)": good_starts("evening"),
        "TIMING": (
            lambda timing: (
                None
                if timing.days
                else timing.within or (timing.start and timing.clocks._replace(end=timing.end or timing.start))
            )
        ),
    },
    "BATCHED": {"DEFINITE [FURTHER_NAME+]": lambda first, more: (first, *(more or ()))},
    "FURTHER_NAME": {"(and|,|, and|`&`) DEFINITE": same},
    "together": """together|back [-] to [-] back|
        in (one|a single|the same) (trip|go|block|batch|run|outing|sitting|session)|[all] at once|in a row|
        into one <word>""",
    "falls_through": """(is|gets|get|be|was) (cancelled|canceled|called off|dropped|moved|postponed|off) |
        (fall|falls) through | (doesnt|does not) happen | cancels""",
    "use_time": """(use|give|spend|fill) (that|the|its|this) (slot|time|hour) (for|to|on|with) [work on] | put |
        do | work on | schedule""",
    "in_its_time": "there|then|in (that|its|the) (slot|place|time)",
}
