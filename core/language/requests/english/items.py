"""English requests about one item."""

import datetime as dt
from dataclasses import replace
from functools import partial

from core.domain.sense import ClockRange
from core.domain.time import MIDNIGHT, Weekday, weekdays
from core.language.engine.parser import Table, same
from core.language.requests import meanings
from core.language.requests import values as v
from core.language.requests.meanings import flipped
from core.language.requests.pieces import (
    Here,
    always_beside,
    beside,
    move,
    move_all,
    move_everything,
    omit,
    on_such_days,
)
from core.language.values.clocks import Clock
from core.language.values.days import Day, Stretch


def _either_day(here: Here, *numbers: int) -> tuple[v.Days, tuple[Weekday, ...]]:
    dates = [here.date(Day(weekday=number)) for number in numbers]
    return v.Days(min(dates), max(dates)), weekdays(numbers)


def _deadline(here: Here, day: Day, clock: Clock | None) -> tuple[dt.date, dt.time | None]:
    return here.date(day), clock.time(8) if clock else None


def _due(target: v.Target, due: tuple[dt.date, dt.time | None]) -> v.Update:
    return v.Update(target, due=due[0], due_time=due[1])


_CHANGES = {
    """(rename|retitle|relabel) THING (to|as|into|- `>`|→) NEW_NAME |
    (change|set|update|edit) the (name|title) (of|for|on) THING to NEW_NAME |
    (change|update) THING ['s] (name|title) to NEW_NAME | (rename|call|name|label) THING QUOTED |
    change THING to QUOTED""": meanings.RENAME,
    "(call|name|label) it NEW_NAME (instead of|rather than|, not) THING": flipped(meanings.RENAME),
    "THING (isnt|arent|(is|'s|are) not) [actually] due (until|before) DUE": _due,
    """(<move>|extend|set) [back] DEADLINE_OF [back] (to|until|for|as) DUE |
    DEADLINE_OF (is [now]|[has] (moved|changed) to|[was|got] (moved|extended|pushed) to) DUE [now]""": _due,
    "(<move>|extend) [back] DEADLINE_OF [back|out] [by] DAY_COUNT [later]": meanings.DUE_LATER_BY,
    "THING (is|'s|are) [now] due DAY_COUNT later": meanings.DUE_LATER_BY,
    """(remove|drop|clear|delete) DEADLINE_OF | no deadline (for|on) THING |
    THING (has no|(doesnt|does not) have a|no longer has a) deadline [anymore]""": partial(v.Update, no_due=True),
    """(make|set|mark|flag|change|put|bump|move|treat) THING [as|to|at|up to|down to] [a|my|the] PRIORITY |
    (set|change) [the] <priority> (of|for|on) THING to PRIORITY""": meanings.PRIORITISE,
    "(set|change) THING ['s] <priority> to PRIORITY | give THING [a] PRIORITY": meanings.PRIORITISE,
    """(prioritise|prioritize) THING | (raise|increase|bump [up]|up) [the] <priority> (of|on|for) THING |
    (raise|increase|bump) THING ['s] <priority>""": meanings.RAISE,
    """(deprioritise|deprioritize|de - (prioritise|prioritize)|downgrade) THING |
    (lower|reduce|drop) [the] <priority> (of|on|for) THING | lower THING ['s] <priority>""": meanings.LOWER,
    """add MORE_WEEKDAYS to THING [days] | [also] add (a|another) MORE_WEEKDAYS THING""": (
        lambda days, target: v.Update(target, more_weekdays=days)
    ),
    """[<do>|add] THING [on] &<repeating> MORE_WEEKDAYS (&(too|as well)) |
    ^ also <do> THING [on] &<repeating> MORE_WEEKDAYS""": lambda target, days: v.Update(target, more_weekdays=days),
    """(stop|end|finish|quit) DEFINITE (after|on) &(MONTH_DAY|WRITTEN_DATE) DATE |
    (stop|end|no [more]) DEFINITE after DATE""": lambda name, day: v.Update(v.Target(name), until=day),
    """<move> THING [days] from MANY_WEEKDAYS to WEEKDAYS |
    <move> THING [days] from &PLURAL_WEEKDAY WEEKDAYS to WEEKDAYS""": (
        lambda target, _, days: v.Update(target, weekdays=weekdays(days))
    ),
}

