"""Days, stretches of days and sets of weekdays in English."""

from dataclasses import replace

from core.language.engine.parser import Table, same
from core.language.values import days
from core.language.values.days import LAST, TODAY, TOMORROW, WEEKEND, WORKING_DAYS, Day, Stretch, weekday_run

_EASTER = Day(easter=True)
_WEEKDAYS = "monday|mon tuesday|tue|tues wednesday|wed|weds thursday|thu|thur|thurs friday|fri saturday|sat sunday|sun"
_PLURALS = "mondays tuesdays wednesdays thursdays fridays saturdays sundays"
_MONTHS = """january|jan february|feb march|mar april|apr may june|jun july|jul august|aug september|sep|sept
    october|oct november|nov december|dec"""


def _in_month(number: int, month: int, year: int | None = None) -> Day | None:
    return Day(year=year, month=month, number=number) if number < 100 else None


def _nth_weekday(nth: int, weekday: int, month: Day) -> Day | None:
    return replace(month, weekday=weekday, nth=nth) if nth < 5 else None


def _third_of_month(numbers: tuple[int, int], month: Day) -> Stretch:
    return Stretch(*(replace(month, number=number) for number in numbers))


def _days_of_month(first: int, last: int, month: int, year: int | None) -> Stretch | None:
    start = Day(month=None if days.crosses_months(first, last) else month, number=first)
    return Stretch(start, Day(year=year, month=month, number=last)) if max(first, last) <= 31 else None


def _days_from_month(month: int, first: int, last: int, year: int | None) -> Stretch | None:
    end = Day(year=year, month=month % 12 + 1 if days.crosses_months(first, last) else month, number=last)
    return Stretch(Day(month=month, number=first), end) if max(first, last) <= 31 else None


def _nth_days(nth: int, count: int, month: Day) -> Stretch | None:
    first = replace(month, number=LAST, days=1 - count) if nth == LAST else replace(month, number=(nth - 1) * count + 1)
    return Stretch(first, first.plus(count - 1)) if 0 < count * abs(nth) <= 31 else None


def _nth_weekend(nth: int, month: Day) -> Stretch | None:
    saturday = _nth_weekday(nth, 5, month)
    return Stretch(saturday, saturday.plus(1)) if saturday else None


