"""The English phrases that make an item repeat."""

from collections.abc import Collection

from core.domain.item import Period
from core.language.engine.parser import Table
from core.language.items import facts
from core.language.items.facts import DAILY, LUNCHTIME, Facts, every, exactly, in_parts, on_weekdays
from core.language.values.days import WORKING_DAYS

_A_WEEK = every("week") | {"quota": True}


def _several(numbers: Collection[int]) -> Facts | None:
    """While "Tue and Thu" is the pattern of a week, "Tue and Wed" may be two days running."""
    found = facts.on_several(numbers)
    running = len(numbers) == 2 and any((number + 1) % 7 in numbers for number in numbers)
    return found | {"in_a_row": True} if found and running else found


def _since_done(count: int | None, period: Period) -> Facts:
    return {"period": period, "interval": 1 if count is None else count, "after_done": True}


_PHRASES = {
    """[<repeats>] (every [single] day|each day|once (a|per) day|per day|a day &<pause>|once daily|on a daily basis|
    7 days a week)""": DAILY,
    "/ day": DAILY,
    "[for] LENGTH a (day|night)": lambda minutes: DAILY | exactly(minutes),
    "[for] [<roughly>] LENGTH (<per> week|weekly)": lambda minutes: _A_WEEK | exactly(minutes),
    "[for] [<roughly>] LENGTH_RANGE (<per> week|weekly)": lambda pair: _A_WEEK | facts.between(*pair),
    "[for] at least LENGTH (<per> week|weekly)": lambda minutes: _A_WEEK | {"min_minutes": minutes},
    "<every> <lunchtime>": DAILY | LUNCHTIME,
    "[on] WEEKDAYS lunchtimes": lambda numbers: on_weekdays(numbers) | LUNCHTIME,
    "[<repeats>] (daily|everyday)": DAILY | {"adjective": True},
    "nightly": DAILY | {"part_of_day": "night", "adjective": True},
    "[<repeats>] <every> PART": in_parts,
    "at the end of <every> day": DAILY | {"part_of_day": "evening"},
    "[in the] PARTS": lambda part: {"part_of_day": part, "kind": "habit"},
    "[on] weeknights | <every> weeknight": on_weekdays(WORKING_DAYS) | {"part_of_day": "evening"},
    """[<repeats>] <every> WEEKDAYS | [on] all &<repeating> WEEKDAYS |
    [only] [on|at|for] [the] &<repeating> WEEKDAYS [only]""": on_weekdays,
    "[on|from] &(WEEKDAY|m-f|tth|tuth) WEEKDAYS": _several,
    "[on] WEEKDAYS &PARTS": on_weekdays,
    "[on|every] WEEKDAY_LETTER (~ (/|,) ~ WEEKDAY_LETTER)+": lambda first, more: on_weekdays((first, *more)),
    "(except [for]|but not|but|not|excluding|apart from|other than|never) [on|at] WEEKDAYS": facts.except_on,
    "[at least|about] TIMES <per> week | TIMES weekly": facts.fact("times_per_week"),
    "[at least] NUMBER PARTS <per> week": lambda times, part: {"times_per_week": times, "part_of_day": part},
    "most days": {"times_per_week": 5},
    "TIMES (<per> day|daily)": facts.times_a_day,
    """(<every> PART|(<every> day|daily) [in the] PART|[in the] PARTS) FURTHER_PART+ &<pause> |
    PART FURTHER_PART+ &(<edge>|<every>|daily)""": lambda first, more: in_parts(first, *more),
    "every (LENGTH|hour) | hourly &<edge>": facts.TOO_OFTEN,
    "[<repeats>] (<every>|once (a|per|every)|per) PERIOD": every,
    "[<repeats>] [once] every COUNT PERIOD | every ORDINAL PERIOD": lambda count, period: every(period, count),
    "[<repeats>] (every other|[on] (alternate|alternating)) PERIOD": lambda period: every(period, 2),
    "(every (other|second|2nd)|[on] alternate) WEEKDAYS": lambda numbers: on_weekdays(numbers) | every("week", 2),
    "[<repeats>] weekly": every("week") | {"adjective": True},
    "fortnightly|biweekly|bi - weekly|(every|once a) fortnight": every("week", 2) | {"adjective": True},
    "[<repeats>] monthly": every("month") | {"adjective": True},
    "quarterly|every quarter": every("month", 3) | {"adjective": True},
    "yearly|annually": every("year") | {"adjective": True},
    "twice <per> year|semi [-] annually|half [-] yearly": every("month", 6),
    "<since_done>": {"after_done": True},
    "[<repeats>|again] [every] [COUNT] PERIOD [,] <since_done> | every ~ `!` [COUNT] PERIOD": _since_done,
}

TABLE: Table = {"PHRASE": _PHRASES}