_AREAS = {
    """THING (is|'s|are|should be|counts as|belongs (to|under|in)) [<the>|a|an] AREA_NAMED [[,] not [for|a] <area>] |
    (mark|make|set|tag|label|file|treat|count|flag|change|classify) THING [as|to|under] [a] AREA_NAMED [[,] not
    <area>] |
    THING (is|'s|are) not [for|a] <area> [,|-|;] (its|it 's|it is|but) [a] AREA_NAMED |
    THING (isnt|arent) [for|a] <area> [,|-|;] (its|it 's|it is|theyre) [a] AREA_NAMED |
    (put|move|switch) THING (under|to|into|in) [the|my] &(work|personal) AREA_NAMED [list|area] |
    (set|change) the area (of|for) THING to AREA_NAMED""": v.SetArea,
    "THING (isnt|arent|(is|'s|are) not|has nothing to do with) [a] AREA_NAMED": lambda target, area: v.SetArea(
        target, "personal" if area == "work" else "work"
    ),
    "HERE (thats|its) [a] AREA_NAMED [[,] not <area>]": lambda here, area: v.SetArea(here.it, area),
}

_SOMEDAY = {
    """(put|move|send|add|push|stick|leave|keep|park|file|shift|bump|save|defer|postpone) THING [back]
    ((on|onto|to|in|into|under) <shelf>|(for|until|to) <someday>) |
    (mark|make|set|flag|tag) THING [as|to|for] [a] <someday> [<note>|thing] |
    THING (is|'s|are) [more of|only] [for|a] <someday> [<note>|thing|project|idea] |
    THING (is|'s|are|goes|can go|belongs) (on|in|to) <shelf> [for now] | THING can wait (until|for) <someday> |
    (shelve|mothball|backburner|back [-] burner) THING [for now|<indefinitely>] | park &<the> THING [for now] |
    (postpone|defer|park|pause|put off) THING <indefinitely> | THING can wait <indefinitely> | THING (is|'s) a maybe |
    (THING (is|'s) for|(leave|keep|save) THING for) (later|another time) [,] [with] no (date|deadline) |
    THING (isnt|(is|'s) not) happening (any time|anytime) soon | take THING off <my_plan> [,] but keep it |
    (put|set) THING aside [for now|<indefinitely>] | put THING on hold [for now|<indefinitely>] |
    THING (is|'s|are) on hold [for now|<indefinitely>] |
    (ill|i will) (do|get to|get (round|around) to) THING <someday> |
    (keep THING [[,] but [keep it]] off|keep THING [,] but take it off) <my_plan> [for now] |
    <dont> (plan|schedule) THING (yet|for now|<indefinitely>)""": v.Shelve,
    """(take|get|move|bring|pull) THING [back] (off [of]|from|out of) (<shelf>|hold) |
    (get|bring) THING back (on|onto|in|into) <my_plan> | bring THING back | [i want to] do THING &(after all) |
    (un [-] shelve|unshelve|unpark|reactivate|revive|resume) THING |
    THING (isnt|(is|'s) (not|no longer)) ([for] <someday>|on (<shelf>|hold)) [anymore|any more] |
    start (planning|scheduling) THING &again | (plan|schedule) THING &(again|after all) |
    THING (is|'s) (back on|active [again]) | <i_am> ready (for|to (do|start [on]|tackle)) THING [now]""": v.Restore,
}

