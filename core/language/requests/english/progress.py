"""English reports that something is done, in whole or in part."""

from functools import partial

from core.language.engine.parser import Table, same
from core.language.requests import meanings
from core.language.requests.meanings import flipped
from core.language.requests.pieces import thing
from core.language.requests.values import EndSession, Finish, Missed, Progress

_REOPEN = partial(Finish, done=False)

_SESSIONS = {
    """[<i_did>|<i_am>|that 's] <stopping> [with|on|working on] (this|that|the|my|today 's|the current) <session>
    [<for_today>] | (this|that|the|my|today 's|the current|^) <session> [is|'s] (<done>|over) [<for_today>] |
    (end|finish|close|stop|tick off|check off) (this|the|the current|today 's) <session> |
    mark (this|the|the current|today 's) <session> [as] <done> |
    [<i_am>] <stopping> with (this|that) <for_today>""": EndSession(),
    "[that 's|thats|that is] enough [of (this|that|it)] for now": EndSession(worked=False),
    """WORKED_ON [is|are|'s|:|-|,] [all] (<done>|over|wrapped up) <for_today> |
    [<i_did>|<i_am>] [all] <stopping> [with|on|work on|working on] WORKED_ON <for_today> |
    (mark|tick|check) [off] WORKED_ON [off|[as] <done>] <for_today> |
    [<i_did>|<i_am>] <stopping> [with] today 's [<portion> (of|on)] WORKED_ON |
    today 's [<portion> (of|on)] WORKED_ON [is|are|'s] <done> |
    [<i_did>|<i_am>] <stopping> [with] (a|one|another|this|the|my) [<word>] <session> (of|on|for) WORKED_ON
    [<so_far>|<for_today>] |
    (that 's|thats|that is) [it|all|me] [<done>] (for|on|with) WORKED_ON (<for_today>|today) |
    (that 's|thats|that is) WORKED_ON <done> <for_today> |
    [<i_did>] (did|done) my WORKED_ON (hours|time|<portion>) (<for_today>|today) |
    (end|stop|close) <the> WORKED_ON (session|block) | [<i_did>] <stopping> (a|one|another) WORKED_ON (session|block) |
    [<i_did>] made [good|some] progress (on|with) WORKED_ON [,] [<i_am>] <done> <for_today> |
    [<i_am>] (call|calling) it (a (day|night)|quits) (on|with|for) WORKED_ON [<for_today>] |
    [<i_did>] (did|done|worked) (enough|my (bit|share|part|hours)) [work] [on|of|for] WORKED_ON
    (<for_today>|today)""": (EndSession),
    """[that 's|thats|that is|[<i_did>] had] enough [of|work on|with] WORKED_ON (<for_today>|today) |
    (that 's|thats|that is) enough [of|work on] !for WORKED_ON | no more [work on] WORKED_ON (<for_today>|today) |
    [<i_am>] (stop|stopping) (here|there) (with|on) WORKED_ON [<for_today>] |
    (thatll|that will|that should) do (for|on|with) WORKED_ON (<for_today>|today) |
    [ill|i will] ((continue|carry on|go on) [with]|get back to|resume) WORKED_ON tomorrow |
    [ill|i will] pick (WORKED_ON [back] up|up WORKED_ON &again) [again] tomorrow |
    [<i_am>] (stop|stopping|pausing|parking|leaving|packing up|putting (down|away)) [work on|working on] WORKED_ON
    [there|here] <for_today>""": (partial(EndSession, worked=False)),
}

_FINISHING = {
    """(mark|set|change|tick|check|cross|log) [off|the status of] THING [as|to] <done> |
    (tick|check|cross) off THING | tick THING |
    (tick|check|cross|mark|strike) THING off [<my_list>]""": Finish,
    """[<i_did>|<i_am>] [all] (finished [with|up]|completed|(done|through) with) !(<working> <for_today>) THING
    [[,] <took> SPAN]""": Finish,
    "(reopen|untick|uncheck|unmark) THING | mark THING [as] (not <done>|undone|unfinished|incomplete|open)": _REOPEN,
}

