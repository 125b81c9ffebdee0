"""Amounts and currencies as people write them, in a request or in a table."""

import re
from decimal import Decimal

from core.domain.errors import InvalidInput
from core.domain.resources import read_table
from core.language.engine.parser import Table, same

NUMBER = r"\d{1,3}(?:[ '’]\d{3})+(?![\d/])(?:[.,]\d\d?(?!\d))?|\d+(?:[.,]\d+)*"
_CURRENCIES = read_table("currencies.toml")
_NAMES: dict[str, str] = {sign.lower(): sign for sign in _CURRENCIES["others"].split()}
_NAMES |= {name.lower(): sign for sign, names in _CURRENCIES["names"].items() for name in (sign, *names)}
_SIGNS = "".join(name for name in _NAMES if len(name) == 1 and not name.isalpha())
_WRITTEN = "|".join(map(re.escape, sorted(_NAMES, key=len, reverse=True)))
CURRENCY = rf"(?:(?<![^\W\d])(?:{_WRITTEN})(?![^\W\d])|[{_SIGNS}])"
_FAMILIES = ({"$", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN"}, {"kr", "SEK", "NOK", "DKK", "ISK"}, {"¥", "CNY"})


def currency_of(written: str) -> str:
    """One spelling for each currency: its sign if that is well known, else its code."""
    return _NAMES.get(written.lower(), written.upper())


def same_currency(one: str, other: str) -> bool:
    """Not stated, equal, or a shared sign such as "$" beside a code that uses it."""
    pair = {one, other} - {""}
    return len(pair) < 2 or any(pair <= family and not pair.isdisjoint({"$", "kr", "¥"}) for family in _FAMILIES)


def amount_in(text: str) -> Decimal | None:
    """Of a text that is one amount and nothing else, with or without its currency."""
    match = re.fullmatch(rf"{CURRENCY}? ?({NUMBER}) ?{CURRENCY}?", text.strip(), re.IGNORECASE)
    return to_decimal(match[1], None) if match else None


def read_amount(text: str) -> Decimal:
    if (amount := amount_in(text)) is None:
        raise InvalidInput("Type an amount such as 900 or 1,250.50.")
    return amount


def decimal_mark(number: str) -> str | None:
    """The mark that this number proves to be the decimal one. "1,234" and "12" prove nothing."""
    marks = re.findall(r"[.,]", number)
    if not marks or is_ambiguous(number):
        return None
    return str(marks[-1]) if marks.count(marks[-1]) == 1 else ",."[marks[-1] == ","]


def is_ambiguous(number: str) -> bool:
    return bool(re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", number))


def to_decimal(number: str, mark: str | None) -> Decimal | None:
    """`mark` settles an ambiguous number; without it, three digits after a mark are thousands."""
    mark = decimal_mark(number) or mark
    whole, _, fraction = number.partition(mark) if mark else (number, "", "")
    if not re.fullmatch(r"\d{1,15}|\d{1,3}(?:[., '’]\d{2,3}){0,4}[., '’]\d{3}", whole):
        return None
    return (
        Decimal(f"{re.sub(r'[^0-9]', '', whole) or 0}.{fraction or 0}")
        if fraction.isdecimal() or not fraction
        else None
    )


TABLE: Table = {
    "CURRENCY": {re.sub(r"(?<=\w)\$", "` ~ `$", f"`{name}`"): sign for name, sign in _NAMES.items()},  # not "a $5 fee"
    "DIGIT_GROUP": {
        "~ &(,|.|`'`) TOKEN ~ DIGITS": lambda mark, digits: mark.text + digits,
        "!~ DIGITS !(~ /)": lambda digits: f" {digits}" if len(digits) == 3 else None,
    },
    "HUNDREDS": {
        "DIGITS [DIGIT_GROUP+]": lambda digits, groups: to_decimal(digits + "".join(groups or ()), None),
        "SPELLED": Decimal,
        "COUNT [-] hundred [[and] SPELLED !<counted>]": lambda count, rest: Decimal(100 * count + (rest or 0)),
    },
    "SCALE": {"thousand|k|grand !(tour|trip|time|holiday|vacation|adventure|total)": 1000, "million !thanks": 10**6},
    "SUM": {
        "HUNDREDS": same,
        "(HUNDREDS|COUNT) [and FRACTION] [-] SCALE": lambda count, part, scale: scale * (count + Decimal(part or 0)),
        "(HUNDREDS|COUNT) thousand [and|, &(<word> hundred)] &<word> HUNDREDS !<counted>": (
            lambda count, rest: 1000 * count + rest
        ),
    },
}
