"""English requests about one item."""

import datetime as dt
from dataclasses import replace

from core.language.grammar.engine import Table, same
from core.language.grammar.facts import weekdays
from core.language.requests.pieces import move, move_all, omit, prioritise
from core.language.requests.values import Change, Delete, Finish, ForAll, Lock, Move, Omit, Resize, Split, Swap, Target


def _split(target: Target, pieces: tuple[int | None, int | None], different_days: bool | None) -> Split:
    parts, minutes = pieces
    return Split(target, parts, minutes, bool(different_days))


def _due(target: Target, due: tuple[dt.date, dt.time | None]) -> Change:
    return Change(target, due=due[0], due_time=due[1])


_CHANGES = {
    """(rename|retitle) THING (to|as|into|- `>`) NAME | (change|set) the (name|title) of THING to NAME |
    change THING 's (name|title) to NAME""": (lambda target, title: Change(target, title=title)),
    """(<move>|extend|set) [back] DEADLINE_OF [back] (to|until|for|as) DUE |
    DEADLINE_OF (is [now]|[has] (moved|changed) to|[was|got] (moved|extended|pushed) to) DUE [now]""": _due,
    "(<move>|extend) [back] DEADLINE_OF [back|out] [by] DAY_COUNT [later]": (
        lambda target, days: Change(target, due_by_days=days)
    ),
    "(remove|drop|clear|delete) DEADLINE_OF | no deadline (for|on) THING | THING has no deadline [anymore]": (
        lambda target: Change(target, no_due=True)
    ),
    """(make|set|mark|flag|change|put|bump|move|treat) THING [as|to|at|up to|down to] [a|my|the] PRIORITY |
    (set|change) [the] <priority> (of|for|on) THING to PRIORITY""": prioritise,
    "(set|change) THING ['s] <priority> to PRIORITY | give THING [a] PRIORITY": prioritise,
    """(prioritise|prioritize) THING | (raise|increase|bump [up]|up) [the] <priority> (of|on|for) THING |
    (raise|increase|bump) THING ['s] <priority>""": (lambda target: prioritise(target, "high")),
    """(deprioritise|deprioritize|de - (prioritise|prioritize)|downgrade) THING |
    (lower|reduce|drop) [the] <priority> (of|on|for) THING | lower THING ['s] <priority>""": (
        lambda target: prioritise(target, "low")
    ),
    """<move> THING [days] from MANY_WEEKDAYS to WEEKDAYS |
    <move> THING [days] from &PLURAL_WEEKDAY WEEKDAYS to WEEKDAYS""": (
        lambda target, _, days: Change(target, weekdays=weekdays(days))
    ),
}

_LENGTHS = {
    """(make|making|set|change|resize|shorten|cut|trim|reduce|extend|lengthen|increase|stretch|shrink|limit|keep) THING
    [down|back|length|duration] [<from_span>] (to|last) SPAN [long] | make THING [only|just] SPAN [long]""": Resize,
    """(extend|lengthen|increase|stretch|prolong) THING [by|for] EXTRA | make THING SPAN longer | give THING MORE |
    THING `+` SPAN""": (lambda target, minutes: Resize(target, by_minutes=minutes)),
    "(shorten|cut|trim|reduce|shrink) THING [short|down] by SPAN | make THING SPAN shorter": (
        lambda target, minutes: Resize(target, by_minutes=-minutes)
    ),
    "[i need|need|give me|add] MORE (for|on|to|with) THING": lambda minutes, target: Resize(target, by_minutes=minutes),
    "(take|cut|trim|shave|knock) SPAN (off|from|off of) THING": (
        lambda minutes, target: Resize(target, by_minutes=-minutes)
    ),
    "halve THING | cut THING (in|by) half": lambda target: Resize(target, factor=0.5),
    "double [the (time|length) (for|of)] THING": lambda target: Resize(target, factor=2),
    "shorten THING | make THING [<a_bit>] shorter": lambda target: Resize(target, factor=0.75),
    "(extend|lengthen) THING | make THING [<a_bit>] longer": lambda target: Resize(target, factor=1.25),
    "<split> [up|down] THING [up|down] (into|in|over|across|as) PIECES [DIFFERENT_DAYS]": (_split),
    """<split> THING [up|out] (over|across|between|into) (NUMBER|[a] (few|couple of)|several|multiple)
    [different|separate] days""": (lambda target, parts: Split(target, parts, different_days=True)),
    "spread [out] THING [out] [evenly] (over|across|through|throughout) (the|this) week | spread THING out": (
        lambda target: Split(target, different_days=True)
    ),
    "<split> THING (over|across|between) &(DAY and) DAYS [[,] SPAN each]": (
        lambda target, days, minutes: Split(target, 2, minutes, different_days=True, days=days)
    ),
    "(split|divide) [up] THING [up] | break up THING | break THING up": Split,
}

