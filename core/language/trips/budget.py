"""How much money there is."""

import re
from decimal import Decimal
from typing import NamedTuple

from core.language.trips.people import ADULTS, EVERYONE
from core.language.trips.words import Remaining
from core.language.values.money import CURRENCY, NUMBER, currency_of, to_decimal

LEAST_BARE_AMOUNT = 200  # a smaller number needs a currency, or a word that calls it money
LEAST_CALLED_AMOUNT = 50
_CONTEXT = 40  # characters

_AMOUNT = rf"(?:(?P<sign>{CURRENCY}) ?)?(?<![\d.,])(?P<number>{NUMBER})(?: ?(?P<unit>{CURRENCY})(?! ?\d))?"
# These match the words around an amount, which stands among them as "@".
_CALLED = (
    r"(?:budget|spend|afford|cost|total|under|max|cap|limit|exceed|within|up to|at most|more than|funds|ceiling).*@"
    r"|@ ?(?:\w+ )?(?:budget|total|max|tops|to spend)"
)
_NO_MONEY = rf"@[ -]?(?:{EVERYONE}|{ADULTS}|km|miles|[a-z]?\d|:\d)"
_EACH_PERSON = (
    r"@ ?(?:a day |per day )?(?:each\b|apiece|pp\b|p\.p\.|(?:per |a |/ ?|for each )(?:person|head|travell?er"
    r"|adult|member|guest|passenger|of us))"
    r"|\b(?:each of us|(?:we|us|they)(?:'ll|'ve| can| will)? each|each (?:person|travell?er|member|1)"
    r"|per[ -](?:person|head)"
    r"|every(?: ?1|one|body)(?:'s| is| will| can)? (?:chip|put|pay|contribut|pitch|bring|ha[sv]|spend)\w*)[a-z :]*@"
)
_EACH_COUPLE = r"@ ?(?:per |a |/ ?|each |for each )couple"
_EACH_DAY = (
    r"@ ?(?:each |pp |(?:per |a |/)(?:person|head),? ?)?(?:(?:per |a |/ ?|each )day|daily)|(?:daily|per day)[a-z :]*@"
)
_PART = r"(?:food|meals|dining|hotels?|lodging|accommodations?|flights?|fares?|tickets|transport\w*|souvenirs|shopping)"
_SHARE = (
    rf"@ (?:of (?:it|that|which) )?(?:\w+ )?(?:for|on|to|towards?) (?:the )?{_PART}(?!,| and)|\b{_PART} (?:under"
    r"|below|max|up to) @"
)
_CAPPED = (
    r"\b(?:more than|at most|exceed\w*|(?:keep|stay)\w*(?: \w+)? (?:under|below|within|to)|only (?:\w+ ){0,2}spend) @"
)
_FOR_A_PART = r"@ ?(?:per |a |/ ?)(?:night|meal)"
_POOLED = r"\b(?:have|got|put\w* in) _+,? and (?:s?he|they|my \w+) (?:has|have|\w+ in) _"
_OUTDATED = r"\b(?:was|not|instead of|from|originally) @"


class Budget(NamedTuple):
    amount: Decimal
    currency: str
    sharing: int | None  # the amount is for each so many people; None: for all
    each_day: bool


def take_budget(text: Remaining) -> Budget | None:
    """Of several amounts, the one that is most plainly the budget."""
    whole, ranked, caps = text.text, [], list[Budget]()
    for match in re.finditer(_AMOUNT, whole):
        before = whole[: match.start()].rpartition(";")[2][-_CONTEXT:]
        around = f"{before}@{whole[match.end() : match.end() + _CONTEXT]}"
        amount, currency = to_decimal(match["number"], None), match["sign"] or match["unit"] or ""
        if amount is None or re.search(_FOR_A_PART, around) or not (currency or _is_money(amount, around)):
            continue
        each_day, outdated, share, capped, called = (
            bool(re.search(pattern, around)) for pattern in (_EACH_DAY, _OUTDATED, _SHARE, _CAPPED, _CALLED)
        )
        sharing = 2 if re.search(_EACH_COUPLE, around) else 1 if re.search(_EACH_PERSON, around) else None
        in_all = not sharing and not each_day
        budget = Budget(amount, currency_of(currency), sharing, each_day)
        ranked.append(((not outdated, not share, bool(currency), in_all, called, amount), budget))
        caps += [budget] * (capped and in_all and not share and not outdated)
        text.mask(*match.span())
    if not ranked:
        return None
    best = max(ranked, key=lambda pair: pair[0])[1]
    if len(ranked) == 2 and re.search(_POOLED, text.text):
        return best._replace(amount=ranked[0][1].amount + ranked[1][1].amount)
    # A cap well below another amount is that of some part.
    cap = next((cap for cap in caps if 2 * cap.amount > best.amount), best)
    return cap._replace(currency=cap.currency or best.currency)


def _is_money(amount: Decimal, around: str) -> bool:
    least = LEAST_CALLED_AMOUNT if re.search(_CALLED, around) else LEAST_BARE_AMOUNT
    return bool(re.search(r"budget(?: of| is|:)? ?@", around)) or (amount >= least and not re.search(_NO_MONEY, around))