_MOVES = {
    "(<move>|put|do|schedule) ALL [from|planned for] [TIMING] (to|until|into) TIMING": move_all,
    "(<move>|put|do|schedule) [all] [of] [my|the] TIMING ['s] (<things>|work) (to|until) TIMING": move_everything,
    "<move> &([the] rest of|DAY) TIMING to TIMING": move_everything,
    "(put|do|schedule|keep) ALL TIMING": lambda kind, new: move_all(kind, None, new),
    """(keep|limit|restrict) DEFINITE to &(PARTS|the PARTS) PREFERRED |
    i (can only|only ever) [do|go to|make|have] DEFINITE PREFERRED""": v.Prefer,
    "<omit> ALL [for] [TIMING]": lambda kind, timing: v.ForAll(kind, timing and timing.days, timing and timing.within),
    """(swap|swapping|switch|exchange|flip [[-] flop]|trade|reverse|interchange) [around|round|over] [the (order|times|
    slots) (of|for)]
    THING (and|n|with|for|`&`|/) THING [around|round|over] |
    [<do>] THING and THING the other way (round|around)""": v.Swap,
    "(<move>|<do>) THING [to|on] the same day as THING": lambda target, other: v.Reschedule(target, beside=other),
    "<wipe> TIMING [,] [and] <move> (it|<things>|it all|them) (to|until) TIMING": move_everything,
    "<move> THING from TIMING to TIMING": (
        lambda target, old, new: move(
            replace(target, day=old.days.first if old.days else target.day, clock=old.start or target.clock), new
        )
    ),
    "<move> [back|up|forward] THING [back|up|forward|out|over|off|earlier|later] (to|too|until|for|into) TIMING": move,
    "<move> THING SHIFT": meanings.MOVE_BY,
    "<move> DIRECTION THING [by] DISTANCE": lambda sign, target, minutes: v.Reschedule(
        target, by_minutes=sign * minutes
    ),
    "(delay|postpone|push|defer|bump|snooze|shift|move) THING [by|for] DISTANCE": meanings.MOVE_BY,
    "<move> THING [to] [<a_bit>] WAY [today|in the day|on]": meanings.MOVE_TOWARDS,
    "<move> THING [to|until] LINK_PHRASE !DAY THING": beside,
    "<move> THING [to|until] [right|just|straight] after THING": meanings.MOVE_AFTER,
    "(<move>|<do>) THING [to|until] (once|when|as soon as) (<having_done> THING|THING <is_done>)": meanings.MOVE_AFTER,
    "<move> THING [to] [right|just] (before|ahead of) THING": meanings.MOVE_BEFORE,
    "(find|pick|choose) <another_time> for NAMED TIMING | <move> NAMED TIMING": move,
    "<move> THING TIMING | put THING off (until|to|for) TIMING | put off THING (until|to) TIMING": move,
    """(postpone|defer|delay|snooze|put off|push back) THING |
    (move|reschedule|push) THING [to (another|a different|some other) (day|time)] |
    (find|pick|choose) <another_time> for THING""": v.Reschedule,
}

_REMOVALS = {
    """<omit> THING [for] TIMING | (<delete>|take|drop) THING (from|off|out of) TIMING ['s <plan>|only] |
    (take|taking) a break from THING TIMING | (put THING on hold|leave THING out) TIMING |
    (move|get|keep) THING (off|out of|away from|to any day (but|except)) TIMING""": omit,
    """(<omit>|no|<dont> (do|go to|make|schedule)|cancel) THING [on] EITHER_DAY""": (
        lambda target, days: v.Omit(target, *days)
    ),
    "HERE take (a|one) week off [from] THING": lambda here, target: v.Omit(
        target, here.days(Stretch(Day(), Day(days=6)))
    ),
    "(<omit>|cancel) &(STRETCH 's) DAYS THING": flipped(v.Omit),
    "(<delete>|take|drop|leave) THING (from|off|out of) &(<word>+ 's) DAYS (<plan>|list)": v.Omit,
    "<omit> THING [this (time|once)|[just] once|for now] | leave THING out": v.Omit,
    "(drop|cancel|stop|end|quit) THING (habit|routine) | (drop|cancel|stop|end|quit) <the> habit [of] THING": v.Delete,
    "(cancel|cancelling|canceling|call off|drop) THING | call THING off": meanings.CANCEL,
    """<delete> THING [(from|off) <my_list>] [<for_good>] |
    take THING (off|out of) <my_list> | take THING off | (drop|cancel) THING <for_good>""": v.Delete,
    """(unskip|restore|reinstate|bring back|put back) THING |put THING back (in|on|into) [<my_plan>]""": v.Restore,
    "(unpin|unlock|unfreeze|release) THING | let THING (move|float) [freely]": meanings.UNLOCK,
    "(pin|lock|freeze|fix) THING (at|to|for) TIMING": move,
    """(pin|lock|freeze) [in|down] THING [in|down|<in_place>] | (keep|leave|fix|hold) THING <in_place> |
    <dont> (move|touch|reschedule) THING | <dont> let THING (move|(get|be) moved)""": v.Lock,
}