_MOVES = {
    "(<move>|put|do|schedule) ALL [from|planned for] [TIMING] (to|until|into) TIMING": move_all,
    "(<move>|put|do|schedule) [all] [of] [my|the] TIMING ['s] (<things>|work) (to|until) TIMING": (
        lambda old, new: move_all("", old, new)
    ),
    "<move> &([the] rest of|DAY) TIMING to TIMING": lambda old, new: move_all("", old, new),
    "(put|do|schedule|keep) ALL TIMING": lambda kind, new: move_all(kind, None, new),
    "<omit> ALL [for] [TIMING]": lambda kind, timing: ForAll(kind, timing and timing.days, timing and timing.within),
    """(swap|swapping|switch|exchange|flip|trade) [the order of] THING (and|with|for|`&`) THING [around|round|
    over]""": Swap,
    "<move> THING from TIMING to TIMING": (
        lambda target, old, new: move(
            replace(target, day=old.days.first if old.days else target.day, clock=old.start or target.clock), new
        )
    ),
    "<move> [back|up|forward] THING [back|up|forward|out|over|off|earlier|later] (to|until|for|into) TIMING": move,
    "<move> THING SHIFT": lambda target, minutes: Move(target, by_minutes=minutes),
    "<move> DIRECTION THING [by] DISTANCE": lambda sign, target, minutes: Move(target, by_minutes=sign * minutes),
    "(delay|postpone|push|defer|bump|snooze|shift|move) THING [by|for] DISTANCE": (
        lambda target, minutes: Move(target, by_minutes=minutes)
    ),
    "<move> THING [to] [<a_bit>] DIRECTION [today|in the day|on]": (
        lambda target, sign: Move(target, direction="later" if sign > 0 else "earlier")
    ),
    "<move> THING [to|until] [right|just|straight] after THING": lambda target, other: Move(target, after=other),
    "<move> THING [to] [right|just] (before|ahead of) THING": lambda target, other: Move(target, before=other),
    "(find|pick|choose) <another_time> for DEFINITE TIMING | <move> DEFINITE TIMING": lambda name, timing: move(
        Target(name), timing
    ),
    "<move> THING TIMING | put THING off (until|to|for) TIMING | put off THING (until|to) TIMING": move,
    """(postpone|defer|delay|snooze|put off|push back) THING |
    (move|reschedule|push) THING [to (another|a different|some other) (day|time)] |
    (find|pick|choose) <another_time> for THING""": Move,
}

_REMOVALS = {
    """<omit> THING [for] TIMING | (<delete>|take|drop) THING (from|off|out of) TIMING ['s <plan>] |
    (take|taking) a break from THING TIMING | put THING on hold TIMING |
    (move|get|keep) THING (off|out of|away from|to any day (but|except)) TIMING""": omit,
    "(<omit>|cancel) &(STRETCH 's) DAYS THING": lambda days, target: Omit(target, days),
    "<omit> THING [this (time|once)|[just] once|for now] | leave THING out": Omit,
    "(cancel|cancelling|canceling|call off|drop) THING | call THING off": lambda target: Delete(target, once=True),
    """<delete> THING [(from|off) (<my_plan>|(my|the) list)|for good|entirely|completely|altogether] |
    take THING off (<my_plan>|(my|the) list) | (drop|cancel) THING (for good|entirely|completely|altogether)""": Delete,
    """(mark|set|tick|check|cross) [off] THING [as|to] <done> | (tick|check|cross) off THING | tick THING |
    (tick|check|cross|mark|strike) THING off [<my_plan>|(my|the) list]""": Finish,
    """[i|ive|i have|im|i am] [just|already] (finished [with]|completed|done with) THING [[,] (in|[it] took [me])
    SPAN]""": Finish,
    "(reopen|untick|uncheck|unmark) THING | mark THING [as] (not <done>|undone|unfinished|incomplete|open)": (
        lambda target: Finish(target, done=False)
    ),
    "(unpin|unlock|unfreeze|release) THING | let THING (move|float) [freely]": (
        lambda target: Lock(target, locked=False)
    ),
    "(pin|lock|freeze|fix) THING (at|to|for) TIMING": move,
    """(pin|lock|freeze) [in|down] THING [in|down|<in_place>] | (keep|leave|fix|hold) THING <in_place> |
    <dont> (move|touch|reschedule) THING | <dont> let THING (move|(get|be) moved)""": Lock,
}

