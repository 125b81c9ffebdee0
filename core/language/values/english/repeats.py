"""How often, in English."""

from core.language.engine.parser import Table, same

TABLE: Table = {
    "every": "[on] (every|each) [single]",
    "WEEKDAY_LETTER": {letters: n for n, letters in enumerate(("m|mo", "t|tu", "w|we", "th|r", "f|fr", "sa", "su"))},
    "FURTHER_PART": {"<and> [<every>|in the|at] (PART|PARTS)": same},
    "per": "a|per|each|every|/|in a",
    "TIMES": {
        "once": 1,
        "twice": 2,
        "thrice | (a few|several) (times|days)": 3,
        "COUNT (times|days) | NUMBER (x|×|time|sessions) | (x|×) ~ INTEGER": same,
        "NUMBER (<dash>|or|to) NUMBER (x|×|times|days)": lambda least, _: least,
        "once or twice": 1,
    },
    "PERIOD": {"day|days": "day", "week|weeks": "week", "month|months": "month", "year|years": "year"},
}