_LOOSE = {
    """(no [more]|<dont> (put|schedule|plan|do|want)|stop (putting|scheduling|planning)) NAMED TIMING""": omit,
    """([i|id|i would] [rather|prefer] not [to]|i dont (want|like) to) (do|work on|have|go to) NAMED
    &(before|after) TIMING""": omit,
    "!([<the>] office (is|'s|will)) THING (is|'s|are|will be) (closed|shut) TIMING": omit,
    "<dont> (do|go to|make [it to]) NAMED [on] &<repeating> TIMING [anymore|any more]": omit,
    "stop THING &(for DAY_COUNT) TIMING": omit,
    "[i] (need|want) THING <done> before i (leave|go [out|home]|head (out|off|home)) at END": (
        lambda target, end: v.Reschedule(target, within=ClockRange(MIDNIGHT, end))
    ),
    "THING (shouldnt|mustnt|cant|(should|must) (not|never)) (be|happen|go) TIMING": omit,
    "(find|pick|choose) [a|some] (time|slot|spot) for NAMED TIMING": move,
    "THING (doesnt|does not|wont) (work|suit) [for] [me] | THING is (at a bad time|in the way)": v.Reschedule,
    "[CLOCK|that] (is|'s) [<a_bit>] too TOO for THING": lambda _, way, target: v.Reschedule(target, direction=way),
    "THING (is|'s|starts) [<a_bit>] too TOO": meanings.MOVE_TOWARDS,
    "[<word> [<word>]] (gave me|got|have) COUNT (more|extra) (day|days) (for|on) THING": flipped(meanings.DUE_LATER_BY),
    "[can|could] THING and THING [should|can|need to] (swap|switch|trade|change) [places|slots|times]": v.Swap,
    "[<word> [<word>]] (wants|needs|expects|need) THING [<done>|ready|in] by DUE [now]": _due,
    "[i|ive] [got|have] an extension (on|for) THING [,] (until|to) DUE": _due,
    "HERE (they|he|she) (moved|pushed|rescheduled|changed) (me|it|us) to TIMING": (
        lambda here, timing: move(here.it, timing)
    ),
    """(no|[<i_am>] not (doing|going to|feeling [like]|up (for|to)|in the mood for)|i dont feel like|<dont> (do|go to|
    make [it to])|skipping) THING [for] DAYS | THING ((is|'s) off|not) DAYS""": v.Omit,
    """THING (is|was|got|has been|'s) (cancelled|canceled|off|called off) | THING fell through |
    THING (isnt|(is|'s) (not|no longer)) (happening|going ahead|on) [anymore] |
    we (are not|arent) (doing|having) THING | were not (doing|having) THING |
    THING (cancelled|canceled|called [it] off) |
    [<the>] !(i|who) <word> (cancelled|canceled|
    called off) &<the> THING""": meanings.CANCEL,
    """(i (dont|no longer) (need !to|(need|have) to [do])|i (quit|gave up [on]|stopped [doing])|<i_am> (quitting|
    giving up [on])|
    forget [about]|stop [scheduling|planning]|no more|never mind) THING
    [anymore|any more] | ([<i_am>] not doing|i dont do) THING (anymore|any more)""": v.Delete,
    "no THING USUAL_DAYS": lambda target, days: None if target.day else v.Omit(target, days),
    "(do|put|leave|save) THING [for|until] last [thing] [today]": partial(v.Reschedule, direction="later"),
    "put THING where THING is [,] and vice versa": v.Swap,
    """THING (is|'s|are) [now] due [on|by] DUE [now] | THING <must_end> by DUE | (make|set) THING due [on|by] DUE |
    THING [now] due [on|by] DUE""": _due,
    "(i have|ive got) until DUE (for|to (do|finish)) THING": flipped(_due),
    "THING (is|are|'s) [now] [a|my|the] PRIORITY [now|today|this week]": meanings.PRIORITISE,
    "HERE due [on|by] DUE": lambda here, due: _due(here.it, due),
    "[<move>] THING [to] [the] same time WEEK": lambda target, weeks: (
        v.Reschedule(target, by_minutes=weeks * 7 * 24 * 60) if weeks else None
    ),
    "THING (can wait|(isnt|is not|is no longer) [that|so|very] (urgent|important|a priority|a big deal) [anymore])": (
        meanings.LOWER
    ),
    """THING comes first | (do|focus on|tackle|finish|put) THING first |
    focus on &<the> THING""": meanings.RAISE,
    "([first] do THING [first]|THING first) [,] [and] then THING": flipped(meanings.MOVE_AFTER),
    "<do> THING on (the|my) way (back|home) from THING": meanings.MOVE_AFTER,
    "<do> THING on (the|my) way to THING": meanings.MOVE_BEFORE,
    "(anything|any day) (but|except) DAYS for THING": flipped(v.Omit),
    "THING (stays|must stay|should stay) [put|<in_place>] | THING (cant|must not|cannot) move": v.Lock,
    "THING (can|may) move | THING is flexible": meanings.UNLOCK,
    """call THING NAME (&instead|from now on) | THING should (be called|be named|say|
    read) NEW_NAME""": meanings.RENAME,
    "[<do>] THING SHIFT": meanings.MOVE_BY,
    "[<do>] THING [<a_bit>] &(earlier|later|sooner) WAY [today]": meanings.MOVE_TOWARDS,
    "<do> NAMED TIMING | NAMED to TIMING": move,
    """<do> THING TIMING [(instead of|rather than|, not) <anything>] |
    THING ((is|'s) now|[has|got|was] [been] (moved|rescheduled|changed) to|should be|
    can (wait|slip|slide) (until|to)|- `>`) TIMING [now]""": move,
    """THING [only] TIMING (&instead|(instead of|rather than|, not) <anything>) |
    THING (is|'s) [actually] TIMING (now [[,] not <anything>]|[,] not <anything>) |
    (hold off on|wait with) THING until TIMING | (cut|reduce|increase|drop) THING [down|back] to TIMING""": move,
    "(<do>|<get>|<always_do>) THING LINK_PHRASE !DAY THING | THING <ordered> LINK_PHRASE !DAY THING": beside,
    "(wait|leave) WAIT between THING and THING": lambda wait, first, then: v.Reschedule(then, after=first, wait=wait),
    "(<do>|<move>) THING SUCH_DAYS [NAME] | THING (<ordered>|&(only|not|never)) SUCH_DAYS [NAME]": on_such_days,
    "THING [should|must] (repeat|repeats|recur|recurs) TIMING | (repeat|count) THING TIMING": move,
    "THING <as_a_rule> SIDE !DAY THING [<every> day|from now on] | <always_do> THING SIDE !DAY THING": always_beside,
    "[<do>|<get>] THING [<ordered>] [right|just|straight] after !DAY THING": meanings.MOVE_AFTER,
    "[<do>|<get>] THING [<ordered>] [right|just] before !DAY THING": meanings.MOVE_BEFORE,
    "!(<verb>|<adding>|<command>|<small_word>) <word> THING [over|back|out] (to|until) TIMING": move,  # any verb
    "!(<verb>|<adding>|<command>|<small_word>|PAST) <word> &<the> THING SHIFT": meanings.MOVE_BY,
    "THING [only|just] &(TIMES <per> week|every other) TIMING": move,
}

