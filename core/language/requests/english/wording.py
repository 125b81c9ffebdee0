"""How English requests name things and days, and the words around them that carry no meaning."""

from core.language.engine.parser import Table, same
from core.language.items.facts import LUNCHTIME, fact, on_weekdays
from core.language.requests.pieces import Here, thing
from core.language.values import days
from core.language.values.days import TODAY, TOMORROW, Stretch

TABLE: Table = {
    "DEFINITE": {"!(a|an|another|some|new|me|everything|all|what|i|nothing|'s) [<the>] !'s NAME": same},
    "NAMED": {"DEFINITE": thing},
    "THING": {
        "[<the>] (<note>|one|thing|appointment|meeting) (called|named|titled) NAME": thing,
        "HERE <it>": lambda here: here.it,
        "[<the>] DATE ['s] [CLOCK] NAME": lambda day, clock, name: thing(name, day, clock),
        "HERE (tonight 's|this PART 's) NAME": lambda here, _, name: thing(name, here.today),
        "(<the> HOUR [NAME]|CLOCK NAME) [on] DATE": lambda clock, name, day: thing(name, day, clock),
        "[<the>] CLOCK NAME | <the> HOUR": lambda clock, name: thing(name, None, clock),
        "DEFINITE at HOUR [[on] DATE]": lambda name, clock, day: thing(name, day, clock),
        "DEFINITE [on|for] DATE [at HOUR]": thing,
        "HERE DEFINITE (tonight|this PART)": lambda here, name, _: thing(name, here.today),
        "NAMED": same,
        "DEFINITE (, DEFINITE)+ [,] and DEFINITE": lambda first, more, last: thing(" and ".join((first, *more, last))),
    },
    "NEW_NAME": {"!(<anything> (and|then) <command> <anything>) NAME": same},
    "NEW_TIMING": {"!(to|until|for|on|at) TIMING": same},
    "THINGS": {"THING [((and|,|, and|`&`) THING)+]": lambda first, more: (first, *(more or ()))},
    "SOME_DAYS": {
        "DAY ['s] | STRETCH ['s] | [from] DAY_RANGE": same,
        "DAY and DAY": Stretch,
        "[the] rest of (today|the day|my day) | tonight | this PART": TODAY,
        "(my|the) [whole] week": days.week(0),
    },
    "DAYS": {
        "HERE [on|for|over|during|in] SOME_DAYS": Here.days,
        "[for] (my|the) [whole] day [[on|for] &SOME_DAYS DAYS]  USUAL_DAYS": lambda days, usual: days or usual,
    },
    "DAYS_OR_TODAY": {"DAYS | USUAL_DAYS": same},
    "TIMING_PHRASE": {
        "from now on|always|permanently|going forward|in general|for good|every time|as a rule": {"kind": "habit"},
        "[for] [the] rest of (today|the day|my day)": {"date": TODAY},
        "[for] (my|the) [whole] week": {"days": days.week(0)},
        "(just|only) [for] DAY": fact("date"),
        "[for] today and tomorrow": {"days": Stretch(TODAY, TOMORROW)},
        "my WEEKDAY PARTS": lambda day, part: on_weekdays([day]) | {"part_of_day": part},
        "[the|my] [whole] PART": lambda part: {"part_of_day": part},
        "(my|the) PARTS": lambda part: {"part_of_day": part, "kind": "habit"},
        "my weekend": {"days": days.weekend(0)},
        "(my|the) [whole] DAY": lambda day: {"date": day},
        "(past|later than) HOUR": lambda clock: {"not_before": clock},
        "earlier than HOUR": lambda clock: {"not_after": clock},
        "[on] WEEKDAY (<and> WEEKDAY)+ !PARTS": lambda first, more: (
            on_weekdays((first, *more)) | {"once": (first, *more)}
        ),
        "[on] next WEEKDAY (<and> WEEKDAY)+": lambda first, more: on_weekdays((first, *more)) | {"days": days.week(1)},
        "[on] PLURAL_WEEKDAY (or|nor) [on] PLURAL_WEEKDAY": lambda *either: on_weekdays(either),
        "my &<repeating> WEEKDAYS": on_weekdays,
        "[from] ANY_RANGE &(free|clear|open)": fact("range"),
        "[at] [the] end of (the|my) day": {"part_of_day": "evening"},
        "(at|exactly at|at exactly) HOUR [exactly]": fact("start"),
        "[my] <lunchtime>": LUNCHTIME,
        "[right] now": {"in_minutes": 0},
    },
    "SPAN": {"[about|like|around|roughly|a good] [a|an] LENGTH [or so]": same},
    "BARE_MINUTES": {
        "NUMBER &(<finished>|earlier|later)": lambda n: n if n in (15, 20, 25, 30, 40, 45, 50, 60, 90) else None
    },
    "DISTANCE": {"SPAN | BARE_MINUTES": same, "DAY_COUNT": lambda count: count * 24 * 60},
    "CHOICE": {"[the] ORDINAL [one] | [number|option|#] NUMBER": same, "the former": 1, "the (latter|last [one])": -1},
}
