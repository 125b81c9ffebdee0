"""How much money there is."""

import math
from decimal import Decimal
from typing import NamedTuple

from core.language.engine.parser import Table
from core.language.engine.passage import Passage

_LEAST_BARE_AMOUNT = 200  # a smaller number needs a currency, or a word that calls it money
_LEAST_CALLED_AMOUNT = 50

TABLE: Table = {
    "MONEY": {
        "CURRENCY (~ SUM|SUM !<counted>) [CURRENCY !<digits>]": lambda currency, amount, _: (amount, currency),
        "SUM CURRENCY !(~ <digits>)": lambda amount, currency: (amount, currency),
        "SUM !<no_money>": lambda amount: (amount, "") if amount >= _LEAST_BARE_AMOUNT else None,
    },
    "SMALL": {"SUM !<no_money>": lambda amount: (amount, "")},
}


class _Amount(NamedTuple):
    """In the order of what makes it the budget."""

    is_current: bool
    is_for_everything: bool
    has_currency: bool
    is_total: bool
    is_called: bool
    total: Decimal
    currency: str
    is_cap: bool


def read_budget(text: Passage, people: int, days: int) -> dict[str, object]:
    """Of several amounts, the one that is most plainly the budget."""
    amounts = []
    for found in (*text.marks("Money"), *text.find("SMALL")):
        (amount, currency), says = found.value, text.around(found).has
        called = says("called_budget") or (amount >= _LEAST_CALLED_AMOUNT and says("called_money"))
        if (found.words == "Money" or called) and not says("each_night_or_meal"):
            shares = math.ceil(people / 2) if says("each_couple") else people if says("each_person") else 0
            times = days if says("each_day") else 0
            rank = (not says("outdated"), not says("for_one_expense"), bool(currency), not shares and not times, called)
            amounts.append(_Amount(*rank, amount * (shares or 1) * (times or 1), currency, says("a_cap")))
    if not amounts:
        return {}
    best = max(amounts)
    if len(amounts) == 2 and text.has("pooled"):
        return {"budget": amounts[0].total + amounts[1].total, "currency": best.currency}
    caps = (one for one in amounts if one.is_cap and one.is_total and one.is_current and one.is_for_everything)
    cap = next((cap for cap in caps if 2 * cap.total > best.total), best)  # one well below is that of some part
    return {"budget": cap.total, "currency": cap.currency or best.currency}