TABLE: Table = {
    "WEEKDAY": {f"({names}) [~ . &(<digits>|at)]": n for n, names in enumerate(_WEEKDAYS.split())},
    "PLURAL_WEEKDAY": {name: n for n, name in enumerate(_PLURALS.split())},
    "MONTH": {f"({names}) [~ . &<digits>]": n for n, names in enumerate(_MONTHS.split(), 1)},
    "DAY_NUMBER": {"ORDINAL | NUMBER !(~ (:|.) ~ <digits>) !<no_day>": same},
    "no_day": "MERIDIEM|oclock|[-] <counted>|~ - ~ (ONES|FIRST_NINE)",
    "counted": "<hours>|<minutes>|days|nights|weeks|people",
    "no_year": "<counted>|~ (.|,) ~ <digits>",
    "OF_YEAR": {"[,|of|in] YEAR !<no_year>": same, "[,] `'` ~ SHORT_YEAR": same},
    "YEAR": {"(two thousand [and]|twenty) SPELLED": lambda year: 2000 + year if year >= 20 else None},
    "MONTH_DAY": {
        "[the] DAY_NUMBER [of|~ .|~ -] MONTH [OF_YEAR]": _in_month,
        "INTEGER ~ [- ~] MONTH ~ [- ~] SHORT_YEAR": _in_month,
        "MONTH [the] DAY_NUMBER [OF_YEAR]": lambda month, number, year: _in_month(number, month, year),
        "[the] ORDINAL of (this|the) month": lambda number: Day(number=number),
        "[the] ORDINAL [of] next month": lambda number: Day(months=1, number=number),
        """the WRITTEN_ORDINAL !<counted_noun> | the SPELLED_ORDINAL &<pause> !of |
        WRITTEN_ORDINAL &([at] CLOCK)""": lambda n: Day(number=n),
    },
    "counted_noun": """floor|grade|birthday|anniversary|draft|edition|chapter|time|round|ave|avenue|street|st|century|
        quarter|version|attempt|half|year|week|day|page|party|session|lesson|lecture|interview|dose|coat|episode""",
    "WEEK": {
        "this [coming] week | the week !(after|of)": 0,
        "next week | the (following|coming|next) week": 1,
        "the week after next": 2,
    },
    "DAY_COUNT": {"COUNT (day|days)": same, "COUNT (week|weeks)": lambda n: 7 * n, "a fortnight": 14},
    "SOME_MONTH": {
        "[the month of] MONTH [OF_YEAR]": lambda month, year: Day(year=year, month=month),
        "[the|this] month": Day(months=0),
        "next month": Day(months=1),
    },
    "NTH": {"ORDINAL": same, "last|final": LAST},
    "MONTH_THIRD": {"early|(start|beginning) of": (1, 7), "mid [-]|middle of": (10, 20), "late": (21, LAST)},
    "time": "['s|`'`] time",
    "DAY": {
        "[later] today | 2day": TODAY,
        "tomorrow | 2moro | 2morrow": TOMORROW,
        "[the] day after tomorrow | overmorrow": Day(days=2),
        "yesterday": Day(days=-1),
        "MONTH_DAY": same,
        "WEEKDAY [,] (MONTH_DAY|WRITTEN_DATE) | MONTH_DAY [,] WEEKDAY": lambda a, b: a if isinstance(a, Day) else b,
        "WEEKDAY WRITTEN_ORDINAL !<counted_noun>": lambda _, number: Day(number=number),
        "[this [coming]|[the] coming|[the|this] upcoming] WEEKDAY": lambda weekday: Day(weekday=weekday),
        "next WEEKDAY": lambda weekday: Day(weekday=weekday, weeks=1),
        "[the] WEEKDAY after next": lambda weekday: Day(weekday=weekday, weeks=2),
        "WEEKDAY [of] WEEK": lambda weekday, weeks: Day(weekday=weekday, weeks=weeks),
        "WEEK [,|on] WEEKDAY": lambda weeks, weekday: Day(weekday=weekday, weeks=weeks),
        "in DAY_COUNT [<time>] | DAY_COUNT (from (now|today)|today|later)": lambda count: Day(days=count),
        "DAY_COUNT (from|on) WEEKDAY": lambda count, weekday: Day(weekday=weekday, days=count),
        "WEEKDAY in DAY_COUNT [<time>]": lambda weekday, count: Day(weekday=weekday, days=count),
        "DAY_COUNT [from] tomorrow": lambda count: Day(days=count + 1),
        "WEEKDAY week &<pause>": lambda weekday: Day(weekday=weekday, days=7),
        "tomorrow week": Day(days=8),
        "in a few days [<time>]": Day(days=3),
        "DAY_COUNT before (DAY|END_OF|FEAST &<pause>)": lambda count, day: day.plus(-count),
        "DAY_COUNT after DAY": lambda count, day: day.plus(count),
        "[the] NTH WEEKDAY (of|in) SOME_MONTH": _nth_weekday,
        "[the] NTH day of SOME_MONTH": lambda number, month: replace(month, number=number),
        "in COUNT (month|months) [<time>] | COUNT (month|months) from (now|today)": lambda n: Day(months=n),
        "christmas day": Day(month=12, number=25),
        "boxing day": Day(month=12, number=26),
        "new (year 's|years) day": Day(month=1, number=1),
        "christmas eve": Day(month=12, number=24),
        "new (year 's|years) eve": Day(month=12, number=31),
        "good friday": _EASTER.plus(-2),
        "easter &(sat|saturday|sun|sunday|mon|monday) WEEKDAY": lambda weekday: _EASTER.plus((weekday + 2) % 7 - 1),
        "on FEAST &<pause>": same,
    },
    # These also name things, as in "Easter eggs", so in a sentence they are days only after a preposition.
    "FEAST": {
        "easter": _EASTER,
        "christmas|xmas": Day(month=12, number=25),
        "new (year ['s]|years)": Day(month=1, number=1),
        "(valentine 's|valentines) [day]": Day(month=2, number=14),
        "halloween": Day(month=10, number=31),
    },
    "HOLIDAY": {
        "[the] easter [weekend]": Stretch(_EASTER.plus(-2), _EASTER.plus(1)),
        "FEAST": lambda day: Stretch(day, day),
    },
    "END_OF": {
        "[the] end of [the] [work|working|business] day | end of (today|play|business) | eod | cob": TODAY,
        "close of (business|play|day)": TODAY,
        "[the] end of [the|this] [work|working] week | eow | week 's end": Day(weekday=4),
        "[the] end of (the|this) weekend": Day(weekday=6),
        "[the] end of next week": Day(weekday=4, weeks=1),
        "eom | month [-] end": Day(months=0, number=LAST),
        "[the] end [of] SOME_MONTH": lambda month: replace(month, number=LAST),
        "[the] end of [the|this] year | year [-] end | eoy": Day(month=12, number=LAST),
        "([the] end of [[the] day] [on]|eod|cob|close [of (business|play)] [on]) DAY | DAY (eod|cob|end of day)": same,
    },
    "WHOLE_WEEKS": {
        "WEEK": days.week,
        "[the] rest of (the|this) week | later (this|in the) week": days.week(0),
        "(this|the|this coming) (weekend|wknd) | wknd | ^ weekend &:": days.weekend(0),
        "next weekend | [the] weekend after next": days.weekend(1),  # in the second, "next" is the coming one
        "this month | [the] rest of (the|this) month": days.month(0),
        "next month": days.month(1),
    },
    "STRETCH": {
        "WHOLE_WEEKS": same,
        "[the] MONTH_THIRD SOME_MONTH": _third_of_month,
        "(mid [-]|[the] middle of) (WEEK|week)|midweek": (
            lambda weeks: Stretch(Day(weekday=1, weeks=weeks or 0), Day(weekday=3, weeks=weeks or 0))
        ),
        "(early [in]|[the] (start|beginning) of) WEEK": lambda weeks: Stretch(
            Day(weekday=0, weeks=weeks), Day(weekday=2, weeks=weeks)
        ),
        "(late [in]|towards the end of) WEEK": lambda weeks: Stretch(
            Day(weekday=3, weeks=weeks), Day(weekday=6, weeks=weeks)
        ),
        "the (next|coming) DAY_COUNT": lambda count: Stretch(TODAY, Day(days=count)),
        "the (next|coming) [few] days": Stretch(TODAY, Day(days=3)),
        "the week (of|commencing|beginning|starting) MONTH_DAY": lambda day: Stretch(day, day.plus(6)),
        "DAY or DAY": Stretch,
        "PART_OF_MONTH | (at|over|during) HOLIDAY &<pause>": same,
    },
    "PART_OF_MONTH": {
        "[the] NTH weekend (of|in) SOME_MONTH": _nth_weekend,
        "[the] NTH week (of|in) SOME_MONTH": lambda nth, month: _nth_days(nth, 7, month),
        "[the] NTH DAY_COUNT (of|in) SOME_MONTH": _nth_days,
    },
    "to": "<dash>|to|through|thru|until",
    "DAY_RANGE": {
        "[the] DAY_NUMBER [~ .] <to> [WEEKDAY] [the] DAY_NUMBER [of|~ .] MONTH [OF_YEAR]": (
            lambda first, _, last, month, year: _days_of_month(first, last, month, year)
        ),
        "[the] DAY_NUMBER (and|`&`) [the] DAY_NUMBER [of] MONTH [OF_YEAR]": (
            lambda first, last, month, year: _days_of_month(first, last, month, year) if last == first + 1 else None
        ),
        "MONTH [the] DAY_NUMBER <to> [the] DAY_NUMBER [OF_YEAR]": _days_from_month,
        "the WRITTEN_ORDINAL <to> WRITTEN_ORDINAL !MONTH": lambda a, b: Stretch(Day(number=a), Day(number=b)),
        "INTEGER [~ .] ~ - ~ WRITTEN_DATE": lambda a, b: Stretch(Day(number=a), b) if 1 <= a <= 31 else None,
        "WRITTEN_DATE ~ - ~ DAY_NUMBER !(~ /)": lambda a, b: Stretch(a, Day(number=b)) if 1 <= b <= 31 else None,
        "WEEKDAY <to> WEEKDAY [of|,] WEEK": (
            lambda a, b, weeks: Stretch(Day(weekday=a, weeks=weeks), Day(weekday=b, weeks=weeks)) if a < b else None
        ),
        "(DAY|FEAST) <to> (DAY|FEAST &<pause>)": Stretch,
    },
    "and": ",|and|`&`|/|`+`|, and",
    "WEEKDAY_GROUP": {
        "(WEEKDAY|PLURAL_WEEKDAY) <to> (WEEKDAY|PLURAL_WEEKDAY)": weekday_run,
        "WEEKDAY|PLURAL_WEEKDAY": lambda weekday: (weekday,),
        "(week|work|working|business) [-] (day|days)|weekday|weekdays|workday|workdays|m-f": WORKING_DAYS,
        "[the] (weekend|weekends) [day]": WEEKEND,
        "tth|tuth": (1, 3),
    },
    "FURTHER_WEEKDAYS": {"[<and>] [on|every] WEEKDAY_GROUP": same},
    "WEEKDAYS": {"WEEKDAY_GROUP [FURTHER_WEEKDAYS+]": lambda first, more: sum(more or (), first)},
    "repeating": "PLURAL_WEEKDAY|weekdays|workdays|weekends|(week|work|working|business) [-] days",
}
