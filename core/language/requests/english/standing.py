"""English requests that hold from now on: settings, preferences and wishes."""

from dataclasses import replace
from functools import partial

from core.domain.sense import ClockRange
from core.domain.time import weekdays
from core.language.engine.parser import Table, same
from core.language.requests import values as v
from core.language.requests.meanings import flipped
from core.language.requests.pieces import Timing, buffer, good_starts
from core.language.values.clocks import clock_range

_focus = partial(v.Prefer, "focus")


def _both_ways(minutes: int, target: v.Target | None = None) -> v.SetBuffer:
    return v.SetBuffer(minutes, minutes, target)


def _starts(timing: Timing) -> ClockRange | None:
    at = ClockRange(timing.start, timing.end or timing.start) if timing.start else None
    return None if timing.days else timing.within or at


_SETTINGS = {
    """[<leave>] SPAN [of] [<slack>] (between|after) [each|every|all] [of] [my|the]
    (<things>|task|block|item|thing|activity)""": v.SetGap,
    """[<leave>] [a] <slack> of SPAN [between <things>] | [<leave>] SPAN (gap|gaps|breaks) |
    [<leave>] SPAN [<slack>] in between [<things>]""": v.SetGap,
    "[set|make|change] [the] (gap|gaps) [to|:] SPAN | space <things> [out] [by] SPAN [apart]": v.SetGap,
    "[<leave>|take] SPAN (break|breaks) (every|after every|after each) (LENGTH|hour)": (
        lambda minutes, _: v.SetGap(minutes)
    ),
    "(no|remove [the]) (gap|gaps|breaks) [between <things>]": v.SetGap(0),
    "(no|remove [the]) (buffer|buffers) [around <meetings>]": v.SetBuffer(0, 0),
    "[<leave>] SPAN [of] [<slack>] SIDES <meetings> | [<leave>] [a] <slack> of SPAN SIDES <meetings>": buffer,
    "(pad|buffer) <meetings> (by|with) SPAN | [set] [the] [meeting] (buffer|buffers) [to|:] SPAN": _both_ways,
    "no back [-] to [-] back <meetings>": v.SetBuffer(after=10),
    """[<leave>] SPAN [of] (<slack>|to (prep|prepare|get ready|recover)) SIDES THING |
    (leave|keep) [the] SPAN SIDES THING [free|clear] | [<leave>] SPAN &(before and|around|either|each) SIDES THING""": (
        buffer
    ),
    """[<leave>] SPAN [of] [<slack>] (each way|both ways|there and back) (for|to) THING |
    [<leave>] SPAN [of] (travel [time]|drive|commute) (for|to [and from]) THING [<each_way>]""": _both_ways,
    """(it takes|it 's|its|i need) [me] SPAN (to (get|drive|travel|walk)|drive|walk|ride) to THING
    [and back|<each_way>]""": _both_ways,
    "(i need|give me|allow|leave [me]) SPAN to (get|drive|walk) (home|back) (after|from) THING": (
        lambda minutes, target: v.SetBuffer(None, minutes, target)
    ),
    """THING (is|'s) [a] SPAN [drive|walk|ride] (away|drive|walk|from (here|home|work|me|the office)) [by <word>|
    on foot] [<each_way>]""": flipped(_both_ways),
    """(<dont> (schedule|plan|give me|do) (more than|over)|<at_most>|only|(cap|limit) me (at|to)) SPAN [of]
    <focus> CAP_DAYS | SPAN [of] <focus> (max|at most|tops) CAP_DAYS |
    SPAN [of] <focus> &((a|per) day (max|at most|tops)) CAP_DAYS |
    (cap|limit|keep) [my] [daily] <focus> (at|to|under) SPAN CAP_DAYS |
    i can only (work|focus|do) [for] SPAN [[of] <focus>] CAP_DAYS |
    (<dont> [(make|let|have) me] (work|focus|concentrate) [for] (more|longer) than|work <at_most>) SPAN CAP_DAYS""": (
        lambda minutes, days: v.SetCap(minutes, days or None)
    ),
    """(no|remove|lift|drop) [the|my] [daily] (<focus> (cap|limit)|(cap|limit) on <focus>|cap)""": v.SetCap(None),
    """[<give_me>] <no_more_than> NUMBER <todos> DAYS | [<give_me>] NUMBER <todos> <tops> DAYS |
    i (can only|only) (do|handle|manage|want) NUMBER <todos> DAYS""": v.SetLimit,
    "[<give_me>] (fewer|less) than NUMBER <todos> <a_day>": lambda count: v.SetLimit(count - 1),
    """[<give_me>] <no_more_than> NUMBER [<todos>] [(on|in) <my_list>] <a_day> [<tops>] |
    [<give_me>] NUMBER <todos> (<a_day> [<tops>]|<tops> <a_day>) | NUMBER <a_day> [,] <tops> |
    [i] <dont> (schedule|plan|give me|put|do|want|show me) (more than|over) NUMBER [<todos>] <a_day> |
    (cap|limit|keep|restrict) [me|it|[my|the] [daily] <todos>|my (day|days)|(each|every) day] (at|to) NUMBER
    (<todos> [<a_day>]|<a_day>) [<tops>] | (cap|limit) [my|the] (daily <todos>|<todos> <a_day>) (at|to) NUMBER |
    i (can [only]|only|cant|cannot) (do|handle|manage|cope with|want|get through) [more than|about] NUMBER
    [<todos>] <a_day> |
    [set|change|make|raise|lower] [the|my] (<todo_limit>|<todos> <a_day>) [to|is|at|of|:] NUMBER [<todos>] [<a_day>] |
    <no_more_than> <todos> <a_day> [:|is|to|=] NUMBER | (set|change|raise|lower) (the|my) limit to NUMBER |
    make (it|that) NUMBER [<todos>] <a_day>""": v.SetLimit,
    """(no [more]|remove|lift|drop|forget|scrap|clear|turn off|get rid of) [the|my] (<todo_limit>|limit|limits)
    [(on|to|for) [the number of|how many] [my] <todos>] [<a_day>] [anymore] | no (cap|maximum) on <todos> [<a_day>] |
    (unlimited|any number of) <todos> [<a_day>] | (<dont> limit|stop limiting) [my|the number of] <todos> [<a_day>] |
    (take|turn|switch) [the|my] (<todo_limit>|limit) off |
    as many <todos> [<a_day>] as (fit|you like|possible) [<a_day>]""": v.SetLimit(),
    """[give me|i need|i want|id like|(can|could) i (have|get)|make [me]|plan] [a] [<a_bit>] lighter (plan|schedule|
    load|workload|days)
    [<from_now>] |
    (make|keep) (my|the) (days|plan|plans|schedule) [<a_bit>] (lighter|easier|less (busy|full|packed)) [<from_now>] |
    lighten (my|the) (days|plan|schedule) [<from_now>] | [<give_me>] (fewer|less) <todos> (<a_day>|<from_now>) |
    [<give_me>] less <a_day> | (go|plan|keep it) (lighter|easier) <from_now> |
    (this|the|my) [daily] (plan|schedule) is [<a_bit>] too (much|heavy|ambitious) [for me] |
    (my|the) days are [<a_bit>] (too (full|packed|busy|heavy)|overloaded|crammed) | [plan|schedule] fewer <todos> |
    (you (plan|schedule|give me)|youre (planning|scheduling|giving me)|there are|i have|^)
    too (much|many <todos>) <a_day> |
    i (never|cant|cannot) (get through|finish|keep up with) (my|the) (plan|daily (plan|list))""": v.LighterPlan(),
    """(no|i (dont|do not) (want|need) a|stop (offering|suggesting) [me] [a|the]|<dont> (offer|suggest) [me] [a|the]|
    dismiss [the]) lighter (plan|plans|schedule) [again|offer] | <dont> plan lighter""": v.LighterPlan(wanted=False),
    "<my_hours> [WEEKDAYS] [from|between] WORK_RANGE [[on] WEEKDAYS] [now]": (
        lambda before, clocks, after: v.SetHours(clocks[0], clocks[1], weekdays(before or after or ()))
    ),
    "OWN_HOUR [[on] &<repeating> WEEKDAYS]": lambda hours, days: replace(hours, weekdays=weekdays(days or ())),
    "[on] &<repeating> WEEKDAYS [,] OWN_HOUR": lambda days, hours: replace(hours, weekdays=weekdays(days)),
}

