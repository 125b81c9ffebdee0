"""Numbers and lengths in English."""

from core.language.engine.parser import Table, same

_MINUTES_IN_M = range(5, 241)  # "2m" and "500m" are metres

TABLE: Table = {
    "SPELLED": {"ONES|TEENS": same, "TENS [[-] ONES]": lambda tens, ones: tens + (ones or 0)},
    "NUMBER": {
        "INTEGER|SPELLED": same,
        "(a|ONES) hundred [[and] SPELLED]": lambda hundreds, rest: 100 * (hundreds or 1) + (rest or 0),
        "half a dozen": 6,
        "a dozen": 12,
    },
    "SPELLED_ORDINAL": {"FIRST_NINE|LATER_ORDINAL": same, "TENS [-] FIRST_NINE": lambda tens, ones: tens + ones},
    "FRACTION": {
        "[a] half|1/2|1⁄2": 0.5,
        "[a|one] quarter|1/4|1⁄4": 0.25,
        "(three|3) [-] quarters|3/4|3⁄4": 0.75,
    },
    "AMOUNT": {"DECIMAL|COUNT": same, "NUMBER [and|-] FRACTION": lambda whole, part: whole + part},
    "MINUTES": {
        "(DECIMAL|NUMBER) [-] <minutes>": round,
        "INTEGER m": lambda minutes: minutes if minutes in _MINUTES_IN_M else None,
        "INTEGER ~ `'` &<pause>": same,
    },
    "LENGTH": {
        "MINUTES": same,
        "AMOUNT [full|whole|solid|good] [-] <hours>": lambda hours: round(60 * hours),
        "COUNT <hours> ([and] MINUTES|, MINUTES !(after|before))": lambda hours, minutes: 60 * hours + minutes,
        "INTEGER ~ (h|hr) ~ INTEGER": lambda hours, minutes: 60 * hours + minutes if minutes < 60 else None,
        "COUNT (hour|hours|hr|hrs) NUMBER &<pause>": (
            lambda hours, more: 60 * hours + more if more in range(10, 60, 5) else None
        ),
        "(COUNT <hours>|hour) and FRACTION": lambda hours, part: round(60 * ((hours or 1) + part)),
        "FRACTION [of] [a|an] [-] <hours>": lambda part: round(60 * part),
        "COLON_CLOCK <hours>": lambda clock: 60 * clock.hour + clock.minute if clock.hour < 7 else None,
        "hour [-] &long": 60,
        "half a day": 240,
    },
    "LENGTH_RANGE": {
        "LENGTH (<dash>|to|or|and) LENGTH": lambda least, most: (least, most),
        "AMOUNT (<dash>|to|or|and) AMOUNT [-] LENGTH_UNIT": (
            lambda least, most, unit: (round(least * unit), round(most * unit)) if least < most else None
        ),
        "an hour or two": (60, 120),
    },
}