_IN_PART = {
    """[<i_did>] <worked> SPAN [[of] work] [in] (of|on|for|into) WORKED_ON [<done>] [<so_far>] |
    [<i_did>] (worked|been working) [for] SPAN on WORKED_ON [<so_far>] | log SPAN (on|for|of|to) WORKED_ON |
    SPAN (of|on) WORKED_ON [is|are] <done> [<so_far>] | SPAN <done> (on|of) WORKED_ON [<so_far>] |
    <i_am> SPAN into WORKED_ON""": lambda minutes, target: Progress(target, minutes),
    """[<i_did>] ((worked|been working) on|did) WORKED_ON for SPAN [<so_far>] |
    WORKED_ON [:|,|-] SPAN (<done>|in) [<so_far>]""": Progress,
    """[<i_did>] <worked> SHARE [of] WORKED_ON [<done>] [<so_far>] |
    SHARE [of] WORKED_ON (is|are|'s) <done> [<so_far>] |
    SHARE of WORKED_ON <done> | [<i_am>|[<i_did>] got] SHARE (through|<done> with|into) WORKED_ON""": (
        flipped(meanings.SHARE_DONE)
    ),
    "WORKED_ON [is|are|'s|:|at|is at] SHARE [-] (<done>|there|through) [<so_far>] | mark WORKED_ON [as] SHARE <done>": (
        meanings.SHARE_DONE
    ),
    """[<i_have>|there ('s|is|are)] [only|just] SPAN [of work] (left|to go|remaining) (on|of|for|in|with) WORKED_ON |
    [<i_have>] [only|just] SPAN (of|on) WORKED_ON [is|are] (left|to go|remaining)""": flipped(meanings.MINUTES_LEFT),
    """WORKED_ON [only] [has [got]|:|,] [only|just] SPAN [of work] (left|to go|remaining) |
    WORKED_ON still (needs|need|has) SPAN""": meanings.MINUTES_LEFT,
}

_LOOSE = {
    """THING [is|are|'s|:|-] [all|now] <done> | [<i_did>] <did> [:] THING | THING (is|are|'s) (out of|outta) the way |
    (complete|<done> :) THING | THING (:|-|,) (check|tick) |
    THING ((has|have) been|is|are|'s) (bought|paid|sent [off]|posted|written|filed|booked)""": Finish,
    "<done> : DEFINITE (, DEFINITE)+": lambda first, more: Finish(thing(" and ".join((first, *more)))),
    "THING [is] <done> [,] <took> SPAN | THING took [me] SPAN": Finish,
    """THING (isnt|is not|arent) [actually|quite] <done> [yet] |
    [i] (havent|have not|didnt|did not) [actually] (<done>|finish) THING [yet] |
    [<i_am>] not <done> with THING [yet]""": _REOPEN,
    """[i] (missed|slept through|forgot (to do|about)|never (did|started|got to)|(didnt|did not) (do|start|
    go (to|for [a])|make it to|get [a chance|round|around] to [do|doing]|have time (for|to do)))
    !DAY THING [<so_far>] |
    THING (didnt|did not|never) (happen|happened|get done) [<so_far>]""": Missed,
    # "Watered the plants", where the verb is the title's own
    "[<i_did>] PAST [<the>] !(<the>|<pause>) NAME [<so_far>]": lambda verb, rest: Finish(thing(f"{verb} {rest}")),
}

TABLE: Table = {
    "REQUEST": _SESSIONS | _IN_PART | _FINISHING,
    "LOOSE_REQUEST": _LOOSE,
    "RESTATEMENT": {"[<i_did>] PAST [<so_far>]": lambda verb: Finish(thing(verb))},
    "WORKED_ON": {"HERE <it>": lambda here: here.it, "!(<working> <for_today>|<working> today) DEFINITE": thing},
    "PLAIN_SHARE": {
        "half [[-] way]|halfway": 0.5,
        "(a|one) third|1/3": 0.33,
        "two [-] thirds|2/3": 0.67,
        "FRACTION": same,
        "NUMBER (%|percent|per cent)": lambda percent: percent / 100 if 0 < percent < 100 else None,
    },
    "SHARE": {"[about|around|roughly|like|only] PLAIN_SHARE [of the way]": same},
}