_JOBS = {
    """i (dont|do not) (have a [day] job|work) [<at_present>] | [i have|ive [got]] no [day] job [<at_present>] |
    [<i_am>|i|ive|i have] [currently|now] (retired|unemployed|jobless|between jobs|out of work|not employed|job [-]
    hunting)
    [now|<at_present>] |
    <i_am> (a (pensioner|retiree)|a (stay [-] at [-] home|full [-] time) (parent|mum|mom|mother|dad|father))
    [<at_present>] |
    <i_am> (not working <at_present>|currently not working|not currently (working|employed)) |
    i no longer (work|have a job) | i havent got a job |
    (i|ive) (lost|quit|left) my job | i (dont have|have no) [any] (work|working|office) hours""": v.SetJob("none"),
    """[all] my <shifts> (are|is|'s) [all|already] (in|on) (<my_plan>|(my|the) <word> calendar) |
    i (work|do) [in] [<irregular>] (shifts|shift work) [now|(at|in) (a|an|the) <word>] | i work <irregular> hours |
    <i_am> a shift worker |
    <i_am> on (shifts|shift work|a (rota|roster)) | i work (to|on) a (rota|roster) |
    my [work|working] (hours|shifts) (vary|change|are <irregular>) [(every|each) week|from week to week] |
    (i (dont have|have no)|<i_am> (a|an) <word> (with no|without)) (fixed|regular|set) [work|working] hours |
    i dont (have|work|do) [a] ((9|nine) (to|-) (5|five) [job]|(office|regular|normal|fixed) hours|(regular|normal|
    office) job) |i work (nights and days|days and nights|earlies and lates) [[,] [and] (its|it 's|theyre) [all] in
    <my_plan>] |
    (use|take|get|read) my <shifts> (from|in) <my_plan> | i work when my calendar says [so]""": v.SetJob("shifts"),
    """i (have|got) a [new|regular|day] job (now|&again) | i work (regular|normal|office|fixed) hours [now] |
    i (dont|no longer) (work|do) shifts [anymore] | <i_am> (no longer|not) (retired|unemployed|on shifts)
    [anymore]""": (v.SetJob("hours")),
}

