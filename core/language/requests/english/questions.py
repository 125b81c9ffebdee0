"""English questions, none of which changes anything."""

from core.language.engine.parser import Table
from core.language.requests.values import OnTrack, Question, Target, WhatFollows, When, Why

_REQUESTS = {
    """(is|are) NAMED [still] on (track|schedule) | am i [still] on (track|schedule) (with|for|on) NAMED |
    (will|can|am) i [going to|gonna] [still] (finish|get|have) NAMED [done|finished|ready] (in|on) time |
    will NAMED be (done|finished|ready) (in|on) time | will i (make|meet|hit) [the] deadline (for|of|on) NAMED |
    how (much|long|many hours) [time|work] (is|are|do i have|have i got) (left|to go) (on|of|for) NAMED |
    (is|are) NAMED (at risk|tight|in danger) | (will|can|am) i [going to|gonna] (make|meet|hit|miss) NAMED ['s]
    deadline |
    how much (slack|buffer|leeway) (is there|do i have|have i got) [left] (on|for|with) NAMED |
    how much of NAMED is (left|done) | how far (am i|along am i) (with|on) NAMED""": OnTrack,
    """(<what_is>|what) [up] (next|now) [up] | next [up] | (<what_is>|what) my next <word> | now what |
    <what_is> coming up | what (should|do|shall|can) i (do|be (doing|working on)|work on|start [with]|tackle|focus on)
    [right] [now|next|first] | what am i (doing|supposed to be doing|meant to be doing) [right] (now|next) |
    what am i (supposed|meant) to (be doing|do) | [is there] anything (urgent|pressing) | what comes next |
    (<what_is>|what comes) after (this|that) | where (should|do|shall) i (start|begin) |
    (give|find) me (something to do|a task|the next (task|thing)) | tell me what to do [now|next] |
    [my] next (task|thing|item|step|one) | up next | (give me|hit me with) the next one""": Question("next"),
    """[my] deadlines |
    (will|can|am|do|are|is|how|any|which|what|whats|check|show) [<anything>] deadlines [<anything>] |
    (am i|are we|is everything) (on (track|schedule|time)|behind [schedule]) [<anything>] |
    <what_is> (due|overdue|at risk|tight) [<anything>] | (will|can|am) (i|everything) [<anything>] (in time|on time) |
    is anything (due|overdue|late|at risk|tight) [<anything>] |
    (will|am) i [going to|gonna] (make|meet|hit|miss|finish) !JOB_SIZE <anything> | deadline (check|status) |
    (do i have|have i got|is there) [enough] time (to (finish|do)|for) (everything|it all) [<anything>]""": Question(
        "deadlines"
    ),
    """(what|which [<things>|<word>]|[is there] anything) (can|could|should|do) i (<shed>) [DAYS] |
    what [can|could] (go|wait|be <shed>) [DAYS] | [is there] (anything|something) i (can|could) <shed> [DAYS] |
    what to <shed> [DAYS] | <what_is> [the] least important [DAYS] |
    <i_am> [<a_bit>] (overbooked|overloaded|overcommitted) [DAYS] | [i have|ive got] too much (on|to do) [DAYS] |
    something ('s got|has [got]|needs) to (give|go) [DAYS] |
    (suggest|find|pick) (something|things|what) to <shed> [DAYS] |
    [help me] (decide|choose|work out|figure out) what to <shed> [DAYS]""": lambda days: Question("drop", days),
    """[get me] (catch|caught) [me] up [<anything>] |
    (reschedule|replan) (what|whatever|everything|anything|the <things>) i missed [this PART|DAY] |
    what (did i miss|have i missed|slipped) [<anything>] |
    get [me] back on track |
    [i|ive|i have] (been|was) (away|off|sick|ill|out|gone|on (holiday|vacation|leave)) [<anything>] |
    <i_am> back [from <anything>] | [i] [just] got back [from (holiday|vacation|leave|a trip|my trip)] |
    <i_am> [<a_bit>] behind [on everything] [, help] |
    (i fell|ive fallen) [<a_bit>] behind [, help]""": Question("catch_up"),
    """(what|which <word>|[is there] anything [that]) (doesnt|does not|didnt|did not|wont|will not) fit [<anything>] |
    does (everything|it all) fit [<anything>] | <what_is> (left out|unscheduled|not scheduled)""": Question("unplaced"),
    """(<what_is>|show [me]|list) [<what_is>] ((on|in) <shelf>|<shelf>|for <someday>|[still] waiting|on hold|
    [in] (my|the) backlog) | (my|the) someday list""": Question("waiting"),
    """how (am i doing|are my habits|is my week going|did i do|(did|was) (my|this|the) week) [<anything>] |
    [show] [me] [my] (progress|habits) | how (many times|often) (did|have) i <anything>""": Question("progress"),
    """what (do you|have you) (know|remember|learned|learnt) [about me] | (<what_is>|show [me]|list) my
    preferences""": Question("memory"),
    """(i have|ive got|got) SPAN [free|spare|to spare|to kill] [,|.|-] (what (can|should) i do|anything [quick|short]
    [i (can|could) do]) | what (can|should) i do (in|with) SPAN""": lambda minutes: Question("next", minutes=minutes),
    "(am i|is DAYS) (overbooked|overloaded|overcommitted|realistic|doable|too (full|busy|much)) [<anything>]": (
        Question("unplaced")
    ),
    "help | what can (you do|i (say|ask|type)) | how does this work": Question("help"),
    """when (am i|will i be) free [DAYS] | (when|where) do i have [some] [free|spare] time [DAYS] |
    am i free [DAYS] | (free|available) DAYS &? | when can i (take a break|rest|relax) [DAYS] |
    (how much|[do i have] any|show [me] [my]|<what_is> my) (free|spare) (time|slots) [do i have] [left] [DAYS]
    [PART] | any gaps [DAYS]""": lambda days, _: Question("free", days),
    "(am i|will i be) (free|busy|available) TIMING": lambda timing: Question("free", timing.days),
    """(<what_is>|what do i have|what have i got|show me <what_is>|[is there] anything) [still] (left|remaining|else)
    [to do|on <my_list>] [[for] today] | <what_is> still (to (do|come)|on <my_list>) [today] |
    what else [is there|do i (have|need)] [to do|on] [today] |
    (<what_is>|show [me]) [on|for] [the] rest of (today|the day|my day) [look like]""": Question("rest"),
    """<what_is> (on|planned|scheduled|happening|up|left|coming up|in store) [<my_plan>] DAYS_OR_TODAY [PART] |
    what (do i have|have i got|am i doing|do i need to do|is there) [on|planned|scheduled|left|to do]
    [(after|before) <word>] DAYS_OR_TODAY [PART] |
    (<what_is>|show [me]|tell me|give me|read me|list) [<my_plan>] DAYS [PART] [<plan>] [[looking] like] |
    (<what_is>|show [me]|tell me|give me|read me|list) (<my_list>|[all] my <things>) DAYS_OR_TODAY |
    <what_is> [still|left] on (<my_plan>|(my|the) [<to_do>] list) DAYS_OR_TODAY |
    (when|what time) (is|'s) my (first|last) (meeting|thing|task|event|appointment) DAYS_OR_TODAY |
    (what|how) (does|is|'s) [<my_plan>] DAYS (look|looking) [like] |
    (do i have|is there|[have i] got) anything [on|planned] DAYS | how busy (am i|is) DAYS | (agenda|calendar) DAYS |
    (summarise|summarize|recap|(walk|talk|take|run) me through|read out|[give me] [a|an|the] (rundown|summary|
    overview) (of|for))
    [<my_plan>] DAYS | DAYS &? | anything [on] DAYS""": lambda days, *_: Question("agenda", days),
    "why [there|then|here|that time|is that|so (late|early)]": Why(Target()),
    """<why> THING [<placed> [<anything>]] |
    why (cant|didnt|wont|dont) (i|you) (fit|schedule|plan|do) THING [<anything>]""": Why,
    """(<what_is>|what comes|what do i have|what have i got) [on|next|planned] after !(<it>|DAY|HOUR) THING""": (
        WhatFollows
    ),
    "explain THING | <what_is> THING doing <anything>": Why,
    """(when|what time|where) (is|'s|are|do i have|do i do|am i doing|will i do|do i|should i (do|go to|go for [a]))
    [<the> next] THING [planned|scheduled|due|next]""": When,
    "whens THING | how long is THING | (when|what time|where) THING (is|are|starts)": When,
}

TABLE: Table = {
    "REQUEST": _REQUESTS,
}