_LOOSE = {
    """THING [is|are|'s|:|-] [all|now] <done> | [i|ive|i have] [just|already] (did|done|went (to|for [a])|had|sent|paid|
    got back from|bought|wrote|written|filed|posted|picked up|answered|cleaned|tidied|handed in|turned in|took care of|
    been to) [:] THING | THING (is|are|'s) out of the way | (complete|<done> :) THING""": Finish,
    "THING [is] <done> [,] (in|[it] took [me]) SPAN | THING took [me] SPAN": Finish,
    """THING (isnt|is not|arent) <done> [yet] |
    [i] (havent|have not|didnt|did not) [actually] (<done>|finish) THING [yet] |
    [<i_am>] not <done> with THING [yet]""": lambda target: Finish(target, done=False),
    """(no [more]|<dont> (put|schedule|plan|do|want)|stop (putting|scheduling|planning)) DEFINITE TIMING""": (
        lambda name, timing: omit(Target(name), timing)
    ),
    "THING (doesnt|does not|wont) (work|suit) [for] [me] | THING is (at a bad time|in the way)": Move,
    "[CLOCK|that] (is|'s) [<a_bit>] too TOO for THING": lambda _, way, target: Move(target, direction=way),
    "THING (is|'s|starts) [<a_bit>] too TOO": lambda target, way: Move(target, direction=way),
    "THING (is|'s) [<a_bit>] too long": lambda target: Resize(target, factor=0.75),
    "THING (is|'s) [<a_bit>] too short": lambda target: Resize(target, factor=1.25),
    "THING and THING [should|can|need to] (swap|switch|trade|change) [places|slots|times]": Swap,
    "[<word> [<word>]] (wants|needs|expects|need) THING [<done>|ready] by DUE [now]": _due,
    "[i|ive] [got|have] an extension (on|for) THING [,] (until|to) DUE": _due,
    "HERE (they|he|she) (moved|pushed|rescheduled|changed) (me|it|us) to TIMING": (
        lambda here, timing: move(here.it, timing)
    ),
    """(no|[<i_am>] not (doing|going to|feeling [like]|up (for|to)|in the mood for)|i dont feel like|<dont> (do|go to|
    make [it to])|skipping) THING [for] DAYS | THING ((is|'s) off|not) DAYS""": Omit,
    """THING (is|was|got|has been|'s) (cancelled|canceled|off|called off) | THING fell through |
    THING (isnt|(is|'s) (not|no longer)) happening [anymore] | THING (cancelled|canceled|called [it] off) |
    i cant make [it to] THING""": lambda target: Delete(target, once=True),
    """(i (dont|no longer) need [to do]|i (quit|gave up [on]|stopped [doing]|dropped)|<i_am> (quitting|giving up [on])|
    forget [about]|stop [scheduling|planning]|no more|never mind) THING
    [anymore|any more] | ([<i_am>] not (doing|going to)|i dont (do|go to)) THING (anymore|any more)""": Delete,
    "no THING USUAL_DAYS": lambda target, days: None if target.day else Omit(target, days),
    "(do|put|leave|save) THING [for|until] last": lambda target: Move(target, direction="later"),
    "(do|split|spread|work on) THING [for] SPAN (a|per|each|every) day [until (it 's|its|it is) <done>]": (
        lambda target, minutes: Split(target, minutes=minutes, different_days=True)
    ),
    "put THING where THING is [,] and vice versa": Swap,
    """THING (is|'s|are) [now] due [on|by] DUE [now] | THING <must_end> by DUE | (make|set) THING due [on|by] DUE |
    THING [now] due [on|by] DUE""": _due,
    "(i have|ive got) until DUE (for|to (do|finish)) THING": lambda due, target: _due(target, due),
    "THING (is|are|'s) [now] [a|my|the] PRIORITY [now|today|this week]": prioritise,
    "HERE due [on|by] DUE": lambda here, due: _due(here.it, due),
    "[<move>] THING [to] [the] same time WEEK": lambda target, weeks: (
        Move(target, by_minutes=weeks * 7 * 24 * 60) if weeks else None
    ),
    "THING (can wait|(isnt|is not|is no longer) [that|so|very] (urgent|important|a priority|a big deal) [anymore])": (
        lambda target: prioritise(target, "low")
    ),
    "THING comes first | do THING first": lambda target: prioritise(target, "high"),
    "(do THING [first]|THING first) [,] [and] then THING": lambda first, second: Move(second, after=first),
    "<do> THING on (the|my) way (back|home) from THING": lambda target, other: Move(target, after=other),
    "<do> THING on (the|my) way to THING": lambda target, other: Move(target, before=other),
    "(anything|any day) (but|except) DAYS for THING": lambda days, target: Omit(target, days),
    "<at_most> SPAN (of|on) THING (at a time|at once|in one go|per (session|sitting))": (
        lambda minutes, target: Split(target, minutes=minutes)
    ),
    "THING (will take|takes|needs|will need|is going to take) MORE | THING (will take|takes|needs) SPAN longer": (
        lambda target, minutes: Resize(target, by_minutes=minutes)
    ),
    """THING [only|actually|really] (will [only] take|takes|needs|will need|is [only] going to take|
    should (be|take|last)|is) [only|just|more like] SPAN [long] [[,] not <anything>] | give THING SPAN |
    [just] [a] (quick|short|shorter|longer) &(<word>+ DAY) THING [,] [just|only] SPAN""": Resize,
    "add SPAN to THING": lambda minutes, target: Resize(target, by_minutes=minutes),
    "[i] [only|just] (need|have) [only] SPAN for THING": lambda minutes, target: Resize(target, minutes),
    "THING (stays|must stay|should stay) [put|<in_place>] | THING (cant|must not|cannot) move": Lock,
    "THING (can|may) move | THING is flexible": lambda target: Lock(target, locked=False),
    "call THING NAME (&instead|from now on) | THING should be called NAME": lambda target, title: Change(
        target, title=title
    ),
    "[<do>] THING SHIFT": lambda target, minutes: Move(target, by_minutes=minutes),
    "[<do>] THING [<a_bit>] &(earlier|later|sooner) DIRECTION [today]": (
        lambda target, sign: Move(target, direction="later" if sign > 0 else "earlier")
    ),
    "<do> DEFINITE TIMING | DEFINITE to TIMING": lambda name, timing: move(Target(name), timing),
    """<do> THING TIMING [(instead of|rather than|, not) <anything>] |
    THING (is now|[has|got|was] [been] (moved|rescheduled|changed) to|should be|can wait until|- `>`) TIMING
    [now]""": move,
    """THING [only] TIMING (&instead|(instead of|rather than|, not) <anything>) |
    THING (is|'s) [actually] TIMING (now [[,] not <anything>]|[,] not <anything>) |
    (hold off on|wait with) THING until TIMING | (cut|reduce|increase|drop) THING [down|back] to TIMING""": move,
    "[<do>|<get>] THING [<ordered>] [right|just] after THING": lambda target, other: Move(target, after=other),
    "[<do>|<get>] THING [<ordered>] [right|just] before THING": lambda target, other: Move(target, before=other),
    "!(<verb>|<adding>|<command>|<small_word>) <word> THING [over|back|out] (to|until) TIMING": move,  # any verb
    "THING [only|just] &(TIMES <per> week) TIMING": move,
    """(<do> THING|THING (should|(has|needs) to) be (split|divided|broken up)) (into|in|as)
    PIECES [DIFFERENT_DAYS]""": _split,
}

