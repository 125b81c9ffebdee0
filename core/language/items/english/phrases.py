"""The English phrases that state a fact about an item."""

from dataclasses import replace

from core.domain.item import AREAS
from core.language.engine.parser import Table, same
from core.language.items.facts import (
    FILLER,
    HIGH,
    LOW,
    LUNCHTIME,
    SOMEDAY,
    TITLE_WORDS,
    Facts,
    between,
    due,
    exactly,
    fact,
    on_weekdays,
)
from core.language.values import days
from core.language.values.clocks import NOON, Clock
from core.language.values.days import TODAY, Day, Stretch


def _bare_minutes(number: int) -> Facts | None:
    """In "9:15 for 15" it is a length, and in "7pm for 4" a number of people."""
    return exactly(number) | {"follows_clock": True} if number in range(15, 125, 5) else None


def _bounds(least: float, least_unit: int | None, most: float, most_unit: int | None) -> Facts | None:
    """One unit may serve both: "at least an hour and no more than two"."""
    unit = least_unit or most_unit
    return between(round(least * unit), round(most * (most_unit or unit))) if unit else None


def _due_in(day: Day, part: str | None, clock: Clock | None) -> Facts:
    """The morning ends at noon. The other parts of a day end too vaguely to give a time."""
    if clock and part:
        return due(day, clock.within("am" if part == "morning" else "pm"))
    return due(day, clock or (NOON if part == "morning" else None))


_ON_DAYS = {
    "for [the next] DAY_COUNT": fact("lasts_days"),
    "[<vaguely>] [on] !((sat|sun) !<pause>) DAY !('s|PARTS) | on DAY !PARTS": fact("date"),
    "for DAY !'s": lambda day: {"date": day, "weak": True},
    "[for] DAY 's": lambda day: {"date_of_event": day, "keep": True},
    "[<vaguely>] [for] [later] (tonight|2nite)": {"date": TODAY, "part_of_day": "evening"},
    "[<vaguely>] [for] [later|early] this PART": lambda part: {"date": TODAY, "part_of_day": part},
    "([<vaguely>] (in|during)|spend) the [early|late|whole] PART | at &night PART | all PART": fact("part_of_day"),
    "first thing [in the morning] | (when|as soon as) i (wake|get) up": {"part_of_day": "morning"},
    "last thing at night": {"part_of_day": "night"},
    "(early|late|mid [-]) PART &([on] DAY)": fact("part_of_day"),
    "[early|late|mid [-]] (PART|PARTS)": lambda part: {"part_of_day": part, "follows_day": True},
    "MERIDIEM": lambda half: {"part_of_day": "morning" if half == "am" else "afternoon", "follows_day": True},
    "[<vaguely>] [for|during|over|on|at|in|within] !(the week !(of|commencing|beginning|starting)) STRETCH !'s": fact(
        "days"
    ),
    "[<vaguely>] in MONTH &<pause> !<digits>": lambda month: {"days": days.named_month(month)},
    "[<vaguely>] between DAY and DAY": lambda first, last: {"days": Stretch(first, last)},
    "[from|on] DAY_RANGE": fact("through"),
    "[at] END_OF !'s": due,
    """(not before|not until|no earlier than|(starting|start|starts|beginning) [on|from]|from|as of|<cannot_start>)
    FIRST_DAY [on|onwards|onward]""": fact("earliest"),
    "[<vaguely>] after DAY !'s": lambda day: {"earliest": day.plus(1)},
    "[<vaguely>] after HOLIDAY &<pause>": lambda holiday: {"earliest": holiday.last.plus(1)},
    "until FEAST &<pause>": fact("last_day"),
    "(until|through|ending [on]|up to) LAST_DAY": fact("last_day"),
    "until MONTH &<edge>": lambda month: {"last_day": days.named_month(month).first.plus(-1)},
    "for COUNT (month|months)": lambda months: {"last_day": Day(months=months, days=-1)},
    "[for] (all [-] day [long]|the (whole|entire) day|full day)": {"all_day": True},
    "[on] the (next|following) day | the day after !<word>": {"next_day": True},
}

_DEADLINES = {
    "DEADLINE": same,
    "(ideally|preferably|hopefully|soft) DEADLINE | DEADLINE [,] (ideally|if possible|or so|[-] ish)": (
        lambda facts: facts | {"soft_due": True}
    ),
    "[but|and|<vaguely>] [<must_end>] (by|<before>|no later than|not after|not later than) HOUR [<latest>]": (
        fact("not_after")
    ),
    "before <it_happens> at HOUR": fact("not_after"),
    "before <it_happens> [on] DAY": lambda day: due(day.plus(-1)),
    "[<must_end>] by lunchtime": {"not_after": NOON},
    "<due> [at] CLOCK | CLOCK (deadline|<latest>)": fact("not_after"),
}