_WISHES = {
    """[<i_or_mind>] <works> (best|better|well|most clearly) PREFERRED |
    [<i_am>] [<a_bit>] [at my] (best|sharpest|(most|more) (productive|focused|alert|creative|awake)) PREFERRED |
    <i_am> [more of|really] (a|an) PREFERRED person | PREFERRED (are|is) [best|better] for <focus> |
    [i] [prefer|like] [to] [do|doing|put|schedule|keep] [my|the] <focus> !(from|at|CLOCK) PREFERRED |
    (keep|save|reserve|protect|use) PREFERRED for <focus> |
    my (best|peak|most productive) (hours|time) (are|is) PREFERRED |
    PREFERRED (are|is) my (best|peak|most productive) (hours|time) | i do my best <word> PREFERRED |
    PREFERRED (are|is) when i (<works> best|<anything> (best|most) <anything>)""": _focus,
    """<i_am> (useless|no good|sluggish|slow|foggy) <late_hours> |
    i (get (sleepy|tired)|crash|cant (focus|think|concentrate)) <late_hours> |
    (afternoons|evenings) are (bad|no good|terrible|useless) for (<focus>|concentrating)""": (
        _focus(good_starts("morning"))
    ),
    "<i_am> not a morning person": _focus(good_starts("afternoon")),
    "<i_am> a night owl": _focus(good_starts("evening")),
    "<i_am> an early (bird|riser)": _focus(good_starts("morning")),
    """i [really] (prefer|like|love|usually|always|normally|tend) [to]
    [do|doing|have|having|go [to|for]|going [to]|eat|take] [a] DEFINITE PREFERRED |
    DEFINITE (is|are|works|work) (best|better) PREFERRED | always [do|put|schedule] DEFINITE PREFERRED""": v.Prefer,
    "PREFERRED (are|is) [best] for DEFINITE | i (prefer|like) PREFERRED [for] NAME": flipped(v.Prefer),
    "<dislike> [<doing_it>] DISLIKED AVOIDED | DISLIKED (is|are) <bad> AVOIDED": v.Avoid,
    "(avoid|<dislike>) AVOIDED for DISLIKED | AVOIDED (is|are) <bad> for DISLIKED": flipped(v.Avoid),
    "DEFINITE (usually|always|normally|typically) (takes|take|lasts) [me] SPAN": (
        lambda subject, minutes: v.Prefer(subject, minutes=minutes)
    ),
    "forget (what i (said|told you) about|my (preference|preferences) (for|about|on)) DEFINITE": v.Forget,
    "forget (my preferences|everything [about me]|what you know [about me])": v.Forget(""),
    "(get|be) (fit|fitter|in shape|more active)": v.MoreOf("exercise"),
    """(do|run|put|make|get|knock out) [all] [of] BATCHED [done] <together> [DAYS] |
    <batch> [all] [of] BATCHED [<together>] DAYS |
    <batch> [all] [of] BATCHED [<together>] | keep [all] [of] BATCHED <together> [DAYS]""": v.Batch,
    "(do|run|put|make|get) [all] [of] BATCHED [done] DAYS <together> | all [of] BATCHED <together> [DAYS]": v.Batch,
    "(if|in case|should) THING <falls_through> [,] [then] <use_time> THING [<in_its_time>]": v.IfCancelled,
    "<use_time> THING [<in_its_time>] if THING <falls_through>": flipped(v.IfCancelled),
}