TABLE: Table = {
    "REQUEST": _AREAS | _SOMEDAY | _CHANGES | _MOVES | _REMOVALS,
    "LOOSE_REQUEST": _LOOSE,
    "LINK_PHRASE": {"PHRASE": lambda facts: facts if "link" in facts else None},
    "SUCH_DAYS": {
        "PHRASE": lambda facts: facts if {*facts, facts.get("link")} & {"days_with", "days_without"} else None
    },
    "always_do": "always <do>",
    # A new item's wording, which is a change only if that very item exists: "gym at 7"
    "RESTATEMENT": {
        "THING (#|:) AREA_NAMED": v.SetArea,
        "THING [:|-|,] <someday> | <someday> [:] THING": v.Shelve,
        "[only|schedule|plan] THING [only|is] TIMING": move,
        "THING [for] SPAN": v.Resize,
    },
    "WAY": {"DIRECTION": lambda sign: "later" if sign > 0 else "earlier"},
    "SHIFT": {
        "[by] DISTANCE DIRECTION": lambda minutes, sign: sign * minutes,
        "DIRECTION [by] DISTANCE": lambda sign, minutes: sign * minutes,
    },
    "QUOTED": {"HERE (&<literal> TOKEN)+": Here.words},
    "DEADLINE_OF": {"[the] <deadline> (for|of|on) THING | THING ['s] <deadline>": same},
    "ALL": {
        """[all] [of] [my|the] (everything|<things>) [else] [that 's|that is] low [-] <priority> |
        [all] [my|the] (low [-] <priority>|non [-] (urgent|essential)|unimportant|optional) <things>""": "low",
        "[all] [of] [my|the] habits": "habits",
        "all [of] [my|the] (tasks|todos) | (my|the) [remaining|other|unfinished] (tasks|todos)": "tasks",
        "everything [else] | it all | the rest | (whats|what 's|whatever 's|whatever is) left": "",
        "all [of] [my|the] &(<word> !<word>|<word> <pause>) !(<things>|<the>|PART|DAY) NAME": same,
    },
    "DUE": {"HERE LAST_DAY [[at] CLOCK|at HOUR|afternoon|evening|night]": _deadline},
    "EITHER_DAY": {"HERE WEEKDAY or [on] WEEKDAY": _either_day},
    "MORE_WEEKDAYS": {"WEEKDAYS": weekdays},
    "MANY_WEEKDAYS": {"WEEKDAYS": lambda days: days if len(days) > 1 else None},
}
