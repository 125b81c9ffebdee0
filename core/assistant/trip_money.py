"""Reads a typed amount. It stands apart from the trip planner so that a form can use it without a slow import."""

import re
from decimal import Decimal

from core.model.errors import InvalidInput
from core.trips.money import CURRENCY, NUMBER, to_decimal


def read_amount(text: str) -> Decimal:
    match = re.fullmatch(rf"{CURRENCY}? ?({NUMBER}) ?{CURRENCY}?", text.strip(), re.IGNORECASE)
    if not match or (amount := to_decimal(match[1], None)) is None:
        raise InvalidInput("Type an amount such as 900 or 1,250.50.")
    return amount
