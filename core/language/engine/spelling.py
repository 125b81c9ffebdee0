"""Mends typos in the grammar's own words. Titles are taken from the text as typed, so they never change."""

from collections.abc import Iterator
from functools import lru_cache

from core.domain.names import respelled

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
    sundae sundaes sundry weakly weakened weekender mourning moaning mooring minuet excerpt expect exempt
    quarters quartet quartz charter remand rewind reminds reminded reminders remained melting meting meetup cancer
    cancels chancel deplete deleted deletes remote removed remover removes renamed earliest finisher finishes compete
    competed completes shorter cunning gunning ruining sunning funning thirsty lease pleased pleases sometimes
    deadlines headline schedules scheduled scheduler calendars appointments eventing evenin augusta tomorrows tonights
    postponed rescheduled fifteenth fortnightly twentieth regent argent surgent latte
"""
# Too short for that: only swapped neighbours and doubled letters are mended.
_SHORT_KEYWORD_TEXT = """
    today every daily until after next week weeks month hour hours half noon night march april twice
    move skip done swap undo clear shift push make late what when sick
"""
_KEYWORDS, _REAL_WORDS = _KEYWORD_TEXT.split(), frozenset(_REAL_WORD_TEXT.split())
_SLIPS = {
    "tomorrow": "tmr tmrw tmw tmrrw tomoz tomo tomorro tommorow tomorow tommorrow tomrw tomoro tommoro tmoro tmrow",
    "today": "tday tdy todat tody toda tpday",
    "tonight": "tonite tnite",
    "wednesday": "wensday wendsday wenesday",
    "thursday": "thirsday",
    "april": "aprl",
    "every": "evry evey ever",
    "daily": "dayly",
    "after": "aftr afer afte",
    "before": "bfore befor",
    "until": "till til",
    "next": "nxt nexr enxt",
    "week": "wk wek",
    "weeks": "wks",
    "hour": "houre hout",
    "hours": "hous houres hors hourse",
    "minutes": "mints mns minuets",
    "half": "haf",
    "twice": "twise",
    "forty": "fourty",
    "ninety": "ninty",
    "reminder": "remainder",
    "please": "pls plz",
    "move": "mve mov",
    "skip": "skp",
    "done": "dne",
    "what": "wat wht",
    "the": "teh",
}


def _small_slips(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[:at] + word[at : at + 2][::-1] + word[at + 2 :]
        yield word[: at + 1] + word[at:]


_MENDED = {slip: word for word in _SHORT_KEYWORD_TEXT.split() for slip in _small_slips(word) if slip not in _REAL_WORDS}
_MENDED |= {slip: word for word, slips in _SLIPS.items() for slip in slips.split()}


@lru_cache(maxsize=4096)
def spell(word: str) -> str:
    if word in _MENDED:
        return _MENDED[word]
    if len(word) < 5 or word in _REAL_WORDS or word in _KEYWORDS:
        return word
    return respelled(word, (keyword for keyword in _KEYWORDS if keyword[0] == word[0])) or word
