"""Amounts and currencies as people write them, in a request or in a table."""

import re
from decimal import Decimal

NUMBER = r"\d{1,3}(?:[ '’]\d{3})+(?![\d/])(?:[.,]\d\d?(?!\d))?|\d+(?:[.,]\d+)*"
_SIGNS = "$€£¥₩₹₽₺₪฿₫₱₴"
_NAMES = {
    "$": r"us ?\$|usd|(?:us |u\.s\. |american )?dollars?|bucks",
    "€": r"eur|euros?",
    "£": r"gbp|pounds?|quid",
    "¥": r"jpy|yen|円",
    "₩": r"krw|won(?!'t)|원",
    "₹": r"inr|rupees?|rs\.?",
    "CHF": r"francs?|s?fr\.",
    "CZK": r"kč",
    "PLN": r"zł|zloty",
    "HUF": r"forints?",
    "CAD": r"ca?\$",
    "AUD": r"au?\$",
    "BRL": r"r\$",
    "kr": r"kr\.?|kronor|kroner",
}
_CODES = "chf|czk|pln|huf|cad|aud|brl|nzd|sek|nok|dkk|isk|cny|hkd|sgd|twd|thb|mxn|zar|aed|ils|ron|idr|myr|php|vnd"
CURRENCY = rf"(?:(?<![^\W\d])(?:{'|'.join(_NAMES.values())}|{_CODES})(?![^\W\d])|[{_SIGNS}])"
_FAMILIES = ({"$", "CAD", "AUD", "NZD", "HKD", "SGD", "TWD", "MXN"}, {"kr", "SEK", "NOK", "DKK", "ISK"}, {"¥", "CNY"})


def currency_of(written: str) -> str:
    """One spelling for each currency: its sign if that is well known, else its code."""
    return next((sign for sign, names in _NAMES.items() if re.fullmatch(names, written, re.I)), written.upper())


def same_currency(one: str, other: str) -> bool:
    """Not stated, equal, or a shared sign such as "$" beside a code that uses it."""
    pair = {one, other} - {""}
    return len(pair) < 2 or any(pair <= family and not pair.isdisjoint({"$", "kr", "¥"}) for family in _FAMILIES)


def amount_in(text: str) -> Decimal | None:
    """Of a text that is one amount and nothing else, with or without its currency."""
    match = re.fullmatch(rf"{CURRENCY}? ?({NUMBER}) ?{CURRENCY}?", text.strip(), re.IGNORECASE)
    return to_decimal(match[1], None) if match else None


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
