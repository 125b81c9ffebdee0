"""Phrases in digits and signs, which all languages share."""

from core.language.engine.parser import Table
from core.language.items.facts import HIGH, SOMEDAY, TITLE_WORDS, exactly, fact, on_weekdays

RESERVED_HASHTAGS = frozenset({"work", "仕事", "업무", "personal", "個人", "개인", "someday"})

TABLE: Table = {
    "PHRASE": {
        "WRITTEN_DATE ~ t ~ CLOCK": lambda day, clock: {"date": day, "start": clock._replace(full=True)},
        "(1/2|1/3|1/4|2/3|3/4) &<word> !(at|from) | 24/7 | 1/1 !<edge>": TITLE_WORDS,
        "!(~ `>` !~) (`>`|`>=`|≥) LENGTH | LENGTH ~ `+`": fact("min_minutes"),
        "(`<`|`<=`|≤) LENGTH": fact("max_minutes"),
        "(`~`|≈) LENGTH": exactly,
        "`!` `!`+": HIGH,
        "`#` ~ (work|仕 事|업 무) !(~ (-|_|/))": {"area": "work"},
        "`#` ~ (personal|個 人|개 인) !(~ (-|_|/))": {"area": "personal"},
        "`#` ~ someday": SOMEDAY,
        "mwf": on_weekdays((0, 2, 4)),
    },
    "separator": ",|;|:|-|.|`!`|?|/|`|`|・|`~`",
    "loose_start": "<separator>|`)`",
    "loose_end": "<separator>|`(`",
    "link_end": "<edge>",
    "gap": "\0",
    "gap_opening": "[<before_gap>+] <gap> [<separator>+] [<after_gap> !(~ <sign>) [the]]",
    "gap_closing": "[<before_gap>+] <gap>",
    "dangling": "<separator> &(<gap> <separator>) | <preposition> &<gap>",
}