TABLE: Table = {
    "REQUEST": _SETTINGS | _JOBS | _WISHES,
    "WISH": {
        "[i should|i must] (get|do|have|make|spend|find|fit in) [some] more [time [for|to|on]] ACTIVITY": v.MoreOf,
        "(i want|i need|id like) more [time (for|to)] ACTIVITY | !^ ACTIVITY more [often|regularly]": v.MoreOf,
        """make [some] time for ACTIVITY | i (never|dont) (have|get|find) [enough] time (for|to) ACTIVITY |
        spend more time with [my|the] ACTIVITY""": v.MoreOf,
        """(i [really] should|i must) [really] ACTIVITY more [often|regularly] |
        !^ (start|take up|get back (into|to)) ACTIVITY""": v.MoreOf,
    },
    "ACTIVITY": {"!(<command>|<the>|it|time|be|really) &(<word> [<word>] (more|<finished>)) NAME": same},
    "SIDES": {
        "before and after|around|[on] (either|each|both) (side|sides) of|for": (True, True),
        "before|ahead of": (True, False),
        "after|between": (False, True),
    },
    "CAP_DAYS": {"[(a|per|each|every) day|daily] [max|at most|tops]": (), "DAYS": same},
    "OWN_HOUR": {
        "i [usually|normally|always] (start|begin) [work|working] at HOUR": lambda clock: v.SetHours(
            start=clock.time(5)
        ),
        "i [usually|normally|always] (finish|stop|end|leave) [work|working] at HOUR": (
            lambda clock: v.SetHours(end=clock.within("pm").time())
        ),
    },
    "WORK_RANGE": {
        "HOUR (<to>|and) HOUR": (
            lambda start, end: clock_range(start.within("am" if 5 <= start.hour < 12 else None), end)
        )
    },
    "PREFERRED": {
        "[early|late] [in|during|at] [the|my] [early|late] (PART|PARTS)": good_starts,
        "early [in the day]|first thing|before (lunch|noon)": good_starts("morning"),
        "after lunch": good_starts("afternoon"),
        "late at night|before (bed|bedtime|i (sleep|go to bed))": good_starts("night"),
        "late [in the day]|after (work|dinner)": good_starts("evening"),
        "TIMING": _starts,
    },
    "DISLIKED": {"<focus>": "focus", "!<doing_it> !([<anything>] (this|DAY)) DEFINITE": same},
    "AVOIDED": {"!this &([<anything>] (PART|PARTS|early|late|first|lunch|dinner|work)) PREFERRED": same},
    "BATCHED": {"DEFINITE [((and|,|, and|`&`) DEFINITE)+]": lambda first, more: (first, *(more or ()))},
}
