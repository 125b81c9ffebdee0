"""Reads a typed amount. It stands apart from the trip planner so that a form can use it without a slow import."""

from decimal import Decimal

from core.domain.errors import InvalidInput
from core.language.values.money import amount_in


def read_amount(text: str) -> Decimal:
    if (amount := amount_in(text)) is None:
        raise InvalidInput("Type an amount such as 900 or 1,250.50.")
    return amount
