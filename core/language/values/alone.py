"""A value that stands alone can be nothing else, so it has forms that a sentence could not trust: "90", "4-5"."""

from core.language.engine.parser import Grammar, Parser, Table, same
from core.language.engine.spelling import spell
from core.language.engine.tokens import tokenise
from core.language.values.clocks import Clock
from core.language.values.days import TODAY, Day
from core.language.values.digits import day_in_digits, day_with_dots, day_with_last_dot, written_clock
from core.language.values.languages import VALUE_TABLES
from core.language.values.locale import DateOrder

_MONTH_TEXT = "jan feb mar apr may jun jul aug sep oct nov dec"
_MONTHS = {name: n for n, name in enumerate(_MONTH_TEXT.split(), 1)}


def _face(hour: str, minute: str | None) -> Clock | None:
    if len(hour) > 2 and not minute:  # 930
        hour, minute = hour[:-2], hour[-2:]
    return written_clock(hour, minute or "00")


TABLE: Table = {
    "pause": "$",
    "between": "-|/|.|,|年|月|년|월",
    "weekday_first": "[WEEKDAY [.] [,]]",
    "FOREIGN_MONTH": {"TOKEN &([<between>] SHORT_YEAR)": lambda word: _MONTHS.get(word.text[:3])},  # mars, Juli
    "DAY_ALONE": {
        "<weekday_first> DIGITS . DIGITS [. DIGITS [.]] HERE": day_with_dots,
        "<weekday_first> DIGITS . DIGITS . HERE": day_with_last_dot,
        "<weekday_first> DIGITS [-|/|,] DIGITS [[-|/|,] DIGITS] [.] HERE": day_in_digits,
        "DAY | FEAST | END_OF | JA_DAY | KO_DAY": same,
        "[SHORT_YEAR <between>] INTEGER (月|월) INTEGER [日|일] | YEAR [<between>] MONTH [<between>] DAY_NUMBER": (
            lambda year, month, number: Day(year=year, month=month, number=number)
        ),
        "<weekday_first> DAY_NUMBER [<between>+|of] (MONTH|FOREIGN_MONTH) [<between>+] [SHORT_YEAR]": (
            lambda number, month, year: Day(year=year, month=month, number=number)
        ),
        "<weekday_first> MONTH [<between>] DAY_NUMBER [<between>] [SHORT_YEAR]": (
            lambda month, number, year: Day(year=year, month=month, number=number)
        ),
        "tonight": TODAY,
    },
    "TWO_DIGITS": {"DIGITS": lambda digits: digits if len(digits) == 2 else None},
    "FACE_ALONE": {"DIGITS [(:|.|h|時|시) [TWO_DIGITS [分|분]]]": _face},
    "HALF_ALONE": {"HALF | JA_HALF | KO_HALF": same, "a": "am", "p": "pm"},
    "CLOCK_ALONE": {
        "FACE_ALONE [h|uhr]": same,
        "FACE_ALONE HALF_ALONE": lambda clock, half: clock._replace(half=half),
        "HALF_ALONE FACE_ALONE": lambda half, clock: clock._replace(half=half),
        "AT_HOUR | JA_CLOCK | KO_CLOCK": same,
    },
    "hours": "heure|heures|hora|horas|時間|시간",
    "minutes": "minuten|minuto|minutos|minuti|分|분",
    "LENGTH_ALONE": {
        "LENGTH | JA_LENGTH | KO_LENGTH | INTEGER": same,
        "DECIMAL (:|<hours>) [INTEGER [: TWO_DIGITS|<hours>|<minutes>|m]]": (
            lambda hours, minutes, _: round(60 * hours) + (minutes or 0)
        ),
        "&DECIMAL [DECIMAL (d|day|days) [,]] [DECIMAL <hours> [,]] [DECIMAL (<minutes>|m)] [.] !^": (
            lambda days, hours, minutes: round(1440 * (days or 0) + 60 * (hours or 0) + (minutes or 0))
        ),
    },
    "WEEKDAY": {code: n for n, code in enumerate(("mo", "tu", "we", "th", "fr", "sa", "su"))},
    "WEEKDAYS_ALONE": {
        "[<every>|on] WEEKDAYS [,] | JA_WEEKDAYS | KO_WEEKDAYS": same,
        "daily | <every> day": tuple(range(7)),
    },
}

_GRAMMAR = Grammar(*VALUE_TABLES, TABLE)


def whole(rule: str, text: str, order: DateOrder | None) -> object:
    """The rule's preferred value for all of the text, or None."""
    tokens = tokenise(text, spell=spell)
    return next((value for _, value in Parser(_GRAMMAR, tokens, order).readings(rule, 0, [len(tokens)])), None)