_AT_TIMES = {
    "at &(<word> to) AT_HOUR": fact("start"),  # at ten to six
    "[at|from|for|between] SURE_RANGE | (at|from) ANY_RANGE": fact("range"),
    "ANY_RANGE &(DAY|on|every|daily|<repeating>)": fact("range"),
    "ANY_RANGE": lambda clocks: {"range": clocks, "follows_day": True},
    "[<vaguely>] between HOUR (and|`&`|<dash>) HOUR": lambda start, end: {"window": (start, end)},
    "<vaguely> [from|between] ANY_RANGE": fact("window"),
    "[<starting>] <at> [about|around|exactly] AT_HOUR [<exactly>] | [<starting>|from|to|on] CLOCK [<exactly>]": (
        fact("start")
    ),
    """(around|about) CLOCK | around HOUR &<pause> | [around|about] HOUR [-] (ish|sharp) |
    (<starting>|from) HOUR &<pause>""": fact("start"),
    "for CLOCK": lambda clock: {"start": clock, "weak": True},
    "[for] (SPOKEN_CLOCK|DOT_CLOCK) &(DAY|tonight|this PART|on DAY) | &half HOUR &<pause>": fact("start"),
    "HOUR &(tonight|this PART)": fact("start"),
    "HOUR &<pause> | &DOT_CLOCK HOUR !<dash>": lambda clock: {"start": clock, "follows_day": True},
    "[but|<vaguely>|only] (after|not before|no earlier than|not earlier than|not until|<cannot_start>) HOUR": (
        fact("not_before")
    ),
    "[from] HOUR (onwards|onward|or later|at the earliest) | from HOUR on &<edge>": fact("not_before"),
    "(until|[and] (ends|ending|finishing|finishes) at) HOUR": fact("last_clock"),
    "in [about] LENGTH [<time>] | LENGTH from now": fact("in_minutes"),
    "(at|over|around|during|in|on) [my] <lunchtime> | (during|over) lunch": LUNCHTIME,
    "lunchtime": LUNCHTIME | {"follows_day": True},
    "until late": {"follows_clock": True},
    "(and|`&`) [again] FURTHER_TIME &<pause>": lambda time: {"again": (time,), "follows_clock": True},
    "(, FURTHER_TIME)+ [,] (and|`&`) FURTHER_TIME": lambda times, last: {
        "again": (*times, last),
        "follows_clock": True,
    },
    "ZONE": lambda zone: {"clock_zone": zone, "follows_clock": True},
}

_LENGTHS = {
    "[<lasting>] [<roughly>] [a|an] LENGTH [<length_end>]": exactly,
    "[<lasting>] [<roughly>|between|from|anywhere (from|between)] LENGTH_RANGE [long|each]": (
        lambda pair: between(*pair)
    ),
    """[<lasting>] (at least|min|minimum [of]|a minimum of|over|more than|longer than|(no|not) (less|shorter) than)
    [for] LENGTH""": fact("min_minutes"),
    "[<lasting>] (at least|no less than) AMOUNT [LENGTH_UNIT] [,] (and|but) <at_most> AMOUNT [LENGTH_UNIT]": _bounds,
    "[<lasting>] LENGTH (minimum|min|at least|or (more|longer)|plus|at minimum)": fact("min_minutes"),
    "[<lasting>] <at_most> [for] LENGTH | [<lasting>] LENGTH [,] (max|maximum|tops|at [the] most|or (less|under))": (
        fact("max_minutes")
    ),
    "[split] (in|into) [<at_least>] LENGTH <pieces> | [split] [in|into] <pieces> of [<at_least>] LENGTH": (
        fact("chunk_minutes")
    ),
    "INTEGER (x|×) LENGTH !<per>": lambda count, each: exactly(count * each) | {"chunk_minutes": each},
    "LENGTH (<pieces>|at a time)": fact("chunk_minutes"),
    "for NUMBER &<edge>": _bare_minutes,
}

_PRIORITIES = {
    """[<it_is>] [<very>+] (urgent|urgently|asap|as soon as (possible|i can)|(right|straight) away|
    (high|top|highest|hi|max|big|first) [-] <priority>)""": HIGH,
    "[<it_is>] [<very>+] important": HIGH | {"adjective": True},
    "<it_is> [<very>+] (important|urgent) that i": HIGH,
    "[<it_is>] [<very>+] (critical|crucial|vital|essential|a must|must [-] do|a priority) (&<edge>|that i|to)": HIGH,
    "<priority> [:|=|is] (high|top|1|one|urgent) | p0 | p1 | ^ priority (:|-) | `!` ~ high": HIGH,
    "[<it_is>] [<very>] (low|lowest|lower|lo) [-] <priority> | <priority> [:|=|is] low | p3 | p4 | `!` ~ low": LOW,
    "[<it_is>|but] (not|non [-]|isnt|nothing) [<very>|that|too|so] (urgent|important|a priority|high <priority>)": LOW,
    """[but] [there 's] no (rush|hurry|pressure) [at all] | unimportant | eventually | nice to have""": LOW,
    """[it] can wait | optional &<edge> | whenever &<edge> | [<it_is>] (not a|no) big deal | `(` low `)` |
    , low &<edge>""": LOW,
    "(if|when|whenever) i (get (round|around) to it|feel like it|can &<edge>)": LOW,
    """[maybe|perhaps] (someday|some day) [[/] maybe] | (maybe|perhaps) one day | one day maybe |
    ^ one day &(<verb>|i|,) | , one day &<edge>""": SOMEDAY,
    "top of (the|my) list | `(` high `)` | , high &<edge> | [<it_is>] (cant|cannot) wait &<edge>": HIGH,
    """(if|when|whenever) (i (have|get|find) [the|some|a] [spare|free] (time|chance|moment|minute)|there ('s|is)
    time)""": LOW,
    "(if|when) time (permits|allows) | time permitting | whenever ((i|you) can [fit it in]|possible)": LOW,
    "(normal|medium|regular|mid) <priority> | <priority> [:|=] (normal|medium) | p2": {"priority": "normal"},
}

