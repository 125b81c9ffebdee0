"""English reports that something is done, in whole or in part."""

from functools import partial

from core.language.engine.parser import Table, same
from core.language.requests import meanings
from core.language.requests.meanings import flipped
from core.language.requests.pieces import thing
from core.language.requests.values import Finish, Missed, Progress

_REOPEN = partial(Finish, done=False)

_FINISHING = {
    """(mark|set|change|tick|check|cross|log) [off|the status of] THING [as|to] <done> |
    (tick|check|cross) off THING | tick THING |
    (tick|check|cross|mark|strike) THING off [<my_list>]""": Finish,
    "[<i_did>|<i_am>] [all] (finished [with|up]|completed|(done|through) with) THING [[,] <took> SPAN]": Finish,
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
    "REQUEST": _IN_PART | _FINISHING,
    "LOOSE_REQUEST": _LOOSE,
    "RESTATEMENT": {"[<i_did>] PAST [<so_far>]": lambda verb: Finish(thing(verb))},
    "WORKED_ON": {"HERE <it>": lambda here: here.it, "DEFINITE": thing},
    "PLAIN_SHARE": {
        "half [[-] way]|halfway": 0.5,
        "(a|one) third|1/3": 0.33,
        "two [-] thirds|2/3": 0.67,
        "FRACTION": same,
        "NUMBER (%|percent|per cent)": lambda percent: percent / 100 if 0 < percent < 100 else None,
    },
    "SHARE": {"[about|around|roughly|like|only] PLAIN_SHARE [of the way]": same},
}
