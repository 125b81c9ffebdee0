"""Mends typos in the grammar's own words. Titles are taken from the text as typed, so they never change."""

from functools import lru_cache

# Long enough that one slip seldom makes another word; where it does, the word is in _REAL_WORDS.
_KEYWORD_TEXT = """
    tomorrow tonight monday tuesday wednesday thursday friday saturday sunday weekday weekend weekly monthly morning
    afternoon evening midnight minute minutes before between except urgent important priority deadline quarter january
    february august september october november december fortnight everyday remind reminder calendar schedule reschedule
    appointment meeting meetings delete remove cancel rename postpone earlier finished complete completed shorten
    running fifteen twenty thirty please anytime sometime
    mondays tuesdays wednesdays thursdays fridays saturdays sundays weekdays weekends mornings afternoons evenings
"""
_REAL_WORD_TEXT = """
    sundae sundaes sundry weakly weakened weekender mourning moaning mooring minuet minuets excerpt expect exempt
    quarters quartet quartz charter remand rewind reminds reminded reminders remained melting meting meetup cancer
    cancels chancel deplete deleted deletes remote removed remover removes renamed earliest finisher finishes compete
    competed completes shorter cunning gunning ruining sunning funning thirsty lease pleased pleases sometimes
    deadlines headline schedules scheduled scheduler calendars appointments eventing evenin augusta tomorrows tonights
    postponed rescheduled fifteenth fortnightly twentieth regent argent surgent
"""
_KEYWORDS, _REAL_WORDS = _KEYWORD_TEXT.split(), frozenset(_REAL_WORD_TEXT.split())
_SLIPS = {
    "tomorrow": "tmr tmrw tmw tmrrw tomoz tomo tomorro tommorow tomorow tommorrow tomrw tomoro tommoro tmoro tmrow",
    "today": "tday tdy todya toady todat tody toda tpday todday",
    "tonight": "tonite tnite",
    "wednesday": "wensday wendsday wednsday wenesday wedensday",
    "tuesday": "tusday teusday tuseday",
    "thursday": "thrusday thurday thirsday",
    "february": "febuary febraury",
    "march": "marhc mrach",
    "april": "apirl aprl",
    "every": "evry evey evrey ervery eveyr everry ever",
    "daily": "dialy daliy dayly",
    "after": "aftr afer afte atfer aftre",
    "before": "bfore befor",
    "until": "untill unitl till til",
    "next": "nxt nexr netx enxt",
    "week": "wk wek weeek",
    "weeks": "wks",
    "hour": "huor houre hout",
    "hours": "huors hous houres horus hors hourse",
    "minutes": "mints mintes minuts mns",
    "half": "hlaf haf",
    "twice": "twise",
    "forty": "fourty",
    "ninety": "ninty",
    "reminder": "remainder",
    "please": "pls plz",
    "move": "mvoe moev mve mov",
    "skip": "skp skpi",
    "done": "doen dne",
    "what": "wat waht wht",
    "the": "teh",
}
_MENDED = {slip: word for word, slips in _SLIPS.items() for slip in slips.split()}


@lru_cache(maxsize=4096)
def spell(word: str) -> str:
    if word in _MENDED:
        return _MENDED[word]
    if len(word) < 5 or word in _REAL_WORDS or word in _KEYWORDS:
        return word
    return next((keyword for keyword in _KEYWORDS if word[0] == keyword[0] and _one_slip(word, keyword)), word)


def _one_slip(typed: str, meant: str) -> bool:
    """One letter added, dropped or changed, or two neighbours swapped."""
    at = next((i for i, (a, b) in enumerate(zip(typed, meant, strict=False)) if a != b), min(len(typed), len(meant)))
    typed, meant = typed[at:], meant[at:]
    return meant in (typed[1:], typed[1::-1] + typed[2:]) or meant[1:] in (typed, typed[1:])