_AREAS = {
    "`(` AREA `)` | ^ AREA : | , [it 's|its|it is|that 's|this is] AREA &<edge>": fact("area"),
}

_NO_FACTS = {
    "<look_alike>": TITLE_WORDS,
    """[[and] (put|add) (it|that|this)] (to|in|on|into|onto) (my|the|our|&calendar)
    (calendar|schedule|agenda|diary|planner|[<to_do>|task]
    list|tasks|todos)""": FILLER,
    "(in|down) &(for (DAY|CLOCK)) | please | !^ [and] (set|add|create) [a] reminder &<pause>": FILLER,
    """((remind|alert|notify) me|set a reminder) (LENGTH|DAY_COUNT) (before|ahead of|prior to) &(<word>+
    CLOCK)""": FILLER,
    """(LENGTH|DAY_COUNT) (before|ahead|early|in advance|beforehand) &(<edge>|at) | if poss |
    [it] can be split [up]""": FILLER,
    "<to_do> :": {"kind": "todo"},
    "habit : | as a habit": {"kind": "habit"},
}

TABLE: Table = {
    "PHRASE": _DEADLINES | _ON_DAYS | _AT_TIMES | _LENGTHS | _PRIORITIES | _AREAS | _NO_FACTS,
    "ing_word": {"TOKEN": lambda token: token.text.endswith("ing") or None},
    "FURTHER_TIME": {
        "[[on|every] DAY] [at] HOUR": lambda day, clock: {"start": clock} | ({"date": day} if day else {}),
        "[at] HOUR [on] DAY": lambda clock, day: {"start": clock, "date": day},
        "[[on] DAY] [from] SURE_RANGE": lambda day, clocks: {"range": clocks} | ({"date": day} if day else {}),
        "[on] &<repeating> WEEKDAYS [at] HOUR": lambda numbers, clock: on_weekdays(numbers) | {"start": clock},
    },
    "FIRST_DAY": {"DAY !'s": same, "STRETCH": lambda stretch: stretch.first},
    "LAST_DAY": {
        "(DAY|END_OF) !'s": same,
        "tonight|this PART": TODAY,
        "WRITTEN_ORDINAL !<counted_noun>": lambda number: Day(number=number),
        "(the|this) weekend": Day(weekday=4),
        "STRETCH": lambda stretch: stretch.last,
    },
    "DEADLINE": {
        "<by> [the] (mid [-]|middle of) SOME_MONTH": lambda month: due(replace(month, number=15)),
        "<by> [the] (start|beginning) of SOME_MONTH": lambda month: due(replace(month, number=1)),
        "<by> LAST_DAY [PART] [[,] ([at|@|by|before] CLOCK|(at|by|before) HOUR)] [<latest>]": _due_in,
        "(<by> [at]|[<must_end>] before) HOUR [on|,] LAST_DAY [PART]": (
            lambda clock, day, part: _due_in(day, part, clock)
        ),
        "[<must_end>] <before> DAY [at] CLOCK": due,
        "[<must_end>] <before> (DAY !'s|WHOLE_WEEKS) [PART]": (
            lambda when, part: due(when.first.plus(-1) if isinstance(when, Stretch) else when.plus(0 if part else -1))
        ),
        "[<must_end>] before END_OF | DAY (deadline|<latest>)": due,
        "<by> (lunchtime|lunch) [on] DAY | <by> DAY lunchtime": lambda day: due(day, NOON),
        "<by> first thing [on] DAY [morning]": lambda day: due(day, Clock(9, full=True)),
        "(<by>|before) &MONTH SOME_MONTH &<pause> !<digits>": lambda month: due(replace(month, number=1, days=-1)),
        "(<by>|[<must_end>] <before>) FEAST &<pause>": lambda day: due(day.plus(-1)),
        "within DAY_COUNT": lambda count: due(Day(days=count)),
    },
    "AREA": {area: area for area in AREAS},
}