TABLE: Table = {
    "REQUEST": _CHANGES | _LENGTHS | _MOVES | _REMOVALS,
    "LOOSE_REQUEST": _LOOSE,
    # A new item's wording, which is a change only if that very item exists: "gym at 7"
    "RESTATEMENT": {"[only|schedule|plan] THING [only|is] TIMING": move, "THING [for] SPAN": Resize},
    "move": """move|shift|push|reschedule|resched|change|switch|bump|bring|pull|postpone|defer|delay|slide|rebook|mv|
        moving|pushing|shifting|rescheduling""",
    "get": "get|[i] (need|want)",
    "ordered": "in|[should|must|(has|have|needs|need) to] [be] (come|comes|go|goes|happen|happens|be|<done>)",
    "another_time": "(another|a (different|better|new)|some other) (time|slot|spot|day)",
    "TOO": {"early|soon": "later", "late": "earlier"},
    "do": """[ill|i will|can i|could i] (do|put|putting|start|begin|make|set|have|work on|go to|
        take|finish|(schedule|plan) &(the|my))""",
    "split": "turn|split|break|divide|chop|cut|spread|chunk|slice|splitting",
    "from_span": "from SPAN",
    "omit": "skip|skipping|pause|suspend|miss|leave out",
    "delete": """delete|deleting|removing|remove|erase|scrap|trash|bin|ditch|kill|get rid of|del|nix|axe|chuck|dump|
        toss|discard""",
    "done": "done|finished|complete|completed|sorted|dealt with|taken care of",
    "in_place": "[right|exactly] where (it is|it 's|its|they are)|in place|there|as [it] is|put|alone|fixed",
    "DIRECTION": {"later|back|out": 1, "earlier|sooner|forward|up|ahead": -1},
    "SHIFT": {
        "[by] DISTANCE DIRECTION": lambda minutes, sign: sign * minutes,
        "DIRECTION [by] DISTANCE": lambda sign, minutes: sign * minutes,
    },
    "MORE": {
        "(another|an extra|an additional|extra) SPAN | SPAN (more|extra)": same,
        "COUNT (more|extra) LENGTH_UNIT": lambda count, unit: count * unit,
        "(another|an extra) hour": 60,
    },
    "EXTRA": {"SPAN|MORE": same},
    "PRIORITY": {
        """(high|higher|top|highest|first|number one|max) [<priority>] |
        [<very>|more|most] (urgent|important|critical) | <priority> | p1""": "high",
        "(low|lower|lowest|bottom) [<priority>] | (not|less) (urgent|important) | optional | unimportant": "low",
        "(normal|medium|regular) [<priority>]": "normal",
    },
    "DEADLINE_OF": {"[the] <deadline> (for|of|on) THING | THING ['s] <deadline>": same},
    "ALL": {
        """[all] [of] [my|the] (everything|<things>) [else] [that 's|that is] low [-] <priority> |
        [all] [my|the] (low [-] <priority>|non [-] (urgent|essential)|unimportant|optional) <things>""": "low",
        "[all] [of] [my|the] habits": "habits",
        "all [of] [my|the] (tasks|todos) | (my|the) [remaining|other|unfinished] (tasks|todos)": "tasks",
        "everything [else] | the rest | (whats|what 's|whatever 's|whatever is) left": "",
        "all [of] [my|the] &(<word> !<word>|<word> <pause>) !(<things>|<the>|PART|DAY) NAME": same,
    },
    "deadline": "deadline|due date",
    "DUE": {
        "HERE LAST_DAY [[at] CLOCK|at HOUR]": lambda here, day, clock: (day.on(here.today), clock and clock.time(8))
    },
    "MANY_WEEKDAYS": {"WEEKDAYS": lambda days: days if len(days) > 1 else None},
    "piece": "<pieces>|halves|bits|goes|segments|session|block|chunk",
    "PIECES": {
        "[NUMBER [x|×]] SPAN [<piece>] [each] | [NUMBER] <piece> of SPAN [each]": (
            lambda parts, minutes: (parts, minutes)
        ),
        "NUMBER [equal|shorter|smaller|separate] [<piece>]": lambda parts: (parts, None),
        "half|halves": (2, None),
        "[smaller|shorter] <piece>": (None, None),
    },
    "DIFFERENT_DAYS": {
        """[,] [on|over|across] [NUMBER] (different|separate) days | [,] one (a|per|each) day |
        (over|across) NUMBER days""": True
    },
}
