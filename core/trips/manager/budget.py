"""How much money there is."""

import re
from decimal import Decimal
from typing import NamedTuple

from core.trips.manager.counts import ADULTS, EVERYONE
from core.trips.manager.words import Remaining
from core.trips.money import CURRENCY, NUMBER, currency_of, to_decimal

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
    r"|adult|of us))"
    r"|(?:each of us|we each|per[ -]person)[a-z :]*@"
)
_EACH_DAY = r"@ ?(?:each |per person )?(?:(?:per |a |/ ?|each )day|daily)|daily budget[a-z :]*@"
_FOR_A_PART = r"@ ?(?:per |a |/ ?)(?:night|meal)"
_OUTDATED = r"\b(?:was|not|instead of|from|originally) @"


class Budget(NamedTuple):
    amount: Decimal
    currency: str
    each_person: bool
    each_day: bool


def take_budget(text: Remaining) -> Budget | None:
    """Of several amounts, the one that is most plainly the budget."""
    whole, ranked = text.text, []
    for match in re.finditer(_AMOUNT, whole):
        before = whole[: match.start()].rpartition(";")[2][-_CONTEXT:]
        around = f"{before}@{whole[match.end() : match.end() + _CONTEXT]}"
        amount, currency = to_decimal(match["number"], None), match["sign"] or match["unit"] or ""
        if amount is None or re.search(_FOR_A_PART, around) or not (currency or _is_money(amount, around)):
            continue
        each_person, each_day, outdated, called = (
            bool(re.search(pattern, around)) for pattern in (_EACH_PERSON, _EACH_DAY, _OUTDATED, _CALLED)
        )
        rank = (not outdated, bool(currency), not each_person and not each_day, called, amount)
        ranked.append((rank, Budget(amount, currency_of(currency), each_person, each_day)))
        text.mask(*match.span())
    return max(ranked)[1] if ranked else None


def _is_money(amount: Decimal, around: str) -> bool:
    least = LEAST_CALLED_AMOUNT if re.search(_CALLED, around) else LEAST_BARE_AMOUNT
    return bool(re.search(r"budget(?: of| is|:)? ?@", around)) or (amount >= least and not re.search(_NO_MONEY, around))
