"""Clock times and parts of the day in English. A CLOCK is plainly a time; an HOUR is one after a word such as "at"."""

from contextlib import suppress

from core.domain.errors import InvalidInput
from core.domain.time import zone_named
from core.language.engine.parser import Table, same
from core.language.engine.tokens import Token
from core.language.values.clocks import MIDNIGHT, NOON, Clock


def _run_together(digits: str) -> Clock | None:
    """930 or 1430."""
    if len(digits) not in (3, 4) or int(digits[:-2]) > 23 or int(digits[-2:]) > 59 or int(digits[-2:]) % 5:
        return None
    return Clock(int(digits[:-2]), int(digits[-2:]), full=digits.startswith("0"))


def _offset(minutes: int, clock: Clock) -> Clock | None:
    return clock._replace(minute=minutes) if clock.minute == 0 and abs(minutes) <= 30 else None


def _zone_of_city(first: Token, second: Token | None) -> str | None:
    city = "_".join(word.text.capitalize() for word in (first, second) if word)
    for region in ("America", "Europe", "Asia", "Australia", "Africa", "Pacific") if city.isascii() else ():
        with suppress(InvalidInput):
            return zone_named(f"{region}/{city}").key
    return None


TABLE: Table = {
    "MERIDIEM": {"am|a . m [~ .]|a m": "am", "pm|p . m [~ .]|p m": "pm"},
    "PART": {"morning": "morning", "afternoon|arvo": "afternoon", "evening|eve": "evening", "night|nite": "night"},
    "PARTS": {"mornings": "morning", "afternoons": "afternoon", "evenings": "evening", "nights": "night"},
    "HALF": {
        "MERIDIEM": same,
        "in the morning": "am",
        "in the (afternoon|evening)": "pm",
        "at night|in the night": "night",
    },
    "SPOKEN_MINUTES": {"(oh|o|zero) ONES": same, "SPELLED": lambda n: n if 10 <= n < 60 else None},
    "SPOKEN_CLOCK": {"SPELLED [-] SPOKEN_MINUTES": lambda hour, minute: Clock(hour, minute) if hour < 20 else None},
    "BARE_HOUR": {
        "COLON_CLOCK|DOT_CLOCK|SPOKEN_CLOCK": same,
        "DIGITS": (
            lambda digits: Clock(int(digits), full=digits[0] == "0") if len(digits) <= 2 else _run_together(digits)
        ),
        "SPELLED": lambda hour: Clock(hour) if hour <= 12 else None,
        "SPELLED hundred [hours]": lambda hour: Clock(hour, full=True) if hour < 24 else None,
    },
    "oclock": "oclock|o clock",
    "NAMED_CLOCK": {"[12|twelve] [<oclock>] (noon|noonish|midday|mid - day)": NOON, "[12|twelve] midnight": MIDNIGHT},
    "CLOCK_FACE": {"NAMED_CLOCK | BARE_HOUR [<oclock>]": same, "BARE_HOUR [<oclock>] HALF": Clock.within},
    "OFFSET": {"[a] quarter": 15, "half": 30, "NUMBER <minutes>": same, "twenty": 20, "twenty [-] five": 25},
    "SMALL_OFFSET": {"five|5": 5, "ten|10": 10, "20": 20, "25": 25},
    "CLOCK": {
        "NAMED_CLOCK | BARE_HOUR <oclock>": same,
        "(OFFSET|SMALL_OFFSET) [-] past CLOCK_FACE | &(a|quarter) OFFSET after CLOCK_FACE": _offset,
        "!(NUMBER <minutes>) OFFSET (to|until) CLOCK_FACE | &(a|quarter) OFFSET (of|before) CLOCK_FACE": (
            lambda minutes, clock: _offset(-minutes, clock)
        ),
        "BARE_HOUR [<oclock>] HALF": lambda clock, half: clock._replace(half=half, full=False),
        "INTEGER &(00|15|30|45) INTEGER MERIDIEM": (
            lambda hour, minute, half: Clock(hour, minute, half) if hour <= 12 else None
        ),
        "BARE_HOUR ~ a &(DAY|on DAY)": lambda clock: clock.within("am"),
        "BARE_HOUR ~ p &(DAY|on DAY)": lambda clock: clock.within("pm"),
        "half BARE_HOUR MERIDIEM": lambda clock, half: _offset(30, clock.within(half)),
        "INTEGER ~ h ~ &(00|15|30|45) INTEGER": (
            lambda hour, minute: Clock(hour, minute, full=True) if 8 < hour < 24 else None
        ),
        "COLON_CLOCK (h|hrs)": lambda clock: clock._replace(full=True) if clock.hour >= 7 else None,
    },
    "not_a_time": """<hours>|<minutes>|m|%|percent|degrees|°|day|days|week|weeks|month|months|year|years|times|x|people|
        pages|km|k|kg|miles|dollars|euros|pounds|point|go|of|another|more|~ (st|nd|rd|th)|~ (/|:|.) ~ <digits>|MONTH""",
    "HOUR": {
        "CLOCK": same,
        "BARE_HOUR !<not_a_time>": lambda clock: clock if clock.hour <= 24 else None,
        "half BARE_HOUR !<not_a_time>": lambda clock: _offset(30, clock),
        "BARE_HOUR ~ a": lambda clock: clock.within("am"),
        "BARE_HOUR ~ p": lambda clock: clock.within("pm"),
    },
    "AT_HOUR": {
        """&<word> SMALL_OFFSET to CLOCK_FACE | &(NUMBER <minutes>) OFFSET (to|
        before) CLOCK_FACE""": lambda minutes, clock: _offset(-minutes, clock),
        "HOUR": same,
        "INTEGER ~ h [~ INTEGER]": lambda hour, minute: Clock(hour, minute or 0, full=True) if hour > 6 else None,
    },
    "lunchtime": "lunchtime|lunch (time|hour|break)",
    "SURE_RANGE": {"CLOCK <to> HOUR | HOUR <to> CLOCK": lambda start, end: (start, end)},
    "ANY_RANGE": {"HOUR <to> HOUR": lambda start, end: (start, end)},
    "ZONE": {
        "utc|gmt": "UTC",
        "est|edt|et|eastern [time]": "America/New_York",
        "cst|cdt|central time": "America/Chicago",
        "pst|pdt|pacific [time]": "America/Los_Angeles",
        "cet|cest": "Europe/Berlin",
        "bst|(uk|london) time": "Europe/London",
        "jst|(japan|tokyo) time": "Asia/Tokyo",
        "kst|(korea|seoul) time": "Asia/Seoul",
        "mst|mdt|mountain time": "America/Denver",
        "aest|aedt": "Australia/Sydney",
        "ist|india time": "Asia/Kolkata",
        "&(<word> [<word>] time) TOKEN [TOKEN] time": _zone_of_city,
    },
}
